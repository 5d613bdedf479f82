"""What the build and the page's scripts add for a reader: terms, search, formulas and figures."""

import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from reviewlib.site import blocks, equations, glossary

GLOSSARY = """
<p><strong>Hinge loss.</strong> A loss.</p>
<p><strong>Loss.</strong> A cost. <!-- link: loss --></p>
<p><strong>Recall.</strong> A rate. <!-- link: TPR, the [recall] --></p>
<p><strong>Prior.</strong> A belief. See <a href="17.html">chapter 17</a>.</p>"""


def soup(html):
    return BeautifulSoup(html, "html.parser")


@pytest.mark.parametrize(
    ("html", "links"),
    [
        ("<p>Hinge loss, hinge loss, a loss, a loss.</p>", ["Hinge loss", "loss"]),
        ("<p>Recall that the recall is the TPR.</p>", ["recall"]),
        ("<p>Prior to this, a glossy tpr was lossless.</p>", []),
        ("<p>The <strong>prior</strong> is a belief.</p>", ["prior"]),
        ('<h2>loss</h2><p><code>loss</code><em>loss</em><i class="math">loss</i></p>', []),
        ("<blockquote>a loss</blockquote><details>a loss</details><!-- loss -->", []),
    ],
)
def test_a_term_is_linked_once_and_only_in_its_own_sense(html, links):
    page = soup(html)
    glossary.link_terms(page, "17.html", glossary.read_entries(soup(GLOSSARY)))
    assert [link.text for link in page.select("a.term")] == links
    assert len([card.extract() for card in page.select(".definition")]) == len(links)
    assert page.text == soup(html).text


@pytest.mark.parametrize(
    ("tex", "pieces"),
    [
        (r"a = b + c, \qquad d \tag{1.2}", ["a", "{}= b", "{}+ c,", "d"]),
        (r"a = - \frac{b + c}{d} (e - f)", ["a", "{}=", r"{}- \frac{b + c}{d} (e - f)"]),
        (r"\begin{aligned} a \\[2pt] b &= c, & d & \end{aligned}", ["b", "{}= c,", "d"]),
        (r"\left| a + b \right| < c", [r"\left| a + b \right| < c"]),
        (r"\begin{cases} a = b \\ c \end{cases}", [r"\begin{cases} a = b \\ c \end{cases}"]),
    ],
)
def test_an_equation_may_break_only_outside_its_brackets(tex, pieces):
    page = soup('<div class="math"></div>')
    page.div.string = rf"\[{tex}\]"
    equations.wrap_equations(page)
    assert re.findall(r"\\displaystyle +(.*?) +\\\)", page.select(".formula")[-1].text) == pieces
    assert page.text.endswith("(1.2)") == ("tag" in tex)


def test_a_task_is_framed_from_its_heading_to_its_solution():
    page = soup("<h3>Problem 5.1: Why?</h3><p>Show it.</p><details>So.</details><p>Next</p>")
    blocks.frame_tasks(page)
    assert page.select_one(".task-problem").text == "Problem 5.1: Why?Show it.So."


def test_a_definition_shows_on_hover_and_on_focus(visit):
    page = visit("05_pegasos")
    term, card = page.locator("a.term[href$='hinge-loss']"), page.get_by_role("tooltip")
    term.hover()
    expect(card).to_contain_text("falls short of 1")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    term.focus()
    expect(card.locator("mjx-container").first).to_be_visible()
    page.keyboard.press("Enter")
    expect(page.locator(":target")).to_contain_text("Hinge loss.")


def test_a_search_lists_definitions_first_and_opens_at_the_place(visit, address):
    page = visit("glossary")
    assert not any(re.search("passages|searchindex", url) for url in page.requested)
    page.keyboard.press("Control+k")
    results = page.locator(".search-results a")
    for query, first in [
        ("regularization", "Regularisation"),
        ("overfit", "Overfitting"),
        ("BER", "Balanced error rate"),
    ]:
        page.get_by_role("searchbox").fill(query)
        expect(results.first.locator("strong")).to_have_text(first)
    assert {word.lower() for word in results.locator("mark").all_inner_texts()} <= {"ber", "bers"}
    page.locator(".search-results .found-text").first.click()
    expect(page.locator(":target")).to_contain_text("BER")
    expect(page.locator(":target")).to_be_in_viewport()
    page.goto(f"{address}search.html?q=<img src=x> zorp")
    expect(page.get_by_role("status")).to_contain_text("Nothing in the book matches “<img src=x>")


def test_formulas_are_read_aloud_but_are_not_tab_stops(visit):
    page = visit("05_pegasos")
    assert page.locator("mjx-container[tabindex='0']").count() == 0
    assert page.locator("mjx-container").count() == page.locator("mjx-container math").count() > 50


def test_opened_quiz_answers_differ_in_shape(visit):
    page = visit("05_pegasos")
    mark = "option => getComputedStyle(option.firstElementChild, '::before').content"
    options = [page.locator(f".option.{kind}").first for kind in ("right", "wrong")]
    assert options[0].evaluate(mark) == options[1].evaluate(mark)
    for option in options:
        option.locator("summary").click()
    assert [option.evaluate(mark) for option in options] == ['"✓"', '"✕"']


def test_on_a_phone_a_tap_defines_a_term_enlarges_a_figure_and_closes_the_drawer(phone, address):
    phone.goto(f"{address}chapters/12_ranking.html")
    phone.locator("a.term").first.tap()
    expect(phone.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
    phone.locator("article h1").tap()
    expect(phone.get_by_role("tooltip")).to_be_hidden()

    phone.get_by_role("button", name="Enlarge the figure").first.tap()
    assert phone.locator(".figure-viewer img").bounding_box()["width"] > 1.4 * 390
    phone.get_by_role("button", name="Close", exact=True).tap()

    phone.locator(".secondary-toggle").tap()
    phone.get_by_role("dialog").get_by_role("link", name="Quiz").tap()
    expect(phone.get_by_role("dialog")).to_be_hidden()
    expect(phone.locator("#quiz h2")).to_be_in_viewport()
