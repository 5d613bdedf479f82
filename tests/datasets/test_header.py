import pytest

from tests.datasets.files import pairs, refusal, texts, write

BODY = "Loved it,5\nToo cold,1\n"
TWO = [("Loved it", 1), ("Too cold", -1)]


@pytest.mark.parametrize(
    "top",
    ["", "0,1\n", "Reviews\ntext,stars\n", "Reviews,\n,\ntext,stars\n", "Export\n\ntext,stars\n"],
)
def test_what_may_stand_above_the_reviews(tmp_path, top):
    assert pairs(write(tmp_path, top + BODY)) == TWO


def test_a_review_that_says_comment_is_not_a_header(tmp_path):
    assert pairs(write(tmp_path, "Comment,4\n" + BODY)) == [("Comment", 1), *TWO]


def test_full_rows_above_a_header_are_not_dropped_unasked(tmp_path):
    path = write(tmp_path, "Shop,Leeds\ntext,stars\n" + BODY)
    assert "header=2" in refusal(path)
    assert pairs(path, header=2) == TWO
    assert "line 9" in refusal(path, header=9)


def test_an_unfamiliar_header_is_not_a_review(tmp_path):
    path = write(tmp_path, "Meinung,Sterne\n" + BODY)
    assert 'text="Meinung"' in refusal(path, labelled=False)
    assert pairs(path, text="Meinung", rating="Sterne") == TWO


def test_an_unfamiliar_header_over_an_index(tmp_path):
    path = write(tmp_path, ",Meinung,Sterne\n0,Loved it,5\n1,Too cold,1\n")
    assert 'text="Meinung"' in refusal(path, labelled=False)


def test_a_first_line_that_could_be_either(tmp_path):
    path = write(tmp_path, "Superb\nToo cold\n")
    assert "header=0" in refusal(path, labelled=False)
    assert texts(path, header=0) == ["Superb", "Too cold"]
    assert texts(path, header=1, text=0) == ["Too cold"]


def test_a_surveys_question_is_not_taken_for_a_review(tmp_path):
    path = write(tmp_path, "What did you think of your order?\nIt came cold.\nLoved it.\n")
    assert "header=1" in refusal(path, labelled=False)
    assert texts(path, header=1, text=0) == ["It came cold.", "Loved it."]


@pytest.mark.parametrize("top", ["text,stars", "\ufefftext,stars", '\ufeff"text","stars"'])
def test_files_joined_end_to_end(tmp_path, top):
    path = write(tmp_path, f"{top}\n{BODY}" * 2)
    assert pairs(path) == TWO * 2
    assert len(texts(path)) == 4


def test_a_title_that_says_reviews_is_not_the_header(tmp_path):
    assert "header=3" in refusal(write(tmp_path, f"Report,Reviews\nShop,Acme\ntext,stars\n{BODY}"))
