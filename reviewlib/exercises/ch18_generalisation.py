"""Exercises of chapter 18: generalisation."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.generalisation import (
    bias_and_variance,
    lasso,
    ridge_learning_curve,
    soft_threshold,
    stopping_step,
)
from reviewlib.exercises.cases import halves, shapes
from reviewlib.tutor.exercise import Exercise, Misconception


def curve_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for sizes in [[2], [2, 3], [1, 4], [2, 4, 5]] * 3:
        n_features = int(rng.integers(1, 3))
        train, validation = ((halves(rng, n, n_features), halves(rng, n)) for n in (5, 3))
        yield train, validation, sizes, float(rng.choice([0.5, 1, 2]))


def prediction_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[3.0], [4.0]]), np.array([4.0])
    yield np.array([[3.0, 3.0], [3.0, 3.0]]), np.array([2.0, 4.0])
    for n_models, n_samples in [(2, 2), (2, 3), (3, 2), (4, 3)] * 2:
        yield halves(rng, n_models, n_samples), halves(rng, n_samples)


def error_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for errors, patience in [
        ([3], 1),
        ([3, 2, 1], 1),
        ([1, 2, 3], 2),
        ([3, 4, 1], 1),
        ([3, 4, 1], 2),
        ([3, 2, 2, 1], 1),
        ([3, 2, 2, 4], 3),
        ([2, 5, 4, 3, 1], 2),
        ([5, 6, 4, 6, 3, 6, 6, 1], 2),
    ]:
        yield np.array(errors, dtype=float), patience
    for length in range(4, 10):
        yield rng.integers(1, 9, size=length) / 2, int(rng.integers(1, 4))


def threshold_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([3.0, -3.0]), 1.0
    yield np.array([0.5, -0.5, 1.0, 0.0]), 1.0
    yield np.array([2.0, -1.0]), 0.0
    for length in [1, 2, 3, 4, 5, 6]:
        yield halves(rng, length), float(rng.choice([0.5, 1.5, 2]))


def lasso_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[0.0], [2.0]]), np.array([1.0, 5.0]), 2.0, 1
    yield np.array([[1.0, 0.0], [1.0, 2.0]]), np.array([5.0, 1.0]), 2.0, 2
    yield np.array([[0.0, 0.0], [1.0, 0.0], [2.0, 3.0]]), np.array([1.0, 2.0, 6.0]), 1.0, 2
    for n_samples, n_features in shapes(repeats=2):
        data = halves(rng, n_samples + 1, n_features), halves(rng, n_samples + 1)
        yield *data, float(rng.choice([0.5, 1, 4])), int(rng.integers(1, 4))


EXERCISES = [
    Exercise(
        ridge_learning_curve,
        curve_cases,
        hints=[
            "Fit a fresh model for each size, with `rl.ridge`.",
            "Which rows has that model seen? Its training error is measured on those alone.",
        ],
        misconceptions=[
            Misconception(
                "unseen training rows",
                "Your training error covers the whole training set, including rows that this "
                "model never saw. Measure it on the first n rows only.",
                {"mse(targets, features @": "mse(train_targets, train_features @"},
            ),
            Misconception(
                "shrinking validation set",
                "You cut the validation set to n rows too. Keep all of it, so that every size is "
                "judged on the same examples.",
                {"mse(val_targets, val_features @": "mse(val_targets[:n], val_features[:n] @"},
            ),
        ],
    ),
    Exercise(
        bias_and_variance,
        prediction_cases,
        hints=[
            "Start with the mean prediction for each example. Which axis runs over the models?",
            "Only one of the two numbers needs the targets. Square before you average over the "
            "examples.",
        ],
        misconceptions=[
            Misconception(
                "biases cancel",
                "You average the bias over the examples before squaring it, so predictions that "
                "are too high cancel those that are too low.",
                {
                    "np.mean((mean_prediction - targets) ** 2)": (
                        "np.mean(mean_prediction - targets) ** 2"
                    )
                },
            ),
            Misconception(
                "whole error",
                "Your first number is the whole error. The bias is the error of the mean "
                "prediction, so average over the models before you square.",
                {"(mean_prediction - targets)": "(predictions - targets)"},
            ),
            Misconception(
                "spread between examples",
                "Your variance includes the differences between examples, which a good model "
                "should have. Measure how the models differ on each example.",
                {"(predictions - mean_prediction)": "(predictions - predictions.mean())"},
            ),
        ],
    ),
    Exercise(
        stopping_step,
        error_cases,
        hints=[
            "Go through the errors in order, and remember where the best so far was.",
            "How many steps have passed since the best? Once that reaches `patience`, the later "
            "errors would never have been computed.",
        ],
        misconceptions=[
            Misconception(
                "sees the future",
                "You return the lowest error of the whole list, but training would have stopped "
                "before reaching it.",
                {"break": "pass"},
            ),
            Misconception(
                "last for best",
                "You return the step at which training stops. The model to keep is the best one, "
                "which came earlier.",
                {"return best": "return step"},
            ),
        ],
    ),
    Exercise(
        soft_threshold,
        threshold_cases,
        hints=[
            "Try 3, −3 and 0.5 by hand, with an amount of 1.",
            "Shrink the size of each value, without letting it go below 0, and restore its sign.",
        ],
        misconceptions=[
            Misconception(
                "hard threshold",
                "You set the small values to zero but leave the others alone, which is hard "
                "thresholding. The others must shrink by the amount too.",
                {"np.clip(values, -amount, amount)": "values * (np.abs(values) <= amount)"},
            ),
            Misconception(
                "overshoots",
                "A small value crosses zero and changes its sign. It should stop at zero.",
                {"np.clip(values, -amount, amount)": "np.sign(values) * amount"},
            ),
        ],
    ),
    Exercise(
        lasso,
        lasso_cases,
        hints=[
            "Centre the columns and the targets first, and recover θ₀ from their means at the "
            "end, as for ridge regression.",
            "To update θⱼ, find the residuals that the other features leave, using their newest "
            "weights. Then c is column j dotted with those, and a is column j dotted with itself.",
            "A constant column has a = 0 once it is centred, so skip it.",
        ],
        misconceptions=[
            Misconception(
                "whole penalty",
                "You threshold by λ. Differentiating the squared error brings a factor of 2, so "
                "the amount is λ/2.",
                {"L / 2": "L"},
            ),
            Misconception(
                "own share left out",
                "Your residuals still have feature j's own contribution taken off, so a weight "
                "that is already right finds nothing left to explain. Add that contribution back.",
                {"column @ residuals,": "column @ (residuals - theta[j] * column),"},
            ),
            Misconception(
                "centred offset",
                "Your offset is the mean target, which suits the centred features. For the "
                "original ones, subtract θ dotted with the feature means.",
                {" - feature_means @ theta": ""},
            ),
        ],
    ),
]
