"""Exercises of chapter 8: better features."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.features import (
    drop_stop_words,
    inverse_document_frequencies,
    log_count_ratios,
    unit_rows,
    word_ngrams,
)
from reviewlib.exercises.cases import halves, in_any_form, shapes
from reviewlib.tutor.exercise import Exercise, Misconception

WORDS = ["the", "tea", "is", "not", "good", "a", "but", "weak"]


def stop_word_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield ["the", "tea"], ["the"]
    yield ["weak", "weak", "tea"], ["a"]
    yield ["the", "tea", "the", "pot"], ["the"]
    yield ["is", "the", "tea", "good"], ["is", "the"]
    yield ["eat", "at", "once"], ["at", "other"]
    yield ["the", "tea"], ["other"]
    yield ["tea"], []
    yield [], ["the"]
    for length in [2, 3, 5, 8] * 2:
        yield rng.choice(WORDS, length).tolist(), rng.choice(WORDS, 3, replace=False).tolist()


def ngram_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield ["not", "good"], 2
    yield ["so", "so", "so"], 2
    yield ["good", "but", "not", "great"], 2
    for length in range(6):
        for n in 1, 2, 3:
            yield rng.choice(WORDS, length).tolist(), n


def count_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield (np.array([[2, 0], [1, 1], [1, 0]]),)
    yield (np.array([[1, 0, 3], [1, 0, 0]]),)
    for shape in shapes(repeats=2):
        yield (rng.choice([0, 0, 1, 2, 3], size=shape),)


def row_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield (np.array([[3.0, 4.0]]),)
    yield (np.array([[3.0, 4.0], [0.0, 2.0]]),)
    yield (np.array([[0.0, 0.0], [4.0, 3.0]]),)
    yield (np.array([[0.5, 0.0, 0.0], [1.0, 2.0, 2.0]]),)
    yield (np.array([[3, 4]]),)  # integers, whose array cannot hold the answer
    yield (np.array([[1.0, -1.0]]),)  # adds up to zero, but is not a row of zeros
    yield (np.array([[-3.0, -4.0]]),)
    for shape in shapes(repeats=2):
        yield (np.abs(halves(rng, *shape)),)


def labelled_count_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[1, 0], [0, 1]]), np.array([1, -1]), 1.0
    yield np.array([[1, 1, 0], [1, 0, 0], [0, 1, 1]]), np.array([1, 1, -1]), 1.0
    yield np.array([[2, 0], [1, 1], [0, 3]]), np.array([-1, 1, -1]), 0.5
    for n_samples, n_features in [(2, 2), (3, 2), (3, 3), (4, 3), (6, 4)]:
        for alpha in 0.5, 1.0, 2.0:
            labels = rng.permutation(np.resize([1, -1], n_samples))
            yield rng.integers(0, 3, size=(n_samples, n_features)), labels, alpha


def remove_while_looping(words: list[str], stop_words: list[str]) -> list[str]:
    for word in words:
        if word in stop_words:
            words.remove(word)
    return words


DIVIDED_BY_SUM = {"np.sqrt": "", "rows**2": "rows"}


COUNTS_FOR_SHARES = Misconception(
    "counts for shares",
    "You compare the counts themselves, so the class with more text wins nearly every term. Divide "
    "each class's counts by their total first.",
    {" / p.sum()": "", " / q.sum()": ""},
)

EXERCISES = [
    Exercise(
        drop_stop_words,
        stop_word_cases,
        hints=[
            "Collect the words to keep in a new list. That is easier than deleting the others.",
            "`word not in stop_words` is true for exactly the words that you want.",
        ],
        misconceptions=[
            Misconception(
                "repeats lost",
                "Each word comes out only once. Later steps may count words, so keep the repeats.",
                {"in words": "in dict.fromkeys(words)"},
            ),
            *in_any_form(
                "removed while looping",
                "You remove words from the list that you are looping over. Each removal moves the "
                "next word into the place just visited, so that word is skipped. Build a new list "
                "instead.",
                lambda words, stop_words: remove_while_looping(list(words), stop_words),
                remove_while_looping,
            ),
            Misconception(
                "first occurrence only",
                "A stop word that occurs twice is dropped only once. A list's `remove` stops at "
                "the first match.",
                {"word in words if": "i, word in enumerate(words) if word in words[:i] or"},
            ),
        ],
    ),
    Exercise(
        word_ngrams,
        ngram_cases,
        hints=[
            "Slide a window of n words along the list. With 4 words and n = 2, at which positions "
            "can it start?",
            '`words[i : i + n]` is the window that starts at `i`, and `" ".join(...)` turns a list '
            "of words into one string.",
        ],
        misconceptions=[
            Misconception(
                "runs off the end",
                "Your last windows hang over the end of the list, where a slice quietly comes out "
                "short. Stop while n words are still left.",
                {" - n + 1": ""},
            ),
            Misconception(
                "number of windows fixed for bigrams",
                "You make one window fewer than there are words. That is right for bigrams only: "
                "the longer the window, the fewer places it fits.",
                {"- n + 1": "- 1"},
            ),
            Misconception(
                "no overlap",
                "Your window jumps n words at a time, so it misses any phrase that straddles a "
                "jump. N-grams overlap: move along by one word.",
                {"range(": "range(0, ", ")]": ", n)]"},
            ),
            Misconception(
                "not joined",
                "The right words are grouped, but each group should be one string, with a space "
                "between its words.",
                {'" ".join': "list"},
            ),
            Misconception(
                "no spaces",
                'The words are joined with nothing between them, which makes "a part" the same '
                'feature as "apart".',
                {'" ".join': '"".join'},
            ),
        ],
    ),
    Exercise(
        inverse_document_frequencies,
        count_cases,
        hints=[
            "First find df for each column: the number of rows in which it is not zero.",
            "`feature_matrix > 0` marks those entries, and `.sum(axis=0)` adds up each column.",
        ],
        misconceptions=[
            Misconception(
                "occurrences for documents",
                "You add up the counts. Document frequency counts reviews, so a review that uses "
                "the word three times still adds only 1.",
                {" > 0": ""},
            ),
            Misconception(
                "upside down",
                "The fraction is upside down, so common words come out largest. The rarer a word, "
                "the larger its idf should be.",
                {"+ np.log": "- np.log"},
            ),
            Misconception(
                "leading 1 missing",
                "Every value is 1 too small. Without the leading 1, a word that is in every review "
                "would be multiplied by zero and vanish.",
                {"return 1 + ": "return "},
            ),
            Misconception(
                "unsmoothed",
                "The two 1s inside the fraction are missing. They keep the answer finite for a "
                "word that is in no review.",
                {"(1 + ": "("},
            ),
        ],
    ),
    Exercise(
        unit_rows,
        row_cases,
        hints=[
            "Find one length per row. To divide rows by them, the lengths must form a column, of "
            "shape `(n, 1)`. `keepdims=True` keeps that shape when you sum.",
            "Before dividing, replace each length of zero with a number that does no harm.",
        ],
        misconceptions=[
            Misconception(
                "zero divided by zero",
                "Right, except for a row of zeros, where 0 / 0 gives NaN. A review with no known "
                "word has such a row, and it should stay zero.",
                {"lengths, 1)": "lengths, 0)"},
            ),
            *in_any_form(
                "sum for length",
                "Your rows add up to 1. Their lengths should be 1: square, add, then take the "
                "square root.",
                DIVIDED_BY_SUM
                | {"rows / np.where(lengths > 0, lengths, 1)": "np.nan_to_num(rows / lengths)"},
                DIVIDED_BY_SUM | {"> 0": "!= 0"},
                DIVIDED_BY_SUM,
                DIVIDED_BY_SUM | {"> 0, lengths, 1": "!= 0, lengths, np.inf"},
            ),
            Misconception(
                "no square root",
                "You divide by the sum of the squares. The length is the square root of that.",
                {"np.sqrt": ""},
            ),
            Misconception(
                "columns scaled",
                "You give each column length 1. A review is a row, so measure along the other "
                "axis.",
                {"axis=1": "axis=0"},
            ),
            Misconception(
                "one length for the whole matrix",
                "You divide everything by a single number, so long reviews stay long. Each row "
                "needs its own length.",
                {"axis=1, ": "", "lengths, 1)": "lengths, 0)"},
            ),
            Misconception(
                "lengths laid along a row",
                "Your lengths have shape `(n,)`, so NumPy lines them up with the columns. To "
                "divide each row by its own length, they need shape `(n, 1)`.",
                {", keepdims=True": ""},
            ),
            *in_any_form(
                "integer rows",
                "When `rows` holds integers, so does an array made from it by `np.zeros_like` or "
                "`copy`. Assigning to it cuts the fractions off, and `/=` raises an error. Ask for "
                "an array of floats.",
                {"return ": "return (", "lengths, 1)": "lengths, 1)).astype(rows.dtype)"},
                {"rows / ": "np.divide(rows, ", "lengths, 1)": "lengths, 1), out=rows.copy())"},
            ),
            *in_any_form(
                "sum for a row of zeros",
                "You spot a row of zeros by its sum, but a row such as [1, -1] adds up to zero "
                "too. Test the length, which is zero only when every entry is.",
                {"lengths > 0": "rows.sum(axis=1, keepdims=True) > 0"},
                {"lengths > 0, lengths, 1": "rows.sum(axis=1, keepdims=True) > 0, lengths, np.inf"},
            ),
        ],
    ),
    Exercise(
        log_count_ratios,
        labelled_count_cases,
        hints=[
            "Follow the table: column sums for each class, then add `alpha`, then turn each "
            "class's numbers into shares, then take the log of their ratio.",
            "`feature_matrix[labels == 1]` holds the positive rows, and `.sum(axis=0)` adds them.",
        ],
        misconceptions=[
            Misconception(
                "classes swapped",
                "Every sign is flipped. The positive class goes on top, so that a term which leans "
                "positive gets a ratio above zero.",
                {"return ": "return -"},
            ),
            COUNTS_FOR_SHARES,
            Misconception(
                "divided by the number of reviews",
                "You divide by the number of reviews in each class. Some people do, but our "
                "formula divides by the total of the class's counts, so that its shares add to 1.",
                {"p.sum()": "sum(labels == 1)", "q.sum()": "sum(labels == -1)"},
            ),
            Misconception(
                "totals before smoothing",
                "Your totals were taken before `alpha` was added, so a class's shares add up to "
                "more than 1. Smooth first, then total.",
                {"p.sum()": "(p - alpha).sum()", "q.sum()": "(q - alpha).sum()"},
            ),
            Misconception(
                "no smoothing",
                "`alpha` is never added. A term that is missing from one class then gets an "
                "infinite ratio, even on the evidence of a single review.",
                {"alpha + ": ""},
            ),
            Misconception(
                "alpha fixed at 1",
                "You always add 1, as in the worked example. The amount to add is `alpha`.",
                {"alpha + ": "1 + "},
            ),
            Misconception(
                "no logarithm",
                "That is the ratio of the shares, which is 1 for a neutral term. Its logarithm "
                "makes a neutral term 0, and treats the two classes alike.",
                {"np.log": ""},
            ),
            Misconception(
                "negative label taken to be 0",
                "You look for the negative rows under the label 0, and find none. Here it is -1.",
                {"== -1": "== 0"},
            ),
        ],
    ),
]
