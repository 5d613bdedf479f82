"""Judging a reader's function against an exercise."""

import ast
import dis
import inspect
import types
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from reviewlib.tutor.compare import as_numbers, show
from reviewlib.tutor.evidence import failing_case, smallest_failure
from reviewlib.tutor.exercise import Exercise
from reviewlib.tutor.facts import objection_to
from reviewlib.tutor.outcome import Outcome, Stopped, Trial, run_case, undisturbed
from reviewlib.tutor.program import Program, read_program
from reviewlib.tutor.verdict import Status, Verdict
from reviewlib.tutor.watching import MOST_LINES, Watch

# Finds an exercise by name, and says what to call it, such as "exercise 3.1".
Lookup = Callable[[str], tuple[Exercise, str] | None]


def fair_cases(exercise: Exercise, seed: int) -> list[tuple[tuple, Outcome]]:
    """Each case with the solution's outcome."""
    others = [exercise.variant(edits) for edits in exercise.also_right]
    pairs = []
    for case in exercise.cases(np.random.default_rng(seed)):
        if not isinstance(case, tuple):
            raise TypeError(
                f"cases must yield tuples of arguments, such as (x,), not {show(case)}."
            )
        expected = run_case(exercise.solution, case)
        if isinstance(expected.error, TypeError | NameError):
            raise ValueError(
                f"The solution of {exercise.name} fails on the case {show(case)}."
            ) from expected.error
        if all(expected.matches(run_case(other, case)) for other in others):
            pairs.append((case, expected))
    if not pairs:
        raise ValueError(f"The exercise {exercise.name} has no cases, so any answer would pass.")
    values = [as_numbers(expected.value) for _, expected in pairs]
    sizes = [np.inf if each is None else np.abs(each).max(initial=0) for each in values]
    if 0 < max(sizes) < 1e-6 and not exercise.is_question:
        raise ValueError(
            f"Every answer to {exercise.name} is within rounding error of zero, so 0 would pass. "
            "Use cases with larger results, or ask for a logarithm."
        )
    return pairs


def judge(
    exercise: Exercise,
    function: Callable,
    seed: int = 0,
    diagnose: bool = True,
    lookup: Lookup = lambda name: None,
) -> Verdict:
    with undisturbed() as printed:
        pairs = fair_cases(exercise, seed)
        watch = Watch(exercise.solution, _most_lines(exercise, pairs))
        watched, trials = watch.over(function), []
        for case, expected in pairs:
            printed.seek(0)
            printed.truncate()
            got = run_case(watched, case)._replace(printed=printed.getvalue()[:600])
            trials.append(Trial(case, expected, got, _will_do(exercise, case, expected, got)))
            if watch.borrowed or isinstance(got.error, Stopped | MemoryError):
                break

        verdict = partial(Verdict, exercise.name)
        if watch.borrowed:
            summary = f"This hands the work to the library's own `{exercise.name}`. Write yours."
            file, line = watch.borrowed
            is_theirs = file == getattr(getattr(function, "__code__", None), "co_filename", None)
            return verdict("failed", summary, lines=[line] if is_theirs else [])
        if _is_empty(function) or all(isinstance(t.got.error, NotImplementedError) for t in trials):
            return verdict("not attempted", _not_attempted(exercise.name, function, trials[0].got))
        if all(trial.passed for trial in trials):
            in_every_case = "" if len(trials) == 1 else " in every case"
            return verdict("passed", f"`{exercise.name}` gave the right answer{in_every_case}.")
        return _failure(exercise, function, trials, seed, diagnose, lookup)


def _most_lines(exercise: Exercise, pairs: list[tuple[tuple, Outcome]]) -> int:
    """An answer may take far more lines than the solution does on its largest case."""
    watch = Watch(exercise.solution, np.inf)
    largest = max((case for case, _ in pairs), key=lambda case: (len(show(case)), show(case)))
    run_case(watch.over(exercise.solution), largest)
    return MOST_LINES + 200 * (watch.lines + len(show(largest)))


def _will_do(exercise: Exercise, case: tuple, expected: Outcome, got: Outcome) -> bool:
    if exercise.objection is None:
        return expected.matches(got, exercise.within)
    return not got.error and got.value is not None and objection_to(exercise, case, got) is None


def _failure(
    exercise: Exercise,
    function: Callable,
    trials: list[Trial],
    seed: int,
    diagnose: bool,
    lookup: Lookup,
) -> Verdict:
    from reviewlib.tutor.diagnosis import diagnosis_of  # a right answer never waits for this import

    program, shown = read_program(function), smallest_failure(trials)
    evidence = failing_case(exercise, shown)
    if program and _is_as_given(exercise, program):
        summary = "This is the code as it was given, bug and all. Here is a case that shows it."
        return Verdict(exercise.name, "not attempted", summary, evidence)
    if diagnose and program and program.is_safe:  # tracing runs the code again
        traced = _trace_to_the_root(exercise, program, seed, lookup)
        if traced is not None:
            return traced

    found = diagnosis_of(
        exercise, function, program, trials, partial(_fresh, exercise, seed) if diagnose else None
    )
    lines = []
    if program and found.places:
        places = list(dict.fromkeys(found.places))[:3]
        evidence = "\n".join([*map(program.quotation, places), "", evidence])
        own_file = program.file_of(program.name)
        lines = sorted({line for name, line in places if program.file_of(name) == own_file})
    status: Status = "error" if shown.got.error and not found.misconception else "failed"
    return Verdict(
        exercise.name, status, found.summary, evidence, found.misconception, lines, found.edit
    )


def _trace_to_the_root(
    exercise: Exercise, program: Program, seed: int, lookup: Lookup
) -> Verdict | None:
    """If the answer calls an earlier answer that is wrong, judge it with that one put right."""
    earlier = {name: found for name in list(program.functions)[1:] if (found := lookup(name))}
    answers = program.functions
    wrong = [name for name in earlier if not judge(earlier[name][0], answers[name], seed, False)]
    if not wrong:
        return None
    root = wrong[-1]
    first = judge(earlier[root][0], answers[root], seed, lookup=lookup)
    if first.root:
        return replace(first, exercise=exercise.name)
    namespace = dict(answers[program.name].__globals__)
    for name, each in answers.items():
        namespace[name] = types.FunctionType(
            each.__code__, namespace, name, each.__defaults__, each.__closure__
        )
    namespace |= {name: earlier[name][0].solution for name in wrong}
    own = judge(exercise, namespace[program.name], seed)
    blame = f"`{root}` ({earlier[root][1]})"
    if not own.passed:
        also = f"This also calls your {blame}, which has a fault of its own."
        return replace(own, summary=f"{own.summary} {also}")
    summary = (
        f"`{exercise.name}` itself is right. The fault is in your {blame}, which it calls. "
        f"{first.summary}"
    )
    lines = first.lines if program.file_of(root) == program.file_of(program.name) else []
    traced = replace(first, exercise=exercise.name, root=root)
    return replace(traced, status="failed", summary=summary, lines=lines)


def _fresh(exercise: Exercise, seed: int) -> list[tuple[tuple, Outcome]]:
    return fair_cases(exercise, seed + 1) + fair_cases(exercise, seed + 2)


def _is_as_given(exercise: Exercise, program: Program) -> bool:
    def body(tree: ast.AST) -> list[str]:
        assert isinstance(tree, ast.FunctionDef)
        return [ast.unparse(statement) for statement in tree.body[bool(ast.get_docstring(tree)) :]]

    if exercise.starts_as is None:
        return False
    given = ast.parse(exercise.source_with(exercise.starts_as)).body[0]
    return body(given) == [line.replace("rl.", "") for line in body(program.trees[program.name])]


def _not_attempted(name: str, function: Callable, first: Outcome) -> str:
    if first.error and first.error.__traceback__:
        origin = inspect.getinnerframes(first.error.__traceback__, context=0)[-1].function
        if origin != getattr(function, "__name__", origin):
            return f"`{name}` calls `{origin}`, which is not written yet."
    return f"Replace the `raise` line of `{name}` with your code, then check again."


def _is_empty(function: Callable) -> bool:
    """Whether the body is no more than a docstring, `pass` or `...`."""
    if not inspect.isfunction(function):
        return False
    steps = [
        step for step in dis.get_instructions(function) if step.opname not in ("RESUME", "NOP")
    ]
    return len(steps) <= 2 and all(step.argval is None for step in steps)
