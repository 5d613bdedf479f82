"""Chapter 19: five stars, five classes."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.multiclass import (
    median_rating,
    one_against_rest,
    ordinal_probabilities,
    softmax,
    softmax_gradient,
)
from reviewlib.exercises.cases import halves, shapes
from reviewlib.tutor.exercise import Exercise, Misconception


def signed_sum(feature_matrix: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, float]:
    """A learner that is easy to work by hand: one perceptron update for every row."""
    return labels @ feature_matrix, float(np.sum(labels))


def signed_mean(feature_matrix: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, float]:
    return labels @ feature_matrix / len(labels), float(np.mean(labels))


def learner_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for extra, n_features in shapes(1):
        for learner, n_classes in (signed_sum, 3), (signed_mean, int(rng.choice([2, 4, 5]))):
            classes = np.append(np.arange(n_classes), rng.integers(n_classes, size=extra - 1))
            yield learner, halves(rng, len(classes), n_features), rng.permutation(classes)


def score_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples, n_classes in shapes(2):
        yield (halves(rng, n_samples, n_classes + 1),)
    yield (np.array([[1000.0, 999.0]]),)
    yield (np.array([[1000.0, 0.0, 999.0], [-1000.0, -1001.0, -1000.0]]),)


def gradient_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples, n_features in shapes(2):
        n_classes = int(rng.integers(2, 5))
        data = halves(rng, n_samples, n_features), rng.integers(n_classes, size=n_samples)
        yield *data, halves(rng, n_classes, n_features) / 2, halves(rng, n_classes)


def threshold_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples, n_thresholds in shapes(2):
        thresholds = np.sort(rng.choice(np.arange(-6, 7) / 2, n_thresholds, replace=False))
        yield halves(rng, n_samples), thresholds


def probability_cases(rng: np.random.Generator) -> Iterator[tuple]:
    """In eighths, so that a running total of exactly one half is exact."""
    yield (np.array([[0.5, 0.5]]),)
    yield (np.array([[0.375, 0.25, 0.375], [0.625, 0.0, 0.375], [0.0, 0.125, 0.875]]),)
    yield (np.array([[0.625, 0.0, 0.0, 0.0, 0.375]]),)
    for n_samples, extra in shapes(2):
        yield (rng.multinomial(8, np.ones(extra + 1) / (extra + 1), size=n_samples) / 8,)


EXERCISES = [
    Exercise(
        one_against_rest,
        learner_cases,
        hints=[
            "Every call of `learner` gets all the rows. Only the labels change from call to call.",
            "There are `classes.max() + 1` classes. `np.where` can make the ±1 labels for each.",
        ],
        misconceptions=[
            Misconception(
                "zero_one_labels",
                "The learners in this book need −1, not 0, for the examples of the other classes.",
                {"1, -1)": "1, 0)"},
            ),
            Misconception(
                "at_least",
                "Only class k is positive. The classes above it belong to the rest as well.",
                {"classes == k": "classes >= k"},
            ),
        ],
    ),
    Exercise(
        softmax,
        score_cases,
        hints=[
            "`axis=1, keepdims=True` gives one value for each row, in a shape that broadcasts.",
            "Adding a constant to a row changes none of its probabilities. Which constant leaves "
            "no score above 0, and at least one equal to 0?",
        ],
        misconceptions=[
            Misconception(
                "overflow",
                "The formula is right, but exp(1000) overflows. Shift each row of scores first.",
                {" - scores.max(axis=1, keepdims=True)": ""},
            ),
            Misconception(
                "one_shift",
                "One shift for the whole table can leave a row so low that all its powers are 0. "
                "Each row needs a shift of its own.",
                {"scores.max(axis=1, keepdims=True)": "scores.max()"},
            ),
            Misconception(
                "down_the_columns",
                "Your columns add up to 1. It is each row, one review's classes, that should.",
                {"axis=1": "axis=0"},
            ),
            Misconception(
                "whole_table",
                "Your whole table adds up to 1. Each row is one review, so each needs its own "
                "largest score and its own total.",
                {"axis=1, keepdims=True": ""},
            ),
        ],
    ),
    Exercise(
        softmax_gradient,
        gradient_cases,
        hints=[
            "First make an (n, K) table of probabilities, and subtract 1 at each row's true class.",
            "Which product of that table with the (n, d) features has the shape of `thetas`?",
        ],
        misconceptions=[
            Misconception(
                "downhill",
                "That is the direction of the update. The gradient points the other way, uphill.",
                {"errors = softmax": "errors = -softmax", "- one_hot": "+ one_hot"},
            ),
            Misconception(
                "summed",
                "That is the gradient of the total loss, and we want that of the mean.",
                {" / len(classes)": "", "errors.mean": "errors.sum"},
            ),
            Misconception(
                "true_class_only",
                "Every class's score is in the denominator, so the wrong classes have gradients "
                "too.",
                {"errors = softmax": "errors = one_hot * softmax"},
            ),
        ],
    ),
    Exercise(
        median_rating,
        probability_cases,
        hints=[
            "`np.cumsum` with `axis=1` gives the running totals of each row.",
            "How many of a row's running totals fall short of one half?",
        ],
        misconceptions=[
            Misconception(
                "mode",
                "That is the most probable rating, which need not be the middle one.",
                {"np.sum(running_totals < 0.5, axis=1)": "np.argmax(probabilities, axis=1)"},
            ),
            Misconception(
                "column_number",
                "That is the column's number. Column 0 stands for one star.",
                {"1 + np.sum": "np.sum"},
            ),
            Misconception(
                "past_the_half",
                "A total of exactly one half has reached it, so take the lower rating.",
                {"< 0.5": "<= 0.5"},
            ),
        ],
    ),
    Exercise(
        ordinal_probabilities,
        threshold_cases,
        hints=[
            "`scores[:, None] - thresholds` has a row for each score and a column for each "
            "threshold.",
            "A rating is certain to be above 0, and cannot be above K. Put a column of ones on one "
            "side and zeros on the other, and subtract neighbours.",
        ],
        misconceptions=[
            Misconception(
                "cumulative",
                "Those are the chances of at least each rating. Take away the chance of more.",
                {"at_least - more_than": "at_least"},
            ),
            Misconception(
                "added_thresholds",
                "A threshold is subtracted from the score: a higher one is harder to pass.",
                {"- thresholds": "+ thresholds"},
            ),
        ],
    ),
]
