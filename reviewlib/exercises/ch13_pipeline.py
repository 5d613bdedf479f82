"""Exercises of chapter 13: the whole pipeline."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.regression import mse, ridge
from reviewlib.core.validation import (
    choose_and_test,
    cross_validation_errors,
    shuffle_together,
    split_indices,
)
from reviewlib.exercises.cases import in_any_form, random_stars
from reviewlib.tutor.exercise import Exercise, Misconception

Examples = tuple[np.ndarray, np.ndarray]


def line(*targets: float) -> Examples:
    """One feature, which counts up from 0."""
    return np.arange(len(targets), dtype=float)[:, None], np.array(targets, dtype=float)


def random_examples(rng: np.random.Generator, n_samples: int) -> Examples:
    return rng.integers(0, 4, (n_samples, 2)).astype(float), random_stars(rng, n_samples)


def shuffling_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples in [3, 4, 5, 8] * 3:
        numbers = np.arange(1.0, n_samples + 1)
        yield np.outer(numbers, [10, 100]), numbers, int(rng.integers(100))


def splitting_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for n_samples in [4, 5, 6, 7, 8, 10, 11, 12, 21]:
        yield n_samples, int(rng.integers(100))


def choosing_cases(rng: np.random.Generator) -> Iterator[tuple]:
    # Training says that the line is steep. Validation and test take turns to disagree.
    steep, gentle, level = line(1, 5), line(2, 4), line(3, 3)
    yield steep, gentle, steep, [0.1, 0.5, 10]
    yield steep, level, gentle, [10, 0.1]
    yield steep, steep, level, [10, 0.5, 0.1]
    yield level, steep, gentle, [2, 1, 3]  # every λ gives the same model
    for _ in range(8):
        lambdas = rng.permutation([0.1, 1, 10]).tolist()
        sets = [random_examples(rng, n_samples) for n_samples in (5, 3, 2)]
        errors = np.sort([error_on(sets[1], ridge(*sets[0], L)) for L in lambdas])
        if errors[1] - errors[0] > 1e-4:  # or rounding would pick the winner
            yield *sets, lambdas


def folding_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield *line(1, 3, 2, 5), 0.5, 2
    yield *line(1, 3, 2, 5, 4), 2.0, 3
    for n_samples, k in [(3, 3), (4, 2), (5, 2), (6, 3), (7, 3), (8, 4), (8, 5)]:
        yield *random_examples(rng, n_samples), float(rng.choice([0.5, 2])), k


def error_on(examples: Examples, model: tuple[np.ndarray, float]) -> float:
    return mse(examples[1], examples[0] @ model[0] + model[1])


KEEP_GENERATOR = {"np.random.default_rng(seed)": "(rng := np.random.default_rng(seed))"}

OLDER_GENERATOR = Misconception(
    "older generator",
    "`np.random.seed` and `RandomState` drive NumPy's older generator, which gives another order "
    "for the same seed. Make a generator with `np.random.default_rng`, and ask it for the order.",
    {"default_rng": "RandomState"},
)

EXERCISES = [
    Exercise(
        shuffle_together,
        shuffling_cases,
        hints=[
            "Shuffle the row numbers, not the data.",
            "Indexing an array with an array of row numbers gives a copy, in that order.",
        ],
        misconceptions=[
            *in_any_form(
                "shuffled apart",
                "The features and the targets get different shuffles, so each review ends up with "
                "someone else's rating. A generator moves on every time you use it. Draw one order "
                "and use it twice.",
                KEEP_GENERATOR | {"targets[order]": "rng.permutation(targets)"},
                KEEP_GENERATOR | {"feature_matrix[order]": "rng.permutation(feature_matrix)"},
            ),
            OLDER_GENERATOR,
            Misconception(
                "targets not shuffled",
                "The rows move but the targets stay, so reviews lose their own ratings.",
                {"targets[order]": "targets"},
            ),
        ],
    ),
    Exercise(
        split_indices,
        splitting_cases,
        hints=[
            "Three pieces need two cuts. Work out where they fall, using `//`.",
            "A slice includes its start but not its end, so each can start where the last ended.",
        ],
        misconceptions=[
            Misconception(
                "validation runs into test",
                "Your validation slice runs to the end, so it holds the test rows too. You would "
                "be choosing λ on the reviews that are meant to judge it.",
                {"[half:three_quarters]": "[half:]"},
            ),
            Misconception(
                "validation overlaps training",
                "Your validation slice starts at the beginning, so it holds the training rows too, "
                "and would reward a model for memorising them.",
                {"[half:": "[:"},
            ),
            Misconception(
                "test overlaps validation",
                "Your test slice starts at the first cut, so it holds the validation rows too.",
                {"[three_quarters:]": "[half:]"},
            ),
            Misconception(
                "slices share their ends",
                "The row at each cut lands in two sets. A slice should end where the next starts.",
                {":half]": ":half + 1]", ":three_quarters]": ":three_quarters + 1]"},
            ),
            Misconception(
                "rows skipped",
                "The row at each cut is lost. A slice already leaves out its end, so the next one "
                "starts there, with no + 1.",
                {"[half:": "[half + 1:", "[three_quarters:": "[three_quarters + 1:"},
            ),
            *(
                Misconception(
                    "rounded too early",
                    "Your second cut sometimes comes too soon, because you round down before you "
                    "add or multiply. Work out 3n/4 in full, and round once, at the end.",
                    {"3 * n_samples // 4": cut},
                )
                for cut in ("n_samples // 2 + n_samples // 4", "n_samples // 4 * 3")
            ),
            OLDER_GENERATOR,
            Misconception(
                "not shuffled",
                "The sizes are right, but the rows are in their original order. If the file is "
                "sorted by date or product, the three sets will not be alike.",
                {"np.random.default_rng(seed).permutation": "np.arange"},
            ),
        ],
    ),
    Exercise(
        choose_and_test,
        choosing_cases,
        hints=[
            "Each set has one job. `train` goes to `rl.ridge`, `validation` is used inside the "
            "loop, and `test` only after it.",
            "Keep every model in a list, and every validation error in another. `np.argmin` gives "
            "the position of the first smallest entry.",
        ],
        misconceptions=[
            Misconception(
                "chosen on test",
                "You choose λ by its test error. The number that you report is then the best of "
                "several tries, and no longer a fair estimate. Choose on validation.",
                {"= validation": "= test"},
            ),
            Misconception(
                "chosen on training",
                "You choose λ by its training error, which always favours the smallest λ.",
                {"= validation": "= train"},
            ),
            Misconception(
                "last model kept",
                "You find the right λ, but test the model that the loop fitted last. Keep the best "
                "model as well as its λ.",
                {"models[best]": "models[-1]"},
            ),
            Misconception(
                "largest error",
                "You pick the largest MSE. Unlike accuracy, an error is better when it is smaller.",
                {"argmin": "argmax"},
            ),
            Misconception(
                "validation error reported",
                "The λ is right, but that is its validation error, which helped to choose it. "
                "Report the error on the test set.",
                {"test_targets = test": "test_targets = validation"},
            ),
            Misconception(
                "smallest of a tie",
                "Right, except on a tie, where you take the smallest λ, as `min` does with (error, "
                "λ) pairs. The one that comes first in `lambdas` should win.",
                {"np.argmin(val_errors)": "np.lexsort((lambdas, val_errors))[0]"},
            ),
            Misconception(
                "last of a tie",
                "Right, except on a tie, where the first of the tied values should win.",
                {"np.argmin(val_errors)": "-1 - np.argmin(val_errors[::-1])"},
            ),
        ],
    ),
    Exercise(
        cross_validation_errors,
        folding_cases,
        hints=[
            "Work with row numbers. For each fold you need its own rows, and all the others.",
            "`np.delete(rows, fold)` gives `rows` without those positions.",
        ],
        misconceptions=[
            Misconception(
                "fitted on every row",
                "Your model has seen the fold that scores it, so these are training errors. Fit a "
                "new model for each fold, without that fold's rows.",
                {"np.delete(rows, fold)": "rows"},
            ),
            Misconception(
                "roles swapped",
                "You fit on one fold and score on the rest. The single fold is the held-out part.",
                {"others = ": "others, fold = fold, "},
            ),
            Misconception(
                "training error",
                "You leave the fold out of the fit, but then score the rows that you fitted.",
                {"[fold]": "[others]"},
            ),
            Misconception(
                "~ on row numbers",
                "`~` picks all the others only for a mask of booleans. It turns row number i into "
                "-i - 1, so you fit on a few rows counted from the end. Remove the fold's rows "
                "from the full list instead.",
                {"np.delete(rows, fold)": "~fold"},
            ),
            Misconception(
                "remainder dropped",
                "When k does not divide n, your last few rows are never held out. `np.array_split` "
                "shares them among the first folds.",
                {"(rows, k)": "(rows[: len(rows) // k * k], k)"},
            ),
            Misconception(
                "mean returned",
                "That is the mean of the right errors. Return all k, so that their spread shows.",
                {"return errors": "return np.mean(errors)"},
            ),
        ],
    ),
]
