"""Tuning the pipeline, fitting it, and restating it as a weight for each term."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.isotonic import IsotonicRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import Pipeline

from reviewlib.analyzer.model import Linear, Scorer
from reviewlib.analyzer.pipeline import Calibrated, calibrated_fit, candidates
from reviewlib.analyzer.tables import Terms
from reviewlib.core.validation import deal_folds
from reviewlib.fast.estimators import Pegasos
from reviewlib.fast.search import grid_search

N_FOLDS = 5
TEST_FOLD = 0
ENOUGH_TO_CHOOSE = 800  # validation reviews of the rarer label
TUNING_SAMPLE = 100_000  # candidates learn from an even sample of a larger file
DECIMALS = 6
FEATURES = {False: "weighted bigrams", True: "weighted bigrams with titles"}


def choose_folds(groups: np.ndarray, labels: np.ndarray, seed: int) -> np.ndarray:
    """A fold for each review. Copies share one, and each has its share of both labels."""
    order = np.random.default_rng(seed).permutation(len(labels))
    # Dealing all of the rarer label first spreads it as evenly as it can be spread.
    order = order[np.argsort(labels[order] * np.sign(labels.sum() or 1), kind="stable")]
    folds = np.empty(len(labels), dtype=int)
    folds[order] = deal_folds(groups[order].astype(str).tolist(), N_FOLDS)
    if len(set(zip(folds, labels))) < 2 * N_FOLDS:
        raise ValueError(
            f"Too few reviews to train and test on: {np.sum(labels == 1):,} positive and "
            f"{np.sum(labels == -1):,} negative. Each kind needs {N_FOLDS} texts of its own at the "
            "very least, and near copies count as one."
        )
    return folds


def tune(terms: Terms, reviews: pd.DataFrame, titles: bool) -> tuple[Pipeline, pd.DataFrame]:
    """The pipeline with the least validation loss, not yet fitted, and every candidate's scores."""
    labels, folds, scored = (reviews[name].to_numpy() for name in ("label", "fold", "scored"))
    in_sample = np.arange(len(labels)) % (len(labels) // TUNING_SAMPLE + 1) == 0
    rounds = [
        ((folds != TEST_FOLD) & (folds != fold) & in_sample, (folds == fold) & scored)
        for fold in range(1, N_FOLDS)
    ]
    rarer_per_fold = reviews["label"][scored].value_counts().min() / N_FOLDS
    search = grid_search(
        *candidates(len(reviews)),
        terms.features(titles),
        labels,
        cv=rounds[: int(np.ceil(ENOUGH_TO_CHOOSE / rarer_per_fold))],
        scoring=calibrated_fit,
        also=["accuracy", "balanced_accuracy"],
        refit=False,
    )
    scores = search.scores
    learner, parameter, _ = _describe(search.best_model[-1])
    table = {"features": FEATURES[titles], "learner": learner, "parameter": parameter}
    return search.best_model, pd.DataFrame(
        table | {"value": scores.iloc[:, 0], "log loss": -scores["mean_score"]}
    ).assign(accuracy=scores["mean_accuracy"], BER=1 - scores["mean_balanced_accuracy"])


def _describe(learner: Any) -> tuple[str, str, float]:
    if isinstance(learner, Pegasos):
        return "Pegasos", "λ", learner.L
    return "logistic regression", "C", learner.C


class Fitted(NamedTuple):
    """One pipeline, fitted without the test reviews and then with them."""

    tested: Scorer
    final: Scorer
    classifier: Calibrated
    out_of_fold: np.ndarray  # each review's score from a fit that left it out


def train(
    pipeline: Pipeline, terms: Terms, reviews: pd.DataFrame, titles: bool, balanced: bool
) -> Fitted:
    X, labels, folds = terms.features(titles), reviews["label"].to_numpy(), reviews["fold"]
    learning = (folds != TEST_FOLD).to_numpy()
    scores = np.empty(len(labels))
    scores[learning] = cross_val_predict(
        pipeline,
        X[learning],
        labels[learning],
        cv=PredefinedSplit(folds[learning]),
        method="decision_function",
    )
    tested = Calibrated(pipeline, balanced).fit(
        X[learning], labels[learning], out_of_fold=scores[learning]
    )
    scores[~learning] = tested.estimator_.decision_function(X[~learning])
    final = Calibrated(pipeline, balanced).fit(X, labels, out_of_fold=scores)
    return Fitted(
        _as_scorer(tested, terms, titles, reviews[learning], scores[learning]),
        _as_scorer(final, terms, titles, reviews, scores),
        final,
        final.rescale(scores),
    )


def _as_scorer(
    classifier: Calibrated, terms: Terms, titles: bool, reviews: pd.DataFrame, scores: np.ndarray
) -> Scorer:
    common, weighting, learner = classifier.estimator_
    # A feature is 0 or its ratio, so the ratio can move into the weight.
    theta = np.round(classifier.slope_ * weighting.ratios_ * learner.coef_[0], DECIMALS)
    in_title, columns = np.divmod(common.columns_, len(terms.vectorizer.terms_))
    names = terms.vectorizer.terms_.take(columns).to_numpy(zero_copy_only=False)
    weights = (dict(zip(names[in_title == i], theta[in_title == i].tolist())) for i in (0, 1))
    offset = round(float(classifier.rescale(learner.intercept_[0])), DECIMALS)
    curve = None
    if "stars" in reviews:  # the mean rating at each score, made to rise with it
        steps = IsotonicRegression().fit(classifier.rescale(scores).round(1), reviews["stars"])
        curve = list(zip(*np.round([steps.X_thresholds_, steps.y_thresholds_], 3).tolist()))
    name, symbol, value = _describe(learner)
    description = f"{name} ({symbol} = {value:g}) on {FEATURES[titles]}"
    return Scorer(description, Linear(offset, *weights), star_curve=curve)
