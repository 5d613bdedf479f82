import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from scipy import sparse

import reviewlib as rl
from reviewlib.arguments.arrays import signs
from reviewlib.arguments.checking import checked

X = [[1.0, 2.0], [-1.0, 0.0]]
SIGNS = pd.Series([1, -1, 1])
TABLE = pd.DataFrame({"a": [1, 2, 3], "b": [0, 1, 0]})


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.perceptron(X, [0, 1], 1), r"2 \* y - 1"),
        (lambda: rl.perceptron(X, [True, True], 1), "must be \\+1 or -1"),
        (lambda: rl.perceptron([[np.nan, 1]], [1], 1), "NaN"),
        (lambda: rl.perceptron(sparse.csr_matrix([[np.inf]]), [1], 1), "NaN or infinity"),
        (lambda: rl.perceptron(X, [1], 1), "feature_matrix has 2 and labels has 1"),
        (lambda: rl.perceptron(X, [[1], [1]], 1), "one-dimensional"),
        (lambda: rl.perceptron(["good", "bad"], [1, -1], 1), "Turn texts into features"),
        (lambda: rl.perceptron(X, [1, 1], 0), "T must be a whole number"),
        (lambda: rl.pegasos(X, [1, 1], 1, -0.1), "L must be a number that is zero or more"),
        (lambda: rl.classify(X, [1, 2, 3], 0), "features must match"),
        (lambda: rl.classify([1, 2], [1, 2], 0), "one row per example"),
        (lambda: rl.hinge_loss_single([1], [1, 1], [1], 0), "label must be a single"),
        (lambda: rl.accuracy([], []), "empty"),
        (lambda: rl.accuracy([0.3, 0.9], [1, -1]), "Threshold scores"),
        (lambda: rl.accuracy([1, 0], [1, -1]), "preds holds 0 but targets holds -1"),
        (lambda: rl.disagreement_counts([1, -1], [1, 1], [0, 1]), "preds_b holds 0"),
        (lambda: rl.accuracy(SIGNS.sort_values(), SIGNS), "different orders"),
        (lambda: rl.mse(SIGNS[::-1][:2], SIGNS[::-1][1:]), "different orders"),
        (lambda: rl.perceptron(TABLE, SIGNS[::-1], 1), "examples in different orders"),
        (lambda: rl.classify(TABLE, pd.Series({"b": 1, "a": 0}), 0), "features in different"),
        (lambda: rl.mcnemar_test(SIGNS, SIGNS, SIGNS[::-1]), "different orders"),
        (lambda: rl.mse(np.ma.array([1, 9], mask=[0, 1]), [1, 1]), "masked"),
        (lambda: rl.mse([1j], [1]), "real numbers"),
        (lambda: rl.most_explanatory_word([1, 2], {"a", "b"}), "no order"),
        (lambda: rl.BagOfWords().fit({"text": ["good"]}), "one column"),
        (lambda: rl.lazy_average([(3, [0], [1])], 1, 2), "step 3"),
        (lambda: rl.sparse_dot([0, 1], [1], [1, 1]), "entries must match"),
        (lambda: rl.plot_top_words([1, 2, 3], ["a", "b"]), "theta has 3 and wordlist has 2"),
        (lambda: rl.plot_points(np.eye(3), SIGNS), "two features"),
        (lambda: rl.explore_training(X, [1, -1], 10**9), "Lower T"),
        (lambda: rl.bag_of_words("one text"), "not one string"),
        (lambda: rl.bag_of_words(["a", None]), r"texts\[1\] is None"),
        (lambda: rl.bag_of_words(pd.DataFrame({"text": ["a"]})), "one column"),
        (lambda: rl.bag_of_words([" "]), "vocabulary is empty"),
        (lambda: rl.extract_bow_feature_vectors(["a"], {}), "empty vocabulary"),
        (lambda: rl.extract_bow_feature_vectors(["a"], {"a": 3}), "each column"),
    ],
)
def test_a_bad_argument_is_explained(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_accuracy_is_the_same_however_labels_are_spelled():
    assert rl.accuracy([1, 0, 0, 1], [1, 0, 1, 1]) == 0.75
    assert rl.accuracy([True, False, False, True], [1, -1, 1, 1]) == 0.75


def test_a_fresh_column_is_matched_by_position_with_part_of_a_table():
    assert rl.accuracy(pd.Series([1, -1]), SIGNS[[2, 1]]) == 1


@pytest.mark.parametrize("value", [0.1, 1 / 3, 4, 1e9 + 0.1])
def test_a_constant_target_has_no_variance_whatever_the_rounding(value):
    constant = np.full(3, value)
    assert (rl.r2(constant, constant + 0.001), rl.r2(constant, constant)) == (0, 1)


@pytest.mark.parametrize("size", [1, 3, 20])
def test_a_small_vocabulary_is_plotted_whole(size):
    words = [f"w{column}" for column in range(size)]
    assert len(rl.plot_top_words(np.arange(size) - 1, words).patches) == size


def test_a_threshold_may_be_infinite():
    costs = [rl.threshold_cost([1, -1], [1, 0], cut, 2, 6) for cut in (-np.inf, np.inf)]
    assert costs == [1, 3]


def test_a_row_of_a_sparse_matrix_is_a_feature_vector():
    assert rl.hinge_loss_single(sparse.csr_matrix(X)[0], 1, [-1, 1], -0.25) == 0.25


def test_classify_treats_rounding_error_as_a_tie():
    rows = [[0.1, 0.2], [0.1, 0.3]]
    for matrix in rows, sparse.coo_array(rows):
        assert rl.classify(matrix, [1, 1], -0.3).tolist() == [-1, 1]


SHUFFLED = SIGNS.sort_values()
REVIEWS = pd.DataFrame({"text": ["good", "bad", "fine"], "label": SIGNS})


@pytest.mark.parametrize(
    "call",
    [
        lambda: rl.Perceptron().fit(TABLE, SHUFFLED),
        lambda: rl.Pegasos().partial_fit(TABLE, SHUFFLED),
        lambda: rl.Perceptron().fit(TABLE, SIGNS, sample_weight=SHUFFLED + 2),
        lambda: rl.Perceptron().fit(TABLE, SIGNS).score(TABLE, SHUFFLED),
        lambda: rl.NaiveBayesWeights().fit(TABLE, SHUFFLED),
        lambda: rl.BagOfWords().fit(REVIEWS["text"], SHUFFLED),
    ],
)
def test_estimators_refuse_misordered_rows(call):
    with pytest.raises(ValueError, match="different orders"):
        call()


def test_score_refuses_labels_spelt_otherwise():
    with pytest.raises(ValueError, match="not among the classes"):
        rl.Perceptron().fit(X, [1, -1]).score(X, [1, 0])


@pytest.mark.parametrize("weights", [{1: -1}, {1: np.nan}, {1: np.inf}, {1: 0, -1: 0}])
def test_impossible_class_weights(weights):
    with pytest.raises(ValueError, match="class_weight must"):
        rl.Pegasos(class_weight=weights).fit(X, [1, -1])


@pytest.mark.parametrize("texts", [REVIEWS, {"text": ["good"]}, {"good"}])
def test_a_streamed_model_takes_only_a_column_of_texts(texts):
    with pytest.raises(TypeError, match=r"one column|no order"):
        rl.train_streaming(REVIEWS, n_features=16).predict(texts)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: rl.show_reviews(REVIEWS["text"]), "column called 'text'"),
        (lambda: rl.show_reviews(REVIEWS.iloc[0]), "column called 'text'"),
        (lambda: rl.plot_error_curves([1, 2], [1, 2]), "each name a list"),
        (lambda: rl.plot_error_curves([1, 2], {"a": [1]}), "each of 2 lambdas"),
    ],
)
def test_displays_name_what_they_need(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


def test_a_table_of_accuracies_is_drawn_by_column():
    ax = rl.plot_accuracy_spread(TABLE / 3, 0.5, Figure().subplots())
    assert [label.get_text() for label in ax.get_yticklabels()] == ["a", "b"]


def test_labels_read_as_strings_are_numbers():
    assert rl.accuracy(["1", "-1"], [1, -1]) == 1


def test_targets_that_differ_only_by_rounding_are_constant():
    targets = [0.1 + 0.2, 0.3, 0.3]
    assert (rl.r2(targets, [0.31, 0.3, 0.3]), rl.fvu(targets, [0.31, 0.3, 0.3])) == (0, 1)
    assert rl.r2(targets, targets) == 1
    assert rl.r2([1e-30, 3e-30], [2e-30, 3e-30]) == pytest.approx(0.5)


@pytest.mark.slow
def test_a_type_checker_allows_lists_and_flags_wrong_calls(tmp_path):
    right = [
        "import reviewlib as rl",
        "rl.plot_roc([1, -1], [0.2, 0.1])",
        "rl.plot_confusion_matrix([1], [1])",
        "rl.perceptron([[1, 2]], [1], T=3)",
    ]
    wrong = [
        "rl.perceptron()",
        "rl.perceptron([[1]], [1], T='3')",
        "rl.bag_of_words(['a'], remove_stopwords=True)",
    ]
    (tmp_path / "use.py").write_text("\n".join(right + wrong))
    command = [sys.executable, "-m", "mypy", str(tmp_path / "use.py")]
    report = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert re.findall(r"use.py:(\d+): error", report.stdout) == ["5", "6", "7"]


def test_a_misspelt_rule_is_an_error():
    with pytest.raises(TypeError, match="lables"):
        checked(lambda labels: labels, lables=signs)([1])
