"""Exercises of chapter 12: ranking by confidence."""

from collections.abc import Iterator

import numpy as np

from reviewlib.core.ranking import brier_score, precision_at_k, recall_at_k, roc_auc, threshold_cost
from reviewlib.exercises.cases import halves, in_any_form, random_labels
from reviewlib.tutor.exercise import Exercise, Misconception


def ranking_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([-1, 1, 1]), np.array([0.5, 2.0, -1.0])
    yield np.array([1, -1]), np.array([2.0, 1.0])
    yield np.array([1, -1]), np.array([1.0, 1.0])
    yield np.array([-1, 1, -1]), np.array([0.0, 0.0, 0.0])
    yield np.array([1, -1, 1]), np.array([2.0, 2.0, 2.0])
    yield np.array([-1, 1, 1, -1, 1]), np.array([1.0, 1.0, 3.0, 1.0, -2.0])
    yield np.array([-1, -1]), np.array([1.0, 2.0])
    yield np.array([1, 1]), np.array([-1.0, 2.0])
    for n_samples in 3, 4, 6, 8:
        yield random_labels(rng, n_samples), halves(rng, n_samples)
        yield random_labels(rng, n_samples), np.sign(halves(rng, n_samples))  # many ties


def top_k_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for y_true, scores in ranking_cases(rng):
        for k in sorted({1, 2, len(scores) - 1, len(scores)}):
            yield y_true, scores, k


def cost_cases(rng: np.random.Generator) -> Iterator[tuple]:
    for y_true, scores in ranking_cases(rng):
        yield y_true, scores, float(scores[0]), 5, 1
        yield y_true, scores, float(halves(rng)) + 0.25, 2, 3


def probability_cases(rng: np.random.Generator) -> Iterator[tuple]:
    yield np.array([1, -1]), np.array([0.75, 0.5])
    yield np.array([1, -1]), np.array([1.0, 0.0])
    for n_samples in [2, 3, 4, 5, 8] * 3:
        yield random_labels(rng, n_samples), rng.integers(0, 5, n_samples) / 4


# Pieces of edits to `precision_at_k` and `recall_at_k`.
HITS = "np.sum(is_positive & above) + places_left * np.mean(is_positive[tied])"
UNGUARDED = {" if n_positive else 0.0": ""}

# `recall_at_k` calls `precision_at_k`, so these edits spoil both.
COUNTING_MISTAKES = [
    *in_any_form(
        "ascending order",
        "You take the k lowest scores. Sorting puts the smallest first, and the top of the "
        "ranking is at the other end.",
        {"cutoff = ": "scores = -scores; cutoff = "},
        {HITS: "np.sum(is_positive[np.lexsort((y_true, scores))[:k]])"},
    ),
    Misconception(
        "labels added up",
        "You add up the labels, so each -1 cancels a +1. Count the labels that equal +1.",
        {"return float(hits / k)": "hits = 2 * hits - k; return float(hits / k)"},
    ),
    Misconception(
        "ties broken by label",
        "Among equal scores you put the positives first, as sorting (score, label) pairs does. "
        "That lets the answers into the ranking. Tied examples share the places that are left.",
        {HITS: "np.sum(is_positive[np.lexsort((y_true, scores))[-k:]])"},
    ),
    *(
        Misconception(
            "ties broken by position",
            "Right, except when a tie straddles the cut. Your answer then depends on the order of "
            "the rows. Give each remaining place the tied group's fraction of positives.",
            {HITS: f"np.sum(is_positive[np.argsort{top}])"},
        )
        for top in (
            "(-scores)[:k]",
            "(scores)[-k:]",
            "(-scores, kind='stable')[:k]",
            "(scores, kind='stable')[-k:]",
        )
    ),
    Misconception(
        "whole tie taken",
        "When a tie straddles the cut you count all its positives, although only some of the group "
        "fit into the top k.",
        {"places_left * np.mean": "np.sum"},
    ),
    Misconception(
        "tie pooled with the rest",
        "Right, except when a tie straddles the cut. You then average over more than k examples. "
        "Those above the tie count in full, and the tied ones share what is left.",
        {HITS: "k * np.mean(is_positive[above | tied])"},
    ),
    Misconception(
        "mean label for fraction",
        "You take the mean of the tied labels, in which each -1 cancels a +1. You need the "
        "fraction of them that equal +1.",
        {"is_positive[tied]": "y_true[tied]"},
    ),
    Misconception(
        "cutoff from the wrong end",
        "Your cutoff is the k-th lowest score. Sorting puts the smallest first, so count k places "
        "from the other end.",
        {"[-k]": "[k - 1]"},
    ),
]

EXERCISES = [
    Exercise(
        precision_at_k,
        top_k_cases,
        hints=[
            "Find the k-th highest score. Every example is above it, equal to it or below it.",
            "Those above it are all in the top k. How many places does that leave, and what "
            "fraction of the examples that equal it are positive?",
            "`np.sort(scores)[-k]` is the k-th highest score. Two boolean masks do the rest, and "
            "the case with no tie needs no code of its own.",
        ],
        misconceptions=[
            *COUNTING_MISTAKES,
            Misconception(
                "-1 treated as true",
                "Every example is being counted as positive. To Python and NumPy any number but 0 "
                "is true, and that includes -1.",
                {"y_true == 1": "y_true != 0"},
            ),
            Misconception(
                "recall for precision",
                "You divide by the number of positives, which gives recall. Precision is a share "
                "of the k examples that were chosen.",
                {"hits / k": "hits / max(1, is_positive.sum())"},
            ),
            Misconception(
                "count for fraction",
                "That is the number of positives in the top k. Precision is their share of it.",
                {"hits / k": "hits"},
            ),
        ],
    ),
    Exercise(
        recall_at_k,
        top_k_cases,
        hints=[
            "Precision@K and recall@K have the same numerator.",
            "Your `precision_at_k` has already dealt with the ties. Undo its division.",
        ],
        misconceptions=[
            Misconception(
                "divided by k",
                "You divide by k, which gives precision again. Recall asks what share of all the "
                "positives the top k contains.",
                {"/ n_positive": "/ k"},
            ),
            Misconception(
                "divided by n",
                "You divide by the number of examples. Only the positive ones are there to be "
                "found. Remember that -1 counts as true unless you compare it with something.",
                {"/ n_positive": "/ len(scores)"},
            ),
            *(
                Misconception(
                    "precision for hits",
                    "You divide the precision by the number of positives. Precision is already a "
                    "share of k: turn it back into a number of examples first.",
                    {"k * precision_at_k": "precision_at_k"} | guard,
                )
                for guard in ({}, UNGUARDED)
            ),
            *COUNTING_MISTAKES,
            Misconception(
                "division by zero",
                "Right, until there are no positives to find. That 0/0 counts as 0.",
                UNGUARDED,
            ),
        ],
    ),
    Exercise(
        threshold_cost,
        cost_cases,
        hints=[
            "Turn the scores into predictions first. Right predictions cost nothing.",
            "Count each kind of mistake, multiply by its own cost, and share the total among all "
            "the examples.",
        ],
        misconceptions=[
            Misconception(
                "FP and FN swapped",
                "The two costs have changed places. A false positive is a negative example whose "
                "score is above the threshold.",
                {"_, fp, _, fn": "_, fn, _, fp"},
            ),
            Misconception(
                "+1 on a tie",
                "A score equal to the threshold comes out positive. As with a threshold of zero, "
                "it has to be strictly above.",
                {"> threshold": ">= threshold"},
            ),
            Misconception(
                "a tie costs nothing",
                "A score equal to the threshold is neither above nor below it, so you never charge "
                "for it. It predicts -1, which is a false negative if the label is +1.",
                {"fn * fn_cost": "np.sum((y_true == 1) & (scores < threshold)) * fn_cost"},
            ),
        ],
    ),
    Exercise(
        roc_auc,
        ranking_cases,
        hints=[
            "Split the scores into those of the positives and those of the negatives. Every pair "
            "with one of each earns 1, a half or 0.",
            "Two loops will do. Without loops, `a[:, None] > b` compares every entry of `a` with "
            "every entry of `b`.",
        ],
        misconceptions=[
            Misconception(
                "ties as losses",
                "You give a tied pair nothing, so a constant scorer gets 0. It should do as well "
                "as a coin: a tie earns a half.",
                {" + np.mean(gaps == 0) / 2": ""},
            ),
            Misconception(
                "ties as wins",
                "You count a tied pair as a win, so a constant scorer looks perfect. A tie earns a "
                "half.",
                {"== 0) / 2": "== 0)"},
            ),
            Misconception(
                "ascending order",
                "You count the pairs in which the negative scores higher. Those are the losses.",
                {"gaps > 0": "gaps < 0"},
            ),
            Misconception(
                "one threshold",
                "You turn the scores into predictions first, which throws away their order. "
                "Compare the scores themselves.",
                {"scores[": "1.0 * (scores > 0)["},
            ),
        ],
    ),
    Exercise(
        brier_score,
        probability_cases,
        hints=[
            "A probability runs from 0 to 1, but a label is -1 or +1. Put them on one scale first.",
            "After that, it is the mean squared error of chapter 9.",
        ],
        misconceptions=[
            Misconception(
                "label for outcome",
                "You compare the probabilities with -1 and +1. The perfect probability for a "
                "negative example is 0, so its outcome must be 0 too.",
                {"1, 0)": "1, -1)"},
            ),
            Misconception(
                "-1 treated as true",
                "Every outcome comes out as 1. To Python and NumPy any number but 0 is true, and "
                "that includes -1.",
                {"y_true == 1": "y_true"},
            ),
            Misconception(
                "gaps not squared",
                "You average the sizes of the gaps. That would reward a model for rounding 0.7 up "
                "to 1. With squares, the true probability does best.",
                {"(y_pred - outcomes) ** 2": "np.abs(y_pred - outcomes)"},
            ),
        ],
    ),
]
