"""Turning a file of any format, or a DataFrame, into a `Table`."""

import io
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import chain, islice
from pathlib import Path
from typing import IO

import pandas as pd
import pyarrow.parquet as pq
from pyarrow import RecordBatch

from reviewlib.datasets.archives import ZIP, check_size, unpack
from reviewlib.datasets.delimited import delimited_table
from reviewlib.datasets.errors import ReviewFileError
from reviewlib.datasets.json_records import json_table
from reviewlib.datasets.options import Options
from reviewlib.datasets.table import SAMPLE_ROWS, Row, Table, as_cell
from reviewlib.datasets.workbook import workbook_table

_PARQUET = b"PAR1"
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook. Save it as plain .xlsx",
    b"PK\x05\x06": "an empty zip archive. Download or pack the reviews again",
    b"7z\xbc\xaf": "a 7-Zip archive. Unpack it first",
    b"Rar!": "a RAR archive. Unpack it first",
    b"%PDF": "a PDF. Export the reviews as CSV",
}
_FASTTEXT = re.compile(r"__label__([^\s,]+)[\s,]*(.*)")


def file_table(path: Path, options: Options, limit: int | None, stack: ExitStack) -> Table:
    """Open a file by what it holds, since downloads are often misnamed. `stack` closes it."""
    file, start, name = unpack(path, limit, stack)
    suffix = Path(re.sub(r"\.(gz|bz2|xz|zst)$", "", name.lower())).suffix
    if start in _UNSUPPORTED:
        raise ReviewFileError(f"This is {_UNSUPPORTED[start]}.")
    if start == _PARQUET:
        return _parquet_table(file, limit)
    if start == ZIP:
        return workbook_table(file, options, stack)
    marked = json.detect_encoding(start)  # "utf-8", unless the text says that it is otherwise
    text = io.TextIOWrapper(file, options.encoding if marked == "utf-8" else marked, newline="")
    sample = list(islice(stack.enter_context(text), SAMPLE_ROWS))
    opening = "".join(line[:200] for line in sample).lstrip()
    if opening.startswith("__label__") and options.delimiter is None:
        return Table(["label", "text"], _fasttext_rows(chain(sample, text)), counts_from_one=True)
    if suffix in (".json", ".jsonl", ".ndjson") or re.match(r"""[\s\[]*\{\s*["']""", opening):
        return json_table(sample, text, options)
    return delimited_table(sample, text, suffix, options)


def frame_table(frame: pd.DataFrame) -> Table:
    def rows() -> Iterator[list[str]]:
        for start in range(0, len(frame), SAMPLE_ROWS):
            part = frame.iloc[start : start + SAMPLE_ROWS].astype(object)
            for values in part.where(part.notna(), None).to_numpy():
                yield list(map(as_cell, values))

    has_names = list(frame.columns) != list(range(frame.shape[1]))
    return Table(list(map(str, frame.columns)), enumerate(rows(), 1), "Row", has_names)


def _fasttext_rows(lines: Iterable[str]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        match = _FASTTEXT.fullmatch(line.rstrip("\r\n"))
        if match and not match[2].startswith("__label__"):
            yield number, [match[1], match[2]]
        elif line.strip():
            raise ReviewFileError(f"Line {number} does not start with exactly one __label__.")


def _parquet_table(file: IO[bytes], limit: int | None) -> Table:
    # Without a buffer size, a whole row group is read at once, and that may be the whole file.
    parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    batches = parquet.iter_batches(SAMPLE_ROWS, use_threads=False)
    if limit:  # The metadata would count a repeated value only once.
        batches = list(_within(limit, batches))
    parts = ([map(as_cell, column.to_pylist()) for column in batch.columns] for batch in batches)
    rows = (list(cells) for columns in parts for cells in zip(*columns))
    return Table(parquet.schema_arrow.names, enumerate(rows, 1), "Row")


def _within(limit: int, batches: Iterable[RecordBatch]) -> Iterator[RecordBatch]:
    size = 0
    for batch in batches:
        check_size(size := size + batch.nbytes, limit)
        yield batch
