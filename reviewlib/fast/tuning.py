"""The tuners of `core`, with a choice of row order and one joblib task for each value."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from reviewlib.arguments.checking import Array, checks
from reviewlib.arguments.kinds import TEST, TRAIN, VALIDATION
from reviewlib.arguments.scalars import candidates
from reviewlib.core import tuning


@checks(param_vals=candidates, **TRAIN, **VALIDATION)
def tune(
    train_fn: Callable,
    param_vals: Array,
    train_features: Any,
    train_labels: Array,
    val_features: Any,
    val_labels: Array,
    *,
    order: Sequence[int] | None = None,
    n_jobs: int | None = None,
) -> tuple[np.ndarray, np.ndarray]:
    """Training and validation accuracies of `train_fn(features, labels, value)` at each value.

    The values are tried one after another, unless `n_jobs` or `joblib.parallel_config` names
    several cores or a Dask cluster. `order`, if given, is passed on to `train_fn` by name.
    """
    train_fn = _in_order(train_fn, order)
    data = train_features, train_labels, val_features, val_labels
    pairs = Parallel(n_jobs)(delayed(tuning.tune)(train_fn, [value], *data) for value in param_vals)
    train_accs, val_accs = np.reshape(pairs, (-1, 2)).T
    return train_accs, val_accs


@checks(param_vals=candidates, **TRAIN, **VALIDATION, **TEST)
def tune_and_test(
    train_fn: Callable,
    param_vals: Array,
    train_features: Any,
    train_labels: Array,
    val_features: Any,
    val_labels: Array,
    test_features: Any,
    test_labels: Array,
    *,
    order: Sequence[int] | None = None,
) -> tuple[float, float]:
    """The value that does best on the validation set, and the test accuracy of its model.

    `order`, if given, is passed on to `train_fn` by name.
    """
    data = train_features, train_labels, val_features, val_labels, test_features, test_labels
    return tuning.tune_and_test(_in_order(train_fn, order), list(param_vals), *data)


def _in_order(train_fn: Callable, order: Sequence[int] | None) -> Callable:
    return train_fn if order is None else partial(train_fn, order=order)
