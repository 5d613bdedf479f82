"""Checking and cleaning a table of reviews, and finding its terms."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from reviewlib.analyzer.cleaning import VERSION, clean_text, clean_title
from reviewlib.arguments.arrays import signs, vector
from reviewlib.arguments.texts import many_texts
from reviewlib.core.text import extract_words
from reviewlib.fast.vectorizer import BagOfWords

MAX_REVIEWS = 500_000


def as_table(reviews: pd.DataFrame | Iterable[str]) -> pd.DataFrame:
    """The `text` and `title` of a table, or of a list of texts. Whatever is missing is empty."""
    if isinstance(reviews, Mapping):
        names = [name for name in ("text", "title") if name in reviews]
        reviews = pd.DataFrame({n: many_texts(reviews[n], n) for n in names}, dtype=object)
    elif isinstance(reviews, pd.Series):
        reviews = reviews.to_frame("text")
    elif not isinstance(reviews, pd.DataFrame):
        reviews = pd.DataFrame({"text": many_texts(reviews, "reviews")}, dtype=object)
    if "text" not in reviews:
        raise ValueError(
            "The table has no column called 'text'. Rename one, or load it with read_reviews."
        )
    table = reviews.reindex(columns=["text", "title"]).astype(object)
    table = table.where(table.notna(), "")
    return pd.DataFrame({n: many_texts(table[n], n) for n in table}, table.index, dtype=object)


def cleaned(table: pd.DataFrame, version: int = VERSION) -> pd.DataFrame:
    """The table with its `text` and `title` as a model reads them."""
    texts = [clean_text(text, version) for text in table["text"]]
    titles = [clean_title(title, version) for title in table["title"]]
    # In a column of objects, a text that needed no cleaning is not stored a second time.
    return table.assign(**pd.DataFrame({"text": texts, "title": titles}, table.index, dtype=object))


def training_table(reviews: pd.DataFrame) -> pd.DataFrame:
    """`text`, `title`, `label` and, if they are known, `stars` and `product`, indexed from 0."""
    if len(reviews) == 0:
        raise ValueError("There are no reviews to learn from.")
    if len(reviews) > MAX_REVIEWS:
        raise ValueError(
            f"There are {len(reviews):,} reviews, and the limit is {MAX_REVIEWS:,}. "
            "Analyze a random sample of them."
        )
    table = as_table(reviews).reset_index(drop=True)
    table["label"] = labels = signs(reviews["label"], "label")
    if len(set(labels)) == 1:
        raise ValueError(
            f"Every review is {'positive' if labels[0] == 1 else 'negative'}, so there is nothing "
            "to tell apart. Add reviews of the other kind."
        )
    if "stars" in reviews:
        table["stars"] = vector(reviews["stars"], "stars")
        if not table["stars"].between(1, 5).all():
            raise ValueError("stars must lie between 1 and 5. Rescale that column, or drop it.")
    if "product" in reviews:
        table["product"] = reviews["product"].astype("string").fillna("").str.strip().tolist()
    return table


class Terms(NamedTuple):
    """Which words and bigrams each text and each title contains."""

    vectorizer: BagOfWords
    in_text: sparse.csr_matrix
    in_title: sparse.csr_matrix

    def features(self, titles: bool) -> sparse.csr_matrix:
        """With titles, a term has two columns: anywhere in the review, and in the title."""
        if not titles:
            return self.in_text
        return sparse.hstack([self.in_text.maximum(self.in_title), self.in_title], format="csr")


def find_terms(table: pd.DataFrame) -> Terms:
    """The terms of a cleaned table. Which of them a model uses is for its pipeline to choose."""
    vectorizer = BagOfWords(ngram_range=(1, 2), tokenizer=extract_words)
    # The full stop keeps the vocabulary from being empty when every review is.
    found = vectorizer.fit_transform([*table["text"].tolist(), *table["title"].tolist(), "."])
    found = sparse.csr_matrix(
        (found.data.astype(np.int8), found.indices, found.indptr), found.shape
    )
    found.sort_indices()  # once, or SciPy would do it again for every fit
    pa.default_memory_pool().release_unused()  # Arrow would keep its workspace for later
    return Terms(vectorizer, found[: len(table)], found[len(table) : -1])
