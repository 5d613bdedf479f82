"""The tests that every chapter's exercises must pass. Each chapter's test file subclasses them."""

import re
from textwrap import dedent

import pytest

import reviewlib as rl
from reviewlib.tutor.engine import fair_cases
from reviewlib.tutor.listing import source_listing
from tests.exercises.answers import define, mutants

SEEDS = range(5)


def assert_explained(source, exercise=None):
    """The wrong answer in `source` needs no misconception of its own. Returns its verdict."""
    function = define(source, re.findall(r"^def (\w+)", source, re.MULTILINE)[-1])
    verdict = rl.check(exercise or function, function)
    assert not verdict.passed
    assert verdict.lines or verdict.misconception, verdict.message
    return verdict


class ExerciseProofs:
    module = ""  # the chapter's module in reviewlib.exercises
    # Exercise name -> right answers, written as unlike the solution as a reader might.
    other_styles = {}
    # (exercise name, a wrong answer as a reader would type it, the misconception that it shows)
    typed_mistakes = []
    # (exercise name, a mistake that is not declared) -> a reader's source for it, defining `f`
    slips = {}
    # A mutant's changed line -> why it still gives a right answer.
    harmless_mutants = {}

    def test_the_solution_as_listed_passes(self, exercise):
        pasted = define(source_listing(exercise.solution), exercise.name)
        for seed in SEEDS:
            cases = fair_cases(exercise, seed)
            assert len(cases) >= 8
            assert not any(outcome.error or outcome.changed for _, outcome in cases)
            assert rl.check(pasted, seed=seed).passed

    def test_right_answers_in_other_styles_pass(self, exercise):
        for answer in self.other_styles.get(exercise.name, []):
            for seed in SEEDS:
                verdict = rl.check(exercise.name, answer, seed=seed)
                assert verdict.passed, verdict.message

    @pytest.mark.slow
    def test_each_misconception_gets_its_own_message(self, exercise):
        assert len(exercise.hints) >= 2, "Give an exercise at least two hints."
        assert len(exercise.misconceptions) >= 2, "List at least two misconceptions."
        explanations = {each.name: each.explanation for each in exercise.misconceptions}
        answers = [(exercise.variant(each.wrong), each.name) for each in exercise.misconceptions]
        answers += [typed for name, *typed in self.typed_mistakes if name == exercise.name]
        for answer, diagnosis in answers:
            for seed in SEEDS:
                verdict = rl.check(exercise.name, answer, seed=seed)
                assert verdict.misconception == diagnosis, (seed, verdict.message)
                assert explanations[diagnosis] in verdict.message

    def test_slips_are_explained_without_being_declared(self):
        for (name, slip), source in self.slips.items():
            verdict = assert_explained(dedent(source), name)
            assert verdict.status == "failed", (slip, verdict.message)

    @pytest.mark.slow
    def test_every_mutant_that_changes_behaviour_fails(self, exercise):
        survivors = [
            line
            for line, source in mutants(source_listing(exercise.solution))
            if rl.check(define(source, exercise.name), diagnose=False).passed
        ]
        assert [line for line in survivors if line not in self.harmless_mutants] == []
