"""A notebook's code, as top-level statements with the names that each sets and uses."""

import ast
import linecache
import re
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

from reviewlib.variables import variables_of

# These magics run ordinary Python, which IPython's transformer would hide in a string.
_WRAPPING_MAGIC = re.compile(r"^([ \t]*)(?:%%(?:time|capture|prun).*|%time[ \t]+)", re.MULTILINE)
_STARTS_A_BLOCK = re.compile(r"[^\s#)\]}]")


class Cell(NamedTuple):
    number: int
    source: str
    run_as: int  # its execution count, or 0

    @property
    def filename(self) -> str:
        return f"<cell {self.number}>"


class Statement(NamedTuple):
    cell: Cell
    node: ast.stmt
    sets: frozenset[str]  # the names that it binds or may alter
    uses: frozenset[str]


class BrokenBlock(NamedTuple):
    cell: Cell
    first_line: str
    error: SyntaxError


def read_statements(cells: list[Cell]) -> tuple[list[Statement], list[BrokenBlock]]:
    """Every statement that can be read, and the blocks of lines that cannot."""
    broken: list[BrokenBlock] = []
    nodes = [(cell, node) for cell in cells for node in _parse(cell, broken)]
    variables = [variables_of(node) for _, node in nodes]
    modules = {name for each in variables for name in each.imported}
    statements = []
    for (cell, node), (read, bound, _, altered) in zip(nodes, variables):
        sets = bound | (altered - modules)
        if _sets_any_name(node):
            sets.add("*")
        statements.append(Statement(cell, node, frozenset(sets), frozenset(read)))
    return statements, broken


def _parse(cell: Cell, broken: list[BrokenBlock]) -> list[ast.stmt]:
    """Blocks that are not Python are blanked one by one, so that the others keep their lines."""
    source = _WRAPPING_MAGIC.sub(r"\1", cell.source)
    blank_lines = source[: len(source) - len(source.lstrip())].count("\n")
    try:
        lines = ["\n"] * blank_lines + TransformerManager().transform_cell(source).splitlines(True)
    except Exception:  # IPython fails in many ways on a half-typed magic
        lines = source.splitlines(True)
    while True:
        try:
            nodes = ast.parse("".join(lines), cell.filename).body
        except SyntaxError as error:
            starts = [n for n, line in enumerate(lines) if _STARTS_A_BLOCK.match(line)]
            first = max((n for n in starts if n < (error.lineno or 0)), default=None)
            if first is None:
                return []
            end = min((n for n in starts if n > first), default=len(lines))
            broken.append(BrokenBlock(cell, lines[first], error))
            lines[first:end] = ["\n"] * (end - first)
        except (ValueError, RecursionError, MemoryError):
            return []
        else:
            linecache.cache[cell.filename] = (len(source), None, lines, cell.filename)
            return nodes


def _sets_any_name(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(attr="run_line_magic"), [ast.Constant("run"), _])):
            return True
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"
