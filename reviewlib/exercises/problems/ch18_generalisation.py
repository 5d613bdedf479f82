"""Problems of chapter 18: generalisation."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from reviewlib.core.generalisation import lasso
from reviewlib.core.regression import least_squares, mse, ridge
from reviewlib.exercises.cases import halves
from reviewlib.tutor.exercise import Exercise, Misconception


def ridge_then_lasso_weights() -> list[float]:
    features = np.array([[2.0, 0.0], [-2.0, 0.0], [0.0, 1.0], [0.0, -1.0]])
    stars = np.array([5.0, 1.0, 5.0, 1.0])
    return [*ridge(features, stars, 10)[0].tolist(), *lasso(features, stars, 10, 1)[0].tolist()]


def worst_training_size() -> int:
    rng = np.random.default_rng(0)
    errors: dict[int, list[float]] = {5: [], 10: [], 20: [], 40: [], 80: []}
    for _ in range(25):
        X = rng.normal(size=(280, 19))
        r = X.sum(axis=1) / 4 + rng.normal(size=280)
        for n in errors:
            theta, theta_0 = least_squares(X[:n], r[:n])
            errors[n].append(mse(r[80:], X[80:] @ theta + theta_0))
    return max(errors, key=lambda n: float(np.median(errors[n])))


def best_weights_seen(
    X: np.ndarray, r: np.ndarray, X_val: np.ndarray, r_val: np.ndarray, eta: float, steps: int
) -> np.ndarray:
    """The weights with the lowest validation MSE in a run of gradient descent."""
    theta = np.zeros(X.shape[1])
    best, lowest = theta, np.mean(r_val**2)
    for _ in range(steps):
        theta = theta + eta * X.T @ (r - X @ theta)
        error = np.mean((r_val - X_val @ theta) ** 2)
        if error < lowest:
            best, lowest = theta, error
    return best


def descent_cases(rng: np.random.Generator) -> Iterator[tuple]:
    one = np.array([[1.0]])
    yield one, np.array([4.0]), one, np.array([2.0]), 0.5, 3
    yield one, np.array([4.0]), one, np.array([-1.0]), 0.5, 2
    yield one, np.array([4.0]), one, np.array([5.0]), 0.5, 2
    for steps in range(2, 9):
        X, r = halves(rng, 3, 2), halves(rng, 3)
        yield X, r, X.copy(), r / 3, 1 / 64, steps


def two_lasso_minima() -> tuple[list, list, list, list]:
    return [[1, 1], [-1, -1]], [5, 1], [1.5, 0], [0, 1.5]


def objection_to_the_minima(answer: Any) -> str | None:
    try:
        features, targets, first, second = (np.asarray(part, dtype=float) for part in answer)
    except (TypeError, ValueError):
        return "Return four things: a feature matrix, its targets and two weight vectors."
    if features.ndim != 2 or not features.size or targets.shape != features.shape[:1]:
        return "The feature matrix needs a row for each target, and at least one column."
    if not first.shape == second.shape == features.shape[1:]:
        return "Each weight vector needs one weight for each column."
    if np.allclose(first, second, rtol=0, atol=0.1):
        return "The two weight vectors must differ by more than 0.1 in some weight."
    centred = features - features.mean(axis=0)
    for name, theta in ("first", first), ("second", second):
        # At a minimum the squared error's slope cancels a subgradient of the penalty 2 Σ|θⱼ|.
        slopes = centred.T @ (targets - centred @ theta)
        excess = np.where(theta == 0, np.abs(slopes) - 1, np.abs(slopes - np.sign(theta)))
        if not (excess < 1e-4).all():
            return (
                f"The {name} vector is not a minimum: changing its weight at index "
                f"{np.argmax(excess)} would lower the objective."
            )
    return None


PROBLEMS = [
    Exercise(
        ridge_then_lasso_weights,
        hints=["Centre the ratings, then find a and c for each feature."],
        misconceptions=[
            Misconception(
                "whole penalty",
                "The ridge weights are right. The lasso takes λ/2 off c, and not λ.",
                {"L / 2": "L"},
            ),
            Misconception(
                "overshoots",
                "One lasso weight has crossed zero. Soft thresholding stops there.",
                {"np.clip(values, -amount, amount)": "np.sign(values) * amount"},
            ),
        ],
        within=0.005,
    ),
    Exercise(
        worst_training_size,
        hints=[
            "For each size, how many choices of the weights and offset fit the training rows "
            "exactly? How much freedom does that leave for keeping them small?"
        ],
        misconceptions=[
            Misconception(
                "less is always worse",
                "That would be so with a well-chosen penalty, but here there is none. With very "
                "few rows, many models fit exactly, and the one returned has small weights.",
                lambda: 5,
            )
        ],
    ),
    Exercise(
        best_weights_seen,
        descent_cases,
        hints=["Print `best` at every step. Does it change only when the error improves?"],
        misconceptions=[
            Misconception(
                "starting weights not copied",
                "You now keep the best weights safe whenever a step improves on the start. What "
                "do you return if none does?",
                {"theta = theta + eta": "theta += eta", "= theta, error": "= theta.copy(), error"},
            ),
        ],
        starts_as={"theta = theta + eta": "theta += eta"},
    ),
    Exercise(
        two_lasso_minima,
        hints=[
            "When can you move weight from one feature to another without changing any prediction?",
            "Find the best weight for a single feature with equation 18.5 first.",
        ],
        objection=objection_to_the_minima,
    ),
]
