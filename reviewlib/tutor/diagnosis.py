"""Where and why a wrong answer goes wrong: a listed idea, the smallest repair, or plain facts."""

import ast
import difflib
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations, islice
from typing import NamedTuple

from reviewlib.tutor import facts
from reviewlib.tutor.borrowing import TOO_LARGE_TO_SHOW
from reviewlib.tutor.compare import show
from reviewlib.tutor.dependence import lines_behind_only
from reviewlib.tutor.edits import CERTAIN, SUSPICIOUS
from reviewlib.tutor.evidence import parameter_names, smallest_failure
from reviewlib.tutor.exercise import Exercise, Misconception
from reviewlib.tutor.outcome import Outcome, Stopped, Trial, run_case
from reviewlib.tutor.program import Place, Program
from reviewlib.tutor.repair import LIKELY, Pair, Search, Step


class Diagnosis(NamedTuple):
    summary: str
    places: Sequence[Place] = ()
    misconception: str | None = None
    edit: str = ""


def diagnosis_of(
    exercise: Exercise,
    function: Callable,
    program: Program | None,
    trials: list[Trial],
    fresh: Callable[[], list[Pair]] | None,
) -> Diagnosis:
    """`fresh` draws further cases, to confirm a repair. Without it, only facts are given."""
    shown, names = smallest_failure(trials), parameter_names(exercise)
    error = shown.got.error
    raised_at = program.where_it_raised(error) if program and error else []
    if isinstance(error, TypeError) and not facts.accepts(function, shown.case):
        call = f"{exercise.name}({', '.join(names)})"
        return Diagnosis(f"The check calls `{call}`. Yours refused that.")
    if program and (shared := facts.about_a_shared_default(program.trees[program.name], function)):
        return Diagnosis(shared[0], [(program.name, shared[1])])
    where = program.name_of(raised_at[0]) if program and raised_at else ""
    if fresh and (found := _explain(exercise, program, trials, fresh)):
        if error and (isinstance(error, Stopped) or type(error) is NameError):
            # Here the error says more than a repair can, unless that has found something else.
            more = found.summary if set(found.places) - set(raised_at) else ""
            summary = f"{facts.about_an_error(error, where)} {more}".strip()
            places = [*raised_at, *found.places]
            return Diagnosis(summary, places, found.misconception if more else None, found.edit)
        form = "" if error or found.misconception else facts.about_the_form(shown, trials, names)
        summary = f"{form} {found.summary}".strip()
        return found._replace(summary=summary, places=found.places or raised_at)
    if error:
        return Diagnosis(facts.about_an_error(error, where), raised_at)
    if exercise.objection and shown.got.value is not None:
        return Diagnosis(facts.objection_to(exercise, shown.case, shown.got) or "")
    summary = facts.about_a_result(shown, trials, names, exercise)
    if program is None or exercise.is_question:
        return Diagnosis(summary)
    if unused := facts.unused_parameters(program, exercise.solution):
        summary = f"`{unused[0]}` is never used. {summary}"
    wrong = facts.wrong_parts(trials, exercise.within)
    suspects = lines_behind_only(program.trees[program.name], wrong) if wrong else []
    return Diagnosis(summary, [(program.name, line) for line in suspects])


def _explain(
    exercise: Exercise,
    program: Program | None,
    trials: list[Trial],
    fresh: Callable[[], list[Pair]],
) -> Diagnosis | None:
    """None if neither a listed idea nor a repair accounts for the answer."""
    listed = exercise.misconceptions
    idea = next((each for each in listed if _acts_like(exercise, [each], trials)), None)
    search = None
    if program and program.is_safe and not exercise.is_question:
        search = Search(exercise, program, trials, fresh())
        search = search if search.is_faithful() else None
    steps = search.one_edit() if search else []
    is_sure = bool(idea or (steps and steps[0].edit.cost <= LIKELY))
    ideas = [] if is_sure else _pair_of_ideas(exercise, trials)
    if program and search and steps and not ideas:
        # A fault in a helper can mimic an idea that the main function does not have.
        in_a_helper = steps[0].function != program.name and steps[0].edit.cost < 1
        if idea and (steps[0].edit.cost <= CERTAIN or (in_a_helper and search.can_be_cancelled())):
            idea = None
        return _one_fault(program, steps, idea)
    if idea:
        return Diagnosis(idea.explanation, (), idea.name)
    if program and search and (found := _two_faults(search, ideas)):
        return found
    if ideas:
        return Diagnosis(_two_things(*(each.explanation for each in ideas)), (), ideas[0].name)
    return None


def _one_fault(program: Program, steps: list[Step], idea: Misconception | None) -> Diagnosis:
    step, *rivals = steps
    is_insertion = any(isinstance(new, list) for new in step.edit.changes.values())
    if idea and is_insertion and step.edit.cost > LIKELY:  # any line might have come next
        return Diagnosis(idea.explanation, (), idea.name)
    summary = _why(program, step)
    if idea:  # a misplaced line is worth saying as well; any other edit is only its symptom
        where = summary if step.edit.cost <= 0.9 else f"Look at {_where(program, step)}."
        summary = f"{idea.explanation} {where}"
    summary += "".join(
        f" It could also be put right on {_where(program, each)}." for each in rivals
    )
    return Diagnosis(summary, _places(steps), idea and idea.name, _as_a_diff(program, [step]))


def _two_faults(search: Search, ideas: list[Misconception]) -> Diagnosis | None:
    program, promising = search.program, search.promising()
    found = list(islice(search.turning_into(_distinctive(search.exercise, search.trials)), 3))
    # An edit can also reach an idea by breaking what was right, so it must show some progress.
    turning = {step: idea for step, idea in found if search.share_mended(step) >= 0}
    if repair := search.two_edits(list(dict.fromkeys([*turning][:1] + promising))):
        first, second = repair
        steps = sorted(repair, key=lambda step: step.edit.blamed)
        said = {step: _why(program, step) for step in steps}
        if idea := turning.get(first):
            said[second] = f"{idea.explanation} Look at {_where(program, second)}."
        summary = _two_things(*said.values())
        if ideas:
            look = " and ".join(dict.fromkeys(_where(program, step) for step in steps))
            summary = f"{_two_things(*(each.explanation for each in ideas))} Look at {look}."
        name = next((each.name for each in [*ideas, idea] if each), None)
        return Diagnosis(summary, _places(steps), name, _as_a_diff(program, list(repair)))
    if ideas:
        return None
    # With no whole repair to prove it, an edit must mend cases or be suspicious in itself.
    for step in promising[:3]:
        mended, idea, cost = search.share_mended(step), turning.get(step), step.edit.cost
        if idea and mended > 0:
            summary = _two_things(_why(program, step), idea.explanation)
            return Diagnosis(summary, _places([step]), idea.name)
        if (mended >= 0.4 and cost < 1.5) or (mended >= 0 and cost <= SUSPICIOUS):
            rest = "There is another fault too, so put that right and check again."
            return Diagnosis(f"{_why(program, step)} {rest}", _places([step]))
    return None


def _acts_like(exercise: Exercise, ideas: list[Misconception], trials: list[Trial]) -> bool:
    """Whether the ideas do just what the reader's function does, on every single case."""
    wrong = exercise.variant(*(idea.wrong for idea in ideas))
    # Any typo crashes everywhere, so then the very words of the error must agree as well.
    always_crashes = all(trial.got.error for trial in trials)
    for trial in sorted(trials, key=lambda trial: trial.passed):
        outcome = run_case(wrong, trial.case)
        if not outcome.matches(trial.got, exercise.within):
            return False
        if always_crashes and str(outcome.error) != str(trial.got.error):
            return False
    return True


def _pair_of_ideas(exercise: Exercise, trials: list[Trial]) -> list[Misconception]:
    """Two ideas that together act like the answer, if there are any."""
    edited = [idea for idea in exercise.misconceptions if not callable(idea.wrong)]
    if _is_varied([trial.got for trial in trials]):
        for pair in combinations(edited, 2):
            for ideas in list(pair), list(pair[::-1]):
                with suppress(LookupError, SyntaxError):  # the two edits overlap
                    if _acts_like(exercise, ideas, trials):
                        return ideas
                    break
    return []


def _distinctive(
    exercise: Exercise, trials: list[Trial]
) -> list[tuple[Misconception, list[Outcome]]]:
    """The ideas, with their outcomes. One that always says the same could be met by accident."""
    results = [
        (idea, [run_case(wrong, trial.case) for trial in trials])
        for idea in exercise.misconceptions
        for wrong in [exercise.variant(idea.wrong)]
    ]
    return [(idea, outcomes) for idea, outcomes in results if _is_varied(outcomes)]


def _is_varied(outcomes: list[Outcome]) -> bool:
    shown = " ".join(show(outcome.value) for outcome in outcomes if not outcome.error)
    numbers = set(re.findall(r"[\w.-]+", shown))
    return len(numbers - {"np.array", "0.0", "0"}) > 1


def _where(program: Program, step: Step) -> str:
    return program.name_of((step.function, step.edit.blamed[0]))


def _why(program: Program, step: Step) -> str:
    why, written = step.edit.why, ast.unparse(program.trees[step.function])
    quotes = [code.rstrip("…") for code in re.findall("`([^`]+)`", why) if not code.isalpha()]
    if step.code.tree is not program.trees[step.function] and not all(q in written for q in quotes):
        why = "There is a fault on {line}."  # it quotes the first edit, which is not to be shown
    sentence = why.replace("{line}", _where(program, step))
    return sentence[0].upper() + sentence[1:]


def _places(steps: list[Step]) -> list[Place]:
    """Each step's main line, and then the others."""
    places = [(step.function, step.edit.blamed[0]) for step in steps]
    return places + [(step.function, line) for step in steps for line in step.edit.blamed[1:]]


def _two_things(first: str, second: str) -> str:
    return f"There are two things. (1) {first} (2) {second}"


def _as_a_diff(program: Program, steps: list[Step]) -> str:
    if any(step.edit.cost >= TOO_LARGE_TO_SHOW for step in steps):
        return ""
    step = steps[-1]
    old, new = (
        [line for name in step.trees for line in ast.unparse(trees[name]).splitlines()]
        for trees in (program.trees, step.trees)
    )
    changes = list(difflib.unified_diff(old, new, n=0, lineterm=""))[2:]
    return "\n".join(f"{line[0]} {line[5:]}" for line in changes if line[0] in "+-")
