"""The book's notebooks, and the copies of them that readers get."""

import hashlib
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from reviewlib.files import CHAPTERS


def chapter_paths() -> list[Path]:
    """The numbered chapters, in order."""
    return sorted(CHAPTERS.glob("[0-9][0-9]_*.ipynb"))


def read_notebook(path: Path) -> NotebookNode:
    return parse_notebook(path.read_bytes(), path)


def parse_notebook(content: bytes, name: Path | str) -> NotebookNode:
    try:
        return nbformat.reads(content.decode("utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, KeyError, TypeError, nbformat.ValidationError):
        raise ValueError(f"{name} is damaged: it cannot be read as a notebook.") from None


def tags(cell: NotebookNode) -> set[str]:
    return set(cell.metadata.get("tags", []))


def exercise_in(code: str) -> str | None:
    """The exercise that a code cell sets: the last one that it checks, as in `rl.check(name)`."""
    names = re.findall(r"^rl\.check\((\w+)\)", code, re.MULTILINE)
    return names[-1] if names else None


def exercise_names(notebook: NotebookNode) -> list[str]:
    """The exercises of a chapter, in the order in which it sets them."""
    names = (exercise_in(cell.source) for cell in notebook.cells if "exercise" in tags(cell))
    return [name for name in names if name]


def readers_copy(path: Path, solutions: bool = True) -> str:
    """The notebook at `path` without its hidden test cells and, if asked, without solutions."""
    notebook = read_notebook(path)
    unwanted = {"remove-cell"} if solutions else {"remove-cell", "solution"}
    notebook.cells = [cell for cell in notebook.cells if not tags(cell) & unwanted]
    for cell in notebook.cells:
        if cell.cell_type == "code" and not solutions:
            cell.source = cell.source.replace("setup_notebook()", "setup_notebook(solutions=False)")
            if "exercise" in tags(cell):  # a stored verdict on a faulty stub holds its repair
                cell.outputs = []
    return issue(notebook)


def issue(notebook: NotebookNode) -> str:
    """The notebook as text, with a note of its cells, so that an update can tell what was added."""
    notebook.metadata["reviewlib"] = {"issued": " ".join(fingerprints(notebook))}
    return nbformat.writes(notebook) + "\n"


def fingerprints(notebook: NotebookNode) -> list[str]:
    return [fingerprint(cell.source.encode(errors="replace")) for cell in notebook.cells]


def fingerprint(content: bytes) -> str:
    """The same for any line ending, which git may change."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n").strip()).hexdigest()[:10]
