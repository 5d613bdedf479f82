"""Intervals and paired tests for accuracies. Labels may be ±1, 0/1 or boolean."""

from typing import NamedTuple

import numpy as np
from scipy import stats

from reviewlib.arguments.checking import Array, checks
from reviewlib.arguments.kinds import PREDICTIONS, TWO_MODELS
from reviewlib.arguments.scalars import confidence_level, whole_number
from reviewlib.core.uncertainty import disagreement_counts


class Interval(NamedTuple):
    """The ends of a confidence interval."""

    low: float
    high: float


class McNemarResult(NamedTuple):
    """How many examples only A got right, how many only B did, and the two-sided p-value."""

    only_a: int
    only_b: int
    p_value: float


class BootstrapResult(NamedTuple):
    """A's accuracy minus B's, and the ends of its confidence interval."""

    difference: float
    low: float
    high: float


@checks(**PREDICTIONS, confidence=confidence_level)
def accuracy_interval(y_true: Array, y_pred: Array, confidence: float = 0.95) -> Interval:
    """Wilson's confidence interval for the accuracy, if the examples are independent."""
    test = stats.binomtest(int(np.sum(y_pred == y_true)), len(y_true))
    return Interval(*map(float, test.proportion_ci(confidence, method="wilson")))


@checks(**TWO_MODELS)
def mcnemar_test(y_true: Array, preds_a: Array, preds_b: Array) -> McNemarResult:
    """McNemar's exact test of whether two classifiers are equally accurate.

    If they never disagree, the p-value is 1.
    """
    only_a, only_b = disagreement_counts(y_true, preds_a, preds_b)
    p_value = stats.binomtest(only_a, only_a + only_b).pvalue if only_a + only_b else 1
    return McNemarResult(only_a, only_b, float(p_value))


@checks(**TWO_MODELS, confidence=confidence_level, n_resamples=whole_number)
def paired_bootstrap(
    y_true: Array,
    preds_a: Array,
    preds_b: Array,
    confidence: float = 0.95,
    *,
    n_resamples: int = 10_000,
    seed: int | np.random.Generator | None = 0,
) -> BootstrapResult:
    """A's accuracy minus B's, with a percentile interval from resampling the examples.

    With only a handful of disagreements the interval is too narrow: trust `mcnemar_test` there.
    """
    tail = (1 - confidence) / 2
    only_a, only_b = disagreement_counts(y_true, preds_a, preds_b)
    n = len(y_true)
    # A resample matters only through how many rows it draws of each of three kinds. Drawing those
    # counts directly gives the same distribution, at a cost that does not grow with n.
    shares = np.array([only_a, only_b, n - only_a - only_b]) / n
    rng = np.random.default_rng(seed)
    counts = rng.multinomial(n, shares, size=n_resamples)
    low, high = np.quantile((counts[:, 0] - counts[:, 1]) / n, [tail, 1 - tail])
    return BootstrapResult((only_a - only_b) / n, float(low), float(high))
