"""What can be said for certain about a wrong answer, from its results and its code."""

import ast
import inspect
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

from reviewlib.tutor.compare import as_numbers, difference, explain_form, show
from reviewlib.tutor.exercise import Exercise
from reviewlib.tutor.outcome import Outcome, Stopped, Trial, run_case, split_case
from reviewlib.tutor.program import Program, names_in, syntax_tree

# Words in an error's text, and what it usually means.
ERRORS = {
    "The truth value of an array": "`if`, `and`, `or` and Python's `max` need one value, and were "
    "given an array. `np.where`, `&`, `|` and `np.maximum` work entry by entry.",
    "Cannot cast ufunc": "An array of integers cannot take a fraction in place. A plain `+` builds "
    "a new array of whatever type the result needs.",
    "operands could not be broadcast": "The two arrays have shapes that do not fit together.",
    "matmul: Input operand": "The shapes on the two sides of `@` do not fit together.",
    "'NoneType' object": "Something here is `None`. Methods such as `sort` and `append` change "
    "their list and return nothing.",
    "cannot access local variable": "That variable is read before anything has been put in it.",
    "division by zero": "This input needs a rule of its own. Read the task for what to return.",
    "Singular matrix": "That matrix has no inverse, as happens when one column repeats others.",
}
IN_PLACE = "`a += b` and `a[i] = b` alter an array in place; `a = a + b` makes a new one."


def about_an_error(error: BaseException, place: str) -> str:
    if isinstance(error, Stopped):
        return (
            f"Your function was stopped in the loop on {place}, which is either endless or "
            "does far more work than the task needs."
        )
    text = str(error)
    meaning = next((meaning for start, meaning in ERRORS.items() if start in text), "")
    if isinstance(error, NameError) and not meaning:
        meaning = f"Nothing is called `{error.name}`: check its spelling, or run its cell."
    on = f" on {place}" if place else " on this input"
    return f"Your function raised `{type(error).__name__}`{on}. {meaning}".strip()


def about_the_form(shown: Trial, trials: list[Trial], names: list[str]) -> str:
    """What is wrong other than the values, if anything."""
    if shown.expected.changed and shown.expected.value is None:
        changed = names[min(shown.expected.changed[0], len(names) - 1)]
        wanted = show(shown.expected.altered[0])
        return f"Your function should work in place, and here leave `{changed}` as {wanted}."
    if all(trial.got.value is None and not trial.got.error for trial in trials):
        return "Your function returned `None`. Printing is not enough: it needs a `return`."
    if shown.got.changed:
        changed = names[min(shown.got.changed[0], len(names) - 1)]
        return (
            f"Your function changed its argument `{changed}`, which the caller still needs. "
            f"{IN_PLACE}"
        )
    if shown.got.value is None:
        return "Your function returned `None` here. One of its paths has no `return`."
    if difference(shown.expected.value, shown.got.value) == "form":
        return explain_form(shown.expected.value, shown.got.value)
    return ""


def about_a_result(shown: Trial, trials: list[Trial], names: list[str], exercise: Exercise) -> str:
    """For an answer that raised no error on the case that is shown."""
    if form := about_the_form(shown, trials, names):
        return form
    if exercise.is_question and _as_words(shown.got.value) == _as_words(shown.expected.value):
        return "Check the capitals, spaces and signs: write it exactly as the question does."
    if exercise.is_question:
        return " ".join(["That is not the answer.", *_parts(trials, exercise.within)])
    facts = [
        *_parts(trials, exercise.within),
        *_relation(trials, names),
        *_when(trials, names),
        *_first_astray(shown),
    ]
    return (
        " ".join(facts[:2]) or "Your answer differs from the expected one. Work this case by hand."
    )


def unused_parameters(program: Program, solution: Callable) -> list[str]:
    """The reader's names for the parameters that the solution reads and their function does not."""
    theirs = program.trees[program.name]
    ours = syntax_tree(solution) if inspect.isfunction(solution) else None
    needed = [parameter.arg in names_in(ours) for parameter in ours.args.args] if ours else []
    names = [parameter.arg for parameter in compress(theirs.args.args, needed)]
    return [name for name in names if name not in names_in(theirs)]


def wrong_parts(trials: list[Trial], within: float) -> list[int]:
    """The positions that go wrong in a returned tuple, if there are others that never do."""
    pairs = [(trial.expected.value, trial.got.value) for trial in trials if not trial.got.error]
    if not all(
        isinstance(a, tuple) and isinstance(b, tuple | list) and len(a) == len(b) for a, b in pairs
    ):
        return []
    size = min((len(wanted) for wanted, _ in pairs), default=0)
    wrong = [i for i in range(size) if any(difference(a[i], b[i], within) for a, b in pairs)]
    return wrong if len(wrong) < size <= 5 else []


def _parts(trials: list[Trial], within: float) -> Iterator[str]:
    if wrong := wrong_parts(trials, within):
        which = " and ".join(["first", "second", "third", "fourth", "fifth"][i] for i in wrong)
        yield (
            f"Only the {which} of the values that you return {'go' if wrong[1:] else 'goes'} wrong."
        )


def _relation(trials: list[Trial], names: list[str]) -> Iterator[str]:
    """A formula that turns the expected value into the reader's, in every case."""
    pairs = [(as_numbers(trial.expected.value), as_numbers(trial.got.value)) for trial in trials]
    numeric = [(a, b) for a, b in pairs if a is not None and b is not None and a.shape == b.shape]
    if len(numeric) < len(trials) or sum(not trial.passed for trial in trials) < 3:
        return
    relations: dict[str, Any] = {
        "has the opposite sign to": lambda a, case: -a,
        "is 1 minus": lambda a, case: 1 - a,
        "is twice": lambda a, case: 2 * a,
        "is half": lambda a, case: a / 2,
        "is the square of": lambda a, case: a**2,
        "is the square root of": lambda a, case: np.sqrt(a),
        "is 1 more than": lambda a, case: a + 1,
        "is 1 less than": lambda a, case: a - 1,
    }
    for i, name in enumerate(names[: len(trials[0].case)]):
        if all(isinstance(trial.case[i], list | np.ndarray) for trial in trials):
            relations[f"is `len({name})` times"] = lambda a, case, i=i: a * len(case[i])
    for words, relation in relations.items():
        if not any(difference(relation(a, t.case), b) for (a, b), t in zip(numeric, trials)):
            yield f"In every case, your answer {words} the expected one."
            return


def _when(trials: list[Trial], names: list[str]) -> Iterator[str]:
    """A value of one argument that all the failing cases share, and no passing case has."""
    for i, name in enumerate(names[: min(len(split_case(trial.case)[0]) for trial in trials)]):
        failing = [show(trial.case[i]) for trial in trials if not trial.passed]
        passing = [show(trial.case[i]) for trial in trials if trial.passed]
        is_one_number = len(set(failing)) == 1 and re.fullmatch(r"-?[\d.]+", failing[0])
        if is_one_number and min(len(failing), len(passing) - passing.count(failing[0])) >= 4:
            yield f"It fails only in cases where `{name}` is {failing[0]}."


def _first_astray(shown: Trial) -> Iterator[str]:
    wanted, given = shown.expected.value, shown.got.value
    if isinstance(wanted, list) and isinstance(given, list):
        wrong = [i for i, pair in enumerate(zip(wanted, given)) if difference(*pair)]
        if len(wanted) != len(given):
            yield f"Here your list has length {len(given)}, and should have length {len(wanted)}."
        elif wrong and wrong[0]:
            yield f"Here your list starts right, and first goes astray at position {wrong[0]}."


def objection_to(exercise: Exercise, case: tuple, got: Outcome) -> str | None:
    assert exercise.objection
    outcome = run_case(partial(exercise.objection, got.value), case)
    if outcome.error:
        return f"That is not in the form that the question asks for ({outcome.error})."
    return outcome.value


def accepts(function: Callable, case: tuple) -> bool:
    args, kwargs = split_case(case)
    try:
        inspect.signature(function).bind(*args, **kwargs)
    except (TypeError, ValueError):
        return False
    return True


def about_a_shared_default(tree: ast.FunctionDef, function: Callable) -> tuple[str, int] | None:
    """A sentence and a line, if the calls have filled a default value that started empty."""
    written = zip(tree.args.args[::-1], tree.args.defaults[::-1])
    for (parameter, node), value in zip(written, (function.__defaults__ or ())[::-1]):
        if ast.unparse(node) in ("[]", "{}", "set()", "list()", "dict()") and value:
            return (
                f"Python makes the default for `{parameter.arg}` on line {node.lineno} only once, "
                "so it keeps what earlier calls put in it. Make a new one inside the function."
            ), node.lineno
    return None


def _as_words(value: Any) -> str:
    return show(value).lower().replace(" ", "").replace("−", "-")
