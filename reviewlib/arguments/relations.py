"""Checks that involve several arguments at once."""

from typing import Any

import numpy as np

from reviewlib.arguments.arrays import numbers
from reviewlib.arguments.checking import checks
from reviewlib.arguments.kinds import SCORES, SMALL_ROWS


def spelt_alike(resamples: Any = None, **labels: Any) -> None:
    """Where labels are compared with `==`, a 0 does not equal a -1, and may be a tied score."""
    numeric = {
        name: a for name, value in labels.items() if (a := numbers(value, name)).dtype != bool
    }
    by_least = {float(array.min()): name for name, array in numeric.items()}
    if 0 in by_least and -1 in by_least:
        raise ValueError(
            f"{by_least[0]} holds 0 but {by_least[-1]} holds -1, and these are not equal. "
            "If 0 means negative, convert with 2 * y - 1."
        )


def enough_rows(targets: Any, k: int, **_: Any) -> None:
    if k > len(targets):
        raise ValueError(f"{len(targets)} rows cannot fill {k} folds. Choose a smaller k.")


def top_exists(scores: Any, k: int, **_: Any) -> None:
    if k > len(scores):
        raise ValueError(f"There is no top {k} of {len(scores)} examples. Choose a smaller k.")


def sizes_within_train(train: Any, sizes: Any, **_: Any) -> None:
    if (largest := max(sizes)) > len(train[1]):
        raise ValueError(f"sizes goes up to {largest}, but train has only {len(train[1])} rows.")


def both_labels(labels: Any, **_: Any) -> None:
    if len(np.unique(labels)) < 2:
        raise ValueError("labels must include both +1 and -1, or the prior odds are 0 or infinite.")


def within_steps(updates: Any, steps: int, **_: Any) -> None:
    if (last := max((t for t, *_ in updates), default=0)) > steps:
        raise ValueError(f"There is an update at step {last}, but steps is only {steps}.")


@checks(feature_matrix=SMALL_ROWS, targets=SCORES)
def _pair(feature_matrix: np.ndarray, targets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return feature_matrix, targets


def examples(value: Any, name: str) -> tuple[np.ndarray, np.ndarray]:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise TypeError(f"{name} must be a pair: (feature_matrix, targets).")
    return _pair(*value)
