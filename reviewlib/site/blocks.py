"""Marks up what notebooks can only write as plain Markdown: tasks, callouts and quiz answers."""

import re

from bs4 import BeautifulSoup, NavigableString, Tag

_TASK_PARTS = ".tag_exercise, .tag_hint, .tag_solution, details"


def frame_tasks(page: BeautifulSoup) -> None:
    """Frame each exercise or problem, from its heading to its solution."""
    for heading in page.select("h2, h3, h4"):
        title = heading.contents[0]
        if not isinstance(title, NavigableString):
            continue
        if named := re.match(r"((Exercise|Problem) [\w.]+)(: |$)", title):
            label = page.new_tag("span", attrs={"class": "task-label"}, string=named[1])
            label.append(page.new_tag("span", attrs={"class": "visually-hidden"}, string=named[3]))
            title.replace_with(label, title[named.end() :])
            parts = [part for part in heading.next_siblings if isinstance(part, Tag)]
            ends = [i + 1 for i, part in enumerate(parts) if part.css.match(_TASK_PARTS)]
            frame = page.new_tag("div", attrs={"class": f"task task-{named[2].lower()}"})
            heading.wrap(frame).extend(parts[: max(ends, default=len(parts))])


def label_chapter(page: BeautifulSoup) -> None:
    for number in page.select("h1 > .section-number"):
        number.string = f"Chapter {number.get_text().strip('. ')} "


def align_numbers(page: BeautifulSoup) -> None:
    """Digits line up on the right, but the theme sets every table to the left."""
    for table in page.select("table.dataframe"):
        if not any(re.search("[a-z]{2}", cell.get_text()) for cell in table.select("td")):
            table["class"] = "dataframe numbers"


def mark_callouts(page: BeautifulSoup) -> None:
    """A quotation that starts in bold is a callout. Any other quotes a review."""
    for name in page.select("blockquote:not(.cell *) > div > p:first-child > strong"):
        if name.previous_sibling is None and (quotation := name.find_parent("blockquote")):
            quotation["class"] = "callout"


def mark_folds(page: BeautifulSoup) -> None:
    for fold in page.select("details:has(> summary)"):
        summary, first = fold.select("summary")[0], fold.select_one(":scope > p")
        text = first.contents[0] if first and first.contents else None
        if re.match(r"(The |Worked )?solution", summary.get_text(), re.IGNORECASE):
            fold["class"] = "worked"
        elif isinstance(text, NavigableString) and (verdict := re.match(r"(Right|No)\.", text)):
            fold["class"] = "option right" if verdict[1] == "Right" else "option wrong"
            text.replace_with(page.new_tag("strong", string=verdict[0]), text[verdict.end() :])
