"""Finding the header under any title, and holding each row to its width."""

from collections.abc import Iterator
from itertools import chain, islice
from statistics import multimode

from reviewlib.datasets.errors import Fix, ReviewFileError, excerpt
from reviewlib.datasets.names import ALL_NAMES, names_text, plain
from reviewlib.datasets.options import Options
from reviewlib.datasets.table import MAX_TITLE_ROWS, Row, Table, is_blank, peek
from reviewlib.datasets.values import is_missing, is_number, is_prose, is_value

_NO_HEADER = Fix("header", 0, "if the file has no header")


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
        at = max(named, key=lambda at: (filled[at], len(ALL_NAMES & set(map(plain, rows[at])))))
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
    is_question = len(top) == 1 and top[0].rstrip().endswith("?")  # as a survey heads its answers
    if not is_question and (any(map(is_prose, top)) or any(map(is_value, top))):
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
    width, later_names = len(names), names[1:]
    fewest = max((index + 1 for index, name in enumerate(names) if name.strip()), default=0)
    most = None  # Some writers end every row but the header with a delimiter.
    for number, cells in rows:
        most = most or max(width, len(cells))
        # Files that were joined end to end repeat their header, perhaps after a byte-order mark.
        if width > 1 and cells[1:] == later_names and plain(cells[0]) == plain(names[0]):
            continue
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
