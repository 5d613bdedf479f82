import pytest

from reviewlib.datasets.reader import read_reviews
from tests.datasets.files import pairs, refusal, write


@pytest.fixture
def column(tmp_path):
    def make(name, *cells):
        rows = "".join(f"Some text\t{cell}\n" for cell in cells)
        return write(tmp_path, f"text\t{name}\n{rows}", "a.tsv")

    return make


def labels(path, **options):
    return list(read_reviews(path, **options)["label"])


@pytest.mark.parametrize("name", ["label", "rating"])
@pytest.mark.parametrize(
    "cells",
    [
        ("1", "-1"),
        ("+1", "−1"),
        ("1.0", "0.0"),
        (" Positive", "NEGATIVE."),
        ("TRUE", "FALSE"),
        ("4", "3"),
        ("3,5", "1"),
        ("4.0 out of 5 stars", "1 star"),
        ("5/5", "３"),
        ("★★★★☆", "⭐⭐"),
        ("⭐\ufe0f" * 4, "⭐\ufe0f"),
        ("🌟 🌟 🌟 🌟 🌟", "⭐\ufe0f⭐\ufe0f☆☆☆"),
        ("positive", "Neutral"),
        ("POS", "mixed"),
        ("5.0E+00", "2"),
    ],
)
def test_ways_to_say_positive_then_negative(column, name, cells):
    assert labels(column(name, *cells)) == [1, -1]


def test_a_lone_one_goes_by_the_name_of_its_column(column):
    assert labels(column("stars", "1")) == [-1]
    assert labels(column("label", "1")) == [1]


def test_another_scale(column):
    path = column("rating", "1", "5", "6", "10")
    assert 'Line 4 has "6"' in refusal(path)
    assert 'scale="1-10"' in refusal(path)
    reviews = read_reviews(path, scale="1-10")
    assert list(reviews["label"]) == labels(path, scale=10) == [-1, -1, 1, 1]
    assert list(reviews["stars"].iloc[[0, -1]]) == [1, 5]
    assert labels(column("target", "0", "2", "4"), scale="0-4") == [-1, -1, 1]


def test_a_stated_scale_is_believed(column):
    assert 'scale="1-10"' in refusal(column("rating", "4/10"))


@pytest.mark.parametrize("missing", ["", "N/A", "NaN", "-"])
def test_a_missing_rating(column, missing):
    path = column("stars", "5", missing, "1")
    assert "Line 3 has no value" in refusal(path)
    assert labels(path, drop_unrated=True) == [1, -1]
    assert "No row has" in refusal(column("stars", missing), drop_unrated=True)


def test_a_bad_rating_is_not_dropped_as_missing(column):
    assert '"about 5"' in refusal(column("stars", "5", "about 5"), drop_unrated=True)


@pytest.mark.parametrize(
    ("cells", "fix", "positive"),
    [
        (("2", "1", "1"), 'positive="2"', 2),
        (("1", "0", "-1"), 'positive="1"', "1"),
        (("Positive", "unsure", "negative"), 'positive="Positive"', "positive"),
        (("+", "-", "-"), 'positive="VALUE"', "+"),
    ],
)
def test_other_labels_need_the_positive_one_named(column, cells, fix, positive):
    path = column("label", *cells)
    assert fix in refusal(path)
    assert labels(path, positive=positive) == [1, -1, -1]
    assert 'never says "hapy"' in refusal(path, positive="hapy")


def test_rows_after_the_sample_cannot_change_the_meaning(column):
    path = column("label", *["1"] * 1500, "5")
    assert 'rating="label"' in refusal(path)
    assert labels(path, rating="label") == [-1] * 1500 + [1]


def test_a_label_beside_a_rating(column):
    assert list(read_reviews(column("label\tstars", "1\t5", "-1\t2"))["stars"]) == [5, 2]
    path = column("label\tstars", "1\t5", "-1\t4")
    assert "Line 3 is positive by one" in refusal(path)
    assert labels(path, rating="stars") == [1, 1]
    assert labels(path, label="label") == labels(path, label="label", rating="stars") == [1, -1]


def test_scale_is_for_the_rating_and_positive_for_the_label(column):
    reviews = read_reviews(column("label\tstars", "up\t10", "down\t1"), positive="up", scale=10)
    assert reviews[["label", "stars"]].to_numpy().tolist() == [[1, 5], [-1, 1]]


@pytest.mark.parametrize(
    ("name", "top"), [("rating", 2), ("stars", 3), ("rating", 4), ("label", 4)]
)
def test_many_ratings_that_stop_short_of_five_need_their_scale(column, name, top):
    ratings = list(range(1, top + 1))
    path = column(name, *ratings * 10)
    assert f'scale="1-{top}" if {top} is the best, or scale="1-5"' in refusal(path)
    assert labels(path, scale=top)[:top] == [1 if 2 * n > top + 1 else -1 for n in ratings]
    assert labels(path, scale="1-5")[:top] == [1 if n > 3 else -1 for n in ratings]


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2"] * 3,
        ["1", "2", "3", "4"] * 5,
        ["1/5", "4/5"] * 50,
        ["1", "4.5"] * 50,
        ["1"] * 100,
        ["1"] * 700 + ["2"] * 700 + ["5"],
    ],
    ids=["few", "few of four", "stated", "above four", "all alike", "sorted"],
)
def test_the_lack_of_a_five_is_not_always_doubtful(column, cells):
    stars = [float(cell.removesuffix("/5")) for cell in cells]
    assert list(read_reviews(column("rating", *cells))["stars"]) == stars


def test_a_doubtful_scale_stops_batches_too(column):
    with pytest.raises(ValueError, match="is above 4"):
        list(read_reviews(column("rating", *[1, 4] * 30), batch_size=10))


@pytest.mark.parametrize(
    "spelling",
    ["Rated {} out of 5 stars", "{},0 von 5 Sternen", "{} sur 5 étoiles", "{}-star", "{} - Fair"],
)
def test_ratings_as_shops_print_them(tmp_path, spelling):
    rows = "".join(f"Fine\t{spelling.format(n)}\n" for n in (5, 2))
    assert list(read_reviews(write(tmp_path, f"text\trating\n{rows}"))["stars"]) == [5, 2]


@pytest.mark.parametrize(
    "cells", [("FIVE", "TWO"), ("*****", "**"), ("Extremely Positive", "very_negative")]
)
def test_verdicts_in_words_and_signs(tmp_path, cells):
    path = write(tmp_path, "text,rating\nGood,{}\nBad,{}\n".format(*cells))
    assert pairs(path) == [("Good", 1), ("Bad", -1)]


@pytest.mark.parametrize(("low", "high"), [(0, 4), (-2, 2), (0, 5), (0, 10)])
def test_the_advised_scale_is_the_files_own(tmp_path, low, high):
    rows = "".join(f"Fine,{n}\n" for n in range(low, high + 1))
    assert f'scale="{low}-{high}"' in refusal(write(tmp_path, f"text,rating\n{rows}"))


def test_several_labels_may_be_positive(tmp_path):
    path = write(tmp_path, "text,label\nSuper,Excellent\nFine,good\nMeh,Poor\n")
    assert "several" in refusal(path)
    assert pairs(path, positive=["Excellent", "Good"]) == [("Super", 1), ("Fine", 1), ("Meh", -1)]
    assert 'never says "Exellent"' in refusal(path, positive=["Exellent", "Good"])
    assert "not a valid positive" in refusal(path, positive=[])


def test_a_zero_may_mean_unrated(tmp_path):
    assert "If 0 means unrated" in refusal(write(tmp_path, "text,stars\nGood,5\nUnread,0\n"))


def test_a_closing_average_is_not_a_review(tmp_path):
    rows = "text,stars\nGood,5\nBad,1\nFine,4.5\n"
    path = write(tmp_path, rows + "Average,3.4\n")
    assert "average" in refusal(path)
    assert len(pairs(path, rating="stars")) == 4
    assert len(pairs(write(tmp_path, rows + "So so,3.4\nFair,3.7\n"))) == 5


@pytest.mark.parametrize("cell", ["*", "***", "5%"])
def test_a_mark_among_numbers_is_no_rating(tmp_path, cell):
    assert "Line 4 has" in refusal(write(tmp_path, f"text,stars\nGood,5\nBad,1\nOdd,{cell}\n"))


def test_an_asterisk_among_labels_is_not_a_one(tmp_path):
    path = write(tmp_path, "text,label\nGood,1\nBad,0\nOdd,*\n")
    assert "Line 4 has" in refusal(path)
    assert pairs(path, positive=1) == [("Good", 1), ("Bad", -1), ("Odd", -1)]


def test_percentages(tmp_path):
    path = write(tmp_path, "text,rating\nGood,90%\nBad,4%\n")
    assert pairs(path, scale="0-100") == [("Good", 1), ("Bad", -1)]
