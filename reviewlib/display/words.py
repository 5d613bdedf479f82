"""The words that weigh most in a model."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from reviewlib.arguments.checking import Array, Strings, checks
from reviewlib.arguments.kinds import WEIGHTS, WORDLIST
from reviewlib.arguments.scalars import whole_number
from reviewlib.display.style import BLUE, ORANGE


def extremes(theta: np.ndarray, n: int) -> np.ndarray:
    """The columns of the `n` largest and `n` smallest weights, from the largest down."""
    ranking = np.argsort(-theta, kind="stable")
    return np.concatenate([ranking[:n], ranking[n:][-n:]])


@checks(theta=WEIGHTS, wordlist=WORDLIST, n=whole_number)
def plot_top_words(theta: Array, wordlist: Strings, n: int = 10, ax: Axes | None = None) -> Axes:
    """Draw the `n` most positive and `n` most negative weights as labelled bars."""
    shown = extremes(theta, n)
    ax = ax or plt.subplots(figsize=(5.6, 0.8 + 0.21 * len(shown)))[1]
    ax.barh(
        range(len(shown)), theta[shown], color=[BLUE if w > 0 else ORANGE for w in theta[shown]]
    )
    ax.set_yticks(range(len(shown)), [wordlist[column] for column in shown], parse_math=False)
    ax.axvline(0, color="black", linewidth=0.8)
    ax.set(xlabel="weight", ylabel="word", ylim=(len(shown) - 0.3, -0.7))
    return ax
