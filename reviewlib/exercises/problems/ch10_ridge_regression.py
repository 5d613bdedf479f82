"""Problems of chapter 10: ridge regression and its diagnostics."""

from typing import Any

import numpy as np

from reviewlib.core.regression import r2, ridge
from reviewlib.exercises.ch10_ridge_regression import fitting_cases
from reviewlib.tutor.exercise import Exercise, Misconception


def ridge_with_a_copied_column() -> tuple[float, float, float]:
    counts = np.array([[0, 0], [1, 1], [2, 2]])
    theta, theta_0 = ridge(counts, np.array([2, 5, 5]), L=4)
    return theta[0], theta[1], theta_0


def ridge_error_after_rescaling() -> str:
    return "like least squares"  # the chapter holds this to the experiment


def ridge_from_extra_rows(
    feature_matrix: np.ndarray, targets: np.ndarray, L: float
) -> tuple[np.ndarray, float]:
    """Ridge regression, as least squares with one made-up row for each feature."""
    n, d = feature_matrix.shape
    real = np.column_stack([feature_matrix, np.ones(n)])
    made_up = np.column_stack([np.sqrt(L) * np.eye(d), np.zeros(d)])
    all_targets = np.concatenate([targets, np.zeros(d)])
    w = np.linalg.lstsq(np.vstack([real, made_up]), all_targets)[0]
    return w[:-1], w[-1]


def departments_with_negative_r2() -> list[tuple[list[int], list[int]]]:
    return [([1, 2], [2, 1]), ([4, 5], [5, 4])]


def objection_to_the_departments(answer: Any) -> str | None:
    departments = [[np.asarray(part, dtype=float) for part in pair] for pair in answer]
    if len(departments) != 2 or any(len(pair) != 2 for pair in departments):
        return "Return a list of two pairs, each holding ratings and then predictions."
    for name, (stars, predicted) in zip(["first", "second"], departments):
        if stars.ndim != 1 or stars.shape != predicted.shape:
            return f"The {name} department needs one prediction for each rating."
        if not np.isin(stars, [1, 2, 3, 4, 5]).all() or len(set(stars)) < 2:
            return f"The {name} department needs whole ratings from 1 to 5, not all the same."
        if not (within := r2(stars, predicted)) < -1e-8:
            return f"R² in the {name} department is {within:.3f}, which is not below zero."
    overall = r2(*(np.concatenate(parts) for parts in zip(*departments)))
    return None if overall > 0.5 else f"R² on all the reviews is {overall:.3f}, not above 0.5."


PROBLEMS = [
    Exercise(
        ridge_with_a_copied_column,
        hints=[
            "Equation 10.2 is now two equations. Each entry of the matrix is the dot product of "
            "two centred columns, and λ is added to the diagonal alone.",
            "The two columns are interchangeable. What does that tell you about their weights?",
        ],
        misconceptions=[
            Misconception(
                "old weight shared",
                "You shared the old weight between the copies, as least squares would. Two "
                "halves cost less penalty than one whole, so the best total is not the old one.",
                {"L=4": "L=8"},
            ),
            Misconception(
                "each copy fitted alone",
                "You fitted each copy as if the other were not there. The two columns have a dot "
                "product of their own, which belongs off the diagonal.",
                {"L=4": "L=2"},
            ),
        ],
        within=0.006,
    ),
    Exercise(
        ridge_error_after_rescaling,
        hints=[
            "In the example with one feature, λ was added to the centred column's sum of squares. "
            "Roughly what is that sum for a word in 100 reviews, before and after the rescaling?"
        ],
        misconceptions=[
            Misconception(
                "rescaling always helps",
                "Rescaling adds no information, and only changes how much each weight is "
                "penalised. Does it make the penalty stronger or weaker?",
                lambda: "better",
            ),
            Misconception(
                "rescaling ruins the fit",
                "Most columns have a standard deviation below 1, so their weights can now be "
                "smaller. What model do you approach as the penalty fades?",
                lambda: "worse",
            ),
            Misconception(
                "scale does not matter",
                "Least squares could undo the rescaling by changing its weights. Can ridge "
                "regression change its weights without changing its penalty?",
                lambda: "like ridge",
            ),
        ],
    ),
    Exercise(
        ridge_from_extra_rows,
        fitting_cases,
        hints=["Write out the squared residual of one made-up row. What should it be?"],
        misconceptions=[
            Misconception(
                "squared for square root",
                "The solver squares each made-up row's residual itself, so your penalty is now "
                "multiplied by λ to the fourth power.",
                {"np.sqrt(L)": "L**2"},
            ),
        ],
        starts_as={"np.sqrt(L)": "L"},
    ),
    Exercise(
        departments_with_negative_r2,
        hints=[
            "Each of the three values of R² compares the model with a different baseline.",
            "Two reviews in each department are enough. What makes a baseline hard to beat?",
        ],
        objection=objection_to_the_departments,
    ),
]
