"""Exercises of chapter 7: tuning."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from reviewlib.core.perceptrons import perceptron
from reviewlib.core.tuning import best_value, most_explanatory_word, tune, tune_and_test
from reviewlib.exercises.cases import halves, in_any_form, random_labels
from reviewlib.tutor.exercise import Exercise, Misconception

WORDS = ["stale", "best", "tea", "bad", "yum", "the"]


def perceptron_with_given_offset(
    features: np.ndarray, labels: np.ndarray, offset: float
) -> tuple[np.ndarray, float]:
    """A learner whose setting need not be a whole number, and whose scores are still exact."""
    return perceptron(features, labels, 1)[0], offset


def search_cases(rng: np.random.Generator, n_sets: int) -> Iterator[tuple]:
    """A learner, values to try, and the features and labels of `n_sets` sets."""
    searches: list[tuple] = [(perceptron, [1, 2, 4]), (perceptron_with_given_offset, [-4.5, 0, 4])]
    for sizes in [(2, 2, 2), (3, 2, 4), (4, 5, 3), (5, 5, 5), (5, 6, 7)] * 4:
        for learner, values in searches:
            sets = [(halves(rng, n, 2), random_labels(rng, n)) for n in sizes[:n_sets]]
            shuffled = [values[i] for i in rng.permutation(len(values))]
            yield learner, shuffled, *(array for pair in sets for array in pair)


def accuracy_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield [1, 5, 10], np.array([0.7, 0.8, 0.9]), np.array([0.6, 0.7, 0.5])
    yield [1, 5], np.array([0.7, 0.9]), np.array([0.6, 0.6])
    yield [5, 1], np.array([0.9, 0.7]), np.array([0.6, 0.6])
    yield [0.1, 1, 10], np.array([0.8, 0.9, 0.6]), np.array([0.7, 0.5, 0.6])
    yield [1, 5, 10], np.array([0.7, 0.8, 0.9]), np.array([0.6, 0.5, 0.7])
    yield [1, 5], np.array([0.5, 0.7]), np.array([0.8, 0.7])  # validation can beat training
    yield [5], np.array([0.9]), np.array([0.4])
    for n_values in [2, 3, 4, 5] * 3:
        values = rng.permutation([0.01, 0.1, 2, 15, 50])[:n_values].tolist()
        yield values, rng.integers(5, 11, n_values) / 10, rng.integers(4, 9, n_values) / 10


def weight_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([-2.0, 1.0, 0.5]), WORDS[:3]
    yield np.array([1, -3, 2]), WORDS[:3]
    # No two weights are equal, because NumPy's default sort breaks ties differently by processor.
    for n_words in [2, 3, 4, 6] * 3:
        sizes = rng.permutation(np.arange(0, 3, 0.5))[:n_words]
        yield sizes * random_labels(rng, n_words), WORDS[:n_words]


CHOSEN_ON_TRAINING = (
    "You choose by training accuracy, which favours whichever model memorises most. Choose by "
    "accuracy on examples that the model has not learned from: the validation set."
)
LAST_VALUE = (
    "You end up with the last value, however it did. If you keep a best-so-far in a loop, replace "
    "it only when a value beats it, and remember the accuracy to beat as well."
)
LAST_OF_A_TIE = Misconception(
    "last of a tie",
    "Right, except on a tie, where you take the last of the best. The first one wins.",
    {"np.argmax(val_accs)": "-1 - np.argmax(val_accs[::-1])"},
)

EXERCISES = [
    Exercise(
        tune,
        partial(search_cases, n_sets=2),
        hints=[
            "Each value needs a fresh model, trained on the training set and scored on both sets.",
            "Start two empty lists before the loop. In it, get θ and θ₀ from `train_fn`, then use "
            "`rl.classify` and `rl.accuracy` to add one number to each list.",
        ],
        misconceptions=[
            Misconception(
                "validation scored on training data",
                "Both of your results are training accuracies. The second must be measured on the "
                "validation set.",
                {"array(val_accs)": "array(train_accs)"},
            ),
            Misconception(
                "trained again on validation data",
                "You train a second model on the validation set and score it there. Each value "
                "gets one model, which learns from the training set alone.",
                {
                    "val_features, theta, theta_0": "val_features, "
                    "*train_fn(val_features, val_labels, value)"
                },
            ),
            Misconception(
                "last value kept",
                "You return the accuracies of the last value alone. Each turn of the loop "
                "overwrites the one before. Collect them in lists made before the loop.",
                {"_accs)": "_accs[-1])"},
            ),
            Misconception(
                "values sorted",
                "You try the values from smallest to largest. Keep the order of `param_vals`, so "
                "that each accuracy lines up with its value.",
                {"in param_vals": "in sorted(param_vals)"},
            ),
        ],
    ),
    Exercise(
        best_value,
        accuracy_cases,
        hints=[
            "One of the two arrays should play no part. Which one says how a model does on "
            "reviews that it has not seen?",
            "`np.argmax` gives the position of the largest entry, and the first such position on "
            "a tie. You want the value at that position.",
        ],
        misconceptions=[
            Misconception(
                "chosen on training accuracy", CHOSEN_ON_TRAINING, {"(val_accs)": "(train_accs)"}
            ),
            Misconception("last value kept", LAST_VALUE, {"np.argmax(val_accs)": "-1"}),
            Misconception(
                "compared with the one before",
                "You keep a value if it beats the one just before it. It has to beat them all.",
                {"np.argmax(val_accs)": "np.flatnonzero(np.diff(val_accs, prepend=-1) > 0)[-1]"},
            ),
            LAST_OF_A_TIE,
            Misconception(
                "largest of a tie",
                "Right, except on a tie, where you take the largest value. The first one wins.",
                {"param_vals[np.argmax(val_accs)]": "max(zip(val_accs, param_vals))[1]"},
            ),
            Misconception(
                "smallest of a tie",
                "Right, except on a tie, where you take the smallest value. The first one wins.",
                {"param_vals[np.argmax(val_accs)]": "min(zip(-val_accs, param_vals))[1]"},
            ),
            Misconception(
                "position for value",
                "That is the winner's position in the list. Return the value that stands there.",
                {"param_vals[np.argmax(val_accs)]": "np.argmax(val_accs)"},
            ),
            Misconception(
                "accuracy for value",
                "That is the best accuracy. Return the value that achieved it.",
                {"param_vals[": "val_accs["},
            ),
            *in_any_form(
                "smallest gap",
                "You pick the smallest gap between the two accuracies. A model that learns nothing "
                "has no gap at all. What counts is validation accuracy itself.",
                {"argmax(val_accs)": "argmin(abs(train_accs - val_accs))"},
                {"argmax(val_accs)": "argmin(train_accs - val_accs)"},
            ),
        ],
    ),
    Exercise(
        tune_and_test,
        partial(search_cases, n_sets=3),
        hints=[
            "Make the choice first, without mentioning the test set. `rl.tune` and "
            "`rl.best_value` do that between them.",
            "The search keeps no models, so train once more, with the chosen value, on the "
            "training set. Only that model meets the test set.",
        ],
        misconceptions=[
            Misconception(
                "chosen on training", CHOSEN_ON_TRAINING, {"argmax(val_accs)": "argmax(train_accs)"}
            ),
            Misconception(
                "chosen on test",
                "You choose by test accuracy. The winner's score then includes whatever it gained "
                "by chance on those very examples, and no set is left to give a fair one. Choose "
                "on the validation set.",
                {"val_features, val_labels)": "test_features, test_labels)"},
            ),
            Misconception("last value", LAST_VALUE, {"np.argmax(val_accs)": "-1"}),
            LAST_OF_A_TIE,
            Misconception(
                "last model",
                "You choose the right value, but test the last model that the search trained. Test "
                "the model of the value that you chose.",
                {"train_labels, best": "train_labels, param_vals[-1]"},
            ),
            Misconception(
                "validation reported",
                "You report the winner's validation accuracy. It won on that set, so the number "
                "flatters it. Measure it on the test set.",
                {"(test_features": "(val_features", "test_labels)": "val_labels)"},
            ),
            Misconception(
                "best test reported",
                "You choose on the validation set, but report the best test accuracy of any value. "
                "Only the chosen model is tested.",
                {
                    "accuracy(classify(test_features, theta, theta_0)": "max(tune(train_fn, "
                    "param_vals, train_features, train_labels, test_features",
                    "test_labels)": "test_labels)[1])",
                },
            ),
            Misconception(
                "trained on test",
                "Your final model learns from the test set, so its score is a training accuracy. "
                "Train it on the training set.",
                {"train_features, train_labels, best": "test_features, test_labels, best"},
            ),
        ],
    ),
    Exercise(
        most_explanatory_word,
        weight_cases,
        hints=[
            "Sorting the weights alone loses track of their words. Sort the columns by weight.",
            "`np.argsort` gives the positions that would sort an array, smallest first. What "
            "could you do to the weights to make the largest come first?",
        ],
        misconceptions=[
            Misconception(
                "ascending order",
                "Your list starts with the most negative word. Sorting puts the smallest first "
                "unless you ask otherwise.",
                {"-theta": "theta"},
            ),
            Misconception(
                "sign ignored",
                "You sort by size and ignore the sign, which mixes praise with complaint. The most "
                "negative word belongs at the very end.",
                {"-theta": "-abs(theta)"},
            ),
            Misconception(
                "columns for words",
                "These are the right columns, in the right order. Now look up their words.",
                {"wordlist[column]": "column"},
            ),
            Misconception(
                "one word only",
                "That is the top word. Despite its name, the function returns all the words, so "
                "that we can read both ends of the list.",
                {'"stable")]': '"stable")][0]'},
            ),
            Misconception(
                "words sorted by spelling",
                "Your words are in reverse alphabetical order. Pairs sort by their first item, so "
                "that has to be the weight.",
                lambda theta, words: sorted(words, reverse=True),
            ),
        ],
    ),
]
