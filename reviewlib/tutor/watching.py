"""Running the reader's own function, while watching for an endless loop or a borrowed answer."""

import dis
import sys
import time
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any

from reviewlib.tutor.outcome import Stopped, drained

MOST_LINES = 300_000  # for one case. The book's cases need a few thousand.
MOST_BYTES = 20_000_000  # for one variable. Arithmetic on an integer is slow long before that.
MOST_SECONDS = 4  # a backstop, for an endless loop whose lines grow ever slower


class Watch:
    """Traces the calls of a function. `borrowed` is the file and line that reached the solution."""

    def __init__(self, solution: Callable, most_lines: float = MOST_LINES) -> None:
        self.solution, self.most_lines = solution, most_lines
        self.home = str(getattr(solution, "__module__", ""))
        self.borrowed: tuple[str, int] | None = None
        self.lines = 0

    def over(self, function: Callable) -> Callable:
        def watched(*args: Any, **kwargs: Any) -> Any:
            self.function, self.lines, self.exhausted = function, 0, False
            self.deadline = time.process_time() + MOST_SECONDS
            earlier = sys.gettrace()
            sys.settrace(self._on_call)
            try:
                return drained(function(*args, **kwargs))
            finally:
                sys.settrace(earlier)

        return watched

    def _on_call(self, frame: FrameType, event: str, arg: Any) -> Callable | None:
        package = _package_of(frame)
        if package == "reviewlib":  # by name, so that a fast twin counts too
            is_ours = self.home.startswith(package)
            is_solution = is_ours and frame.f_code.co_name == self.solution.__name__
        else:  # a teacher may check their own solution
            code = getattr(self.solution, "__code__", None)
            is_solution = frame.f_code is code and self.function is not self.solution
        if is_solution and not self.borrowed:
            caller = frame
            while caller.f_back and (caller is frame or _package_of(caller) == "reviewlib"):
                caller = caller.f_back
            self.borrowed = caller.f_code.co_filename, caller.f_lineno
        if package in ("reviewlib", "numpy", "scipy", "numba", "sklearn", "pandas", "importlib"):
            return None
        if frame.f_globals is not getattr(self.function, "__globals__", frame.f_globals):
            return None
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        return self._line_counter(frame.f_lineno)

    def _line_counter(self, previous: int) -> Callable:
        def on_line(frame: FrameType, event: str, arg: Any) -> Callable:
            nonlocal previous
            if event in ("line", "opcode"):
                self.lines += 1
                if self.lines % 8 == 0 and self._has_done_too_much(frame):
                    self.exhausted = True
                # Stop at the head of a loop: that is the line to show, and no `try` covers it.
                if self.exhausted and frame.f_lineno <= previous:
                    raise Stopped
                previous = frame.f_lineno
            return on_line

        return on_line

    def _has_done_too_much(self, frame: FrameType) -> bool:
        if self.lines > self.most_lines or time.process_time() > self.deadline:
            return True
        return any(
            sys.getsizeof(value) > (MOST_BYTES // 1000 if type(value) is int else MOST_BYTES)
            for value in frame.f_locals.values()
        )


def _package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


@lru_cache(maxsize=100)
def _jumps_to_itself(code: CodeType) -> bool:
    """`while True: pass` is a single instruction, which never counts as reaching a line."""
    return any("JUMP" in step.opname and step.argval == step.offset for step in dis.Bytecode(code))
