"""Judging scores: by the order that they put the examples in, and as probabilities.

Labels may be ±1, 0/1 or booleans. Examples with equal scores count at their expected value: the
mean over every order in which they could stand. A fraction whose denominator is zero counts as 0.
"""

from typing import NamedTuple

import numpy as np

from reviewlib.core.classification import confusion_counts


def precision_at_k(y_true: np.ndarray, scores: np.ndarray, k: int) -> float:
    """The expected fraction of the k highest-scoring examples that are positive."""
    is_positive = y_true == 1
    cutoff = np.sort(scores)[-k]
    above, tied = scores > cutoff, scores == cutoff
    places_left = k - np.sum(above)
    hits = np.sum(is_positive & above) + places_left * np.mean(is_positive[tied])
    return float(hits / k)


def recall_at_k(y_true: np.ndarray, scores: np.ndarray, k: int) -> float:
    """The expected fraction of the positive examples that are among the k highest-scoring."""
    hits = k * precision_at_k(y_true, scores, k)
    n_positive = np.sum(y_true == 1)
    return float(hits / n_positive) if n_positive else 0.0


def threshold_cost(
    y_true: np.ndarray, scores: np.ndarray, threshold: float, fp_cost: float, fn_cost: float
) -> float:
    """The mean cost per example of predicting positive where the score is above `threshold`."""
    _, fp, _, fn = confusion_counts(y_true, scores > threshold)
    return (fp * fp_cost + fn * fn_cost) / len(scores)


def running_counts(y_true: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """TP and FP as the threshold falls: both 0 at first, then once past each distinct score."""
    distinct, sizes = np.unique(scores, return_counts=True)
    positive_scores, positive_sizes = np.unique(scores[y_true == 1], return_counts=True)
    # How many positives and negatives have each distinct score, from the lowest score up.
    positives = np.zeros_like(sizes)
    positives[np.searchsorted(distinct, positive_scores)] = positive_sizes
    negatives = sizes - positives
    return np.append(0, np.cumsum(positives[::-1])), np.append(0, np.cumsum(negatives[::-1]))


def precision_recall_at_every_k(
    y_true: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Precision@K and recall@K for K = 1 ... n."""
    tp, fp = running_counts(y_true, scores)
    k = np.arange(1, len(scores) + 1)
    hits = np.interp(k, tp + fp, tp)  # expected hits rise steadily through a tie
    return hits / k, hits / max(tp[-1], 1)


def precision_recall_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Precision and recall as the threshold falls past each distinct score."""
    tp, fp = running_counts(y_true, scores)
    return tp[1:] / (tp[1:] + fp[1:]), tp[1:] / max(tp[-1], 1)


def average_precision(y_true: np.ndarray, scores: np.ndarray) -> float:
    """The area under the precision-recall curve, drawn as steps."""
    precisions, recalls = precision_recall_curve(y_true, scores)
    return float(np.sum(precisions * np.diff(recalls, prepend=0)))


def roc_curve(y_true: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The false and true positive rates as the threshold falls, starting from (0, 0)."""
    tp, fp = running_counts(y_true, scores)
    return fp / max(fp[-1], 1), tp / max(tp[-1], 1)


def roc_auc(y_true: np.ndarray, scores: np.ndarray) -> float:
    """The chance that a positive outscores a negative, a tie counting half. NaN for one class."""
    positive, negative = scores[y_true == 1], scores[y_true != 1]
    if len(positive) == 0 or len(negative) == 0:
        return np.nan
    gaps = positive[:, np.newaxis] - negative  # one entry for each pair
    return float(np.mean(gaps > 0) + np.mean(gaps == 0) / 2)


class Calibration(NamedTuple):
    """For each bin: its mean probability, its fraction of positives, and how many it holds."""

    predicted: np.ndarray
    observed: np.ndarray
    sizes: np.ndarray


def calibration_curve(y_true: np.ndarray, y_pred: np.ndarray, n_bins: int = 10) -> Calibration:
    """Group the probabilities `y_pred` into bins of equal width, leaving out the empty ones.

    A probability on the edge between two bins goes into the lower one.
    """
    inner_edges = np.linspace(0, 1, n_bins + 1)[1:-1]
    bins = np.searchsorted(inner_edges, y_pred)
    sizes = np.bincount(bins)
    used = sizes > 0
    return Calibration(
        predicted=np.bincount(bins, weights=y_pred)[used] / sizes[used],
        observed=np.bincount(bins, weights=y_true == 1)[used] / sizes[used],
        sizes=sizes[used],
    )


def brier_score(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The mean squared gap between each probability and its outcome, 1 if positive and 0 if not."""
    outcomes = np.where(y_true == 1, 1, 0)
    return float(np.mean((y_pred - outcomes) ** 2))


def worth_referring(
    probabilities: np.ndarray, expert_error: float, price: float, mistake_cost: float
) -> np.ndarray:
    """True for each probability of +1 where asking the expert has the lower expected cost."""
    own_error = np.minimum(probabilities, 1 - probabilities)
    return price + mistake_cost * expert_error < mistake_cost * own_error
