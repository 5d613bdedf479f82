"""The three learners as scikit-learn classifiers, on the sparse kernel."""

from collections.abc import Iterable, Iterator
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state
from sklearn.utils.class_weight import compute_class_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from reviewlib.arguments.arrays import vector
from reviewlib.arguments.checking import require_in_step
from reviewlib.arguments.scalars import non_negative, whole_number
from reviewlib.core.linear import TOLERANCE, decision_scores
from reviewlib.fast.kernel import Training


class _LinearLearner(ClassifierMixin, BaseEstimator):
    def __init__(
        self,
        T: int = 10,
        shuffle: bool = True,
        random_state: Any = 0,
        class_weight: dict | str | None = None,
    ) -> None:
        self.T = T
        self.shuffle = shuffle
        self.random_state = random_state
        self.class_weight = class_weight

    def _start(self, n_features: int) -> Training:
        raise NotImplementedError

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Train from zero, for `T` passes. `y` holds any two classes; the larger is positive.

        A row's `sample_weight` multiplies the size of its updates. As in `SGDClassifier`, a row of
        weight zero still counts as a step, so to leave a row out, drop it.
        """
        return next(self.staged_fit(X, y, [self.T], sample_weight))

    def staged_fit(
        self, X: Any, y: Any, T_values: Iterable[int], sample_weight: Any = None
    ) -> Iterator[Self]:
        """Yield this learner as `fit` would leave it at each of the rising `T_values`.

        Each stage carries on from the one before, so all together cost no more than the last.
        """
        stops = [whole_number(T, "T") for T in T_values]
        if stops != sorted(stops):
            raise ValueError(f"T_values must rise, but they are {stops}. Sort them first.")
        rows, y, classes = self._validate(X, y, sample_weight, reset=True)
        self._begin(classes)
        weights = self._weights(y, sample_weight)
        if weights is not None and not weights.any():
            raise ValueError("Every row has weight zero, by sample_weight or by class_weight.")
        if self.shuffle:
            order = check_random_state(self.random_state).permutation(len(y))
            rows, y, weights = rows[order], y[order], None if weights is None else weights[order]
        for done, stop in zip([0, *stops], stops):
            yield self._learn(rows, y, weights, stop - done)

    def partial_fit(self, X: Any, y: Any, classes: Any = None, sample_weight: Any = None) -> Self:
        """Carry on for one pass over these rows, in the order given, whatever `T` and `shuffle`.

        Name both `classes` on the first call, unless both occur in `y`.
        """
        if self.class_weight == "balanced":
            raise ValueError(
                "class_weight='balanced' needs all the labels at once, and partial_fit sees only "
                "a batch. Give the weights as a dictionary, such as {-1: 3, 1: 1}."
            )
        first_call = not hasattr(self, "classes_")
        rows, y, seen = self._validate(X, y, sample_weight, reset=first_call)
        named = seen if classes is None else np.unique(classes)
        if first_call:
            self._begin(named)
        self._require_known(np.union1d(seen, named))
        return self._learn(rows, y, self._weights(y, sample_weight), passes=1)

    def decision_function(self, X: Any) -> np.ndarray:
        """The score θ·x + θ₀ of each row."""
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", reset=False)
        return decision_scores(X, self.coef_[0], self.intercept_[0])

    def predict(self, X: Any) -> np.ndarray:
        """The positive class where the score is above zero, and the other class elsewhere."""
        is_positive = self.decision_function(X) > TOLERANCE
        return self.classes_[is_positive.astype(int)]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy on these rows. `y` must spell the classes as the training labels did."""
        check_is_fitted(self)
        require_in_step({"X": X, "y": y, "sample_weight": sample_weight})
        self._require_known(np.unique(y))
        return super().score(X, y, sample_weight)

    def _require_known(self, labels: np.ndarray) -> None:
        if (unknown := np.setdiff1d(labels, self.classes_)).size:
            raise ValueError(f"The labels {unknown} are not among the classes {self.classes_}.")

    def _validate(
        self, X: Any, y: Any, sample_weight: Any, reset: bool
    ) -> tuple[Any, np.ndarray, np.ndarray]:
        """`X` as a CSR matrix, `y` as an array, and the classes in `y`."""
        require_in_step({"X": X, "y": y, "sample_weight": sample_weight})
        X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64, reset=reset)
        if y.dtype.kind not in "biu":  # whole numbers always pass, and the check is slow
            check_classification_targets(y)
        return X if sparse.issparse(X) else sparse.csr_matrix(X), y, np.unique(y)

    def _begin(self, classes: np.ndarray) -> None:
        if len(classes) > 2:
            raise ValueError(
                f"Only binary classification is supported. y holds {len(classes)} classes: "
                "threshold it, or wrap this learner in OneVsRestClassifier."
            )
        if len(classes) < 2:
            raise ValueError(
                "y holds only one class. Give examples of both, or pass classes= to partial_fit."
            )
        self._training = self._start(self.n_features_in_)
        self.classes_ = classes

    def _weights(self, y: np.ndarray, sample_weight: Any) -> np.ndarray | None:
        """The weight of each row: its own, times that of its class. None if there are none."""
        if sample_weight is None and self.class_weight is None:
            return None
        weights = np.ones(len(y))
        if sample_weight is not None:
            weights = vector(sample_weight, "sample_weight")
            if len(weights) != len(y) or weights.min() < 0:
                raise ValueError(f"sample_weight must hold {len(y)} weights, none below zero.")
        if self.class_weight is not None:
            by_class = compute_class_weight(self.class_weight, classes=self.classes_, y=y)
            if not (np.isfinite(by_class).all() and by_class.min() >= 0 and by_class.any()):
                raise ValueError(
                    "class_weight must hold finite weights, none below zero and not all zero, "
                    f"but is {self.class_weight}."
                )
            weights = weights * by_class[np.searchsorted(self.classes_, y)]
        return weights

    def _learn(self, rows: Any, y: np.ndarray, weights: np.ndarray | None, passes: int) -> Self:
        self._training.run(rows, 2.0 * (y == self.classes_[1]) - 1, passes, weights)
        theta, theta_0 = self._training.model()
        self.coef_, self.intercept_ = theta[np.newaxis], np.array([theta_0])
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.sparse = True
        return tags


class Perceptron(_LinearLearner):
    """The perceptron. After fitting, θ is `coef_[0]` and θ₀ is `intercept_[0]`.

    Parameters
    ----------
    T : int, default=10
        The number of passes.
    shuffle : bool, default=True
        Visit the rows in one shuffled order, the same in each pass. If false, go top to bottom.
    random_state : int, RandomState or None, default=0
        Draws that order. It is not the course's `get_order`, which the function `perceptron`
        follows, so the two give different weights. To make them agree, put the rows in the order
        of `get_order` and pass `shuffle=False`.
    class_weight : dict or "balanced", optional
        Multiplies the updates of each class. "balanced" gives both classes the same total weight.
    """

    def _start(self, n_features: int) -> Training:
        return Training(n_features)


class AveragePerceptron(_LinearLearner):
    """The perceptron, averaged over all its steps. Its parameters are those of `Perceptron`."""

    def _start(self, n_features: int) -> Training:
        return Training(n_features, average=True)


class Pegasos(_LinearLearner):
    """Pegasos with step size 1/√t. `L` is λ; the other parameters are those of `Perceptron`."""

    def __init__(
        self,
        T: int = 10,
        L: float = 0.01,
        shuffle: bool = True,
        random_state: Any = 0,
        class_weight: dict | str | None = None,
    ) -> None:
        super().__init__(T, shuffle, random_state, class_weight)
        self.L = L

    def _start(self, n_features: int) -> Training:
        return Training(n_features, L=non_negative(self.L, "L"))
