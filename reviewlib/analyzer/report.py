"""The report: one HTML page that loads nothing and runs nothing. Its charts are plain HTML."""

from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, StrictUndefined
from scipy.stats import hypergeom

from reviewlib.analyzer.cleaning import plain_text
from reviewlib.analyzer.complaints import SAMPLE
from reviewlib.analyzer.evaluation import LABEL_NAMES, calibration_error
from reviewlib.analyzer.findings import Findings
from reviewlib.core.classification import confusion_counts
from reviewlib.core.explaining import worst_mistakes
from reviewlib.core.linear import accuracy
from reviewlib.core.ranking import calibration_curve
from reviewlib.core.regression import mse

FIRST = 50  # reviews listed to be read first
MISTAKES_SHOWN = 3  # for each label


def render_report(findings: Findings) -> str:
    """The page. Jinja escapes everything that came from the reviews."""
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {
        "count": "{:,.0f}".format,
        "percent": _percent,
        "number": lambda x: "–" if np.isnan(x) else f"{x:.3f}",
        "plain": plain_text,
    }
    template = Path(__file__).with_name("report.html.jinja").read_text(encoding="utf-8")
    test, queue = findings.test, findings.read_first
    labels, probabilities = test["label"].to_numpy(), test["probability"].to_numpy()
    caught = (queue["label"] == -1).cumsum().to_numpy()
    first = min(FIRST, len(queue) // 2)
    order_helps = hypergeom.sf(caught[first - 1] - 1, len(queue), caught[-1], first) < 0.05
    to_read = queue if order_helps else queue[queue["label"] == -1]
    return environment.from_string(template).render(
        analysis=findings,
        names=LABEL_NAMES,
        total=len(queue),
        order_helps=order_helps,
        negative=caught[-1],
        sample=SAMPLE,
        first=to_read.head(first).to_dict("records"),
        caught={k: caught[k - 1] for k in (first, 200, 1000, 5000) if k <= len(queue) // 2},
        confusion=confusion_counts(labels, test["predicted_label"].to_numpy()),
        calibration=list(zip(*calibration_curve(-labels, 1 - probabilities, n_bins=5))),
        calibration_error=calibration_error(labels, probabilities),
        untitled_accuracy=_untitled_accuracy(findings),
        star_errors=_star_errors(findings),
        mistakes=_mistakes(findings),
    )


def _percent(share: float) -> str:
    """A whole percentage, but for a share that would round to all or nothing and is neither."""
    return f"{share:.1%}" if 0 < min(share, 1 - share) < 0.01 else f"{share:.0%}"


def _untitled_accuracy(findings: Findings) -> float | None:
    if findings.model.titled is None:
        return None
    untitled = findings.reviews.loc[findings.test.index].assign(title="")
    preds = findings.tested_model.predict_cleaned(untitled)["predicted_label"]
    return accuracy(preds.to_numpy(), untitled["label"].to_numpy())


def _star_errors(findings: Findings) -> list[float]:
    """The test MSE of the predicted stars, and of the mean of the other ratings."""
    if "stars" not in (test := findings.test):
        return []
    usual = findings.reviews["stars"].drop(test.index).mean()
    return [mse(test["stars"].to_numpy(), p) for p in (test["predicted_stars"].to_numpy(), usual)]


def _mistakes(findings: Findings) -> dict[int, list[tuple[Any, Any]]]:
    """Each label's worst mistakes, so that those on a rare label are not crowded out."""
    found = {}
    for label, reviews in findings.test.groupby("label"):
        worst = worst_mistakes(
            reviews["label"].to_numpy(), reviews["score"].to_numpy(), MISTAKES_SHOWN
        )
        found[label] = [
            (review, findings.tested_model.explain(review["text"], review["title"]))
            for review in reviews.iloc[worst].to_dict("records")
        ]
    return found
