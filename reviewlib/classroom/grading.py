"""Marking notebooks. Students' code runs in other processes, which never outlive this one."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from joblib import cpu_count
from tqdm import tqdm

from reviewlib.classroom.assignment import (
    Page,
    is_named_in,
    is_the_books,
    known_exercises,
    names_in,
)
from reviewlib.classroom.uploads import Upload, UploadReader
from reviewlib.exercises.catalogue import TEACHERS_FILE
from reviewlib.files import PACKAGE, cache_folder
from reviewlib.tutor.verdict import Verdict


class Settings(NamedTuple):
    timeout: float = 20  # seconds for one check
    seed: int = 0
    solutions: bool = True  # whether a verdict may hold the edit that repairs an answer


class Mark(NamedTuple):
    exercise: str
    verdict: Verdict | None  # None if the notebook was not handed in
    code: str = ""  # the cell that holds the answer

    @property
    def status(self) -> str:
        return "missing" if self.verdict is None else self.verdict.status

    @property
    def message(self) -> str:
        return "The notebook was not handed in." if self.verdict is None else self.verdict.message


class Job(NamedTuple):
    """Notebooks that lie in one folder, and the modules that they may import."""

    notebooks: list[tuple[Upload, Page]]
    modules: dict[str, bytes]
    handout: Path | None = None  # the folder with the teacher's exercises, and their files


def check_notebook(path: Path, seed: int = 0, timeout: float = 20) -> list[Verdict]:
    """A verdict for each exercise that the notebook defines or checks, in the notebook's order.

    The .py files beside it can be imported, and a teacher's exercises are found among them.
    """
    (upload,) = UploadReader().read(path, (path.name,))
    if upload.cells is None:
        raise ValueError(f"{path} was not checked: {upload.problem or 'it is not a notebook'}.")
    marks = mark_notebook(upload, names_in(upload.code), path.parent, Settings(timeout, seed))
    return [mark.verdict for mark in marks if mark.verdict is not None]


def mark_notebook(upload: Upload, names: list[str], folder: Path, settings: Settings) -> list[Mark]:
    """A mark for each of `names` that is an exercise, in one notebook from `folder`."""
    known = known_exercises(folder)
    page = Page("", "", [name for name in dict.fromkeys(names) if name in known])
    ((marks,),) = run_jobs([Job([(upload, page)], {}, folder)], settings)
    return marks


def run_jobs(jobs: list[Job], settings: Settings) -> list[list[list[Mark]]]:
    """The marks of each notebook of each job."""
    stop = threading.Event()
    total = sum(len(job.notebooks) for job in jobs)
    results = []
    with (
        _exit_on_signals(),
        ThreadPoolExecutor(cpu_count()) as pool,
        tqdm(total=total, unit=" notebooks", leave=False, disable=None) as progress,
    ):
        try:
            for marks in pool.map(lambda job: _run_job(job, settings, stop), jobs):
                results.append(marks)
                progress.update(len(marks))
        finally:
            stop.set()
    return results


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """By default these signals end Python at once, which would leave students' code running."""
    in_main_thread = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, n) for n in ("SIGTERM", "SIGHUP") if hasattr(signal, n)]
    fatal = [n for n in numbers if in_main_thread and signal.getsignal(n) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _run_job(job: Job, settings: Settings, stop: threading.Event) -> list[list[Mark]]:
    notebooks = [
        {
            "cells": upload.cells,
            "books": [cell.number for cell in upload.cells or [] if is_the_books(cell.source)],
            "exercises": page.exercises,
            "solutions": settings.solutions and "solutions=False" not in upload.code,
        }
        for upload, page in job.notebooks
    ]
    state: dict = {"notebooks": notebooks, "marks": {}, "troubles": {}, **settings._asdict()}
    state["declared"] = job.handout and str(job.handout.resolve() / TEACHERS_FILE)
    while len(state["marks"]) < sum(len(page.exercises) for _, page in job.notebooks):
        if stop.is_set():
            return []
        _run_process(state, job, stop)

    def mark(number: int, upload: Upload, name: str) -> Mark:
        found = state["marks"][f"{number} {name}"]
        code = "".join(cell.source for cell in upload.cells or [] if cell.number == found["cell"])
        return Mark(name, Verdict(**found["verdict"]), code)

    return [
        [mark(number, upload, name) for name in page.exercises]
        for number, (upload, page) in enumerate(job.notebooks)
    ]


def _run_process(state: dict, job: Job, stop: threading.Event) -> None:
    """Add the marks that one process reaches to `state`, and the step that ended it, if one did."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, scratch = Path(name), Path(name, "scratch")
        scratch.mkdir()
        (folder / "job").write_text(json.dumps(state), encoding="utf-8")
        (folder / "log").touch()
        _furnish(scratch, job)
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "reviewlib.classroom.grading_process", folder],
            cwd=scratch,
            env=_bare_environment(scratch),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            while process.poll() is None and not stop.wait(0.01):
                pass
        finally:
            _end(process)
        whole_lines = (folder / "log").read_text(encoding="utf-8").split("\n")[:-1]
        events = [json.loads(line) for line in whole_lines]
        for event in events:
            state["marks"] |= event.get("marks", {})
        if events and "step" in events[-1]:
            state["troubles"][events[-1]["step"]] = (
                f"The answer was stopped after {state['timeout']:g} s. Look for an endless loop."
                if (folder / "hang").stat().st_size
                else f"The answer made Python stop (exit code {process.returncode})."
            )
        elif not events and not stop.is_set():
            raise OSError(f"The grader's own process failed (exit code {process.returncode}).")


def _furnish(scratch: Path, job: Job) -> None:
    """Copy in the handout's modules and the files that any code names, then the student's."""
    entries = list(job.handout.glob("[!.]*")) if job.handout else []
    modules = {p.name: p.read_bytes() for p in entries if p.suffix == ".py" and p.is_file()}
    modules |= job.modules
    code = [text.decode(errors="replace") for text in modules.values()]
    text = "\n".join([*code, *(upload.code for upload, _ in job.notebooks)])
    for path in entries:
        if is_named_in(text, path.name):
            with suppress(OSError):  # the code that needs it will say so
                (shutil.copytree if path.is_dir() else shutil.copyfile)(path, scratch / path.name)
    for filename, content in modules.items():
        if re.fullmatch(r"[\w -]+\.py", filename):
            (scratch / filename).write_bytes(content)


def _bare_environment(scratch: Path) -> dict[str, str]:
    environment = dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(scratch))
    ours = [str(PACKAGE.parent), *map(os.path.abspath, sys.path[1:])]
    environment |= {
        "PATH": os.defpath,
        # The student's own modules come last, so that they cannot stand in for ours.
        "PYTHONPATH": os.pathsep.join([*ours, str(scratch)]),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "REVIEWLIB_CACHE": str(cache_folder().resolve()),
        "MPLBACKEND": "agg",
        "OPENBLAS_NUM_THREADS": "1",
    }
    if os.name == "nt":
        environment["SYSTEMROOT"] = os.environ["SYSTEMROOT"]  # Python cannot start without it
    return environment


def _end(process: subprocess.Popen) -> None:
    """End the process, and any that it started."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
