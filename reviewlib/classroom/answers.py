"""Finding every version of an answer that a reader could have checked in their notebook.

A version is what the exercise's name, or a function handed to `check`, stood for at one moment.
Only the statements that it visibly depends on are run, so other cells cost neither time nor marks.
A replay also runs the rest of the reader's own code, whose effects cannot be told by reading it.
"""

import ast
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib import invalidate_caches
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import reviewlib
from reviewlib.classroom.cells import Cell, Statement
from reviewlib.variables import variables_of


class Version(NamedTuple):
    expression: ast.expr
    statements: tuple[Statement, ...]  # in the order in which to run them
    home: Cell  # the one that defines the function
    is_replay: bool = False

    @property
    def is_self_contained(self) -> bool:
        """Whether it is made of functions alone, and so has no state for other code to alter."""
        return all(_is_plain_def(s.node) or s.sets <= {"np", "rl"} for s in self.statements)

    @property
    def uses(self) -> set[str]:
        return variables_of(self.expression).read.union(*(each.uses for each in self.statements))

    def load(
        self, replacements: dict[str, Callable], watched: Callable[..., Iterable] = iter
    ) -> Any:
        """As in a notebook, a statement that fails does not stop the next."""
        namespace = {"__name__": "__main__", "np": np, "rl": reviewlib, "display": print}
        namespace |= {"get_ipython": lambda: _Shell(namespace), **replacements}
        failure = None
        kept = [s for s in self.statements if not (s.sets and s.sets <= replacements.keys())]
        needed = needed_by(kept, variables_of(self.expression).read)
        for cell, node, *_ in watched(kept) if self.is_replay else needed:
            try:
                exec(compile(ast.Module([node], []), cell.filename, "exec"), namespace)
            except (Exception, SystemExit) as error:
                failure = error
            namespace |= replacements
        try:
            return eval(
                compile(ast.Expression(self.expression), self.home.filename, "eval"), namespace
            )
        except NameError as error:
            raise failure or error from None


class _Shell(NamedTuple):
    """Stands in for IPython. Only the magics that bring in code do anything."""

    namespace: dict

    def run_line_magic(self, magic: str, line: str) -> None:
        if magic == "run":
            name = next(word for word in shlex.split(line) if not word.startswith("-"))
            path = Path(name.removesuffix(".py") + ".py")
            exec(compile(path.read_bytes(), path, "exec"), self.namespace)

    def run_cell_magic(self, magic: str, line: str, text: str) -> None:
        if magic in ("writefile", "file"):
            *options, name = shlex.split(line)
            with open(name, "a" if options else "w", encoding="utf-8") as file:
                file.write(text)
            invalidate_caches()
            sys.modules.pop(name.removesuffix(".py"), None)

    def __getattr__(self, name: str) -> Callable:
        return lambda *args, **kwargs: None


def versions(statements: list[Statement], exercise: str) -> list[Version]:
    """The distinct versions, ending with the last one on the page."""
    functions = {each.node.name for each in statements if isinstance(each.node, ast.FunctionDef)}
    as_run = sorted(statements, key=lambda each: each.cell.run_as)
    no_name_reused = [
        each
        for each in statements
        if isinstance(each.node, ast.FunctionDef) or not each.sets & functions
    ]
    found: dict[tuple, Version] = {}
    for history in as_run, no_name_reused, statements:
        for version in _versions_in(history, exercise):
            key = ast.dump(version.expression), version.statements
            found.pop(key, None)
            found[key] = version
    return list(found.values())


def replays(statements: list[Statement], exercise: str, books: set[int]) -> Iterator[Version]:
    """The answer at each check, and at the end, once all but the cells in `books` have been run."""
    seen = set()
    for history in statements, sorted(statements, key=lambda each: each.cell.run_as):
        checks = [(n, e) for n, each in enumerate(history) for e in _checked(each, exercise)]
        end = len(history), ast.parse(exercise, mode="eval").body
        for n, expression in [*reversed(checks), end]:
            acts = {s for s in history[:n] if s.cell.number not in books and _acts(s.node)}
            names = variables_of(expression).read
            if acts <= set(needed_by(history[:n], names)):
                continue
            run = acts.union(needed_by(history[:n], names.union(*(each.uses for each in acts))))
            in_order = tuple(each for each in history if each in run)
            homes = [each.cell for each in in_order if each.sets & names] or [in_order[-1].cell]
            if (key := (ast.dump(expression), in_order)) not in seen:
                seen.add(key)
                yield Version(expression, in_order, homes[-1], is_replay=True)


def _acts(node: ast.stmt) -> bool:
    """Whether a statement does more than define, import or check."""
    for each in ast.walk(node):
        match each:
            case ast.Call(ast.Attribute(attr="check") | ast.Name("check")):
                return False
    return not (_is_plain_def(node) or isinstance(node, ast.Import | ast.ImportFrom))


def _is_plain_def(node: ast.stmt) -> bool:
    """A decorator or a default such as `[]` can hold state."""
    if not isinstance(node, ast.FunctionDef) or node.decorator_list:
        return False
    return all(isinstance(each, ast.Constant) for each in node.args.defaults)


def _versions_in(history: list[Statement], exercise: str) -> Iterator[Version]:
    checked = {n: list(_checked(each, exercise)) for n, each in enumerate(history)}
    expressions = [ast.parse(exercise, mode="eval").body]
    expressions += [expression for each in checked.values() for expression in each]
    for expression in {ast.dump(each): each for each in expressions}.values():
        names = variables_of(expression).read
        relevant = set(needed_by(history, names))
        bound: set[str] = set()
        for n, each in enumerate(history):
            # A cell that only computes a new value for an old name is an experiment, not a fix.
            is_a_fix = each.sets & names or not each.sets <= bound or not _computes(each.node)
            bound |= each.sets
            if checked[n] or (each in relevant and is_a_fix):
                needed = needed_by(history[: n + 1], names)
                if not isinstance(expression, ast.Name):
                    yield Version(expression, needed, each.cell)
                elif homes := [one.cell for one in needed if expression.id in one.sets]:
                    yield Version(expression, needed, homes[-1])


def _checked(statement: Statement, exercise: str) -> Iterator[ast.expr]:
    """What `statement` hands to `check` as an answer to `exercise`."""
    for node in ast.walk(statement.node) if "check" in statement.cell.source else []:
        match node:
            case ast.Call(
                ast.Attribute(attr="check") | ast.Name("check"),
                [ast.Constant(name) | ast.Name(name) as first, *others],
            ) if name == exercise:
                by_name = [each.value for each in node.keywords if each.arg == "function"]
                yield [*others, *by_name, first][0]


def needed_by(history: list[Statement], names: set[str]) -> tuple[Statement, ...]:
    names = names | {"*"}
    while True:
        needed = tuple(each for each in history if each.sets & names)
        wider = names.union(*(each.uses for each in needed))
        if wider == names:
            return needed
        names = wider


def _computes(node: ast.stmt) -> bool:
    is_definition = isinstance(node, ast.FunctionDef | ast.ClassDef)
    return not is_definition and any(isinstance(each, ast.Call) for each in ast.walk(node))
