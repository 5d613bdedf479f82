"""The analyzer's scikit-learn pipeline, and the settings that it tries."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from scipy.special import expit, logit
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.validation import check_is_fitted

from reviewlib.analyzer.cleaning import clean_text
from reviewlib.arguments.texts import many_texts
from reviewlib.core.linear import TOLERANCE
from reviewlib.fast.estimators import Pegasos
from reviewlib.fast.weighting import NaiveBayesWeights

FEW_REVIEWS = 2_000  # with fewer, even a term seen once is worth keeping
MANY_REVIEWS = 50_000


def candidates(n_reviews: int) -> tuple[Pipeline, dict[str, list[float]]]:
    """A pipeline from terms to a score, and the values to try for its learner's penalty."""
    steps = [
        ("common", CommonTerms(min_df=1 if n_reviews < FEW_REVIEWS else 2)),
        ("weights", NaiveBayesWeights()),
    ]
    # Pegasos is ten times quicker. But until its steps are small, its scores shift from one fit to
    # the next, which spoils their calibration.
    if n_reviews > MANY_REVIEWS:
        return Pipeline([*steps, ("learner", Pegasos())]), {"learner__L": [0.01, 0.003, 0.001]}
    learner = LogisticRegression(solver="newton-cg")
    return Pipeline([*steps, ("learner", learner)]), {"learner__C": [0.03, 0.1, 0.3, 1, 3]}


def clean_texts(texts: Iterable[str]) -> list[str]:
    return [clean_text(text) for text in many_texts(texts, "texts")]


def _text_column(step: Any, names: Any) -> list[str]:
    return ["text"]


def text_classifier(vectorizer: Any, classifier: Any) -> Pipeline:
    """The whole pipeline, from texts as they were written to a calibrated probability."""
    clean = FunctionTransformer(clean_texts, feature_names_out=_text_column)
    return Pipeline([("clean", clean), ("terms", vectorizer), ("classifier", classifier)])


def platt(scores: np.ndarray, is_positive: np.ndarray, weights: Any = None) -> tuple[float, float]:
    """The slope and intercept that turn these scores into log odds, by logistic regression."""
    mean, spread = scores.mean(), scores.std() + TOLERANCE
    standard = (scores[:, np.newaxis] - mean) / spread
    line = LogisticRegression(solver="newton-cholesky").fit(standard, is_positive, weights)
    slope = line.coef_[0, 0] / spread
    if slope <= 0:  # the scores say nothing, so every review gets the usual odds
        return 0.0, float(logit(np.average(is_positive, weights=weights)))
    return slope, line.intercept_[0] - slope * mean


def calibrated_fit(learner: Any, X: Any, labels: np.ndarray) -> float:
    """A scorer: minus the log loss that the learner's scores have once they are calibrated."""
    scores = learner.decision_function(X)
    slope, intercept = platt(scores, labels == 1)
    return -float(np.logaddexp(0, -labels * (slope * scores + intercept)).mean())


class CommonTerms(TransformerMixin, BaseEstimator):
    """Keep the columns that `min_df` training rows use, and at most the `max_terms` commonest.

    `BagOfWords` can do this too, but would have to read the texts again for every fold.
    """

    def __init__(self, min_df: int = 2, max_terms: int = 200_000) -> None:
        self.min_df = min_df
        self.max_terms = max_terms

    def fit(self, X: Any, y: Any = None) -> Self:
        counts = X.getnnz(axis=0)
        # Equally common terms stay or go as one.
        too_rare = np.sort(counts)[-self.max_terms - 1] if len(counts) > self.max_terms else 0
        self.columns_ = np.flatnonzero((counts >= self.min_df) & (counts > too_rare))
        if len(self.columns_) == 0:
            raise ValueError(
                "The reviews have no words in common. Check that the text column holds the reviews."
            )
        return self

    def transform(self, X: Any) -> Any:
        return X[:, self.columns_]


class Calibrated(ClassifierMixin, BaseEstimator):
    """A classifier whose scores are rescaled to log odds, by Platt's method.

    This is `CalibratedClassifierCV(ensemble=False)`, except that it can be given out-of-fold scores
    that are already known, and never reverses their order. A row with no known term gets the usual
    odds. If `balanced`, it predicts the positive class wherever that is likelier than usual, which
    gives the lowest balanced error rate.
    """

    def __init__(self, estimator: Any, balanced: bool = False) -> None:
        self.estimator = estimator
        self.balanced = balanced

    def fit(self, X: Any, y: Any, sample_weight: Any = None, *, out_of_fold: Any = None) -> Self:
        params = {} if sample_weight is None else {"learner__sample_weight": sample_weight}
        if out_of_fold is None:
            out_of_fold = cross_val_predict(
                self.estimator, X, y, method="decision_function", params=params
            )
        self.estimator_ = clone(self.estimator).fit(X, y, **params)
        self.classes_ = self.estimator_.classes_
        is_positive = np.asarray(y) == self.classes_[1]
        self.slope_, self.intercept_ = platt(out_of_fold, is_positive, sample_weight)
        self.usual_ = float(logit(np.average(is_positive, weights=sample_weight)))
        self.threshold_ = self.usual_ if self.balanced else 0.0
        return self

    def rescale(self, scores: Any) -> Any:
        """The learner's scores as log odds, less the threshold."""
        return self.slope_ * scores + self.intercept_ - self.threshold_

    def decision_function(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        scores = self.estimator_.decision_function(X)
        is_blank = scores == self.estimator_[-1].intercept_[0]
        return np.where(is_blank, self.usual_ - self.threshold_, self.rescale(scores))

    def predict_proba(self, X: Any) -> np.ndarray:
        positive = expit(self.decision_function(X) + self.threshold_)
        return np.column_stack([1 - positive, positive])

    def predict(self, X: Any) -> np.ndarray:
        is_positive = self.decision_function(X) > TOLERANCE
        return self.classes_[is_positive.astype(int)]
