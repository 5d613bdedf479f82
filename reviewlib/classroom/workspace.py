"""`reviewlib lab`: the reader's own folder of chapters."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from reviewlib.classroom.assignment import choose, is_model_answer
from reviewlib.classroom.handout import (
    RECORD,
    WELCOME,
    Record,
    from_the_book,
    is_set_work,
    read_record,
)
from reviewlib.classroom.packing import from_a_teacher
from reviewlib.classroom.updating import Folder
from reviewlib.files import CHAPTERS, cache_folder, write_whole


def prepare(
    path: Path,
    chapters: str | None = None,
    solutions: bool = True,
    update: bool = False,
    source: Path | None = None,
) -> None:
    """Add the pages that the folder lacks and, if asked, update those that it has."""
    if path.resolve() == CHAPTERS:
        raise ValueError(f"{path} holds the book's own sources. Name another folder.")
    record = read_record(path)
    if source:
        if chapters is not None or not solutions or source.resolve() == path.resolve():
            raise ValueError("--from takes another handout, which brings its own choice of pages.")
        edition, theirs = from_a_teacher(source)
        record = Record(theirs.chapters, theirs.solutions, packed=True, files=record.files)
    elif record.packed:
        if update or chapters is not None or (record.solutions and not solutions):
            raise ValueError(
                f"{path} is a teacher's handout. To bring in a new one, add --update --from FILE."
            )
        edition = {}
    else:
        record.solutions &= solutions
        if chapters is not None:
            record.chapters = _chosen_or_present(chapters, path)
        edition = from_the_book(record)

    folder = Folder(path, record, edition)
    added = folder.add_missing()
    if edition:
        kept = len(edition) - len(added)
        print(f"{path}: {len(added)} pages copied, {kept} already there.")
    if update:
        _update(folder)
    elif outdated := [name for name in folder.outdated() if name != WELCOME]:
        print(
            f"There is a newer version of {len(outdated)} of your pages. Run this command with "
            "--update to bring it in. Your answers and your own cells are kept."
        )
        if not solutions:
            print("Until then, those pages may hold solutions.")


def _chosen_or_present(chapters: str, folder: Path) -> list[str]:
    names = sorted(path.stem for path in CHAPTERS.glob("*.ipynb") if not is_model_answer(path.stem))
    present = [name for name in names if is_set_work(name) and (folder / f"{name}.ipynb").exists()]
    return sorted({*choose(chapters, names), *present})


def _update(folder: Folder) -> None:
    updated, left, backup = folder.update()
    if updated:
        print(f"Updated {len(updated)} pages. Your copies as they were are in {backup}.")
    for name, exercises in folder.changed_under_answers.items():
        if exercises:
            print(
                f"{name}: you had answered {', '.join(exercises)}, which changed. "
                "Your answers are kept, each below a note with the new version."
            )
    for name in left:
        cause = "is damaged" if name.endswith(".ipynb") else "has been edited"
        print(
            f"{name} {cause}, so it was left alone. For the new one, rename it and run this again."
        )
    if not updated and not left:
        print("Everything is up to date.")


def find_workspace() -> Path:
    """This folder if it holds chapters. Otherwise the one, in or outside it, saved to last."""

    def last_saved(folder: Path) -> float:
        pattern = "*.ipynb" if os.path.exists(folder / RECORD) else "[0-9][0-9]_*.ipynb"
        saves = (path.stat().st_mtime for path in folder.glob(pattern) if path.exists())
        return 0 if folder.resolve() == CHAPTERS else max(saves, default=0)

    if last_saved(Path()):
        return Path()
    folders = [path for path in sorted(Path().iterdir()) if path.is_dir()]
    with suppress(OSError):
        folders.append(Path(os.fsdecode(_last_opened().read_bytes())))
    if not any(map(last_saved, folders)):
        raise OSError("There is no folder of chapters here. `reviewlib lab` makes one.")
    return max(folders, key=last_saved)


def _last_opened() -> Path:
    return cache_folder() / "last-lab-folder"


def open_lab(folder: Path, browser: bool, port: int | None) -> None:
    """Run JupyterLab in `folder` until the reader stops it."""
    from jupyterlab.labapp import LabApp  # slow to import, and only this needs it

    options = [f"--ServerApp.root_dir={folder.resolve()}"]
    options.append(f"--LabApp.app_settings_dir={Path(__file__).with_name('lab_settings')}")
    if (folder / WELCOME).exists():  # it opens in front of whatever the reader had open last time
        options.append(f"--LabApp.default_url=/lab/tree/{WELCOME}")
    if not browser:
        options.append("--no-browser")
    if port is not None:
        options.append(f"--port={port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        options.append("--allow-root")
    with suppress(OSError):
        write_whole(_last_opened(), os.fsencode(folder.resolve()))
    sys.stdout.flush()
    LabApp.launch_instance(options)
