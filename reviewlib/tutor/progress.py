"""How close a wrong run is to the solution's, which tells the search which edits to build on."""

from typing import Any

import numpy as np

from reviewlib.tutor.compare import difference
from reviewlib.tutor.outcome import Outcome


def progress(wanted: Outcome, milestones: set, outcome: Outcome, seen: list) -> np.ndarray:
    """How much is right: of the values that the solution passes through, and of the result.

    The first notices that one mistake is mended while a later one still spoils the result.
    """
    passed = fingerprints([*seen, outcome.value])
    on_the_way = len(milestones & passed) / (len(milestones) + 0.3 * len(passed - milestones) or 1)
    if outcome.error:
        return np.array([2 * on_the_way, 0])
    has_form = difference(wanted.value, outcome.value) != "form"
    behaves = 0.2 + 0.2 * has_form + 0.3 * (not outcome.changed)
    return np.array([2 * on_the_way, behaves + _share_right(wanted.value, outcome.value)])


def fingerprints(values: list) -> set:
    """The numbers and words in these values. Arrays are taken apart, so that a loop can match."""
    found: set = set()
    for value in values[:400]:
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
            items = np.round(value.astype(float), 6).ravel().tolist()
            found.update(items, [tuple(items)])
        elif isinstance(value, int | float | np.number):
            found.add(value if isinstance(value, int) else round(float(value), 6))
        elif isinstance(value, str):
            found.add(value)
        elif isinstance(value, list | tuple):
            found |= fingerprints([item for item in value if not isinstance(item, list | tuple)])
    return found


def _share_right(wanted: Any, given: Any) -> float:
    if difference(wanted, given) is None:
        return 1.0
    if not (_has_parts(wanted) and _has_parts(given) and len(wanted)):
        return 0.0
    return sum(map(_share_right, wanted, given)) / max(len(wanted), len(given))


def _has_parts(value: Any) -> bool:
    return isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim > 0)
