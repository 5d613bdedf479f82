"""Exercises of chapter 5: Pegasos."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.svm import pegasos, pegasos_single_step_update, svm_objective, svm_subgradient
from reviewlib.exercises.cases import OTHER_TOLERANCES, halves, in_any_form, random_labels, shapes
from reviewlib.exercises.ch03_perceptron import (
    OFFSET_MISSING,
    OFFSET_OUTSIDE,
    ONE_PASS_ONLY,
    ORDER_IGNORED,
)
from reviewlib.tutor.exercise import Exercise, Misconception


def objective_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[1, 2]]), np.array([1]), 0.5, np.array([2, -1]), 0.5
    yield np.array([[1.0], [2.0]]), np.array([1, -1]), 0.0, np.array([3.0]), -1.0
    for n_samples, n_features in shapes():
        data = halves(rng, n_samples, n_features), random_labels(rng, n_samples)
        yield *data, float(rng.choice([0.25, 0.5, 3])), halves(rng, n_features), float(halves(rng))


def subgradient_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([0.5, 1.0]), 1, 0.5, np.array([2, -1]), 0.5
    yield np.array([1.0, 2.0]), -1, 0.0, np.array([1.0, 1.0]), 2.0
    for margin in 1 - 1 / 512, 1 + 1 / 512:
        yield np.array([1.0, 2.0]), 1, 0.5, np.array([2.0, -1.0]), margin
    for n_features in 1, 2, 3:
        for label in 1, -1:
            x, theta = halves(rng, n_features), halves(rng, n_features)
            for margin in -1, 0, 0.5, 1, 1.5, 3:
                theta_0 = label * margin - float(x @ theta)
                yield x, label, float(rng.choice([0.25, 0.5])), theta, theta_0


def step_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for x, label, L, theta, theta_0 in subgradient_cases(rng):
        yield x, label, L, float(rng.choice([0.25, 0.5])), theta, theta_0
    # The shrink factor can be zero, or even negative.
    for L in 1.0, 3.0:
        yield np.array([1.0]), 1, L, 1.0, np.array([2.0]), 0.5


def training_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[1.0, 2.0]]), np.array([1]), 1, 0.5
    yield np.array([[1.0, 2.0]]), np.array([-1]), 2, 0.5
    yield np.array([[1, 0], [0, 1]]), np.array([1, 1]), 1, 0.5  # the second margin is exactly 1
    yield np.array([[1.0]]), np.array([1]), 2, 2.0  # the second shrink takes the margin below 1
    yield np.array([[2.0], [-1.0], [0.5]]), np.array([1, -1, -1]), 3, 0.25
    for n_samples, n_features in shapes(repeats=2):
        data = halves(rng, n_samples, n_features), random_labels(rng, n_samples)
        yield *data, int(rng.integers(1, 4)), float(rng.choice([0.25, 0.5, 1]))


MARGIN_TOO_SMALL = "labels[i] * (feature_matrix[i] @ theta + theta_0) <= 1 + TOLERANCE"


MARGIN_MISTAKES = [
    OFFSET_MISSING,
    OFFSET_OUTSIDE,
    Misconception(
        "score for margin",
        "You compare the score with 1. For a negative example a low score is good, so the test "
        "must be on the margin, which takes the label into account.",
        {"label * (": "("},
    ),
    Misconception(
        "strict test",
        "You treat a margin of exactly 1 as large enough. That is a valid subgradient, and it is "
        "what the Pegasos paper does. This book's rule makes the other choice: a margin of exactly "
        "1 still counts as too small.",
        {"<= 1 + TOLERANCE": "< 1 - TOLERANCE"},
    ),
    Misconception(
        "perceptron's test",
        "You react only to a margin of 0 or less, as the perceptron does. The hinge loss keeps "
        "sloping until the margin reaches 1.",
        {"<= 1 + ": "<= "},
    ),
]

STEP_MISTAKES = [
    Misconception(
        "no shrink",
        "The weights never shrink. The penalty shrinks them towards zero at every step.",
        {"(1 - eta * L) * ": ""},
    ),
    Misconception(
        "no shrink when the margin is met",
        "When the margin is above 1 you leave the weights alone, as the perceptron would. The "
        "hinge loss is content there, but the penalty is not: the weights shrink at every step.",
        {"return shrunk,": "return theta,"},
    ),
    Misconception(
        "shrink only when the margin is met",
        "You apply either the hinge update or the shrinkage. A step with too small a margin needs "
        "both, because the penalty applies whatever the margin is.",
        {"shrunk +": "theta +"},
    ),
    Misconception(
        "offset shrunk",
        "You shrink the offset along with the weights. It is not in the penalty, so the shrinkage "
        "does not apply to it.",
        {"shrunk = ": "theta_0 *= 1 - eta * L; shrunk = "},
    ),
    Misconception(
        "margin taken after shrinking",
        "You shrink the weights and then measure the margin. Both parts of the step are slopes at "
        "the point where it starts, so the margin comes from the weights that you were given.",
        {"@ theta": "@ theta * (1 - eta * L)"},
    ),
    Misconception(
        "shrink after the update",
        "You add the hinge update and then shrink the result, so the update is shrunk too. Only "
        "the old weights shrink.",
        {"* feature_vector": "* feature_vector * (1 - eta * L)"},
    ),
    Misconception(
        "offset's step lacks η",
        "The offset moves by the whole label, as in the perceptron. The step size scales its move "
        "too.",
        {"theta_0 + eta * label": "theta_0 + label"},
    ),
    Misconception(
        "offset never moves",
        "The offset comes back unchanged. It does not shrink, but it does get the hinge update "
        "when the margin is too small.",
        {"theta_0 + eta * label": "theta_0"},
    ),
]

EXERCISES = [
    Exercise(
        svm_objective,
        objective_cases,
        hints=[
            "Work out the two terms separately. Only the first looks at the examples, and only "
            "the second looks at `L`.",
            "The first term is `rl.hinge_loss_full`. The sum of a vector's squares is its dot "
            "product with itself.",
        ],
        misconceptions=[
            Misconception(
                "no penalty",
                "That is the mean hinge loss alone. The objective also charges for the weights.",
                {"L / 2": "0"},
            ),
            Misconception(
                "half missing",
                "Your penalty is twice too large. The sum of squares is multiplied by half of λ.",
                {"L / 2": "L"},
            ),
            Misconception(
                "length not squared",
                "You charge for the length of θ. The penalty uses the square of the length.",
                {"theta @ theta": "np.linalg.norm(theta)"},
            ),
            Misconception(
                "square of the sum",
                "You add the weights and then square, which lets opposite weights cancel. Each "
                "weight is squared first.",
                {"theta @ theta": "theta.sum() ** 2"},
            ),
            Misconception(
                "offset penalised",
                "You charge for the offset too. It only slides the boundary, and is free.",
                {"theta @ theta": "theta @ theta + theta_0**2"},
            ),
            Misconception(
                "sum for mean",
                "You add up the hinge losses. Take their mean, or the penalty would count for less "
                "with every example that you add.",
                {"np.mean": "np.sum"},
            ),
            Misconception(
                "penalty divided by n",
                "You divide the penalty by the number of examples. Only the losses are averaged.",
                {"+ L": "+ 1 / len(labels) * L"},
            ),
        ],
    ),
    Exercise(
        svm_subgradient,
        subgradient_cases,
        hints=[
            "Find the margin first. It tells you whether the hinge loss is sloping or flat.",
            "The penalty gives the weights a slope in both cases, and the offset none. Where the "
            "hinge loss slopes, add its part to both.",
        ],
        misconceptions=[
            Misconception(
                "no shrink",
                "The penalty is missing. Its slope is there at every margin, in proportion to each "
                "weight.",
                {"L * theta": "0 * theta"},
            ),
            Misconception(
                "no shrink when the margin is met",
                "Above a margin of 1 you return zero. The hinge loss is flat there, but the "
                "penalty is not.",
                {"L * theta,": "0 * theta,"},
            ),
            Misconception(
                "offset shrunk",
                "Your slope for the offset has a term in λ. The offset is not in the penalty, so "
                "only the hinge loss gives it a slope.",
                {", -label": ", L * theta_0 - label", ", 0": ", L * theta_0"},
            ),
            Misconception(
                "penalty's slope doubled",
                "The penalty's slope is twice too large. The 2 that comes from differentiating a "
                "square cancels the half in λ/2.",
                {"L * theta": "2 * L * theta"},
            ),
            Misconception(
                "hinge's slope has the wrong sign",
                "The hinge loss's part has the wrong sign. The loss is 1 minus the margin, so "
                "whatever raises the margin lowers the loss.",
                {"- label *": "+ label *", "-label": "label"},
            ),
            Misconception(
                "offset's slope has the wrong sign",
                "The offset's slope has the wrong sign. For a positive example, raising the offset "
                "raises the margin, and so lowers the loss.",
                {"-label": "label"},
            ),
            Misconception(
                "offset's slope always 0",
                "Your slope for the offset is always zero. The offset is not in the penalty, but "
                "it is in the margin, so the hinge loss gives it a slope.",
                {"-label": "0"},
            ),
            Misconception(
                "offset's slope never 0",
                "Your offset has a slope even above a margin of 1. The hinge loss is flat there, "
                "and the offset is not in the penalty.",
                {", 0": ", -label"},
            ),
            Misconception(
                "downhill for uphill",
                "Every sign is reversed. That is the direction to step in. The slopes themselves "
                "point uphill.",
                {"L * theta": "-L * theta", "- label *": "+ label *", "-label": "label"},
            ),
            *MARGIN_MISTAKES,
        ],
        also_right=OTHER_TOLERANCES,
    ),
    Exercise(
        pegasos_single_step_update,
        step_cases,
        hints=[
            "Measure the margin before you change anything.",
            "There are three moves. The weights shrink, always. The weights and the offset each "
            "get the hinge update, but only if the margin is 1 or less.",
            "Or start from the last exercise, and move θ and θ₀ against their slopes, scaled by η.",
        ],
        misconceptions=[*STEP_MISTAKES, *MARGIN_MISTAKES],
        also_right=OTHER_TOLERANCES,
    ),
    Exercise(
        pegasos,
        training_cases,
        hints=[
            "The loops are the perceptron's: passes outside, rows inside, one update per row.",
            "Create the counter before both loops. For every row, advance it, work out η from "
            "it, and then take the step.",
        ],
        misconceptions=[
            Misconception(
                "t reset each pass",
                "Your `t` starts again with each pass, so the steps jump back to full size and "
                "never settle. It runs on from 1 to nT.",
                {"sqrt(t)": "sqrt(order.index(i) + 1)"},
            ),
            Misconception(
                "t counts passes",
                "Your step size changes once per pass. `t` counts the rows seen so far, so every "
                "step is smaller than the one before.",
                {"sqrt(t)": "sqrt((t - 1) // n_samples + 1)"},
            ),
            *in_any_form(
                "t counts updates",
                "Your `t` advances only when the margin is too small. Every row seen is a step, "
                "since the weights shrink even when there is no hinge update.",
                {
                    "t += 1": f"t += {MARGIN_TOO_SMALL}",
                    "sqrt(t)": f"sqrt(t + 1 - ({MARGIN_TOO_SMALL}))",
                },
                {"t += 1": f"t += {MARGIN_TOO_SMALL}"},
            ),
            *in_any_form(
                "t from the row number",
                "Your `t` is built from the row's number. `rl.get_order` shuffles those, so your "
                "steps grow and shrink at random. `t` counts the rows seen so far, from 1 to nT.",
                {"sqrt(t)": "sqrt(i + 1)"},
                {"sqrt(t)": "sqrt(t - order.index(i) + i)"},
            ),
            Misconception(
                "t starts at 0",
                "Your first step has t = 0, which makes its size infinite. Count from 1.",
                {"t = 0": "t = -1"},
            ),
            Misconception(
                "η = 1/t",
                "Your step size is 1/t. This book's rule is 1/√t, so the square root is missing.",
                {"np.sqrt": ""},
            ),
            Misconception(
                "the paper's η",
                "Your step size is 1/(λt), as in the Pegasos paper. This book's is 1/√t.",
                {"np.sqrt(": "(L * "},
            ),
            ORDER_IGNORED,
            ONE_PASS_ONLY,
            *STEP_MISTAKES,
            *MARGIN_MISTAKES,
        ],
        also_right=OTHER_TOLERANCES,
    ),
]
