import numpy as np
import pytest
from matplotlib.figure import Figure

import reviewlib as rl


def test_both_curves_run_from_the_smallest_value_to_the_largest():
    ax = rl.plot_tuning([5, 1], [0.9, 0.8], [0.7, 0.6], "passes T", Figure().subplots())
    curves = {line.get_label(): line.get_xydata().tolist() for line in ax.lines}
    assert curves == {"training": [[1, 0.8], [5, 0.9]], "validation": [[1, 0.6], [5, 0.7]]}
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("passes T", "accuracy")


def test_a_log_axis_is_labelled_in_plain_numbers():
    ax = rl.plot_tuning([0.001, 10], [1, 1], [1, 1], "λ", Figure().subplots(), log=True)
    assert ax.get_xscale() == "log"
    assert [label.get_text() for label in ax.get_xticklabels()] == ["0.001", "10"]


def test_zero_is_not_silently_left_off_a_log_axis():
    with pytest.raises(ValueError, match="log=False"):
        rl.plot_tuning([0, 1], [1, 1], [1, 1], "λ", log=True)


def test_every_value_needs_its_two_accuracies():
    with pytest.raises(ValueError, match="val_accs has 3"):
        rl.plot_tuning([1, 2], [1, 1], [1, 1, 1], "λ")


def test_every_run_has_its_own_dot_in_its_own_row():
    runs = {"plain": [0.7, 0.7, 0.6], "averaged": [0.8]}
    ax = rl.plot_accuracy_spread(runs, 0.65, Figure().subplots())
    assert [label.get_text() for label in ax.get_yticklabels()] == list(runs)
    for row, (values, dots) in enumerate(zip(runs.values(), ax.collections, strict=True)):
        across, heights = np.asarray(dots.get_offsets()).T
        assert across.tolist() == values
        assert len(set(heights)) == len(values) and (heights.round() == row).all()
    assert ax.lines[0].get_xdata()[0] == 0.65
