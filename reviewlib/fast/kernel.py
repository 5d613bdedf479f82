"""One compiled training loop for the perceptron, the averaged perceptron and Pegasos.

A step costs only as much as its row has non-zero entries, thanks to two rewrites:

* θ is kept as `scale * weights`, so shrinking all of θ is one multiplication.
* An update at step t is missing from the t - 1 earlier values of θ. Summing each update times
  t - 1 in `lag` gives the mean of θ over all steps as θ - lag / steps.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numba import njit

from reviewlib.core.linear import TOLERANCE

# Python cannot hear Ctrl-C during a compiled call, so each does about this many entries.
ENTRIES_PER_CALL = 50_000_000


@njit
def _value(values: np.ndarray | None, position: Any) -> float:
    # numba settles this test as it compiles, so binary features skip a load and a multiplication.
    return 1.0 if values is None else values[position]


@njit(cache=True, nogil=True, error_model="numpy")
def run_passes(
    starts: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray | None,
    labels: np.ndarray,
    sample_weights: np.ndarray | None,
    passes: int,
    hinge: bool,
    L: float,
    average: bool,
    weights: np.ndarray,
    lag: np.ndarray,
    scale: float,
    steps: int,
) -> float:
    """Visit the CSR rows in turn, updating `weights` and `lag`. Return the new scale.

    `values` and `sample_weights` are None if they are all 1. The last entries of `weights` and
    `lag` belong to the offset, which is never scaled.
    """
    threshold = (1.0 if hinge else 0.0) + TOLERANCE
    one, two, three, four = np.uint64(1), np.uint64(2), np.uint64(3), np.uint64(4)
    offset = weights[-1]
    for _ in range(passes):
        for row in range(len(labels)):
            # Unsigned positions spare numba a test for negative indices on every access.
            start, stop = np.uint64(starts[row]), np.uint64(starts[row + 1])
            # Four partial sums let the processor overlap the additions.
            a = b = c = d = 0.0
            j = start
            while j + four <= stop:
                a += weights[columns[j]] * _value(values, j)
                b += weights[columns[j + one]] * _value(values, j + one)
                c += weights[columns[j + two]] * _value(values, j + two)
                d += weights[columns[j + three]] * _value(values, j + three)
                j += four
            # Up to three entries are left. Masking the absent ones beats a loop of unknown length.
            if start < stop:
                last = stop - one
                p, q, r = min(j, last), min(j + one, last), min(j + two, last)
                a += weights[columns[p]] * _value(values, p) * (j < stop)
                b += weights[columns[q]] * _value(values, q) * (j + one < stop)
                c += weights[columns[r]] * _value(values, r) * (j + two < stop)
            margin = labels[row] * (scale * ((a + b) + (c + d)) + offset)

            steps += 1
            eta = 1.0
            if hinge:
                eta = 1.0 / np.sqrt(steps)
                scale *= 1.0 - eta * L
                # The factor can be zero or negative. Absorb it before it under- or overflows.
                if not 1e-30 < abs(scale) < 1e30:
                    for column in range(len(weights)):
                        weights[column] *= scale
                    scale = 1.0
            if margin <= threshold:
                update = eta * labels[row] * _value(sample_weights, row)
                offset += update
                scaled_update = update / scale
                for entry in range(start, stop):
                    weights[columns[entry]] += scaled_update * _value(values, entry)
                if average:
                    late_update = (steps - 1) * update
                    lag[-1] += late_update
                    for entry in range(start, stop):
                        lag[columns[entry]] += late_update * _value(values, entry)
    weights[-1] = offset
    return scale


@dataclass
class Training:
    """A learner part-way through training. `L` is None for the two perceptrons."""

    n_features: int
    L: float | None = None
    average: bool = False

    def __post_init__(self) -> None:
        self.weights = np.zeros(self.n_features + 1)
        self.lag = np.zeros(self.n_features + 1 if self.average else 0)
        self.scale = 1.0
        self.steps = 0

    def run(
        self, rows: Any, labels: np.ndarray, passes: int, sample_weights: np.ndarray | None = None
    ) -> None:
        """Carry on for `passes` passes over the CSR matrix `rows`, top to bottom."""
        examples: tuple[Any, Any, Any, Any, Any] = (
            rows.indptr,
            rows.indices.view(f"u{rows.indices.itemsize}"),
            None if (rows.data == 1).all() else rows.data,
            labels.astype(float),
            sample_weights,
        )
        rule = self.L is not None, self.L or 0.0, self.average
        passes_per_call = ENTRIES_PER_CALL // (rows.nnz + len(labels) + 1) + 1
        for done in range(0, passes, passes_per_call):
            now = min(passes_per_call, passes - done)
            self.scale = run_passes(
                *examples, now, *rule, self.weights, self.lag, self.scale, self.steps
            )
            self.steps += now * len(labels)

    def model(self) -> tuple[np.ndarray, float]:
        """θ and θ₀ as they now stand."""
        weights = self.weights - self.lag / self.steps if self.average else self.weights
        with np.errstate(over="ignore"):
            theta = self.scale * weights[:-1] + 0.0  # adding zero turns -0.0 into 0.0
        if not np.isfinite(theta).all():
            raise ValueError(
                "The weights overflowed. Scale the features down or, for Pegasos, lower L: "
                "while η·L is above 2, each shrink makes θ longer."
            )
        return theta, float(weights[-1])
