"""More than two classes: one against the rest, softmax regression, and ratings in order.

Classes are numbered from 0. `thetas` has a row of weights for each, and `offsets` an offset.
"""

from collections.abc import Callable

import numpy as np

from reviewlib.core.logistic import sigmoid


def one_against_rest(
    learner: Callable, feature_matrix: np.ndarray, classes: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The θ and θ₀ that `learner(feature_matrix, labels)` gives each class against all others."""
    thetas, offsets = [], []
    for k in range(classes.max() + 1):
        theta, theta_0 = learner(feature_matrix, np.where(classes == k, 1, -1))
        thetas.append(theta)
        offsets.append(theta_0)
    return np.array(thetas), np.array(offsets)


def softmax(scores: np.ndarray) -> np.ndarray:
    """Each row of scores as probabilities, in proportion to exp(score)."""
    # Shifting a row changes no probability, and with its largest score at 0 nothing overflows.
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


def softmax_gradient(
    feature_matrix: np.ndarray, classes: np.ndarray, thetas: np.ndarray, offsets: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The gradient of the mean cross-entropy with respect to `thetas`, and to `offsets`."""
    one_hot = np.eye(len(offsets))[classes]
    errors = softmax(feature_matrix @ thetas.T + offsets) - one_hot
    return errors.T @ feature_matrix / len(classes), errors.mean(axis=0)


def ordinal_probabilities(scores: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """A row for each score, holding the probability of each rating. The thresholds must rise."""
    above = sigmoid(scores[:, None] - thresholds)
    at_least = np.column_stack([np.ones(len(scores)), above])
    more_than = np.column_stack([above, np.zeros(len(scores))])
    return at_least - more_than


def median_rating(probabilities: np.ndarray) -> np.ndarray:
    """For each row, the lowest rating, counted from 1, whose running total reaches one half."""
    running_totals = np.cumsum(probabilities, axis=1)
    return 1 + np.sum(running_totals < 0.5, axis=1)
