"""Finding the header, under any title, and which columns hold the text, the rating and the rest."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, filterfalse, islice
from statistics import multimode
from typing import NamedTuple

import regex

from reviewlib.datasets.errors import Fix, ReviewFileError, excerpt, listing
from reviewlib.datasets.options import Options
from reviewlib.datasets.table import MAX_TITLE_ROWS, NotText, Row, Table, is_blank, peek
from reviewlib.datasets.values import (
    could_be_label,
    is_missing,
    is_number,
    is_prose,
    is_value,
    parse_number,
)

# For each role, groups of names. A later group counts only if no earlier one matches.
_USUAL_NAMES = {
    "text": "text review reviews review_text reviews_text review_body review_content "
    "verified_reviews customer_review body content comment comments; "
    "sentence feedback message tweet",
    "title": "review_title reviews_title review_headline review_summary; title summary headline",
    "product": "product_id; asin; clothing_id; business_id; item_id; sku; product",
    "rating": "rating ratings stars star star_rating overall overall_rating review_rating "
    "reviews_rating review_score review_stars; score",
    "label": "label labels sentiment polarity liked; class target",
}


def _plain(name: object) -> str:
    """A column's name without the case, spaces and punctuation that do not count."""
    return re.sub(r"[\W_]", "", str(name).casefold())


_GROUPS = {
    role: [set(map(_plain, group.split())) for group in groups.split(";")]
    for role, groups in _USUAL_NAMES.items()
}
_TEXT_NAMES = set().union(*_GROUPS["text"])
# A count, date, flag or link, which a column called "Comments" or "Review" may hold instead.
_TALLY = re.compile(r"\W*\d[\d\W]*[a-z]*|true|false|yes|no|https?://\S+", re.I)
# Shops also use these names for their own replies.
_VAGUE_NAMES = {"comment", "comments", "message", "feedback"}
_SAYS_REVIEW = re.compile("(opinion|review|feedback|comment|remark|testimonial|experience)s?$")
_SAYS_OTHER = re.compile(
    "repl[iy]|(owner|seller|shop|store|business|manager|developer)s?(respon|answer)|responsefrom"
    "|(title|summary|headline|name|product|address|date)s?$"
)
_COURTESY = re.compile(
    r"\b(thank|sorry|apolog|dear\b|dank|merci\b|gracias|grazie|obrigad|bedankt)|感谢|谢谢|ありがとう"
)
_SAYS_RATING = re.compile("rating|stars|score")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_NO_HEADER = Fix("header", 0, "if the file has no header")


class Columns(NamedTuple):
    """The position of each column, or None if the file has none."""

    text: int
    title: int | None
    product: int | None
    rating: int | None
    label: int | None


def names_text(cells: Iterable[object], options: Options) -> bool:
    """Whether one of these cells is a name for the text column."""
    wanted = _TEXT_NAMES | {_plain(options.expected.get("text", "")) or "text"}
    if isinstance(options.text, str) and not options.text.isdigit():
        wanted = wanted | {_plain(options.text) or options.text}
    return any(_plain(cell) in wanted for cell in map(str, cells) if len(cell) < 200)


def split_header(rows: Iterator[Row], options: Options, unit: str = "Line") -> Table:
    """The table under any title, with every row held to the width of its header."""
    sample, rows = peek(rows)
    if not sample:
        raise ReviewFileError("The file is empty.")
    position = _find_header(sample, options, unit)
    if position is None:
        names = [f"column_{index}" for index in range(len(sample[0][1]))]
        return Table(names, _fitted(rows, sample[0][0], names, unit), unit, has_names=False)
    number, names = sample[position]
    rows = _fitted(islice(rows, position + 1, None), number, names, unit)
    return Table(names, rows, unit, has_names=not _is_pandas_numbering(names))


def _find_header(sample: list[Row], options: Options, unit: str) -> int | None:
    """The header's position in the sample."""
    numbers, rows = zip(*sample)
    if options.header in numbers:
        return numbers.index(options.header)
    if options.header:
        cause = f"No column names start on {unit.lower()} {options.header}."
        raise ReviewFileError(cause, Fix("header", numbers[0], "for the first that is filled"))
    if options.header == 0:
        return None
    filled = [sum(map(bool, map(str.strip, cells))) for cells in rows]
    usual = max(multimode(filled))
    named = [
        at
        for at, cells in enumerate(rows[:MAX_TITLE_ROWS])
        if names_text(cells, options)
        and 2 * sum(map(is_number, cells)) < filled[at]  # not "Comment" beside its rating
        and not (filled[at] == 1 < usual and cells[0].strip())  # not the title "Reviews"
    ]
    if named:
        at = max(named, key=filled.__getitem__)
        if max(filled[:at], default=0) < filled[at]:
            return at
        cause = f"{unit} {numbers[at]} looks like a header, but has full rows above it."
        raise ReviewFileError(cause, Fix("header", numbers[at], "to skip them"), _NO_HEADER)
    if _is_pandas_numbering(rows[0]):
        return 0

    # With no known name to go by, a header shows as a word on top of a column of values.
    # It may be one name short, because pandas gives its index none.
    at = next(at for at, cells in enumerate(rows) if filled[at] + (not cells[0]) >= usual)
    top = rows[at]
    if any(map(is_value, chain(*rows[:at]))):
        return None
    columns = zip(*(cells for cells in rows[at + 1 :] if len(cells) == len(top)))
    if not any(map(is_number, top)) and any(map(_heads_values, top, columns)):
        return at
    if any(map(is_prose, top)) or any(map(is_value, top)):
        return None
    cause = f"{unit} {numbers[at]} ({excerpt(', '.join(top))}) could be a header or a review."
    raise ReviewFileError(cause, Fix("header", numbers[at], "if it names the columns"), _NO_HEADER)


def _heads_values(top: str, column: tuple[str, ...]) -> bool:
    return not (is_value(top) or is_missing(top)) and 2 * sum(map(is_value, column)) > len(column)


def _is_pandas_numbering(cells: list[str]) -> bool:
    """Whether this is the header that pandas writes for columns with no names."""
    names = cells[1:] if cells[0] == "" else cells
    return bool(names) and names == [str(index) for index in range(len(names))]


def _fitted(rows: Iterator[Row], first: int, names: list[str], unit: str) -> Iterator[Row]:
    """The rows, each as wide as `names`. Only empty cells with no name are added or removed."""
    width = len(names)
    fewest = max((index + 1 for index, name in enumerate(names) if name.strip()), default=0)
    most = None  # Some writers end every row but the header with a delimiter.
    for number, cells in rows:
        most = most or max(width, len(cells))
        if len(cells) == width:
            yield number, cells
        elif is_blank(cells):
            continue
        elif fewest <= len(cells) <= most and is_blank(cells[width:]):
            yield number, (cells + [""] * width)[:width]
        elif unit == "Row":
            raise ReviewFileError(f"Row {number} has a cell to the right of the last column.")
        else:
            raise ReviewFileError(
                f"Line {number} has {len(cells)} cell{'' if len(cells) == 1 else 's'}, but line "
                f"{first} has {width}. Put quotation marks round a text that holds the delimiter "
                "or a line break, and remove lines that are not reviews.",
                Fix("delimiter", "CHAR", "if the lines were cut at the wrong character"),
            )


def find_columns(table: Table, sample: list[list[str]], options: Options) -> Columns:
    """`sample` holds the first cells of each column."""
    names = table.names
    found: dict[str, int | None] = {}
    for role in _GROUPS:
        if role in ("rating", "label") and not options.labelled:
            found[role] = None
        elif (wanted := getattr(options, role)) is not None:
            found[role] = _named(names, role, wanted)
        elif table.has_names and options.expected.get(role) in names:
            found[role] = _named(names, role, options.expected[role])
    if found.get("rating") is not None or found.get("label") is not None:
        found = {"rating": None, "label": None} | found  # Naming one settles which to go by.
    for role in ("title", "product", "rating", "label"):
        if role not in found:
            found[role] = _usual(names, role, found)
    text = found.pop("text", None)
    free = {at: cells for at, cells in enumerate(sample) if at not in found.values()}
    if text is None:
        text = _find_text(table, free)
    require_text(names[text], sample[text])
    if (rating := found["rating"]) is not None and options.rating is None:
        _only([rating, *_rival_ratings(names, sample[rating], free)], names, "rating")
    if options.labelled and found["rating"] is None and found["label"] is None:
        found["label"] = _label_by_content(table, {at: free[at] for at in free if at != text})
    return Columns(text, **found)


def require_text(name: str, cells: Sequence[str]) -> None:
    if NotText in map(type, cells):
        raise ReviewFileError(
            f"Column {excerpt(name)} holds lists or objects, or bytes that are not UTF-8. Each "
            "review needs a row with a plain text; pandas.json_normalize flattens nested ones.",
            Fix("text", "NAME", "if another column holds the text"),
        )


def _named(names: list[str], role: str, wanted: str | int) -> int | None:
    if wanted == "" and role != "text":
        return None
    matches = [index for index, name in enumerate(names) if name == wanted]
    if not matches and str(wanted).isdecimal() and int(wanted) < len(names):
        return int(wanted)
    matches = matches or [i for i, name in enumerate(names) if _plain(name) == _plain(wanted)]
    if not matches:
        raise ReviewFileError(
            f"No column is called {excerpt(str(wanted))}. The columns are {listing(names)}.",
            Fix(role, "NAME", "with one of these"),
        )
    return _only(matches, names, role)


def _usual(names: list[str], role: str, found: dict[str, int | None]) -> int | None:
    groups = _GROUPS[role]
    # Beside "label", "score" is probably not a rating. Beside "stars", "class" is no label.
    has_label = "label" not in found and any(_plain(n) in _GROUPS["label"][0] for n in names)
    if (role == "rating" and has_label) or (role == "label" and found["rating"] is not None):
        groups = groups[:1]
    matches = _best_named({at: n for at, n in enumerate(names) if at not in found.values()}, groups)
    return _only(matches, names, role) if matches else None


def _best_named(names: dict[int, str], groups: list[set[str]]) -> list[int]:
    matches = ([at for at, name in names.items() if _plain(name) in group] for group in groups)
    return next(filter(None, matches), [])


def _find_text(table: Table, free: dict[int, list[str]]) -> int:
    names = table.names
    filled = {at: list(islice(filterfalse(is_missing, free[at]), 100)) for at in free}
    kept = {at: names[at] for at in free if not _share(_is_tally, filled[at]) > 0.8}
    worded = [at for at in kept if not all(map(is_value, filled[at]))]
    worded = [at for at in worded if not _SAYS_OTHER.search(_plain(names[at]))]
    if matches := _best_named(kept, _GROUPS["text"]):
        text = _only(matches, names, "text")
        others = [at for at in worded if at != text]
        rivals = _rival_texts(text, others, names, filled) if others else []
        return _only(sorted([text, *rivals]), names, "text")
    prose = [at for at in worded if any(map(_has_several_words, filled[at]))]
    if worded and not table.has_names:
        whole_lines = Fix("delimiter", "tab", "if each whole line is one review")
        fixes = [whole_lines] if len(worded) == len(names) and table.unit == "Line" else []
        return _only(prose or worded, names, "text", *fixes)
    raise ReviewFileError(
        f"No column of words has a usual name for the text. The columns are {listing(names)}.",
        *([_choose("text", at, names) for at in prose or worded] or [Fix("text", "NAME")]),
    )


def _rival_texts(
    text: int, others: list[int], names: list[str], filled: dict[int, list[str]]
) -> list[int]:
    """The other columns that may be the reviews. A name is trusted if its cells bear it out."""
    name, cells = _plain(names[text]), filled[text]
    is_general = "review" not in name
    if is_general and _share(_is_courteous, cells) > 1 / 2:
        return others  # These are a shop's replies, so any words may be the reviews.
    named = [at for at in others if _says_review(names[at])]
    is_doubtful = name in _VAGUE_NAMES or _share(_is_surely_sentence, cells) < 1 / 3
    if is_doubtful or (is_general and _start_alike(cells)):
        return [at for at in others if at in named or _share(_is_sentence, filled[at]) >= 1 / 3]
    return named if name in ("text", "body", "content") else []


def _share(test: Callable[[str], bool], cells: list[str]) -> float:
    return sum(map(test, cells)) / max(len(cells), 1)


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


def _says_review(name: str) -> bool:
    return _plain(name) in _TEXT_NAMES or bool(_SAYS_REVIEW.search(_plain(name)))


def _rival_ratings(names: list[str], cells: list[str], free: dict[int, list[str]]) -> list[int]:
    """Beside whole stars, a rating with fractions may be the product's average."""

    def is_whole(column: list[str]) -> bool:
        numbers = set(map(parse_number, set(column))) - {None}
        return bool(numbers) and numbers <= set(range(11))

    named = (at for at in free if _SAYS_RATING.search(_plain(names[at])))
    return [at for at in named if is_whole(free[at]) and not is_whole(cells)]


def _label_by_content(table: Table, free: dict[int, list[str]]) -> int:
    likely = [
        at
        for at, cells in free.items()
        if any(map(could_be_label, cells))
        and all(could_be_label(cell) or is_missing(cell) for cell in cells)
    ]
    if likely and not table.has_names:
        return _only(likely, table.names, "label")
    raise ReviewFileError(
        "No column has a usual name for a rating or a label. "
        f"The columns are {listing(table.names)}.",
        Fix("rating", "NAME", "for stars"),
        Fix("label", "NAME", "for positive and negative"),
    )


def _only(matches: list[int], names: list[str], role: str, *others: Fix) -> int:
    if len(matches) > 1:
        raise ReviewFileError(
            f"{len(matches)} columns could hold the {role}.",
            *(_choose(role, index, names) for index in matches),
            *others,
        )
    return matches[0]


def _choose(role: str, index: int, names: list[str]) -> Fix:
    is_unique = names[index].strip() and names.count(names[index]) == 1
    return Fix(role, names[index] if is_unique else index)
