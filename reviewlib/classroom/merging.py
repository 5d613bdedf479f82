"""Bringing a new edition of a notebook into a reader's copy, without losing what they wrote."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from uuid import uuid4

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from reviewlib.classroom.assignment import names_in
from reviewlib.notebooks import exercise_in, fingerprint, fingerprints, tags

CHANGED = "**The cell for `{}` has changed since you answered it.**"


def merge(
    mine: NotebookNode, issued: list[str], new: NotebookNode
) -> tuple[NotebookNode, list[str]]:
    """`issued` holds the fingerprints of the cells that `mine` started with.

    Those that the reader has left alone give way to the new edition's. An answer takes the place
    of its exercise. Any other cell of theirs follows what it followed before, as near as can be.
    Also returns the answered exercises that the new edition changes, each of which gets a note.
    """
    old_prints, new_prints = fingerprints(mine), fingerprints(new)
    untouched = Counter(issued) | Counter(new_prints)
    is_readers = []
    for each in old_prints:
        untouched[each] -= 1
        is_readers.append(untouched[each] < 0)

    slots = _exercise_slots(mine.cells, new.cells)
    anchors = _anchors(mine.cells, new.cells, slots)
    # What the reader edited or deleted stays so, unless the new edition has changed it too.
    gone = set(issued) - set(old_prints)
    placed = {n: [] if each in gone else [new.cells[n]] for n, each in enumerate(new_prints)}
    before, after = defaultdict(list), defaultdict(list)
    position, changed = -1, []
    for n, cell in enumerate(mine.cells):
        position = anchors.get(n, position)
        if not is_readers[n]:
            continue
        if n in slots:
            cell.metadata["tags"] = sorted(tags(cell) | tags(new.cells[slots[n]]))
            placed[slots[n]] = [cell]
            if new_prints[slots[n]] not in issued:
                changed.append(names_in(new.cells[slots[n]].source)[-1])
                placed[slots[n]].insert(0, _note(changed[-1], new.cells[slots[n]].source))
            continue
        following = next(
            (m for m in range(n, len(is_readers)) if m in slots or not is_readers[m]), n
        )
        if following in slots and n not in anchors and n - 1 not in slots:
            before[slots[following]].append(cell)  # a helper stays just above its answer
        else:
            after[position].append(cell)

    cells = after[-1] + [cell for n in placed for cell in before[n] + placed[n] + after[n]]
    superseded = [
        cell
        for cell, printed in zip(mine.cells, old_prints)
        if cell.get("id") == printed and cell.source.startswith(tuple(map(CHANGED.format, changed)))
    ]
    cells = [cell for cell in cells if not any(cell is note for note in superseded)]
    seen = {None}
    for cell in cells:
        if cell.get("id") in seen:
            cell.id = uuid4().hex[:8]
        seen.add(cell.id)
    metadata = new.metadata | mine.metadata | {"reviewlib": {"issued": " ".join(new_prints)}}
    return NotebookNode(new, cells=cells, metadata=metadata, nbformat_minor=5), changed


def _note(exercise: str, stub: str) -> NotebookNode:
    """Its id is its fingerprint, so a later update can tell that the reader has not edited it."""
    text = f"{CHANGED.format(exercise)} Your answer is kept below. The exercise now reads:"
    text += f"\n\n````python\n{stub}\n````"
    return new_markdown_cell(text, id=fingerprint(text.encode()))


def _exercise_slots(old: list[NotebookNode], new: list[NotebookNode]) -> dict[int, int]:
    """The position in `new` of each exercise cell of `old`."""
    # A cell with the tag has the first claim, since the reader may have tried things elsewhere.
    candidates = sorted(range(len(old)), key=lambda n: "exercise" not in tags(old[n]))
    slots: dict[int, int] = {}
    for slot, cell in enumerate(new):
        name = exercise_in(cell.source)
        for n in candidates if name and cell.cell_type == "code" else []:
            is_free = old[n].cell_type == "code" and n not in slots
            if is_free and name in names_in(old[n].source):
                slots[n] = slot
                break
    return slots


def _anchors(
    old: list[NotebookNode], new: list[NotebookNode], slots: dict[int, int]
) -> dict[int, int]:
    """Cells of `old` that can be recognised in `new`, in the same order."""
    new_words = [_words(cell) for cell in new]

    def likest(n: int) -> int | None:
        words = _words(old[n])
        shared = [len(words & other) / (len(words | other) or 1) for other in new_words]
        others = [m for m in range(len(new)) if m not in slots.values() and shared[m] >= 0.4]
        # A resemblance counts only between the same two exercises.
        low = max((slot for at, slot in slots.items() if at < n), default=-1)
        high = min((slot for at, slot in slots.items() if at > n), default=len(new))
        alike = [m for m in others if low < m < high and new[m].cell_type == old[n].cell_type]
        return max(alike, key=shared.__getitem__, default=None)

    guesses = [slots[n] if n in slots else likest(n) for n in range(len(old))]
    matcher = SequenceMatcher(None, guesses, list(range(len(new))), autojunk=False)
    runs = matcher.get_matching_blocks()
    return {start + k: to + k for start, to, size in runs for k in range(size)} | slots


def _words(cell: NotebookNode) -> set[str]:
    return set(re.findall(r"\w+", cell.source.lower()))
