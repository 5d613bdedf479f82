"""What the build decides about cells, rewards and samples."""

import re

import numpy as np
import pytest
from nbformat import v4, write

from reviewlib.notebooks import chapter_paths, exercise_names, read_notebook
from reviewlib.site import samples
from reviewlib.site.boxes import REWARDS, boxes_of

SETUP = "import numpy as np\nimport pandas as pd\nimport reviewlib as rl\nrl.setup_notebook()"


@pytest.mark.parametrize(
    ("earlier", "source", "printed", "kind"),
    [
        ("", "np.ones(2) / 3", "array([0.333, 0.333])", "cell"),
        ("", "from math import comb\nprint(comb(4, 2))", "6", "cell"),
        ("x = [1, -1]\npd.Series(x)", "rl.accuracy(x, x)", "1.0", "cell"),
        ("x = pd.Series([1])\nx = 2", "x", "2", "cell"),
        ("x = 2\nx = len(pd.Series([1, 1]))", "x", "2", "fixed"),
        ("def f():\n    return pd.NA", "g = f", "", "fixed"),
        ("x = []\nx.append(pd.NA)", "len(x)", "1", "fixed"),
        ("x = []\nx.append(pd.NA)", "y = x", "", "fixed"),
        ("", "rl.load_stop_words()[0]", "'a'", "fixed"),
        ("", "rl.extract_bow_feature_vectors(['a'], {'a': 0}).nnz", "1", "fixed"),
        ("", "import time\nstart = time.time()", "", "fixed"),
        ("", "open('written.txt', 'w').close()", "", "fixed"),
        ("", "%timeit 1", "", "fixed"),
    ],
)
def test_a_cell_is_live_if_a_browser_can_reproduce_it(earlier, source, printed, kind, tmp_path):
    cells = [v4.new_code_cell(each) for each in (SETUP, earlier, source)]
    cells[-1].outputs = [v4.new_output("stream", text=printed)]
    write(v4.new_notebook(cells=cells), tmp_path / "chapter.ipynb")
    assert boxes_of(tmp_path / "chapter.ipynb")[-1]["kind"] == kind


@pytest.mark.parametrize("path", chapter_paths(), ids=lambda path: path.stem)
def test_every_chapter_has_a_reward(path):
    assert REWARDS.keys() & exercise_names(read_notebook(path)), "Add one to site/rewards.toml."


@pytest.mark.parametrize("name", REWARDS)
def test_a_reward_calls_the_readers_function(name):
    assert re.search(rf"(?<![\w.]){name}\(", REWARDS[name]["code"])
    assert any(box.get("key") == name for path in chapter_paths() for box in boxes_of(path))


@pytest.mark.slow
@pytest.mark.parametrize("name", samples.SAMPLES)
def test_the_samples_are_current(name):
    with np.load(samples.FOLDER / f"{name}.npz") as stored:
        advice = "Run `python -m reviewlib samples`."
        np.testing.assert_equal(dict(stored), samples.make_sample(name), err_msg=advice)
