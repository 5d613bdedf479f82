import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import reviewlib as rl
from reviewlib.display.notebook import summarise

DRAWINGS = {
    "line": lambda ax, values: ax.plot([10, 100, 1000], values),
    "points": lambda ax, values: ax.scatter([10, 100, 1000], values),
    "bars": lambda ax, values: ax.bar([0, 1, 2], values),
    "band": lambda ax, values: ax.fill_between([0, 1, 2], values),
    "steps": lambda ax, values: ax.stairs(values),
    "image": lambda ax, values: ax.imshow([values]),
    "boundary": lambda ax, v: rl.plot_boundary(np.eye(2), [1, -1], v[:2], v[2] - 1.1, ax),
}


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
def test_a_figure_summary_follows_the_data(draw):
    def summary(values):
        figure = Figure()
        draw(figure.subplots(), values)
        return summarise(figure)

    original = summary([0.7, 0.8, 0.9])
    assert summary([0.7, 0.8 + 1e-12, 0.9]) == original
    assert summary([0.7, 0.81, 0.9]) != original
    assert summary([0.8, 0.7, 0.9]) != original


def test_a_quoted_review_stays_text():
    reviews = pd.DataFrame({"text": ["<b>bold</b>"], "title": ["<i>"]})
    html = rl.show_reviews(reviews)._repr_html_()
    assert "&lt;b&gt;bold" in html
    assert "<i>" not in html


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("far too\nthin", "far too thin"),
        ("far too thin now", "far too …"),
        ("很好" * 9, "很好" * 5 + " …"),
    ],
)
def test_a_long_review_is_cut_even_if_it_has_no_spaces(text, shown):
    assert repr(rl.show_reviews(pd.DataFrame({"text": [text]}), width=12)).strip() == shown


def test_a_missing_text_is_named():
    with pytest.raises(TypeError, match=r"text\[1\] is nan"):
        rl.show_reviews(pd.DataFrame({"text": ["thin", np.nan]}))
