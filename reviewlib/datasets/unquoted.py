"""Amazon's tab-separated files have no quoting, while those of spreadsheets and pandas do."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from reviewlib.datasets.table import is_blank

LINES_TO_WEIGH = 10_000
_INSIDE = r'[^"]*(?:""[^"]*)*'
_WRAPPED, _OPENS, _CLOSES = map(re.compile, [f'"{_INSIDE}"', f'"{_INSIDE}', f'{_INSIDE}"'])


def protect_literal_marks(lines: Iterator[str], width: int) -> Iterator[str]:
    """Tab-separated lines, quoted as CSV would quote them if the file has no quoting of its own."""
    for above, line in enumerate(lines):
        if '"' not in line:  # Until the first mark, the two kinds of file are alike.
            yield line
            continue
        ahead = [line, *islice(lines, LINES_TO_WEIGH - 1)]
        is_literal = _marks_are_literal(ahead, above + len(ahead), width)
        yield from map(_protect, chain(ahead, lines)) if is_literal else chain(ahead, lines)


def _protect(line: str) -> str:
    if '"' not in line:
        return line
    return "\t".join('"' + cell.replace('"', '""') + '"' for cell in _cells(line))


def _cells(line: str) -> list[str]:
    return line.rstrip("\r\n").split("\t")


def _marks_are_literal(lines: list[str], lines_seen: int, width: int) -> bool:
    rows = [_cells(line) for line in lines if '"' in line]
    if any(len(cells) < width or not is_blank(cells[width:]) for cells in rows):
        return False  # Marks are protecting a tab or a line break.
    marks = Counter(_kind_of_marks(cell) for cell in chain(*rows) if '"' in cell)
    if width == 1 and marks["opens"] and marks["closes"]:
        return False  # With no tabs to count, a protected line break looks just like this.
    stray = marks["stray"] + marks["opens"] + marks["closes"]
    if marks["wrapped"] + marks["needless"] > max(stray, lines_seen / 2):
        return False  # Some writers, R among them, wrap every text.
    return stray + marks["needless"] > marks["doubled"]


def _kind_of_marks(cell: str) -> str:
    if _WRAPPED.fullmatch(cell):
        if '"' in cell[1:-1]:
            return "doubled"
        return "wrapped" if "," in cell or cell == '""' else "needless"  # Excel wraps commas.
    return "opens" if _OPENS.fullmatch(cell) else "closes" if _CLOSES.fullmatch(cell) else "stray"
