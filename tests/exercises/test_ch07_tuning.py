import numpy as np
import pytest

import reviewlib as rl
from tests.exercises.proofs import ExerciseProofs, assert_explained


def score(model, X, y):
    return np.mean(np.where(X @ model[0] + model[1] > 0, 1, -1) == y)


def tune_with_lists(fn, values, X, y, X_val, y_val):
    models = [fn(X, y, value) for value in values]
    return [score(m, X, y) for m in models], [score(m, X_val, y_val) for m in models]


def best_so_far(values, train_accs, val_accs):
    best, to_beat = values[0], 0
    for value, acc in zip(values, val_accs):
        if acc > to_beat:
            best, to_beat = value, acc
    return best


def study_keeping_models(fn, values, X, y, X_val, y_val, X_test, y_test):
    models = {value: fn(X, y, value) for value in values}
    best = max(models, key=lambda value: score(models[value], X_val, y_val))
    return best, score(models[best], X_test, y_test)


def chooses_on_test(fn, values, X, y, X_val, y_val, X_test, y_test):
    train_accs, test_accs = rl.tune(fn, values, X, y, X_test, y_test)
    return rl.best_value(values, train_accs, test_accs), max(test_accs)


def uses_the_leftover_model(fn, values, X, y, X_val, y_val, X_test, y_test):
    accs = []
    for value in values:
        model = fn(X, y, value)
        accs.append(score(model, X_val, y_val))
    return values[np.argmax(accs)], score(model, X_test, y_test)


TYPED_MISTAKES = [
    ("tune_and_test", chooses_on_test, "chosen on test"),
    ("tune_and_test", uses_the_leftover_model, "last model"),
    ("best_value", lambda v, train, val: v[(train - val).argmin()], "smallest gap"),
    ("best_value", lambda v, train, val: v[abs(val - train).argmin()], "smallest gap"),
]


TUNE = """
def tune(learn, values, X, y, X_val, y_val):
    train, val = [], []
    for value in values:
        w, b = learn(X, y, value)
        train.append(rl.accuracy(rl.classify(X, w, b), y))
        val.append(rl.accuracy(rl.classify(X_val, w, b), y_val))
    return train, val
"""
SLIPS = {
    "results swapped": TUNE.replace("return train, val", "return val, train"),
    "first value only": TUNE.replace("    return", "        return"),
    "lowest accuracy": "def best_value(values, train, val): return values[val.argmin()]",
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_that_is_not_listed_is_explained(slip):
    assert_explained(SLIPS[slip])


class TestChapter(ExerciseProofs):
    module = "ch07_tuning"
    typed_mistakes = TYPED_MISTAKES
    other_styles = {
        "tune": [tune_with_lists],
        "best_value": [best_so_far],
        "tune_and_test": [study_keeping_models],
        "most_explanatory_word": [
            lambda theta, words: np.array(words)[np.argsort(theta)[::-1]],
            lambda theta, words: [word for _, word in sorted(zip(theta, words), reverse=True)],
        ],
    }
