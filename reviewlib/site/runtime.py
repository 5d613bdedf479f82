"""What a page needs to run exercises: our checks in a zip file, and Pyodide with NumPy."""

import hashlib
import json
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from reviewlib.files import PACKAGE, cache_folder, write_whole

LIBRARY = "reviewlib.zip"
PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYODIDE_FILES = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json"
NUMPY_VERSION = "2.6.0"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
WASM_PLATFORM = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")


def write_runtime(static: Path) -> None:
    """Add our checks to the site, and point it at Pyodide's CDN."""
    patterns = "__init__.py site/in_page.py site/samples.py"
    patterns += " core/**/*.py arguments/**/*.py tutor/**/*.py exercises/**/*.py"
    sources = [path for pattern in patterns.split() for path in PACKAGE.glob(pattern)]
    with ZipFile(static / LIBRARY, "w", ZIP_DEFLATED, strict_timestamps=False) as archive:
        for source in sorted(sources):
            archive.write(source, source.relative_to(PACKAGE.parent))
    _point_at(static, f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/", wheel=None)


def bundle_pyodide(static: Path) -> None:
    """Put Pyodide and NumPy in the site itself."""
    folder = static / "pyodide"
    folder.mkdir()
    for name in PYODIDE_FILES.split():
        (folder / name).write_bytes(npm_file("pyodide", PYODIDE_VERSION, PYODIDE_SHA256, name))
    wheel = _numpy_wheel()
    shutil.copy(wheel, folder)
    _point_at(static, "pyodide/", wheel.name)


def npm_file(package: str, version: str, sha256: str, name: str) -> bytes:
    """One file of a hash-pinned npm package, which is downloaded once."""
    path = cache_folder() / f"{package}-{version}.tgz"
    if not path.exists():
        content = _npm_pack(package, version)
        if hashlib.sha256(content).hexdigest() != sha256:
            raise OSError(f"{path.name} lacks the pinned hash. Check which registry npm uses.")
        write_whole(path, content)
    with tarfile.open(path) as archive:
        member = archive.extractfile(f"package/{name}")
        assert member is not None
        return member.read()


def _npm_pack(package: str, version: str) -> bytes:
    npm = shutil.which("npm")
    if npm is None:
        raise OSError(f"Fetching {package} needs npm, which comes with Node.js. Install that.")
    command = [npm, "pack", "--loglevel=error", "--ignore-scripts", f"{package}@{version}"]
    with TemporaryDirectory() as folder:
        result = subprocess.run(command, cwd=folder, capture_output=True)
        if result.returncode != 0:
            cause = result.stderr.decode(errors="replace").strip() or "It gave no reason."
            raise OSError(f"npm could not fetch {package} {version}.\n{cause}")
        return Path(folder, f"{package}-{version}.tgz").read_bytes()


def _numpy_wheel() -> Path:
    from reviewlib.datasets.sources import pinned_wheel  # brings pandas, which a build can spare

    path = cache_folder() / f"numpy-{NUMPY_VERSION}-cp314-cp314-{WASM_PLATFORM[-1]}.whl"
    if not path.exists():
        with pinned_wheel(f"numpy=={NUMPY_VERSION}", NUMPY_SHA256, *WASM_PLATFORM) as wheel:
            write_whole(path, wheel.read_bytes())
    return path


def _point_at(static: Path, pyodide: str, wheel: str | None) -> None:
    (static / "runtime.json").write_text(json.dumps({"pyodide": pyodide, "numpyWheel": wheel}))
