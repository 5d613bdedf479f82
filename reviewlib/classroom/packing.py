"""A teacher's folder on its way to a class. Marks and answers stay behind."""

import io
import re
import textwrap
import zipfile
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from reviewlib.classroom.assignment import is_named_in, names_in, read_pages
from reviewlib.classroom.blanking import answered, without_answers
from reviewlib.classroom.handout import RECORD, WELCOME, Files, Record, read_record
from reviewlib.classroom.outputs import write_output
from reviewlib.classroom.uploads import BACKUP, MAX_FILE_BYTES, ZIP_ERRORS, is_clutter
from reviewlib.exercises.catalogue import TEACHERS_FILE
from reviewlib.files import CHAPTERS
from reviewlib.notebooks import fingerprint, issue, parse_notebook, read_notebook, readers_copy

# How the grader's own files begin, even after a spreadsheet has saved them.
_MARKS = re.compile(rb"\A\W*(?:reader\W+chapter|Student\W+ID)\b|<title>Feedback for ")


def from_a_teacher(source: Path) -> tuple[Files, Record]:
    """The files of a handout, as a folder or a zip."""
    if source.is_dir():
        record = read_record(source)
        files = _files_in(source) if record.packed else _for_the_class(source, record)
    else:
        with TemporaryDirectory() as scratch:
            folder = _unzip(source, Path(scratch))
            record = Record.from_file((folder / RECORD).read_bytes(), source)
            files = _files_in(folder)
    if not any(name.endswith(".ipynb") for name in files):
        raise ValueError(f"{source} is not a handout: it holds no notebook.")
    return files, replace(record, packed=True)


def pack(folder: Path, archive: Path) -> None:
    """Zip `folder` for a class. What the teacher wrote in it counts as issued, like the book."""
    if archive.suffix.lower() != ".zip" or archive.resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"--pack must name a .zip file outside {folder}, not {archive}.")
    record = replace(read_record(folder), packed=True)
    files = _for_the_class(folder, record)
    record.files = {n: fingerprint(text) for n, text in files.items() if not n.endswith(".ipynb")}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, text in (files | {RECORD: record.as_file()}).items():
            packed.writestr(f"{folder.resolve().name}/{name}", text)
    write_output(archive, content.getvalue())
    print(textwrap.fill(f"Packed in {archive}: {', '.join(sorted(files))}.", 100))


def _for_the_class(folder: Path, record: Record) -> Files:
    """The pages, and the files that they name. Prints what is left out, and why."""
    everything = _files_in(folder)
    pages = _notebooks(folder, record)
    if not pages:
        raise ValueError(f"{folder} is not a handout: it holds no notebook to give out.")
    reasons = {name: "it may hold answers" for name in everything if name.endswith(".ipynb")}
    reasons |= {n: "it holds marks" for n, text in everything.items() if _MARKS.search(text[:2000])}
    reference = {path.name for path in CHAPTERS.glob("*.md")}
    always = {*reference, WELCOME, TEACHERS_FILE}
    files = pages | {name: text for name, text in everything.items() if name in always}
    while True:
        readable = [n for n in files.keys() - reference if n.endswith((".ipynb", ".py", ".md"))]
        text = "\n".join(_text_of(name, files[name]) for name in readable)
        waiting = everything.keys() - files.keys() - reasons.keys()
        named = [n for n in waiting if all(is_named_in(text, part) for part in _to_be_named(n))]
        if not named:
            break
        files |= {name: everything[name] for name in named}
    for name in sorted(everything.keys() - files.keys()):
        unnamed = f"no page names it (a link in {WELCOME} would bring it along)"
        print(f"Left out {name}: {reasons.get(name, unnamed)}.")
    return files


def _to_be_named(name: str) -> list[str]:
    """A data file needs its own name and its folders'. A package's modules come with it."""
    return name.split("/")[:1] if name.endswith(".py") else name.split("/")


def _text_of(name: str, content: bytes) -> str:
    if name.endswith(".ipynb"):
        return "\n".join(cell.source for cell in parse_notebook(content, name).cells)
    return content.decode(errors="replace")


def _notebooks(folder: Path, record: Record) -> Files:
    """The notebooks as they are to be issued."""
    read_pages(folder)  # a fault in a page or in the teacher's exercises should show now
    paths = sorted(folder.glob("[!.]*.ipynb"))
    if record.solutions:
        return {path.name: issue(read_notebook(path)).encode() for path in paths}
    notebooks = {path: nbformat.reads(readers_copy(path, solutions=False), 4) for path in paths}
    marks = {path: answered(notebooks[path], folder) for path in paths}
    files: Files = {}
    already_set: set[str] = set()
    # Of two notebooks with the same exercise, the book's or else the less solved is the original.
    for path in sorted(paths, key=lambda p: (not (CHAPTERS / p.name).exists(), len(marks[p]))):
        is_a_copy = not (CHAPTERS / path.name).exists() and already_set & marks[path].keys()
        if not is_a_copy and not re.search("solution|_answer", path.stem, re.IGNORECASE):
            for note in without_answers(notebooks[path], folder, marks[path]):
                print(f"{path.name}: {note}")
            files[path.name] = issue(notebooks[path]).encode()
            already_set.update(*(names_in(cell.source) for cell in notebooks[path].cells))
    return files


def _files_in(folder: Path) -> Files:
    names = (path.relative_to(folder) for path in sorted(folder.rglob("*")) if path.is_file())
    return {
        name.as_posix(): (folder / name).read_bytes()
        for name in names
        if not (any(map(is_clutter, name.parts)) or BACKUP.fullmatch(name.parts[0]))
        and name != Path(RECORD)
    }


def _unzip(path: Path, scratch: Path) -> Path:
    """The folder that holds the record. `extractall` lets no name lead out of `scratch`."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
                raise ValueError(f"{path} unpacks to over 200 MB. Unpack it, and name the folder.")
            archive.extractall(scratch)
    except ZIP_ERRORS:
        raise ValueError(f"{path} is damaged: it cannot be read as a zip.") from None
    records = sorted(scratch.rglob(RECORD), key=lambda each: len(each.parts))
    if not records:
        raise ValueError(f"{path} is not a handout: it holds no {RECORD}.")
    return records[0].parent
