"""Exercises of chapter 10: ridge regression and its diagnostics."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.regression import fvu, r2, ridge, ridge_objective
from reviewlib.exercises.cases import halves, in_any_form, random_stars, shapes
from reviewlib.exercises.ch09_predicting_stars import BROADCAST
from reviewlib.tutor.exercise import Exercise, Misconception


def objective_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[0.0], [1.0]]), np.array([1.0, 4.0]), 0.5, np.array([2.0]), 3.0
    for n_samples, n_features in shapes(repeats=2):
        data = halves(rng, n_samples, n_features), random_stars(rng, n_samples)
        yield *data, float(rng.choice([0.5, 2, 3])), halves(rng, n_features), float(halves(rng))


def fitting_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[0.0], [1.0], [2.0]]), np.array([2.0, 5.0, 5.0]), 4.0
    yield np.array([[0.0, 0.0], [2.0, 2.0]]), np.array([1.0, 5.0]), 4.0
    yield np.array([[0, 1], [1, 0], [2, 2]]), np.array([2, 5, 4]), 0.5
    for n_samples, n_features in shapes(repeats=2):
        if n_samples > 1:
            counts = rng.integers(0, 4, (n_samples, n_features)).astype(float)
            yield counts, random_stars(rng, n_samples), float(rng.choice([0.5, 2, 10]))


def varied_cases(rng: np.random.Generator) -> Iterator[tuple]:
    """Neither array is constant, so that no way of going wrong divides by zero."""
    yield np.array([1.0, 5.0]), np.array([2.0, 4.0])
    yield np.array([1.0, 3.0]), np.array([3.0, 5.0])
    yield np.array([2.0, 4.0]), np.array([2.0, 4.0])
    for n_samples in [2, 3, 4, 5, 8] * 4:
        y_true, y_pred = random_stars(rng, n_samples), 3 + halves(rng, n_samples)
        if np.ptp(y_true) and np.ptp(y_pred):
            yield y_true, y_pred


def fvu_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield from varied_cases(rng)
    yield np.array([5.0, 5.0]), np.array([5.0, 5.0])
    yield np.array([5.0, 5.0]), np.array([3.0, 3.0])


OFFSET_PENALISED = (
    "You penalise the offset along with the weights. That draws predictions towards zero stars, "
    "when they should be drawn towards the mean rating."
)


# `r2` calls `fvu`, so these edits spoil both.
FVU_MISCONCEPTIONS = [
    Misconception(
        "swapped arguments",
        "You divide by the variance of the predictions. The yardstick is the variance of the true "
        "ratings, which is the same for every model.",
        {"y_true.m": "y_pred.m", "variance = mse(y_true": "variance = mse(y_pred"},
    ),
    Misconception(
        "sample variance",
        "Your variance divides by n − 1, as pandas and `ddof=1` do, while the MSE divides by n. "
        "Use n for both, so that guessing the mean leaves exactly all of the variance unexplained.",
        {"mse(y_true, y_true.mean())": "np.var(y_true, ddof=1)"},
    ),
    Misconception(
        "standard deviation",
        "You divide by the standard deviation. The MSE is in squared stars, and what you compare "
        "it with must be too.",
        {"/ variance": "/ np.sqrt(variance)"},
    ),
    Misconception(
        "factor of n",
        "You divide a sum of squares by a mean of squares, so the ratio is n times too large.",
        {"return error": "return len(y_true) * error"},
    ),
    Misconception(
        "variance of the residuals",
        "The variance of the residuals forgives a model that is always two stars too high, because "
        "it subtracts their mean first. The MSE does not.",
        {"error /": "np.var(y_true - y_pred) /"},
    ),
    BROADCAST,
]

EXERCISES = [
    Exercise(
        ridge_objective,
        objective_cases,
        hints=[
            "Work out the two terms separately. The first needs the residuals, the second only θ.",
            "The dot product of a vector with itself is the sum of its squared entries.",
        ],
        misconceptions=[
            Misconception(
                "penalised offset",
                OFFSET_PENALISED,
                {"theta @ theta": "theta @ theta + theta_0**2"},
            ),
            Misconception(
                "factor of n",
                "You take the mean of the squared errors. This objective takes their sum. With the "
                "mean, the same λ would penalise the weights n times as heavily.",
                {"residuals @ residuals": "np.mean(residuals**2)"},
            ),
            Misconception(
                "offset added to the residual",
                "You subtract the dot product but add the offset. The whole prediction is taken "
                "from the rating, so put brackets round it.",
                {"+ theta_0)": "- theta_0)"},
            ),
            Misconception(
                "half the penalty",
                "The λ/2 belongs to chapter 5's objective. This one has no half.",
                {"L * (": "L / 2 * ("},
            ),
            Misconception(
                "length not squared",
                "You penalise the length of θ. The penalty is on its square.",
                {"(theta @": "np.sqrt(theta @"},
            ),
        ],
    ),
    Exercise(
        ridge,
        fitting_cases,
        hints=[
            "`feature_matrix.mean(axis=0)` gives one mean per column. Keep those means and the "
            "mean target: the offset needs them.",
            "`np.eye(d)` is the identity matrix, and `np.linalg.solve(M, b)` finds θ in Mθ = b.",
        ],
        misconceptions=[
            Misconception(
                "penalised offset",
                f"{OFFSET_PENALISED} Centre the data, and no column of ones is needed.",
                {
                    "feature_matrix - feature_means": "np.c_[feature_matrix, [1] * len(targets)]",
                    "len(feature_means)": "centred.shape[1]",
                    "(targets - target_mean)": "targets",
                    "theta, float(target_mean - feature_means @ theta)": "theta[:-1], theta[-1]",
                },
            ),
            Misconception(
                "λ times n",
                "Your penalty is n times too strong. That is right for a mean of squared errors, "
                "but our objective has their sum.",
                {"= L": "= L * len(targets)"},
            ),
            Misconception(
                "λ over n",
                "Your penalty is n times too weak. Equation 10.2 has no n in it.",
                {"= L": "= L / len(targets)"},
            ),
            Misconception(
                "λ added to every entry",
                "Adding a number to a matrix adds it to every entry. λI has λ on the diagonal "
                "only, so that each weight pays for its own size.",
                {" * np.eye(len(feature_means))": ""},
            ),
            Misconception(
                "features not centred",
                "You centre the targets but not the features. The offset drops out of the problem "
                "only when every column has a mean of zero too.",
                {"feature_matrix - feature_means": "feature_matrix"},
            ),
            *in_any_form(
                "one mean for all columns",
                "With no `axis`, `mean` gives one number for the whole matrix. Each column "
                "must be centred on its own mean.",
                {"matrix - feature_means": "matrix - feature_matrix.mean()"},
                {
                    "axis=0": "",
                    "len(feature_means)": "centred.shape[1]",
                    "float(": "(",
                    "means @": "means *",
                },
                {
                    "axis=0": "",
                    "len(feature_means)": "centred.shape[1]",
                    "@ theta": "* sum(theta)",
                },
            ),
            *(
                Misconception(
                    "one number in a dot product",
                    "`@` needs an array on each side, and one of yours is a single number. A "
                    "common cause is `mean` with no `axis`, which averages the whole matrix.",
                    {"feature_means @ theta": product},
                )
                for product in ("feature_matrix.mean() @ theta", "theta @ feature_matrix.mean()")
            ),
            Misconception(
                "mean for offset",
                "θ is right, but the mean rating is the offset for centred features. The model "
                "will be given raw ones, so take off what θ adds for the average review.",
                {" - feature_means @ theta": ""},
            ),
        ],
    ),
    Exercise(
        fvu,
        fvu_cases,
        hints=[
            "You need two numbers: the model's MSE, and the variance of `y_true`.",
            "`np.var` divides by n, which is what we want. Look at its result before you divide.",
        ],
        misconceptions=[
            *FVU_MISCONCEPTIONS,
            Misconception(
                "division by zero",
                "Right, unless every true rating is the same. Then the variance is zero, and the "
                "exercise gives a rule to use in place of the division.",
                {"y_true.min() == y_true.max()": "False", "/ variance": "/ np.float64(variance)"},
            ),
            Misconception(
                "Python's division by zero",
                "Right, until every true rating is the same and the variance is zero. The exercise "
                "gives a rule to use in place of that division.",
                {"y_true.min() == y_true.max()": "False"},
            ),
        ],
    ),
    Exercise(
        r2,
        varied_cases,
        hints=[
            "The explained and the unexplained fractions make up the whole.",
            "You can call your own `fvu`. The order of its arguments matters.",
        ],
        misconceptions=[
            *FVU_MISCONCEPTIONS,
            Misconception(
                "squared correlation",
                "That is the squared correlation, which gives full marks to a model that is always "
                "two stars too high. The two agree for least squares on its own training data, but "
                "not in general.",
                {"1 - fvu(y_true, y_pred)": "np.corrcoef(y_true, y_pred)[0, 1] ** 2"},
            ),
            Misconception(
                "clipped at zero",
                "Despite its name, R² can be negative. That is how it tells you that a model is "
                "worse than guessing the mean.",
                {"1 - fvu(y_true, y_pred)": "max(0, 1 - fvu(y_true, y_pred))"},
            ),
        ],
    ),
]
