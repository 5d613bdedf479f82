"""Exercises of chapter 17: likelihood and naive Bayes."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.bayes import (
    bernoulli_naive_bayes,
    coin_log_likelihood,
    naive_bayes,
    posterior_probabilities,
)
from reviewlib.exercises.ch08_better_features import COUNTS_FOR_SHARES, labelled_count_cases
from reviewlib.tutor.exercise import Exercise, Misconception


def coin_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield from [(1, 0, 0.25), (0, 1, 0.25), (3, 1, 0.75), (0, 0, 0.5)]
    for _ in range(6):
        yield *rng.integers(1, 7, size=2).tolist(), int(rng.integers(1, 8)) / 8
    yield from [(2, 0, 1.0), (0, 3, 0.0), (2, 1, 1.0), (1, 2, 0.0), (3000, 1000, 0.75)]


def log_of_the_product(heads: int, tails: int, p: float) -> float:
    return np.log(p**heads * (1 - p) ** tails)


def evidence_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([0.5, 0.5]), np.array([0.0, -1.0])
    yield np.array([0.75, 0.25]), np.array([-2.0, -2.0])
    for n_classes in [2, 2, 2, 3, 3, 5]:
        shares = rng.integers(1, 6, size=n_classes)
        yield shares / shares.sum(), rng.integers(-8, 0, size=n_classes) / 2
    yield np.array([0.25, 0.75]), np.array([-1000.0, -1001.0])
    yield np.array([0.5, 0.25, 0.25]), np.array([-3000.0, -900.0, -901.0])


def binary_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for counts, labels, alpha in labelled_count_cases(rng):
        yield np.minimum(counts, 1.0), labels, alpha


EXERCISES = [
    Exercise(
        coin_log_likelihood,
        coin_cases,
        hints=[
            "Take the logarithm of each factor before you combine them. With 4,000 tosses the "
            "product itself is too small for a float.",
            "If p is 1, what is the probability of two heads and no tails? What would Python make "
            "of 0 × ln 0?",
            "Treat heads and tails alike: skip an outcome whose count is 0, and return "
            "`-np.inf` if one that did happen has probability 0.",
        ],
        misconceptions=[
            Misconception(
                "heads only",
                "The tails are evidence too, and each has probability 1 − p. Without them, p = 1 "
                "would always look best.",
                {"(heads, p), (tails, 1 - p)": "[(heads, p)]"},
            ),
            Misconception(
                "zero times infinity",
                "When p is 0 or 1, you multiply a count of 0 by ln 0, which gives nan. An outcome "
                "that never happened adds nothing.",
                {"count > 0": "True", "else -math.inf": "else count * -math.inf"},
            ),
            Misconception(
                "underflow",
                "The formula is right, but the probability of thousands of tosses is too small "
                "for a float, and becomes 0. Take the logarithm of each factor, and add.",
                log_of_the_product,
            ),
            Misconception(
                "impossible is free",
                "You skip an outcome whose probability is 0 even when it happened. Then the "
                "likelihood is 0, and its logarithm is minus infinity.",
                {"-math.inf": "0"},
            ),
        ],
    ),
    Exercise(
        posterior_probabilities,
        evidence_cases,
        hints=[
            "Multiply each prior by its likelihood, and scale the products to add up to 1.",
            "`np.exp(-1000)` is 0. Does the answer change if every likelihood is multiplied by "
            "the same number? What does that do to their logarithms?",
        ],
        misconceptions=[
            Misconception(
                "no prior",
                "You have left out the priors, as if every class were equally common.",
                {"priors * ": ""},
            ),
            Misconception(
                "underflow",
                "The formula is right, but the likelihoods of a long review all underflow to 0. "
                "Only their ratios matter, so shift the logarithms before you exponentiate.",
                {" - log_likelihoods.max()": ""},
            ),
        ],
    ),
    Exercise(
        naive_bayes,
        labelled_count_cases,
        hints=[
            "Match equation 17.5 with θ·x + θ₀. Which part does not depend on the review?",
            "The weights are an exercise of chapter 8. The offset needs only the labels.",
        ],
        misconceptions=[
            Misconception(
                "no prior",
                "Your offset is 0, which says that the classes are equally common. It should be "
                "the log of the prior odds.",
                {"float(np.log(prior_odds))": "0.0"},
            ),
            Misconception(
                "probability for odds",
                "Your offset is the log of the probability of +1. The odds divide the positive "
                "reviews by the negative ones, and not by all of them.",
                {"np.sum(labels == -1)": "len(labels)"},
            ),
            COUNTS_FOR_SHARES,
        ],
    ),
    Exercise(
        bernoulli_naive_bayes,
        binary_cases,
        hints=[
            "θ₀ is the score of a review with no words at all. What does each absent word add?",
            "θⱼ is the change in the score when xⱼ goes from 0 to 1. One term arrives, and "
            "another leaves.",
        ],
        misconceptions=[
            Misconception(
                "absence counted twice",
                "Your offset counts every word as absent, so a word's weight must take that term "
                "away again, as well as adding the term for its presence.",
                {"if_present - if_absent": "if_present"},
            ),
            Misconception(
                "prior alone",
                "Your offset holds only the prior odds. It is the score of an empty review, in "
                "which the absence of every word is evidence too.",
                {" + if_absent.sum()": ""},
            ),
            Misconception(
                "one imaginary review",
                "Smoothing adds α reviews with the word and α without it, so the denominator "
                "grows by 2α.",
                {"2 * alpha": "alpha"},
            ),
        ],
    ),
]
