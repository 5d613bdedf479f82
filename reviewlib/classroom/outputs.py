"""Writing results without ever replacing a file that somebody else wrote or has since edited."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

from reviewlib.files import cache_folder, write_whole


def check_replaceable(path: Path) -> None:
    if os.path.lexists(path) and not (path.is_file() and _receipt(path.read_bytes()).exists()):
        raise ValueError(
            f"{path} was not written by this command, or has been edited since. "
            "Move it, or choose another name."
        )
    if blocking := next((each for each in path.parents if each.is_file()), None):
        raise ValueError(f"{blocking} is a file, so it cannot hold {path.name}.")


def write_output(path: Path, content: bytes) -> None:
    check_replaceable(path)
    write_whole(path, content)
    with suppress(OSError):  # with no receipt, the next run only asks for another name
        _receipt(content).parent.mkdir(parents=True, exist_ok=True)
        _receipt(content).touch()


def _receipt(content: bytes) -> Path:
    return cache_folder() / "written" / hashlib.sha256(content).hexdigest()
