"""The phrases that set negative reviews apart, each with a count and a quotation."""

import re
from textwrap import shorten

import numpy as np
import pandas as pd
from scipy import stats

from reviewlib.analyzer.cleaning import plain_text
from reviewlib.analyzer.model import stop_words
from reviewlib.fast.vectorizer import BagOfWords

SAMPLE = 20_000  # reviews searched, at most
SHOWN = {"phrase": 12, "word": 5}
_TOKEN = re.compile(r"\w+(?:'\w+)*|[^\w\s]")
_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_HEDGES = {"even", "much", "maybe", "probably", "really", "several", "guess", "unless"}
_FILLERS = stop_words() | _HEDGES
# Stop words that do carry a complaint, at the start of a phrase or at its end.
_OPENERS = re.compile(r"no|not|never|too|very|cannot|\w+n't")
_CLOSERS = {"off", "out", "up", "down", "back"}


def _words(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def _is_phrase(term: str) -> bool:
    """Whether the words can stand alone, as "too small" can and "half the" cannot."""
    words = term.split()
    if not all(word.replace("'", "").isalpha() for word in words):
        return False
    meant = [len(w) > 2 and "'" not in w and w not in _FILLERS for w in words]
    starts, ends = meant[0] or _OPENERS.fullmatch(words[0]), meant[-1] or words[-1] in _CLOSERS
    return bool(starts and ends and any(meant) and term not in _CLOSERS)


def find_complaints(reviews: pd.DataFrame, written: pd.Series) -> pd.DataFrame:
    """Phrases, then single words. `written` has the texts to quote, by the index of `reviews`."""
    reviews = reviews.sample(min(len(reviews), SAMPLE), random_state=0).sort_values("probability")
    is_negative = (reviews["label"] == -1).to_numpy()
    vectorizer = BagOfWords(ngram_range=(1, 3), tokenizer=_words, per_chunk=True)
    found = vectorizer.fit_transform([*reviews["text"], "."])[:-1]
    in_negative = found[is_negative].tocsc()
    negative, anywhere = in_negative.getnnz(axis=0), found.getnnz(axis=0)
    # A complaint is in three negative reviews, and at twice the rate of the positive ones.
    rates = negative / is_negative.sum(), (anywhere - negative) / (~is_negative).sum()
    columns = np.flatnonzero((negative >= 3) & (rates[0] >= 2 * rates[1]))
    terms = vectorizer.terms_.take(columns).to_pylist()
    table = pd.DataFrame(
        {"phrase": pd.array(terms, "string"), "negative": negative[columns]}, columns
    )
    table["positive"] = (anywhere - negative)[columns]
    table = table.loc[np.array([_is_phrase(term) for term in terms], dtype=bool)]
    table["p"] = stats.binom.sf(table["negative"] - 1, anywhere[table.index], is_negative.mean())
    # A word alone says less than a phrase, so it must lean further.
    leans_far = (rates[0] >= 4 * rates[1]) & (2 * negative > anywhere)
    is_clear = table["phrase"].str.contains(" ") | leans_far[table.index]
    table = table[is_clear & (table["p"] < 0.01)].sort_values(["p", "phrase"])

    rows: list[tuple] = []
    taken: list[tuple[set[str], set[int]]] = []
    for kind, most in SHOWN.items():
        chosen = 0
        for column, phrase, *counts, _ in table.itertuples():
            if chosen == most or (" " in phrase) != (kind == "phrase"):
                continue
            words, holders = set(phrase.split()), in_negative[:, column].indices
            # "Waste of money" and "of money back" tell one story if they are in the same reviews.
            # A word alone, such as the "half" of "half the time", needs less overlap to go.
            overlap = len(holders) / (2 if kind == "phrase" else 4)
            if any(words & w and len(h & set(holders)) > overlap for w, h in taken):
                continue
            taken.append((words, set(holders)))
            texts = written[reviews.index[is_negative][np.sort(holders)[:20]]]
            rows.append((phrase, *counts, _quotation(phrase, texts, [row[-1] for row in rows])))
            chosen += 1
    return pd.DataFrame(rows, columns=["phrase", "negative", "positive", "quotation"])


def _quotation(phrase: str, texts: pd.Series, used: list[str]) -> str:
    """The sentence with the phrase that is nearest to a comfortable length, and new if possible."""
    sentences = [s for text in texts for s in _SENTENCE.findall(plain_text(text))]
    holding = [s for s in sentences if f" {phrase} " in f" {' '.join(_words(s))} "] or sentences
    best = min(holding, key=lambda s: (s.strip() in used, abs(len(s) - 90)))
    start = best.rfind(" ", 0, max(best.lower().find(phrase) - 150, 0)) + 1
    return "… " * bool(start) + shorten(best[start:], 240, placeholder=" …")
