"""Explorers for models of real reviews."""

from textwrap import shorten
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.ticker import MaxNLocator

from reviewlib.arguments.checking import Array, checks
from reviewlib.arguments.kinds import MODEL, SCORES, TRAIN, TWO_CLASSES, VALIDATION, WORDLIST
from reviewlib.arguments.scalars import whole_number
from reviewlib.arguments.texts import one_text
from reviewlib.core.classification import balanced_error_rate, confusion_counts, precision, recall
from reviewlib.core.features import word_ngrams
from reviewlib.core.linear import TOLERANCE, accuracy, classify
from reviewlib.core.text import extract_words
from reviewlib.display.explorers.embed import Explorer, rounded
from reviewlib.display.style import NEGATIVE, POSITIVE
from reviewlib.display.words import extremes, plot_top_words
from reviewlib.fast.characters import PLAIN_FORMS, WORD_BY_ITSELF, normalise_text

LAMBDAS = [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]


@checks(text=one_text, **MODEL, wordlist=WORDLIST)
def explore_review(text: str, theta: Array, theta_0: float, wordlist: list[str]) -> Explorer:
    """Type a review, and see what each word and pair of words adds to its score.

    The model is one on binary features, and `wordlist` names its terms, as `BagOfWords` does.
    """
    data = {"text": text, "words": wordlist, "weights": rounded(theta)}
    data |= {"offset": rounded(theta_0), "tolerance": TOLERANCE}
    data |= {"plainForms": PLAIN_FORMS, "wordByItself": WORD_BY_ITSELF}
    words = extract_words(normalise_text(text))
    terms = {*words, *word_ngrams(words, 2)}
    present = [column for column, term in enumerate(wordlist) if term in terms]
    figure, ax = plt.subplots(figsize=(5.6, 3.8))
    totals = "no known word"
    if present:
        plot_top_words(theta[present], [wordlist[column] for column in present], ax=ax)
        totals = f"offset {theta_0:+.2f}, " if theta_0 else ""
        totals += f"score {theta[present].sum() + theta_0:+.2f}"
    ax.set_title(f"“{shorten(text, 55)}”\n{totals}", parse_math=False)
    return Explorer("review", data, figure)


@checks(**TRAIN, **VALIDATION, wordlist=WORDLIST, T=whole_number)
def explore_regularisation(
    train_features: Any,
    train_labels: Array,
    val_features: Any,
    val_labels: Array,
    wordlist: list[str],
    T: int,
) -> Explorer:
    """Slide Pegasos's λ, and watch the weights and the training and validation error."""
    from reviewlib.fast.learners import pegasos  # numba is slow to import

    models = [pegasos(train_features, train_labels, T, L) for L in LAMBDAS]
    train_errors, val_errors = (
        [1 - accuracy(classify(features, *model), labels) for model in models]
        for features, labels in [(train_features, train_labels), (val_features, val_labels)]
    )
    first = LAMBDAS.index(0.01)
    shown = extremes(models[first][0], 7)
    data = {
        "lambdas": LAMBDAS,
        "first": first,
        "words": [wordlist[column] for column in shown],
        "weights": rounded([theta[shown] for theta, _ in models]),
        "lengths": rounded([np.linalg.norm(theta) for theta, _ in models]),
        "trainErrors": rounded(train_errors, 3),
        "valErrors": rounded(val_errors, 3),
    }
    figure, (left, right) = plt.subplots(1, 2, figsize=(8.5, 3.8))
    plot_top_words(models[first][0], wordlist, n=7, ax=left).set_title("λ = 0.01")
    right.plot(LAMBDAS, train_errors, label="training", **POSITIVE)
    right.plot(LAMBDAS, val_errors, label="validation", linestyle="--", **NEGATIVE)
    right.set_xscale("log")
    right.xaxis.set_major_formatter("{x:g}")
    right.set(xlabel="λ", ylabel="error (1 − accuracy)")
    right.legend()
    return Explorer("regularisation", data, figure)


@checks(y_true=TWO_CLASSES, scores=SCORES)
def explore_threshold(y_true: Array, scores: Array) -> Explorer:
    """Drag the threshold, and watch the confusion matrix, BER, precision and recall."""
    low, high = min(scores.min(), -0.5), max(scores.max(), 0.5)
    thresholds = np.round(MaxNLocator(60, steps=[1, 2, 2.5, 5]).tick_values(low, high), 8)
    states = [
        confusion_counts(y_true, predicted)._asdict()
        | {
            "ber": rounded(balanced_error_rate(y_true, predicted), 3),
            "precision": rounded(precision(y_true, predicted), 3),
            "recall": rounded(recall(y_true, predicted), 3),
        }
        for predicted in (scores > threshold + TOLERANCE for threshold in thresholds)
    ]
    positive, negative = (np.histogram(scores[y_true == y], thresholds)[0] for y in (True, False))
    data = {
        "thresholds": rounded(thresholds),
        "first": int(np.argmin(np.abs(thresholds))),
        "states": states,
        "positives": positive.tolist(),
        "negatives": negative.tolist(),
    }
    figure, ax = plt.subplots()
    ax.stairs(positive, thresholds, label="label +1", color=POSITIVE["color"])
    ax.stairs(negative, thresholds, label="label −1", color=NEGATIVE["color"], linestyle="--")
    ax.axvline(0, color="black", label="threshold")
    ax.set(xlabel="score", ylabel="reviews")
    ax.legend()
    return Explorer("threshold", data, figure)
