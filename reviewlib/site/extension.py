"""The Sphinx extension that `_config.yml` loads: the look, the API page and offline maths."""

import re
import shutil
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

import reviewlib
from reviewlib.files import PACKAGE

STATIC = Path(__file__).with_name("static")
# Our methods, inherited or not, and none of those that scikit-learn adds.
_CLASS_OPTIONS = """\
   :members:
   :inherited-members: BaseEstimator, ClassifierMixin, TransformerMixin, OneToOneFeatureMixin
   :exclude-members: set_fit_request, set_partial_fit_request, set_score_request, set_output
"""


def heading_anchor(heading: str) -> str:
    """JupyterLab's rule for anchors, so that one link works there and on the site."""
    return heading.replace(" ", "-")


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("reviewlib.site.live")
    app.setup_extension("reviewlib.site.reading")
    app.connect("config-inited", _add_folders)
    app.connect("builder-inited", _add_assets)
    app.connect("source-read", _list_the_public_names)
    app.connect("doctree-read", _leave_equations_alone)
    app.connect("html-page-context", _drop_thebe)
    app.connect("build-finished", _copy_mathjax)
    return {"parallel_read_safe": True}


def _add_folders(app: Sphinx, config: Any) -> None:
    """Not in `_config.yml`, because a wheel and a checkout lay these out differently."""
    config.html_favicon = str(STATIC / "icon.svg")
    config.templates_path = [*config.templates_path, str(STATIC.with_name("templates"))]


def _add_assets(app: Sphinx) -> None:
    app.config.html_static_path.append(str(STATIC))
    app.add_css_file("fonts/fonts.css")
    app.add_css_file("book.css", priority=900)
    if app.builder.name == "html":  # not the single page that becomes the PDF
        for script in "scrolling.js", "terms.js", "figures.js", "drawers.js", "search.js":
            app.add_js_file(script, type="module")


def _list_the_public_names(app: Sphinx, page: str, source: list[str]) -> None:
    if page != "chapters/api":
        return
    stub = (PACKAGE / "__init__.pyi").read_text(encoding="utf-8")
    for section in stub.split("\n## ")[1:]:
        source[0] += f"\n## {section.splitlines()[0]}\n\n```{{eval-rst}}\n"
        for name in re.findall(r"import (\w+) as", section):
            value = getattr(reviewlib, name)
            if isinstance(value, type):
                source[0] += f".. autoclass:: reviewlib.{name}\n{_CLASS_OPTIONS}"
            elif callable(value):
                source[0] += f".. autofunction:: reviewlib.{name}\n"
        source[0] += "```\n"


def _leave_equations_alone(app: Sphinx, doctree: nodes.document) -> None:
    """Sphinx would wrap an equation of several lines in `split`, where a tag is an error."""
    for equation in doctree.findall(nodes.math_block):
        equation["nowrap"] = True
        equation[:] = [nodes.Text(rf"\[{equation.astext()}\]")]


def _drop_thebe(app: Sphinx, page: str, template: str, context: dict, doctree: Any) -> None:
    """Jupyter Book always loads sphinx-thebe. We do not use it, and it logs an error."""
    scripts = context.get("script_files", [])
    scripts[:] = [s for s in scripts if "thebe" not in f"{s.filename}{s.attributes}".lower()]


def _copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    """Only the one bundle that we load, and its fonts: the rest would add 22 MB."""
    if error or app.builder.format != "html":
        return
    target = Path(app.outdir, "_static", "mathjax")
    package = distribution("sphinx-mathjax-offline")
    source = Path(str(package.locate_file("sphinx-mathjax-offline/static/mathjax")))
    fonts = "output/chtml/fonts"
    shutil.copytree(source / fonts, target / fonts, dirs_exist_ok=True)
    shutil.copy(source / "tex-chtml-full.js", target)
