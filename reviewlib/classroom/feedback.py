"""One page for each student, with their code and what the tutor says about it."""

import re
from itertools import count
from pathlib import Path

from jinja2 import Template

from reviewlib.classroom.marking import Result
from reviewlib.classroom.submissions import Student

_SOURCE = Path(__file__).with_name("feedback.html").read_text(encoding="utf-8")
_PAGE = Template(_SOURCE, autoescape=True, trim_blocks=True)


def feedback_names(students: list[Student]) -> list[str]:
    """A file name for each student that is safe on every system, and differs in more than case."""
    taken: dict[str, str] = {}
    for student in students:
        stem = re.sub(r"[^\w-]+", "_", student.label).strip("_")[:60] or "student"
        names = (f"{stem}.html" if n == 1 else f"{stem}-{n}.html" for n in count(1))
        name = next(name for name in names if name.casefold() not in taken)
        taken[name.casefold()] = name
    return list(taken.values())


def feedback_page(result: Result) -> bytes:
    return _PAGE.render(result=result).encode("utf-8", errors="replace")
