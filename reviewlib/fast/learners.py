"""The three learners as functions, on the sparse kernel."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import sparse

from reviewlib.arguments.checking import Array, checks
from reviewlib.arguments.kinds import DATA
from reviewlib.arguments.scalars import non_negative, whole_number
from reviewlib.core.perceptrons import get_order
from reviewlib.fast.kernel import Training

Order = Sequence[int] | np.ndarray | None


@checks(**DATA, T=whole_number)
def perceptron(
    feature_matrix: Any, labels: Array, T: int, *, order: Order = None
) -> tuple[np.ndarray, float]:
    """θ and θ₀ after T passes of the perceptron over the rows in `order` (or `get_order`).

    The estimator `Perceptron` draws its order from `random_state`, so its weights differ.
    """
    return _train(Training(feature_matrix.shape[1]), feature_matrix, labels, T, order)


@checks(**DATA, T=whole_number)
def average_perceptron(
    feature_matrix: Any, labels: Array, T: int, *, order: Order = None
) -> tuple[np.ndarray, float]:
    """The mean of the perceptron's θ and θ₀ over every step of T passes."""
    return _train(Training(feature_matrix.shape[1], average=True), feature_matrix, labels, T, order)


@checks(**DATA, T=whole_number, L=non_negative)
def pegasos(
    feature_matrix: Any, labels: Array, T: int, L: float, *, order: Order = None
) -> tuple[np.ndarray, float]:
    """θ and θ₀ after T passes of Pegasos with regularisation `L` and step size 1/√t."""
    return _train(Training(feature_matrix.shape[1], L=L), feature_matrix, labels, T, order)


def _train(
    training: Training, feature_matrix: Any, labels: np.ndarray, T: int, order: Order
) -> tuple[np.ndarray, float]:
    rows = _default_order(len(labels)) if order is None else _row_numbers(order, len(labels))
    # Reordering once lets every pass read memory front to back.
    training.run(sparse.csr_matrix(feature_matrix)[rows], labels[rows], T)
    return training.model()


@lru_cache(maxsize=4)
def _default_order(n_samples: int) -> np.ndarray:
    # Python's shuffle takes as long as several passes, and tuning repeats it.
    return np.array(get_order(n_samples))


def _row_numbers(order: Order, n_samples: int) -> np.ndarray:
    rows = np.asarray(order)
    is_list_of_rows = rows.ndim == 1 and rows.size > 0 and rows.dtype.kind in "iu"
    if not is_list_of_rows or rows.min() < 0 or rows.max() >= n_samples:
        raise ValueError(f"order must be a list of row numbers from 0 to {n_samples - 1}.")
    return rows
