"""Running edited copies of a program, with a limit on their steps and on the size of any value.

Every loop, call and operator is rewritten to pass through a `Sandbox`, which counts it. Those
counts, not the clock, also limit the search, so an answer gets the same message on every machine.
"""

import ast
import operator
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import chain
from math import prod
from types import GeneratorType
from typing import Any

import numpy as np

from reviewlib.tutor.compare import as_numbers
from reviewlib.tutor.edits import but, with_children
from reviewlib.tutor.outcome import Outcome, Stopped, run_case
from reviewlib.tutor.program import Program

MOST_ITEMS = 3000  # in an array, a list or a string, and bits in an integer
# These take a number as a size, or as an amount of work.
SIZED_BY_A_NUMBER = """range zeros ones empty full arange eye identity tile repeat linspace logspace
bincount tri pad indices permutation integers random normal choice rand randn randint uniform sample
choices comb perm factorial pow round bytes ljust rjust center zfill expandtabs array_split split
histogram get_order split_indices broadcast_to diag convolve nlargest nsmallest islice"""
_SIZED = set(SIZED_BY_A_NUMBER.split())
OPERATORS = {
    ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv",
    ast.Mod: "mod", ast.Pow: "pow", ast.MatMult: "matmul", ast.LShift: "lshift",
    ast.RShift: "rshift", ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor",
}  # fmt: skip
PLACE: dict[str, Any] = {"lineno": 1, "col_offset": 0, "end_lineno": 1, "end_col_offset": 0}


class Sandbox:
    """Holds a program's functions, any of which can be swapped for an edited tree."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.borrowed: dict[str, Any] = {"np": np}  # names that edits bring with them
        self.work = 0.0
        self.most_steps = 20_000
        self.steps = 0
        self._seen: list[Any] | None = None
        self._kept: dict[ast.AST, tuple[Any, int]] = {}
        self._compiled: dict[int, Any] = {}
        self._variables = {
            k: v for k, v in program.values.items() if isinstance(v, list | dict | set | np.ndarray)
        }

    def load(self, trees: dict[str, ast.FunctionDef]) -> Callable:
        """The program's main function, with these trees in place of its own."""
        namespace: dict = self.borrowed | self.program.values | deepcopy(self._variables)
        namespace |= {"print": lambda *args, **kwargs: None, "__name__": "copy"}
        for hook in self._step, self._call, self._operate, self._small, self._before:
            namespace[hook.__name__] = hook
        for name, tree in (self.program.trees | trees).items():
            code = self._compiled.get(id(tree))
            if code is None:
                guarded, size = self._guarded(tree)
                self.work += size  # compiling a node takes about as long as a step
                try:
                    code = compile(ast.Module([guarded], []), "<copy>", "exec")
                except (SyntaxError, ValueError):  # such as a `break` moved out of its loop
                    return _unusable
                if tree is self.program.trees[name]:
                    self._compiled[id(tree)] = code
            self.steps = 0
            try:
                exec(code, namespace)
            except (Exception, Stopped):  # in a default value
                return _unusable
        return namespace[self.program.name]

    def observe(self, trees: dict[str, ast.FunctionDef], cases: list[tuple]) -> dict[int, list]:
        """The first few values that each expression takes, by the `id` of its node."""
        values: dict[int, list] = {}

        def note(key: int, value: Any) -> Any:
            if len(found := values.setdefault(key, [])) < 12:
                found.append(value.copy() if isinstance(value, np.ndarray | list | dict) else value)
            return value

        def noted(node: Any) -> Any:
            if isinstance(node, ast.JoinedStr | ast.pattern):
                return node
            copy = with_children(node, noted)
            is_value = isinstance(node, ast.expr) and not isinstance(node, ast.Slice | ast.Starred)
            if is_value and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
                return _hook("_note", ast.Constant(id(node)), copy)
            return copy

        trees = self.program.trees | trees
        for tree in trees.values():  # their edits come next
            self._guarded(tree, keep=True)
        self.borrowed["_note"] = note
        most_steps, self.most_steps = self.most_steps, 10 * self.most_steps
        function = self.load({name: noted(tree) for name, tree in trees.items()})
        for case in cases:
            self.run(function, case)
        self.most_steps = most_steps
        return values

    def run(self, function: Callable, case: tuple) -> Outcome:
        self.steps = 0
        outcome = run_case(function, case)
        self.work += self.steps + 30
        return outcome

    def trace(self, trees: dict[str, ast.FunctionDef], case: tuple) -> tuple[Outcome, list]:
        """The outcome of one case, and every value that was computed on the way."""
        function, self._seen = self.load(trees), []
        outcome = self.run(function, case)
        seen, self._seen = self._seen, None
        return outcome, seen

    def _step(self, count: int = 1) -> bool:
        self.steps += count
        if self.steps > self.most_steps:
            raise Stopped
        return True

    def _small(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            size = value.size
        elif isinstance(value, list | tuple):
            size = _nested_size(value)
            self._step(size // 8)
        elif isinstance(value, str | dict | set | bytes):
            size = len(value)
        else:
            size = value.bit_length() if isinstance(value, int) else 0
        if size > MOST_ITEMS:
            raise Stopped
        if self._seen is not None:
            self._seen.append(value.copy() if isinstance(value, np.ndarray | list) else value)
        return value

    def _operate(self, name: str, left: Any, right: Any) -> Any:
        self._step()
        if name in ("mul", "pow", "lshift"):
            for one, count in (left, right), (right, left):
                grows = isinstance(one, list | str | tuple | bytes) or (
                    name != "mul" and one is left and isinstance(one, int)
                )
                if grows and isinstance(count, int | np.integer) and count > MOST_ITEMS:
                    raise Stopped
        return self._small(getattr(operator, name)(left, right))

    def _before(self, name: str, left: Any, right: Any) -> Any:
        """Hand back the right side of `left += right`, unless the result would be too large."""
        if isinstance(left, list) and name == "add":  # `+=` takes any iterable, and `+` does not
            self._small(left)
        else:
            self._operate(name, left, right)
        return right

    def _call(self, function: Callable, /, *args: Any, **kwargs: Any) -> Any:
        home = getattr(function, "__module__", None) or ""
        name = getattr(function, "__name__", "")
        self._step(40 if home.startswith("reviewlib") else 3)
        if name in _SIZED or home.startswith("reviewlib.fast"):
            sizes = [size for value in chain(args, kwargs.values()) for size in _sizes(value)]
            if max(sizes, default=0) > MOST_ITEMS or prod(sizes) > MOST_ITEMS**2:
                raise Stopped
        if home.startswith(("numpy.linalg", "reviewlib.core.regression")) or name == "polyfit":
            arrays = [as_numbers(value) for value in chain(args, kwargs.values())]
            if not all(array is None or (np.abs(array) < 1e100).all() for array in arrays):
                raise Stopped  # LAPACK can print and hang when it meets NaN or infinity
        result = function(*args, **kwargs)
        self._small(getattr(function, "__self__", None))  # as after `items.extend(items)`
        if isinstance(result, Iterator) and not isinstance(result, GeneratorType):
            return (item for item in result if self._step())  # it may feed on its own output
        return self._small(result)

    def _guarded(self, node: ast.AST, keep: bool = False) -> tuple[Any, int]:
        """A copy of `node` that reports to the sandbox, and its size.

        An edit shares most of its nodes with the tree that it was made from, so that tree's copy
        is kept. Keeping every edit's too would give the garbage collector half of the time.
        """
        if node in self._kept:
            return self._kept[node]
        size = 1

        def guarded(child: ast.AST) -> ast.AST:
            nonlocal size
            copy, child_size = self._guarded(child, keep)
            size += child_size
            return copy

        copy = with_children(node, guarded)
        vars(copy).update(PLACE)
        result = _guard(copy), size
        if keep:
            self._kept[node] = result
        return result


def _unusable(*args: Any, **kwargs: Any) -> None:
    raise Stopped


def _nested_size(items: list | tuple) -> int:
    """Counting stops past the limit, since a list can hold itself."""
    size, waiting = 0, [items]
    while waiting and size <= MOST_ITEMS:
        size += len(items := waiting.pop())
        waiting += [item for item in items if type(item) in (list, tuple)]
    return size


def _sizes(value: Any) -> list[int]:
    if isinstance(value, np.ndarray):
        return [int(np.abs(value).max())] if value.dtype.kind in "iu" and value.size else []
    values = value if isinstance(value, tuple | list) else [value]
    sizes = [abs(int(each)) for each in values if isinstance(each, int | np.integer) and each]
    return sizes if isinstance(value, tuple) else sorted(sizes)[-1:]


def _hook(name: str, *args: ast.expr, keywords: Any = ()) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load(), **PLACE), list(args), list(keywords), **PLACE)


def _guard(node: Any) -> Any:
    match node:
        case ast.Call():
            return _hook("_call", node.func, *node.args, keywords=node.keywords)
        case ast.BinOp():
            name = ast.Constant(OPERATORS[type(node.op)], **PLACE)
            return _hook("_operate", name, node.left, node.right)
        case ast.AugAssign():
            old = but(node.target, ctx=ast.Load())
            name = ast.Constant(OPERATORS[type(node.op)], **PLACE)
            node.value = _hook("_before", name, old, node.value)
        case ast.Starred(ctx=ast.Load()) | ast.FormattedValue():  # two more ways to double a value
            node.value = _hook("_small", node.value)
        case ast.Assign(targets=[ast.Subscript(value=holder)]):
            check = ast.Expr(_hook("_small", holder), **PLACE)
            return ast.If(_hook("_step"), [node, check], [], **PLACE)
        case ast.List(ctx=ast.Load(), elts=[_, _, *_]) | ast.Tuple(ctx=ast.Load(), elts=[_, _, *_]):
            return _hook("_small", node)
        case ast.For() | ast.While() | ast.FunctionDef():
            node.body = [ast.Expr(_hook("_step"), **PLACE), *node.body]
        case ast.comprehension():
            node.ifs = [_hook("_step"), *node.ifs]
        case ast.ExceptHandler(type=None):  # a bare `except` would swallow the stop
            node.type = ast.Name("Exception", ast.Load(), **PLACE)
    return node
