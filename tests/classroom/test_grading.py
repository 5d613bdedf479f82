"""If a student's check passed in their notebook, the grader agrees."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from reviewlib.classroom.assignment import Page, known_exercises, read_pages
from reviewlib.classroom.grading import Job, Settings, check_notebook, run_jobs
from reviewlib.classroom.uploads import Upload, read_cells
from reviewlib.exercises.catalogue import all_exercises, find_exercise
from reviewlib.files import CHAPTERS
from reviewlib.notebooks import readers_copy
from reviewlib.tutor.listing import source_listing
from tests.classroom.making import BLANK, CHECK, FULL, MARGINS, NO_OFFSET, SINGLE, notebook, save

USES_HELPER = "def margins(X, y, w, b):\n    return y * score(X, w, b)\n" + CHECK
GOOD_HELPER, BAD_HELPER = "def score(X, w, b): return X @ w + b", "def score(X, w, b): return X @ w"
MINE = MARGINS.replace("margins", "mine")
WITH_K = "def margins(X, y, w, b):\n    return sum(K) * y * (X @ w + b)\n" + CHECK
FILL_K = "K = set()\ndef add(k): K.add(k)\nadd(1)"

RIGHT = {
    "filled by a function": [FILL_K, WITH_K, "add(2)"],
    "filled below the check": [WITH_K, FILL_K],
    "filled out of order": [("add(1)", 2), ("K = set()\ndef add(k): K.add(k)", 1), (WITH_K, 3)],
    "set as a global": ["def setup():\n    global K\n    K = [1]\nsetup()", WITH_K],
    "an alias": ["K = [0]\nalias = K\nalias[0] = 1", "import os\nos._exit(1)", WITH_K],
    "a default filled": ["def k(v=[]): return v\nk().append(1)", WITH_K.replace("K", "k()")],
    "a script run": [BLANK, "%run -i ./mine.py", CHECK],
    "a module written": ["%%writefile written.py\nK = [1]", "from written import K", WITH_K],
    "a file written": [
        "with open('k', 'w') as f: f.write('1')",
        "K = [int(open('k').read())]",
        WITH_K,
    ],
    "name reused": [MARGINS + CHECK, "margins = 0.74\nprint(margins)"],
    "library checked too": [MARGINS + CHECK + 'rl.check("margins", rl.margins)'],
    "library imported later": [MARGINS, "from reviewlib.core.hinge import margins"],
    "helper corrected later": [BAD_HELPER, USES_HELPER, GOOD_HELPER],
    "helper spoilt later": [GOOD_HELPER, USES_HELPER, BAD_HELPER],
    "helper defined later": [USES_HELPER, GOOD_HELPER],
    "run out of order": [
        ("one = int('1')", 3),
        ("one = int('2')", 1),
        (MARGINS.replace("y * (", "one * y * (") + CHECK, 4),
    ],
    "constant corrected later": ["k = 2", MARGINS.replace("y * (", "k * y * (") + CHECK, "k = 1"],
    "wrong on purpose later": [MARGINS + CHECK, NO_OFFSET + CHECK],
    "stub left below": [MARGINS, BLANK + CHECK],
    "check deleted": [MARGINS],
    "check duplicated": [MARGINS + CHECK, CHECK, CHECK],
    "another name": [BLANK, MINE + "verdict = rl.check('margins', mine)"],
    "another name by keyword": [MINE, "%time print(rl.check('margins', function=mine, seed=2))"],
    "a lambda": ["rl.check('margins', lambda X, y, w, b: y * (X @ w + b))"],
    "solution pasted": [BLANK, source_listing(find_exercise("margins").solution) + CHECK],
    "magics": ["!pip install numpy\n%matplotlib inline\nt = %timeit -o 1\nlen??\n" + MARGINS],
    "shell output assigned": [
        "import numpy as numeric\nv = !ls",
        MARGINS.replace("X @", "numeric.array(X) @"),
    ],
    "cell magic": ["\n%%time\n" + MARGINS + CHECK],
    "another language": ["%%bash\ndef margins(): exit 1", MARGINS],
    "magic and display inside": [
        MARGINS.replace("    return", "    !ls\n    display(y)\n    return")
    ],
    "broken cell": [MARGINS + CHECK, "# see def margins above\nprint('hi'"],
    "a half-typed magic": [MARGINS + CHECK, 'x = %"""\n"'],
    "a very long line": [FILL_K, "''" + ".strip()" * 300, WITH_K],
    "broken lines around": ["pip install numpy\n" + MARGINS + CHECK + "for x in\n    print(x)"],
    "broken version later": [MARGINS + CHECK, "def margins(X, y\n    return"],
    "accidents elsewhere": [
        "while True: pass",
        "1 / 0",
        "input()",
        "import sys\nsys.exit()",
        MARGINS,
    ],
    "accidents that it depends on": [
        "import sys\nk = input()\nk = sys.exit()\nk = 1",
        MARGINS.replace("y * (", "k * y * ("),
    ],
    "a table filled in": [
        "s = {}\nfor k in (1, -1): s[k] = k\ns.update(n=1)",
        "def margins(X, y, w, b): return [s['n'] * s[k] * (x @ w + b) for x, k in zip(X, y)]",
    ],
    "star import": ["from numpy import *", "margins = lambda X, y, w, b: y * (dot(X, w) + b)"],
    "own module": ["from mine import margins"],
    "non-ASCII": ["def margins(X, y, θ, θ0):\n    'größe 😀'\n    return y * (X @ θ + θ0)"],
}
NOT_RIGHT = {
    "wrong, and no solutions": (["rl.setup_notebook(solutions=False)", NO_OFFSET], "failed", ""),
    "wrong, with a table": ([FILL_K, WITH_K.replace("+ b", "- b")], "failed", ""),
    "wrong": ([BLANK, NO_OFFSET + CHECK], "failed", ""),
    "wrong, then the library's": ([NO_OFFSET, "rl.check('margins', rl.margins)"], "failed", ""),
    "only the library's": ([BLANK, "margins = rl.margins\n" + CHECK], "not attempted", ""),
    "blank": ([BLANK + CHECK], "not attempted", ""),
    "deleted": (["x = 1"], "not attempted", "does not define"),
    "syntax error": (["\n\ndef margins(X, y, w, b):\n    return (\n" + CHECK], "error", "line 4"),
    "borrowed": (
        ["def margins(*a):\n    from reviewlib import margins as f\n    return f(*a)"],
        "failed",
        "library's own",
    ),
    "asks for input": (["def margins(*a): return input()"], "error", "EOFError"),
    "exits": (["import sys\ndef margins(*a): sys.exit()"], "error", "SystemExit"),
    "crashes": (["import os\ndef margins(*a): os._exit(3)"], "error", "exit code 3"),
}


@pytest.fixture(scope="module")
def marks():
    """One process marks them all, to keep the tests quick."""
    cases = RIGHT | {name: cells for name, (cells, *_) in NOT_RIGHT.items()}
    page = Page("page", "", ["margins"])
    notebooks = [(Upload((n,), read_cells(notebook(*cells))), page) for n, cells in cases.items()]
    (results,) = run_jobs([Job(notebooks, {"mine.py": MARGINS.encode()})], Settings())
    return {name: mark for name, (mark,) in zip(cases, results)}


@pytest.mark.parametrize("case", RIGHT)
def test_a_right_answer_is_found_in_an_untidy_notebook(case, marks):
    assert marks[case].status == "passed", marks[case].message


@pytest.mark.parametrize("case", NOT_RIGHT)
def test_anything_else_gets_its_own_status(case, marks):
    _, status, words = NOT_RIGHT[case]
    assert marks[case].status == status
    assert words in marks[case].message


def test_a_wrong_answer_is_diagnosed_with_the_state_that_it_had(marks):
    assert "+ b" in marks["wrong, with a table"].verdict.edit
    assert not marks["wrong, and no solutions"].verdict.edit


def test_a_teachers_exercise_may_use_the_files_beside_it():
    declaration = (
        "import reviewlib as rl\nfrom sizes import K\nFIRST = open('data/k.txt').read()\n"
        "def scaled(x): return x * K * int(FIRST) * int(open('data/k.txt').read())\n"
        "EXERCISES = [rl.Exercise(scaled, lambda rng: [(1,), (2,)])]"
    )
    save({"set/class_exercises.py": declaration.encode(), "set/sizes.py": b"K = 2"})
    save({"set/data/k.txt": b"3"})
    assert "scaled" in known_exercises(Path("set"))
    cells = read_cells(notebook("from sizes import K\ndef scaled(x): return K * x"))
    notebooks = [(Upload(("a",), cells), Page("a", "", ["scaled"]))]
    ((marks,),) = run_jobs([Job(notebooks, {"sizes.py": b"K = 18"}, Path("set"))], Settings())
    assert marks[0].status == "passed", marks[0].message


def verdicts(*cells, timeout=20):
    save({"any name.ipynb": notebook(*cells)})
    return {each.exercise: each for each in check_notebook(Path("any name.ipynb"), timeout=timeout)}


@pytest.mark.parametrize("first", [NO_OFFSET, BLANK, "def margins(X, y, w, b:\n    return"])
def test_a_slip_counts_once(first):
    found = verdicts(first, FULL)
    assert not found["margins"].passed
    assert found["hinge_loss_full"].passed
    assert found["hinge_loss_full"].root == "margins"
    assert "`margins` put right" in found["hinge_loss_full"].summary


def test_a_later_answer_is_still_judged_on_its_own_lines():
    assert not verdicts(NO_OFFSET, FULL.replace("mean", "sum"))["hinge_loss_full"].passed


def test_an_answer_that_makes_up_for_an_earlier_slip_passes_as_it_did_in_the_notebook():
    found = verdicts(MARGINS.replace("y * (", "-y * ("), FULL.replace("1 - m", "1 + m"))
    assert [each.passed for each in found.values()] == [False, True]


@pytest.mark.slow
@pytest.mark.parametrize(
    "endless",
    [
        "def margins(X, y, w, b):\n    while True: pass",
        "def margins(X, y, w, b):\n    return sum(range(10**15))",
        "k = 1\nwhile True: k += 1\ndef margins(X, y, w, b): return k",
    ],
)
def test_an_endless_loop_costs_only_its_own_exercise(endless):
    found = verdicts(SINGLE, endless, FULL, timeout=3)
    assert [each.passed for each in found.values()] == [True, False, True]
    assert "loop" in found["margins"].message


def test_a_damaged_notebook_is_named():
    save({"a.ipynb": b'{"cells": [1]}'})
    with pytest.raises(ValueError, match=r"a\.ipynb.*damaged"):
        check_notebook(Path("a.ipynb"))


def test_the_teachers_variables_and_files_are_out_of_the_way(monkeypatch):
    monkeypatch.setenv("TEACHERS_SETTING", "private")
    body = "open('made', 'w'); raise ValueError(os.environ.get('TEACHERS_SETTING'))"
    assert "ValueError: None" in verdicts(f"import os\ndef margins(*a): {body}")["margins"].message
    assert not Path("made").exists()


@pytest.mark.slow
def test_the_books_own_notebooks_are_not_attempted_and_pass_once_solved():
    def with_the_answer(source):
        check = re.search(r"^rl\.check\((\w+)\)$", source, re.MULTILINE)
        return source_listing(find_exercise(check[1]).solution) + check[0] if check else source

    blank, solved = [], []
    for page in filter(lambda page: page.exercises, read_pages()):
        cells = read_cells(readers_copy(CHAPTERS / f"{page.name}.ipynb").encode())
        blank.append((Upload(("a",), cells), page))
        cells = [cell._replace(source=with_the_answer(cell.source)) for cell in cells]
        solved.append((Upload(("a",), cells), page))
    results = run_jobs([Job(blank, {}), Job(solved, {})], Settings(seed=7))
    for marks, status in zip(results, ["not attempted", "passed"]):
        found = {mark.exercise: mark.status for each in marks for mark in each}
        assert found == {exercise.name: status for exercise in all_exercises()}


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_stopping_the_grader_leaves_no_process(name, tmp_path):
    started = tmp_path / "started"
    code = f"def margins(*a):\n    open({str(started)!r}, 'w')\n    return sum(range(10**15))"
    save({"ann/a.ipynb": notebook(code)})
    command = [sys.executable, "-m", "reviewlib", "grade", "ann", "--timeout", "60"]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as grader:
        while not started.exists() and grader.poll() is None:
            time.sleep(0.05)
        children = psutil.Process(grader.pid).children(recursive=True)
        grader.send_signal(getattr(signal, name))
        assert grader.wait(30) == 128 + getattr(signal, name)
    assert children
    assert not any(child.is_running() for child in children)
    assert not Path("grades.csv").exists()
