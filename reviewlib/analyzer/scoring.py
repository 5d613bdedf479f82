"""Scoring a whole file: its rows with their predictions, and its share of positive reviews."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar

from reviewlib.analyzer.explanation import CANNOT_TELL, SEEN, WARNINGS
from reviewlib.analyzer.model import Model
from reviewlib.analyzer.storage import load_model
from reviewlib.datasets.reader import describe_columns, read_with_source
from reviewlib.files import atomic_write
from reviewlib.spreadsheets import as_text

FEWEST = 30  # rows from which a share is estimated
AGREEMENT = 0.1  # how far apart two estimates of the share may be
_OUR_HEADER = re.compile(
    rb"\xef\xbb\xbf.*,predicted_label(,probability)?,score(,predicted_stars)?(,note)?\r\n"
)


def score_file(model_path: Path, file: Path, out: Path, reading: dict[str, Any]) -> list[str]:
    """Write the file's rows to `out` with their predictions, and return what to tell the user."""
    check_destination(out.expanduser(), file.expanduser())
    model = load_model(model_path)
    unneeded = {"product": ""} | ({} if model.titled else {"title": ""})
    reading = unneeded | reading
    reviews, source = read_with_source(file, labelled=False, expected=model.columns, **reading)
    predictions = model.predict(reviews, progress=True)
    write_scored(out.expanduser(), source, predictions)

    positive = (predictions["predicted_label"] == 1).sum()
    lines = [
        f"{describe_columns(reviews)} {model.meaning}",
        f"Wrote {len(reviews):,} rows to {out}, and labelled {positive:,} positive.",
        describe_share(model, reviews, predictions),
    ]
    if model.outcome in WARNINGS:
        lines.append(WARNINGS[model.outcome])
    if model.titled and "title" not in reviews:
        lines.append("The file has no titles, so it was scored by the model fitted to texts alone.")
    if lost := (predictions["note"] == CANNOT_TELL).sum():
        lines.append(
            f'Rows whose known words give too little evidence, noted "{CANNOT_TELL}": {lost:,}.'
        )
    if seen := (predictions["note"] == SEEN).sum():
        lines.append(
            f'Rows that the model was trained on, noted "{SEEN}": {seen:,}. It does better on '
            "those than on new reviews, so take its accuracy from the report."
        )
    if is_strange(model, reviews):
        unknown, usual = model.unknown_share(reviews["text"]), model.usual_unknown_share
        lines.append(
            f"The model does not know {unknown:.0%} of these words, against {usual:.0%} in its own "
            "test. These may be reviews of another kind, for which its test scores do not hold."
        )
    return lines


def check_destination(out: Path, source: Path) -> None:
    if out.exists() and source.exists() and out.samefile(source):
        raise ValueError(f"{out} is the input file. Give --out another name.")
    if out.suffix.lower() != ".csv" or out.is_dir():
        raise ValueError(f"--out must name a .csv file, such as scored.csv, not {out}.")
    if out.exists():
        with out.open("rb") as file:
            if not _OUR_HEADER.fullmatch(file.readline(1_000_000)):
                raise FileExistsError(
                    f"{out} was not written by predict, and would be replaced. "
                    "Move it, or give --out another name."
                )


def estimate_share(probabilities: np.ndarray, usual: float) -> float:
    """The share of positive reviews that makes these probabilities likeliest.

    Each probability assumes the `usual` share, that of the training reviews, so their mean would
    be drawn towards it. Two imagined reviews keep the estimate there if the model can tell nothing.
    """
    if_positive, if_negative = probabilities / usual, (1 - probabilities) / (1 - usual)

    def loss(share: float) -> float:
        imagined = 2 * (usual * np.log(share) + (1 - usual) * np.log(1 - share))
        return -np.log(share * if_positive + (1 - share) * if_negative).sum() - imagined

    return float(minimize_scalar(loss, bounds=(0, 1)).x)


def is_strange(model: Model, reviews: pd.DataFrame) -> bool:
    """Whether the share of unknown words is well above that in the model's own test."""
    return model.unknown_share(reviews["text"]) > 1.5 * model.usual_unknown_share + 0.02


def describe_share(model: Model, reviews: pd.DataFrame, predictions: pd.DataFrame) -> str:
    """The share of positive reviews among the rows that can be read, or why it is withheld."""
    if not (model.positive_share and model.positive_rates):
        return "This model is too old to give probabilities. For those, run analyze again."
    if (predictions["note"] == SEEN).mean() > 0.1:  # their probabilities are too extreme
        return f"Of all the model's training reviews, {model.positive_share:.0%} were positive."
    # To leave out every row that it cannot tell would leave out more of one label than the other.
    doubtful = reviews[predictions["note"] == CANNOT_TELL].filter(["title", "text"])
    unread = [row[0] for row in doubtful.itertuples() if not model.knows_a_word(" ".join(row[1:]))]
    probabilities = predictions["probability"].drop(unread).to_numpy()
    withheld = "The share of positive reviews is not estimated, because"
    if len(probabilities) < FEWEST:
        return f"{withheld} the model can read fewer than {FEWEST} of the rows."
    share, (low, high) = estimate_share(probabilities, model.positive_share), model.positive_rates
    # Short texts get probabilities near the middle, which wrecks that estimate but not the labels.
    # So it must be near their share, as it is or corrected for the model's known rates of error.
    labelled = np.mean(probabilities > 0.5)
    corrected = np.clip((labelled - low) / max(high - low, 1e-9), 0, 1)
    gap = min(abs(share - labelled), abs(share - corrected))
    if gap > AGREEMENT or is_strange(model, reviews.drop(unread)):
        return (
            f"{withheld} the model is too weak, or these texts are unlike those that it learned "
            "from, in their words or their length."
        )
    rows = f" of the {len(probabilities):,} rows that it can read" if unread else ""
    return f"Allowing for the model's mistakes, about {share:.0%}{rows} are positive."


def write_scored(out: Path, source: pd.DataFrame, predictions: pd.DataFrame) -> None:
    """Write each row of `source`, followed by its predictions, as CSV."""
    taken, names = {*source.columns, *predictions.columns}, []
    for name in source.columns:
        if name in predictions.columns:  # keep the input's column, under a name that is free
            while name in taken:
                name = f"input_{name}"
            taken.add(name)
        names.append(as_text(name))
    rounded = predictions.round({"probability": 4, "score": 6, "predicted_stars": 2})
    scored = pd.concat([source.map(as_text).set_axis(names, axis=1), rounded], axis=1)
    with atomic_write(out) as scratch:
        # Excel needs the byte-order mark to read the file as UTF-8.
        scored.to_csv(scratch, index=False, encoding="utf-8-sig", lineterminator="\r\n")
