"""Points and boundaries in the plane."""

from collections.abc import Iterable
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from reviewlib.arguments.arrays import dense_only
from reviewlib.arguments.checked_core import decision_scores
from reviewlib.arguments.checking import Array, Sized, checks
from reviewlib.arguments.kinds import MODEL, TWO_CLASSES
from reviewlib.display.style import BLUE, NEGATIVE, POSITIVE


def _in_the_plane(value: Any, name: str) -> np.ndarray:
    points = dense_only(value, name)
    if points.shape[1] != 2:
        raise ValueError(f"{name} must have two features to be drawn, not {points.shape[1]}.")
    return points


POINTS = Sized(_in_the_plane, "examples", "features")


@checks(points=POINTS, labels=TWO_CLASSES)
def plot_points(points: Array, labels: Array, ax: Axes | None = None) -> Axes:
    """Draw two-feature examples: circles for +1 and triangles for -1."""
    ax = ax or plt.subplots(figsize=(5.2, 4.4))[1]
    size = 20 if len(labels) > 30 else 55
    x1, x2 = points.T
    ax.scatter(x1[labels == 1], x2[labels == 1], s=size, label="label +1", **POSITIVE)
    ax.scatter(x1[labels != 1], x2[labels != 1], s=size, label="label −1", **NEGATIVE)
    ax.set(xlabel="feature x₁", ylabel="feature x₂", aspect="equal")
    if not ax.figure.legends:  # one key serves every panel, and below them it hides no point
        ax.figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return ax


@checks(points=POINTS, labels=TWO_CLASSES, **MODEL)
def plot_boundary(
    points: Array,
    labels: Array,
    theta: Array,
    theta_0: float,
    ax: Axes | None = None,
    *,
    margins: bool = False,
) -> Axes:
    """Draw the points and the boundary, shading its +1 side. `margins` adds scores of ±1."""
    ax = plot_points(points, labels, ax)
    x1, x2, scores = _corners(ax, theta, theta_0)
    if scores.max() > 0:
        ax.contourf(x1, x2, scores, [0, scores.max() + 1], colors=BLUE, alpha=0.1, zorder=0)
    levels, dashes = ([-1, 0, 1], ["--", "-", "--"]) if margins else ([0], ["-"])
    ax.contour(x1, x2, scores, levels, colors="black", linestyles=dashes, linewidths=1.2)
    return ax


def plot_many_boundaries(
    points: Array,
    labels: Array,
    models: Iterable[tuple[np.ndarray, float]],
    ax: Axes | None = None,
) -> Axes:
    """Draw the points, and a thin line for the boundary of each (θ, θ₀) in `models`."""
    ax = plot_points(points, labels, ax)
    for theta, theta_0 in models:
        x1, x2, scores = _corners(ax, theta, theta_0)
        ax.contour(x1, x2, scores, [0], colors="black", linewidths=0.7, alpha=0.5)
    return ax


def _corners(ax: Axes, theta: Array, theta_0: float) -> tuple[Array, Array, Array]:
    """The corners of the axes, and the score at each. A linear score needs no finer grid."""
    x1, x2 = np.meshgrid(ax.get_xlim(), ax.get_ylim())
    scores = decision_scores(np.column_stack([x1.ravel(), x2.ravel()]), theta, theta_0)
    return x1, x2, scores.reshape(2, 2)
