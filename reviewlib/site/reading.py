"""The Sphinx hooks that turn a plain page into a page of this book."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder

from reviewlib.display.explorers.scripts import with_scripts
from reviewlib.site import blocks, equations, glossary, search

GLOSSARY = "chapters/glossary"


def setup(app: Sphinx) -> dict[str, Any]:
    passages: dict[str, list[dict[str, str]]] = {}

    def finish_page(app: Sphinx, name: str, template: str, context: dict, doctree: Any) -> None:
        if "body" in context:
            # Stored outputs hold an explorer's data but not its script.
            page = BeautifulSoup(with_scripts(context["body"]), "html.parser")
            blocks.mark_callouts(page)
            blocks.mark_folds(page)
            if name == GLOSSARY:
                glossary.anchor_entries(page)
            if app.builder.name == "html":  # not the single page that becomes the PDF
                passages[name] = list(search.index_passages(page, f"{name}.html"))
                if Path(app.env.doc2path(name)).suffix == ".ipynb":
                    glossary.link_terms(page, f"{Path(name).name}.html", _entries(app))
            blocks.align_numbers(page)
            blocks.label_chapter(page)
            blocks.frame_tasks(page)
            equations.wrap_equations(page)
            equations.keep_punctuation_with_maths(page)
            context["body"] = str(page)

    def write_index(app: Sphinx, error: Exception | None) -> None:
        if passages and not error:
            index = json.dumps([each for page in passages.values() for each in page])
            Path(app.outdir, "_static", "passages.json").write_text(index, encoding="utf-8")

    app.connect("env-updated", lambda app, env: env.found_docs)  # the index needs every page
    app.connect("html-page-context", finish_page, priority=900)
    app.connect("build-finished", write_index)
    return {"parallel_read_safe": True, "parallel_write_safe": False}


@cache
def _entries(app: Sphinx) -> list[glossary.Entry]:
    assert isinstance(app.builder, StandaloneHTMLBuilder)
    doctree = app.env.get_and_resolve_doctree(GLOSSARY, app.builder)
    html = app.builder.render_partial(doctree.children[0])["fragment"]
    return glossary.read_entries(BeautifulSoup(html, "html.parser"))
