import tracemalloc
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.linear_model import Ridge

import reviewlib as rl
from reviewlib.fast import ridge
from tests.core.test_regression import problems

containers = st.sampled_from([np.array, sparse.csr_matrix, sparse.csc_array])
both_solvers = pytest.mark.parametrize("largest_gram", [100, 0], ids=["direct", "iterative"])


@both_solvers
@given(problems(), st.lists(st.sampled_from([0.01, 0.5, 3, 1e4]), min_size=1), containers)
def test_the_path_equals_the_plain_form_and_scikit_learn(largest_gram, problem, lambdas, container):
    features, targets = problem
    with patch.object(ridge, "LARGEST_GRAM", largest_gram):
        path = rl.ridge_path(container(features), targets, lambdas)
    for L, (theta, theta_0) in zip(lambdas, path, strict=True):
        model = Ridge(alpha=L).fit(features, targets)
        for weights, offset in rl.ridge(features, targets, L), (model.coef_, model.intercept_):
            assert [*theta, theta_0] == pytest.approx([*weights, offset], abs=1e-6)


@both_solvers
@given(problems(), st.sampled_from([0, 1e-14]), containers)
def test_no_penalty_gives_the_shortest_least_squares_weights(largest_gram, problem, L, container):
    features, targets = problem
    with patch.object(ridge, "LARGEST_GRAM", largest_gram):
        _, (theta, theta_0) = rl.ridge_path(container(features), targets, [1, L])
    shortest = np.linalg.pinv(features - features.mean(axis=0), rcond=1e-10) @ targets
    assert theta == pytest.approx(shortest, abs=1e-6)
    assert np.mean(features @ theta + theta_0) == pytest.approx(targets.mean())


def test_a_feature_on_a_huge_scale_does_not_drown_the_others():
    rng = np.random.default_rng(0)
    features = np.column_stack([rng.integers(0, 3, (50, 2)), 1.7e9 + 1e7 * rng.random(50)])
    targets = features @ [1, -2, 1e-7]
    for container in np.array, sparse.csr_matrix:
        [(theta, _)] = rl.ridge_path(container(features), targets, [0])
        assert theta == pytest.approx([1, -2, 1e-7], rel=1e-6)


@pytest.mark.parametrize("n_samples", [200, 5000])
def test_wide_matrices_take_little_memory(n_samples):
    rng = np.random.default_rng(0)
    features = sparse.random_array((n_samples, 60_000), density=3e-4, format="csr", rng=rng)
    targets = rng.normal(size=n_samples)
    ridge_path = rl.ridge_path  # imported before the count begins
    tracemalloc.start()
    [(theta, theta_0)] = ridge_path(features, targets, [2])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6
    assert features.T @ (targets - features @ theta - theta_0) == pytest.approx(2 * theta, abs=1e-7)


@both_solvers
def test_arguments_are_left_alone(largest_gram):
    features, targets = np.array([[1.0, 0], [2, 1], [0, 3]]), np.array([1.0, 2, 4])
    features.flags.writeable = targets.flags.writeable = False
    with patch.object(ridge, "LARGEST_GRAM", largest_gram):
        assert len(rl.ridge_path(features, targets, [0, 1])) == 2


def test_failure_to_converge_is_an_error():
    with (
        patch.multiple(ridge, LARGEST_GRAM=0, STEPS_PER_UNKNOWN=0),
        pytest.raises(ValueError, match="did not converge"),
    ):
        rl.ridge_path([[1], [2]], [1, 2], [1])


@pytest.mark.parametrize(
    ("lambdas", "message"), [([1, -1], "zero or more"), ([], "empty"), ([np.nan], "NaN")]
)
def test_bad_lambdas_are_explained(lambdas, message):
    with pytest.raises(ValueError, match=message):
        rl.ridge_path([[1], [2]], [1, 2], lambdas)


@pytest.mark.parametrize("n_words", [100, 900], ids=["tall", "very wide"])
@pytest.mark.parametrize("unit", [1.0, 1e3], ids=["seconds", "milliseconds"])
def test_a_timestamp_does_not_drown_the_words_in_the_iterative_solver(n_words, unit):
    rng = np.random.default_rng(0)
    words = rng.random((300, n_words)) < 0.03
    times = unit * rng.uniform(1.5e9, 1.7e9, 300)
    targets = words @ rng.normal(size=n_words) + (times - times.mean()) / times.std()
    features = np.column_stack([words, times])
    with patch.object(ridge, "LARGEST_GRAM", 0):
        path = rl.ridge_path(sparse.csr_matrix(features), targets, [100, 1, 0.01])
        with pytest.raises(ValueError, match="similar scales"):
            rl.ridge_path(np.column_stack([words, 1e6 * times]), targets, [0])
    for L, (theta, _) in zip([100, 1, 0.01], path):
        assert theta == pytest.approx(rl.ridge(features, targets, L)[0], abs=1e-5)


@both_solvers
def test_a_read_only_matrix_with_unsorted_columns(largest_gram):
    features = sparse.csr_matrix(([1.0, 2, 3, 4, 5], [1, 0, 1, 0, 1], [0, 2, 4, 5]))
    expected = rl.ridge(features.toarray(), [1, 2, 4], 1)[0]
    for array in features.data, features.indices, features.indptr:
        array.flags.writeable = False  # as joblib hands a large matrix to its workers
    with patch.object(ridge, "LARGEST_GRAM", largest_gram):
        assert rl.ridge_path(features, [1, 2, 4], [1])[0][0] == pytest.approx(expected)
