"""The search for one or two small edits after which the reader's function is right."""

import ast
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np

from reviewlib.tutor.borrowing import borrowed_edits
from reviewlib.tutor.compare import show
from reviewlib.tutor.dependence import live_lines
from reviewlib.tutor.edits import CERTAIN, SUSPICIOUS, Code, Edit, variable
from reviewlib.tutor.exercise import Exercise, Misconception
from reviewlib.tutor.expression_edits import expression_edits
from reviewlib.tutor.omissions import term_edits, wrapper_edits
from reviewlib.tutor.outcome import Outcome, Stopped, Trial
from reviewlib.tutor.program import Program, read_program
from reviewlib.tutor.progress import fingerprints, progress
from reviewlib.tutor.sandbox import Sandbox
from reviewlib.tutor.statement_edits import statement_edits

# In the sandbox's steps. The whole allowance takes under two seconds.
WORK_FOR_ONE_EDIT = 450_000
WORK_FOR_A_RIVAL = 60_000
WORK_FOR_TWO = 900_000
LIKELY = 2.5  # an edit that costs more borrows from the solution, or is a mere guess
LIKELIEST = 1.35

Trees = dict[str, ast.FunctionDef]
Pair = tuple[tuple, Outcome]  # a case, and the outcome that is wanted


@dataclass(eq=False)
class Step:
    """An edit, the function that it is in, and the program's edited trees once it is made."""

    edit: Edit
    function: str
    trees: Trees
    code: Code


class Search:
    def __init__(
        self, exercise: Exercise, program: Program, trials: list[Trial], fresh: list[Pair]
    ) -> None:
        self.exercise, self.program, self.trials = exercise, program, trials
        self.sandbox = Sandbox(program)
        passing = [trial for trial in trials if trial.passed]
        failing = [trial for trial in trials if not trial.passed]
        failing.sort(key=lambda trial: len(show(trial.case)))
        # On a tiny case, too many edits are right by accident, and on a large one all are slow.
        self.probe = failing[len(failing) // 2]
        self.observed = [self.probe.case, failing[0].case]
        self.pairs = [(trial.case, trial.expected) for trial in failing + passing] + fresh
        self.sample = passing[:: len(passing) // 6 + 1] + failing[:: len(failing) // 8 + 1]
        # For each edit that was no repair, its outcome on the probe and the values on the way.
        self.attempts: dict[Step, tuple[Outcome, list]] = {}
        self._mended: dict[Step, float] = {}
        self._study_the_solution()

    def _study_the_solution(self) -> None:
        self.solution: Code | None = None
        self.outside: dict[str, ast.expr] = {}
        self.constants: list = []
        self.milestones: set = set()
        program = read_program(self.exercise.solution)
        if program is None or not program.is_safe:
            return
        sandbox = Sandbox(program)
        sandbox.most_steps *= 10
        self.solution = Code(program.trees[program.name], sandbox.observe({}, self.observed))
        outcome, seen = sandbox.trace({}, self.probe.case)
        self.milestones = fingerprints([*seen, outcome.value])
        for name, value in (program.values | program.functions).items():
            if isinstance(value, int | float):
                self.outside[name] = ast.Constant(round(value, 7) or 0)  # a tolerance reads as 0
                continue
            is_ours = str(getattr(value, "__module__", "")).startswith("reviewlib.core")
            written = f"rl.{name}" if is_ours else name  # a name with a dot can clash with none
            if name != program.name:
                self.outside[name], self.sandbox.borrowed[written] = variable(written), value
        literals = [n.value for n in self.solution.expressions() if isinstance(n, ast.Constant)]
        self.constants = [value for value in literals if type(value) in (int, float, str)]

    def is_faithful(self) -> bool:
        """Whether the unedited copy does what the reader's function did. It sets the step limit."""
        copy, most = self.sandbox.load({}), 0
        for trial in self.trials:
            outcome = self.sandbox.run(copy, trial.case)
            if not trial.got.matches(outcome) and show(trial.got[:2]) != show(outcome[:2]):
                return False
            most = max(most, 0 if isinstance(outcome.error, Stopped) else self.sandbox.steps)
        self.sandbox.most_steps = min(self.sandbox.most_steps, 3000 + 5 * most)
        return True

    def one_edit(self) -> list[Step]:
        """The likeliest single edit that repairs the function, and a rival on another line."""
        found: list[Step] = []
        most = allowance = math.inf
        for step in self._steps({}, WORK_FOR_ONE_EDIT):
            if step.edit.cost > most or self.sandbox.work > allowance:
                break
            if found and set(step.edit.blamed) & set(found[0].edit.blamed):
                continue
            outcome, seen = self.sandbox.trace(step.trees, self.probe.case)
            if self._is(self.probe.expected, outcome) and self._repairs(step):
                found.append(step)
                most, allowance = step.edit.cost + 0.3, self.sandbox.work + WORK_FOR_A_RIVAL
                if len(found) == 2 or step.edit.cost <= CERTAIN:
                    break
            elif not found and step.edit.cost <= 3 and not isinstance(outcome.error, Stopped):
                self.attempts[step] = outcome, seen
        return found

    def can_be_cancelled(self) -> bool:
        """Whether an edit of the main function alone can also make the answer pass."""
        steps = self._steps({}, WORK_FOR_ONE_EDIT, LIKELY)
        return any(step.function == self.program.name and self._repairs(step) for step in steps)

    def promising(self) -> list[Step]:
        """The edits that bring the function closest to the solution, one for each result."""
        before = self._progress(*self.sandbox.trace({}, self.probe.case))
        ranked: dict[Any, tuple[float, Step]] = {}
        for step, (outcome, seen) in self.attempts.items():
            on_the_way, at_the_end = self._progress(outcome, seen) - before
            # Two mistakes can partly cancel, so that mending one makes the result worse.
            gain = max(on_the_way + at_the_end, 0 if outcome.error else on_the_way / 2)
            if step.edit.cost <= SUSPICIOUS and not outcome.error:
                gain = max(gain, 0.5)
            if gain > 0 and (step.edit.cost <= LIKELY or self._mends(step)):
                key = show(outcome.value), type(outcome.error), round(gain, 3)
                ranked.setdefault(key, (gain, step))
        best = sorted(ranked.values(), key=lambda pair: -pair[0] / pair[1].edit.cost ** 2)[:30]
        best = [(gain + 3 * self.share_mended(step), step) for gain, step in best]
        return [step for _, step in sorted(best, key=lambda p: -p[0] / p[1].edit.cost ** 2)]

    def share_mended(self, step: Step) -> float:
        """The share of the failing cases that an edit mends. Below zero if it spoils another."""
        if step not in self._mended:
            function, mended = self.sandbox.load(step.trees), []
            for trial in self.sample:
                passes = self._is(trial.expected, self.sandbox.run(function, trial.case))
                if not trial.passed:
                    mended.append(passes)
                elif not passes:
                    return self._mended.setdefault(step, -0.2)
            self._mended[step] = sum(mended) / len(mended)
        return self._mended[step]

    def turning_into(
        self, ideas: Sequence[tuple[Misconception, list[Outcome]]]
    ) -> Iterator[tuple[Step, Misconception]]:
        """Edits after which the function is exactly one of the listed misconceptions."""
        probe = next(i for i, trial in enumerate(self.trials) if trial is self.probe)
        for step, (outcome, _) in self.attempts.items():
            if step.edit.cost > LIKELY or outcome.error or self.sandbox.work > WORK_FOR_TWO:
                continue
            self.sandbox.work += 2 * len(ideas)
            for idea, outcomes in ideas:
                if self._is(outcomes[probe], outcome):
                    function = self.sandbox.load(step.trees)
                    results = (self.sandbox.run(function, trial.case) for trial in self.trials)
                    if all(map(self._is, outcomes, results)):
                        yield step, idea
                        break

    def two_edits(self, firsts: list[Step]) -> tuple[Step, Step] | None:
        """A repair that starts with one of `firsts`, which are in order of promise."""
        for one, other in combinations(firsts[:12], 2):
            if one.function == other.function and self.sandbox.work < WORK_FOR_TWO:
                both = one.edit._replace(changes=other.edit.changes | one.edit.changes)
                step = replace(other, trees={one.function: one.code.apply(both)})
                if max(one.edit.cost, other.edit.cost) <= LIKELY and self._repairs(step):
                    return one, step
        # The best two get every second edit, and the rest get only the likeliest.
        for rank, first in enumerate(firsts):
            most = LIKELIEST if rank > 1 else math.inf
            if first.edit.cost > LIKELY:  # two borrowed pieces could add up to the whole solution
                most = min(most, LIKELY)
            for step in self._steps(first.trees, WORK_FOR_TWO, most):
                if self._repairs(step, first):
                    return first, step
        return None

    def _progress(self, outcome: Outcome, seen: list) -> np.ndarray:
        self.sandbox.work += 20 + 2 * min(len(seen), 400)
        return progress(self.probe.expected, self.milestones, outcome, [*self.probe.case, *seen])

    def _is(self, wanted: Outcome, outcome: Outcome) -> bool:
        return wanted.matches(outcome, self.exercise.within)

    def _repairs(self, step: Step, first: Step | None = None) -> bool:
        function = self.sandbox.load(step.trees)
        for position, (case, wanted) in enumerate(self.pairs):
            if not self._is(wanted, self.sandbox.run(function, case)):
                self.pairs.insert(0, self.pairs.pop(position))  # it may catch the next edit too
                return False
        return max(step.edit.cost, first.edit.cost if first else 0) <= LIKELY or self._mends(step)

    def _mends(self, step: Step) -> bool:
        """A borrowed piece that leaves the reader's lines idle has replaced them instead."""
        before, after = self.program.trees[step.function], step.trees[step.function]
        return live_lines(before) <= live_lines(after) | {*step.edit.blamed}

    def _steps(self, trees: Trees, allowance: float, most: float = math.inf) -> Iterator[Step]:
        """The edits of these trees, likeliest first, until the allowance of work is spent."""
        if self.sandbox.work > allowance:
            return
        values = self.sandbox.observe(trees, self.observed)
        codes = {name: Code(tree, values) for name, tree in (self.program.trees | trees).items()}
        for is_borrowing in False, True:  # most searches end before the second kind is made
            edits = [
                (edit, name)
                for name in codes
                for edit in self._edits(name, codes[name], is_borrowing, most)
            ]
            self.sandbox.work += 12 * len(edits)
            for edit, name in sorted(edits, key=lambda pair: pair[0].cost):
                if self.sandbox.work > allowance:
                    return
                if edit.cost <= most:
                    yield Step(edit, name, trees | {name: codes[name].apply(edit)}, codes[name])

    def _edits(self, name: str, code: Code, is_borrowing: bool, most: float) -> Iterator[Edit]:
        if not is_borrowing:
            yield from statement_edits(code)
            yield from expression_edits(code, self.constants)
            if most > LIKELIEST:
                yield from wrapper_edits(code)
        elif most > LIKELY:
            yield from term_edits(code)
            if self.solution:
                is_main = name == self.program.name
                yield from borrowed_edits(code, self.solution, self.outside, is_main)
