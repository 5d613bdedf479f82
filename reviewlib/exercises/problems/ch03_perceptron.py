"""Problems of chapter 3: the perceptron."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from reviewlib.core.hinge import margins
from reviewlib.core.perceptrons import mistakes_per_pass, perceptron, perceptron_single_step_update
from reviewlib.exercises.ch03_perceptron import OFFSET_NOT_UPDATED, training_cases
from reviewlib.tutor.exercise import Exercise, Misconception


def perceptron_after_three_steps() -> tuple[np.ndarray, float]:
    """θ and θ₀ after the three steps."""
    theta, theta_0 = np.zeros(2), 0.0
    for x, y in ([1, 2], 1), ([1, -1], -1), ([3, -1], 1):
        theta, theta_0 = perceptron_single_step_update(np.array(x), y, theta, theta_0)
    return theta, theta_0


def has_converged_after(feature_matrix: np.ndarray, labels: np.ndarray, T: int) -> bool:
    """Whether the perceptron will make no more updates after its first T passes."""
    model = perceptron(feature_matrix, labels, T)
    return bool(np.all(margins(feature_matrix, labels, *model) > 0))


def convergence_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([[1.0], [1.0]]), np.array([1, -1]), 1  # each pass ends where it began
    yield np.array([[1, 0, 0], [1, 1, 0], [0, 0, 1], [0, 1, 1]]), np.array([1, -1, -1, 1]), 5
    yield np.array([[1.0], [0.0]]), np.array([1, -1]), 1  # all right, but one margin is zero
    yield from training_cases(rng)


def changes_the_perceptron_ignores() -> list[str]:
    """Whether each of the four changes leaves the mistakes in each pass the same."""
    points, labels = np.array([[3, 1], [1, 0], [0, 2]]), np.array([1, -1, -1])
    changed = [
        (points, -labels),
        (points, labels / 4),  # the margins keep their signs, and each update is a quarter
        (points / 4, labels),
        (-points, labels),
    ]
    before = mistakes_per_pass(points, labels, 10)
    return ["same" if mistakes_per_pass(*data, 10) == before else "different" for data in changed]


def three_points_ten_mistakes() -> tuple[list[list[int]], list[int]]:
    """Three separable points, and their labels, that cost at least ten mistakes."""
    return [[1, 0], [2, 0], [3, 0]], [-1, -1, 1]


def objection_to_three_points(answer: Any) -> str | None:
    points, labels = (np.array(part, dtype=float) for part in answer)
    if points.shape != (3, 2) or labels.shape != (3,) or not np.isin(labels, [1, -1]).all():
        return "Return a list of three points, each a pair, and a list of three labels, +1 or -1."
    if not np.isin(points, range(-3, 4)).all():
        return "Each coordinate must be a whole number from -3 to 3."
    counts = mistakes_per_pass(points, labels, 500)
    if counts[-1]:
        return "The perceptron is still making mistakes in pass 500. Can a line separate these?"
    if sum(counts) < 10:
        return f"The perceptron converges too easily: its mistakes come to only {sum(counts)}."
    return None


PROBLEMS = [
    Exercise(
        perceptron_after_three_steps,
        hints=["At each step, find the margin with the current weights and offset first."],
        misconceptions=[
            Misconception(
                "tie judged by prediction",
                "Look again at step 2. The prediction is right, but rule (3.1) tests the margin.",
                {"<= TOLERANCE": "< label * TOLERANCE"},
            ),
            OFFSET_NOT_UPDATED,
            Misconception(
                "no update on a tie",
                "A margin of exactly zero counts as a mistake, so the first step is an update.",
                {"<= TOLERANCE": "< 0"},
            ),
        ],
    ),
    Exercise(
        has_converged_after,
        convergence_cases,
        hints=[
            "Follow the failing case by hand, one step at a time, for two passes.",
            "What must be true of every example if there are to be no more updates?",
        ],
        misconceptions=[
            Misconception(
                "accuracy for margins",
                "You test whether every prediction is right. A negative example with a score of "
                "zero is predicted correctly, and still causes an update.",
                {
                    "margins(feature_matrix, labels, *model) > 0": (
                        "(feature_matrix @ model[0] + model[1] > 0) == (labels == 1)"
                    )
                },
            ),
        ],
        starts_as={
            "return bool(np.all(margins(feature_matrix, labels, *model) > 0))": (
                "later = perceptron(feature_matrix, labels, T + 1)\n"
                "    return np.array_equal(np.append(*model), np.append(*later))"
            )
        },
    ),
    Exercise(
        changes_the_perceptron_ignores,
        hints=[
            "Suppose that the mistakes so far have been the same. How do the weights and the "
            "offset compare with those of the original run, and so how does the next margin?",
            "Treat the two parts of the score, θ·x and θ₀, separately.",
        ],
        misconceptions=[
            Misconception(
                "offset scales with the features",
                "That would be right for a perceptron with no offset. Which of these changes "
                "treats θ·x and θ₀ unequally?",
                lambda: ["same"] * 4,
            ),
            Misconception(
                "small updates are slower",
                "Smaller updates have less to undo, because the earlier updates were smaller too.",
                lambda: ["same", "different", "different", "same"],
            ),
        ],
    ),
    Exercise(
        three_points_ten_mistakes,
        hints=[
            "Ten mistakes need a bound of at least ten. What makes R large and γ small?",
            "The offset moves by only 1 in each update. Try a boundary that needs a large one.",
        ],
        objection=objection_to_three_points,
    ),
]
