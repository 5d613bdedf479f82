"""Exercises of chapter 11: logistic regression and classification diagnostics."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.classification import balanced_error_rate, confusion_counts, precision_recall_f1
from reviewlib.core.logistic import labels_from_stars, log_loss, logistic_step
from reviewlib.exercises.cases import halves, in_any_form, random_labels, shapes
from reviewlib.exercises.ch03_perceptron import OFFSET_MISSING, OFFSET_OUTSIDE
from reviewlib.tutor.exercise import Exercise, Misconception


def star_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for stars in [1, 2, 3, 4, 5], [3, 4], [5, 5], [2, 1]:
        yield (np.array(stars),)
    for n_samples in range(2, 10):
        yield (rng.integers(1, 6, n_samples),)


def loss_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[1.0], [2.0]]), np.array([1, -1]), np.array([1.0]), 0.5
    for n_samples, n_features in shapes():
        # Small weights keep every probability clear of 0 and 1, so any form of the loss works.
        theta = halves(rng, n_features) / 2
        labels = random_labels(rng, n_samples)
        yield halves(rng, n_samples, n_features), labels, theta, float(halves(rng))


def step_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[2.0], [1.0]]), np.array([1, -1]), 0.0, 1.0, np.zeros(1), 0.0
    yield np.array([[2.0, 0.0], [0.0, 1.0]]), np.array([1, -1]), 0.0, 1.0, np.zeros(2), 0.0
    for feature_matrix, labels, theta, theta_0 in loss_cases(rng):
        L, eta = rng.choice([0.25, 0.5]), rng.choice([0.25, 0.5])
        yield feature_matrix, labels, float(L), float(eta), theta, theta_0


def prediction_cases(rng: np.random.Generator) -> Iterator[tuple]:
    # Each row is (TP, FP, TN, FN). Between them they empty every denominator.
    tables = [
        (1, 1, 2, 0),
        (1, 0, 1, 2),
        (2, 1, 4, 3),
        (1, 1, 1, 0),
        (1, 0, 1, 1),
        (0, 0, 2, 1),
        (0, 1, 0, 2),
    ]
    tables += [(2, 0, 0, 1), (1, 0, 0, 1), (0, 1, 2, 0), (0, 1, 1, 0), (0, 0, 2, 0), (2, 0, 0, 0)]
    for counts in tables:
        pairs = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], counts, axis=0)
        yield tuple(rng.permutation(pairs).T.copy())
    for n_samples in [3, 4, 5, 7, 9, 12] * 2:
        yield random_labels(rng, n_samples), random_labels(rng, n_samples)


# Edits of `confusion_counts`, which the later solutions call.
SWAPPED = {"y_true == 1, y_pred == 1": "y_pred == 1, y_true == 1"}
NUMPY_COUNTS = {"int(np.sum": "(np.sum"}  # 0/0 then gives NaN, where Python's integers raise

MINUS_ONE_IS_TRUE = Misconception(
    "-1 treated as true",
    "Every example is being counted as a true positive. To Python and NumPy any number but 0 is "
    "true, and that includes -1. Compare the labels with a value before you use them as "
    "conditions.",
    {"y_true == 1, y_pred == 1": "y_true != 0, y_pred != 0"},
)

EXERCISES = [
    Exercise(
        labels_from_stars,
        star_cases,
        hints=[
            "Which is the lowest rating that counts as positive?",
            "Compare the whole array with a number, then let `np.where` choose between two labels.",
        ],
        misconceptions=[
            Misconception(
                "three stars positive",
                "You count three stars as positive. A positive review has more than three, so the "
                "lukewarm ones join the negatives.",
                {"> 3": ">= 3"},
            ),
            Misconception(
                "only five stars positive",
                "Only five stars come out positive. That was the rule for the food reviews; here "
                "four stars count too.",
                {"> 3": "== 5"},
            ),
            Misconception(
                "three stars neutral",
                "Three stars come out as 0, which is not a label. They count as negative.",
                {"-1)": "np.sign(stars - 3))"},
            ),
            Misconception(
                "0/1 output",
                "You find the positive reviews, but mark the others 0 or `False`. A margin needs "
                "the label -1, to flip the sign of the score.",
                {"-1)": "0)"},
            ),
        ],
    ),
    Exercise(
        log_loss,
        loss_cases,
        hints=[
            "Start from the margins, one per row, just as for the hinge loss.",
            "`np.exp` and `np.log` work on whole arrays. Take the mean last.",
        ],
        misconceptions=[
            Misconception(
                "formula for 0/1 labels",
                "That formula is for labels of 0 and 1, which switch one of its terms off. With "
                "-1, both terms count. Work from the margins, or convert the labels.",
                {
                    "labels * ": "",
                    "np.logaddexp(0, -margins)": "np.logaddexp(0, margins) - labels * margins",
                },
            ),
            Misconception(
                "sign of the margin",
                "Your loss grows with the margin, so it punishes the examples that are most "
                "clearly right. Look at the sign in the exponent.",
                {"-margins": "margins"},
            ),
            Misconception(
                "label ignored",
                "You use the score where the margin belongs, which treats every example as "
                "positive. The loss depends on the probability of the true label.",
                {"labels * ": ""},
            ),
            OFFSET_OUTSIDE,
            Misconception(
                "log probability",
                "That is the mean logarithm of the probabilities, which is never above zero. The "
                "loss is its negative, so that lower is better.",
                {"float(": "-float("},
            ),
            *(
                Misconception(
                    "base of the logarithm",
                    "Your logarithm has the wrong base. The loss uses the natural one, `np.log`.",
                    {"np.logaddexp(": f"1 / np.log({base}) * np.logaddexp("},
                )
                for base in (2, 10)
            ),
            Misconception(
                "hinge loss",
                "That is the hinge loss. The log loss has no corner, and never quite reaches zero.",
                {"np.logaddexp(0, -margins)": "np.maximum(0, 1 - margins)"},
            ),
        ],
    ),
    Exercise(
        logistic_step,
        step_cases,
        hints=[
            "Work out all the margins first, from the old parameters. Then each row has one "
            "number, its label times its probability of the wrong label.",
            "The offset moves by η times the mean of those numbers. The weights need each row of "
            "the matrix multiplied by its number before the rows are averaged.",
            "With one number per row in `v`, `v @ feature_matrix` is that weighted sum of rows.",
        ],
        misconceptions=[
            Misconception(
                "probability of the right label",
                "The rows that count most in your update are those that are already right. A row "
                "should contribute in proportion to the probability of the wrong label, which "
                "falls as its margin grows.",
                {"(-margins)": "(margins)"},
            ),
            Misconception(
                "uphill",
                "Your update follows the gradient, which raises the loss. It should go against the "
                "gradient, so that each row moves the weights towards its own label.",
                {"+ eta": "- eta"},
            ),
            Misconception(
                "label ignored",
                "Every row raises the scores. The probability says how much a row contributes, but "
                "its label says which way.",
                {"labels * sigmoid": "sigmoid"},
            ),
            Misconception(
                "score for margin",
                "You take the sigmoid of the score, not of the margin. For a negative row that "
                "gives the probability of the right label instead of the wrong one.",
                {"margins = labels * ": "margins = "},
            ),
            Misconception(
                "sum for mean",
                "You add up the rows' contributions. The objective is a mean, so its gradient is "
                "too; otherwise its size would grow with the number of reviews.",
                {" / len(labels)": "", "np.mean": "np.sum"},
            ),
            *(
                Misconception(
                    "no axis",
                    "Every weight gets the same update. With no `axis`, `np.sum` and `np.mean` "
                    "turn the whole matrix into one number. Each column needs its own total.",
                    {"(coefficients @": f"np.{total}(coefficients @"},
                )
                for total in ("sum", "mean")
            ),
            Misconception(
                "no shrink",
                "The penalty is missing. As in Pegasos, the old weights shrink at every step.",
                {"(1 - eta * L) * ": ""},
            ),
            Misconception(
                "offset shrunk",
                "You shrink the offset too. The penalty is on the weights alone.",
                {"new_theta, theta_0": "new_theta, (1 - eta * L) * theta_0"},
            ),
            Misconception(
                "offset not updated",
                "The offset never moves. It learns like the weight of a feature that is always 1.",
                {" + eta * float(np.mean(coefficients))": ""},
            ),
            OFFSET_MISSING,
        ],
    ),
    Exercise(
        confusion_counts,
        prediction_cases,
        hints=[
            "Each count answers two questions at once: what was predicted, and what was true?",
            "`&` combines two arrays of booleans, and `np.sum` counts the `True` entries. Put "
            "brackets round each comparison.",
        ],
        misconceptions=[
            Misconception(
                "FP and FN swapped",
                "Your false positives and false negatives have changed places. The second word is "
                "the prediction: a false positive was predicted positive, and is really negative.",
                SWAPPED,
            ),
            MINUS_ONE_IS_TRUE,
            Misconception(
                "negatives sought as 0",
                "You find the true positives and nothing else, as happens when code looks for a "
                "label of 0. Here the negative label is -1.",
                {"~is_positive": "(y_true == 0)", "~said_positive": "(y_pred == 0)"},
            ),
            *(
                Misconception(
                    "another order",
                    "The four counts are right, but the order should be TP, FP, TN, FN.",
                    {"return ConfusionCounts": f"return (lambda tp, fp, tn, fn: ({order}))"},
                )
                for order in (
                    "tn, fp, fn, tp",
                    "tp, tn, fp, fn",
                    "tp, fp, fn, tn",
                    "tp, fn, fp, tn",
                )
            ),
            Misconception(
                "fractions for counts",
                "These are shares of the whole. Return the numbers of examples.",
                {"int(np.sum": "float(np.mean"},
            ),
        ],
    ),
    Exercise(
        balanced_error_rate,
        prediction_cases,
        hints=[
            "Start from your `confusion_counts`. Which two counts make up the positive examples, "
            "and which two the negative ones?",
            "Deal with a missing class before you divide. With one class, the error rate on that "
            "class is the error rate on everything.",
        ],
        misconceptions=[
            *in_any_form(
                "balanced accuracy",
                "That is the mean of the two success rates, known as balanced accuracy. BER is "
                "an error rate: a perfect classifier gets 0.",
                {"1 - (tpr": "(tpr"},
                {"1 - (tpr": "(tpr", "(fp + fn)": "(tp + tn)"},
            ),
            Misconception(
                "plain error rate",
                "That is the plain error rate, in which the larger class has the larger say. Find "
                "each class's rate on its own, then give the two equal weight.",
                {"1 - (tpr + tnr) / 2": "(fp + fn) / len(y_true)"},
            ),
            Misconception(
                "FP and FN swapped",
                "Your rates are shares of the predictions. TPR and TNR are shares of the true "
                "classes: the positive examples are the TP and the FN.",
                SWAPPED,
            ),
            *(
                Misconception(
                    "division by zero",
                    "Right, until one class is missing and its rate becomes 0/0. In that case "
                    "return the error rate on the class that is there.",
                    {"tp + fn == 0 or tn + fp == 0": "False"} | counts,
                )
                for counts in ({}, NUMPY_COUNTS)
            ),
            Misconception(
                "missing class counted as wrong",
                "When a class is missing you give it a rate of 0 and average that in, so perfect "
                "predictions get 0.5. Use only the class that is there.",
                {"(fp + fn) / len(y_true)": "(1 + (fp + fn) / len(y_true)) / 2"},
            ),
        ],
    ),
    Exercise(
        precision_recall_f1,
        prediction_cases,
        hints=[
            "Both fractions have TP on top. One divides by everything predicted positive, the "
            "other by everything that is positive.",
            "Three denominators can be zero, but only when TP is zero. What are the answers then?",
        ],
        misconceptions=[
            Misconception(
                "precision and recall swapped",
                "Precision and recall have changed places, or FP and FN have. Precision is a share "
                "of the positive predictions; recall is a share of the positive examples.",
                {"p, r = ": "r, p = "},
            ),
            Misconception(
                "arithmetic mean",
                "Your F1 is the ordinary mean, which lets a high recall make up for a dismal "
                "precision. F1 is the harmonic mean, which stays near the smaller of the two.",
                {"2 * p * r / (p + r)": "(p + r) / 2"},
            ),
            MINUS_ONE_IS_TRUE,
            *in_any_form(
                "division by zero",
                "Right, until there are no true positives. Then a denominator can be zero, "
                "F1's included, and such a fraction counts as 0.",
                {"tp == 0": "False"},
                {"tp == 0": "False"} | NUMPY_COUNTS,
                {"0.0, 0.0, 0.0": "0.0, 0.0, np.nan"},
            ),
        ],
    ),
]
