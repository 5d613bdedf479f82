"""Problems of chapter 14: is the difference real?"""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from reviewlib.core.uncertainty import mcnemar_p_value
from reviewlib.exercises.ch14_significance import ONE_SIDED
from reviewlib.tutor.exercise import Exercise, Misconception


def two_challengers_p_values() -> tuple[float, float]:
    return round(mcnemar_p_value(6, 0), 3), round(mcnemar_p_value(10, 3), 3)


def product_resample_mses(
    squared_errors: np.ndarray, products: np.ndarray, draws: np.ndarray
) -> np.ndarray:
    """The MSE on each resample of whole products."""
    mses = []
    for drawn in draws:
        rows = np.concatenate([np.flatnonzero(products == each) for each in drawn])
        mses.append(squared_errors[rows].mean())
    return np.array(mses)


def resample_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([0.0, 3.0, 9.0]), np.array([0, 1, 2]), np.array([[0, 0, 1]])
    for n in range(4, 12):
        products = rng.permutation(n) % 3
        yield rng.integers(4, size=n) ** 2.0, products, rng.integers(3, size=(2, 3))


def false_alarms_from_peeking() -> float:
    wins = np.random.default_rng(0).binomial(10, 0.5, size=(2000, 20)).cumsum(axis=1)
    stopped = np.zeros(len(wins), dtype=bool)
    for m, only_a in zip(range(10, 201, 10), wins.T, strict=True):
        significant = [k for k in set(only_a.tolist()) if mcnemar_p_value(k, m - k) < 0.05]
        stopped |= np.isin(only_a, significant)
    return min([0.05, 0.2, 0.4, 0.65, 1], key=lambda share: abs(share - stopped.mean()))


def interval_that_usually_misses() -> tuple[float, int]:
    return 0.9995, 1000


def interval_coverage(a: float, n: int) -> float:
    """The probability that interval 14.1, from n reviews, contains the true accuracy a."""
    right = np.arange(n + 1)
    log_ways = np.array([-math.lgamma(k + 1) - math.lgamma(n - k + 1) for k in range(n + 1)])
    log_chances = math.lgamma(n + 1) + log_ways + right * np.log(a) + (n - right) * np.log1p(-a)
    measured = right / n
    contains = np.abs(measured - a) <= 1.96 * np.sqrt(measured * (1 - measured) / n)
    return float(np.exp(log_chances[contains]).sum())


def objection_to_the_interval(answer: Any) -> str | None:
    try:
        a, n = (float(part) for part in answer)
    except (TypeError, ValueError):
        return "Return two numbers: the true accuracy and the number of reviews."
    if not 0.5 < a < 1:
        return "The true accuracy must be above 0.5 and below 1."
    if not (n.is_integer() and 1000 <= n <= 10_000):
        return "The number of reviews must be a whole number from 1,000 to 10,000."
    if (coverage := interval_coverage(a, int(n))) >= 0.5:
        return f"The interval contains that accuracy for {coverage:.1%} of test sets."
    return None


PROBLEMS = [
    Exercise(
        two_challengers_p_values,
        hints=[
            "A challenger's wins and losses add up to the disagreements. What is their difference?"
        ],
        misconceptions=[
            ONE_SIDED,
            Misconception(
                "exactly this split",
                "The first is right. The second counts only the split that was seen, and a "
                "p-value includes all the more uneven ones.",
                {"range(fewer + 1)": "[fewer]"},
            ),
        ],
        within=0.001,
    ),
    Exercise(
        product_resample_mses,
        resample_cases,
        hints=["How many reviews should the resample `[0, 0, 1]` hold? How many are in `rows`?"],
        misconceptions=[
            Misconception(
                "mean of means",
                "That gives each drawn product the same weight, however many reviews it has. The "
                "MSE is a mean over reviews.",
                {
                    "squared_errors[rows].mean()": (
                        "np.mean([squared_errors[products == each].mean() for each in drawn])"
                    )
                },
            ),
        ],
        starts_as={
            "np.concatenate([np.flatnonzero(products == each) for each in drawn])": (
                "np.flatnonzero(np.isin(products, drawn))"
            )
        },
    ),
    Exercise(
        false_alarms_from_peeking,
        hints=["How many chances does the test get? How much data do two successive looks share?"],
        misconceptions=[
            Misconception(
                "one test",
                "That limit holds for one test, on a number of reviews that was fixed in advance.",
                lambda: 0.05,
            ),
            Misconception(
                "independent tests",
                "That would suit twenty independent tests, but each look reuses the earlier data.",
                lambda: 0.65,
            ),
        ],
    ),
    Exercise(
        interval_that_usually_misses,
        hints=["Which result gives the narrowest interval? When is that result likely?"],
        objection=objection_to_the_interval,
    ),
]
