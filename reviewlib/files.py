"""Where the project's files are, and how to write one safely."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from uuid import uuid4

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the book inside the package; a checkout has it beside the package.
BOOK = PACKAGE / "_book" if (PACKAGE / "_book").is_dir() else PACKAGE.parent
CHAPTERS = BOOK / "chapters"
DATA = BOOK / "data"


def cache_folder() -> Path:
    """The folder for downloads: `REVIEWLIB_CACHE` if set, or else the user's cache folder."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("REVIEWLIB_CACHE") or user_cache_path("reviewlib"))


def unused_path(stem: str, suffix: str = "") -> Path:
    """The first of `stem`, `stem-2`, … that is free, so that a default name replaces nothing."""
    paths = (Path(f"{stem}{suffix}" if n == 1 else f"{stem}-{n}{suffix}") for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


@contextmanager
def staging_folder(parent: Path) -> Iterator[Path]:
    """A scratch folder in `parent`, for files that will be renamed into place.

    A `TemporaryDirectory` is private to its owner. On Windows its files inherit that, and keep it
    when they are moved out, so nobody else could open a report saved in a shared folder.
    """
    parent.mkdir(parents=True, exist_ok=True)
    folder = parent / f".writing-{uuid4().hex[:12]}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block runs to its end."""
    with staging_folder(path.parent) as folder:
        scratch = folder / path.name
        yield scratch
        scratch.replace(path)


def write_whole(path: Path, content: bytes) -> None:
    """Write all of `content` to `path`, or else leave it as it was."""
    with atomic_write(path) as scratch:
        scratch.write_bytes(content)
