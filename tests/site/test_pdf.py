import re
import shutil
import subprocess

import pytest

from reviewlib.cli import main
from reviewlib.notebooks import chapter_paths, read_notebook, tags


def squeezed(text):
    return re.sub(r"[^A-Za-z0-9]", "", text.replace("ﬁ", "fi").replace("ﬂ", "fl"))


def test_the_pdf_starts_each_chapter_on_a_new_page_and_clips_no_code(chromium, tmp_path):
    if not shutil.which("pdftotext"):
        pytest.skip("reading the PDF needs pdftotext, from Poppler")
    assert main(["pdf", "--out", str(tmp_path / "book.pdf")]) == 0
    command = ["pdftotext", "-raw", tmp_path / "book.pdf", "-"]
    pages = subprocess.check_output(command, encoding="utf-8").split("\f")
    whole = squeezed("".join(pages))
    for path in chapter_paths():
        notebook = read_notebook(path)
        heading = squeezed(notebook.cells[0].source.splitlines()[0].removeprefix("# "))
        assert any(squeezed(page).lstrip("0123456789").startswith(heading) for page in pages), (
            heading
        )
        for cell in notebook.cells:
            if cell.cell_type == "code" and not tags(cell):
                assert squeezed(max(cell.source.splitlines(), key=len)) in whole
