"""Telling the reviews from the headlines, replies and counts that may lie beside them."""

import re
from collections.abc import Callable
from itertools import filterfalse, islice

import regex

from reviewlib.datasets.errors import Fix, ReviewFileError, listing
from reviewlib.datasets.names import GROUPS, TEXT_NAMES, best_named, choose, only, plain
from reviewlib.datasets.table import Table
from reviewlib.datasets.values import is_missing, is_prose, is_value

# A count, date, flag or link, which a column called "Comments" or "Review" may hold instead.
_TALLY = re.compile(r"\W*\d[\d\W]*[a-z]*|true|false|yes|no|https?://\S+", re.I)
# Shops also use these names for their own replies.
_VAGUE_NAMES = {"comment", "comments", "message", "feedback"}
_SAYS_REVIEW = re.compile("(opinion|review|feedback|comment|testimonial|experience)s?$")
_SAYS_OTHER = re.compile(
    "repl[iy]|(owner|seller|shop|store|business|manager|merchant|developer)s?(respon|answer)"
    "|responsefrom|(title|summary|headline|name|reviewer|author|product|item|address|date)s?$"
    "|^(product|item|sku)(desc|info|detail)"
)
_COURTESY = re.compile(
    r"\b(thank|sorry|apolog|dear\b|dank|merci\b|gracias|grazie|obrigad|bedankt)|感谢|谢谢|ありがとう"
)
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


def find_text(table: Table, free: dict[int, list[str]], titles: dict[int, list[str]]) -> int:
    """`free` has the first cells of each column with no role yet, and `titles` of any title."""
    names = table.names
    filled = {at: _first_filled(free[at]) for at in free}
    kept = {at: names[at] for at in free if not _mean(_is_tally, filled[at]) > 0.8}
    worded = [at for at in kept if not all(map(is_value, filled[at]))]
    worded = [at for at in worded if not _says_other(names[at])]
    if matches := best_named(kept, GROUPS["text"]):
        text = only(matches, names, "text")
        others = [at for at in worded if at != text]
        rivals = _rival_texts(text, others, names, filled) if others else []
        beside = {at: free[at] for at in others} | titles
        rivals += [at for at in beside if _is_body_of(free[text], beside[at])]
        return only(sorted({text, *rivals}), names, "text")
    prose = [at for at in worded if any(map(_has_several_words, filled[at]))]
    if worded and not table.has_names:
        whole_lines = Fix("delimiter", "tab", "if each whole line is one review")
        fixes = [whole_lines] if len(worded) == len(names) and table.unit == "Line" else []
        return only(prose or worded, names, "text", *fixes)
    raise ReviewFileError(
        f"No column of words has a usual name for the text. The columns are {listing(names)}.",
        *([choose("text", at, names) for at in prose or worded] or [Fix("text", "NAME")]),
    )


def _rival_texts(
    text: int, others: list[int], names: list[str], filled: dict[int, list[str]]
) -> list[int]:
    """The other columns that may be the reviews. A name is trusted if its cells bear it out."""
    name, cells = plain(names[text]), filled[text]
    is_general = "review" not in name
    if is_general and _mean(_is_courteous, cells) > 1 / 2:
        return others  # These are a shop's replies, so any words may be the reviews.
    named = [at for at in others if _says_review(names[at])]
    is_doubtful = name in _VAGUE_NAMES or _mean(_is_surely_sentence, cells) < 1 / 3
    if is_doubtful or (is_general and _start_alike(cells)):
        prose = [at for at in others if _mean(_is_sentence, filled[at]) >= 1 / 3]
        return named + [at for at in prose if _variety(filled[at]) > _variety(cells) / 2]
    return named if name in ("text", "body", "content") else []


def _is_body_of(headlines: list[str], cells: list[str]) -> bool:
    """Whether the first are short, canned or mostly empty, and the others longer and varied."""
    short, long = (_mean(len, column) for column in (headlines, cells))
    if short >= min(40, long) or _mean(_has_several_words, cells := _first_filled(cells)) < 1 / 3:
        return False
    is_far_longer = long > max(3 * short, 60) and _variety(cells) > 1 / 3
    return is_far_longer or _variety(cells) > 2 * _variety(_first_filled(headlines))


def _first_filled(cells: list[str]) -> list[str]:
    return list(islice(filterfalse(is_missing, cells), 100))


def _variety(cells: list[str]) -> float:
    """The share that differ in more than their numbers. Reviews do, but products' names repeat."""
    return len({re.sub(r"\d+", "", cell[:80]) for cell in cells}) / max(len(cells), 1)


def _mean(measure: Callable[[str], int], cells: list[str]) -> float:
    return sum(map(measure, cells)) / max(len(cells), 1)


def _is_tally(cell: str) -> bool:
    return bool(_TALLY.fullmatch(cell[:40].strip()))


def _start_alike(cells: list[str]) -> bool:
    """Replies are often made from a few templates."""
    return len({cell[:8] for cell in cells}) <= len(cells) / 3


def _is_courteous(cell: str) -> bool:
    return bool(_COURTESY.search(cell[:300].lower()))


def _has_several_words(cell: str) -> bool:
    return len(cell.split(maxsplit=1)) > 1 or bool(_UNSPACED.search(cell))


def _is_sentence(cell: str) -> bool:
    return is_prose(cell) or len(_UNSPACED.findall(cell[:40])) > 4


def _is_surely_sentence(cell: str) -> bool:
    """Dates and counts can run to several words too, but have a digit and no full stop."""
    return _is_sentence(cell) and not re.search(r"\d[^.!?。]*$", cell[-40:])


def _says_other(name: str) -> bool:
    """A survey's question, such as "Tell us about the product", may end in any word."""
    is_question = len(name.split()) > 3 and not re.search("(?i)repl[iy]|respon", name)
    return bool(_SAYS_OTHER.search(plain(name))) and not is_question


def _says_review(name: str) -> bool:
    return plain(name) in TEXT_NAMES or bool(_SAYS_REVIEW.search(plain(name)))
