"""Exercises of chapter 2: hinge loss."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.hinge import hinge_loss_full, hinge_loss_single, margins, zero_one_loss
from reviewlib.exercises.cases import halves, in_any_form, random_labels, shapes
from reviewlib.tutor.exercise import Exercise, Misconception

# On, between and either side of the two places where a loss changes: margins of 0 and 1.
MARGINS = [-2, -0.5, -1 / 512, 0, 1 / 512, 0.5, 1, 1.5, 3]


def example_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for label in 1, -1:
        yield np.array([1, 2]), label, np.array([1, -2]), 0.5
        for margin in MARGINS:
            for n_features in 2, 3:
                x, theta = halves(rng, n_features), halves(rng, n_features)
                yield x, label, theta, label * margin - float(x @ theta)


def data_set_cases(rng: np.random.Generator) -> Iterator[tuple]:
    rows = np.array([[1, 0], [0, 1], [1, 1]])
    yield rows, np.array([1, -1, -1]), np.array([3, -1]), 0.5
    for x, label, theta, theta_0 in example_cases(rng):
        # A second row, because one alone would hide the difference between a sum and a mean.
        yield np.array([x, halves(rng, len(x))]), np.array([label, -1]), theta, theta_0
    for n_samples, n_features in shapes(2):
        feature_matrix, labels = halves(rng, n_samples, n_features), random_labels(rng, n_samples)
        yield feature_matrix, labels, halves(rng, n_features), float(halves(rng))


LABEL_IGNORED = (
    "The label plays no part in your answer. A score of -3 is very good for a negative example and "
    "very bad for a positive one. The margin uses the label to tell those apart."
)
# Edits divide the offset by the label, which is the same as leaving it outside the brackets.
OFFSET_OUTSIDE = (
    "The label multiplies the dot product but not the offset, so negative examples come out wrong. "
    "The offset is part of the score, and the label multiplies the whole score."
)
NO_BRACKETS = (
    "The brackets round the score are missing. `*` and `@` work from left to right, so the labels "
    "multiply the feature matrix itself, and the offset is left outside. Work out the whole score "
    "first, then multiply by the labels."
)
BRANCH_AT_ZERO = (
    "Your loss is zero as soon as the margin is positive. Hinge loss also penalises being right "
    "too narrowly: a margin of 0.25 costs 0.75. The loss reaches zero at a margin of 1."
)
MAX_TAKES_AN_AXIS = (
    "`np.max` does not compare two values: its second argument is an axis. Python's `max` chooses "
    "between two numbers, and `np.maximum` compares arrays entry by entry."
)
NO_CLIPPING = (
    "Your loss goes below zero when a margin is above 1, which would let easy examples pay for "
    "mistakes. Once an example has reached a margin of 1, its loss stays at zero."
)
OFFSET_DROPPED = Misconception(
    "offset dropped",
    "The offset is missing. The margin starts from the whole score, `theta_0` and all.",
    {" + theta_0": ""},
)
SUM_FOR_MEAN = Misconception(
    "sum for mean",
    "That is the total over the examples. The loss of a set is the mean, so that it does not grow "
    "just because the set does.",
    {"np.mean": "np.sum"},
)

EXERCISES = [
    Exercise(
        margins,
        data_set_cases,
        hints=[
            "Start with the scores, one for each row, as in chapter 1.",
            "`*` between two arrays of the same length multiplies matching entries. Check that "
            "the offset is inside your brackets.",
        ],
        misconceptions=[
            Misconception("label ignored", LABEL_IGNORED, {"labels * (": "("}),
            Misconception("offset outside", OFFSET_OUTSIDE, {"+ theta_0": "+ theta_0 / labels"}),
            OFFSET_DROPPED,
            Misconception(
                "absolute score",
                "That is the size of the score, which is never negative. A margin also says "
                "whether the score points the right way, and that takes the label.",
                {"labels * (": "np.abs("},
            ),
            Misconception(
                "margins added up",
                "You return the sum of the margins. `@` between two vectors multiplies and then "
                "adds, but here each example keeps its own product.",
                {"labels * (": "labels @ ("},
            ),
            Misconception(
                "prediction for score",
                "You multiply the label by the prediction, which gives only +1 or -1. Use the "
                "score, so that the margin says by how much the classifier is right or wrong.",
                {
                    "(feature_matrix @": "np.where(feature_matrix @",
                    "theta_0)": "theta_0 > 0, 1, -1)",
                },
            ),
            Misconception(
                "no brackets",
                NO_BRACKETS,
                {"(feature_matrix @ theta + theta_0)": "feature_matrix @ theta + theta_0"},
            ),
        ],
    ),
    Exercise(
        zero_one_loss,
        data_set_cases,
        hints=[
            "Your `margins` does most of the work. Which margins count as mistakes?",
            "A comparison gives an array of `True` and `False`, and its mean is a fraction.",
        ],
        misconceptions=[
            Misconception(
                "tie counted as right",
                "A margin of exactly zero goes free. Then all-zero weights, which put every "
                "example on the boundary, would look perfect. Zero counts as a mistake.",
                {"<= TOLERANCE": "< 0"},
            ),
            Misconception(
                "tie judged by prediction",
                "That is 1 minus the accuracy, which is almost the same thing. But a negative "
                "example on the boundary is predicted correctly only thanks to our tie rule. Its "
                "margin is zero, so this loss counts it as a mistake.",
                {"<= TOLERANCE": "< labels * TOLERANCE"},
            ),
            SUM_FOR_MEAN,
            Misconception(
                "fraction right",
                "That is the fraction of examples on the right side. A loss counts the others: "
                "lower is better.",
                {"<=": ">"},
            ),
            Misconception("label ignored", LABEL_IGNORED, {"labels * (": "("}),
            Misconception("offset outside", OFFSET_OUTSIDE, {"+ theta_0": "+ theta_0 / labels"}),
        ],
    ),
    Exercise(
        hinge_loss_single,
        example_cases,
        hints=[
            "Work out the margin first. Then ask how far it falls short of 1.",
            "A shortfall cannot be negative. Python's `max` chooses the larger of two numbers.",
        ],
        misconceptions=[
            Misconception(
                "no clipping",
                NO_CLIPPING + " If you used `np.max`, its second argument is an axis, not a floor.",
                {"max(0, ": "("},
            ),
            Misconception("label ignored", LABEL_IGNORED, {"label * (": "("}),
            Misconception("offset outside", OFFSET_OUTSIDE, {"+ theta_0": "+ theta_0 / label"}),
            OFFSET_DROPPED,
            *in_any_form(
                "branch at margin 0",
                BRANCH_AT_ZERO,
                {"- margin": "- margin if margin <= 0 else 0"},
                {"- margin": "- margin if margin < 0 else 0"},
            ),
            Misconception(
                "target of 0",
                "You measure how far the margin falls below 0. Hinge loss measures how far it "
                "falls below 1, so an example on the boundary costs 1.",
                {"1 - margin": "-margin"},
            ),
            Misconception(
                "distance from 1",
                "You penalise a margin above 1 as well as one below it. Being more right "
                "than required is free.",
                {"max(0, ": "abs("},
            ),
            Misconception(
                "no brackets",
                "The offset is added to your loss, whatever the label. It is part of the score, so "
                "it belongs inside the brackets that the label multiplies.",
                {"+ theta_0": "- theta_0 / label"},
            ),
            Misconception("shortfall as an axis", MAX_TAKES_AN_AXIS, {"max(": "np.max("}),
        ],
    ),
    Exercise(
        hinge_loss_full,
        data_set_cases,
        hints=[
            "Find every example's own loss first. Take the mean last.",
            "`np.maximum(a, b)` compares entry by entry. `np.max` is a different function: it "
            "reduces a whole array to its largest entry.",
        ],
        misconceptions=[
            SUM_FOR_MEAN,
            Misconception(
                "clipping after the mean",
                "You average first and clip at zero afterwards, so one large margin can cancel "
                "another example's mistake. Each example is clipped on its own.",
                {"0, shortfalls": "0, shortfalls.mean()"},
            ),
            Misconception(
                "divided by the feature count",
                "You divide by the number of columns, which counts features. The mean is over "
                "examples, and they are the rows.",
                {"np.mean": "1 / len(theta) * np.sum"},
            ),
            Misconception(
                "largest for mean",
                "That is the largest of the shortfalls. `np.max` reduces an array to one number, "
                "while `np.maximum` compares entry by entry and keeps them all.",
                {"np.maximum(0, ": "np.max("},
            ),
            Misconception("no clipping", NO_CLIPPING, {"np.maximum(0, ": "("}),
            Misconception("label ignored", LABEL_IGNORED, {"labels * (": "("}),
            Misconception("offset outside", OFFSET_OUTSIDE, {"+ theta_0": "+ theta_0 / labels"}),
            OFFSET_DROPPED,
            Misconception(
                "branch at margin 0",
                BRANCH_AT_ZERO,
                {"0, shortfalls": "0, shortfalls * (shortfalls >= 1)"},
            ),
            Misconception("no brackets", NO_BRACKETS, {"labels * (": "(labels * "}),
            Misconception("shortfalls as an axis", MAX_TAKES_AN_AXIS, {"np.maximum": "np.max"}),
            Misconception(
                "max of an array",
                "Python's `max` and `if` need one number, and you give them an array with a margin "
                "for every row. `np.maximum` compares entry by entry.",
                {"np.maximum": "max"},
            ),
        ],
    ),
]
