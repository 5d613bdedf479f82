"""Predicting a number: least squares, ridge regression, and the size of their errors."""

import numpy as np


def mse(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The mean squared error."""
    residuals = y_true - y_pred
    return float(residuals @ residuals / len(residuals))


def mae(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The mean absolute error."""
    return float(np.mean(np.abs(y_true - y_pred)))


def fvu(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """The fraction of variance unexplained. If y_true is constant: 0 when exact, otherwise 1."""
    error = mse(y_true, y_pred)
    if y_true.min() == y_true.max():  # rounding can leave their variance just above zero
        return 0.0 if error == 0 else 1.0
    variance = mse(y_true, y_true.mean())  # the error of always guessing the mean
    return error / variance


def r2(y_true: np.ndarray, y_pred: np.ndarray) -> float:
    """R², which is 1 for exact predictions, 0 for guessing the mean, and negative for worse."""
    return 1 - fvu(y_true, y_pred)


def least_squares(feature_matrix: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, float]:
    """The θ and θ₀ with the least squared error. If several tie, the least ‖θ‖² + θ₀²."""
    ones = np.ones(len(feature_matrix))
    with_ones = np.column_stack([feature_matrix, ones])
    weights = np.linalg.lstsq(with_ones, targets)[0]
    return weights[:-1], float(weights[-1])


def ridge_objective(
    feature_matrix: np.ndarray, targets: np.ndarray, L: float, theta: np.ndarray, theta_0: float
) -> float:
    """The sum of squared errors plus λ‖θ‖². The offset is not penalised."""
    residuals = targets - (feature_matrix @ theta + theta_0)
    return float(residuals @ residuals + L * (theta @ theta))


def ridge(feature_matrix: np.ndarray, targets: np.ndarray, L: float) -> tuple[np.ndarray, float]:
    """The θ and θ₀ that minimise the sum of squared errors plus λ‖θ‖², for λ above zero."""
    feature_means, target_mean = feature_matrix.mean(axis=0), targets.mean()
    centred = feature_matrix - feature_means
    penalty = L * np.eye(len(feature_means))
    theta = np.linalg.solve(centred.T @ centred + penalty, centred.T @ (targets - target_mean))
    return theta, float(target_mean - feature_means @ theta)
