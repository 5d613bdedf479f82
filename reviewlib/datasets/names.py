"""The usual names of a review file's columns, and asking which column is meant."""

import re
from collections.abc import Iterable

from reviewlib.datasets.errors import Fix, ReviewFileError
from reviewlib.datasets.options import Options

# For each role, groups of names. A later group counts only if no earlier one matches.
_USUAL_NAMES = {
    "text": "text review reviews review_text reviews_text review_body review_content "
    "verified_reviews customer_review body content comment comments; "
    "sentence feedback message tweet; "
    "user_review review_description review_comment review_comments comment_content",
    "title": "review_title reviews_title review_headline review_summary; title summary headline",
    "product": "product_id; asin; clothing_id; business_id; item_id; sku; product",
    "rating": "rating ratings stars star star_rating overall overall_rating review_rating "
    "reviews_rating review_score review_stars; score",
    "label": "label labels sentiment polarity liked; class target",
}


def plain(name: object) -> str:
    """A column's name without the case, spaces and punctuation that do not count."""
    return re.sub(r"[\W_]", "", str(name).casefold())


GROUPS = {
    role: [set(map(plain, group.split())) for group in groups.split(";")]
    for role, groups in _USUAL_NAMES.items()
}
TEXT_NAMES = set().union(*GROUPS["text"])
ALL_NAMES = {name for groups in GROUPS.values() for group in groups for name in group}


def names_text(cells: Iterable[object], options: Options) -> bool:
    """Whether one of these cells is a name for the text column."""
    wanted = TEXT_NAMES | {plain(options.expected.get("text", "")) or "text"}
    if isinstance(options.text, str) and not options.text.isdigit():
        wanted = wanted | {plain(options.text) or options.text}
    return any(plain(cell) in wanted for cell in map(str, cells) if len(cell) < 200)


def best_named(names: dict[int, str], groups: list[set[str]]) -> list[int]:
    matches = ([at for at, name in names.items() if plain(name) in group] for group in groups)
    return next(filter(None, matches), [])


def only(matches: list[int], names: list[str], role: str, *others: Fix) -> int:
    if len(matches) > 1:
        raise ReviewFileError(
            f"{len(matches)} columns could hold the {role}.",
            *(choose(role, index, names) for index in matches),
            *others,
        )
    return matches[0]


def choose(role: str, index: int, names: list[str]) -> Fix:
    is_unique = names[index].strip() and names.count(names[index]) == 1
    return Fix(role, names[index] if is_unique else index)
