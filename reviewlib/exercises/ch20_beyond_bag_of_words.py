"""Chapter 20: beyond the bag of words."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.meaning import cosine_similarities, mark_negation, nearest_others
from reviewlib.core.ranking import worth_referring
from reviewlib.exercises.cases import halves, shapes
from reviewlib.tutor.exercise import Exercise, Misconception


def word_cases(rng: np.random.Generator) -> Iterator[tuple]:
    texts = ["", "good", "not good", "not very good", "no taste , no smell", "never not good"]
    texts += [f"not sweet {end} good" for end in [".", ",", ";", ":", "!", "?", "but"]]
    texts += ["nothing notable here", "good or not", "not bad - fine"]
    for text in texts:
        yield (text.split(),)
    for length in range(3, 8):
        yield (rng.choice(["not", "no", "never", "good", "bad", "but", "."], length).tolist(),)


def two_tables(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[3.0, 4.0], [0.0, 0.0]]), np.array([[0.0, 0.0], [4.0, 3.0], [-6.0, -8.0]])
    for n_samples, n_features in shapes(2):
        yield halves(rng, n_samples, n_features), halves(rng, int(rng.integers(1, 4)), n_features)


def rows_without_ties(rng: np.random.Generator) -> Iterator[tuple]:
    yield (np.array([[1.0, 0.0], [-1.0, 1.0]]),)
    yield (np.array([[1.0, 0.0], [2.0, 0.0], [3.0, 3.0], [1.0, 2.0]]),)
    yield (np.array([[1.0, 0.0], [-1.0, 0.0]]),)
    for n_samples in [3, 4, 5] * 8:
        rows = halves(rng, n_samples, 3)
        if np.diff(np.sort(cosine_similarities(rows, rows))).min() > 0.001:
            yield (rows,)


def referral_cases(rng: np.random.Generator) -> Iterator[tuple]:
    """In sixteenths, so that equal costs are exactly equal."""
    yield np.array([0.25, 0.5, 0.75]), 0.125, 1.0, 8.0
    for expert_error in 0.0, 0.125, 0.25:
        for price, mistake_cost in (0.0, 1.0), (0.5, 4.0), (1.0, 16.0), (2.0, 2.0):
            yield rng.integers(17, size=8) / 16, expert_error, price, mistake_cost


EXERCISES = [
    Exercise(
        mark_negation,
        word_cases,
        hints=[
            "Go through the words once, with a variable that says whether you are in a negation.",
            "A word that ends a negation acts before it is copied, and one that starts a negation "
            "acts afterwards.",
        ],
        misconceptions=[
            Misconception(
                "next_word_only",
                "The negation lasts to the end of the clause, as in 'not very good'.",
                {
                    'if word in {"not", "no", "never"}:\n            is_negated = True': (
                        'is_negated = word in {"not", "no", "never"}'
                    )
                },
            ),
            Misconception(
                "never_ends",
                "Punctuation and 'but' end the negation, so the words after them stay as they are.",
                {"            is_negated = False": "            pass"},
            ),
            Misconception(
                "double_negative",
                "By our rule a second negation does not cancel the first.",
                {"is_negated = True": "is_negated = not is_negated"},
            ),
        ],
    ),
    Exercise(
        cosine_similarities,
        two_tables,
        hints=[
            "Once every row has length one, each cosine is just a dot product.",
            "Exercise 8.4 scaled rows to length one. One matrix product then gives every pair.",
        ],
        misconceptions=[
            Misconception(
                "dot_products",
                "Those are dot products, which grow with the lengths of the two vectors.",
                {"unit_rows(rows) @ unit_rows(others).T": "rows @ others.T"},
            ),
            Misconception(
                "zero_length",
                "A row of zeros has length 0, and dividing by that gives nan. Its cosines should "
                "be 0.",
                {"np.where(lengths > 0, lengths, 1)": "lengths"},
            ),
            Misconception(
                "one_length",
                "Divide by the lengths of both vectors, not only the first.",
                {"unit_rows(others).T": "others.T"},
            ),
        ],
    ),
    Exercise(
        nearest_others,
        rows_without_ties,
        hints=[
            "Compare the table with itself. Where is the largest entry of each row?",
            "Overwrite the diagonal with something that can never win. A cosine can be −1.",
        ],
        misconceptions=[
            Misconception(
                "zero_diagonal",
                "A cosine can be negative, and then a 0 on the diagonal still wins.",
                {"-np.inf": "0"},
            ),
            Misconception(
                "dot_products",
                "The largest dot product favours long rows. Compare directions, with the cosine.",
                {"= cosine_similarities(rows, rows)": "= rows @ rows.T"},
            ),
        ],
    ),
    Exercise(
        worth_referring,
        referral_cases,
        hints=[
            "If the probability of +1 is 0.1, what do we predict, and how often is that wrong?",
            "Write down the expected cost of each choice. The expert's has two parts.",
        ],
        misconceptions=[
            Misconception(
                "perfect_expert",
                "The expert makes mistakes too, and they cost as much as ours.",
                {" + mistake_cost * expert_error": ""},
            ),
            Misconception(
                "always_negative",
                "Above one half we predict +1, and our chance of a mistake is then 1 − p, not p.",
                {"np.minimum(probabilities, 1 - probabilities)": "probabilities"},
            ),
            Misconception(
                "always_positive",
                "Below one half we predict −1, and our chance of a mistake is then p, not 1 − p.",
                {"np.minimum(probabilities, 1 - probabilities)": "1 - probabilities"},
            ),
        ],
    ),
]
