"""Rules for arrays. Each takes a value and its name, and returns the value in a standard form."""

from typing import Any

import numpy as np

MOST_DENSE_ENTRIES = 50_000_000  # 400 MB: the largest matrix that the plain regressions may build


def numbers(value: Any, name: str) -> np.ndarray:
    """`value` as an array of finite numbers."""
    try:
        array = np.asarray(value)
        if array.dtype.kind in "OSU":
            array = array.astype(float)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length. "
            "Turn texts into features first, for example with BagOfWords."
        ) from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}.")
    if isinstance(value, np.ndarray) and np.any(getattr(value, "mask", False)):
        raise ValueError(f"{name} has masked entries. Fill in or drop them.")
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity. Fill in or drop those entries.")
    return array


def floats(value: Any, name: str) -> np.ndarray:
    return numbers(value, name).astype(float, copy=False)


def flat(value: Any, name: str) -> np.ndarray:
    array = numbers(value, name)
    if array.ndim != 1:
        raise ValueError(
            f"{name} must be one-dimensional, but has shape {array.shape}. "
            "Flatten a single row or column with np.ravel."
        )
    if array.size == 0:
        raise ValueError(f"{name} is empty. Give at least one value.")
    return array


def vector(value: Any, name: str) -> np.ndarray:
    if hasattr(value, "toarray") and (value.ndim == 1 or value.shape[0] == 1):
        value = value.toarray().ravel()  # one row of a sparse matrix
    return flat(value, name).astype(float, copy=False)


def matrix(value: Any, name: str) -> Any:
    """A two-dimensional float array, or a CSR matrix if `value` is sparse."""
    sparse = hasattr(value, "tocsr")
    value = value.tocsr() if sparse else numbers(value, name)
    if sparse:
        numbers(value.data, name)
    if value.ndim != 2 or 0 in value.shape:
        raise ValueError(
            f"{name} needs one row per example and one column per feature, but has shape "
            f"{value.shape}. Write a single example as [[x1, x2, ...]]."
        )
    return value.astype(float, copy=False)


def dense_only(
    value: Any,
    name: str,
    advice: str = "Take a few rows and convert them, as in {name}[:100].toarray().",
) -> np.ndarray:
    # Converting silently could take gigabytes.
    if hasattr(value, "tocsr"):
        cause = f"{name} is sparse, but this function needs a dense array."
        raise TypeError(f"{cause} {advice.format(name=name)}")
    return matrix(value, name)


def dense_matrix(value: Any, name: str) -> np.ndarray:
    array = matrix(value, name)
    n_samples, n_features = array.shape
    is_sparse = hasattr(array, "toarray")
    if max(n_samples * is_sparse, n_features) * n_features > MOST_DENSE_ENTRIES:
        raise ValueError(
            f"{name} has shape {array.shape}, too large for this plain form. "
            "Use ridge_path. With lambdas=[0] it gives least squares."
        )
    return array.toarray() if is_sparse else array


def several_rows(value: Any, name: str) -> np.ndarray:
    """Rows that will each be compared with all the others, in one square table."""
    rows, most = dense_matrix(value, name), int(MOST_DENSE_ENTRIES**0.5)
    if not 2 <= len(rows) <= most:
        raise ValueError(
            f"{name} must have from 2 to {most:,} rows, but has {len(rows):,}. "
            "For more, use sklearn.neighbors.NearestNeighbors."
        )
    return rows


def counts_matrix(value: Any, name: str) -> Any:
    counts = matrix(value, name)
    if counts.min() < 0:
        raise ValueError(
            f"{name} must hold counts, but has negative entries. "
            "Give the bag of words itself, before any centring or signed weighting."
        )
    return counts


def binary_matrix(value: Any, name: str) -> Any:
    features = matrix(value, name)
    if not np.isin(features.data if hasattr(features, "tocsr") else features, [0, 1]).all():
        raise ValueError(f"{name} must hold only 0 and 1. Convert counts with `counts > 0`.")
    return features


def signs(value: Any, name: str) -> np.ndarray:
    array = flat(value, name)
    if array.dtype == bool or not (np.abs(array) == 1).all():
        raise ValueError(
            f"{name} must be +1 or -1, but holds {np.unique(array)[:5].tolist()}. "
            "Convert 0/1 labels with 2 * y - 1, and stars with np.where(stars > 3, 1, -1)."
        )
    return array.astype(int, copy=False)


def positives(value: Any, name: str) -> np.ndarray:
    """±1, 0/1 or boolean labels as booleans, true for the positive class."""
    array = flat(value, name)
    if array.dtype == bool:
        return array
    positive = array == 1
    if not any((positive | (array == negative)).all() for negative in (-1, 0)):
        raise ValueError(
            f"{name} must hold two classes, as ±1, 0/1 or booleans, but holds "
            f"{np.unique(array)[:5].tolist()}. Threshold scores or stars first, as in stars > 3."
        )
    return positive


def true_values(value: Any, name: str) -> np.ndarray:
    """Whole-number ratings are not copied to floats: subtracting float predictions does that."""
    array = flat(value, name)
    return array.astype(float, copy=False) if array.dtype.kind == "f" else array


def levelled(value: Any, name: str) -> np.ndarray:
    """Values that differ only by rounding are made equal, since R² divides by their variance."""
    array = flat(value, name)
    if array.dtype.kind != "f":
        return array
    rounding = 8 * np.finfo(array.dtype).eps * abs(array[0])
    if np.ptp(array[:100]) <= rounding and np.ptp(array) <= rounding:  # the first test is quick
        return np.full(len(array), np.median(array), dtype=float)
    return array.astype(float, copy=False)


def levelled_floats(value: Any, name: str) -> np.ndarray:
    return levelled(value, name).astype(float, copy=False)


def named_vectors(value: Any, name: str) -> dict[str, np.ndarray]:
    if not hasattr(value, "items") or len(value) == 0:
        raise TypeError(f"{name} must give each name a list of numbers, as in {{'a': [0.7, 0.8]}}.")
    return {key: vector(values, f"{name}[{key!r}]") for key, values in value.items()}


def ratings(value: Any, name: str) -> np.ndarray:
    array = vector(value, name)
    if array.min() < 1 or array.max() > 5:
        raise ValueError(
            f"{name} must be ratings from 1 to 5, but run from {array.min():g} to {array.max():g}. "
            "On another scale, choose the cut yourself: np.where(ratings > cut, 1, -1)."
        )
    return array


def probabilities(value: Any, name: str) -> np.ndarray:
    array = vector(value, name)
    if array.min() < 0 or array.max() > 1:
        raise ValueError(
            f"{name} must be probabilities, from 0 to 1, but run from {array.min():.3g} to "
            f"{array.max():.3g}. Pass logistic regression's scores through sigmoid first."
        )
    return array


def resampled_rows(value: Any, name: str) -> np.ndarray:
    rows = np.asarray(value)
    if rows.ndim != 2 or rows.size == 0 or rows.dtype.kind not in "iu" or rows.min() < 0:
        raise ValueError(
            f"{name} must be a table of row numbers, with one resample per row. "
            "Draw it with rng.integers(n, size=(1000, n))."
        )
    return rows


def table(value: Any, name: str) -> Any:
    if not hasattr(value, "iloc"):
        raise TypeError(
            f"{name} must be one pandas table, not a {type(value).__name__}. "
            "To split arrays or lists, take row numbers from split_indices."
        )
    return value
