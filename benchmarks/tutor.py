"""How often the tutor finds the fault in model-written wrong answers, and how long it takes."""

import json
import linecache
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

import reviewlib as rl
from benchmarks.report import Row, duration

ANSWERS = Path(__file__).with_name("wrong_answers.jsonl")


def as_typed(source: str, name: str) -> Callable:
    """The function `name`, as it would be had a reader typed `source` into a cell."""
    filename = f"<answer {hash(source)}>"
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    namespace: dict = {"__name__": "__main__", "np": np, "rl": rl}
    exec(compile(source, filename, "exec"), namespace)
    return namespace[name]


def rows(clock: Callable[[], float]) -> Iterator[Row]:
    answers = [json.loads(line) for line in ANSWERS.read_text(encoding="utf-8").splitlines()]
    for count, name in (1, "One mistake"), (2, "Two mistakes"):
        results, times = [], []
        for answer in (each for each in answers if len(each["mistakes"]) == count):
            right_fails = not rl.check(
                as_typed(answer["right"], answer["exercise"]), diagnose=False
            )
            start = clock()
            verdict = rl.check(as_typed(answer["wrong"], answer["exercise"]))
            times.append(clock() - start)
            placed = [bool({*each["lines"]} & {*verdict.lines}) for each in answer["mistakes"]]
            helped = any(placed) or verdict.misconception is not None
            elsewhere = bool(verdict.lines) and not helped
            results.append([helped, all(placed), elsewhere, verdict.passed, right_fails])
        helped, every, elsewhere, passes, fails = np.sum(results, axis=0)
        yield {
            "Answers": f"{name}: {len(results)}",
            "Right line or listed idea": f"{helped} ({helped / len(results):.0%})",
            "Every mistake's line": f"{every} ({every / len(results):.0%})",
            "Only another line": str(elsewhere),
            "Wrong passes, right fails": f"{passes}, {fails}",
            "Median, longest": f"{duration(float(np.median(times)))}, {duration(max(times))}",
        }
