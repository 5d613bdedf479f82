"""Exercises of chapter 4: the averaged perceptron."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.perceptrons import (
    average_perceptron,
    classify_by_vote,
    perceptron_history,
    running_mean,
)
from reviewlib.exercises.cases import halves, in_any_form, shapes
from reviewlib.exercises.ch03_perceptron import ORDER_IGNORED, training_cases
from reviewlib.tutor.exercise import Exercise, Misconception


def history_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield (np.array([[1, 0], [2, -1], [2, 3]]),)
    for n_steps, n_features in shapes(2):
        yield (halves(rng, n_steps, n_features),)


def voting_cases(rng: np.random.Generator) -> Iterator[tuple]:
    rows = np.array([[1.0], [-1.0]])
    # Outvoted though loud, a tied vote, and scores of exactly zero.
    for weights in [1, 1, -5], [-5, 1, 1], [2, -1], [0, 0, 1]:
        yield rows, np.array(weights, dtype=float)[:, np.newaxis], np.zeros(len(weights))
    yield rows, np.array([[1.0]]), np.array([2.0])
    for n_samples, n_features in shapes(1):
        for n_voters in 2, 3, 5:
            thetas, offsets = halves(rng, n_voters, n_features), halves(rng, n_voters)
            yield halves(rng, n_samples, n_features), thetas, offsets


SUMMED_ON_MISTAKES = {
    "in order:": "in order:\n            before = theta_0",
    "theta_sum +=": "if theta_0 == before: continue\n            theta_sum +=",
}
SUMMED_PER_PASS = {"    theta_sum +=": "theta_sum +=", "    theta_0_sum +=": "theta_0_sum +="}

MISTAKES_ONLY = (
    "You take in the weights only when they change. A step with no mistake counts too: that is how "
    "weights that last a long time come to matter more."
)
PASS_ENDS = (
    "You take in the weights only at the end of each pass. Every step counts, so this belongs "
    "inside the loop over rows."
)
BEFORE_THE_STEP = (
    "You take in the weights before each step, so the starting zeros are included and the last "
    "step is lost. Make the step first."
)

EXERCISES = [
    Exercise(
        perceptron_history,
        training_cases,
        hints=[
            "Start from the perceptron's two loops, and two empty lists.",
            "Append to both lists after every step. At the end, `np.array` turns a list of "
            "vectors into a matrix with one row for each.",
        ],
        misconceptions=[
            Misconception(
                "one array stored many times",
                "Every row holds the final weights. A list keeps the array itself, not a picture "
                "of it, so `+=` rewrites everything that you stored. Make a new array at each "
                "update, or store a copy.",
                {"np.array(thetas)": "[theta] * len(thetas)"},
            ),
            Misconception(
                "only on mistakes",
                MISTAKES_ONLY,
                {
                    "thetas.append": "if offsets[-1:] != [theta_0]: thetas.append",
                    "offsets.append": "if offsets[-1:] != [theta_0]: offsets.append",
                },
            ),
            Misconception(
                "only per pass",
                PASS_ENDS,
                {"    thetas.append": "thetas.append", "    offsets.append": "offsets.append"},
            ),
            Misconception(
                "before the step",
                BEFORE_THE_STEP,
                {
                    "[], []": "[theta], [theta_0]",
                    "(thetas)": "(thetas[:-1])",
                    "(offsets)": "(offsets[:-1])",
                },
            ),
            Misconception(
                "start included",
                "You have one entry too many. The zeros that the perceptron starts from are not "
                "the result of a step, so leave them out.",
                {"[], []": "[theta], [theta_0]"},
            ),
            ORDER_IGNORED,
        ],
    ),
    Exercise(
        running_mean,
        history_cases,
        hints=[
            "Each row of the answer is a total so far, divided by the number of rows so far.",
            "A loop will do. Without one: `np.cumsum` with `axis=0` gives the totals, and "
            "dividing by a column of shape `(steps, 1)` gives each row its own divisor.",
        ],
        misconceptions=[
            Misconception(
                "not divided",
                "Those are the running totals. Divide each by the number of rows that it holds.",
                {" / counts[:, np.newaxis]": ""},
            ),
            Misconception(
                "divided by the full length",
                "You divide every total by the number of rows in the whole history, which is right "
                "only for the last. The third total, for example, holds three rows.",
                {"counts[:, np.newaxis]": "len(thetas)"},
            ),
            Misconception(
                "final mean only",
                "That is the mean of all the rows, which is only the last row of the answer. "
                "Return the mean so far after every row.",
                {"np.cumsum": "np.sum", "counts[:, np.newaxis]": "len(thetas)"},
            ),
            Misconception(
                "counts along the columns",
                "Your counts are lined up with the columns. NumPy matches a flat array to the last "
                "axis, so to divide row by row, give the counts the shape `(steps, 1)`.",
                {"[:, np.newaxis]": ""},
            ),
            *in_any_form(
                "no axis",
                "With no axis, `mean` averages every entry together, which mixes the weights of "
                "different features. Each column needs its own mean, taken down the rows.",
                {"cumsum(thetas": "cumsum(thetas.mean(axis=1)", "[:, np.newaxis]": ""},
                {"cumsum(thetas": "cumsum(0 * thetas + thetas.mean(axis=1, keepdims=True)"},
            ),
            Misconception(
                "fractions cut off",
                "Your means lose their fractions when `thetas` holds integers. `np.zeros_like` and "
                "`copy` keep the type of the original, so ask for an array of floats.",
                {"return ": "return (", "newaxis]": "newaxis]).astype(thetas.dtype)"},
            ),
            Misconception(
                "current row left out",
                "Each mean stops one row short, so the first is a mean of nothing. A slice `[:i]` "
                "ends just before row `i`, and that row should be included.",
                {
                    "np.cumsum(thetas, axis=0)": "(np.cumsum(thetas, axis=0) - thetas)",
                    "1, len(thetas) + 1": "len(thetas)",
                },
            ),
        ],
    ),
    Exercise(
        average_perceptron,
        training_cases,
        hints=[
            "Keep two pairs of variables: the perceptron's own weights and offset, and their "
            "totals. The totals never feed back into the training.",
            "Add to the totals after every step, with no `if`. Divide once, after both loops, by "
            "the number of times that you added.",
        ],
        misconceptions=[
            Misconception(
                "not averaged",
                "Those are the plain perceptron's last weights and offset. Return their means over "
                "all the steps.",
                {"theta_sum / steps": "theta", "theta_0_sum / steps": "theta_0"},
            ),
            *in_any_form(
                "mean of the mistakes",
                MISTAKES_ONLY,
                SUMMED_ON_MISTAKES
                | {"n_samples * T": "sum(mistakes_per_pass(feature_matrix, labels, T))"},
                SUMMED_ON_MISTAKES,
            ),
            *in_any_form(
                "mean of the passes",
                PASS_ENDS,
                SUMMED_PER_PASS | {"n_samples * T": "T"},
                SUMMED_PER_PASS,
            ),
            Misconception(
                "divided by T",
                "You divide by the number of passes, but the totals gained a term at every step, "
                "and each pass has one step for every row.",
                {"n_samples * T": "T"},
            ),
            Misconception(
                "divided by n",
                "You divide by the number of rows, which is the number of steps in one pass. The "
                "totals run over all the passes.",
                {"n_samples * T": "n_samples"},
            ),
            Misconception(
                "not divided",
                "Those are the totals. They draw the same boundary, but the mean needs a division "
                "by the number of steps.",
                {" / steps": ""},
            ),
            Misconception(
                "one step too many",
                "You divide by one more than the number of steps. The starting zeros are not a "
                "step, and a counter of steps starts from 0.",
                {"* T": "* T + 1"},
            ),
            Misconception(
                "before the step",
                BEFORE_THE_STEP,
                {
                    "theta_sum /": "(theta_sum - theta) /",
                    "theta_0_sum /": "(theta_0_sum - theta_0) /",
                },
            ),
            Misconception(
                "offset not averaged",
                "The weights are averaged, but the offset is the last one. It jumps at every "
                "mistake too, and it has to match the weights that it is used with.",
                {"theta_0_sum / steps": "theta_0"},
            ),
            ORDER_IGNORED,
        ],
    ),
    Exercise(
        classify_by_vote,
        voting_cases,
        hints=[
            "`zip(thetas, offsets)` gives the classifiers one at a time, and `rl.classify` gives "
            "one classifier's votes on all the rows.",
            "Votes are +1 and -1, so the sign of a row's total says which side won.",
        ],
        misconceptions=[
            Misconception(
                "scores added",
                "You add up the scores, which gives the averaged perceptron again. In a vote, each "
                "score becomes +1 or -1 first, so that a loud classifier counts only once.",
                {"np.where(scores > TOLERANCE, 1, -1)": "scores"},
            ),
            Misconception(
                "totals for labels",
                "These are the totals of the votes. Turn each into +1 or -1.",
                {"np.where(np.sum(votes, axis=0) > 0, 1, -1)": "np.sum(votes, axis=0)"},
            ),
            Misconception(
                "0 on a tied vote",
                "A tied vote comes out as 0, which is not a label. Ties go to -1.",
                {"np.where(np.sum": "np.sign(np.sum", " > 0, 1, -1": ""},
            ),
            Misconception(
                "+1 on a tied vote", "A tied vote comes out as +1. Ties go to -1.", {"> 0": ">= 0"}
            ),
            Misconception(
                "abstaining on a zero score",
                "A classifier whose score is exactly zero casts no vote, as happens with "
                "`np.sign`. It should vote as it would predict, for -1.",
                {"TOLERANCE, 1, -1": "TOLERANCE, 1, np.sign(scores)"},
            ),
            Misconception(
                "offsets dropped",
                "The offsets are missing. Each classifier scores with its own.",
                {" + theta_0": ""},
            ),
            Misconception(
                "one vote is enough",
                "A single vote for +1 wins, however many are against it. `True` and `False` add up "
                "as 1 and 0, so the votes for -1 take nothing away. A label needs more than half "
                "the votes.",
                {"np.sum": "np.max"},
            ),
            Misconception(
                "one vote is enough, and no labels",
                "You return `True` as soon as one classifier votes +1. It takes more than half the "
                "votes to win, and the answer should hold the labels +1 and -1.",
                {"np.sum": "np.max", "> 0, 1, -1": "> 0, True, False"},
            ),
        ],
    ),
]
