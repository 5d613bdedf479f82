import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import reviewlib as rl
from reviewlib.datasets.unquoted import LINES_TO_WEIGH
from tests.datasets.files import pairs, refusal, texts, write

TWO = [("Great, really", 1), ("Bad", -1)]


@pytest.mark.parametrize(
    "content",
    [
        'text,stars\n"Great, really",5\nBad,1\n',
        '\ufefftext,stars\r\n"Great, really",5\r\nBad,1',
        'text,stars\r"Great, really",5\rBad,1\r',
        "text;stars\nGreat, really;4,5\nBad;1,0\n",
        "text|stars\nGreat, really|5\nBad|1\n",
        "text\tstars\nGreat, really\t5\nBad\t1\n",
        'text\tstars\n"Great, really"\t5\nBad\t1\n',
        '"text"\t"stars"\n"Great, really"\t5\n"Bad"\t1\n',
        "sep=;\ntext;stars\nGreat, really;5\nBad;1\n",
        'stars, text\n5, "Great, really"\n1, Bad\n',
        '\n\ntext,stars\n\n"Great, really",5\n,\n  \nBad,1\n\n',
        'text,stars\n"Great, really",5,\nBad,1,\n',
        'text,stars,\n"Great, really",5\nBad,1\n',
        ',text,stars\n0,"Great, really",5\n1,Bad,1\n',
    ],
)
def test_dialects(tmp_path, content):
    assert pairs(write(tmp_path, content)) == TWO


@pytest.mark.parametrize(
    "written",
    [
        ['"Great" it is not', "Plain"],
        ['"Never closed', "Plain", 'A 12"'],
        ['"Wrapped"', "Plain", "Plain"],
        ['"Wrapped, too"', 'A 12" pizza', "Plain"],
        ["Plain"] * (LINES_TO_WEIGH + 1) + ['"Late', "Plain"],
        ["Plain"] * 50 + ['"Wrapped at the very end"'],
        ['A 12" pizza'] + ["Plain"] * LINES_TO_WEIGH + ['"Wrapped, too"', '"Never closed'],
        ["Next\x85line\u2028and\x0cpage", "None", "N/A", "", "nul\0"],
    ],
)
def test_unquoted_tabs_keep_every_character(tmp_path, written):
    content = "id\treview_body\tstar_rating\n" + "".join(f"x\t{text}\t5\n" for text in written)
    assert pairs(write(tmp_path, content, "a.tsv")) == [(text, 1) for text in written]


def test_quoting_that_starts_late_is_noticed(tmp_path):
    path = write(
        tmp_path, "text\tstars\n" + "Plain\t5\n" * (LINES_TO_WEIGH + 1) + '"Say ""hi"""\t1\n'
    )
    assert pairs(path)[-1] == ('Say "hi"', -1)


@given(
    written=st.lists(st.text('ab ,;|\t"\n\ré', max_size=8), min_size=1, max_size=5),
    delimiter=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_csv_writes_is_read_back(tmp_path_factory, written, delimiter, quoting):
    content = io.StringIO()
    rows = [("stars", "text", "id"), *((5, text, "x") for text in written)]
    csv.writer(content, delimiter=delimiter, quoting=quoting).writerows(rows)
    path = write(tmp_path_factory.mktemp("round"), content.getvalue())
    assert texts(path) == written


def test_quotes_never_merge_rows_in_silence(tmp_path):
    path = write(tmp_path, 'text,stars\n"Love it,5\nSize 12",1\n')
    assert "Lines 2 to 3" in refusal(path)
    assert pairs(path, quoting="none") == [('"Love it', 1), ('Size 12"', -1)]
    assert pairs(path, quoting="csv") == [("Love it,5\nSize 12", -1)]


def test_a_number_between_commas_in_prose_hides_no_row(tmp_path):
    text = "Size 6, 130\nA win!"
    assert pairs(write(tmp_path, f'text,stars\n"{text}",5\n')) == [(text, 1)]
    for top in "text, stars\n", "Fine, 4\n" * 3:
        assert "separate rows" in refusal(write(tmp_path, top + '"Love it, 5\nSize 12", 1\n'))


def test_the_clothing_reviews_as_pandas_saves_them(tmp_path):
    reviews = rl.load_clothing_reviews()
    assert texts(write(tmp_path, reviews.to_csv(index=False))) == list(reviews["text"])


def test_an_unclosed_quote_names_its_line(tmp_path):
    message = refusal(write(tmp_path, 'text,stars\n"Two\nlines",5\n"Open,5\nBad,1\n'))
    assert "Line 4 opens" in message
    assert 'quoting="none"' in message


@pytest.mark.parametrize("row", ["5,Good, cheap,", "5,Good,x,y", "5,Good"])
def test_a_ragged_row_is_refused(tmp_path, row):
    assert "Line 3 has" in refusal(write(tmp_path, f"stars,text,note\n1,Bad,x\n{row}\n"))


def test_a_long_review(tmp_path):
    text = "word " * 100_000
    assert pairs(write(tmp_path, f"text,stars\n{text},5\n")) == [(text, 1)]


def test_a_named_delimiter(tmp_path):
    assert pairs(write(tmp_path, "text~stars\nGreat, really~5\nBad~1\n"), delimiter="~") == TWO
    assert pairs(write(tmp_path, "Great, really\t5\nBad\t1\n"), delimiter="tab") == TWO


@pytest.mark.parametrize("top", ["", "text\n"])
def test_one_column_keeps_its_commas(tmp_path, top):
    written = ["Great, loved it all.", "Bad, not good", '"Fine" at best, really']
    assert texts(write(tmp_path, top + "\n".join(written), "a.txt")) == written


def test_one_column_with_line_breaks(tmp_path):
    content = 'text\n"Two\nlines"\n""\nLast\n'
    assert texts(write(tmp_path, content, "a.csv")) == ["Two\nlines", "", "Last"]
    assert "Lines 2 to 3" in refusal(write(tmp_path, content, "a.txt"), labelled=False)


def test_the_first_batch_does_not_wait_for_the_end_of_the_file(tmp_path):
    rows = "".join(f'A {n}" pizza\t5\n' for n in range(5 * LINES_TO_WEIGH))
    path = write(tmp_path, gzip.compress(f"text\tstars\n{rows}".encode())[:-100], "a.tsv.gz")
    batches = rl.read_reviews(path, batch_size=1000)
    assert list(next(batches)["text"][:2]) == ['A 0" pizza', 'A 1" pizza']
    with pytest.raises(ValueError, match="cut short"):
        list(batches)


@pytest.mark.parametrize("size", [3, 10, 40, 200])
def test_real_prose_does_not_hide_the_delimiter(tmp_path, size):
    """General sniffers go wrong on files like these."""
    reviews = rl.load_clothing_reviews().sample(size, random_state=size)[["text", "stars"]]
    for delimiter in ",;\t|":
        for header in True, False:
            content = reviews.to_csv(sep=delimiter, header=header, index=False)
            assert texts(write(tmp_path, content)) == list(reviews["text"])
    lines = [" ".join(text.split()) for text in reviews["text"]]
    assert texts(write(tmp_path, "\n".join(lines), "a.txt")) == lines
