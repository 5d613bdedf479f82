"""Exercises of chapter 14: is the difference real?"""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.uncertainty import (
    disagreement_counts,
    mcnemar_p_value,
    normal_interval,
    resampled_differences,
)
from reviewlib.exercises.cases import in_any_form, random_labels
from reviewlib.exercises.ch01_linear_classifiers import prediction_cases
from reviewlib.tutor.exercise import Exercise, Misconception


def two_model_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([1, -1]), np.array([1, -1]), np.array([1, 1])
    yield np.array([1, -1]), np.array([1, 1]), np.array([1, 1])
    yield np.array([1, 1, -1, -1]), np.array([1, -1, -1, 1]), np.array([-1, 1, 1, 1])
    for n_samples in [2, 3, 4, 5, 7, 9] * 2:
        yield tuple(random_labels(rng, n_samples) for _ in range(3))


def split_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield from [(0, 0), (1, 0), (1, 1), (2, 0), (0, 3), (3, 1), (2, 2), (2, 5), (6, 2)]
    for _ in range(10):
        yield tuple(rng.integers(0, 11, size=2).tolist())


def resample_cases(rng: np.random.Generator) -> Iterator[tuple]:
    y_true, preds_a, preds_b = np.array([1, -1, 1]), np.array([1, -1, -1]), np.array([-1, -1, 1])
    yield y_true, preds_a, preds_b, np.array([[0, 0, 1]])
    yield y_true, preds_a, preds_b, np.array([[0, 0, 2], [2, 1, 2]])
    for case in two_model_cases(rng):
        n_samples = len(case[0])
        yield *case, rng.integers(n_samples, size=(rng.integers(2, 5), n_samples))


ONE_SIDED = Misconception(
    "one-sided",
    "You count chance results in one direction only. The same lead for the other model would have "
    "surprised us just as much, so both tails count.",
    {"2 * ways": "ways"},
)

EXERCISES = [
    Exercise(
        normal_interval,
        prediction_cases,
        hints=[
            "You need two numbers from the arguments: the accuracy, and how many labels there are.",
            "Work out the standard error first. All of a(1 − a) / n goes under the square root.",
        ],
        misconceptions=[
            Misconception(
                "one standard error",
                "You go one standard error each way, which catches the truth only about two times "
                "in three. A 95% interval reaches further.",
                {"1.96 * ": ""},
            ),
            Misconception(
                "two standard errors",
                "Two standard errors is a good rule for mental arithmetic. Here, use 1.96.",
                {"1.96": "2"},
            ),
            Misconception(
                "variance for standard error",
                "You use the variance. The standard error is its square root.",
                {"math.sqrt": ""},
            ),
            Misconception(
                "n left out",
                "That is the spread of a single review's result. An accuracy is the mean of n of "
                "them, so its interval must narrow as n grows.",
                {" / len(y_true)": ""},
            ),
            Misconception(
                "n outside the root",
                "Your interval narrows in step with n, which is too fast. Four times the reviews "
                "should only halve it: n belongs under the square root.",
                {" / len(y_true))": ") / len(y_true)"},
            ),
            Misconception(
                "n - 1 for n",
                "You divide by n − 1, as a sample variance does. This formula divides by n.",
                {"len(y_true)": "(len(y_true) - 1)"},
            ),
            Misconception(
                "clipped",
                "You cut the interval off at 0 and 1. That is sensible, but leave the ends alone "
                "here: an end outside that range warns you that n is too small for the formula.",
                {
                    "return measured": "return np.clip([measured",
                    "+ 1.96 * standard_error": "+ 1.96 * standard_error], 0, 1)",
                },
            ),
        ],
    ),
    Exercise(
        disagreement_counts,
        two_model_cases,
        hints=[
            "Make two arrays of `True` and `False`: where A is right, and where B is right.",
            "On such arrays, `&` means *and* and `~` means *not*. A sum counts the `True` entries.",
        ],
        misconceptions=[
            Misconception(
                "all right answers",
                "You count every review that each model gets right. Those that both get right say "
                "nothing about which is better, so leave them out.",
                {" & ~b_right": "", " & ~a_right": ""},
            ),
            Misconception(
                "labels ignored",
                "You count where only one model says +1. What matters is where only one is right, "
                "and that depends on `y_true`.",
                {"== y_true": "== 1"},
            ),
            Misconception(
                "fractions for counts",
                "Those are fractions of the set. The test needs counts: 3 against 1 is far weaker "
                "evidence than 300 against 100.",
                {"int(np.sum": "float(np.mean"},
            ),
        ],
    ),
    Exercise(
        mcnemar_p_value,
        split_cases,
        hints=[
            "Find m and k first. For a split of 7 to 1, m is 8 and k is 1, and the sum has two "
            "terms.",
            "`range(k)` stops before k. Once the sum is right, try an even split such as 2 to 2: "
            "is your answer still a probability?",
        ],
        misconceptions=[
            ONE_SIDED,
            Misconception(
                "not capped",
                "On an even split your answer is above 1, because the two tails share the middle "
                "outcome. A probability stops at 1.",
                {"min(1.0, ": "("},
            ),
            Misconception(
                "this split only",
                "That is the chance of exactly this split, and with many tosses every exact split "
                "is unlikely. Add in the splits that are more uneven still.",
                {"range(fewer + 1)": "[fewer]"},
            ),
            Misconception(
                "observed split left out",
                "Your sum stops one term early. The splits that are at least this uneven include "
                "the split that we saw.",
                {"fewer + 1": "fewer"},
            ),
            *in_any_form(
                "always the same tail",
                "Your sum always runs up to the same model's count, so swapping A and B changes "
                "the answer. The tail ends at the smaller count, whoever it belongs to.",
                {"min(only_a, only_b)": "only_b"},
                {"min(only_a, only_b)": "only_a"},
            ),
        ],
    ),
    Exercise(
        resampled_differences,
        resample_cases,
        hints=[
            "Start with one resample, `rows`. `y_true[rows]` picks out its labels, repeats "
            "included. What else must be picked out in the same way?",
            "Compute both accuracies on those picks and subtract. Then do so for each row of "
            "`resamples`.",
        ],
        misconceptions=[
            Misconception(
                "absolute difference",
                "You drop the sign. We need it, to see how often B comes out ahead.",
                {
                    "return a_right": "return abs(a_right",
                    "b_right[resamples].mean(axis=1)": "b_right[resamples].mean(axis=1))",
                },
            ),
            Misconception(
                "labels not resampled",
                "You resample the predictions but not the labels, so each prediction is marked "
                "against some other review's label. A review's three entries travel together.",
                {"[resamples]": "", " == y_true": "[resamples] == y_true"},
            ),
            Misconception(
                "only A resampled",
                "You score A on the resample but B on the original set. Pairing means that both "
                "face the same reviews.",
                {"b_right[resamples].mean(axis=1)": "b_right.mean()"},
            ),
            Misconception(
                "counts for accuracies",
                "That is A's lead in reviews. A difference of accuracies is a share of the set.",
                {".mean(": ".sum("},
            ),
            Misconception(
                "wrong axis",
                "You average down the columns of `resamples`. One resample is one row.",
                {"axis=1": "axis=0"},
            ),
            Misconception(
                "averaged over resamples",
                "You boil all the resamples down to one number. Their spread is what we are after, "
                "so return one difference for each.",
                {"axis=1": ""},
            ),
        ],
    ),
]
