"""What was set: the pages, their exercises, and how to know a page by its content."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reviewlib.classroom.uploads import read_cells
from reviewlib.exercises.catalogue import TEACHERS_FILE, all_exercises, teachers_exercises
from reviewlib.files import CHAPTERS
from reviewlib.notebooks import fingerprint, read_notebook

_NAMED = re.compile(r"""^[ \t]*def[ \t]+(\w+)|^[^#\n]*\bcheck\(\s*["']?(\w+)""", re.MULTILINE)
_CHECKED = re.compile(r"""^(?:\w+\.)?check\(\s*["']?(\w+)""", re.MULTILINE)


class Page(NamedTuple):
    name: str  # the file's stem
    title: str
    exercises: list[str]

    @property
    def heading(self) -> str:
        return (
            f"Chapter {int(self.name[:2])}: {self.title}" if self.name[:2].isdigit() else self.title
        )


def read_pages(folder: Path = CHAPTERS) -> list[Page]:
    """The notebooks of the book or of a handout, with the exercises that each checks."""
    known = known_exercises(folder)
    pages = []
    for path in sorted(folder.glob("[!.]*.ipynb")):
        if is_model_answer(path.stem):
            continue
        cells = read_notebook(path).cells
        code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
        exercises = [name for name in dict.fromkeys(_CHECKED.findall(code)) if name in known]
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        heading = re.search(r"^# (.+)", text, re.MULTILINE)
        pages.append(Page(path.stem, heading[1] if heading else path.stem, exercises))
    return pages


def known_exercises(folder: Path) -> set[str]:
    """The names of the book's exercises, and of any that a teacher declares in `folder`."""
    return {each.name for each in [*all_exercises(), *teachers_exercises(folder / TEACHERS_FILE)]}


def is_the_books(code: str) -> bool:
    """Whether a code cell is as the book has it, or had it in its first release."""
    as_written = code.replace("setup_notebook(solutions=False)", "setup_notebook()")
    return fingerprint(as_written.encode(errors="replace")) in _books_fingerprints()


@cache
def books_code() -> list[str]:
    """Every code cell of the book."""
    paths = sorted(CHAPTERS.glob("*.ipynb"))
    return [cell.source for path in paths for cell in read_cells(path.read_bytes())]


@cache
def _books_fingerprints() -> set[str]:
    released = " ".join(first_release().values()).split()
    return {*released, *(fingerprint(code.encode()) for code in books_code())}


@cache
def first_release() -> dict[str, str]:
    """The fingerprints of release 0.1.0's pages, whose copies carry no note of their own."""
    return json.loads(Path(__file__).with_name("first_release.json").read_bytes())


def is_named_in(text: str, name: str) -> bool:
    """Whether `text` imports the file or folder called `name`, quotes it or links to it."""
    module, whole = re.escape(name.removesuffix(".py")), re.escape(name)
    imported = rf"\b(?:from +|import +(?:[\w. ]+, *)*){module}\b"
    named = rf"(?<![\w.-]){whole}\b" if "." in name else rf"""["'`(/]{whole}["'/]"""
    return name.removesuffix(".py") in text and bool(re.search(f"{imported}|{named}", text))


def is_model_answer(name: str) -> bool:
    return name.startswith("project_") and name.endswith("_answer")


def choose(choice: str, names: Iterable[str]) -> list[str]:
    """The page names that a choice such as `2-5,7,project_x` stands for."""
    names = list(names)
    by_number = {int(name[:2]): name for name in names if re.match(r"\d\d_", name)}
    chosen = set()
    for part in re.sub(r"\s*[-–]\s*", "-", choice).replace(",", " ").split() or [""]:
        span = re.fullmatch(r"(\d+)(?:-(\d+))?", part)
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (1, 0)
        if part in names:
            chosen.add(part)
        elif first <= last and {first, last} <= by_number.keys():
            chosen |= {name for number, name in by_number.items() if first <= number <= last}
        else:
            numbers = f"{min(by_number, default=0)} to {max(by_number, default=0)}"
            raise ValueError(
                f"--chapters does not know {part!r}. Give numbers from {numbers}, as in 2-5,7, "
                "or a notebook's name without .ipynb."
            )
    return [name for name in names if name in chosen]


def names_in(source: str) -> list[str]:
    """The functions that a piece of code defines or checks."""
    return [defined or checked for defined, checked in _NAMED.findall(source)]


def recognise(filename: str, code: str, pages: list[Page]) -> list[Page]:
    """The pages that a notebook holds: usually one, but a student may join several together.

    An answer or two pasted in from another chapter do not make it that chapter. The file's name
    counts only if the content says nothing, or to settle a tie.
    """
    names = set(names_in(code))
    evidence = [(len(names.intersection(page.exercises)), page.name in filename) for page in pages]
    best = max(evidence, default=(0, False))
    return [
        page
        for page, found in zip(pages, evidence)
        if found[0] >= 3 or (any(found) and found == best) or all(found)
    ]
