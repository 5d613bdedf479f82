"""Imports run one way, down towards `core`."""

import ast
import pickle
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

import reviewlib as rl
from reviewlib.files import PACKAGE

PLUMBING = {"files", "spreadsheets"}
IN_A_BROWSER = {"core", "arguments", "tutor", "exercises"}
BASE = {"core", "arguments", *PLUMBING}
MAY_IMPORT = {
    "core": set(),
    "files": set(),
    "spreadsheets": set(),
    "notebooks": {"files"},
    "variables": set(),
    "arguments": {"core"},
    "tutor": set(),
    "exercises": {"core", "tutor"},
    "datasets": BASE,
    "fast": {"datasets", *BASE},
    "display": {"fast", *BASE},
    "analyzer": {"fast", "datasets", "display", *BASE},
    "site": {"tutor", "exercises", "datasets", "display", "notebooks", "variables", *PLUMBING},
    "classroom": {"core", "tutor", "exercises", "notebooks", "variables", *PLUMBING},
    "cli": {"site", "classroom", "analyzer", "datasets"},
    "__main__": {"cli"},
    "__init__": {"arguments", "exercises", "tutor"},
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.rglob("*.py")), ids=lambda path: path.relative_to(PACKAGE).as_posix()
)
def test_a_module_imports_only_from_below(path):
    layer = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
    names = [name.split(".") for name in imports_of(path)]
    ours = {name[1] for name in names if name[0] == "reviewlib" and len(name) > 1}
    assert ours <= MAY_IMPORT[layer] | {layer}
    if layer in IN_A_BROWSER:
        assert {name[0] for name in names} <= {"numpy", "reviewlib", *sys.stdlib_module_names}


def test_there_is_no_import_circle_even_through_an_import_inside_a_function():
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in PACKAGE.rglob("*.py")
    }

    def module_of(name):
        return name if name in paths else name.rpartition(".")[0]

    graph = {name: set(map(module_of, imports_of(path))) for name, path in paths.items()}
    assert set(TopologicalSorter(graph).static_order()) >= set(paths)  # a circle raises


@pytest.mark.slow
def test_an_editor_knows_the_type_of_every_public_name(tmp_path):
    reveals = [f"reveal_type(rl.{name})" for name in rl.__all__]
    use = "share: str = rl.accuracy([1], [1])"
    (tmp_path / "use.py").write_text("\n".join(["import reviewlib as rl", use, *reveals]))
    command = [sys.executable, "-m", "mypy", str(tmp_path / "use.py")]
    report = subprocess.run(command, cwd=PACKAGE.parent, capture_output=True, text=True).stdout
    assert report.count("Revealed type") == len(reveals)
    assert 'Revealed type is "Any"' not in report
    assert (
        report.count(": error:") == report.count('has type "float", variable has type "str"') == 1
    )


@pytest.mark.parametrize(
    "line",
    [
        "from reviewlib.core.classification import ConfusionCounts, confusion_counts",
        "from reviewlib.core.features import remove_markup",
        "from reviewlib.core.hinge import hinge_loss_full, margins",
        "from reviewlib.core.linear import accuracy, classify",
        "from reviewlib.core.logistic import sigmoid",
        "from reviewlib.core.perceptrons import get_order, perceptron_single_step_update",
        "from reviewlib.core.ranking import precision_at_k",
        "from reviewlib.core.regression import fvu, mse, ridge",
        "from reviewlib.core.svm import pegasos, pegasos_single_step_update",
        "from reviewlib.core.text import extract_words",
        "from reviewlib.core.tuning import best_value, tune",
    ],
)
def test_a_solution_pasted_from_the_first_release_still_imports(line):
    names = {}
    exec(line, names)
    assert callable(names[line.split()[-1]])


@pytest.mark.parametrize(
    "code",
    [
        "import reviewlib as rl; rl.check('accuracy', lambda p, t: 0); rl.accuracy([1], [1])",
        "import reviewlib.cli",
    ],
)
def test_starting_loads_nothing_heavy(code):
    script = f"{code}; import sys; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"scipy", "pandas", "numba", "sklearn", "matplotlib", "pyarrow", "sphinx"}


def test_every_public_name_loads_and_is_documented():
    for name in set(rl.__all__) - {"TOLERANCE"}:
        assert getattr(rl, name).__doc__, name
        assert name in dir(rl)


def test_public_functions_can_be_sent_to_other_processes():
    assert pickle.loads(pickle.dumps(rl.extract_words)) is rl.extract_words
