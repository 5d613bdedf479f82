"""How accuracy varies, with a hyperparameter or from run to run."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from reviewlib.arguments.arrays import named_vectors
from reviewlib.arguments.checking import Array, checks
from reviewlib.arguments.kinds import CURVES
from reviewlib.arguments.scalars import number
from reviewlib.display.style import BLUE, GREY, ORANGE


@checks(**CURVES)
def plot_tuning(
    param_vals: Array,
    train_accs: Array,
    val_accs: Array,
    name: str,
    ax: Axes | None = None,
    log: bool = False,
) -> Axes:
    """Draw training and validation accuracy against the values of the hyperparameter `name`."""
    values = np.asarray(param_vals)
    if log and (values <= 0).any():
        raise ValueError("A log axis cannot show a value of zero or less. Use log=False.")
    ax = ax or plt.subplots()[1]
    order = np.argsort(values)
    x = values[order]
    ax.plot(x, train_accs[order], "o-", color=BLUE, label="training")
    ax.plot(x, val_accs[order], "s--", color=ORANGE, label="validation")
    ax.set(xlabel=name, ylabel="accuracy", xscale="log" if log else "linear")
    ax.set_xticks(x, [f"{value:g}" for value in x])
    ax.minorticks_off()
    ax.legend()
    return ax


@checks(accuracies=named_vectors, baseline=number)
def plot_accuracy_spread(
    accuracies: Mapping[str, Array], baseline: float, ax: Axes | None = None
) -> Axes:
    """Draw a row of dots for each name, one dot per run, beside the baseline."""
    ax = ax or plt.subplots(figsize=(6.4, 1.1 + 0.6 * len(accuracies)))[1]
    for row, values in enumerate(accuracies.values()):
        # Each run has a height of its own within the row, so equal results stay visible.
        heights = row + np.linspace(-0.3, 0.3, len(values) + 2)[1:-1]
        ax.scatter(values, heights, s=18)
    ax.axvline(baseline, color=GREY, linestyle=":", label="baseline")
    ax.set_yticks(range(len(accuracies)), list(accuracies))
    ax.set(xlabel="validation accuracy", ylim=(len(accuracies) - 0.5, -0.5))
    ax.legend(loc="lower right", bbox_to_anchor=(1, 1), borderaxespad=0, frameon=False)
    return ax
