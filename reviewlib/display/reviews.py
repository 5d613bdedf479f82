"""Reviews shown as quotations, for reading."""

from html import escape
from textwrap import wrap
from typing import Any

import pandas as pd

from reviewlib.arguments.texts import many_texts


class Quotations:
    def __init__(self, entries: list[tuple[str, str]]) -> None:
        self.entries = entries

    def __repr__(self) -> str:
        return "\n\n".join(f"{facts}\n{text}" for facts, text in self.entries)

    def _repr_html_(self) -> str:
        # The class keeps MathJax away from prices in dollars.
        return "".join(
            '<blockquote class="review tex2jax_ignore mathjax_ignore">'
            f"<strong>{escape(facts)}</strong><br>{escape(text)}</blockquote>"
            for facts, text in self.entries
        )


def show_reviews(reviews: pd.DataFrame, width: int = 400) -> Quotations:
    """Quote each row's `text`, cut to `width` characters, under its other columns."""
    if "text" not in getattr(reviews, "columns", ()):
        raise TypeError(
            "reviews must be a table with a column called 'text'. For one row, write "
            "reviews.iloc[[0]], and for texts alone, pd.DataFrame({'text': texts})."
        )
    entries = []
    for row, text in zip(reviews.to_dict("records"), many_texts(reviews["text"], "text")):
        facts = [_fact(name, value) for name, value in row.items() if name != "text"]
        entries.append((" · ".join(facts), _cut(text, width)))
    return Quotations(entries)


def _cut(text: str, width: int) -> str:
    """Like `textwrap.shorten`, which leaves nothing of a long text that has no spaces."""
    text = " ".join(text.split())
    return text if len(text) <= width else f"{wrap(text, width - 2)[0].rstrip()} …"


def _fact(name: str, value: Any) -> str:
    if name in ("label", "prediction") and value in (1, -1):
        return f"{name} {value:+.0f}"
    if isinstance(value, float):
        return f"{name} {value:g}" if name == "stars" else f"{name} {value:.2f}"
    return f"{name} “{value}”" if isinstance(value, str) else f"{name} {value}"
