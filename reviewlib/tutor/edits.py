"""What an edit of the reader's code is, and the means of making one."""

import ast
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeGuard

import numpy as np

from reviewlib.tutor.program import local_names, parameters

# The costs of edits whose faults can be seen in the code alone, without running it.
CERTAIN = 0.5  # no one would mean this
SUSPICIOUS = 0.6

# Nodes that stand for an operator or a context, which every tree may share.
_SIGNS = {
    sign
    for kind in (ast.expr_context, ast.operator, ast.cmpop, ast.boolop, ast.unaryop)
    for sign in kind.__subclasses__()
}
# Without its square brackets, each of these is an endless sequence, which NumPy would try to read.
INDEXERS = {"c_", "r_", "s_", "index_exp", "mgrid", "ogrid"}


class Edit(NamedTuple):
    """Nodes to replace in one function. A list, even an empty one, may replace a list's item.

    `cost` is lower for likelier slips. `why` is what to tell the reader if the edit repairs their
    function, with `{line}` where the place goes. It must not need the edit to be shown.
    """

    cost: float
    why: str
    changes: dict[ast.AST, Any]
    lines: tuple[int, ...] = ()  # by default, the line of the first node changed

    @property
    def blamed(self) -> tuple[int, ...]:
        return self.lines or (getattr(next(iter(self.changes)), "lineno", 0),)


def slip(cost: float, fault: str, changes: dict[ast.AST, Any]) -> Edit:
    return Edit(cost, f"On {{line}}, {fault}.", changes)


class Code:
    """One function's tree, and the values that its expressions took on some failing cases."""

    def __init__(self, tree: ast.FunctionDef, values: dict[int, list]) -> None:
        self.tree, self.values = tree, values
        self.nodes = [node for statement in tree.body for node in _in_order(statement)]
        self.parents = {c: node for node in [tree, *self.nodes] for c in ast.iter_child_nodes(node)}
        self.variables = [name for name in local_names(tree) if name != "_"]
        self.parameters = [parameter.arg for parameter in parameters(tree)]
        names = [node for node in self.nodes if isinstance(node, ast.Name)]
        self.reads = [node for node in names if isinstance(node.ctx, ast.Load)]
        used = {node.id for node in names if self._is_a_use(node)}
        self.unused = [name for name in self.variables if name not in used]
        self.held: dict[str, list] = {name: [] for name in self.variables}
        for node in self.reads:
            if node.id in self.held:
                self.held[node.id] += values.get(id(node), [])
        self.kinds = {name: set(map(kind_of, held)) for name, held in self.held.items()}

    def _is_a_use(self, name: ast.Name) -> bool:
        """Filling in an array is no use of it. An idle counter from `enumerate` is no fault."""
        parent = self.parents[name]
        match parent, self.parents[parent]:
            case ast.Subscript(filled, _, ast.Store()), _:
                return name is not filled
            case ast.Tuple([first, *_]), ast.For(iter=ast.Call(ast.Name("enumerate"))):
                return name is first
        return isinstance(name.ctx, ast.Load)

    def blocks(self) -> Iterator[list[ast.stmt]]:
        for node in [self.tree, *self.nodes]:
            for name in "body", "orelse":
                if isinstance(block := getattr(node, name, None), list) and block:
                    yield block

    def expressions(self) -> Iterator[ast.expr]:
        """Those that are read, apart from docstrings and the names of modules and functions."""
        for node in self.nodes:
            parent = self.parents[node] if isinstance(node, ast.expr) else None
            if (
                isinstance(node, ast.expr)
                and isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
                and not isinstance(node, ast.Slice | ast.Starred | ast.FormattedValue)
                and not isinstance(parent, ast.JoinedStr | ast.pattern)
                and not (isinstance(node, ast.Constant) and isinstance(parent, ast.Expr))
                and node is not getattr(parent, "func", None)
                and self.kinds_of(node) != {"module"}
                and name_of(node) not in INDEXERS
            ):
                yield node

    def kinds_of(self, node: ast.AST) -> set[str]:
        """Empty if it never got a value."""
        return set(map(kind_of, self.values.get(id(node), [])))

    def variables_like(self, kinds: set[str]) -> list[str]:
        return [
            n for n in self.variables if not kinds or not self.kinds[n] or kinds & self.kinds[n]
        ]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def loops_around(self, node: ast.AST) -> list[ast.For | ast.While]:
        return [each for each in self.ancestors(node) if isinstance(each, ast.For | ast.While)]

    def apply(self, edit: Edit) -> ast.FunctionDef:
        """An edited tree, which shares with this one every node that is not above a change."""
        above = {each for node in edit.changes for each in self.ancestors(node)}

        def rebuilt(node: ast.AST) -> Any:
            return with_children(node, changed) if node in above else node

        def changed(node: ast.AST) -> Any:
            if node not in edit.changes:
                return rebuilt(node)
            new = self._located(edit.changes[node], getattr(node, "lineno", 0))
            return list(map(rebuilt, new)) if isinstance(new, list) else rebuilt(new)

        return rebuilt(self.tree)

    def _located(self, new: Any, line: int) -> Any:
        """New nodes count as being on the line of the one that they replace."""
        for node in new if isinstance(new, list) else [new]:
            if _is_code(node) and node not in self.parents:
                for part in list(vars(node).values()):
                    self._located(part, line)
                vars(node).setdefault("lineno", line)
        return new


def kind_of(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return "matrix" if value.ndim > 1 else "vector"
    if isinstance(value, int | float | np.number | np.bool_ | np.ndarray):
        return "number"
    if isinstance(value, list | tuple | range):
        return "list"
    if isinstance(value, dict | set | frozenset):
        return "collection"
    return {str: "text", type(np): "module"}.get(type(value), "other")


def name_of(node: ast.AST) -> str:
    """The last part of a name such as `np.linalg.norm`, or nothing for any other node."""
    return getattr(node, "attr", None) or getattr(node, "id", "")


def but(node: Any, **fields: Any) -> Any:
    """A shallow copy of `node`, with other values in these fields."""
    changed = node.__new__(type(node))
    vars(changed).update(vars(node), **fields)
    return changed


def with_children(node: Any, change: Callable[[Any], Any]) -> Any:
    """A copy of `node` with each child changed. An item of a list may become a list of items."""
    changed = but(node)
    for name in node._fields:
        part = getattr(node, name, None)
        if type(part) is list and part:
            items: list = []
            for item in part:
                new = change(item) if _is_code(item) else item
                items += new if type(new) is list else [new]
            if not items and isinstance(part[0], ast.stmt):
                items = [ast.Pass(lineno=part[0].lineno, col_offset=0)]
            setattr(changed, name, items)
        elif _is_code(part):
            setattr(changed, name, change(part))
    return changed


def replaced(node: ast.AST, child: ast.AST, new: Any) -> Any:
    return with_children(node, lambda each: new if each is child else each)


def _is_code(value: Any) -> TypeGuard[ast.AST]:
    return isinstance(value, ast.AST) and type(value) not in _SIGNS


def fill(template: str, **parts: ast.AST) -> Any:
    """The expression `template`, with these nodes in place of its names."""
    return substitute(_parsed(template), parts)


def substitute(node: Any, parts: dict[str, Any]) -> Any:
    """A copy of `node` with no line numbers, and with `parts` in place of those names."""
    if isinstance(node, ast.Name) and node.id in parts:
        part = parts[node.id]
        return part if isinstance(node.ctx, ast.Load) else but(part, ctx=node.ctx)
    copy = with_children(node, lambda child: substitute(child, parts))
    vars(copy).pop("lineno", None)
    return copy


def variable(name: str) -> ast.Name:
    return ast.Name(name, ast.Load())


@lru_cache(maxsize=2000)
def quoted(node: ast.AST) -> str:
    """The code, in backquotes."""
    text = ast.unparse(node).splitlines()[0]
    return f"`{text if len(text) <= 60 else text[:58] + '…'}`"


def size_of(node: ast.AST) -> int:
    return sum(isinstance(part, ast.expr | ast.stmt) for part in ast.walk(node))


@cache
def _parsed(template: str) -> ast.expr:
    return ast.parse(template, mode="eval").body


def _in_order(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    for child in ast.iter_child_nodes(node):
        yield from _in_order(child)
