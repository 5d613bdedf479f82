"""Pieces for declaring exercises, and above all their test cases.

Every number is a multiple of a half, so sums and products are exact: a tie is a true tie, and
anything else is far from one. The numbers are also easy to work by hand.
"""

from collections.abc import Callable, Iterator

import numpy as np

from reviewlib.tutor.exercise import Edits, Misconception

# Right answers may treat a near tie differently from the solution.
OTHER_TOLERANCES = [{"TOLERANCE": "0"}, {"TOLERANCE": "1e-4"}]


def in_any_form(name: str, explanation: str, *forms: Edits | Callable) -> list[Misconception]:
    """One wrong idea, which gives different results depending on how it is written."""
    return [Misconception(name, explanation, form) for form in forms]


def halves(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """Random multiples of 0.5, from -3 to 3."""
    return rng.integers(-6, 7, size=shape) / 2


def random_labels(rng: np.random.Generator, n_samples: int) -> np.ndarray:
    return rng.choice([-1, 1], size=n_samples)


def random_stars(rng: np.random.Generator, n_samples: int) -> np.ndarray:
    return rng.integers(1, 6, n_samples).astype(float)


def shapes(repeats: int = 3) -> Iterator[tuple[int, int]]:
    """Numbers of rows and columns: tiny, tall, wide and square."""
    for shape in [(1, 1), (1, 2), (2, 1), (2, 2), (3, 2), (2, 3), (5, 3), (8, 4)]:
        yield from [shape] * repeats
