"""A trained model: a weight for each term. Explaining one review needs only NumPy."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from reviewlib.analyzer.cleaning import (
    VERSION,
    clean_text,
    clean_title,
    fingerprint,
    plain_text,
    remove_ratings,
)
from reviewlib.analyzer.explanation import CANNOT_TELL, SEEN, WARNINGS, Explanation, written_words
from reviewlib.arguments.texts import many_texts, one_text
from reviewlib.core.explaining import unknown_share, word_pushes
from reviewlib.core.linear import TOLERANCE
from reviewlib.core.logistic import sigmoid
from reviewlib.core.text import extract_words
from reviewlib.files import DATA

if TYPE_CHECKING:
    import pandas as pd

BATCH_SIZE = 20_000  # reviews scored at once, which bounds the memory that scoring takes
UNKNOWN_SAMPLE = 2_000  # reviews read to estimate the share of unknown words
STRONG_EVIDENCE = 2.0  # words that move the score this far multiply the odds by more than seven


@cache
def stop_words() -> frozenset[str]:
    return frozenset((DATA / "stop_words.txt").read_text(encoding="utf-8").split())


def _has_meaning(term: str) -> bool:
    is_word = " " not in term and (term.isalpha() or not term.isascii())
    return is_word and term not in stop_words()


@dataclass(frozen=True)
class Linear:
    """An offset, weights for terms anywhere in a review, and extra ones for terms in its title."""

    offset: float
    weights: dict[str, float] = field(repr=False)
    title_weights: dict[str, float] = field(repr=False)

    def contributions(self, title_words: list[str], text_words: list[str]) -> np.ndarray:
        """The contribution of each word of the title, then of the text."""
        # No term holds an empty word, so this one stops a bigram from spanning title and text.
        shares = word_pushes([*title_words, "", *text_words], self.weights)
        shares[: len(title_words)] += word_pushes(title_words, self.title_weights)
        return np.delete(shares, len(title_words))

    def scores(self, terms: Sequence[str], anywhere: Any, in_title: Any) -> np.ndarray:
        """The score of each row, given two binary matrices with a column for each of `terms`."""
        theta = np.array([self.weights.get(term, 0.0) for term in terms])
        title_theta = np.array([self.title_weights.get(term, 0.0) for term in terms])
        return anywhere @ theta + in_title @ title_theta + self.offset


@dataclass(frozen=True)
class Scorer:
    """A classifier and, if the training reviews had stars, a way to predict them."""

    description: str
    label: Linear
    stars: Linear | None = None  # in version 1
    star_curve: list[tuple[float, float]] | None = field(default=None, repr=False)

    @property
    def has_stars(self) -> bool:
        return bool(self.stars or self.star_curve)


@dataclass(frozen=True, repr=False)
class Model:
    """What `analyze` trains and `load_model` reads.

    A review with a title goes to the scorer `titled`, if there is one, and every other review to
    `plain`. A scorer that had learned to lean on titles would be biased without them.
    """

    plain: Scorer
    titled: Scorer | None
    n_reviews: int
    usual_unknown_share: float
    version: int = VERSION
    threshold: float | None = None
    positive_share: float | None = None
    positive_rates: tuple[float, float] | None = None
    outcome: str = ""
    meaning: str = ""
    columns: dict[str, str] = field(default_factory=dict)
    fingerprints: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        if self.titled and self.titled.has_stars != self.plain.has_stars:
            raise ValueError("only one of the scorers predicts stars")
        if self.plain.label.title_weights or (self.plain.stars and self.plain.stars.title_weights):
            raise ValueError("the plain scorer has title weights")
        if self.version > 1 and (self.threshold is None or not 0 < (self.positive_share or 0) < 1):
            raise ValueError("threshold or positive_share is missing or impossible")

    def __repr__(self) -> str:
        best = self.titled or self.plain
        return f"<Model of {self.n_reviews:,} reviews: {best.description}>"

    def explain(self, text: str, title: str = "") -> Explanation:
        """The prediction for one review, and each word's contribution to its score."""
        written = [plain_text(one_text(text, "text")), plain_text(one_text(title, "title"))]
        is_rated = self.version > 1 and any(remove_ratings(part) != part for part in written)
        text, title = clean_text(text, self.version), clean_title(title, self.version)
        scorer, title = (self.titled, title) if self.titled and title else (self.plain, "")
        words, known = (extract_words(title), extract_words(text)), scorer.label.weights
        shares, cut = scorer.label.contributions(*words), len(words[0])
        stars = scorer.stars and scorer.stars.offset + scorer.stars.contributions(*words).sum()
        is_known = [word in known for word in set().union(*words) if _has_meaning(word)]
        score, counts = scorer.label.offset + shares.sum(), (sum(is_known), len(is_known))
        found = self._outputs(scorer, score, stars, *counts, [text])
        note = str(found["note"][0])
        return Explanation(
            title=written_words(title, shares[:cut], known),
            text=written_words(text, shares[cut:], known),
            offset=scorer.label.offset if shares.any() else float(found["score"]),
            probability=float(found["probability"]) if "probability" in found else None,
            stars=float(found["predicted_stars"]) if scorer.has_stars else None,
            note=note,
            warnings=[
                WARNINGS[w] for w in ("rated" * is_rated, note, self.outcome) if w in WARNINGS
            ],
        )

    def predict(
        self, reviews: pd.DataFrame | Iterable[str], progress: bool = False
    ) -> pd.DataFrame:
        """`predicted_label`, `probability`, `score`, `predicted_stars` if learned, and a `note`.

        `reviews` is a list of texts, or a table with `text` and perhaps `title`, or with the
        columns that the model was trained on. The result shares its index. `progress` asks for a
        bar on the terminal.
        """
        import pandas as pd

        from reviewlib.analyzer.tables import as_table, cleaned

        if isinstance(reviews, pd.DataFrame) and "text" not in reviews:
            named = {role: reviews[name] for role, name in self.columns.items() if name in reviews}
            reviews = reviews.assign(**named)
        return self.predict_cleaned(cleaned(as_table(reviews), self.version), progress)

    def unknown_share(self, texts: Iterable[str]) -> float:
        """The share of words that the model has no weight for, in an even sample of the texts."""
        texts = many_texts(texts, "texts")
        sample = texts[:: len(texts) // UNKNOWN_SAMPLE + 1]
        sample = [clean_text(text, self.version) for text in sample]
        return unknown_share(sample, self.plain.label.weights)

    def knows_a_word(self, text: str) -> bool:
        """Whether the model has a weight for any of the words, stop words apart."""
        words = extract_words(clean_text(text, self.version))
        return any(word in self.plain.label.weights and _has_meaning(word) for word in words)

    def predict_cleaned(self, table: pd.DataFrame, progress: bool = False) -> pd.DataFrame:
        """`predict`, for a table whose `text` and `title` have been cleaned already.

        Matrices are over twice as quick as looking up each review's terms, which `explain` does.
        """
        import pandas as pd
        from tqdm import tqdm

        from reviewlib.analyzer.tables import find_terms

        has_title = (table["title"] != "").to_numpy() & (self.titled is not None)
        batches = [
            (scorer, rows)
            for scorer, chosen in ((self.plain, ~has_title), (self.titled or self.plain, has_title))
            for rows in np.array_split(np.flatnonzero(chosen), chosen.sum() // BATCH_SIZE + 1)
        ]
        parts = []
        for scorer, rows in tqdm(batches, leave=False, disable=not progress or None):
            vectorizer, in_text, in_title = find_terms(table.iloc[rows])
            terms, known = vectorizer.get_feature_names_out().tolist(), scorer.label.weights
            anywhere = in_text.maximum(in_title) if scorer is self.titled else in_text
            scores = scorer.label.scores(terms, anywhere, in_title)
            stars = scorer.stars and scorer.stars.scores(terms, anywhere, in_title)
            is_word = np.array([_has_meaning(term) for term in terms], dtype=int)
            counts = anywhere @ (is_word * [term in known for term in terms]), anywhere @ is_word
            found = self._outputs(scorer, scores, stars, *counts, table["text"].iloc[rows])
            parts.append(pd.DataFrame(found, index=rows))
        return pd.concat(parts).sort_index().set_axis(table.index)

    def _outputs(
        self, scorer: Scorer, scores: Any, stars: Any, known: Any, words: Any, texts: Iterable[str]
    ) -> dict[str, Any]:
        """The columns of `predict`. `known` and `words` are counts that leave out stop words."""
        evidence = scores - scorer.label.offset
        if self.positive_share:  # the offset suits a review of the usual length, not a blank one
            usual = np.log(self.positive_share / (1 - self.positive_share)) - (self.threshold or 0)
            scores = np.where(evidence == 0, usual, scores)
        found = {"predicted_label": np.where(scores > TOLERANCE, 1, -1)}
        if self.threshold is not None:
            found["probability"] = sigmoid(scores + self.threshold)
        found["score"] = scores
        if scorer.stars:
            found["predicted_stars"] = np.clip(stars, 1, 5)
        elif scorer.star_curve:  # held to the ratings that the likelier label allows
            stars = np.interp(scores, *np.transpose(scorer.star_curve))
            is_positive = scores + self.threshold > TOLERANCE
            found["predicted_stars"] = np.where(is_positive, stars.clip(4, 5), stars.clip(1, 3))
        # The words must favour the label, and the more of them are unknown, the more strongly.
        needed = STRONG_EVIDENCE * (1 - known / np.maximum(words, 1))
        is_lost = found["predicted_label"] * evidence <= needed + TOLERANCE
        is_seen = [fingerprint(text) in self.fingerprints for text in texts]
        found["note"] = np.where(is_seen, SEEN, np.where(is_lost, CANNOT_TELL, ""))
        return found
