"""The `analyze` and `predict` commands. Each imports what it needs only when it runs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from textwrap import fill

from reviewlib.datasets.flags import add_reader_arguments, reader_options
from reviewlib.files import unused_path


def add_commands(command: Callable[[str, Callable, str], ArgumentParser]) -> None:
    analyze = command("analyze", _analyze, "tune a model on a file of reviews, and write a report")
    analyze.add_argument(
        "file", nargs="?", type=Path, metavar="FILE", help="default: the built-in clothing reviews"
    )
    analyze.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="the folder for model.json and report.html (default: analysis, or the next free name)",
    )
    analyze.add_argument(
        "--goal",
        choices=["auto", "accuracy", "ber"],
        default="auto",
        help="ber flags more of the rarer label, with more false alarms (default: accuracy)",
    )
    analyze.add_argument("--seed", type=int, default=0, help="draws the split (default: 0)")
    analyze.add_argument(
        "--jobs", type=int, default=-1, metavar="N", help="fits at once (default: one per core)"
    )
    add_reader_arguments(analyze)

    predict = command(
        "predict", _predict, "score a file of reviews with a saved model, or explain one review"
    )
    predict.add_argument("model", type=Path, metavar="DIR", help="a folder that analyze wrote")
    predict.add_argument("file", nargs="?", type=Path, metavar="FILE", help="needs no labels")
    predict.add_argument("--out", type=Path, metavar="CSV", help="where to write the scored rows")
    predict.add_argument("--text", help="one review to explain word by word, in place of FILE")
    predict.add_argument("--title", help="the title of that review")
    add_reader_arguments(predict, labelled=False)


def _analyze(options: Namespace) -> None:
    from reviewlib.analyzer.analysis import analyze
    from reviewlib.analyzer.publishing import MODEL_FILE, REPORT_FILE, check_folder, claim_folder

    check_folder((options.out or unused_path("analysis")).expanduser())
    settings = {"goal": options.goal, "seed": options.seed, "n_jobs": options.jobs}
    analysis = analyze(options.file, **settings, **reader_options(options))
    out = options.out or claim_folder("analysis")
    analysis.save(out)
    print(*(fill(note, 100) for note in analysis.notes), sep="\n", end="\n\n")
    print(fill(analysis.verdict.headline, 100))
    print(fill(" ".join(analysis.verdict.details), 100), end="\n\n")
    print(f"Report: {out / REPORT_FILE}")
    print(f"Model:  {out / MODEL_FILE} (refitted on all {len(analysis.reviews):,} rows)")


def _predict(options: Namespace) -> None:
    from reviewlib.analyzer.storage import load_model

    for_file = options.file, options.out, reader_options(options)
    if options.text is not None and not any(for_file):
        print(load_model(options.model).explain(options.text, options.title or ""))
    elif options.file and options.out and options.text is None and options.title is None:
        from reviewlib.analyzer.scoring import score_file

        lines = score_file(options.model, options.file, options.out, reader_options(options))
        print(*(fill(line, 100) for line in lines), sep="\n")
    else:
        raise ValueError('predict needs either FILE --out scored.csv, or --text "a review".')
