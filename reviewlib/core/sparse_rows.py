"""Learning from rows that list only their non-zero entries, as `(columns, values)`."""

import zlib

import numpy as np

from reviewlib.core.linear import TOLERANCE


def sparse_dot(columns: np.ndarray, values: np.ndarray, theta: np.ndarray) -> float:
    """θ·x, where x holds `values` at `columns` and is zero elsewhere."""
    return float(theta[columns] @ values)


def scaled_pegasos(
    rows: list[tuple[np.ndarray, np.ndarray]], labels: np.ndarray, n_features: int, L: float
) -> tuple[np.ndarray, float, float]:
    """The weights, scale and θ₀ after one pass of Pegasos, where θ = scale * weights."""
    weights, scale, theta_0 = np.zeros(n_features), 1.0, 0.0
    for t, ((columns, values), label) in enumerate(zip(rows, labels, strict=True), start=1):
        eta = 1 / np.sqrt(t)
        margin = label * (scale * (weights[columns] @ values) + theta_0)
        scale *= 1 - eta * L
        if abs(scale) < 1e-9:  # too small to divide by, so move it into the weights
            weights, scale = scale * weights, 1.0
        if margin <= 1 + TOLERANCE:
            weights[columns] += eta * label * values / scale
            theta_0 += eta * label
    return weights, scale, theta_0


def lazy_average(
    updates: list[tuple[int, np.ndarray, np.ndarray]], n_features: int, steps: int
) -> np.ndarray:
    """The mean of θ over all the steps, from its updates `(t, columns, changes)` alone."""
    theta, lag = np.zeros(n_features), np.zeros(n_features)
    for t, columns, changes in updates:
        theta[columns] += changes
        lag[columns] += (t - 1) * changes  # the t - 1 earlier values of θ lacked this update
    return theta - lag / steps


def hashed_columns(words: list[str], n_features: int) -> list[int]:
    """The columns that the words hash to, in rising order, each listed once."""
    return sorted({zlib.crc32(word.encode()) % n_features for word in words})
