"""Exercises of chapter 9: predicting stars."""

import string
from collections.abc import Iterator

import numpy as np

from reviewlib.core.features import commonest_words, count_features, plain_words
from reviewlib.core.regression import least_squares, mse
from reviewlib.exercises.cases import halves, in_any_form, random_stars
from reviewlib.tutor.exercise import Exercise, Misconception

WORDS = ["too", "soft", "big", "love", "it", "fit"]


def random_texts(rng: np.random.Generator, n_samples: int) -> list[list[str]]:
    return [rng.choice(WORDS, rng.integers(1, 6)).tolist() for _ in range(n_samples)]


def error_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([5.0, 1.0]), np.array([3.0, 2.0])
    yield np.array([4.0, 2.0]), np.array([4.0, 2.0])
    for n_samples in [1, 2, 3, 5, 8] * 3:
        yield random_stars(rng, n_samples), 3 + halves(rng, n_samples)


def text_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for text in ["Love it", "big!", "boxy/roomy", "soft<br />big", "Size 10", "a\nb  c", "", "..."]:
        yield (text,)
    for text in ["Didn't fit.", "Soft.<br /><br />Big", "a br b", "café", "so_so", "5'4\" tall"]:
        yield (text,)
    for mark in string.punctuation:
        yield (mark.join(rng.choice(WORDS, 2)),)


def vocabulary_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield [["soft", "big", "soft"]], 1
    yield [["too", "big"]], 2
    yield [["too", "big"]], 1
    yield [["too", "too", "big"]], 2
    yield [["too", "too", "too", "big"], ["big"]], 1
    yield [["it"], [], ["fit", "it"]], 5
    for n_samples in [1, 2, 3, 5] * 3:
        yield random_texts(rng, n_samples), int(rng.integers(1, 5))


def counting_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield [["big", "big"]], ["big"]
    yield [["soft", "fit"]], ["soft", "it"]
    yield [["big"], [], ["too", "too"]], ["too", "big"]
    for n_samples in [1, 2, 3, 4] * 3:
        yield random_texts(rng, n_samples), rng.permutation(WORDS)[: rng.integers(1, 7)].tolist()


def fitting_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[0.0], [1.0]]), np.array([3.0, 5.0])
    yield np.array([[0.0], [1.0], [2.0]]), np.array([2.0, 5.0, 5.0])
    # A word that never occurs, and two words that always occur together. Both are exactly
    # singular, and every sound method agrees on them, whichever way it handles the offset.
    yield np.array([[0.0, 0.0], [1.0, 0.0]]), np.array([3.0, 5.0])
    yield np.array([[0.0, 0.0], [0.0, 0.0], [1.0, 1.0], [1.0, 1.0]]), np.array([2.0, 4.0, 5.0, 5.0])
    for n_features in [1, 2, 3] * 4:
        # The first rows pin down every weight and the offset.
        rows = [np.eye(n_features + 1, n_features), rng.integers(0, 3, (3, n_features))]
        yield np.vstack(rows), random_stars(rng, n_features + 4)


# Pieces of edits to `least_squares`.
RESULT = "weights[:-1], float(weights[-1])"
NO_ONES = {"lstsq(with_ones": "lstsq(feature_matrix"}
ONES_FIRST = {"[feature_matrix, ones]": "[ones, feature_matrix]"}

BROADCAST = Misconception(
    "column against vector",
    "A column of shape (n, 1) has met a flat array of shape (n,). NumPy then subtracts every "
    "prediction from every rating, giving an n by n table. Keep both arrays flat.",
    {"y_true - y_pred": "(y_true[:, None] - y_pred).ravel()"},
)

EXERCISES = [
    Exercise(
        mse,
        error_cases,
        hints=[
            "Subtracting one array from the other gives all the residuals at once.",
            "Read the name backwards: take the errors, square each, then take the mean.",
        ],
        misconceptions=[
            Misconception(
                "sum for mean",
                "That is the sum of the squared errors, which grows with the number of reviews. We "
                "want the error of an average review.",
                {" / len(residuals)": ""},
            ),
            Misconception(
                "squared after the mean",
                "You average first and square afterwards, so a prediction that is too high cancels "
                "one that is too low. Square each residual on its own.",
                {"residuals @ residuals": "residuals.sum() * residuals.mean()"},
            ),
            Misconception(
                "not squared",
                "That is the mean absolute error. It is a fair measure too, but here a miss of two "
                "stars should cost four times as much as a miss of one.",
                {"residuals @ residuals": "np.abs(residuals).sum()"},
            ),
            Misconception(
                "root taken",
                "That is the square root of the MSE. Leave the answer in squared stars.",
                {"float(": "np.sqrt("},
            ),
            BROADCAST,
        ],
    ),
    Exercise(
        plain_words,
        text_cases,
        hints=[
            "Deal with the markup first. Once `<`, `/` and `>` have gone, `br` looks like a word.",
            "Loop over `string.punctuation`. `text.replace(old, new)` returns a new string.",
            "`split()` with no argument treats any run of white space as one gap.",
        ],
        misconceptions=[
            Misconception(
                "punctuation deleted",
                "Deleting a mark glues its neighbours together: `boxy/roomy` becomes one word that "
                "nobody wrote. Leave a gap where the mark was.",
                {'mark, " "': 'mark, ""'},
            ),
            Misconception(
                "line break deleted",
                "Deleting `<br />` glues the last word of one line to the first of the next. A "
                "line break separates words, just as a space does.",
                {'" ", text)': '"", text)'},
            ),
            Misconception(
                "numbers cut into digits",
                "`10` comes out as `1` and `0`, because `rl.extract_words` makes each digit a "
                "word. Here a number stays whole, so split the text yourself.",
                {"text.split()": r"re.findall(r'\d|[^\d\s]+', text)"},
            ),
            Misconception(
                "underscore kept",
                "The underscore survives, as it does with the pattern `\\w`. It is in "
                "`string.punctuation`, so it separates words too.",
                {"in string.punctuation": "in string.punctuation.replace('_', '')"},
            ),
            Misconception(
                "br left as a word",
                "`<br />` leaves the word `br` behind. The whole tag has to go, and before its "
                "punctuation does.",
                {"remove_markup(text).": "text."},
            ),
            Misconception(
                "no lower-casing",
                "Capitals survive, so `Love` and `love` would get separate weights.",
                {".lower()": ""},
            ),
            Misconception(
                "punctuation kept",
                "Your marks become words of their own, as in chapter 6. Here they are dropped.",
                {'mark, " "': 'mark, f" {mark} "'},
            ),
            Misconception(
                "digits dropped",
                "You drop the digits too. They stay: a size such as `10` is a word.",
                {"in string.punctuation": "in string.digits + string.punctuation"},
            ),
        ],
    ),
    Exercise(
        commonest_words,
        vocabulary_cases,
        hints=[
            "First count. `Counter` takes any sequence of words, and `update` adds more.",
            "`sorted` takes a `key`. If the key is a tuple, its second item settles ties.",
            "Counts must run downwards while letters run upwards. What reverses a number's order?",
        ],
        misconceptions=[
            Misconception(
                "ascending sort",
                "Those are the rarest words. Python sorts from small to large unless told not to.",
                {"-counts[word]": "counts[word]"},
            ),
            Misconception(
                "ascending sort, ties as seen",
                "Those are the rarest words: Python sorts from small to large. When you have "
                "turned that round, remember that ties go in alphabetical order.",
                {"(-counts[word], word)": "counts[word]"},
            ),
            Misconception(
                "documents counted",
                "You count the texts that contain each word. Count occurrences: a word used three "
                "times in one text counts three times.",
                {"in words)": "in dict.fromkeys(words))"},
            ),
            Misconception(
                "pairs for words",
                "You return each word with its count. The counts only decide the order: return the "
                "words alone.",
                {"return sorted": "return [(w, counts[w]) for w in sorted", "[:k]": "[:k]]"},
            ),
            Misconception(
                "ties by first appearance",
                "Words with equal counts stay in the order in which you met them, as they do in "
                "`most_common`. Then shuffling the reviews would change the vocabulary. Ties go in "
                "alphabetical order.",
                {", word))": ",))"},
            ),
            Misconception(
                "cut before sorting",
                "You keep `k` words and sort them afterwards. By then a tie at the cut has gone to "
                "the word that was met first. Put all the words in order, then cut.",
                {"sorted(counts": "sorted(dict(counts.most_common(k))"},
            ),
            Misconception(
                "cut, then alphabetical",
                "You keep `k` words and then sort them by the alphabet alone. The commonest comes "
                "first, and the alphabet only settles ties. Put all the words in order, then cut.",
                {"counts, key=lambda word: (-counts[word], word)": "dict(counts.most_common(k))"},
            ),
            Misconception(
                "ties reversed",
                "Reversing the sort has reversed the alphabet too. Counts should run from high to "
                "low, but tied words from a to z.",
                {"(-counts[word], word)": "(counts[word], word), reverse=True"},
            ),
        ],
    ),
    Exercise(
        count_features,
        counting_cases,
        hints=[
            "Start from a matrix of zeros, with a row for each text and a column for each word.",
            "A `Counter` of one text's words answers 0 for any word that it has not seen.",
        ],
        misconceptions=[
            Misconception(
                "indicators for counts",
                "You record whether a word occurs, as in chapter 6. This time record how often.",
                {"counts[word]": "counts[word] > 0"},
            ),
            Misconception(
                "column of ones",
                "There is an extra column of ones. `least_squares` adds that column itself, so the "
                "model would have two offsets.",
                {"return feature_matrix": "return np.c_[feature_matrix, np.ones(len(word_lists))]"},
            ),
            Misconception(
                "parts of words counted",
                "You count letters inside longer words, so `fit` counts as an `it`. Compare whole "
                "words.",
                {"counts[word]": "' '.join(words).count(word)"},
            ),
        ],
    ),
    Exercise(
        least_squares,
        fitting_cases,
        hints=[
            "`np.column_stack` can put a column of `np.ones` beside the feature matrix.",
            "`np.linalg.lstsq` returns four things. The weights are the first.",
            "The weight of the column of ones is the offset. The others are θ.",
        ],
        misconceptions=[
            Misconception(
                "missing offset",
                "Without an offset, a review with none of our words must get zero stars, and the "
                "weights bend to make up for it. Give the fit a feature that is always 1.",
                NO_ONES | {RESULT: "weights, 0"},
            ),
            *(
                Misconception(
                    "no column of ones",
                    "You fit the features alone, so none of the weights is an offset, and they all "
                    "bend to make up for it. Give the fit a feature that is always 1.",
                    NO_ONES | {RESULT: result},
                )
                for result in (
                    "weights",
                    "weights[:-1], weights[-1]",
                    "weights[1:], weights[0]",
                    "weights, weights[-1]",
                    "weights, weights[0]",
                    "weights, targets.mean()",
                    "weights, np.mean(targets - feature_matrix @ weights)",
                )
            ),
            *in_any_form(
                "all four results of lstsq",
                "`np.linalg.lstsq` returns four things, and you treat them all as the weights. "
                "Pick out the first, then divide that into θ and the offset.",
                {")[0]": ")", "float(": "("},
                ONES_FIRST | {")[0]": ")", RESULT: "weights[1:], weights[0]"},
            ),
            Misconception(
                "array for offset",
                "An array has turned up where one number was needed. A common cause is that "
                "`np.linalg.lstsq` returns four things, of which only the first is the weights.",
                {")[0]": ")"},
            ),
            Misconception(
                "mean for offset",
                "Your offset is the mean rating. But it is the prediction for a review with none "
                "of our words, which is not an average review. Fit it along with the weights.",
                NO_ONES
                | {
                    "targets)[0]": "targets - targets.mean())[0]",
                    RESULT: "weights, targets.mean()",
                },
            ),
            Misconception(
                "doubled offset",
                "Your offset is half what it should be. That happens with two columns of ones: "
                "they share the offset between them. One is enough.",
                {"ones])": "ones, ones])", "[:-1]": "[:-2]"},
            ),
            Misconception(
                "offset left in theta",
                "The offset comes back twice, once alone and once as the last entry of θ. θ should "
                "have one entry for each real feature.",
                {"[:-1]": ""},
            ),
            *in_any_form(
                "offset from the wrong end",
                "The fit is right, but you divide it up wrongly. The offset is the weight of "
                "the column of ones, so take it from the end where you put that column.",
                ONES_FIRST,
                ONES_FIRST | {"[:-1]": "[1:]"},
                {"[:-1]": "[1:]", "[-1]": "[0]"},
                {"[-1]": "[0]"},
            ),
            Misconception(
                "singular matrix inverted",
                "Right whenever there is a single best answer. Here a column is empty or repeats "
                "another, so the matrix is singular, and both `inv` and `solve` give up. Use a "
                "solver that can choose among equally good answers.",
                {"lstsq(": "solve(with_ones.T @ ", "targets)[0]": "with_ones.T @ targets)"},
            ),
        ],
    ),
]
