"""The house rules, for every notebook of the book."""

import ast
import inspect
import re
import subprocess
import sys

import nbformat
import pytest

import reviewlib as rl
from reviewlib.exercises.catalogue import all_exercises, exercises_in, find_exercise, problems_in
from reviewlib.files import CHAPTERS
from reviewlib.notebooks import chapter_paths, exercise_names, read_notebook, tags

KINDS = ["By hand", "Derive", "Find the bug", "Construct", "Predict, then run"]


@pytest.fixture(params=sorted(CHAPTERS.glob("*.ipynb")), ids=lambda path: path.stem)
def notebook(request):
    return read_notebook(request.param)


@pytest.fixture(params=chapter_paths(), ids=lambda path: path.stem)
def path(request):
    return request.param


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def prose(notebook):
    return "\n\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def is_figure(cell):
    return any("image/png" in output.get("data", {}) for output in cell.outputs)


def test_every_cell_was_run_in_order_and_none_is_exempt(notebook):
    cells = code_cells(notebook)
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        assert tags(cell) <= {"exercise", "hint", "solution", "remove-input", "remove-cell"}
        assert "NBVAL" not in cell.source.upper()
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            assert not re.search(r"\[\d+ rows x \d+ columns\]|, \.\.\., ", str(output))


def test_every_figure_has_alt_text_and_a_summary_of_its_data(notebook):
    for cell in filter(is_figure, code_cells(notebook)):
        assert len(cell.metadata.mystnb.image.alt.split()) >= 10
        for output in cell.outputs:
            if "image/png" in output.get("data", {}):
                assert "checksum" in output.data["text/plain"]


def test_the_markdown_also_renders_in_jupyterlab(notebook):
    assert not re.search(r"```\{|^:::|\{(cite|term|eq|ref)\}`|\[\^\w+\]", prose(notebook), re.M)
    assert not re.search(r"<summary>[^<]*[$`]", prose(notebook))


def test_every_solution_is_folded_away(notebook):
    for cell in notebook.cells:
        if "solution" in tags(cell) and "remove-cell" not in tags(cell):
            shown = cell.source
            if cell.cell_type == "code":
                assert "remove-input" in tags(cell)
                shown = "".join(output.data["text/markdown"] for output in cell.outputs)
            assert shown.startswith("<details>") and shown.rstrip().endswith("</details>")


def test_no_visible_cell_relies_on_a_hidden_one(notebook):
    set_in_hiding = set()
    for cell in code_cells(notebook):
        names = [node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Name)]
        stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        stored |= {n.arg for n in ast.walk(ast.parse(cell.source)) if isinstance(n, ast.arg)}
        if "remove-cell" in tags(cell):
            set_in_hiding |= stored
        else:
            set_in_hiding -= stored
            assert not set_in_hiding & {name.id for name in names}, cell.source


def test_a_chapter_has_all_its_parts(path):
    notebook = read_notebook(path)
    teaching, quiz = prose(notebook).split("## Quiz")
    quiz = quiz.partition("\n## ")[0]
    assert len(re.findall(r"[A-Za-z]{2,}", re.sub(r"\$+[^$]+\$+", "", teaching))) >= 900
    assert "**In this chapter**" in teaching
    assert "## Takeaways" in teaching
    assert any(map(is_figure, code_cells(notebook)))
    questions = re.split(r"^\*\*\d\. ", quiz, flags=re.M)[1:]
    assert len(questions) >= 3
    assert all(question.count("\nRight.") == 1 and "\nNo." in question for question in questions)


def test_each_exercise_has_a_blank_stub_then_its_hints_and_solution(path):
    notebook = read_notebook(path)
    names = [exercise.name for exercise in exercises_in(f"ch{path.stem}")]
    assert 3 <= len(names) <= 6
    assert exercise_names(notebook) == names + [each.name for each in problems_in(f"ch{path.stem}")]
    headings = re.findall(r"^### Exercise (\d+)\.(\d+): ", prose(notebook), re.M)
    assert headings == [(str(int(path.stem[:2])), str(n + 1)) for n in range(len(names))]
    places = [i for i, cell in enumerate(notebook.cells) if "exercise" in tags(cell)]
    for name, place in zip(names, places):
        stub, hint, solution = notebook.cells[place : place + 3]
        function = ast.parse(stub.source).body[-2]
        parameters = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
        assert function.name == name
        assert parameters == list(inspect.signature(find_exercise(name).solution).parameters)
        assert "Not attempted" in stub.outputs[0].data["text/plain"]
        assert (hint.source, "hint" in tags(hint)) == (f'rl.hint("{name}")', True)
        assert (solution.source, "solution" in tags(solution)) == (f'rl.solution("{name}")', True)


def test_each_problem_has_a_kind_a_worked_solution_and_a_check_where_it_can(path):
    cells = read_notebook(path).cells
    starts = [i for i, cell in enumerate(cells) if re.search(r"^### Problem ", cell.source, re.M)]
    assert 4 <= len(starts) <= 6
    assert "\n## Further reading" in "\n" + "\n".join(cell.source for cell in cells[starts[-1] :])
    problems = iter(problems_in(f"ch{path.stem}"))
    for number, (start, stop) in enumerate(zip(starts, [*starts[1:], len(cells)]), start=1):
        heading = rf"^### Problem {int(path.stem[:2])}\.{number}: .+\n\n\*({'|'.join(KINDS)})\.\*"
        kind = re.search(heading, cells[start].source, re.M)[1]
        worked = [cell.source for cell in cells[start:stop] if "solution" in tags(cell)]
        assert worked[0].startswith("<details><summary>Worked solution</summary>")
        if kind != "Derive":
            problem, (stub, hint) = next(problems), cells[start + 1 : start + 3]
            assert stub.source.endswith(f"\nrl.check({problem.name})")
            assert "Not attempted" in stub.outputs[0].data["text/plain"]
            assert hint.source == f'rl.hint("{problem.name}")'
            assert (kind == "Find the bug") == bool(problem.starts_as)
    assert next(problems, None) is None


def test_no_cell_overwrites_a_readers_answer_or_redefines_a_solution(path):
    notebook = read_notebook(path)
    everywhere = {exercise.name for exercise in all_exercises()}
    for cell in code_cells(notebook):
        if "exercise" not in tags(cell):
            for node in ast.walk(ast.parse(cell.source)):
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                    assert node.id not in exercise_names(notebook)
                assert not (isinstance(node, ast.FunctionDef) and node.name in everywhere)


@pytest.mark.parametrize(
    ("old", "new"), [("baseline accuracy: 0.651", "baseline accuracy: 0.661"), ("4.5, 1", "4.4, 1")]
)
@pytest.mark.slow
def test_nbval_notices_a_changed_number_or_figure(old, new, tmp_path):
    rl.load_food_reviews()  # or the download's notice would be what fails
    text = nbformat.writes(read_notebook(chapter_paths()[0]))
    assert text.count(old) == 1
    (tmp_path / "changed.ipynb").write_text(text.replace(old, new), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "-q", "changed.ipynb"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed" in result.stdout
