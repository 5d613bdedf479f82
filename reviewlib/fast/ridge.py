"""Ridge regression at many values of λ, doing the work that they share only once."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, cg

from reviewlib.arguments.checking import Array, checks
from reviewlib.arguments.kinds import ROWS, SCORES
from reviewlib.arguments.scalars import penalties_or_zero
from reviewlib.fast.gram import gram_matrix

# The longest side of a Gram matrix that is worth forming. One of this size takes 72 MB.
LARGEST_GRAM = 3000
# The iterative solver stops when the gradient has fallen to this fraction of its first length.
GRADIENT_TOLERANCE = 1e-10
STEPS_PER_UNKNOWN = 20


@checks(feature_matrix=ROWS, targets=SCORES, lambdas=penalties_or_zero)
def ridge_path(
    feature_matrix: Any, targets: Array, lambdas: Array
) -> list[tuple[np.ndarray, float]]:
    """For each λ, the θ and θ₀ that minimise the sum of squared errors plus λ‖θ‖².

    λ is the `alpha` of scikit-learn's `Ridge`, and the offset is not penalised. λ = 0 gives least
    squares, with the shortest θ if several fit equally well. A sparse matrix stays sparse.

    With over 3,000 rows and 3,000 columns the solver is iterative. It raises a `ValueError` if λ is
    too small for features whose scales differ widely.
    """
    feature_means = np.ones(len(targets)) @ feature_matrix / len(targets)
    # Centring removes the offset from the problem. It would also fill in every zero of a sparse
    # matrix, so there the solvers work with X and `shift`, and never form X - shift.
    if sparse.issparse(feature_matrix):
        X, shift = feature_matrix, feature_means
    else:
        X, shift = feature_matrix - feature_means, np.zeros_like(feature_means)

    n_samples, n_features = X.shape
    if min(n_samples, n_features) > LARGEST_GRAM:
        solver = _solve_iteratively
    else:
        solver = _solve_tall if n_samples >= n_features else _solve_wide
    thetas = solver(X, shift, targets - targets.mean(), list(lambdas))
    return [(theta, float(targets.mean() - feature_means @ theta)) for theta in thetas]


def _solve_tall(
    X: Any, shift: np.ndarray, targets: np.ndarray, lambdas: Sequence[float]
) -> Iterator[np.ndarray]:
    """θ = (XᵀX + λI)⁻¹ Xᵀr, with one equation per feature."""
    gram = gram_matrix(X)
    sizes = gram.diagonal().copy()
    gram -= np.outer(len(targets) * shift, shift)
    return _solve_each(gram, sizes, X.T @ targets - shift * targets.sum(), lambdas)


def _solve_wide(
    X: Any, shift: np.ndarray, targets: np.ndarray, lambdas: Sequence[float]
) -> Iterator[np.ndarray]:
    """θ = Xᵀ (XXᵀ + λI)⁻¹ r, which is the same θ with one equation per example."""
    gram = gram_matrix(X.T)
    sizes = gram.diagonal().copy()
    overlaps = X @ shift
    gram -= np.add.outer(overlaps, overlaps - shift @ shift)
    for row_weights in _solve_each(gram, sizes, targets, lambdas):
        yield X.T @ row_weights - shift * row_weights.sum()


def _solve_each(
    gram: np.ndarray, sizes: np.ndarray, right_side: np.ndarray, lambdas: Sequence[float]
) -> Iterator[np.ndarray]:
    """Solve (gram + λI) w = right_side. Rounding errors in `gram` are in proportion to `sizes`."""
    spectrum = None
    penalised = np.empty_like(gram, order="F")  # the order in which LAPACK can work in place
    for L in lambdas:
        penalised[:] = gram.T  # the same symmetric matrix, but a straight copy of memory
        np.fill_diagonal(penalised, gram.diagonal() + L)
        factor, failed = linalg.lapack.dpotrf(penalised, lower=True, clean=False, overwrite_a=True)
        if not failed and (factor.diagonal() ** 2 > 1e-9 * sizes).all():
            yield linalg.cho_solve((factor, True), right_side, check_finite=False)
            continue
        # Singular, or too nearly so: give no weight to the directions that are only rounding.
        values, vectors = spectrum = spectrum or linalg.eigh(gram, driver="evd")
        real = values > 16 * np.finfo(float).eps * sizes.sum()
        yield vectors[:, real] @ (right_side @ vectors[:, real] / (values[real] + L))


def _solve_iteratively(
    X: Any, shift: np.ndarray, targets: np.ndarray, lambdas: Sequence[float]
) -> Iterator[np.ndarray]:
    """SciPy's conjugate gradients, which needs only products with X. Each λ starts the next."""
    transposed = X.T
    right_side = transposed @ targets - shift * targets.sum()
    # Not X.power(2), which first sorts the caller's matrix in place.
    sizes = np.ones(len(targets)) @ (X.multiply(X) if sparse.issparse(X) else X**2)

    def product(weights: np.ndarray, L: float, scales: np.ndarray | float = 1.0) -> np.ndarray:
        theta = scales * weights
        scores = X @ theta - shift @ theta
        return scales * (transposed @ scores - shift * scores.sum() + L * theta)

    limits = {"rtol": GRADIENT_TOLERANCE, "maxiter": STEPS_PER_UNKNOWN * min(X.shape) + 1}
    thetas, theta = {}, np.zeros(len(shift))
    for L in sorted(set(lambdas), reverse=True):
        scales = _column_scales(sizes, len(targets), L)
        system = LinearOperator(
            (len(shift),) * 2, partial(product, L=L, scales=scales), dtype=float
        )
        weights, unfinished = cg(system, scales * right_side, theta / scales, **limits)
        thetas[L] = theta = scales * weights
        # Judge each feature on its own scale, or a huge one could hide that the rest are wrong.
        allowed = 1e-6 * np.sqrt((sizes + L) * (targets @ targets))
        if unfinished or np.any(np.abs(product(theta, L) - right_side) > allowed):
            raise ValueError(
                f"Ridge regression did not converge at λ = {L:g}. "
                "Use a larger λ, or put the features on similar scales."
            )
    return (thetas[L] for L in lambdas)


def _column_scales(sizes: np.ndarray, n_samples: int, L: float) -> np.ndarray:
    """Factors that even out the columns' sums of squares, so that the solver takes fewer steps."""
    typical = np.median(sizes[sizes > 0]) if sizes.any() else np.inf
    if 1e-5 * typical > L:  # With next to no penalty, they would lead away from the shortest θ.
        return np.ones(len(sizes))
    # Where most words are rare, evening them out takes more steps, so shrink only huge columns.
    is_very_wide = np.count_nonzero(sizes) > 2 * n_samples
    return 1 / np.sqrt(np.maximum(sizes + L, n_samples * typical if is_very_wide else 0))
