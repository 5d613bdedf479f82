"""What a top-level statement does with a notebook's variables, as far as reading it can tell."""

import ast
import symtable
from collections.abc import Iterator
from typing import NamedTuple


class Variables(NamedTuple):
    read: set[str]  # by the statement itself, or by any function that it defines
    bound: set[str]
    imported: set[str]  # those of `bound` that an import binds
    altered: set[str]


def variables_of(node: ast.AST) -> Variables:
    try:
        table = symtable.symtable(ast.unparse(node), "", "exec")
    except (SyntaxError, RecursionError):  # a parameter given twice, say; running it will tell
        table = symtable.symtable(f"{getattr(node, 'name', '_')} = None", "", "exec")
    imported = {each.get_name() for each in table.get_symbols() if each.is_imported()}
    assigned = {each.get_name() for each in table.get_symbols() if each.is_assigned()}
    altered = set(_altered(node)) - {"np", "rl"}
    return Variables(set(_globals_read(table)), assigned | imported, imported, altered)


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_referenced() and s.is_global())
    for child in table.get_children():
        yield from _globals_read(child)


def _altered(node: ast.AST) -> Iterator[str]:
    """The `words` of `words[0] = ...`, `words.size = ...` and `words.append(...)`."""
    match node:
        case (
            ast.Subscript(ast.Name(name), _, ast.Store())
            | ast.Attribute(ast.Name(name), _, ast.Store())
            | ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
        ):
            yield name
        case ast.stmt() | ast.Tuple() if not isinstance(node, ast.FunctionDef | ast.ClassDef):
            for child in ast.iter_child_nodes(node):
                yield from _altered(child)
