"""`lab`, `check` and `grade`. Each imports what it needs, so that `--help` is instant."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

WORKSPACE = Path("work")


def add_commands(command: Callable[[str, Callable, str], ArgumentParser]) -> None:
    lab = command("lab", _lab, "copy the chapters to your own folder and open JupyterLab there")
    lab.add_argument("folder", nargs="?", type=Path, default=WORKSPACE, help="default: work")
    lab.add_argument("--chapters", metavar="LIST", help="only these, as in 2-5,7; remembered")
    lab.add_argument("--no-solutions", action="store_true", help="leave them out; remembered")
    lab.add_argument("--update", action="store_true", help="bring in new text, keeping your work")
    lab.add_argument(
        "--from", dest="source", type=Path, metavar="HANDOUT", help="a teacher's zip or folder"
    )
    lab.add_argument("--pack", type=Path, metavar="ZIP", help="zip the folder for a class")
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    lab.add_argument("--port", type=int, help="default: JupyterLab's choice")
    lab.add_argument("--no-browser", action="store_true", help="only print the address")

    check = command("check", _check, "check the exercises in a .py file or a notebook")
    check.add_argument("file", type=Path, metavar="FILE")

    grade = command("grade", _grade, "show your progress, or mark a class's submissions")
    add = grade.add_argument
    add("paths", nargs="*", type=Path, metavar="PATH", help="a class's zip or folder, or one each")
    add("--chapters", metavar="LIST", help="those that were set, as in 2-5,7")
    add("--handout", type=Path, metavar="DIR", help="your copy of what was set")
    add("--out", type=Path, metavar="FILE", help="default: grades.csv, or the next free name")
    add("--scores", type=Path, metavar="FILE", help="write one row for each student")
    add("--feedback", type=Path, metavar="DIR", help="write one page for each student")
    add("--timeout", type=float, default=20, metavar="SECONDS", help="per answer (default: 20)")
    add("--seed", type=int, default=0, help="draw other test cases")


def _lab(options: Namespace) -> None:
    from reviewlib.classroom.packing import pack
    from reviewlib.classroom.workspace import open_lab, prepare

    folder = options.folder
    if options.pack:
        if options.chapters or options.no_solutions or options.update or not folder.is_dir():
            prepare(folder, options.chapters, not options.no_solutions, options.update)
        pack(folder, options.pack)
        return
    prepare(folder, options.chapters, not options.no_solutions, options.update, options.source)
    if not options.copy_only:
        open_lab(folder, not options.no_browser, options.port)


def _check(options: Namespace) -> int:
    from reviewlib.classroom.checking import report

    return report(options.file.expanduser())


def _grade(options: Namespace) -> None:
    from reviewlib.classroom.grading import Settings
    from reviewlib.classroom.reports import Destinations, grade_class, show_progress

    if not 0 < options.timeout < 1e6 or options.seed < 0:
        raise ValueError("--timeout must be a positive number of seconds, and --seed zero or more.")
    settings = Settings(options.timeout, options.seed)
    destinations = Destinations(options.out, options.scores, options.feedback)
    if options.paths:
        grade_class(options.paths, options.chapters, options.handout, settings, destinations)
    elif options.handout:
        raise ValueError("--handout is for marking a class. Name the submissions too.")
    else:
        show_progress(options.chapters, settings, destinations)
