import pytest
from matplotlib.figure import Figure

import reviewlib as rl


def test_each_line_lies_where_its_model_scores_zero():
    models = [([1, 1], -2), ([1, 0], -0.5)]
    ax = rl.plot_many_boundaries([[0, 0], [2, 2]], [-1, 1], models, Figure().subplots())
    for (theta, theta_0), line in zip(models, ax.collections[2:], strict=True):
        vertices = line.get_paths()[0].vertices
        assert len(vertices) >= 2
        assert vertices @ theta + theta_0 == pytest.approx(0)


def test_a_model_with_a_third_weight_is_not_drawn_as_if_it_had_two():
    with pytest.raises(ValueError, match="theta has 3"):
        rl.plot_many_boundaries([[0, 0], [2, 2]], [-1, 1], [([1, 1, 1], 0)], Figure().subplots())
