"""Taking out the answers that a teacher wrote while trying a notebook. The grader finds them."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from reviewlib.classroom.assignment import books_code, is_the_books, names_in
from reviewlib.classroom.cells import Cell, read_statements
from reviewlib.classroom.grading import Mark, Settings, mark_notebook
from reviewlib.classroom.uploads import Upload, read_cells
from reviewlib.notebooks import exercise_in, tags


def answered(notebook: NotebookNode, folder: Path) -> dict[str, Mark]:
    """The mark of each exercise that has been attempted."""
    cells = read_cells(nbformat.writes(notebook).encode())
    own = "\n".join(cell.source for cell in cells if not is_the_books(cell.source))
    marks = mark_notebook(Upload(("",), cells), sorted(names_in(own)), folder, Settings())
    return {mark.exercise: mark for mark in marks if mark.status != "not attempted"}


def without_answers(notebook: NotebookNode, folder: Path, marks: dict[str, Mark]) -> Iterator[str]:
    """Alter `notebook` until no answer is left in it, and say what is done."""
    notebook.cells = [
        cell
        for cell in notebook.cells
        if cell.cell_type != "code" or not re.search(r"\brl\.solution\(", cell.source)
    ]
    for cell in notebook.cells:
        if cell.cell_type == "code" and "check(" in cell.source:
            cell.outputs = []
    while marks:
        before = [cell.source for cell in notebook.cells]
        for name, mark in marks.items():
            for cell in [each for each in notebook.cells if each.source == mark.code]:
                if _blank(cell, notebook, mark):
                    yield f"your answer to {name} is left out."
        if before == [cell.source for cell in notebook.cells]:
            break
        marks = answered(notebook, folder)
    for name, mark in marks.items():
        if mark.status == "passed":
            raise ValueError(f"The handout holds an answer to {name}. Make it a blank `def` again.")
        yield f"{name} goes out as you wrote it, with code that does not pass."


def _blank(cell: NotebookNode, notebook: NotebookNode, mark: Mark) -> bool:
    """False if the cell stays, as does a teacher's own exercise that starts with a bug in it."""
    name = mark.exercise
    stub = next((code for code in books_code() if exercise_in(code) == name), None)
    mine = _definition(cell.source, name)
    others = [
        each
        for each in notebook.cells
        if each is not cell and each.cell_type == "code" and name in each.source
    ]
    is_set_elsewhere = any(_definition(each.source, name) for each in others)
    if is_set_elsewhere and "exercise" not in tags(cell) and (stub or mark.status == "passed"):
        notebook.cells.remove(cell)
    elif stub and (books := _definition(stub, name)):
        old, new = (ast.get_docstring(each or books, clean=False) for each in (books, mine))
        cell.source = stub.replace(old, new) if old and new else stub  # the teacher's wording stays
    elif mine and mark.status == "passed":
        lines = cell.source.split("\n")
        docstring = mine.body[:1] if ast.get_docstring(mine) else []
        mine.body = [*docstring, *ast.parse("raise NotImplementedError").body]
        mine.decorator_list = []
        lines[mine.lineno - 1 : mine.end_lineno] = [ast.unparse(mine)]
        cell.source = "\n".join(lines)
    else:
        return False
    cell.outputs = []
    return True


def _definition(source: str, name: str) -> ast.FunctionDef | None:
    nodes = (each.node for each in read_statements([Cell(0, source, 0)])[0] if name in each.sets)
    return next((node for node in nodes if isinstance(node, ast.FunctionDef)), None)
