"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import datetime, time
from functools import cache
from itertools import chain
from statistics import fmean
from typing import IO, Any

from reviewlib.datasets.errors import Fix, ReviewFileError, excerpt
from reviewlib.datasets.header import split_header
from reviewlib.datasets.names import names_text
from reviewlib.datasets.options import Options
from reviewlib.datasets.table import MAX_TITLE_ROWS, Row, Table, as_cell, is_blank, peek
from reviewlib.datasets.values import could_be_label, is_number, is_prose


def workbook_table(file: IO[bytes], options: Options, stack: ExitStack) -> Table:
    from openpyxl import load_workbook  # Slow to import, and most files are not workbooks.

    @cache
    def opened(results: bool) -> Any:
        """openpyxl gives either the formulas or their stored results, but never both."""
        with warnings.catch_warnings(action="ignore"):  # They are about styles, not cells.
            workbook = load_workbook(file, read_only=True, data_only=results)
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # Some writers understate the size, which would hide rows.
        return stack.enter_context(closing(workbook))

    def stored_rows(title: str) -> Iterator[tuple[int, tuple]]:
        yield from enumerate(opened(results=True)[title].values, 1)

    try:
        worksheets = opened(results=False).worksheets
    except (KeyError, OSError):
        raise ReviewFileError("This is not an .xlsx workbook. Save it as one, or as CSV.") from None
    sheets = {s.title: peek(_rows(s, stored_rows(s.title)), MAX_TITLE_ROWS) for s in worksheets}
    name = options.sheet
    if name is None:
        name = _only_sheet({n: [row for _, row in top] for n, (top, _) in sheets.items()}, options)
    if name not in sheets:
        cause = f"No sheet is called {excerpt(str(name))}."
        raise ReviewFileError(cause, *(Fix("sheet", name) for name in sheets))
    sample, rows = peek(sheets[name][1])
    width = max((len(cells) for _, cells in sample), default=0)
    padded = ((number, cells + [""] * (width - len(cells))) for number, cells in rows)
    return split_header(padded, options, "Row")


def _only_sheet(tops: dict[str, list[list[str]]], options: Options) -> str:
    """The sheet that names a text column, unless another does, or looks like more of its rows."""
    choices = [name for name in tops if tops[name]] or list(tops)[:1]
    if named := [name for name in choices if names_text(chain(*tops[name]), options)]:
        width = max(map(len, tops[named[0]]))
        shares = {name: fmean(_is_review(row, width) for row in tops[name]) for name in choices}
        choices = [name for name in choices if name in named or shares[name] >= 0.5]
    if len(choices) > 1:
        cause = "More than one sheet could hold the reviews."
        raise ReviewFileError(cause, *(Fix("sheet", name) for name in choices))
    return choices[0]


def _is_review(cells: list[str], width: int) -> bool:
    """Whether a row shows two signs of three: a rating, prose, and the width of the reviews."""
    is_rated = any(map(could_be_label, cells)) and not all(map(is_number, cells))
    return is_rated + any(map(is_prose, cells)) + (len(cells) == width) >= 2


def _rows(sheet: Any, stored_rows: Iterator[tuple[int, tuple]]) -> Iterator[Row]:
    """The filled rows. A formula gives its stored result or, if it has none, its own text."""
    from openpyxl.utils.escape import unescape

    for number, row in enumerate(sheet.rows, 1):
        values = [cell.value for cell in row]
        if any(cell.data_type == "f" for cell in row):  # Only now are the results opened.
            stored = next(cells for found, cells in stored_rows if found == number)
            values = [value if result is None else result for value, result in zip(values, stored)]
        cells = [unescape(as_cell(_without_midnight(value))) for value in values]
        while cells and not cells[-1]:
            cells.pop()
        if not is_blank(cells):
            yield number, cells


def _without_midnight(value: object) -> object:
    """Excel has no type for a plain date."""
    return value.date() if isinstance(value, datetime) and value.time() == time() else value
