"""Problems of chapter 2: hinge loss."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from reviewlib.core.hinge import hinge_loss_full, zero_one_loss
from reviewlib.exercises.cases import halves, random_labels, shapes
from reviewlib.exercises.ch02_hinge_loss import SUM_FOR_MEAN
from reviewlib.tutor.exercise import Exercise, Misconception


def best_constant_score() -> tuple[float, float, float]:
    """The hinge loss at an offset of 0.4, the best offset, and the hinge loss there."""
    no_features, labels = np.zeros((10, 1)), np.repeat([1, -1], [7, 3])
    losses = {
        offset: hinge_loss_full(no_features, labels, np.zeros(1), offset)
        for offset in np.arange(-20, 21) / 10
    }
    best = min(losses, key=lambda offset: losses[offset])
    return losses[0.4], float(best), losses[best]


def nudge_each_weight(
    feature_matrix: np.ndarray, labels: np.ndarray, theta: np.ndarray, theta_0: float
) -> np.ndarray:
    """θ after trying each weight 0.5 higher, then 0.5 lower, and keeping what helps."""
    for j in range(len(theta)):
        for change in 0.5, -0.5:
            trial = theta.copy()
            trial[j] += change
            old = hinge_loss_full(feature_matrix, labels, theta, theta_0)
            new = hinge_loss_full(feature_matrix, labels, trial, theta_0)
            if new < old:
                theta = trial
    return theta


def nudge_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for label in 1, -1:
        yield np.array([[1.0]]), np.array([label]), np.zeros(1), 0.0
    for n_samples, n_features in shapes(2):
        feature_matrix, labels = halves(rng, n_samples, n_features), random_labels(rng, n_samples)
        yield feature_matrix, labels, halves(rng, n_features), float(halves(rng))


def examples_with_a_local_minimum() -> tuple[list[float], list[int]]:
    """Values of one feature, and labels, whose 0-1 loss has two separate dips."""
    return [-0.5, -0.5, 0.5], [1, 1, -1]


def objection_to_local_minimum(answer: Any) -> str | None:
    values, labels = (np.array(part, dtype=float) for part in answer)
    if values.ndim != 1 or values.shape != labels.shape or not len(values):
        return "Return two lists of the same length: the feature's values, and then the labels."
    if not (np.isin(labels, [1, -1]).all() and np.isfinite(values).all()):
        return "Each value must be a finite number, and each label +1 or -1."
    left, middle, right = (
        zero_one_loss(values[:, None], labels, np.ones(1), offset) for offset in (-1, 0, 1)
    )
    if middle > left > right:
        return None
    return (
        f"At offsets of -1, 0 and 1 your 0-1 losses are {left:.2f}, {middle:.2f} and {right:.2f}. "
        "The middle one must be the highest, and the last the lowest, with no ties."
    )


def mistakes_with_one_outlier() -> list[int]:
    """The mistakes at the lowest hinge loss, with the outlier at 4, 10 and 20."""
    labels, weights = np.array([-1, -1, -1, 1, 1, 1, -1]), np.arange(-60, 61)[:, None] / 60
    mistakes = []
    for outlier in 4, 10, 20:
        points = np.array([[-3], [-2], [-1], [1], [2], [3], [outlier]])
        losses = [hinge_loss_full(points, labels, theta, 0) for theta in weights]
        mistakes.append(round(7 * zero_one_loss(points, labels, weights[np.argmin(losses)], 0)))
    return mistakes


PROBLEMS = [
    Exercise(
        best_constant_score,
        hints=[
            "Every review has the same score, so there are only two margins. What are they?",
            "Write the mean loss as a formula in the offset, first between -1 and 1, then beyond.",
        ],
        misconceptions=[
            SUM_FOR_MEAN,
            Misconception(
                "mean label is best",
                "The first loss is right, but the mean label is not the best offset. Try 0.5.",
                {"min(losses, key=lambda offset: losses[offset])": "0.4"},
            ),
        ],
        within=0.005,
    ),
    Exercise(
        nudge_each_weight,
        nudge_cases,
        hints=[
            "Print `old` and `new` inside the loop. Why are they related in that way?",
            "The NumPy primer has a section called *Two names, one array*.",
        ],
        starts_as={"theta.copy()": "theta"},
    ),
    Exercise(
        examples_with_a_local_minimum,
        hints=[
            "The boundary is at x = -θ₀. Only the examples that it passes change the count.",
            "As the offset rises, the boundary must first pass something that it had right, and "
            "then pass more that it had wrong.",
        ],
        objection=objection_to_local_minimum,
    ),
    Exercise(
        mistakes_with_one_outlier,
        hints=[
            "The sign of the weight alone decides which examples are mistakes.",
            "Start at a weight of zero, where every example has a loss of 1. If the weight rises "
            "a little, how much do the six gain, and how much does the outlier lose?",
        ],
        misconceptions=[
            Misconception(
                "outlier outvoted",
                "That is what the lowest 0-1 loss would give. The outlier's hinge loss grows with "
                "its distance, so compare it with what the other six can gain.",
                lambda: [1, 1, 1],
            ),
            Misconception(
                "examples counted, not weighed",
                "The six ordinary examples do not have equal effects. Each one's margin changes "
                "in proportion to the size of its feature.",
                lambda: [1, 6, 6],
            ),
        ],
    ),
]
