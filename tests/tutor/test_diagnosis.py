"""Where and why: the repair search, the root of a fault, and a teacher's own exercises."""

import os
import random
import subprocess
import sys
from dataclasses import replace
from textwrap import dedent

import numpy as np
import pytest

import reviewlib as rl
from reviewlib.exercises.catalogue import find_exercise
from tests.exercises.answers import define

MSE = """\
def mse(y_true, y_pred):
    total = 0
    for a, b in zip(y_true, y_pred):
        error = a - b
        total += error**2
    return total / len(y_true)
"""
STEP = """\
def perceptron_single_step_update(x, y, w, b):
    if y * (x @ w + b) <= 0:
        return w + y * x, b + y
    return w, b
"""
LOOP = """\
def perceptron(X, y, T):
    w, b = np.zeros(X.shape[1]), 0
    for _ in range(T):
        for i in rl.get_order(len(y)):
            w, b = perceptron_single_step_update(X[i], y[i], w, b)
    return w, b
"""


def check(source, name="mse"):
    return rl.check(define(dedent(source), name))


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("    return", "        return", 6, "`return` on line 6 is inside the loop"),
        ("+=", "=", 5, "Line 5 replaces `total` each time round"),
        ("        total +=", "    total +=", 5, "outside the loop"),
        ("        error = a - b\n", "        error = a - b; total = 0\n", 4, "ine 4"),
        ("**2", "*2", 5, "ine 5"),
        ("a - b", "a - a", 4, "`b` is never used"),
        ("total = 0", "total = 1", 2, "starts from the wrong value"),
        ("error**2", "eror**2", 5, "Nothing is called `eror`"),
        ("/ len", "// len", 6, "rounds down"),
        ("error**2", "np.sqaure(error)", 5, "`sqaure` is misspelt"),
        ("error**2", "2**error", 5, "`2` and `error` are in each other's places"),
        ("error**2", "a - b**2", 5, "Python works out `b ** 2` first"),
        ("error**2", "error**2 + a", 5, "`a` does not belong"),
        ("error**2", "np.exp(error**2)", 5, "`exp` does not belong"),
        ("total += error", "total == total + error", 5, "compares with `==`"),
        ("total += error", "total + error", 5, "nothing keeps it"),
        ("return total / len(y_true)", "print(total / len(y_true))", 6, "prints the result"),
        ("return total /", "total /=", 6, "without a `return`"),
        ("        total +=", "        if a > b:\n            total +=", 6, "inside the `if`"),
    ],
)
def test_a_slip_is_placed_and_explained(old, new, line, words):
    verdict = check(MSE.replace(old, new))
    assert line in verdict.lines and words in verdict.summary, verdict.message


@pytest.mark.parametrize(
    ("name", "body", "lines"),
    [
        ("unit_rows", "size = np.linalg.norm(X)\n    return X / np.where(size > 0, size, 1)", [2]),
        ("softmax", "powers = np.exp(X - X.max())\n    return powers / powers.sum()", [2, 3]),
    ],
)
def test_an_axis_and_keepdims_are_one_edit(name, body, lines):
    unaided = replace(find_exercise(name), misconceptions=())
    verdict = rl.check(unaided, define(f"def f(X):\n    {body}", "f"))
    assert verdict.lines == lines and "each row needs its own" in verdict.summary
    assert verdict.edit.count("axis=1, keepdims=True") == len(lines)


def test_a_bare_value_after_or():
    source = "def labels_from_stars(stars): return [1 if s == 4 or 5 else -1 for s in stars]"
    assert "not compared with anything" in check(source, "labels_from_stars").summary


def test_a_term_is_not_hidden_inside_len():
    source = """\
    def disagreement_counts(y, a, b):
        only_a, only_b = 0, 0
        for i in range(len(y) - 1):
            if a[i] != b[i]:
                if a[i] == y[i]:
                    only_a += 1
            else:
                only_b += 1
        return only_a, only_b
    """
    verdict = check(source, "disagreement_counts")
    assert not verdict.passed and "brackets" not in verdict.summary


def test_two_slips_that_both_spoil_every_case():
    verdict = check(MSE.replace("a - b", "a + b").replace("total = 0", "total = 1"))
    assert verdict.lines == [2, 4] and verdict.summary.startswith("There are two things")


def test_the_edit_is_folded_away_and_left_out_of_handouts(monkeypatch):
    verdict = check(MSE.replace("+=", "="))
    assert "total += error" in verdict._repr_html_().partition("<details>")[2]
    assert "+=" not in repr(verdict)
    monkeypatch.setenv("REVIEWLIB_NO_SOLUTIONS", "1")
    assert "+=" not in check(MSE.replace("+=", "="))._repr_html_()


def test_lines_are_numbered_as_in_the_cell():
    assert check("import math\n\n" + MSE.replace("+=", "=")).lines == [7]


def test_the_solution_is_never_pasted_in_as_a_repair():
    source = """\
    def labels_from_stars(stars):
        labels = [len(str(star)) for star in stars]
        return np.array(labels)
    """
    assert check(source, "labels_from_stars").edit == ""


@pytest.mark.parametrize("fault", [("b + y", "b"), ("y * x", "y * xx")])
def test_the_root_is_blamed(fault):
    name = "perceptron_single_step_update"
    notebook = define(STEP.replace(*fault), name).__globals__
    exec(compile(LOOP, define(LOOP, "perceptron").__code__.co_filename, "exec"), notebook)
    verdict = rl.check(notebook["perceptron"])
    in_one_file = check(STEP.replace(*fault) + LOOP, "perceptron")
    assert (in_one_file.root, in_one_file.lines) == (name, [3])
    assert (verdict.root, verdict.lines) == (name, [])
    assert "exercise 3.1" in verdict.summary and not verdict.passed


def test_a_fault_of_its_own_is_not_put_down_to_the_root():
    source = STEP.replace("b + y", "b") + LOOP.replace("range(T)", "range(1, T)")
    verdict = check(source, "perceptron")
    assert (verdict.root, verdict.lines) == (None, [7]) and "exercise 3.1" in verdict.summary


def test_a_broken_helper_is_not_mistaken_for_a_wrong_sign():
    source = """\
    def squash(s):
        return 1 / 1 + np.exp(-s)

    def log_loss(X, y, w, b):
        return -np.mean(np.log(squash(y * (X @ w + b))))
    """
    verdict = check(source, "log_loss")
    assert (verdict.lines, verdict.misconception) == ([2], None) and "brackets" in verdict.summary


@pytest.mark.parametrize(
    "body",
    [
        "from reviewlib import margins as m; return m(*case)",
        "return getattr(rl, 'marg' + 'ins')(*case)",
        "return [rl.margins(*case) for _ in 'x'][0]",
        "return (lambda: rl.core.hinge.margins(*case))()",
    ],
)
def test_a_borrowed_answer_is_noticed_as_it_is_called(body):
    verdict = check(f"def margins(*case):\n    {body}", "margins")
    assert "library's own" in verdict.summary and verdict.lines == [2]


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True:\n        try: 1 / 0\n        except: pass",
        "text = 'x'\n    while True: text += text",
        "items = [2, 3]\n    for item in items: items.append(item * item)",
        "items = [0]\n    for item in items: items.append(item)",
    ],
)
def test_an_endless_loop_gets_a_verdict(loop):
    verdict = check(f"def mse(y_true, y_pred):\n    {loop}\n    return 0")
    assert not verdict.passed and "endless" in verdict.summary and verdict.lines


def test_the_search_does_not_read_np_c_for_ever():
    source = """\
    def least_squares(X, y):
        weights = np.linalg.lstsq(np.c_[X, np.ones(len(y))], y)[0]
        return weights[:-1], round(weights[-1])
    """
    assert check(source, "least_squares").lines == [3]


def test_a_loop_that_never_advances_is_placed():
    source = """\
    def mse(y_true, y_pred):
        i, total = 0, 0
        while i < len(y_true):
            total += (y_true[i] - y_pred[i]) ** 2
        i += 1
        return total / len(y_true)
    """
    assert 5 in check(source).lines


@pytest.mark.parametrize(
    "effect",
    [
        "open(path, 'a').write('x')",
        "np.savetxt(log, [1])",
        "log.write('x')",
        "note()",
        "import os; os.write(log.fileno(), b'x')",
    ],
)
def test_the_search_repeats_no_side_effect(effect, tmp_path):
    source = "def note(): log.write('x')\n" + MSE.replace("total = 0", f"total = 1; {effect}")
    sizes = []
    for diagnose in False, True:
        with (tmp_path / f"{diagnose}").open("a") as log:
            function = define(source, "mse")
            function.__globals__.update(log=log, path=log.name)
            rl.check(function, diagnose=diagnose)
        sizes.append(os.path.getsize(log.name))
    assert sizes[0] == sizes[1] > 0


def test_the_search_leaves_variables_generators_and_the_screen_alone(capfd):
    source = MSE.replace(
        "total = 0", "total = 1; calls.append(random.randint(0, 9)); print('hello')"
    )
    function, state = define(source, "mse"), random.getstate()
    function.__globals__.update(calls=(calls := []), random=random)
    rl.check(function, diagnose=False)
    once = len(calls)
    assert rl.check(function).lines == [2]
    assert (len(calls), random.getstate(), capfd.readouterr()) == (2 * once, state, ("", ""))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="reports memory as Linux does")
def test_edits_that_would_hang_or_fill_the_memory_are_cut_short_alike_in_every_process():
    script = f"""
import reviewlib as rl
from tests.exercises.answers import define
source = {GREEDY!r}
verdict = rl.check(define(source, "least_squares"))
peak_kb = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
print(verdict.message, peak_kb < 300_000)
"""
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}, timeout=120
        )
        for seed in "12"
    }
    assert len(outputs) == 1 and outputs.pop().rstrip().endswith(b"True")


GREEDY = """\
def least_squares(X, y):
    big, rows, text = 4_000_000_000, [], "ab"
    for i in range(40):
        rows.append(i)
        text = text + "c"
        size = big % 3 + 2 * i
    ones = np.ones(len(X)) / size
    return np.linalg.lstsq(X, y * ones)[0], len(np.array(rows))
"""


def longest_word(text):
    best = ""
    for word in text.split():
        if len(word) > len(best):
            best = word
    return best


def sentences(rng):
    for size in range(8):
        yield (" ".join(rng.choice(["a", "to", "be", "tea", "good"], size)),)


def test_a_teachers_own_exercise():
    exercise = rl.Exercise(longest_word, sentences)
    source = "def mine(s):\n    words = s.split()\n    return max(words, key=len) if words else ''"
    assert rl.check(exercise, longest_word) and rl.check(exercise, define(source, "mine"))
    verdict = rl.check(exercise, define(source.replace("max", "min"), "mine"))
    assert verdict.lines == [3] and "`min` gives the smallest" in verdict.summary
    assert not rl.check(exercise, lambda text: longest_word(text))


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        (lambda rng: [], "no cases"),
        (lambda rng: ["a b"], "tuples of arguments"),
        (lambda rng: [("a", "b")], "fails on the case"),
    ],
)
def test_a_teachers_slip_is_explained(cases, message):
    with pytest.raises((TypeError, ValueError), match=message):
        rl.check(rl.Exercise(longest_word, cases), longest_word)


def test_a_name_that_is_not_defined_is_called_that():
    verdict = check("def margins(X, y, w, b):\n    return y * scores(X, w, b)", "margins")
    assert "Nothing is called `scores`" in verdict.summary and "needed" not in verdict.summary


def test_a_missing_prefix_is_not_taken_for_a_wrong_idea():
    verdict = check("def mse(a, b):\n    return np.mean(square(a - b))")
    assert (verdict.status, verdict.misconception) == ("error", None)
    assert "Nothing is called `square`" in verdict.summary


def test_a_default_that_outlives_the_call():
    source = """\
    def drop_stop_words(words, stop_words, kept=[]):
        kept += [word for word in words if word not in stop_words]
        return list(kept)
    """
    verdict = check(source, "drop_stop_words")
    assert verdict.lines == [1] and "only once" in verdict.summary


def test_a_path_with_no_return_is_not_taken_for_a_negative_loss():
    source = """\
    def hinge_loss_single(x, y, w, b):
        z = y * (x @ w + b)
        while z < 1:
            return 1 - z
    """
    verdict = check(source, "hinge_loss_single")
    assert verdict.misconception is None and "`None`" in verdict.summary


def test_generators_procedures_and_slow_answers_are_judged_fairly():
    def words(text):
        yield from text.split()

    def put_in_order(items):
        items.sort()

    def total(n):
        result = 0
        for i in range(n):
            result += i
        return result

    generator = rl.Exercise(words, sentences)
    assert rl.check(generator, lambda text: iter(text.split()))
    assert not rl.check(generator, lambda text: iter(text))
    procedure = rl.Exercise(put_in_order, lambda rng: [([3, 1, 2],)])
    assert rl.check(procedure, lambda items: items.insert(2, items.pop(0)))
    assert "work in place" in rl.check(procedure, lambda items: items.reverse()).summary
    slow = rl.Exercise(total, lambda rng: [(900,)])
    assert rl.check(slow, lambda n: sum(1 for i in range(n) for _ in range(i)))


def test_an_exercise_that_zero_would_pass_is_refused():
    with pytest.raises(ValueError, match="0 would pass"):
        rl.check(rl.Exercise(lambda p: p**9, lambda rng: [(0.01,)]), lambda p: 0)


def test_a_question_keeps_its_answer_to_itself():
    def third():
        return np.float64(1 / 3)

    question = rl.Exercise(third, within=0.005)
    assert rl.check(question, lambda: 0.33)
    pair = rl.Exercise(lambda: (1 / 3, 2), within=0.005)
    assert "Only the second" in rl.check(pair, lambda: (0.33, 3)).summary
    assert "capitals" in rl.check(rl.Exercise(lambda: "fewer"), lambda: "Fewer").summary
    assert "0.33" not in rl.check(question, define("def f(): return 1 / 4", "f"))._repr_html_()


def test_a_bug_hunt_is_not_attempted_until_it_is_changed():
    hunt = rl.Exercise(longest_word, sentences, starts_as={">": "!="})
    given = hunt.source_with(hunt.starts_as)
    assert rl.check(hunt, define(given, "longest_word")).status == "not attempted"
    assert rl.check(hunt, define(given.replace("!=", "<"), "longest_word")).lines == [4]
