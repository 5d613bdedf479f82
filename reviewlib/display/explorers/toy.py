"""Explorers for points in the plane."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np

from reviewlib.arguments.checking import Array, checks
from reviewlib.arguments.kinds import LABELS, MODEL
from reviewlib.arguments.scalars import non_negative, whole_number
from reviewlib.core.hinge import hinge_loss_full
from reviewlib.core.linear import TOLERANCE
from reviewlib.core.perceptrons import get_order, perceptron_history, running_mean
from reviewlib.core.svm import pegasos_single_step_update
from reviewlib.display.boundaries import POINTS, plot_boundary
from reviewlib.display.explorers.embed import Explorer, rounded

MOST_STEPS = 50_000


@checks(feature_matrix=POINTS, labels=LABELS, **MODEL)
def explore_margins(feature_matrix: Array, labels: Array, theta: Array, theta_0: float) -> Explorer:
    """Move a boundary among up to 26 points, and watch each margin and hinge loss."""
    data = _plane(feature_matrix, labels, most=26)
    data |= {"model": rounded([*theta, theta_0]), "tolerance": TOLERANCE}
    figure, ax = plt.subplots(figsize=(5.2, 4.4))
    plot_boundary(feature_matrix, labels, theta, theta_0, ax, margins=True)
    ax.set_title(f"mean hinge loss {hinge_loss_full(feature_matrix, labels, theta, theta_0):.3f}")
    return Explorer("margins", data, figure)


@checks(feature_matrix=POINTS, labels=LABELS, T=whole_number, L=non_negative)
def explore_training(
    feature_matrix: Array,
    labels: Array,
    T: int,
    L: float = 0.2,
    learner: str = "perceptron",
) -> Explorer:
    """Step through the "perceptron", the "averaged perceptron" or "Pegasos", row by row."""
    data = _plane(feature_matrix, labels, most=500)
    if T * len(labels) > MOST_STEPS:
        raise ValueError(f"The explorer stores every step, up to {MOST_STEPS:,}. Lower T.")
    rows = get_order(len(labels)) * T
    # Each model is θ₁, θ₂, θ₀, and each run starts from zero.
    history = np.column_stack(perceptron_history(feature_matrix, labels, T))
    plain, means = (np.vstack([np.zeros(3), steps]) for steps in (history, running_mean(history)))
    pegasos = [np.zeros(3)]
    for t, i in enumerate(rows, start=1):
        x, y = feature_matrix[i], labels[i]
        step = pegasos_single_step_update(x, y, L, 1 / np.sqrt(t), pegasos[-1][:2], pegasos[-1][2])
        pegasos.append(np.append(*step))

    def run(shown: Any, working: Any, if_pushed: str, otherwise: str) -> dict[str, Any]:
        models = np.array(working)
        scores = (feature_matrix[rows] * models[:-1, :2]).sum(axis=1) + models[:-1, 2]
        return {
            "models": rounded(shown),
            "margins": rounded(labels[rows] * scores),
            "pushed": (np.diff(models[:, 2]) != 0).tolist(),  # only an update moves the offset
            "ifPushed": if_pushed,
            "otherwise": otherwise,
        }

    runs = {
        "perceptron": run(
            plain, plain, ". A mistake: add yx to θ and y to θ₀.", ". No mistake, so no change."
        ),
        "averaged perceptron": run(
            means,
            plain,
            " under the perceptron, which updates. Its new weights join the average shown here.",
            " under the perceptron, which stays put. The average shown here drifts towards it.",
        ),
        "Pegasos": run(
            pegasos,
            pegasos,
            ". That is at most 1: shrink θ, then add ηyx to θ and ηy to θ₀.",
            ". That is above 1: only shrink θ.",
        ),
    }
    if learner not in runs:
        raise ValueError(f"learner must be one of {list(runs)}, not {learner!r}.")
    figure, axes = plt.subplots(1, 3, figsize=(9, 3.6))
    for ax, t in zip(axes, (1, len(rows) // 2, len(rows))):
        *theta, theta_0 = runs[learner]["models"][t]
        plot_boundary(feature_matrix, labels, np.array(theta), theta_0, ax)
        ax.set_title(f"{learner} after step {t}")
    return Explorer("training", data | {"rows": rows, "runs": runs, "first": learner}, figure)


def _plane(points: np.ndarray, labels: np.ndarray, most: int) -> dict[str, Any]:
    if len(points) > most:
        raise ValueError(f"Give at most {most} rows of two features, not shape {points.shape}.")
    limits = [int(np.floor(points.min() - 0.4)), int(np.ceil(points.max() + 0.4))]
    return {"points": rounded(points), "labels": labels.tolist(), "limits": limits}
