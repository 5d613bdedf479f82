"""What a failed check shows: the smallest case that goes wrong."""

import inspect

from reviewlib.tutor.compare import show
from reviewlib.tutor.exercise import Exercise
from reviewlib.tutor.outcome import Stopped, Trial, split_case


def smallest_failure(trials: list[Trial]) -> Trial:
    return min((trial for trial in trials if not trial.passed), key=_simplicity)


def _simplicity(trial: Trial) -> tuple[bool, int]:
    """A wrong number teaches more than a side effect, so show one if there is one."""
    only_a_side_effect = trial.expected.matches(trial.got._replace(changed=trial.expected.changed))
    return only_a_side_effect, len(show(trial.case))


def failing_case(exercise: Exercise, trial: Trial) -> str:
    names = parameter_names(exercise)
    args, kwargs = split_case(trial.case)
    inputs = (
        dict(zip([*names, *(f"argument {n + 1}" for n in range(len(names), len(args)))], args))
        | kwargs
    )
    lines = ["Smallest failing input:"] * bool(inputs)
    lines += [f"  {name} = {show(value)}" for name, value in inputs.items()]
    if trial.expected.error:
        lines.append(f"Expected: {type(trial.expected.error).__name__}")
    elif not exercise.is_question:
        lines.append(f"Expected: {show(trial.expected.value)}")
    if isinstance(trial.got.error, Stopped):
        lines.append("Yours:    did not finish")
    elif trial.got.error:
        lines.append(f"Raised:   {type(trial.got.error).__name__}: {trial.got.error}")
    else:
        lines.append(f"Yours:    {show(trial.got.value)[:300]}")
    lines += [f"Changed:  {list(inputs)[position]}" for position in trial.got.changed]
    if trial.got.printed:
        lines.append(f"You printed:\n{trial.got.printed.rstrip()}")
    return "\n".join(lines)


def parameter_names(exercise: Exercise) -> list[str]:
    parameters = inspect.signature(exercise.solution).parameters.values()
    return [f"**{p.name}" if p.kind is p.VAR_KEYWORD else p.name for p in parameters]
