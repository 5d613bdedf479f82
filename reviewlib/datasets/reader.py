"""Reading a user's own file of reviews. `docs/review-files.md` describes the rules."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from reviewlib.datasets.columns import find_columns, require_text
from reviewlib.datasets.errors import Fix, ReviewFileError, excerpt, too_large
from reviewlib.datasets.formats import file_table, frame_table
from reviewlib.datasets.labels import labelled_chunks
from reviewlib.datasets.options import Options
from reviewlib.datasets.table import SAMPLE_ROWS, Row, Table

MAX_BYTES = 500_000_000
MAX_ROWS = 2_000_000
_CHUNK_ROWS = 2_000
Source: TypeAlias = str | Path | pd.DataFrame | pd.Series


def read_reviews(
    path: Source,
    *,
    text: str | int | None = None,
    title: str | int | None = None,
    product: str | int | None = None,
    rating: str | int | None = None,
    label: str | int | None = None,
    scale: str | int | None = None,
    positive: str | int | Sequence[str | int] | None = None,
    drop_unrated: bool = False,
    encoding: str = "utf-8",
    delimiter: str | None = None,
    quoting: str | None = None,
    header: int | None = None,
    sheet: str | None = None,
    labelled: bool = True,
    batch_size: int | None = None,
) -> Any:
    """Read reviews from CSV, TSV, JSON, Parquet, xlsx or fastText, packed or not, or a DataFrame.

    Most files need only `path`. Where a file is ambiguous, the error names the argument to add.

    Parameters
    ----------
    text, title, product, rating, label
        A column's name, or its position from 0. By default each is found by its usual names.
        `""` means that there is no such column.
    scale
        The range of the ratings, such as `"1-10"`. The default is 1 to 5. Ratings above the middle
        are positive, and `stars` is rescaled to run from 1 to 5.
    positive
        The label that means positive, or a list of them. Every other label is then negative.
    drop_unrated
        Leave out rows with no rating or label, instead of stopping at the first.
    encoding
        How a text file was saved, if it is not UTF-8 and has no byte-order mark.
    delimiter
        The character between cells, or `"tab"`.
    quoting
        `"csv"` if quotation marks wrap cells, `"none"` if they are part of the text.
    header
        The line that names the columns, counted from 1, or 0 if there is none.
    sheet
        The name of a workbook's sheet.
    labelled
        If false, ratings and labels are neither looked for nor returned.
    batch_size
        Return an iterator of tables of this many rows. Without it, the limit is 500 MB once
        unpacked, and two million rows.

    Returns
    -------
    pandas.DataFrame, or an iterator of them
        `text`, `label` (+1 or -1) and, where the file has them, `stars`, `title` and `product`.
        Its `attrs["columns"]` names the file's column for each role.
    """
    arguments = dict(locals())
    path = arguments.pop("path")
    options = Options(**arguments)
    batches = (reviews for reviews, _ in _read(path, options, with_source=False))
    return batches if batch_size else pd.concat(batches, ignore_index=True)


def read_with_source(path: Source, **arguments: Any) -> Any:
    """`(reviews, source)`, or an iterator of such pairs, for the arguments of `read_reviews`.

    `source` has every column of the file, row for row with `reviews`. Its cells are strings, as
    they were written, and an absent value is `""`. Its column names may repeat.
    """
    options = Options(**arguments)
    pairs = _read(path, options, with_source=True)
    if options.batch_size:
        return pairs
    reviews, sources = zip(*pairs)
    source = pd.concat(sources, ignore_index=True).fillna("")  # JSON keys may start late.
    return pd.concat(reviews, ignore_index=True), source


def describe_columns(reviews: pd.DataFrame) -> str:
    """A sentence that says which of the file's columns were read, or "" if none were."""
    parts = [
        f"the {role} from {excerpt(n)}" for role, n in reviews.attrs.get("columns", {}).items()
    ]
    return (
        f"Read {' and '.join(filter(None, [', '.join(parts[:-1]), *parts[-1:]]))}." if parts else ""
    )


def _read(path: Source, options: Options, with_source: bool) -> Iterator[tuple[Any, Any]]:
    """Check at once that the file is there, though its rows are read only when asked for."""
    if isinstance(path, pd.DataFrame | pd.Series):
        return _batches(frame_table(pd.DataFrame(path)), options, with_source)
    file = Path(path).expanduser()
    if not file.exists():
        raise FileNotFoundError(f"There is no file called {file}.")
    if not file.is_file():
        raise ReviewFileError(f"{file} is a folder or a pipe. Name one file of reviews.")

    def batches() -> Iterator[tuple[Any, Any]]:
        with _blaming(file.name, options.encoding), ExitStack() as stack:
            table = file_table(file, options, None if options.batch_size else MAX_BYTES, stack)
            yield from _batches(table, options, with_source)

    return batches()


def _batches(table: Table, options: Options, with_source: bool) -> Iterator[tuple[Any, Any]]:
    first_rows = list(islice(table.rows, SAMPLE_ROWS))
    if not first_rows:
        raise ReviewFileError("There are no reviews to read.")
    sample = _by_column(first_rows, table)
    columns = find_columns(table, sample, options)
    table = table._replace(rows=chain(first_rows, table.rows))
    size, done = options.batch_size or _CHUNK_ROWS, 0
    for rows, labels in labelled_chunks(table, columns, sample, options, size):
        index = pd.RangeIndex(done, done := done + len(rows))
        if not options.batch_size and done > MAX_ROWS:
            raise too_large(f"{MAX_ROWS:,} rows")
        if late := table.names[len(sample) :]:  # JSON records may move their text to a new key.
            sample += [[] for _ in late]
            if (rival := find_columns(table, sample, options).text) != columns.text:
                cause = f"The key {excerpt(table.names[rival])} appears only in later records."
                raise ReviewFileError(cause, Fix("text", table.names[columns.text], "to ignore it"))
        reviews: dict[str, Any] = {"text": [cells[columns.text] for _, cells in rows], **labels}
        require_text(table.names[columns.text], reviews["text"])
        for role, at in ("title", columns.title), ("product", columns.product):
            if at is not None:
                reviews[role] = [cells[at] for _, cells in rows]
        source = None
        if with_source:
            source = pd.DataFrame(dict(enumerate(_by_column(rows, table))), index=index)
            source.columns = list(table.names)
        frame = pd.DataFrame(reviews, index=index)
        used = {role: at for role, at in columns._asdict().items() if at is not None}
        frame.attrs["columns"] = {role: table.names[at] for role, at in used.items()}
        yield frame, source


def _by_column(rows: list[Row], table: Table) -> list[list[str]]:
    for _, cells in rows:  # Early JSON records lack the keys that later ones bring.
        cells += [""] * (len(table.names) - len(cells))
    return [[cells[at] for _, cells in rows] for at in range(len(table.names))]


@contextmanager
def _blaming(name: str, encoding: str) -> Iterator[None]:
    """Put the file's name on every error, and word the libraries' own errors in one line."""
    try:
        yield
    except ReviewFileError as error:
        raise ReviewFileError(f"{name}: {error.cause}", *error.fixes) from None
    except UnicodeDecodeError as error:
        place = error.object[max(error.start - 20, 0) : error.end + 20]
        tried = error.encoding if error.encoding.startswith("utf") else encoding
        raise ReviewFileError(
            f"{name}: The file is not {tried} text near {repr(place)[1:]}.",
            Fix("encoding", "cp1252", "for a CSV from Excel in a Western European language"),
            Fix("encoding", "latin-1", "for many older data sets"),
            Fix("encoding", "NAME", "for another script: cp1251 is Cyrillic, and gbk Chinese"),
        ) from None
    except UnicodeEncodeError as error:  # JSON can spell half an emoji, which no table can store.
        words = ascii(error.object[max(error.start - 30, 0) : error.end])
        raise ReviewFileError(f"{name}: {words} ends in half of a character. Remove it.") from None
    except Exception as error:  # Each decompressor and parser has error classes of its own.
        if isinstance(error, MemoryError) or getattr(error, "errno", None):  # The system's.
            raise
        cause = f"{name}: The file is damaged, locked or cut short ({str(error).strip()})."
        raise ReviewFileError(cause) from error
