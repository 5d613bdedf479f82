"""Keeping a reader's folder in step with the book, or with a teacher's handout."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

import nbformat

from reviewlib.classroom.assignment import first_release
from reviewlib.classroom.handout import RECORD, WELCOME, Files, Record
from reviewlib.classroom.merging import merge
from reviewlib.exercises.catalogue import TEACHERS_FILE
from reviewlib.files import atomic_write, unused_path, write_whole
from reviewlib.notebooks import fingerprint, fingerprints, parse_notebook


class Folder:
    """A reader's folder, beside the `edition` of its files that is on offer now."""

    def __init__(self, path: Path, record: Record, edition: Files) -> None:
        self.path, self.record, self.edition = path, record, edition
        self.changed_under_answers: dict[str, list[str]] = {}

    def add_missing(self) -> list[str]:
        missing = [name for name in self.edition if not os.path.lexists(self.path / name)]
        for name in missing:
            self._write(name, self.edition[name])
        if missing and WELCOME in self.edition and (contents := self._updated(WELCOME)):
            self._write(WELCOME, contents)
        self.save_record()
        return missing

    def outdated(self) -> list[str]:
        """The files that the new edition changes, whatever the reader has done to them."""
        return [
            name
            for name in self.edition
            if (self.path / name).is_file() and self._issued(name) != self._on_offer(name)
        ]

    def update(self) -> tuple[list[str], list[str], Path | None]:
        """Returns the files updated, those that had to be left alone, and the backup."""
        versions = {name: self._updated(name) for name in self.outdated()}
        updates = {name: content for name, content in versions.items() if content is not None}
        backup = unused_path(str(self.path / "backup")) if updates else None
        for name in updates:
            with atomic_write(Path(str(backup), name)) as scratch:
                shutil.copy2(self.path / name, scratch)
        for name, content in updates.items():
            self._write(name, content)
        self.save_record()
        return list(updates), [name for name in versions if name not in updates], backup

    def save_record(self) -> None:
        path, content = self.path / RECORD, self.record.as_file()
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)

    def _updated(self, name: str) -> bytes | None:
        """None for a damaged notebook, and for any other file that the reader has edited."""
        mine = (self.path / name).read_bytes()
        if not name.endswith(".ipynb"):
            is_untouched = self._issued(name) == [fingerprint(mine)]
            return self.edition[name] if is_untouched or name == TEACHERS_FILE else None
        new = parse_notebook(self.edition[name], name)
        try:
            merged, changed = merge(parse_notebook(mine, name), self._issued(name), new)
        except (ValueError, AttributeError, KeyError, TypeError, nbformat.ValidationError):
            return None
        self.changed_under_answers[name] = changed
        return (nbformat.writes(nbformat.from_dict(merged)) + "\n").encode()

    def _issued(self, name: str) -> list[str]:
        """The fingerprints of a notebook's cells, or of another file, as it was handed out."""
        mine, noted = (self.path / name).read_bytes(), None
        if name.endswith(".ipynb"):
            with suppress(ValueError, KeyError, TypeError):
                noted = json.loads(mine)["metadata"]["reviewlib"]["issued"]
        elif fingerprint(mine) == fingerprint(self.edition[name]):
            noted = fingerprint(mine)
        else:
            noted = self.record.files.get(name)
        return (noted or first_release().get(name, "")).split()

    def _on_offer(self, name: str) -> list[str]:
        content = self.edition[name]
        if name.endswith(".ipynb"):
            return fingerprints(parse_notebook(content, f"The handout's {name}"))
        return [fingerprint(content)]

    def _write(self, name: str, content: bytes) -> None:
        write_whole(self.path / name, content)
        if not name.endswith(".ipynb"):
            self.record.files[name] = fingerprint(self.edition[name])
