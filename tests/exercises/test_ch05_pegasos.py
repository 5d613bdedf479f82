import itertools
import math

import numpy as np
import pytest

import reviewlib as rl
from tests.exercises.proofs import ExerciseProofs, assert_explained


def objective_in_a_loop(X, y, L, w, b):
    losses = [max(0, 1 - label * (np.dot(x, w) + b)) for x, label in zip(X, y)]
    return sum(losses) / len(losses) + 0.5 * L * np.linalg.norm(w) ** 2


def slopes_without_a_branch(x, y, L, w, b):
    active = y * (x @ w + b) < 1 + 1e-4
    return list(L * w - active * y * x), -y * active


def step_against_the_slopes(x, y, L, eta, w, b):
    slope, slope_0 = rl.svm_subgradient(x, y, L, w, b)
    return w - eta * slope, b - eta * slope_0


def pegasos_in_one_loop(X, y, T, L):
    w, b = np.zeros(len(X[0])), 0
    for t, i in enumerate(rl.get_order(len(X)) * T, start=1):
        eta = 1 / math.sqrt(t)
        push = eta * y[i] if y[i] * (X[i].dot(w) + b) <= 1 else 0
        w, b = w - eta * L * w + push * X[i], b + push
    return [w, b]


def counter_inside_the_passes(X, y, T, L):
    model = np.zeros(X.shape[1]), 0
    for _ in range(T):
        for t, i in zip(itertools.count(1), rl.get_order(len(y))):
            model = rl.pegasos_single_step_update(X[i], y[i], L, t**-0.5, *model)
    return model


def shrinks_first(x, y, L, eta, w, b):
    w = w * (1 - eta * L)
    return (w + eta * y * x, b + eta * y) if y * (w @ x + b) <= 1 else (w, b)


def shrinks_the_offset(x, y, L, eta, w, b):
    if y * (w @ x + b) <= 1:
        return (1 - eta * L) * w + eta * y * x, (1 - eta * L) * b + eta * y
    return (1 - eta * L) * w, (1 - eta * L) * b


def offset_slopes(too_small, otherwise):
    def slopes(x, y, L, w, b):
        if y * (w @ x + b) <= 1:
            return L * w - y * x, too_small * y
        return L * w, otherwise * y

    return slopes


def counting_by(step_number):
    def train(X, y, T, L):
        model = np.zeros(X.shape[1]), 0
        for epoch in range(T):
            for i in rl.get_order(len(y)):
                eta = 1 / np.sqrt(step_number(epoch, len(y), i))
                model = rl.pegasos_single_step_update(X[i], y[i], L, eta, *model)
        return model

    return train


TYPED_MISTAKES = [
    ("pegasos", counter_inside_the_passes, "t reset each pass"),
    ("pegasos", counting_by(lambda epoch, n, i: i + 1), "t from the row number"),
    (
        "pegasos",
        counting_by(lambda epoch, n, i: epoch * n + i + 1),
        "t from the row number",
    ),
    ("pegasos_single_step_update", shrinks_first, "margin taken after shrinking"),
    ("pegasos_single_step_update", shrinks_the_offset, "offset shrunk"),
    ("svm_subgradient", offset_slopes(1, 0), "offset's slope has the wrong sign"),
    ("svm_subgradient", offset_slopes(0, 0), "offset's slope always 0"),
    ("svm_subgradient", offset_slopes(-1, -1), "offset's slope never 0"),
]


PEGASOS = """
def pegasos(X, y, T, L):
    w, b = np.zeros(X.shape[1]), 0
    t = 0
    for i in rl.get_order(len(y)) * T:
        t += 1
        eta = 1 / np.sqrt(t)
        w, b = rl.pegasos_single_step_update(X[i], y[i], L, eta, w, b)
    return w, b
"""
SLIPS = {
    "t starts at 2": PEGASOS.replace("t = 0", "t = 1"),
    "L and eta swapped": PEGASOS.replace("L, eta", "eta, L"),
    "t starts at 0, stepping along the subgradient": """
def pegasos(X, y, T, L):
    w, b = np.zeros(X.shape[1]), 0
    for t, i in enumerate(rl.get_order(len(y)) * T):
        slope, slope_0 = rl.svm_subgradient(X[i], y[i], L, w, b)
        eta = 1 / np.sqrt(t)
        w, b = w - eta * slope, b - eta * slope_0
    return w, b
""",
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_that_is_not_listed_is_explained(slip):
    assert_explained(SLIPS[slip])


class TestChapter(ExerciseProofs):
    module = "ch05_pegasos"
    typed_mistakes = TYPED_MISTAKES
    other_styles = {
        "svm_objective": [objective_in_a_loop],
        "svm_subgradient": [slopes_without_a_branch],
        "pegasos_single_step_update": [step_against_the_slopes],
        "pegasos": [pegasos_in_one_loop],
    }
    harmless_mutants = {
        "if margin < 1 + TOLERANCE:": "differs only at exactly the tolerance",
        **dict.fromkeys(
            [
                "return (shrunk + eta * label * feature_vector, theta_0 + eta / label)",
                "return (shrunk + eta / label * feature_vector, theta_0 + eta * label)",
            ],
            "dividing by ±1 is multiplying by it",
        ),
    }
