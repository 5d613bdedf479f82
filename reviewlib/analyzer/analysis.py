"""`analyze`: close the leaks, split, tune, test once, and refit on everything."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.special import logit
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from reviewlib.analyzer.evaluation import judge
from reviewlib.analyzer.findings import Findings
from reviewlib.analyzer.leaks import close_leaks, suspect_terms
from reviewlib.analyzer.model import Model, Scorer
from reviewlib.analyzer.pipeline import text_classifier
from reviewlib.analyzer.publishing import check_folder, publish
from reviewlib.analyzer.report import render_report
from reviewlib.analyzer.storage import model_to_json
from reviewlib.analyzer.tables import training_table
from reviewlib.analyzer.training import TEST_FOLD, choose_folds, train, tune
from reviewlib.arguments.scalars import whole_number
from reviewlib.core.logistic import sigmoid
from reviewlib.datasets.builtin import load_clothing_reviews
from reviewlib.datasets.reader import describe_columns, read_reviews

GOALS = ("auto", "accuracy", "ber")
LARGE = 15_000_000  # terms in all the texts, above which two fits at once would pass 2 GB
_BAR = "{desc:<22} {percentage:3.0f}% |{bar}| {elapsed}"


class Analysis(Findings):
    """The result of `analyze`.

    Attributes
    ----------
    model : Model
        The chosen model, refitted on all the reviews. This is the one that is saved.
    tested_model : Model
        The same settings, fitted without the test reviews. Every test score is its score.
    estimator : Pipeline
        `model` as a scikit-learn classifier of texts without titles. It has `predict_proba`.
    verdict, scores
        Whether the model beats the baseline, and each test measure with its 95% interval.
    products, complaints, read_first : DataFrame
        Which products do worst, what negative reviews say, and the likeliest complaints in order.
    notes : list of str
        What was read, and which copies and stated ratings were found.
    reviews : DataFrame
        The reviews as the model read them, each with its `fold` (0 is the test set) and its
        out-of-fold `probability` of being positive.
    test : DataFrame
        The test reviews as written, less any copies, with the predictions of `tested_model`.
    tuning : DataFrame
        Each candidate's validation scores.
    """

    def save(self, folder: str | Path) -> None:
        """Write `model.json` and `report.html` in `folder`, replacing only an earlier run's."""
        publish(Path(folder).expanduser(), model_to_json(self.model), render_report(self))


def analyze(
    reviews: str | Path | pd.DataFrame | None = None,
    out: str | Path | None = None,
    *,
    goal: str = "auto",
    seed: int = 0,
    n_jobs: int = -1,
    **reading: Any,
) -> Analysis:
    """Find the best of the book's models for some reviews, and test it on reviews it never saw.

    Parameters
    ----------
    reviews : path or DataFrame, optional
        Anything that `read_reviews` takes. A table with `text`, `label` (±1) and perhaps `title`
        and `stars` is used as it is. The default is the built-in clothing reviews.
    out : path, optional
        A folder for `model.json` and `report.html`. Without it, nothing is written.
    goal : {"auto", "accuracy", "ber"}
        With "accuracy", which "auto" also means, the model predicts the likelier label. With
        "ber" it finds more of the rarer label, at the price of more false alarms.
    seed : int
        Draws the split.
    n_jobs : int
        How many fits joblib runs at once. The default is one per core.
    **reading
        Arguments for `read_reviews`, such as `encoding="latin-1"`.
    """
    if goal not in GOALS:
        raise ValueError(f"goal must be one of {', '.join(GOALS)}, not {goal!r}.")
    seed = whole_number(seed, "seed", least=0)
    if n_jobs == 0:
        raise ValueError("The number of jobs must be 1 or more, or -1 for one per core.")
    if out is not None:
        check_folder(Path(out).expanduser())  # before the work, and again after it

    # disable=None shows the bar on a terminal only. Threads in BLAS would fight joblib's.
    progress = tqdm(total=4, desc="Reading", disable=None, leave=False, bar_format=_BAR)
    with progress, threadpool_limits(1):
        goal = "accuracy" if goal == "auto" else goal
        analysis = _run(reviews, reading, goal, seed, n_jobs, progress)
        if out is not None:
            progress.set_description_str("Writing the report")
            analysis.save(out)
    return analysis


def _load(reviews: Any, reading: dict[str, Any]) -> tuple[str, pd.DataFrame]:
    if reviews is None:
        if reading:
            raise ValueError(
                f"The option {next(iter(reading))} is for reading a file, but none was given."
            )
        return "the built-in clothing reviews", load_clothing_reviews()
    if reading.keys() & {"batch_size", "labelled"}:
        raise TypeError(
            "analyze reads the whole file with its labels: drop batch_size and labelled."
        )
    if isinstance(reviews, str | Path):
        return Path(reviews).name, read_reviews(reviews, **reading)
    if not isinstance(reviews, pd.DataFrame):
        raise TypeError(f"reviews must be a path or a DataFrame, not a {type(reviews).__name__}.")
    is_read = {"text", "label"} <= set(reviews) and reviews["label"].isin([-1, 1]).all()
    if reading or not is_read:
        reviews = read_reviews(reviews, **reading)
    return "a table of reviews", reviews


def _run(
    given: Any, reading: dict[str, Any], goal: str, seed: int, n_jobs: int, progress: tqdm
) -> Analysis:
    def begin(step: str) -> None:
        progress.set_description_str(step)
        progress.update()

    source, written = _load(given, reading)
    columns, columns_note = written.attrs.get("columns", {}), describe_columns(written)
    written = training_table(written)  # this frees the table as it was read

    begin("Looking for leaks")
    reviews, terms, fingerprints, notes = close_leaks(written)
    reviews["fold"] = choose_folds(reviews["group"].to_numpy(), reviews["label"].to_numpy(), seed)

    begin("Trying models")
    # The learners release the GIL, so threads suffice. `joblib.parallel_config` can pick Dask.
    together = Parallel(n_jobs, prefer="threads")
    with_titles = [False, True] if terms.in_title.nnz else [False]
    pipelines, tables = zip(*together(delayed(tune)(terms, reviews, t) for t in with_titles))
    if tables[-1]["log loss"].min() >= tables[0]["log loss"].min():
        with_titles = [False]

    begin("Testing and refitting")
    if n_jobs == -1 and terms.in_text.nnz > LARGE:
        together = Parallel(1)
    fits = together(
        delayed(train)(pipeline, terms, reviews, titles, balanced=goal == "ber")
        for pipeline, titles in zip(pipelines, with_titles)
    )
    threshold = fits[0].classifier.threshold_
    scores = np.where(reviews["title"] == "", fits[0].out_of_fold, fits[-1].out_of_fold)
    reviews["probability"] = sigmoid(scores + threshold)
    meaning = _meaning(reviews)

    def assemble(rows: Any, scorers: list[Scorer]) -> Model:
        share = float(np.mean(reviews["label"][rows] == 1))
        return Model(
            plain=scorers[0],
            titled=scorers[1] if scorers[1:] else None,
            n_reviews=int(rows.sum()),
            usual_unknown_share=0.0,
            threshold=float(logit(share)) if goal == "ber" else 0.0,
            positive_share=share,
            meaning=meaning,
            columns={role: columns[role] for role in ("text", "title") if role in columns},
            fingerprints=frozenset(fingerprints[rows & (fingerprints > 0)].tolist()),
        )

    in_test = (reviews["fold"] == TEST_FOLD).to_numpy()
    tested = assemble(~in_test, [fit.tested for fit in fits])
    final = assemble(np.full(len(reviews), True), [fit.final for fit in fits])
    test = reviews[in_test & reviews["scored"]]
    predictions = tested.predict_cleaned(test)
    majority = 1 if reviews["label"][~in_test].sum() > 0 else -1
    preds, suspects = predictions["predicted_label"].to_numpy(), suspect_terms(reviews, terms)
    verdict = judge(test["label"].to_numpy(), preds, majority, goal, suspects)
    rates = (reviews["probability"] > 0.5).groupby(reviews["label"]).mean()
    measured: dict[str, Any] = {
        "usual_unknown_share": round(tested.unknown_share(test["text"]), 4),
        "outcome": verdict.outcome,
        "positive_rates": tuple(rates.round(4)),
    }
    return Analysis(
        model=replace(final, **measured),
        tested_model=replace(tested, **measured),
        estimator=text_classifier(terms.vectorizer, fits[0].classifier),
        reviews=reviews,
        written=written,
        test=written.join(predictions, how="inner"),
        tuning=pd.concat(tables, ignore_index=True),
        notes=[note for note in (columns_note, meaning, *notes) if note],
        source=source,
        goal=goal,
        seed=seed,
        majority=majority,
        verdict=verdict,
    )


def _meaning(reviews: pd.DataFrame) -> str:
    if "stars" in reviews and ((reviews["stars"] > 3) == (reviews["label"] == 1)).all():
        return "A rating of three stars out of five, or lower, counts as negative."
    return "Positive and negative mean what they do in the labels of the training reviews."
