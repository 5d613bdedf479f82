"""Which statements of a function its result depends on."""

import ast
from collections.abc import Iterable, Iterator

from reviewlib.tutor.program import names_in


def statements_behind(tree: ast.FunctionDef, results: Iterable[ast.AST]) -> set[ast.stmt]:
    """The statements that set, or decide whether to set, the variables that `results` read."""
    needed = {name for result in results for name in names_in(result)}
    found: set[ast.stmt] = set()
    while True:
        before = len(found)
        for statement, heads in _with_heads(tree.body, []):
            if _sets(statement) & needed:
                found |= {statement, *heads}
                needed |= {name for part in [statement, *heads] for name in names_in(_head(part))}
        if len(found) == before:
            return found


def live_lines(tree: ast.FunctionDef) -> set[int]:
    """The lines whose work reaches a `return`."""
    pairs = [pair for pair in _with_heads(tree.body, []) if isinstance(pair[0], ast.Return)]
    results = [_head(part) for statement, heads in pairs for part in [statement, *heads]]
    return {statement.lineno for statement in statements_behind(tree, results)}


def lines_behind_only(tree: ast.FunctionDef, wrong: list[int]) -> list[int]:
    """The lines that feed these parts of a returned tuple, and none of its other parts."""
    last = tree.body[-1]
    if not (isinstance(last, ast.Return) and isinstance(last.value, ast.Tuple)):
        return []
    parts = dict(enumerate(last.value.elts))
    suspects = statements_behind(tree, (part for i, part in parts.items() if i in wrong))
    suspects -= statements_behind(tree, (part for i, part in parts.items() if i not in wrong))
    lines = {
        each.lineno for each in suspects if not isinstance(getattr(each, "value", 0), ast.Constant)
    }
    if any(not isinstance(part, ast.Name) for i, part in parts.items() if i in wrong):
        lines.add(last.lineno)
    return sorted(lines) if len(lines) <= 3 else []


def _with_heads(
    block: list[ast.stmt], heads: list[ast.stmt]
) -> Iterator[tuple[ast.stmt, list[ast.stmt]]]:
    """Each statement, with the loops and tests that it is inside."""
    for statement in block:
        yield statement, heads
        if isinstance(statement, ast.If | ast.For | ast.While | ast.Try):
            yield from _with_heads(statement.body + statement.orelse, [*heads, statement])


def _head(statement: ast.stmt) -> ast.AST:
    return getattr(statement, "test", None) or getattr(statement, "iter", None) or statement


def _sets(node: ast.AST) -> set[str]:
    match node:
        case ast.Name(id=name) | ast.FunctionDef(name=name):
            return {name}
        case ast.Assign(targets=parts) | ast.Tuple(elts=parts):
            return {name for part in parts for name in _sets(part)}
        case ast.AugAssign(target=part) | ast.For(target=part) | ast.AnnAssign(target=part):
            return _sets(part)
        case ast.Subscript(value=part) | ast.Expr(ast.Call(ast.Attribute(value=part))):
            return _sets(part)
    return set()
