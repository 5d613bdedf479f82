"""Which columns hold the text, the rating and the rest."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from reviewlib.datasets.errors import Fix, ReviewFileError, excerpt, listing
from reviewlib.datasets.names import GROUPS, best_named, choose, only, plain
from reviewlib.datasets.options import Options
from reviewlib.datasets.table import NotText, Table
from reviewlib.datasets.text_column import find_text
from reviewlib.datasets.values import could_be_label, is_missing, numbers_in

_RATING_WORDS = {"rating", "ratings", "star", "stars"}
_HALF_STARS = {n / 2 for n in range(2, 11)}


class Columns(NamedTuple):
    """The position of each column, or None if the file has none."""

    text: int
    title: int | None
    product: int | None
    rating: int | None
    label: int | None


def find_columns(table: Table, sample: list[list[str]], options: Options) -> Columns:
    """`sample` holds the first cells of each column."""
    names = table.names
    found: dict[str, int | None] = {}
    for role in GROUPS:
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
        title = found["title"] if options.title is None else None
        titles = {} if title is None else {title: sample[title]}
        text = find_text(table, free, titles)
    require_text(names[text], sample[text])
    if (rating := found["rating"]) is not None and options.rating is None:
        only([rating, *_rival_ratings(names[rating], sample[rating], names, free)], names, "rating")
    elif (label := found["label"]) is not None and rating is None and options.label is None:
        _require_no_better_rating(names[label], names, free)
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
    matches = matches or [i for i, name in enumerate(names) if plain(name) == plain(wanted)]
    if not matches:
        raise ReviewFileError(
            f"No column is called {excerpt(str(wanted))}. The columns are {listing(names)}.",
            Fix(role, "NAME", "with one of these"),
        )
    return only(matches, names, role)


def _usual(names: list[str], role: str, found: dict[str, int | None]) -> int | None:
    groups = GROUPS[role]
    # Beside "label", "score" is probably not a rating. Beside "stars", "class" is no label.
    has_label = "label" not in found and any(plain(n) in GROUPS["label"][0] for n in names)
    if (role == "rating" and has_label) or (role == "label" and found["rating"] is not None):
        groups = groups[:1]
    matches = best_named({at: n for at, n in enumerate(names) if at not in found.values()}, groups)
    return only(matches, names, role) if matches else None


def _rival_ratings(
    name: str, cells: list[str], names: list[str], free: dict[int, list[str]]
) -> list[int]:
    """A "score" may count votes, and a rating with fractions may be the product's average."""
    if plain(name) == "score" and (named := _named_ratings(names, free)):
        return named
    ours = numbers_in(cells)
    if all(number % 1 == 0 for number in ours):
        return []
    scores = [at for at in free if re.search("rating|star|score", plain(names[at]))]
    scores = [at for at in scores if _could_be_ratings(free[at])]
    rivals = [at for at in scores if all(number % 1 == 0 for number in numbers_in(free[at]))]
    if any(number % 0.5 for number in ours):  # Customers give whole or half stars.
        rivals += [at for at in free if _could_be_stars(numbers_in(free[at]))]
    return sorted(set(rivals))


def _require_no_better_rating(label: str, names: list[str], free: dict[int, list[str]]) -> None:
    if plain(label) in ("class", "target", "liked") and (named := _named_ratings(names, free)):
        raise ReviewFileError(
            f"Either {excerpt(label)} or a rating could say which reviews are positive.",
            Fix("label", label),
            *(choose("rating", at, names) for at in named),
        )


def _named_ratings(names: list[str], free: dict[int, list[str]]) -> list[int]:
    """By whole words, since `start_month` and `operating_system` are no ratings."""
    words = {at: re.findall("[A-Z]?[a-z]+|[A-Z]+", names[at]) for at in free}
    named = (at for at in free if _RATING_WORDS.intersection(map(str.lower, words[at])))
    return [at for at in named if _could_be_ratings(free[at])]


def _could_be_ratings(cells: list[str]) -> bool:
    return 1 <= max(numbers_in(cells), default=0) <= 10


def _could_be_stars(numbers: set[float]) -> bool:
    return numbers <= _HALF_STARS and max(numbers, default=0) >= 4


def _label_by_content(table: Table, free: dict[int, list[str]]) -> int:
    likely = [
        at
        for at, cells in free.items()
        if any(map(could_be_label, cells))
        and all(could_be_label(cell) or is_missing(cell) for cell in cells)
    ]
    if likely and not table.has_names:
        return only(likely, table.names, "label")
    hint = f", and {listing([table.names[at] for at in likely])} could be it" if likely else ""
    raise ReviewFileError(
        "No column has a usual name for a rating or a label. "
        f"The columns are {listing(table.names)}{hint}.",
        Fix("rating", "NAME", "for stars"),
        Fix("label", "NAME", "for positive and negative"),
    )
