"""`reviewlib check FILE`: every exercise in a script or a notebook, such as MITx's project1.py."""

import ast
import linecache
import sys
import textwrap
import tokenize
from collections.abc import Callable
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

import reviewlib as rl
from reviewlib.classroom.answers import needed_by
from reviewlib.classroom.assignment import known_exercises
from reviewlib.classroom.cells import Cell, read_statements
from reviewlib.classroom.course import as_in_the_course, settings_of
from reviewlib.classroom.grading import check_notebook
from reviewlib.core.perceptrons import get_order
from reviewlib.exercises.catalogue import find_exercise
from reviewlib.tutor.outcome import undisturbed
from reviewlib.tutor.verdict import Verdict


def report(path: Path) -> int:
    """Print each verdict. The result is the exit status: 1 if an attempted answer fails."""
    if path.suffix.lower() not in (".py", ".ipynb"):
        raise ValueError(f"{path} is neither a .py file nor a notebook.")
    if not path.is_file():
        raise FileNotFoundError(f"There is no file at {path}.")
    verdicts = check_script(path) if path.suffix.lower() == ".py" else check_notebook(path)
    if not verdicts:
        raise ValueError(f"{path} defines no function with the name of one of the exercises.")
    for verdict in verdicts:
        first, _, rest = repr(verdict).partition("\n")
        print(f"{verdict.exercise}: {first}")
        if rest:
            print(textwrap.indent(rest, "    "), end="\n\n")
    attempted = [verdict for verdict in verdicts if verdict.status != "not attempted"]
    passed = sum(verdict.passed for verdict in attempted)
    print(f"\n{passed} of the {len(attempted)} attempted pass.")
    return int(passed < len(attempted))


def check_script(path: Path) -> list[Verdict]:
    """Run from the script's own folder, where the course keeps its stop words."""
    path, known = path.resolve(), known_exercises(path.parent)
    sys.path.insert(0, str(path.parent))
    try:
        with chdir(path.parent):
            functions, failure = _load(path, known)
            return [_check(name, function, failure) for name, function in functions.items()]
    finally:
        sys.path.remove(str(path.parent))


def _load(path: Path, known: set[str]) -> tuple[dict[str, Callable], str]:
    """The script's answers, and the first failure in what they depend on. Nothing else is run."""
    try:
        with tokenize.open(path) as file:
            source = file.read()
        ast.parse(source)
    except (SyntaxError, ValueError) as error:
        raise ValueError(f"Python cannot read {path.name}: {error}") from None
    linecache.checkcache(str(path))
    statements, _ = read_statements([Cell(0, source, 0)])
    defined = [each.node.name for each in statements if isinstance(each.node, ast.FunctionDef)]
    names, failure = [name for name in defined if name in known], ""
    namespace: dict = {"__name__": path.stem, "__file__": str(path)}
    for _, node, *_ in needed_by(statements, set(names)):
        try:
            with undisturbed():
                exec(compile(ast.Module([node], []), str(path), "exec"), namespace)
        except (Exception, SystemExit) as error:
            failure = failure or f"Line {node.lineno} failed with {type(error).__name__}: {error}"
    # The course's own reads its order from a file where it finds one, and otherwise equals ours.
    namespace["get_order"] = get_order
    return {name: namespace[name] for name in names if callable(namespace.get(name))}, failure


def _check(name: str, function: Callable, failure: str) -> Verdict:
    """The verdict on the function's defaults, unless only another setting fails."""
    verdicts = []
    for setting, which in settings_of(name, function):
        exercise, note = as_in_the_course(find_exercise(name), setting)
        verdict = rl.check(exercise, setting)
        notes = verdict.summary, which, note, failure * ("NameError" in verdict.message)
        verdicts.append(replace(verdict, summary=" ".join(filter(None, notes))))
    return next((each for each in verdicts if each.status in ("failed", "error")), verdicts[0])
