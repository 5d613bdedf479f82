"""The reader's code as syntax trees, and whether it is safe to run edited copies of it."""

import ast
import builtins
import inspect
import linecache
import sys
import traceback
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

import numpy as np

# What an edited copy may use: nothing that reaches a file, the network or the interpreter, and
# nothing that can run for ever without passing through the copy's own lines.
SAFE_BUILTINS = """abs all any bool chr dict divmod enumerate filter float frozenset hasattr int
isinstance len list map max min next ord pow print range reversed round set slice sorted str sum
tuple zip iter repr bytes format type"""
SAFE_MODULES = """numpy math string re collections itertools functools operator statistics heapq
bisect copy zlib html fractions decimal random typing builtins reviewlib"""
SAFE_IN_THE_LIBRARY = """core. fast.learners fast.text fast.tuning fast.ranking fast.ridge
fast.characters fast.significance exercises."""
UNSAFE_NAMES = """save savez savez_compressed savetxt tofile dump load loadtxt genfromtxt fromfile
memmap lib ctypes ctypeslib testing seterr set_printoptions setflags resize cycle permutations
combinations combinations_with_replacement methodcaller attrgetter setcontext getcontext"""
MOST_NODES = 2500
MOST_BYTES = 100_000  # in one of the reader's variables, which the search must copy

Function = ast.FunctionDef | ast.Lambda
Place = tuple[str, int]  # one of the reader's functions, and a line of its cell or file


@dataclass
class Program:
    """A function, then the reader's own functions that it calls, and the values that they use."""

    name: str
    trees: dict[str, ast.FunctionDef] = field(default_factory=dict)
    functions: dict[str, Callable] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    is_safe: bool = True

    def file_of(self, name: str) -> str:
        return self.functions[name].__code__.co_filename

    def name_of(self, place: Place) -> str:
        function, line = place
        return f"line {line}" if function == self.name else f"line {line} (in `{function}`)"

    def quotation(self, place: Place) -> str:
        text = linecache.getline(self.file_of(place[0]), place[1]).strip()
        return f"Your {self.name_of(place).replace('`', '')}: {text}"

    def where_it_raised(self, error: BaseException) -> list[Place]:
        """The last line of the reader's own code that ran before `error`, if any did."""
        names = {function.__code__: name for name, function in self.functions.items()}
        frames = traceback.walk_tb(error.__traceback__)
        return [(names[frame.f_code], line) for frame, line in frames if frame.f_code in names][-1:]


def read_program(function: Callable) -> Program | None:
    """None if the source cannot be found, as for a function made by `exec`."""
    if not inspect.isfunction(function) or (tree := syntax_tree(function)) is None:
        return None
    program = Program(tree.name)
    waiting = [(tree.name, function, tree)]
    for name, each, tree in waiting:
        program.trees[name], program.functions[name] = tree, each
        cells = zip(each.__code__.co_freevars, each.__closure__ or ())
        visible = each.__globals__ | {key: cell.cell_contents for key, cell in cells}
        used = {key: visible[key] for key in free_names(tree) if key in visible}
        for key, value in used.items():
            is_readers = inspect.isfunction(value) and value.__globals__ is function.__globals__
            if is_readers and (helper := syntax_tree(value)):
                helper.name = key
                if key not in (entry[0] for entry in waiting):
                    waiting.append((key, value, helper))
            elif is_safe_value(value):
                program.values[key] = deepcopy(value) if _is_data(value) else value
            else:
                program.is_safe = False
        program.is_safe &= not hasattr(each, "__wrapped__") and _is_safe_code(tree, used)
    program.is_safe &= sum(1 for t in program.trees.values() for _ in ast.walk(t)) <= MOST_NODES
    return program


def syntax_tree(function: Callable) -> ast.FunctionDef | None:
    """The function's definition, with the line numbers of its cell or file."""
    code = function.__code__
    try:
        module = ast.parse("".join(linecache.getlines(code.co_filename, function.__globals__)))
    except SyntaxError:
        return None
    found = [
        node
        for node in ast.walk(module)
        if isinstance(node, Function)
        and getattr(node, "name", "<lambda>") == code.co_name
        and min(n.lineno for n in [node, *getattr(node, "decorator_list", [])])
        == code.co_firstlineno
    ]
    if len(found) != 1:
        return None
    if isinstance(node := found[0], ast.FunctionDef):
        node.returns = None
        for parameter in parameters(node):
            parameter.annotation = None
        return node
    tree = ast.parse("def answer(): return").body[0]
    assert isinstance(tree, ast.FunctionDef)
    tree.args, tree.body = node.args, [ast.copy_location(ast.Return(node.body), node.body)]
    return ast.copy_location(tree, node)


def parameters(tree: Function) -> list[ast.arg]:
    return [node for node in ast.iter_child_nodes(tree.args) if isinstance(node, ast.arg)]


def local_names(tree: ast.AST) -> list[str]:
    """The parameters, and then the variables in the order in which they are first set."""
    nodes = [n for n in ast.walk(tree) if isinstance(n, ast.arg) or _is_stored(n)]
    nodes.sort(key=lambda node: (getattr(node, "lineno", 0), getattr(node, "col_offset", 0)))
    return list(dict.fromkeys(getattr(node, "arg", None) or node.id for node in nodes))  # type: ignore[attr-defined]


def names_in(tree: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}


def free_names(tree: ast.AST) -> list[str]:
    bound = {*local_names(tree)}
    names = [node.id for node in ast.walk(tree) if isinstance(node, ast.Name)]
    return [name for name in dict.fromkeys(names) if name not in bound]


def _is_stored(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def _is_data(value: Any, depth: int = 0) -> bool:
    if depth > 3 or sys.getsizeof(value) > MOST_BYTES:
        return False
    if type(value) in (list, tuple, set, frozenset, dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return all(_is_data(part, depth + 1) for part in parts)
    if isinstance(value, np.ndarray):
        return value.dtype != object and value.nbytes <= MOST_BYTES
    return value is None or isinstance(value, int | float | str | bytes | np.generic)


def is_safe_value(value: Any) -> bool:
    if _is_data(value) or isinstance(value, np.ufunc):
        return True
    if inspect.ismodule(value):
        return value.__name__.partition(".")[0] in SAFE_MODULES.split()
    value = inspect.unwrap(value)
    home = getattr(value, "__module__", None) or type(value).__module__
    package, _, module = home.partition(".")
    name = getattr(value, "__name__", "")
    if package == "reviewlib":
        return module.startswith(tuple(SAFE_IN_THE_LIBRARY.split()))
    if package == "builtins":
        is_error = isinstance(value, type) and issubclass(value, Exception)
        return is_error or (name in SAFE_BUILTINS.split() and value is getattr(builtins, name))
    if package == "itertools" and name in ("count", "repeat", "product"):
        return False
    # An object with a state, such as a generator or a Counter, would be changed by the search.
    is_stateless = inspect.isroutine(value) or isinstance(value, type) or package in ("re", "numpy")
    is_stateless &= not home.startswith("numpy.random") or inspect.isroutine(value)
    return (
        package.lstrip("_") in SAFE_MODULES.split()
        and is_stateless
        and name not in UNSAFE_NAMES.split()
    )


def is_safe_attribute(owner: Any, name: str) -> bool:
    if name.startswith("_") or name in UNSAFE_NAMES.split():
        return False
    return not inspect.ismodule(owner) or is_safe_value(getattr(owner, name, None))


def _is_safe_code(tree: ast.FunctionDef, used: dict[str, Any]) -> bool:
    try:
        known = {
            name: getattr(builtins, name) for name in free_names(tree) if hasattr(builtins, name)
        }
        known |= used | dict(_imported(tree))
    except (ImportError, AttributeError):
        return False
    for node in ast.walk(tree):
        match node:
            case ast.Global() | ast.With() | ast.ClassDef() | ast.AsyncFunctionDef():
                return False
            case ast.FunctionDef(decorator_list=[_, *_]):
                return False
            case ast.Attribute(owner, name, context):
                is_read = isinstance(context, ast.Load)
                if not (is_read and is_safe_attribute(_resolve(owner, known), name)):
                    return False
    return all(map(is_safe_value, (value for key, value in known.items() if key not in used)))


def _imported(tree: ast.AST) -> Iterator[tuple[str, Any]]:
    """What the imports inside a function bind. Importing has effects, so only safe ones are run."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                module = getattr(node, "module", None) or alias.name
                if module.partition(".")[0] not in SAFE_MODULES.split():
                    raise ImportError(module)
                value = import_module(module)
                is_member = isinstance(node, ast.ImportFrom)
                yield alias.asname or alias.name, getattr(value, alias.name) if is_member else value


def _resolve(node: ast.expr, known: dict[str, Any]) -> Any:
    if isinstance(node, ast.Attribute) and inspect.ismodule(owner := _resolve(node.value, known)):
        return getattr(owner, node.attr, None)
    return known.get(node.id) if isinstance(node, ast.Name) else None
