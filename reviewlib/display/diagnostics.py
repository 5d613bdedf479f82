"""Pictures of how well a classifier predicts, ranks and judges its own chances."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from reviewlib.arguments.checked_core import (
    calibration_curve,
    confusion_counts,
    precision_recall_at_every_k,
    precision_recall_curve,
    roc_curve,
)
from reviewlib.arguments.checking import Array
from reviewlib.display.style import BLUE, GREY, ORANGE

UNIT = (-0.02, 1.02)  # room for a line that runs along 0 or 1


def plot_confusion_matrix(y_true: Array, y_pred: Array, ax: Axes | None = None) -> Axes:
    """Draw the four counts, one row per true label, each shaded by its share of its row."""
    tp, fp, tn, fn = confusion_counts(y_true, y_pred)
    counts, names = np.array([[tp, fn], [fp, tn]]), np.array([["TP", "FN"], ["FP", "TN"]])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    ax = ax or plt.subplots(figsize=(4.2, 3.4))[1]
    shades = LinearSegmentedColormap.from_list("shades", ["white", BLUE])
    ax.imshow(shares, cmap=shades, vmin=0, vmax=1, aspect="auto")
    for (row, column), share in np.ndenumerate(shares):
        text = f"{names[row, column]} {counts[row, column]:,}\n{share:.0%} of row"
        colour = "white" if share > 0.8 else "black"
        ax.text(column, row, text, ha="center", va="center", color=colour)
    ax.set_xticks([0, 1], ["positive", "negative"])
    ax.set_yticks([0, 1], ["positive", "negative"])
    ax.set(xlabel="prediction", ylabel="true label")
    ax.spines[:].set_visible(False)
    ax.grid(visible=False)
    return ax


def plot_at_k(y_true: Array, scores: Array, ax: Axes | None = None) -> Axes:
    """Draw precision@K and recall@K for every K, beside the precision of a random order."""
    precisions, recalls = precision_recall_at_every_k(y_true, scores)
    k = np.arange(1, len(precisions) + 1)
    ax = ax or plt.subplots()[1]
    ax.plot(k, precisions, color=BLUE, linestyle="-", label="precision@K")
    ax.plot(k, recalls, color=ORANGE, linestyle="--", label="recall@K")
    _reference(ax, [1, len(k)], [precisions[-1]] * 2, "precision of a random order")
    ax.set(xlabel="K, the number taken from the top", ylabel="fraction", ylim=UNIT)
    ax.legend(loc="best")
    return ax


def plot_precision_recall(
    y_true: Array, scores: Array, ax: Axes | None = None, *, label: str = "model"
) -> Axes:
    """Draw precision against recall. Call again with the same `ax` to add another model."""
    precisions, recalls = precision_recall_curve(y_true, scores)
    ax = _unit_square(ax, "recall", "precision")
    _reference(ax, [0, 1], [precisions[-1]] * 2, "random order")
    # Steps, because a straight line between two points would overstate the precision.
    ax.step(np.append(0, recalls), np.append(precisions[0], precisions), where="pre", label=label)
    ax.legend(loc="best")
    return ax


def plot_roc(y_true: Array, scores: Array, ax: Axes | None = None, *, label: str = "model") -> Axes:
    """Draw the ROC curve. Call again with the same `ax` to add another model."""
    curve = roc_curve(y_true, scores)
    ax = _unit_square(ax, "false positive rate", "true positive rate")
    _reference(ax, [0, 1], [0, 1], "random order")
    ax.plot(*curve, label=label)
    ax.legend(loc="lower right")
    return ax


def plot_calibration(
    y_true: Array,
    y_pred: Array,
    ax: Axes | None = None,
    *,
    label: str = "model",
    n_bins: int = 10,
) -> Axes:
    """Draw how often the probabilities `y_pred` come true. Reuse `ax` to add another model."""
    predicted, observed, _ = calibration_curve(y_true, y_pred, n_bins)
    ax = _unit_square(ax, "predicted probability", "fraction positive")
    _reference(ax, [0, 1], [0, 1], "perfectly calibrated")
    ax.plot(predicted, observed, marker="o", markersize=4, label=label)
    ax.legend(loc="lower right")
    return ax


def _unit_square(ax: Axes | None, xlabel: str, ylabel: str) -> Axes:
    ax = ax or plt.subplots(figsize=(4.6, 4.2))[1]
    ax.set(xlabel=xlabel, ylabel=ylabel, xlim=UNIT, ylim=UNIT)
    return ax


def _reference(ax: Axes, x: list[float], y: list[float], label: str) -> None:
    """Draw a line to compare with, unless an earlier call has drawn the same one."""
    drawn = (line.get_xydata() for line in ax.lines if line.get_gid() == "reference")
    if not any(np.array_equal(points, np.column_stack([x, y])) for points in drawn):
        ax.plot(x, y, color=GREY, linestyle=":", linewidth=1.2, label=label, gid="reference")
