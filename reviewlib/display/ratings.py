"""Pictures of a model that predicts star ratings."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from reviewlib.arguments.arrays import named_vectors, vector
from reviewlib.arguments.checking import Array, checks
from reviewlib.arguments.kinds import SCORES
from reviewlib.arguments.texts import word_list
from reviewlib.display.style import BLUE, GREY, ORANGE, SKY


@checks(y_true=SCORES, y_pred=SCORES)
def plot_predictions_by_rating(y_true: Array, y_pred: Array, ax: Axes | None = None) -> Axes:
    """Draw a box of predictions for each true rating, with whiskers from 5% to 95% of them."""
    ratings = np.unique(y_true)
    ax = ax or plt.subplots()[1]
    ax.boxplot(
        [y_pred[y_true == rating] for rating in ratings],
        positions=ratings,
        whis=(5, 95),
        showfliers=False,
        manage_ticks=False,
        patch_artist=True,
        boxprops={"facecolor": SKY},
        medianprops={"color": "black"},
    )
    ax.plot(ratings, ratings, color=ORANGE, linestyle="--", marker="D", label="exact prediction")
    ax.set(xlabel="true rating (stars)", ylabel="predicted rating (stars)", xticks=ratings)
    ax.legend(loc="lower right")
    return ax


@checks(y_true=SCORES, y_pred=SCORES)
def plot_residuals(y_true: Array, y_pred: Array, ax: Axes | None = None) -> Axes:
    """Draw residuals against predictions, and their mean in 20 groups of similar predictions."""
    residuals = y_true - y_pred
    groups = np.array_split(np.argsort(y_pred, kind="stable"), min(20, len(y_pred)))
    ax = ax or plt.subplots()[1]
    ax.scatter(y_pred, residuals, s=7, color=BLUE, alpha=0.3, linewidths=0, label="one review")
    ax.axhline(0, color=GREY, linewidth=0.8)
    means = np.array([(y_pred[rows].mean(), residuals[rows].mean()) for rows in groups])
    ax.plot(*means.T, color=ORANGE, marker="s", markersize=4, label="mean residual of a group")
    ax.set(xlabel="predicted rating (stars)", ylabel="residual (true − predicted)")
    ax.legend(loc="upper right")
    return ax


@checks(lambdas=vector, errors=named_vectors)
def plot_error_curves(lambdas: Array, errors: Mapping[str, Array], ax: Axes | None = None) -> Axes:
    """Draw each named list of mean squared errors against λ."""
    if any(len(values) != len(lambdas) for values in errors.values()):
        raise ValueError(f"Each list in errors needs one value for each of {len(lambdas)} lambdas.")
    return _against_lambda(lambdas, errors, "mean squared error", ax)


def plot_weight_paths(
    lambdas: Array,
    path: Sequence[tuple[np.ndarray, float]],
    wordlist: Iterable[str],
    words: Iterable[str],
    ax: Axes | None = None,
) -> Axes:
    """Draw the weight of each of `words` against λ. `path` is what `ridge_path` returns."""
    wordlist, weights = word_list(wordlist, "wordlist"), {}
    for word in word_list(words, "words"):
        if word not in wordlist:
            raise ValueError(f"{word!r} is not in wordlist, so it has no weight to draw.")
        weights[word] = [theta[wordlist.index(word)] for theta, _ in path]
    ax = _against_lambda(lambdas, weights, "weight (stars per occurrence)", ax)
    ax.axhline(0, color="black", linewidth=0.8)
    return ax


def _against_lambda(
    lambdas: Array, curves: Mapping[str, Array], ylabel: str, ax: Axes | None
) -> Axes:
    ax = ax or plt.subplots()[1]
    ax.set(xscale="log", xlabel="penalty λ", ylabel=ylabel)
    ax.xaxis.set_major_formatter("{x:,g}")
    ax.minorticks_off()
    for marker, (name, values) in zip(cycle("os^Dv"), curves.items()):
        ax.plot(lambdas, values, marker=marker, markersize=4, label=name)
    ax.legend()
    return ax
