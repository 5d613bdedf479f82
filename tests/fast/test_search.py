import re

import joblib
import nbformat
import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

import reviewlib as rl
from reviewlib.fast.kernel import Training
from reviewlib.files import CHAPTERS
from tests.fast.strategies import made_up_reviews

TEXTS, LABELS = made_up_reviews(120)
MODEL = make_pipeline(rl.BagOfWords(), rl.Pegasos())
GRID = {
    "bagofwords__ngram_range": [(1, 1), (1, 2)],
    "pegasos__T": [5, 1, 2],
    "pegasos__L": np.array([0.01, 1, 10]),
}
STEPS = Pipeline([("bag", rl.BagOfWords()), ("weigh", "passthrough"), ("learn", rl.Perceptron())])
SEARCHES = {
    "features and learner": (MODEL, GRID, LABELS, {"cv": 3}),
    "nothing to vary": (MODEL, {}, LABELS, {}),
    "a tie": (MODEL, {"bagofwords__max_features": [900, 800]}, LABELS, {"cv": 2}),
    "whole steps": (
        STEPS,
        [
            {"learn": [rl.AveragePerceptron(), rl.Pegasos()], "learn__T": [3, 1]},
            {"learn": [LogisticRegression()], "weigh": ["passthrough", TfidfTransformer()]},
            {"bag__stop_words": [["ba"], ["ba", "ce"]]},
        ],
        np.where(LABELS == 1, "good", "bad"),
        {"cv": KFold(2, shuffle=True, random_state=0), "scoring": "roc_auc"},
    ),
    "regression on one split": (
        make_pipeline(rl.BagOfWords(), Ridge()),
        {"ridge__alpha": [100, 1]},
        LABELS * 1.5,
        {"cv": [(np.arange(80), np.arange(80, 120))]},
    ),
}


@pytest.mark.parametrize(("model", "grid", "labels", "options"), SEARCHES.values(), ids=SEARCHES)
def test_equals_grid_search_cv(model, grid, labels, options):
    before = joblib.hash((model, grid))
    ours = rl.grid_search(model, grid, TEXTS, labels, **options)
    assert joblib.hash((model, grid)) == before
    theirs = GridSearchCV(model, grid, error_score="raise", **options).fit(TEXTS, labels)
    for fold in range(theirs.n_splits_):
        expected = theirs.cv_results_[f"split{fold}_test_score"]
        np.testing.assert_array_equal(ours.scores[f"fold_{fold + 1}"], expected)
    assert (ours.best_params, ours.best_score) == (theirs.best_params_, theirs.best_score_)
    np.testing.assert_array_equal(ours.best_model[-1].coef_, theirs.best_estimator_[-1].coef_)


def test_a_matrix_further_scorers_and_no_refit():
    X, grid = rl.BagOfWords().fit_transform(TEXTS), {"pegasos__L": [0.01, 1]}
    model = make_pipeline(rl.NaiveBayesWeights(), rl.Pegasos())
    ours = rl.grid_search(model, grid, X, LABELS, cv=3, also=["roc_auc"], refit=False)
    theirs = GridSearchCV(model, grid, cv=3, scoring=["accuracy", "roc_auc"], refit=False)
    results = theirs.fit(X, LABELS).cv_results_
    np.testing.assert_allclose(ours.scores["mean_score"], results["mean_test_accuracy"])
    np.testing.assert_allclose(ours.scores["mean_roc_auc"], results["mean_test_roc_auc"])
    assert not hasattr(ours.best_model[-1], "coef_")


def test_no_work_is_repeated(monkeypatch):
    fits, passes = [], []
    fit_transform, run = rl.BagOfWords.fit_transform, Training.run
    monkeypatch.setattr(
        rl.BagOfWords, "fit_transform", lambda *args: fits.append(1) or fit_transform(*args)
    )
    monkeypatch.setattr(Training, "run", lambda *args: passes.append(args[3]) or run(*args))
    result = rl.grid_search(MODEL, GRID, TEXTS, LABELS, cv=3)
    assert len(fits) == 3 * 2 + 1  # each fold and feature setting, and the winner
    assert sum(passes) == 3 * 2 * 3 * 5 + result.best_params["pegasos__T"]


@pytest.mark.slow
def test_local_cores_give_identical_results():
    alone, shared = (rl.grid_search(MODEL, GRID, TEXTS, LABELS, cv=2, n_jobs=n) for n in (1, 2))
    pd.testing.assert_frame_equal(shared.scores, alone.scores, check_exact=True)


@pytest.mark.slow
def test_a_dask_cluster_gives_identical_results(cluster):
    from dask.distributed import get_task_stream

    alone = rl.grid_search(MODEL, GRID, TEXTS, LABELS, cv=3)
    with get_task_stream(cluster) as tasks, joblib.parallel_config(backend="dask"):
        shared = rl.grid_search(MODEL, GRID, TEXTS, LABELS, cv=3)
    assert any("_score_fold" in task["key"] for task in tasks.data)
    pd.testing.assert_frame_equal(shared.scores, alone.scores, check_exact=True)
    np.testing.assert_array_equal(shared.best_model[-1].coef_, alone.best_model[-1].coef_)


@pytest.mark.slow
def test_the_cluster_listing_in_the_book_runs():
    pytest.importorskip("dask.distributed")
    cells = nbformat.read(CHAPTERS / "16_making_it_fast.ipynb", 4).cells
    (listing,) = re.findall(r"```python\n(from dask.*?)```", "".join(c.source for c in cells), re.S)
    train = pd.DataFrame({"text": TEXTS, "label": LABELS})
    names = {"rl": rl, "model": MODEL, "grid": GRID, "train": train}
    exec(listing, names)
    alone = rl.grid_search(MODEL, GRID, TEXTS, LABELS, cv=3)
    pd.testing.assert_frame_equal(names["search"].scores, alone.scores, check_exact=True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"model": rl.Pegasos()}, "must be a Pipeline"),
        ({"grid": {"L": [1]}}, "Invalid parameter 'L'"),
        ({"grid": []}, "grid is empty"),
        ({"grid": {"pegasos__T": [1, "2"]}}, "T must be a whole number"),
        ({"texts": "one text"}, "not one string"),
        ({"labels": LABELS[1:]}, "must match"),
        ({"scoring": ["accuracy", "f1"]}, "single scorer"),
        ({"scoring": lambda *_: np.nan}, "Every score is NaN"),
    ],
)
def test_bad_input_is_refused(changes, message):
    arguments = {"model": MODEL, "grid": {}, "texts": TEXTS, "labels": LABELS} | changes
    with pytest.raises((TypeError, ValueError), match=message):
        rl.grid_search(**arguments)


def test_a_table_is_searched_as_grid_search_cv_searches_it():
    texts, labels = made_up_reviews(80)
    table = pd.DataFrame({"text": texts, "title": texts[::-1]}, index=np.arange(80)[::-1])
    columns = make_column_transformer((rl.BagOfWords(), "text"), (rl.BagOfWords(), "title"))
    model, grid = make_pipeline(columns, rl.Pegasos()), {"pegasos__L": [0.01, 1]}
    ours = rl.grid_search(model, grid, table, labels, cv=2)
    theirs = GridSearchCV(model, grid, cv=2).fit(table, labels)
    np.testing.assert_allclose(ours.scores["mean_score"], theirs.cv_results_["mean_test_score"])
    np.testing.assert_array_equal(ours.best_model.predict(table), theirs.predict(table))


def test_a_dense_matrix_and_one_further_scorer():
    X = np.random.default_rng(0).normal(size=(40, 3))
    y = np.where(X[:, 0] > 0, 1, -1)
    model, grid = make_pipeline(StandardScaler(), rl.Pegasos()), {"pegasos__L": [0.01, 1]}
    scores = rl.grid_search(model, grid, X, y, cv=2, also="accuracy").scores
    expected = GridSearchCV(model, grid, cv=2).fit(X, y).cv_results_["mean_test_score"]
    assert list(scores["mean_score"]) == list(scores["mean_accuracy"]) == list(expected)
