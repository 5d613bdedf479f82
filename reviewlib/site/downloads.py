"""The notebooks that the site offers, and the wheel that lets them run anywhere."""

import hashlib
import json
import tomllib
from base64 import urlsafe_b64encode
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from nbformat.v4 import new_code_cell

from reviewlib.files import BOOK, PACKAGE
from reviewlib.notebooks import readers_copy
from reviewlib.site.boxes import boxes_of

# A notebook needs none of these, and installing them could upgrade the Jupyter that is running it.
_NOT_FOR_NOTEBOOKS = ("jupyter-book", "jupyterlab", "sphinx", "nbconvert", "argon2")
_PROJECT = tomllib.loads((BOOK / "pyproject.toml").read_text(encoding="utf-8"))["project"]
_INSTALL = """\
# Installs the book's library if it is missing, as it is in Colab.
import importlib.util

if importlib.util.find_spec("reviewlib") is None:
    %pip install --quiet {wheel}
    importlib.invalidate_caches()"""


def download_copy(path: Path, wheel_url: str) -> str:
    """The reader's copy, with a first code cell that installs the library.

    The metadata `reviewlib` marks that cell, and each one that the page may fill with the reader's
    own code.
    """
    notebook = json.loads(readers_copy(path))
    keys = {box["id"]: box["key"] for box in boxes_of(path) if "key" in box}
    for cell in notebook["cells"]:
        if cell["id"] in keys:
            cell["metadata"]["reviewlib"] = {"key": keys[cell["id"]]}
    install = new_code_cell(_INSTALL.format(wheel=wheel_url), id="install-reviewlib")
    install.metadata["reviewlib"] = {"wheel": wheel_url}
    notebook["cells"].insert(1, install)  # under the title
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def wheel_name() -> str:
    return f"reviewlib-{_PROJECT['version']}-py3-none-any.whl"


def write_wheel(folder: Path) -> None:
    """Pack the running library. A build backend would need a checkout, which a reader may lack."""
    sources = {"reviewlib": PACKAGE}
    sources |= {f"reviewlib/_book/{name}": BOOK / name for name in ("chapters", "data")}
    files = {
        f"{prefix}/{path.relative_to(root).as_posix()}": path.read_bytes()
        for prefix, root in sources.items()
        for path in sorted(root.rglob("*"))
        if path.is_file() and not any(map(_is_litter, path.relative_to(root).parts))
    }
    info = f"reviewlib-{_PROJECT['version']}.dist-info"
    needs = [each for each in _PROJECT["dependencies"] if not each.startswith(_NOT_FOR_NOTEBOOKS)]
    texts = {
        "METADATA": f"Metadata-Version: 2.1\nName: reviewlib\nVersion: {_PROJECT['version']}\n"
        f"Requires-Python: {_PROJECT['requires-python']}\n"
        + "".join(f"Requires-Dist: {each}\n" for each in needs),
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": f"[console_scripts]\nreviewlib = {_PROJECT['scripts']['reviewlib']}\n",
        "LICENSE": (BOOK / "LICENSE").read_text(encoding="utf-8"),
    }
    files |= {f"{info}/{name}": text.encode() for name, text in texts.items()}
    record = [f"{name},sha256={_digest(content)},{len(content)}" for name, content in files.items()]
    files[f"{info}/RECORD"] = "\n".join([*record, f"{info}/RECORD,,\n"]).encode()
    with ZipFile(folder / wheel_name(), "w", ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "node_modules")


def _digest(content: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
