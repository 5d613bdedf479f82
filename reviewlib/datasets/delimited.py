"""CSV, TSV and their relatives."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from statistics import mode
from typing import Any, TextIO

from reviewlib.datasets.errors import Fix, ReviewFileError
from reviewlib.datasets.header import split_header
from reviewlib.datasets.names import names_text
from reviewlib.datasets.options import Options
from reviewlib.datasets.table import MAX_TITLE_ROWS, Row, Table, is_blank
from reviewlib.datasets.unquoted import protect_literal_marks
from reviewlib.datasets.values import is_value

_MAX_CELL = 10_000_000  # Keeps an unclosed quotation mark from swallowing a huge file.
_DELIMITERS = "\t;,|"  # A tie goes to the earlier, since prose is fuller of commas.
_AS_TEXT = Fix("quoting", "none", "if quotation marks are just part of the text")


def delimited_table(sample: list[str], rest: TextIO, suffix: str, options: Options) -> Table:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    hint = re.fullmatch(r'"?sep=([^"\n])"?\s*', "".join(sample[:1]))  # Excel's
    lines = chain(["\n", *sample[1:]] if hint else sample, rest)  # A hint still counts as a line.
    # A line too long to parse is reported below, with its number.
    sample = [line for line in sample if len(line) < _MAX_CELL / len(sample)]
    delimiter = options.separator or (hint[1] if hint else _find_delimiter(sample, options))
    width = mode([line.count(delimiter) + 1 for line in sample if line.strip()] or [1])
    quoting = options.quoting or ("csv" if (delimiter, width, suffix) == ("\t", 1, ".csv") else "")
    tops = (line.split(delimiter) for line in sample[:MAX_TITLE_ROWS])
    header = next((cells for cells in tops if len(cells) > 1 and names_text(cells, options)), [])
    reader = csv.reader(
        protect_literal_marks(lines, width) if delimiter == "\t" and not quoting else lines,
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if quoting == "none" else csv.QUOTE_MINIMAL,
        skipinitialspace={name[:1] for name in header[1:]} == {" "},  # as when typed by hand
        strict=True,
    )
    return split_header(_rows(reader, check_merges=not quoting), options)


def _find_delimiter(lines: list[str], options: Options) -> str:
    """The delimiter that reveals a header or, failing that, cuts most lines alike.

    Reviews are full of commas and quotation marks, which mislead `csv.Sniffer` and CleverCSV.
    A file of one column is read as tab-separated, so that its commas stay in the text.
    """

    def score(mark: str, quoting: Any = csv.QUOTE_MINIMAL) -> tuple[bool, float]:
        if not any(mark in line for line in lines):
            return False, 0
        reader = csv.reader(lines, delimiter=mark, quoting=quoting)
        rows = [cells for cells in reader if not is_blank(cells)]
        has_header = any(len(row) > 1 and names_text(row, options) for row in rows[:MAX_TITLE_ROWS])
        widths = Counter(len(cells) for cells in rows if not _is_one_sentence(cells))
        return has_header, max(widths.values(), default=0) / max(len(rows), 1)

    scores = {mark: score(mark) for mark in _DELIMITERS}
    scores["\t"] = max(scores["\t"], score("\t", csv.QUOTE_NONE))
    best = max(scores, key=scores.__getitem__)
    return best if scores[best] > (False, 0.5) else "\t"


def _is_one_sentence(cells: list[str]) -> bool:
    """Whether the line was cut only at punctuation, as "Cold, and late" is at its comma."""
    runs_on = all(cell.startswith(" ") for cell in cells[1:])
    return len(cells) == 1 or (runs_on and not any(map(is_value, cells)))


def _rows(reader: Any, check_merges: bool) -> Iterator[Row]:
    start = 1
    try:
        for cells in reader:
            if check_merges and reader.line_num > start and _hides_rows(cells, reader.dialect):
                raise ReviewFileError(
                    f"Lines {start} to {reader.line_num} look like separate rows, but quotation "
                    "marks join them into one.",
                    _AS_TEXT,
                    Fix("quoting", "csv", "if they are one review"),
                )
            if not is_blank(cells) or cells == [""]:  # A lone "" is a review with no text.
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        if "field limit" in str(error) and reader.line_num == start:
            raise ReviewFileError(f"Line {start} has over {_MAX_CELL:,} characters.") from None
        cause = f"Line {start} opens a quotation mark that does not close at the end of a cell."
        raise ReviewFileError(cause, _AS_TEXT) from None


def _hides_rows(cells: list[str], dialect: csv.Dialect) -> bool:
    """Whether each line of a many-line row has a whole row's cells, with values in step."""

    def in_step(column: tuple[str, ...]) -> bool:
        # In "Size 6, 130, petite" the number follows a space, and the file's own cells do not.
        spaced_alike = dialect.skipinitialspace or len({cell[:1] == " " for cell in column}) == 1
        return spaced_alike and all(map(is_value, column))

    delimiter = dialect.delimiter
    lines = [line.split(delimiter) for line in delimiter.join(cells).split("\n") if line.strip()]
    if len(lines) < 2 or any(len(line) != len(cells) for line in lines):
        return False
    return delimiter == "\t" or any(map(in_step, zip(*lines)))
