"""The test scores, their 95% intervals, and what they allow us to say."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from reviewlib.core.classification import balanced_error_rate, confusion_counts
from reviewlib.core.linear import accuracy
from reviewlib.core.ranking import calibration_curve
from reviewlib.datasets.errors import listing
from reviewlib.fast.significance import accuracy_interval, mcnemar_test

LABEL_NAMES = {1: "positive", -1: "negative"}
FEW = 10  # with fewer test reviews of one label, a failure to beat the baseline proves nothing
ROUGH = 30  # with fewer, the scores of that label deserve a warning
TOO_GOOD = 0.03  # customers' words and ratings disagree too often for a BER this low


class Estimate(NamedTuple):
    """A measure on the test reviews, the ends of its interval, and the baseline's value."""

    model: float
    low: float
    high: float
    baseline: float


class Conclusion(NamedTuple):
    """`outcome` is "better", "not better", "unclear" or "too good". The rest is in words."""

    outcome: str
    headline: str
    details: list[str]

    def __str__(self) -> str:
        return " ".join([self.headline, *self.details])


def label_scores(labels: np.ndarray, preds: np.ndarray, majority: int) -> dict[str, Estimate]:
    """Accuracy, BER, and each label's precision and recall. Undefined values are NaN."""
    usual = float(np.mean(labels == majority))

    def share_right(rows: np.ndarray, baseline: float) -> Estimate:
        if not rows.any():
            return Estimate(np.nan, np.nan, np.nan, baseline)
        interval = accuracy_interval(labels[rows], preds[rows])
        return Estimate(accuracy(preds[rows], labels[rows]), *interval, baseline)

    by_label = {}
    for label, name in LABEL_NAMES.items():
        precision, recall = (usual, 1.0) if label == majority else (np.nan, 0.0)  # the baseline's
        by_label[f"precision, {name}"] = share_right(preds == label, precision)
        by_label[f"recall, {name}"] = share_right(labels == label, recall)

    # BER averages two independent rates, so their distances to each end add in squares. Unlike a
    # bootstrap, this does not shrink to nothing when a handful of reviews are all right.
    recalls = [by_label[f"recall, {name}"] for name in LABEL_NAMES.values()]
    down = math.hypot(*(rate.high - rate.model for rate in recalls)) / 2
    up = math.hypot(*(rate.model - rate.low for rate in recalls)) / 2
    ber, every = balanced_error_rate(labels, preds), np.ones(len(labels), dtype=bool)
    return {
        "accuracy": share_right(every, usual),
        "BER": Estimate(ber, ber - down, ber + up, 0.5),
        **by_label,
    }


def judge(
    labels: np.ndarray, preds: np.ndarray, majority: int, goal: str, suspects: Sequence[str] = ()
) -> Conclusion:
    """Whether the predictions beat always saying `majority`, by the measure that `goal` names."""
    scores = label_scores(labels, preds, majority)
    right, ber = scores["accuracy"], scores["BER"]
    p_value = mcnemar_test(labels, preds, np.full(len(labels), majority)).p_value
    ahead = {"accuracy": right.model > right.baseline, "ber": ber.model < 0.5}
    clear = {"accuracy": ahead["accuracy"] and p_value < 0.05, "ber": ber.high < 0.5}
    rarer, fewest = LABEL_NAMES[-majority], min(np.sum(labels == 1), np.sum(labels == -1))

    if clear[goal] and (clear["accuracy"] or fewest >= FEW):
        outcome, headline = "better", "The model beats the baseline."
        if suspects or ber.model < TOO_GOOD:
            outcome = "too good"
            headline = (
                "The model's score is too good to trust. Check whether something in the reviews "
                f"states the label{f', such as {listing(list(suspects[:5]))}' if suspects else ''}."
            )
        elif not clear["accuracy"]:
            caveat = (
                "is not clearly more accurate"
                if ahead["accuracy"]
                else "does not beat it on accuracy"
            )
            headline = f"The model beats the baseline on balanced error rate, but {caveat}."
    elif fewest < FEW or ahead[goal]:
        outcome = "unclear"
        headline = "There is too little data to tell whether the model beats the baseline."
    else:
        outcome, headline = "not better", "The model does not beat the baseline."

    counts = confusion_counts(labels != majority, preds != majority)
    details = [
        f"On {len(labels):,} test reviews its accuracy is {_with_interval(right)}, against "
        f"{right.baseline:.3f} for always saying {LABEL_NAMES[majority]}.",
        f"Its balanced error rate is {_with_interval(ber)}, against 0.500.",
        f"It finds {counts.tp:,} of the {counts.tp + counts.fn:,} {rarer} reviews, and wrongly "
        f"calls {counts.fp:,} of the other {counts.fp + counts.tn:,} {rarer}.",
    ]
    if fewest < ROUGH:
        details.append("With so few test reviews of one kind, these figures are rough.")
    return Conclusion(outcome, headline, details)


def _with_interval(estimate: Estimate) -> str:
    return f"{estimate.model:.3f} (95% interval {estimate.low:.3f} to {estimate.high:.3f})"


def calibration_error(labels: np.ndarray, probabilities: np.ndarray) -> float:
    """The mean gap between the probability given and the share observed, over ten bins."""
    predicted, observed, sizes = calibration_curve(labels, probabilities)
    return float(np.average(np.abs(predicted - observed), weights=sizes))


def product_table(reviews: pd.DataFrame) -> pd.DataFrame:
    """Each product's share of negative reviews, the most surely bad first."""
    is_negative = reviews["label"] == -1
    named = is_negative[reviews["product"] != ""]
    table = named.groupby(reviews["product"]).agg(reviews="size", negative="sum")
    n, k = table["reviews"], table["negative"]
    table["share"] = k / n
    # Clopper and Pearson's exact interval. Wilson's makes too much of one bad review in one.
    table["low"] = np.nan_to_num(stats.beta.ppf(0.025, k, n - k + 1), nan=0)
    table["high"] = np.nan_to_num(stats.beta.ppf(0.975, k + 1, n - k), nan=1)
    # Fisher's exact test against all the other reviews. Among many products some look bad by
    # chance, so the p-values are adjusted to keep such false discoveries to 5% of those marked.
    p_values = stats.hypergeom.sf(k - 1, len(reviews), is_negative.sum(), n) if len(n) else []
    table["worse"] = stats.false_discovery_control(np.clip(p_values, 0, 1)) < 0.05
    return table.sort_values(["worse", "low", "reviews"], ascending=False, kind="stable")
