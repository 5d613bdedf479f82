"""JSON, JSON Lines, and the same records printed by Python, as McAuley's older files are."""

import ast
import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, TextIO

from reviewlib.datasets.errors import ReviewFileError, excerpt
from reviewlib.datasets.names import names_text
from reviewlib.datasets.options import Options
from reviewlib.datasets.table import Row, Table, as_cell


class _AsWritten(float):
    """A number that remembers its spelling, so that a price of 1.10 is copied out as 1.10."""

    def __init__(self, spelling: str) -> None:
        self.spelling = spelling

    def __str__(self) -> str:
        return self.spelling


_DECODER = json.JSONDecoder(parse_float=_AsWritten, strict=False)  # A raw tab is harmless.


def json_table(sample: list[str], rest: TextIO, options: Options) -> Table:
    opening = "".join(sample)
    parser = ast.literal_eval if re.match(r"[\s\[]*\{\s*u?'", opening) else _DECODER.decode
    names: list[str] = []
    filled = [line for line in sample if not line.isspace()]
    if len(filled) > 1 and re.fullmatch(r"\s*\{.*\}\s*", filled[0]):
        numbered = (
            (n, line) for n, line in enumerate(chain(sample, rest), 1) if not line.isspace()
        )
        return Table(names, _rows(((n, _parse(parser, line, n)) for n, line in numbered), names))
    records = _records(_parse(parser, opening + rest.read(), 1), options) if filled else []
    return Table(names, _rows(enumerate(records, 1), names, "Record"), "Record")


def _parse(parser: Callable[[str], Any], text: str, first_line: int) -> Any:
    try:
        return parser(text.rstrip())
    except (json.JSONDecodeError, SyntaxError) as error:
        line = first_line + (error.lineno or 1) - 1
        column = error.offset if isinstance(error, SyntaxError) else error.colno
        cause = f"Line {line} is not valid JSON ({error.msg}: column {column})."
        raise ReviewFileError(cause) from None
    except (RecursionError, MemoryError, TypeError, ValueError):
        cause = "is unreadable: it is nested too deeply, or holds more than plain values"
        raise ReviewFileError(f"The record from line {first_line} {cause}.") from None


def _records(document: Any, options: Options) -> list[Any]:
    """The reviews in a document: a list, an object round one list, or a layout of pandas."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    values = list(document.values())
    if names_text((key for key, value in document.items() if isinstance(value, str)), options):
        return [document]
    match document:
        case {"columns": list(names), "data": [list(), *_] as rows}:
            if any(not isinstance(row, list) or len(row) != len(names) for row in rows):
                raise ReviewFileError('A row of "data" does not match "columns" in length.')
            return [dict(zip(map(str, names), row)) for row in rows]
    if lists := [key for key, value in document.items() if _is_list_of_objects(value)]:
        likely = [key for key in lists if names_text(document[key][0], options)] or lists
        if len(likely) > 1:
            raise ReviewFileError(
                f"Both {excerpt(likely[0])} and {excerpt(likely[1])} hold a list of records. "
                "Save the reviews in a file of their own."
            )
        return document[likely[0]]
    if all(isinstance(value, list) for value in values):
        if len(set(map(len, values))) > 1:
            raise ReviewFileError("The lists that make up the columns differ in length.")
        return [dict(zip(document, row)) for row in zip(*values)]
    inner = [value for value in values if isinstance(value, dict)]
    if len(inner) < len(values):  # A web service may wrap its list in {"result": …, "status": …}.
        is_wrapper = len(inner) == 1 and any(map(_is_list_of_objects, inner[0].values()))
        return _records(inner[0], options) if is_wrapper else [document]
    keys = dict.fromkeys(key for value in values for key in value)
    if all(str(key).isdigit() for key in keys):
        return [{name: column.get(key) for name, column in document.items()} for key in keys]
    return _records(values[0], options) if len(values) == 1 else values  # Filed under their ids.


def _is_list_of_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _rows(
    records: Iterable[tuple[int, Any]], names: list[str], unit: str = "Line"
) -> Iterator[Row]:
    """Each record's cells in the order of `names`, to which new keys are added as they come."""
    keys: list[Any] = []
    known: set[Any] = set()
    for number, record in records:
        if isinstance(record, str):
            record = {"text": record}
        if not isinstance(record, dict):
            raise ReviewFileError(f'{unit} {number} is not an object such as {{"text": "..."}}.')
        if not known.issuperset(record):
            keys += [key for key in record if key not in known]
            known.update(record)
            names[:] = map(str, keys)
        yield number, [as_cell(record.get(key)) for key in keys]
