"""Reaching the one file of reviews inside a download, within the size limit."""

import io
import re
import tarfile
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from xopen import xopen

from reviewlib.datasets.errors import ReviewFileError, listing, too_large

ZIP = b"PK\x03\x04"
_MOST_LAYERS = 4
# What operating systems and publishers put in an archive beside the data.
_EXTRAS = re.compile(
    r"(?i)(^|/)(\.[^./]|__macosx/|thumbs\.db|desktop\.ini|(readme|licen[cs]e)(\.|$))"
)


def unpack(path: Path, limit: int | None, stack: ExitStack) -> tuple[IO[bytes], bytes, str]:
    """The innermost file, its first bytes and its name. No layer may exceed `limit` bytes."""
    check_size(path.stat().st_size, limit)
    # Given no name, xopen goes by the content: browsers unpack a .gz and leave it so named.
    descriptor = stack.enter_context(path.open("rb")).fileno()
    packed: IO[bytes] = stack.enter_context(open(descriptor, "rb", closefd=False))  # noqa: SIM115
    name = path.name
    for _ in range(_MOST_LAYERS):
        file = stack.enter_context(xopen(packed, "rb", threads=0))
        if limit and file is not packed:  # A compressed stream shows its size only when unpacked.
            check_size(len(content := file.read(limit + 1)), limit)
            file = io.BytesIO(content)
        start = file.read(4)
        file.seek(0)
        if start == ZIP:
            archive = stack.enter_context(ZipFile(file))
            # zipfile stops at the size that the archive states, so a false one gains nothing.
            check_size(sum(member.file_size for member in archive.infolist()), limit)
            if "[Content_Types].xml" in archive.namelist():  # A workbook is itself a zip archive.
                return file, start, name
            name = _only_member(name for name in archive.namelist() if not name.endswith("/"))
            packed = stack.enter_context(archive.open(name))
        elif tarfile.is_tarfile(file):
            bundle = stack.enter_context(tarfile.open(fileobj=file))  # noqa: SIM115
            name = _only_member(member.name for member in bundle if member.isfile())
            check_size(bundle.getmember(name).size, limit)
            packed = bundle.extractfile(name) or file
        else:
            return file, start, name
    raise ReviewFileError("This is an archive of archives. Unpack it first.")


def check_size(size: int, limit: int | None) -> None:
    if limit and size > limit:
        raise too_large(f"{limit / 1e6:.0f} MB once unpacked")


def _only_member(members: Iterable[str]) -> str:
    names = [name for name in members if not _EXTRAS.search(name)]
    if "mimetype" in names:
        raise ReviewFileError("This is an OpenDocument file. Save it as .xlsx or CSV.")
    if not names:
        raise ReviewFileError("The archive holds no file of reviews.")
    if len(names) > 1:
        raise ReviewFileError(f"The archive holds {listing(names)}. Unpack it, and name one.")
    return names[0]
