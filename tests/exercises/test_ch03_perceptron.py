import numpy as np
import pytest

import reviewlib as rl
from tests.exercises.proofs import ExerciseProofs, assert_explained


def step_on_a_copy(x, y, theta, theta_0, epsilon=1e-4):
    theta = theta.astype(float)
    if y * (np.dot(theta, x) + theta_0) < epsilon:
        theta += y * x
        theta_0 += y
    return [theta, theta_0]


def step_by_sign(x, y, theta, theta_0):
    wrong = np.sign(x @ theta + theta_0) != y
    return theta + wrong * y * x, theta_0 + wrong * y


def train_with_an_extra_feature(X, y, T):
    rows = np.column_stack([X, np.ones(len(X))]) * y[:, None]
    weights, counts = np.zeros(rows.shape[1]), np.zeros(T)
    for this_pass in range(T):
        for row in rows[rl.get_order(len(rows))]:
            if row @ weights <= 1e-4:
                weights += row
                counts[this_pass] += 1
        if not counts[this_pass]:
            break
    return (weights[:-1], weights[-1]), counts


def train_with_the_library_step(X, y, T):
    model = [0] * X.shape[1], 0
    for i in rl.get_order(len(y)) * T:
        model = rl.perceptron_single_step_update(X[i], y[i], *model)
    return model


def bound_with_an_extra_feature(X, y, theta, theta_0):
    rows, weights = np.column_stack([X, np.ones(len(X))]), np.append(theta, theta_0)
    if min(y * (rows @ weights)) <= 0:
        return float("inf")
    gamma = min(y * (rows @ weights)) / np.linalg.norm(weights)
    return max(map(np.linalg.norm, rows)) ** 2 / gamma**2


def breaks_when_clean(X, y, T):
    theta, theta_0, counts = np.zeros(X.shape[1]), 0, []
    for _ in range(T):
        counts.append(0)
        for i in rl.get_order(len(y)):
            if y[i] * (X[i] @ theta + theta_0) <= 0:
                theta, theta_0 = theta + y[i] * X[i], theta_0 + y[i]
                counts[-1] += 1
        if counts[-1] == 0:
            break
    return counts


def bound_with(radius, gives_up=lambda margin: margin <= 0):
    def bound(X, y, theta, theta_0):
        smallest = min(y * (X @ theta + theta_0))
        if gives_up(smallest):
            return np.inf
        gamma = smallest / np.sqrt(theta @ theta + theta_0**2)
        return (radius(X) / gamma) ** 2

    return bound


def sums_down_the_columns(X, y, theta, theta_0):
    gamma = min(y * (X @ theta + theta_0)) / np.sqrt(theta @ theta + theta_0**2)
    return max(np.sum(X**2, axis=0) + 1) / gamma**2 if gamma > 0 else np.inf


def with_ones(X):
    return np.column_stack([X, np.ones(len(X))])


def longest_row(X):
    return np.linalg.norm(with_ones(X), axis=1).max()


TYPED_MISTAKES = [
    ("mistakes_per_pass", breaks_when_clean, "stopped after a clean pass"),
    (
        "mistake_bound",
        bound_with(lambda X: np.sqrt(np.linalg.norm(X) ** 2 + 1)),
        "whole matrix",
    ),
    (
        "mistake_bound",
        bound_with(lambda X: np.linalg.norm(with_ones(X))),
        "whole matrix",
    ),
    ("mistake_bound", sums_down_the_columns, "longest column"),
    (
        "mistake_bound",
        bound_with(lambda X: np.linalg.norm(with_ones(X), axis=0).max()),
        "longest column",
    ),
    (
        "mistake_bound",
        bound_with(longest_row, lambda margin: margin < 0),
        "zero margin let through",
    ),
    ("mistake_bound", bound_with(longest_row, lambda margin: False), "separator not checked"),
]


PERCEPTRON = """
def perceptron(X, y, T):
    w, b = np.zeros(X.shape[1]), 0
    for epoch in range(T):
        for i in rl.get_order(len(y)):
            w, b = rl.perceptron_single_step_update(X[i], y[i], w, b)
    return w, b
"""
SLIPS = {
    "one pass short": PERCEPTRON.replace("range(T)", "range(1, T)"),
    "starting from ones": PERCEPTRON.replace("zeros", "ones"),
    "no offset in either length": """
def mistake_bound(X, y, w, b):
    smallest = min(y * (X @ w + b))
    if smallest <= 0:
        return np.inf
    return (np.linalg.norm(X, axis=1).max() * np.linalg.norm(w) / smallest) ** 2
""",
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_that_is_not_listed_is_explained(slip):
    assert_explained(SLIPS[slip])


class TestChapter(ExerciseProofs):
    module = "ch03_perceptron"
    typed_mistakes = TYPED_MISTAKES
    other_styles = {
        "perceptron_single_step_update": [step_on_a_copy, step_by_sign],
        "perceptron": [
            lambda *case: train_with_an_extra_feature(*case)[0],
            train_with_the_library_step,
        ],
        "mistakes_per_pass": [lambda *case: train_with_an_extra_feature(*case)[1]],
        "mistake_bound": [bound_with_an_extra_feature],
    }
    harmless_mutants = {
        "if margin < TOLERANCE:": "differs only at exactly the tolerance",
        "if smallest_margin < TOLERANCE:": "differs only at exactly the tolerance",
    }
