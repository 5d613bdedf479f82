import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import SGDClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_class_weight_classifiers, parametrize_with_checks

import reviewlib as rl
from tests.fast.strategies import (
    LEARNER_IDS,
    LEARNERS,
    assert_same_model,
    made_up_reviews,
    problems,
)

each_learner = pytest.mark.parametrize(
    ("function", "plain", "Estimator", "extra"), LEARNERS, ids=LEARNER_IDS
)


def model_of(estimator):
    return estimator.coef_[0], estimator.intercept_[0]


# As for scikit-learn's own Perceptron: one step of twice the size is not two steps.
NOT_TRUE_OF_STEPWISE_LEARNERS = {
    f"check_sample_weight_equivalence_on_{kind}_data": "a weight is not a repeated row"
    for kind in ("dense", "sparse")
} | {"check_class_weight_classifiers": "it asks for 1,000 passes as max_iter; see the next test"}


@parametrize_with_checks(
    [rl.Perceptron(), rl.AveragePerceptron(), rl.Pegasos()],
    expected_failed_checks=lambda estimator: NOT_TRUE_OF_STEPWISE_LEARNERS,
)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("Estimator", [rl.Perceptron, rl.AveragePerceptron, rl.Pegasos])
def test_scikit_learns_check_of_class_weights_given_the_passes_that_it_expects(Estimator):
    check_class_weight_classifiers(Estimator.__name__, Estimator(T=1000))


@each_learner
@settings(max_examples=15)
@given(problem=problems())
def test_fit_and_partial_fit_equal_the_plain_loop(function, plain, Estimator, extra, problem):
    expected = plain(*problem, 4, **extra)
    X, y = (part[rl.get_order(len(part))] for part in problem)
    fitted = Estimator(T=4, shuffle=False, **extra).fit(X, y)
    assert_same_model(model_of(fitted), expected)
    np.testing.assert_array_equal(fitted.predict(X), rl.classify(X, *model_of(fitted)))

    streamed = Estimator(**extra)
    for rows in [slice(0, 1), slice(1, None)] * 4:
        streamed.partial_fit(sparse.csr_array(X[rows]), y[rows], classes=[-1, 1])
        streamed = pickle.loads(pickle.dumps(streamed))
    np.testing.assert_equal(model_of(streamed), model_of(fitted))


@each_learner
def test_random_state_draws_one_order_for_all_passes(function, plain, Estimator, extra):
    X, y = rl.load_toy_data()
    order = np.random.RandomState(7).permutation(len(y))
    fitted = Estimator(T=3, random_state=7, **extra).fit(X, y)
    np.testing.assert_equal(model_of(fitted), function(X, y, 3, **extra, order=order))


@each_learner
def test_each_stage_is_exactly_a_fresh_fit(function, plain, Estimator, extra):
    X, y = rl.load_toy_data()
    T_values = [1, 2, 2, 7]
    stages = [model_of(stage) for stage in Estimator(**extra).staged_fit(X, y, T_values)]
    np.testing.assert_equal(stages, [model_of(Estimator(T=T, **extra).fit(X, y)) for T in T_values])


@pytest.mark.parametrize(
    ("ours", "rule"),
    [
        (rl.Perceptron(), {}),
        (rl.AveragePerceptron(), {"average": True}),
        (rl.Pegasos(L=0.2), {"loss": "hinge", "penalty": "l2", "alpha": 0.2, "power_t": 0.5}),
    ],
)
@pytest.mark.parametrize("class_weight", [None, "balanced", {-1: 3}])
@pytest.mark.parametrize("weighted", [False, True])
def test_sgd_classifier_set_to_the_same_rule_agrees(ours, rule, class_weight, weighted):
    X, y = rl.load_toy_data()
    theirs = SGDClassifier("perceptron", penalty=None, learning_rate="invscaling", power_t=0)
    X, y = X[:151], y[:151]
    weights = np.random.default_rng(0).integers(0, 4, len(y)) / 2 if weighted else None
    settings = {"shuffle": False, "class_weight": class_weight}
    theirs.set_params(eta0=1, max_iter=10, tol=None, **settings, **rule)
    ours = clone(ours).set_params(**settings).fit(X, y, sample_weight=weights)
    assert_same_model(model_of(ours), model_of(theirs.fit(X, y, sample_weight=weights)))


def test_weights_stay_with_their_rows_when_those_are_shuffled():
    X, y = rl.load_toy_data()
    by_row = rl.Pegasos().fit(X, y, sample_weight=np.where(y == 1, 1, 5))
    by_class = rl.Pegasos(class_weight={-1: 5}).fit(X, y)
    np.testing.assert_equal(model_of(by_row), model_of(by_class))
    assert rl.true_negative_rate(y, by_row.predict(X)) > rl.true_negative_rate(
        y, rl.Pegasos().fit(X, y).predict(X)
    )


def test_long_indices_reach_the_kernel_unchanged():
    points, y = rl.load_toy_data()
    X = sparse.csr_array(points)
    X.indices, X.indptr = X.indices.astype(np.int64), X.indptr.astype(np.int64)
    long, short = (rl.Pegasos(shuffle=False).fit(rows, y) for rows in (X, points))
    np.testing.assert_equal(model_of(long), model_of(short))
    np.testing.assert_array_equal(X.toarray(), points)


def test_any_two_classes_will_do():
    X, y = rl.load_toy_data()
    names = np.where(y == 1, "good", "bad")
    preds = rl.Pegasos().fit(X, names).predict(X)
    np.testing.assert_array_equal(preds == "good", rl.Pegasos().fit(X, y).predict(X) == 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X: rl.Perceptron(T=0).fit(X, [1, -1, 1]), "T must be a whole number"),
        (lambda X: rl.Pegasos(L=-1).fit(X, [1, -1, 1]), "L must be a number"),
        (lambda X: rl.Pegasos().fit(X, [1, -1, 1], [1, -1, 1]), "none below zero"),
        (lambda X: rl.Pegasos(class_weight="balanced").partial_fit(X, [1, -1, 1]), "dictionary"),
        (lambda X: rl.Pegasos().fit(X, [1, 2, 3]), "OneVsRestClassifier"),
        (lambda X: rl.Pegasos().partial_fit(X, [1, 1, 1]), "pass classes="),
        (lambda X: rl.Pegasos().partial_fit(X, [1, 0, 1], classes=[-1, 1]), "not among"),
        (lambda X: list(rl.Pegasos().staged_fit(X, [1, -1, 1], [5, 1])), "Sort them"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call(np.eye(3))


@pytest.mark.parametrize("learner", [rl.Perceptron(), rl.AveragePerceptron(), rl.Pegasos()])
def test_a_pipeline_can_be_searched_and_pickled(learner):
    texts, labels = made_up_reviews(300)
    model = make_pipeline(rl.BagOfWords(), learner)
    grid = {"bagofwords__max_features": [1, None], f"{model.steps[1][0]}__T": [5, 10]}
    search = GridSearchCV(model, grid, cv=2, error_score="raise").fit(texts, labels)
    assert search.best_params_["bagofwords__max_features"] is None
    assert search.best_score_ > 0.7
    restored = pickle.loads(pickle.dumps(search))
    np.testing.assert_array_equal(restored.predict(texts), search.predict(texts))


def test_weights_of_zero_stop_a_fit_but_not_a_stream():
    X, y = np.eye(2), [1, -1]
    with pytest.raises(ValueError, match="weight zero"):
        rl.Perceptron(class_weight={1: 0, -1: 1}).fit(X, y, sample_weight=[1, 0])
    model = rl.Perceptron().partial_fit(X, y, sample_weight=[0, 0])
    assert not model.coef_.any()
