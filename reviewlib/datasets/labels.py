"""Turning a file's ratings, its labels or both into ±1 and stars."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from math import ceil, floor

import numpy as np

from reviewlib.datasets.columns import Columns
from reviewlib.datasets.errors import Fix, ReviewFileError, excerpt
from reviewlib.datasets.options import Options
from reviewlib.datasets.table import Row, Table
from reviewlib.datasets.values import (
    is_missing,
    numbers_in,
    parse_number,
    parse_rating,
    parse_word,
    tidy,
)

# So many ratings with none above 2, 3 or 4 suggest a shorter scale. If all five stars were
# equally likely, each would happen in about one file in a thousand, or fewer.
_ENOUGH_TO_DOUBT = {2: 15, 3: 20, 4: 30}


def labelled_chunks(
    table: Table, columns: Columns, sample: list[list[str]], options: Options, size: int
) -> Iterator[tuple[list[Row], dict[str, np.ndarray]]]:
    """The rows, `size` at a time, with their `label` and `stars` if they have any."""
    of_label = of_rating = options
    if columns.label is not None and columns.rating is not None:
        of_label, of_rating = replace(options, scale=None), replace(options, positive=None)
    roles = (columns.label, "label", of_label), (columns.rating, "rating", of_rating)
    readers = [_Column(table, at, role, sample, own) for at, role, own in roles if at is not None]
    rows, count = table.rows, 0
    if options.drop_unrated:
        rows = (row for row in rows if not any(r.is_missing(row[1][r.at]) for r in readers))
    while chunk := list(islice(rows, size)):
        found: dict[str, np.ndarray] = {}
        for reader in readers:
            labels, stars = reader.read(chunk, rivals=readers[1:])
            differ = np.flatnonzero(found.setdefault("label", labels) != labels)
            if differ.size and options.label is None:
                raise ReviewFileError(
                    f"{table.unit} {chunk[differ[0]][0]} is positive by one of "
                    f"{excerpt(readers[0].name)} and {excerpt(reader.name)}, but not by the other.",
                    Fix("label", readers[0].name),
                    Fix("rating", reader.name, "to say which to go by"),
                )
            if reader.is_stars:
                found["stars"] = stars
        count += len(chunk)
        yield chunk, found
    if readers:
        readers[0].check_whole(count)


class _Column:
    """The first rows settle whether a column holds stars or labels, and the rest must agree."""

    def __init__(
        self, table: Table, at: int, role: str, sample: list[list[str]], options: Options
    ) -> None:
        self.at, self.name, self.unit, self.options = at, table.names[at], table.unit, options
        self._cells = sorted(set(sample[at]))
        self._numbers = numbers_in(self._cells)
        self.is_stars = self._holds_stars(role)
        self.is_missing = lru_cache(lambda c: is_missing(c) or (self.is_stars and tidy(c) == "-"))
        self._positive = 2 if table.counts_from_one and self._numbers <= {1, 2} else 1
        self._negative = 1.0 if self._positive == 2 else None  # or else 0 or -1, as the file has it
        self._unseen = set(options.positives)
        self._scale_is_known = options.scale is not None
        self._whole_stars: set[int] = set()
        self._uneven_rows = 0  # whose rating is finer than a half, as an average is
        self._ends_unevenly = False

    def read(self, rows: list[Row], rivals: list["_Column"]) -> tuple[np.ndarray, np.ndarray]:
        """The labels and the stars. Each distinct cell is parsed once."""
        cells = [row[self.at] for _, row in rows]
        places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        readings = []
        for cell in places:
            try:
                readings.append(self._read_cell(cell))
            except ReviewFileError as error:
                cause = f"{self.unit} {rows[cells.index(cell)][0]} has {error.cause}"
                others = (Fix("rating", r.name, "to use that instead") for r in rivals if r != self)
                raise ReviewFileError(cause, *error.fixes, *others) from None
        labels, stars = np.array(readings)[list(map(places.__getitem__, cells))].T
        is_uneven = stars % 0.5 > 0
        self._uneven_rows += is_uneven.sum()
        self._ends_unevenly = is_uneven[-1]
        return labels.astype(int), stars

    def _holds_stars(self, role: str) -> bool:
        if self.options.positive is not None or self.options.scale is not None:
            return self.options.positive is None
        if role == "label":
            return max(self._numbers, default=0) > 3
        if self.options.rating is not None:
            return True
        if not self._numbers:
            return not any(map(parse_word, self._cells))
        return self._numbers not in ({0, 1}, {-1, 1}, {-1})

    def check_whole(self, count: int) -> None:
        """Raise the errors that only the end of the file can show, since it may be sorted."""
        if count == 0:
            raise ReviewFileError("No row has a rating or a label.")
        if self._unseen:
            raise ReviewFileError(
                f"Column {excerpt(self.name)} never says {excerpt(min(self._unseen))}.",
                Fix("positive", "VALUE", "with a label that it does hold"),
            )
        is_guessed = self.options.rating is None and self.options.scale is None
        if is_guessed and count > 2 and self._uneven_rows == 1 and self._ends_unevenly:
            raise ReviewFileError(
                "Only the last rating is finer than a half. Remove that row if it is an average.",
                Fix("rating", self.name, "if it is a review"),
            )
        if len(self._whole_stars) > 1 and not self._scale_is_known:
            top = max(self._whole_stars)
            if top < 5 and count >= _ENOUGH_TO_DOUBT[top]:
                raise ReviewFileError(
                    f"None of the {count:,} ratings in column {excerpt(self.name)} is above {top}.",
                    Fix("scale", f"1-{top}", f"if {top} is the best"),
                    Fix("scale", "1-5", "if they are out of five"),
                )

    def _read_cell(self, cell: str) -> tuple[int, float]:
        """An error's cause is worded to follow "Line 7 has"."""
        if self.is_missing(cell):
            fix = Fix("drop_unrated", True, "to leave such rows out")
            raise ReviewFileError(f"no value in column {excerpt(self.name)}.", fix)
        return self._read_stars(cell) if self.is_stars else (self._read_label(cell), np.nan)

    def _read_stars(self, cell: str) -> tuple[int, float]:
        low, high = self.options.scale_ends
        value, stated_best = parse_rating(cell)
        if value is None or self._is_footnote(cell):
            fixes = [Fix("label", self.name, "if the whole column holds labels")]
            reason = "which is not a rating such as 4 or 4/5. Correct or remove that row."
            raise self._error(cell, reason, *(fixes if parse_word(cell) else []))
        if not low <= value <= high or stated_best not in (None, high):
            numbers = self._numbers | {value}
            top = max(numbers)
            best = stated_best or next((n for n in (1, high, 10, 100) if n >= top), top)
            if value < low and 1 < top < high:  # as in 0 to 4, or -2 to 2
                best = stated_best or ceil(top)
            likely = f"{min(low, *map(floor, numbers)):g}-{best:g}"
            reason = f"which is not on a scale of {low:g} to {high:g}. Is that row wrong?"
            if value == 0:
                reason += " If 0 means unrated, empty those cells."
            raise self._error(cell, reason, Fix("scale", likely, "or the true range, if it is not"))
        self._scale_is_known |= stated_best is not None
        self._whole_stars.add(ceil(value))
        return 1 if value > (low + high) / 2 else -1, 1 + 4 * (value - low) / (high - low)

    def _read_label(self, cell: str) -> int:
        number = None if self._is_footnote(cell) else parse_number(cell)
        if self.options.positive is not None:
            same = {
                wanted
                for wanted in self.options.positives
                if (
                    tidy(cell) == tidy(wanted) if number is None else number == parse_number(wanted)
                )
            }
            self._unseen -= same
            return 1 if same else -1
        if label := parse_word(cell):
            return label
        if number in (0, -1) and self._negative is None:
            self._negative = number
        if number is not None and number in (self._positive, self._negative):
            return 1 if number == self._positive else -1
        words = (word for word in self._cells if parse_word(word) == 1)
        likely = f"{max(self._numbers):g}" if self._numbers else next(words, "VALUE")
        fixes = [
            Fix("positive", likely, "to count only that label as positive (you may give several)")
        ]
        if number is not None and number > 1:
            fixes.append(Fix("rating", self.name, "if the column holds stars"))
        reason = "which has both 0 and -1." if number in (0, -1) else "which is not a known label."
        raise self._error(cell, reason, *fixes)

    def _is_footnote(self, cell: str) -> bool:
        """Among digits, asterisks mark a missing or hidden value, and count no stars."""
        return not cell.strip("* ") and any(map(str.isdigit, "".join(self._cells)))

    def _error(self, cell: str, reason: str, *fixes: Fix) -> ReviewFileError:
        return ReviewFileError(f"{excerpt(cell)} in column {excerpt(self.name)}, {reason}", *fixes)
