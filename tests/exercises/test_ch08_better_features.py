import math

import numpy as np
import pytest

from tests.exercises.proofs import ExerciseProofs, assert_explained


def drop_by_removing(words, stop_words):
    kept = list(words)
    for word in stop_words:
        while word in kept:
            kept.remove(word)
    return kept


def idf_by_column(X):
    return [1 + math.log((1 + len(X)) / (1 + np.count_nonzero(column))) for column in X.T]


def unit_rows_in_a_loop(rows):
    return [row / math.hypot(*row) if row.any() else row for row in rows]


def ratios_as_a_difference(X, y, alpha):
    p, q = X[y > 0].sum(axis=0) + alpha, X[y < 0].sum(axis=0) + alpha
    return np.log(p / sum(p)) - np.log(q / sum(q))


def fills_zeros_like(rows):
    result = np.zeros_like(rows)
    for i, row in enumerate(rows):
        if row.any():
            result[i] = row / np.linalg.norm(row)
    return result


def skips_zero_sums(rows):
    result = np.zeros(rows.shape)
    for i, row in enumerate(rows):
        if row.sum() > 0:
            result[i] = row / np.linalg.norm(row)
    return result


TYPED_MISTAKES = [
    ("unit_rows", fills_zeros_like, "integer rows"),
    ("unit_rows", skips_zero_sums, "sum for a row of zeros"),
    (
        "unit_rows",
        lambda X: [r / np.linalg.norm(r) if r.sum() > 0 else r for r in X],
        "sum for a row of zeros",
    ),
    (
        "unit_rows",
        lambda X: [r / r.sum() if r.sum() > 0 else r for r in X],
        "sum for length",
    ),
    (
        "unit_rows",
        lambda X: [r / r.sum() if r.sum() != 0 else r for r in X],
        "sum for length",
    ),
]


SLIPS = {
    "stop words kept": "def drop_stop_words(words, stop): return [w for w in words if w in stop]",
    "last n-gram missing": """
def word_ngrams(words, n):
    return [" ".join(words[i : i + n]) for i in range(len(words) - n)]
""",
    "base 10": """
def inverse_document_frequencies(X):
    return 1 + np.log10((1 + len(X)) / (1 + np.count_nonzero(X, axis=0)))
""",
    "columns for rows": """
def inverse_document_frequencies(X):
    return 1 + np.log((1 + X.shape[1]) / (1 + np.count_nonzero(X, axis=0)))
""",
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_that_is_not_listed_is_explained(slip):
    assert_explained(SLIPS[slip])


class TestChapter(ExerciseProofs):
    module = "ch08_better_features"
    typed_mistakes = TYPED_MISTAKES
    other_styles = {
        "drop_stop_words": [drop_by_removing],
        "word_ngrams": [lambda w, n: [" ".join(run) for run in zip(*(w[i:] for i in range(n)))]],
        "inverse_document_frequencies": [idf_by_column],
        "unit_rows": [
            unit_rows_in_a_loop,
            lambda X: X / (np.linalg.norm(X, axis=1)[:, None] + 1e-12),
        ],
        "log_count_ratios": [ratios_as_a_difference],
    }
    harmless_mutants = {
        "return rows / np.where(lengths > 0, lengths, 2)": "zero divided by two is still zero",
    }
