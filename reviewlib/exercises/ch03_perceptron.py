"""Exercises of chapter 3: the perceptron."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.perceptrons import (
    mistake_bound,
    mistakes_per_pass,
    perceptron,
    perceptron_single_step_update,
)
from reviewlib.exercises.cases import halves, in_any_form, random_labels, shapes
from reviewlib.exercises.ch02_hinge_loss import example_cases
from reviewlib.tutor.exercise import Exercise, Misconception


def step_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield from example_cases(rng)
    for label in 1, -1:
        yield np.array([1.0, 2.0]), label, np.zeros(2), 0.0
        # Whole-number weights, which cannot take a fractional update in place.
        yield np.array([0.5, 1.5]), label, np.array([1, -1]), 0


def training_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for T in 1, 2, 4:
        yield np.array([[1, 0], [1, 1], [0, 1]]), np.array([1, -1, -1]), T
    yield np.array([[1.0], [-1.0]]), np.array([1, -1]), 3  # settles in the first pass
    yield np.array([[0.5], [0.0], [1.5]]), np.array([1, -1, 1]), 3  # meets a margin of 0.25
    yield np.array([[0.0], [0.0]]), np.array([1, -1]), 2  # only the offset can move
    for n_samples, n_features in shapes(1):
        for T in 1, 3:
            yield halves(rng, n_samples, n_features), random_labels(rng, n_samples), T


def separator_cases(rng: np.random.Generator) -> Iterator[tuple]:
    rows, labels = np.array([[2.0, 0.0], [0.0, 1.0], [-1.0, 3.0]]), np.array([1, -1, -1])
    for theta_0 in -0.5, 0, 0.75, 1, 2:  # the last two touch a point and cross it
        yield rows, labels, np.array([2.0, -1.0]), theta_0
    yield rows, labels, np.zeros(2), 0.0
    for n_samples, n_features in shapes(2):
        rows, theta = halves(rng, n_samples, n_features), halves(rng, n_features)
        theta_0 = float(halves(rng))
        yield rows, np.where(rows @ theta + theta_0 > 0, 1, -1), theta, theta_0


IN_PLACE = {
    "return theta + label * feature_vector": "theta += label * feature_vector; return theta"
}

NO_UPDATE_ON_A_TIE = (
    "Nothing happens when the margin is exactly zero. But the perceptron starts from zero weights, "
    "where every margin is zero, so it would never learn anything. A tie counts as a mistake."
)
WHOLE_NUMBER_WEIGHTS = (
    "Your weights are an array of integers here, and such an array cannot hold a fractional "
    "update: `+=` raises an error, and assigning to an entry cuts the fraction off. A plain `+` "
    "builds a new array of whatever type the result needs."
)
OFFSET_NOT_UPDATED = Misconception(
    "offset not updated",
    "The weights move but the offset does not. It is the weight of a feature that is always 1, and "
    "it learns from each mistake like the others.",
    {"theta_0 + label": "theta_0"},
)
OFFSET_MISSING = Misconception(
    "offset missing from the margin",
    "Your margin leaves out the offset, so it judges a different classifier from the one being "
    "trained. The margin is the label times the whole score.",
    {" + theta_0)": ")"},
)
OFFSET_OUTSIDE = Misconception(
    "offset outside",
    "In your margin, the label multiplies the dot product but not the offset. It has to multiply "
    "the whole score.",
    {" + theta_0)": ") + theta_0"},
)
ORDER_IGNORED = Misconception(
    "order ignored",
    "You visit the rows from first to last. The result depends on the order, so use the one that "
    "`rl.get_order` gives, in every pass.",
    {"get_order(n_samples)": "range(n_samples)"},
)
ONE_PASS_ONLY = Misconception(
    "one pass only",
    "That is the result of a single pass, whatever `T` is. Look for a missing loop, a `return` "
    "inside the loop, or weights that go back to zero at each pass.",
    {"range(T)": "range(1)"},
)

EXERCISES = [
    Exercise(
        perceptron_single_step_update,
        step_cases,
        hints=[
            "Compute the margin with the weights as they came in. It decides between two returns.",
            "Both returns are a pair, weights first. When there is no mistake, hand back what "
            "you were given.",
            "Build the new weights with `+`. Using `+=` would alter the caller's array.",
        ],
        misconceptions=[
            Misconception("no update on a tie", NO_UPDATE_ON_A_TIE, {"<= TOLERANCE": "< 0"}),
            Misconception(
                "tie judged by prediction",
                "You update when the prediction is wrong, so a negative example with a score of "
                "exactly zero slips through. Test the margin: zero is a mistake for either label.",
                {"<= TOLERANCE": "< label * TOLERANCE"},
            ),
            Misconception(
                "always updating",
                "You update on every example. The perceptron learns only from mistakes: when the "
                "margin is above zero, it leaves everything as it is.",
                {"margin <= TOLERANCE": "True"},
            ),
            Misconception(
                "update up to margin 1",
                "You also update on margins between 0 and 1. That threshold belongs to hinge loss. "
                "The perceptron is content with any margin above zero.",
                {"<= TOLERANCE": "< 1"},
            ),
            Misconception(
                "label ignored in the test",
                "You test the score, but a negative score is just what a negative example should "
                "get. A mistake is decided by the margin, which includes the label.",
                {"label * (": "("},
            ),
            Misconception(
                "label ignored in the update",
                "Your update always adds the feature vector, which raises the score. A mistake on "
                "a negative example needs the score lowered: the label sets the direction.",
                {"label * feature_vector": "feature_vector"},
            ),
            OFFSET_MISSING,
            OFFSET_OUTSIDE,
            OFFSET_NOT_UPDATED,
            Misconception(
                "in place",
                "The rule is right, but `+=` alters the caller's own array, so their old weights "
                "are lost. It also crashes when the weights are integers and the features are not. "
                "Build a new array instead.",
                IN_PLACE,
            ),
            Misconception(
                "no update on a tie, in place",
                NO_UPDATE_ON_A_TIE + " Also, `+=` alters the caller's array: make a new one.",
                IN_PLACE | {"<= TOLERANCE": "< 0"},
            ),
            *in_any_form(
                "integer weights",
                WHOLE_NUMBER_WEIGHTS,
                IN_PLACE | {"margin = ": "theta = theta.copy(); margin = "},
                {
                    "theta + label": "(theta + label",
                    "* feature_vector": "* feature_vector).astype(theta.dtype)",
                },
            ),
        ],
    ),
    Exercise(
        perceptron,
        training_cases,
        hints=[
            "`feature_matrix.shape` gives the numbers of rows and of features. You need one weight "
            "per feature.",
            "Use two loops: passes on the outside, and the row numbers from `rl.get_order` inside.",
            "Set the weights to zero once, before both loops, and feed the result of each step "
            "into the next.",
        ],
        misconceptions=[
            ONE_PASS_ONLY,
            ORDER_IGNORED,
            Misconception(
                "loops swapped",
                "You show the first row T times, then the second row T times, and so on. A pass "
                "visits every row once, so the loop over passes goes on the outside.",
                {"range(T)": "range(1)", "in order": "in np.repeat(order, T)"},
            ),
            Misconception(
                "still at zero",
                "Your weights never leave zero. Either a margin of exactly zero does not count as "
                "a mistake, or the result of each step is thrown away instead of being kept.",
                {"<= TOLERANCE": "< 0"},
            ),
            OFFSET_NOT_UPDATED,
            Misconception(
                "integer weights",
                WHOLE_NUMBER_WEIGHTS,
                IN_PLACE | {"(n_features)": "(n_features, int)"},
            ),
        ],
    ),
    Exercise(
        mistakes_per_pass,
        training_cases,
        hints=[
            "Start from your `perceptron`. The weights carry over from pass to pass, but the "
            "count starts again.",
            "Either test the margin before each step, or notice afterwards that something moved. "
            "Which number changes in every update, even when the features are all zero?",
        ],
        misconceptions=[
            Misconception(
                "running total",
                "Your counts include the earlier passes. Each pass starts its count from zero.",
                {"return mistakes": "return np.cumsum(mistakes)"},
            ),
            Misconception(
                "one total",
                "That is the total over all the passes. Return a list with one count for each.",
                {"return mistakes": "return sum(mistakes)"},
            ),
            Misconception(
                "counted after the pass",
                "You count the rows that are wrong once the pass is over. The weights change "
                "during a pass, so count each mistake at the step where it is made.",
                {"+= 1": "= np.sum(margins(feature_matrix, labels, theta, theta_0) <= 0)"},
            ),
            Misconception(
                "ties not counted",
                "You leave out the steps whose margin is exactly zero. They cause an update, so "
                "they count, and the very first step is always one of them.",
                {
                    "old_offset = theta_0": "old = theta, theta_0",
                    "theta_0 != old_offset": "margins(feature_matrix[i], labels[i], *old) < 0",
                },
            ),
            Misconception(
                "only the weights watched",
                "You spot an update by a change in the weights. When every feature is zero, an "
                "update leaves the weights alone and moves only the offset.",
                {"!= old_offset": "!= old_offset and feature_matrix[i].any()"},
            ),
            Misconception(
                "weights reset each pass",
                "Every pass repeats the first, so your weights must be going back to zero. Only "
                "the count starts again.",
                {"return mistakes": "return mistakes[:1] * T"},
            ),
            ORDER_IGNORED,
            *in_any_form(
                "stopped after a clean pass",
                "You stop at the first pass with no mistakes. Nothing changes after it, but the "
                "list still needs `T` counts, so each remaining pass gets a zero.",
                {"return mistakes": "return mistakes[: np.count_nonzero(mistakes) + 1]"},
                {"return mistakes": "return mistakes[: np.count_nonzero(mistakes)]"},
            ),
        ],
    ),
    Exercise(
        mistake_bound,
        separator_cases,
        hints=[
            "Find the smallest margin first. If it is zero or less, you are done.",
            "For R, square the entries, add along each row, and remember the extra feature. "
            "For γ, the separator's length includes its offset.",
        ],
        misconceptions=[
            Misconception(
                "extra feature forgotten",
                "Your R is the length of the longest row as given. The offset's extra feature, "
                "always 1, makes every row a little longer.",
                {" + 1)": ")"},
            ),
            Misconception(
                "offset left out of the length",
                "You divide the margin by the length of the weights alone. Here the offset is one "
                "more weight, and counts in the length.",
                {" + theta_0**2": ""},
            ),
            Misconception(
                "margin not scaled",
                "You use the smallest margin itself as γ. Then doubling the separator would shrink "
                "the bound, with the same line and the same data. Divide by its length.",
                {" / np.sqrt(theta @ theta + theta_0**2)": ""},
            ),
            Misconception("not squared", "That is R/γ. The bound is its square.", {" ** 2": ""}),
            Misconception(
                "separator not checked",
                "You give a finite bound for a classifier that makes mistakes: squaring hides a "
                "negative margin. Such a classifier promises nothing, so return infinity.",
                {"smallest_margin <= TOLERANCE": "False"},
            ),
            Misconception(
                "zero margin let through",
                "You give up on a negative margin, but not on a margin of exactly zero. With "
                "all-zero weights, that leads to 0 / 0. A margin of zero is a mistake too, so "
                "return infinity.",
                {"<= TOLERANCE": "< 0"},
            ),
            *in_any_form(
                "whole matrix",
                "Your R is the length of the whole matrix, as `np.linalg.norm` gives with no axis. "
                "Find one length for each row, and take the largest.",
                {", axis=1": ""},
                {", axis=1)": ") + len(labels) - 1"},
            ),
            *in_any_form(
                "longest column",
                "Your R is the length of the longest column. An example is a row, so add the "
                "squares along the other axis.",
                {"axis=1": "axis=0"},
                {"axis=1)) + 1": "axis=0), initial=len(labels))"},
            ),
        ],
    ),
]
