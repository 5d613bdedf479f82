"""The Sphinx extension that makes pages live: editors, saved work, downloads and Colab links."""

import json
import os
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from reviewlib.files import CHAPTERS
from reviewlib.site.boxes import boxes_of
from reviewlib.site.downloads import download_copy, wheel_name, write_wheel
from reviewlib.site.runtime import write_runtime

COLAB_BRANCH = "colab-notebooks"  # Colab reads only GitHub, so the workflow puts downloads there
_EVERYWHERE = "dom answers progress needs notebooks transfer"
_WITH_BOXES = "python typing editor box output exercises"


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", _number_cells)
    app.connect("html-page-context", _add_scripts)
    app.connect("build-finished", _write_files)
    return {"parallel_read_safe": True}


def links_for(source: Path) -> dict[str, str]:
    """Where else a page can be opened, if `REVIEWLIB_REPOSITORY` gives GitHub's `owner/name`."""
    if not (repository := os.environ.get("REVIEWLIB_REPOSITORY")):
        return {}
    links = {"source": f"https://github.com/{repository}/blob/HEAD/chapters/{source.name}"}
    if source.suffix == ".ipynb":
        path = f"{repository}/blob/{COLAB_BRANCH}/{source.name}"
        links["colab"] = f"https://colab.research.google.com/github/{path}"
    return links


def site_address() -> str:
    """Our best guess. A page that hands out a notebook puts in the address that it really has."""
    owner, _, name = os.environ.get("REVIEWLIB_REPOSITORY", "").partition("/")
    if not name:
        return "http://127.0.0.1:8642/"
    host = f"{owner}.github.io".lower()
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def _notebooks() -> list[Path]:
    """In the order of reading, as an answer may use those that come before it."""
    return sorted(CHAPTERS.glob("*.ipynb"), key=lambda path: ("primer" not in path.stem, path.stem))


def _number_cells(app: Sphinx, doctree: nodes.document) -> None:
    for node in doctree.findall(nodes.container):
        if node.get("nb_element") == "cell_code":
            node["classes"].append(f"cell-{node['cell_index']}")


def _add_scripts(app: Sphinx, page: str, template: str, context: dict, doctree: Any) -> None:
    if app.builder.name != "html":  # not the single page that becomes the PDF
        return
    source = Path(app.env.doc2path(page))
    boxes = boxes_of(CHAPTERS / source.name) if source.suffix == ".ipynb" else []
    book = {
        "page": source.stem,
        "boxes": boxes,
        "links": links_for(source) if page in app.env.found_docs else {},
        "exercises": {
            path.stem: [box["key"] for box in boxes_of(path) if box["kind"] == "exercise"]
            for path in _notebooks()
        },
    }
    app.add_js_file(None, body=f"window.book = {json.dumps(book)};".replace("<", r"\u003c"))
    app.add_css_file("live/live.css", priority=910)
    scripts = [f"live/{name}.js" for name in _EVERYWHERE.split()]
    if any("key" in box for box in boxes) or 'class="book-work"' in context.get("body", ""):
        scripts.insert(0, "vendor/codemirror.js")
    if any("key" in box for box in boxes):
        scripts += [f"live/{name}.js" for name in _WITH_BOXES.split()]
    for script in scripts:
        app.add_js_file(script, loading_method="defer")


def _write_files(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    site = Path(app.outdir)
    write_runtime(site / "_static")
    write_wheel(site / "_static")
    wheel_url = f"{site_address()}_static/{wheel_name()}"
    for download in (site / "_sources").rglob("*.ipynb"):
        download.write_text(download_copy(CHAPTERS / download.name, wheel_url), encoding="utf-8")
