"""Which cells of a notebook become boxes that a reader can edit and run in the page.

Every exercise does. An ordinary cell does if it, and the statements that it depends on, use only
what a browser has, and if running it that way prints what the notebook has stored.
"""

import ast
import io
import re
import tomllib
import warnings
import zlib
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from nbformat import NotebookNode

from reviewlib.files import PACKAGE
from reviewlib.notebooks import exercise_in, read_notebook, tags
from reviewlib.site.in_page import Session
from reviewlib.variables import variables_of

REWARDS = tomllib.loads(Path(__file__).with_name("rewards.toml").read_text(encoding="utf-8"))
# Modules that a browser has, and that touch no file, clock or process.
_MODULES = re.compile(
    r"(numpy|reviewlib\.core|bisect|collections|copy|dataclasses|fractions|functools|heapq|html"
    r"|itertools|json|math|operator|random|re|statistics|string|textwrap|typing|unicodedata|zlib)"
    r"(\.|$)"
)
_UNSEEN = {"hint", "solution", "remove-cell", "remove-input", "remove-output"}


@cache
def boxes_of(path: Path) -> list[dict[str, Any]]:
    """The page's code, in order. `cell` is a position in the notebook, and `key` a place to save.

    The kinds are `exercise`, `cell`, and `fixed`: a cell that cannot run in the page, with those of
    its statements that can, which later boxes may need, and the names that it `withholds`.
    """
    boxes: list[dict[str, Any]] = []
    trial = _Trial()
    for position, cell in enumerate(read_notebook(path).cells):
        if cell.cell_type != "code" or tags(cell) & _UNSEEN:
            continue
        if "exercise" in tags(cell) and (name := exercise_in(cell.source)):
            stub = cell.source.rpartition("rl.check(")[0].rstrip()
            box = {"kind": "exercise", "key": name, "code": stub, "reward": REWARDS.get(name)}
            trial.run(stub)
        else:
            missing_before = set(trial.missing)
            statements, printed = trial.run(cell.source)
            if printed is not None and _squeezed(printed) == _stored_text(cell):
                # Keyed by its text, so that an edit never lands on another cell of a later edition.
                key = f"cell:{path.stem}:{zlib.crc32(cell.source.encode()):x}"
                repeats = sum(each.get("key", "").startswith(key) for each in boxes)
                box = {"kind": "cell", "key": key + "+" * repeats, "code": cell.source}
            else:
                withholds = sorted(trial.missing - missing_before)
                box = {"kind": "fixed", "code": "\n".join(statements), "withholds": withholds}
        boxes.append(box | {"cell": position, "id": cell.get("id")})
    return boxes


@cache
def browser_library() -> ModuleType:
    """`rl` as a browser has it, from the branch of `__init__.py` that runs there."""
    tree = ast.parse((PACKAGE / "__init__.py").read_text(encoding="utf-8"))
    branch = next(node for node in tree.body if isinstance(node, ast.If))
    library = ModuleType("reviewlib")
    exec(compile(ast.Module(branch.body, []), "reviewlib", "exec"), vars(library))
    return library


class _Trial:
    """Runs a notebook's statements in order, leaving out those that a browser could not run."""

    def __init__(self) -> None:
        self.session = Session(rl=browser_library())
        self.missing = {"open", "input", "display", "get_ipython"}

    def run(self, source: str) -> tuple[list[str], str | None]:
        """The statements that ran and, if that is all of them, what the cell printed."""
        try:
            nodes = ast.parse(source).body
        except SyntaxError:  # such as IPython's %timeit
            return [], None
        ran, complete = [], bool(nodes)
        with redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings(action="ignore"):
            for node in nodes:
                text = ast.unparse(node)
                if text == "import reviewlib as rl":  # the session already has the browser's
                    continue
                # Only the last statement of a cell shows its value.
                if self._try(node, text if node is nodes[-1] else f"{text}\npass"):
                    ran.append(text)
                else:
                    complete = False
        return ran, printed.getvalue() if complete else None

    def _try(self, node: ast.stmt, text: str) -> bool:
        read, bound, _, altered = variables_of(node)
        if _is_portable(node) and not read & self.missing:
            try:
                self.session.run(text)
            except Exception:  # such as an option that only the fast twin of a function has
                pass
            else:
                self.missing -= bound
                return True
        self.missing |= bound | altered
        return False


def _is_portable(statement: ast.stmt) -> bool:
    for node in ast.walk(statement):
        match node:
            case ast.Import(names) if not all(_MODULES.match(each.name) for each in names):
                return False
            case ast.ImportFrom(module) if not _MODULES.match(module or ""):
                return False
            case ast.Attribute(ast.Name("rl"), name) if not hasattr(browser_library(), name):
                return False
            case ast.Attribute(ast.Name("np"), name) if name.startswith(("save", "load")):
                return False
    return True


def _stored_text(cell: NotebookNode) -> str | None:
    """The cell's output, or None if it is more than text."""
    if any(set(output.get("data", {})) - {"text/plain"} for output in cell.outputs):
        return None
    texts = (
        each.get("text") or each.get("data", {}).get("text/plain", "") for each in cell.outputs
    )
    return _squeezed("".join(texts))


def _squeezed(text: str) -> str:
    """Without white space, because IPython breaks long values into lines and `repr` does not."""
    return "".join(text.split())
