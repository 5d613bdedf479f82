"""Chapter 19's problems."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from reviewlib.core.multiclass import median_rating, softmax, softmax_gradient
from reviewlib.exercises.cases import halves, shapes
from reviewlib.tutor.exercise import Exercise, Misconception


def softmax_weights_after_one_step() -> np.ndarray:
    thetas, offsets = np.zeros((3, 1)), np.log([1, 1, 2])
    gradient, _ = softmax_gradient(np.array([[2.0]]), np.array([0]), thetas, offsets)
    return (thetas - gradient).ravel()


def mean_cross_entropy(scores: np.ndarray, classes: np.ndarray) -> float:
    """The mean, over the rows, of minus the log of the true class's probability."""
    probabilities = softmax(scores)
    of_the_truth = probabilities[np.arange(len(classes)), classes]
    return float(-np.mean(np.log(of_the_truth)))


def scored_classes(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples, extra in shapes(2):
        yield halves(rng, n_samples, extra + 1), rng.integers(extra + 1, size=n_samples)


def three_different_best_ratings() -> list[float]:
    return [0.35, 0.0, 0.0, 0.2, 0.45]


def why_not_three_ratings(value: Any) -> str | None:
    try:
        p = np.array(value, dtype=float)
    except (TypeError, ValueError):
        p = np.array([])
    if p.shape != (5,) or not np.all(p >= 0) or not np.isclose(p.sum(), 1):
        return "Return five probabilities, none negative, that add up to 1."
    mean = p @ np.arange(1, 6)
    is_tied = np.isclose(p, p.max()).sum() > 1 or np.isclose([*p.cumsum(), mean % 1], 0.5).any()
    if is_tied:
        return "Two ratings tie for the mode, the median or the rounded mean. Break the tie."
    mode, median = p.argmax() + 1, median_rating(p[None])[0]
    if len({mode, median, round(mean)}) < 3:
        return f"The mode is {mode}, the median {median}, and the mean rounds to {round(mean)}."
    return None


def who_predicts_the_middle_class() -> tuple[str, float]:
    """Softmax finds it. A hidden cell in the chapter runs the experiment."""
    return "softmax", 3 / 27


PROBLEMS = [
    Exercise(
        softmax_weights_after_one_step,
        hints=["With zero weights, only the offsets decide the probabilities. Find those first."],
        within=0.005,
        misconceptions=[
            Misconception(
                "uphill", "Descent subtracts the gradient.", {"thetas - grad": "thetas + grad"}
            ),
            Misconception(
                "equal_probabilities",
                "The weights are zero, but the offsets are not, so the classes do not start level.",
                {"[1, 1, 2]": "[1, 1, 1]"},
            ),
            Misconception(
                "no_feature", "Each error is multiplied by the feature.", {"[[2.0]]": "[[1.0]]"}
            ),
        ],
    ),
    Exercise(
        mean_cross_entropy,
        scored_classes,
        hints=["For three reviews, what shape should `of_the_truth` have, and what shape has it?"],
        starts_as={"[np.arange(len(classes)), classes]": "[:, classes]"},
    ),
    Exercise(
        three_different_best_ratings,
        hints=["Which of the three is moved most by probability at the far end of the scale?"],
        objection=why_not_three_ratings,
    ),
    Exercise(
        who_predicts_the_middle_class,
        hints=[
            "Sketch each method's three scores as lines against x. Can a flat line be the highest?",
            "What is the best flat score for the middle class against the rest, and how high are "
            "the other two scores at x = 0?",
        ],
        within=0.005,
        misconceptions=[
            Misconception(
                "both",
                "One of the methods fits the middle class alone. How sure of it can that model be?",
                {'"softmax", 3 / 27': '"both", 3 / 7'},
            ),
            Misconception(
                "share at zero",
                "The method is right. That probability is the share of class 1 at x = 0, but can "
                "one linear score be high there and low on both sides?",
                {"3 / 27": "3 / 7"},
            ),
            Misconception(
                "neither",
                "A class need not be separable from the rest. Its score need only be the highest.",
                {'"softmax"': '"neither"'},
            ),
        ],
    ),
]
