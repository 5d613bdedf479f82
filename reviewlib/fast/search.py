"""From texts to a tuned model, doing each piece of work only once."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.metrics import check_scoring
from sklearn.model_selection import ParameterGrid, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from sklearn.utils.parallel import Parallel, delayed
from sklearn.utils.validation import column_or_1d

from reviewlib.arguments.checking import Array, Sized, checks
from reviewlib.arguments.scalars import whole_number
from reviewlib.arguments.texts import many_texts

Settings = dict[str, Any]


class SearchResult(NamedTuple):
    """The winner, refitted on all the texts, and a table with a row for every candidate."""

    best_model: Pipeline
    best_params: Settings
    best_score: float
    scores: pd.DataFrame


def _texts_or_table(value: Any, name: str) -> Any:
    if sparse.issparse(value):
        return value.tocsr()
    is_numbers = isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype.kind in "biuf"
    if is_numbers or isinstance(value, pd.DataFrame):
        return value
    return np.array(many_texts(value, name), object)


# The pipeline's learner decides which labels will do.
@checks(
    texts=Sized(_texts_or_table, "examples"),
    labels=Sized(lambda value, name: column_or_1d(value), "examples"),
)
def grid_search(
    model: Pipeline,
    grid: Mapping[str, Sequence] | Sequence[Mapping[str, Sequence]],
    texts: Any,
    labels: Array,
    *,
    cv: Any = 5,
    scoring: str | Callable | None = None,
    also: str | Sequence[str] = (),
    refit: bool = True,
    n_jobs: int | None = None,
) -> SearchResult:
    """Tune a text pipeline by cross-validation, with the scores and winner of `GridSearchCV`.

    Features are built once for each fold and feature setting, not once for each candidate, and
    the book's learners share their passes between values of `T`. A fit that fails is an error.

    Parameters
    ----------
    model : Pipeline
        Steps that turn texts into features, then a learner. It is left as it was.
    grid : dict, or list of dicts
        The values to try, by `step__parameter` name, as for `GridSearchCV`.
    texts, labels
        The training examples. `texts` may be a DataFrame, if the first step picks its columns, as
        a `ColumnTransformer` does, or a matrix of features that were made beforehand.
    cv : int, splitter or list of (train, validation) row numbers, default=5
        The folds. For groups, pass `list(GroupKFold().split(texts, labels, groups))`.
    scoring : str or callable, optional
        One scikit-learn scorer. It is given the learner and the features. The default is the
        learner's own `score`.
    also : str or list of str, optional
        Further scorers, which have no say in the choice. Each adds a column `mean_<name>`.
    refit : bool, default=True
        If false, `best_model` has the winning settings but is not fitted.
    n_jobs : int, optional
        How many joblib workers to use, or -1 for all. The default follows `joblib.parallel_config`,
        which can also send the work to a Dask cluster.

    Returns
    -------
    SearchResult
        Its `scores` has the settings, `fold_1`, `fold_2`, ... and `mean_score`, in the order of
        `ParameterGrid`. On a tie the first candidate wins.
    """
    if not isinstance(model, Pipeline) or len(model) < 2:
        raise TypeError(
            "model must be a Pipeline that ends in a learner, such as "
            "make_pipeline(BagOfWords(), Pegasos())."
        )
    if isinstance(scoring, list | tuple | set | dict):
        raise TypeError("scoring must be a single scorer, such as 'balanced_accuracy'.")
    candidates = list(ParameterGrid(grid))
    if not candidates:
        raise ValueError("grid is empty. Give values to try, such as {'pegasos__L': [0.01, 0.1]}.")
    folds = list(check_cv(cv, labels, classifier=is_classifier(model)).split(texts, labels))

    learner = model.steps[-1][0]
    groups = _group(candidates, ignoring=lambda name: name.partition("__")[0] == learner)
    tasks = [(group, fold) for group in groups for fold in range(len(folds))]
    also = [also] if isinstance(also, str) else also
    scorers = [scoring, *also]
    results = Parallel(n_jobs)(
        delayed(_score_fold)(
            model, [candidates[i] for i in group], texts, labels, folds[fold], scorers
        )
        for group, fold in tasks
    )
    measured = np.empty((len(candidates), len(folds), len(scorers)))
    for (group, fold), result in zip(tasks, results):
        measured[group, fold] = result

    scores, *others = np.moveaxis(measured, 2, 0)
    means = scores.mean(axis=1)
    if np.isnan(means).all():
        raise ValueError("Every score is NaN. Use fewer folds, so that each holds both classes.")
    best = int(np.nanargmax(means))
    by_fold = {f"fold_{fold + 1}": scores[:, fold] for fold in range(len(folds))}
    table = pd.DataFrame(candidates).assign(**by_fold, mean_score=means)
    table = table.assign(
        **{f"mean_{name}": other.mean(axis=1) for name, other in zip(also, others)}
    )
    winner = _configure(model, candidates[best])
    if refit:
        winner.fit(texts, labels)
    return SearchResult(winner, candidates[best], float(means[best]), table)


def _score_fold(
    model: Pipeline,
    candidates: list[Settings],
    texts: Any,
    labels: np.ndarray,
    fold: tuple[np.ndarray, np.ndarray],
    scorers: list[str | Callable | None],
) -> np.ndarray:
    """One fold's scores for each of several candidates that have the same features."""
    train, validation = (np.arange(len(labels))[rows] for rows in fold)  # they may be masks
    features = _configure(model, candidates[0])[:-1]
    train_features = features.fit_transform(_safe_indexing(texts, train), labels[train])
    val_features = features.transform(_safe_indexing(texts, validation))
    scores = np.empty((len(candidates), len(scorers)))
    for i, learner in _fit_learners(model, candidates, train_features, labels[train]):
        for j, scoring in enumerate(scorers):
            scores[i, j] = check_scoring(learner, scoring)(
                learner, val_features, labels[validation]
            )
    return scores


def _fit_learners(
    model: Pipeline, candidates: list[Settings], features: Any, labels: np.ndarray
) -> Iterator[tuple[int, Any]]:
    """Each candidate's position with its fitted learner, which is good until the next is drawn."""
    learners = [_configure(model, settings)[-1] for settings in candidates]
    passes = f"{model.steps[-1][0]}__T"
    for group in _group(candidates, ignoring=lambda name: name == passes):
        if hasattr(learners[group[0]], "staged_fit"):
            group.sort(key=lambda i: whole_number(learners[i].T, "T"))
            T_values = [learners[i].T for i in group]
            yield from zip(group, learners[group[0]].staged_fit(features, labels, T_values))
        else:  # other libraries' learners may sort or scale their input in place
            yield from ((i, learners[i].fit(features.copy(), labels)) for i in group)


def _group(candidates: list[Settings], ignoring: Callable[[str], bool]) -> list[list[int]]:
    """The positions of the candidates that are alike, but for the settings to be ignored."""
    groups = defaultdict(list)
    for position, settings in enumerate(candidates):
        key = [(name, _key(value)) for name, value in settings.items() if not ignoring(name)]
        groups[frozenset(key)].append(position)
    return list(groups.values())


def _key(value: Any) -> Any:
    # Numbers do not keep their identity on the way to a worker. Lists of words cannot be hashed.
    return (type(value), value) if isinstance(value, Real | str) else id(value)


def _configure(model: Pipeline, settings: Settings) -> Pipeline:
    return clone(model).set_params(**clone(settings, safe=False))
