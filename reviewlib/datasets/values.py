"""Recognising a rating or a label in one cell, however it was typed."""

import re
import unicodedata

_POSITIVE = ("positive", "pos", "good", "liked", "like", "yes", "y", "true", "recommended")
_NEGATIVE = ("negative", "neg", "bad", "disliked", "dislike", "no", "n", "false", "not recommended")
_NEUTRAL = ("neutral", "neu", "mixed")  # Like three stars, these are not positive.
_WORDS = dict.fromkeys(_POSITIVE, 1) | dict.fromkeys(_NEGATIVE + _NEUTRAL, -1)
_ALSO_NAMES = ("y", "liked", "recommended")
_MISSING = {"", "na", "n/a", "#n/a", "nan", "none", "null", r"\n"}
_NUMBER = r"[+-]?\d+(?:[.,]\d+)?(?:e[+-]\d\d?)?"
_OUT_OF = "/|out of|of|von|sur|de|su|van"
_UNIT = "stars?|★|%|bubbles|sterne?n?|étoiles?|estrellas?|stelle|sterren"
_RATING = re.compile(
    rf"(?:rated )?({_NUMBER})(?: ?(?:{_OUT_OF}) ?({_NUMBER}))?(?:[ -]?(?:{_UNIT})| - [a-z ]+)?"
)
_SPELT_OUT = {"one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_DEGREE = re.compile(r"(very|extremely|strongly|somewhat|slightly)[ _](?=positive|negative)")
_SYMBOLS = str.maketrans("−⭐🌟*", "-★★★", "\ufe0e\ufe0f")  # The last two ask for an emoji's style.
_LONGEST_VALUE = 30


def tidy(cell: str) -> str:
    plain = unicodedata.normalize("NFKC", cell).translate(_SYMBOLS).casefold()
    return " ".join(plain.split()).removesuffix(".")


def parse_rating(cell: str) -> tuple[float | None, float | None]:
    """The number in "4", "4,5", "4 stars", "4/5" or "★★★★☆", and the best possible if stated."""
    cell = tidy(cell)
    if re.fullmatch("(★ ?)+(☆ ?)*", cell):
        return cell.count("★"), len(cell.replace(" ", "")) if "☆" in cell else None
    if not (match := _RATING.fullmatch(_SPELT_OUT.get(cell, cell))):
        return None, None
    value, best = (float(part.replace(",", ".")) if part else None for part in match.groups())
    return value, 100 if cell.endswith("%") else best


def parse_number(cell: str) -> float | None:
    return parse_rating(cell)[0] if len(cell) <= _LONGEST_VALUE else None


def numbers_in(cells: list[str]) -> set[float]:
    return {number for number in map(parse_number, set(cells)) if number is not None}


def parse_word(cell: str) -> int | None:
    """+1 or -1 for a word such as "positive" or "very negative"."""
    return _WORDS.get(_DEGREE.sub("", tidy(cell))) if len(cell) <= _LONGEST_VALUE else None


def is_missing(cell: str) -> bool:
    return len(cell.strip()) <= _LONGEST_VALUE and tidy(cell) in _MISSING


def is_number(cell: str) -> bool:
    return parse_number(cell) is not None


def is_value(cell: str) -> bool:
    """Whether a cell is a number or a label word, and so hardly a review or a column's name."""
    return is_number(cell) or (parse_word(cell) is not None and tidy(cell) not in _ALSO_NAMES)


def is_prose(cell: str) -> bool:
    return len(cell.split(maxsplit=3)) > 3 or cell.endswith((".", "!"))


def could_be_label(cell: str) -> bool:
    number = parse_number(cell)
    return parse_word(cell) is not None if number is None else -1 <= number <= 10
