"""A reader's folder: copying, handouts and updates."""

from copy import deepcopy
from itertools import pairwise
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from reviewlib.classroom.merging import merge
from reviewlib.cli import main
from reviewlib.files import CHAPTERS
from reviewlib.notebooks import chapter_paths, fingerprints, read_notebook, readers_copy, tags
from reviewlib.site.building import build_site
from tests.classroom.making import CHAPTER, CHECK, MARGINS, SINGLE, save, zipped

# Release 0.1.0's `lab` wrote this copy of chapter 2. Only its outputs have been cleared.
AS_RELEASED = Path(__file__).with_name("hinge_loss_as_first_released.json")
MINE = Path("work", f"{CHAPTER}.ipynb")


def lab(options=""):
    return main(["lab", "--copy-only", *options.split()])


def tags_in(folder):
    notebooks = map(read_notebook, Path(folder).glob("*.ipynb"))
    return {tag for notebook in notebooks for cell in notebook.cells for tag in tags(cell)}


def sources(notebook):
    return [cell.source for cell in notebook.cells]


def find(notebook, text):
    return next(n for n, cell in enumerate(notebook.cells) if text in cell.source)


def test_a_readers_copy_has_no_hidden_cells_and_overwrites_nothing():
    save({MINE: b"mine"})
    assert lab() == 0
    assert MINE.read_bytes() == b"mine"
    MINE.unlink()
    assert all(Path("work", p.name).exists() for p in chapter_paths() if p.name != MINE.name)
    assert "remove-cell" in tags_in(CHAPTERS) - tags_in("work")
    assert "solution" in tags_in("work")


def test_a_handout_remembers_both_choices(capsys):
    assert lab("--chapters 2-3 --no-solutions") == 0
    MINE.unlink()
    assert lab() == 0
    assert "newer" not in capsys.readouterr().out
    assert sorted(path.name[:2] for path in Path("work").glob("[0-9]*")) == ["02", "03"]
    assert not list(Path("work").glob("project_*"))
    assert "hint" in tags_in("work") and "solution" not in tags_in("work")
    assert "setup_notebook(solutions=False)" in MINE.read_text(encoding="utf-8")
    assert lab("--chapters 4") == 0
    welcome = Path("work/welcome.md").read_text(encoding="utf-8")
    assert [f"(0{n}_" in welcome for n in range(1, 6)] == [False, True, True, True, False]


def test_a_handout_from_the_first_release_is_not_refilled_with_solutions():
    notebook = read_notebook(AS_RELEASED)
    notebook.cells = [cell for cell in notebook.cells if "solution" not in tags(cell)]
    save({MINE: nbformat.writes(notebook).encode()})
    assert lab("--update") == 0
    assert "solution" not in tags_in("work")
    assert not list(Path("work").glob("*_answer.ipynb"))


def test_an_untouched_copy_from_the_first_release_becomes_todays():
    save({MINE: AS_RELEASED.read_bytes()})
    assert lab("--chapters 2 --update") == 0
    today = nbformat.reads(readers_copy(CHAPTERS / MINE.name), 4)
    assert sources(read_notebook(MINE)) == sources(today)


@pytest.mark.slow
def test_a_copy_from_the_first_release_keeps_its_work_when_all_the_prose_changes(capsys):
    mine, new = read_notebook(AS_RELEASED), read_notebook(AS_RELEASED)
    exercise = find(mine, "def margins")
    mine.cells[exercise].source = MARGINS + CHECK
    mine.cells[find(mine, "four = [549")].source += "\n# edited"
    mine.cells[find(mine, "## Counting mistakes")].source += "\n\nAsk about this."
    mine.cells.insert(exercise, new_code_cell("def helper(): pass"))
    mine.cells.append(new_markdown_cell("My notes"))
    save({MINE: nbformat.writes(mine).encode()})
    before = MINE.read_bytes()
    for number, cell in enumerate(new.cells):
        if cell.cell_type == "markdown":
            cell.source = f"Rewritten {number}."
    new.cells[exercise].source = new.cells[exercise].source.replace("The margin", "A margin")
    new.cells.insert(2, new_code_cell("def problem(): pass\nrl.check(problem)"))
    save({f"new/{MINE.name}": nbformat.writes(new).encode()})

    assert lab("--from new") == 0
    assert "--update" in capsys.readouterr().out and MINE.read_bytes() == before
    assert lab("--from new --update") == 0
    updated = read_notebook(MINE)
    nbformat.validate(updated)
    own = [each for each in sources(mine) if each not in sources(read_notebook(AS_RELEASED))]
    note = updated.cells.pop(find(updated, MARGINS) - 1)
    assert "A margin" in note.source and "you had answered margins" in capsys.readouterr().out
    assert [each for each in sources(updated) if each not in sources(new)] == own
    replaced = [each for each in sources(new) if each not in sources(updated)]
    assert [each[:8] for each in replaced] == ["four = [", "def marg"]
    assert find(updated, "def helper") + 1 == find(updated, MARGINS)
    assert Path("work/backup", MINE.name).read_bytes() == before
    assert lab("--from new --update") == 0
    assert "up to date" in capsys.readouterr().out


def exercise_cell(name, body):
    source = f"def {name}(): {body}\nrl.check({name})"
    return new_code_cell(source, metadata={"tags": ["exercise"]})


def test_an_answer_has_one_note_with_the_latest_version_of_its_exercise():
    editions = [new_notebook(cells=[exercise_cell("f", body)]) for body in ("1", "2", "2", "3")]
    mine, changes = new_notebook(cells=[exercise_cell("f", "return 0")]), []
    for old, new in pairwise(editions):
        mine, changed = merge(mine, fingerprints(old), new)
        changes.append(changed)
        note, answer = sources(mine)
        assert new.cells[0].source in note and "return 0" in answer
    assert changes == [["f"], [], ["f"]]


@pytest.mark.slow
def test_no_marks_and_no_answers_are_packed(capsys):
    assert lab("--chapters 2 --no-solutions") == 0
    tried = read_notebook(MINE)
    cell = tried.cells[find(tried, "def margins")]
    stub = cell.source.replace("The margin", "Our margin")
    cell.source = stub.replace("raise NotImplementedError", "return 'SECRET'")
    tried.cells += [
        new_code_cell(SINGLE + "# SECRET"),
        new_code_cell(
            "def twice(x):\n    'Double it.'\n    return 2 * x  # SECRET\nrl.check(twice)"
        ),
        new_code_cell("def thrice(x): return 4 * x\nrl.check(thrice)"),
        new_markdown_cell("Read `data/words.txt`. Your marks will be in `scores.csv`."),
    ]
    declaration = (
        "import reviewlib as rl\nfrom sizes import cases\n"
        "def twice(x): return x + x\ndef thrice(x): return x + x + x\n"
        "EXERCISES = [rl.Exercise(twice, cases), rl.Exercise(thrice, cases)]"
    )
    wanted = {"data/words.txt": b"tea", "sizes.py": b"def cases(rng): return [(1,), (2,)]"}
    wanted["class_exercises.py"] = declaration.encode()
    private = ["tried.ipynb", "my_solutions.ipynb", "ann/02_hinge_loss.ipynb"]
    private = dict.fromkeys(private, nbformat.writes(tried).encode())
    private |= dict.fromkeys(["marks.xlsx", "solutions.py", "feedback/ann.html"], b"SECRET")
    private["scores.csv"] = "Student;ID;Total\nSECRET;1;3".encode("utf-8-sig")
    save({f"work/{name}": text for name, text in (wanted | private).items()})
    nbformat.write(tried, MINE)

    assert lab("--pack week.zip") == lab("course --from week.zip") == 0
    printed = capsys.readouterr().out
    assert all(f"Left out {name}" in printed for name in private) and "sizes.py" in printed
    assert all(Path("course", name).exists() for name in wanted)
    assert not [path for path in Path("course").rglob("*.*") if b"SECRET" in path.read_bytes()]
    received = sources(read_notebook(Path("course", MINE.name)))
    assert stub in received and tried.cells[-2].source in received
    assert 'def twice(x):\n    """Double it."""\n    raise NotImplementedError' in received[-3]
    assert sources(read_notebook(MINE)) == sources(tried)


@given(st.data())
def test_no_merge_loses_a_readers_cell_or_keeps_an_old_one(data):
    def changed(cells, author):
        result = []
        for number, cell in enumerate(deepcopy(cells)):
            action = data.draw(st.sampled_from(["keep", "keep", "edit", "delete", "add", "copy"]))
            cell.source += f"\n# {author}" * (action == "edit")
            result += [deepcopy(cell)] * {"delete": 0, "copy": 2}.get(action, 1)
            result += [new_code_cell(f"{author} = {number}")] * (action == "add")
        notebook = new_notebook()
        notebook.cells = [deepcopy(cell) for cell in data.draw(st.permutations(result))]
        return notebook

    old = [exercise_cell("f", "pass"), exercise_cell("g", "pass")]
    old = new_notebook(cells=old + [new_markdown_cell(f"Text {n}") for n in range(3)])
    mine, new = changed(old.cells, "reader"), changed(old.cells, "author")
    merged, _ = merge(deepcopy(mine), fingerprints(old), deepcopy(new))
    own = sorted(each for each in sources(mine) if "reader" in each)
    assert sorted(each for each in sources(merged) if "reader" in each) == own
    assert {s for s in sources(new) if "author" in s and "def" not in s} <= set(sources(merged))
    assert len({cell.id for cell in merged.cells}) == len(merged.cells)
    for stale in set(sources(old)) - set(sources(new)):
        assert sources(merged).count(stale) <= max(sources(mine).count(stale) - 1, 0)


def test_an_update_leaves_a_damaged_notebook_and_an_edited_page_alone(capsys):
    save({MINE: b"{", "work/glossary.md": b"my own words"})
    assert lab("--chapters 2 --update") == 0
    printed = capsys.readouterr().out
    assert f"{MINE.name} is damaged" in printed and "glossary.md has been edited" in printed
    assert MINE.read_bytes() == b"{" and Path("work/glossary.md").read_bytes() == b"my own words"


def test_the_book_does_not_replace_a_teachers_handout(capsys):
    assert lab("handout --chapters 2 --pack week.zip") == lab("--from week.zip") == 0
    assert lab("--update") == 1
    assert "--from" in capsys.readouterr().err


def test_a_handouts_zip_cannot_write_outside_the_folder(tmp_path):
    files = {"handout.json": b"{}", "a.ipynb": AS_RELEASED.read_bytes(), "../out.md": b""}
    save({"week.zip": zipped(files)})
    assert lab("--from week.zip") == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["week.zip", "work"]


def test_the_sources_are_no_workspace(capsys):
    assert main(["lab", str(CHAPTERS), "--copy-only"]) == 1
    assert "own sources" in capsys.readouterr().err


def test_a_build_does_not_write_over_other_files(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match="holds other files"):
        build_site(tmp_path)
    assert (tmp_path / "index.html").read_text() == "mine"


@pytest.mark.parametrize("content", [b"{", b"[]", b"{}", b'{"nbformat": 4, "cells": [1]}'])
def test_a_damaged_notebook_in_a_handout_is_named(content, capsys):
    save({"week.zip": zipped({"week/handout.json": b"{}", "week/a.ipynb": content})})
    save({"set/a.ipynb": content})
    for options in "--from week.zip", "set --pack new.zip":
        assert lab(options) == 1
        assert "a.ipynb is damaged" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"PK", "cannot be read as a zip"),
        (zipped({"a.ipynb": b"{}"}), "holds no handout.json"),
        (zipped({"week/handout.json": b"{}"}), "holds no notebook"),
        (zipped({"week/handout.json": b"["}), "handout.json in week.zip is damaged"),
        (zipped({"handout.json": b"{}", "a.ipynb": b" " * 2000}), "unpacks to over"),
    ],
    ids=["damaged", "no record", "no notebook", "damaged record", "too large"],
)
def test_a_zip_that_is_no_handout_is_refused_with_its_cause(content, words, capsys, monkeypatch):
    monkeypatch.setattr("reviewlib.classroom.packing.MAX_FILE_BYTES", 1000)
    save({"week.zip": content})
    assert lab("--from week.zip") == 1
    assert words in capsys.readouterr().err
    assert not Path("work").exists()
