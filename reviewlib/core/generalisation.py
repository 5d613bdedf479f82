"""Where the error on new examples comes from, and two cures: stopping early, and the lasso."""

import numpy as np

from reviewlib.core.regression import mse, ridge


def ridge_learning_curve(
    train: tuple[np.ndarray, np.ndarray],
    validation: tuple[np.ndarray, np.ndarray],
    sizes: list[int],
    L: float,
) -> tuple[list[float], list[float]]:
    """The training and validation MSEs of ridge regression on the first n rows, for each size n."""
    (train_features, train_targets), (val_features, val_targets) = train, validation
    train_errors, val_errors = [], []
    for n in sizes:
        features, targets = train_features[:n], train_targets[:n]
        theta, theta_0 = ridge(features, targets, L)
        train_errors.append(mse(targets, features @ theta + theta_0))
        val_errors.append(mse(val_targets, val_features @ theta + theta_0))
    return train_errors, val_errors


def bias_and_variance(predictions: np.ndarray, targets: np.ndarray) -> tuple[float, float]:
    """The squared bias and the variance of predictions that have a row for each model.

    The two add up to the models' mean MSE. If the targets are noisy, the first includes the noise.
    """
    mean_prediction = predictions.mean(axis=0)
    squared_bias = np.mean((mean_prediction - targets) ** 2)
    variance = np.mean((predictions - mean_prediction) ** 2)
    return float(squared_bias), float(variance)


def stopping_step(val_errors: np.ndarray, patience: int) -> int:
    """The index of the lowest error before `patience` steps in a row fail to improve on it."""
    best = 0
    for step, error in enumerate(val_errors):
        if error < val_errors[best]:
            best = step
        if step - best == patience:
            break
    return best


def soft_threshold(values: np.ndarray, amount: float) -> np.ndarray:
    """Each value moved towards zero by `amount`, stopping at zero."""
    return values - np.clip(values, -amount, amount)


def lasso(
    feature_matrix: np.ndarray, targets: np.ndarray, L: float, T: int
) -> tuple[np.ndarray, float]:
    """θ and θ₀ after T passes of coordinate descent on the sum of squared errors plus λ Σ|θⱼ|."""
    feature_means, target_mean = feature_matrix.mean(axis=0), targets.mean()
    columns = (feature_matrix - feature_means).T.copy()  # a row for each feature
    theta = np.zeros(len(columns))
    residuals = targets - target_mean
    for _ in range(T):
        for j, column in enumerate(columns):
            if column.any():  # a constant feature keeps its weight of zero
                residuals = residuals + theta[j] * column  # what the other features leave
                theta[j] = soft_threshold(column @ residuals, L / 2) / (column @ column)
                residuals = residuals - theta[j] * column
    return theta, float(target_mean - feature_means @ theta)
