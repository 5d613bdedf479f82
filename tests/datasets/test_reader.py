import csv
import gzip
import io
import json
import tracemalloc
from collections import Counter

import pandas as pd
import pytest

import reviewlib as rl
from reviewlib.datasets import reader, unquoted
from reviewlib.datasets.reader import read_reviews, read_with_source
from tests.datasets.files import pairs, refusal, write

TEXTS = ['Say "hi", twice', "Two\nlines", "None", "", "Crème brûlée 🍮"]
WRITERS = {
    "csv": lambda table, file: table.to_csv(file, index=False),
    "tsv": lambda table, file: table.to_csv(file, index=False, sep="\t"),
    "json": lambda table, file: table.to_json(file, orient="records"),
    "jsonl": lambda table, file: table.to_json(file, orient="records", lines=True),
    "parquet": lambda table, file: table.to_parquet(file, index=False),
    "xlsx": lambda table, file: table.to_excel(file, index=False),
}


def save(folder, kind, copies=1):
    table = pd.DataFrame({"id": "007", "Review": TEXTS * copies, "Stars": [1, 2, 3, 4, 5] * copies})
    file = io.BytesIO()
    WRITERS[kind.removesuffix(".gz")](table, file)
    content = gzip.compress(file.getvalue()) if kind.endswith(".gz") else file.getvalue()
    return write(folder, content, f"reviews.{kind}")


@pytest.fixture(params=[kind + end for kind in WRITERS for end in ("", ".gz")])
def kind(request):
    return request.param


def test_every_format(tmp_path, kind):
    reviews, source = read_with_source(save(tmp_path, kind))
    stars = [1, 2, 3, 4, 5]
    assert reviews.to_dict("list") == {"text": TEXTS, "label": [-1, -1, -1, 1, 1], "stars": stars}
    assert source.to_dict("list") == {"id": ["007"] * 5, "Review": TEXTS, "Stars": list("12345")}


def test_batches_add_up_to_a_whole_read(tmp_path, kind):
    path = save(tmp_path, kind, copies=5 if "xlsx" in kind else 500)
    whole = read_reviews(path)
    size = len(whole) // 3
    batches = list(read_reviews(path, batch_size=size))
    assert [len(batch) for batch in batches] == [size, size, size, len(whole) - 3 * size]
    pd.testing.assert_frame_equal(pd.concat(batches), whole)


@pytest.mark.parametrize("kind", ["tsv.gz", "jsonl", "parquet"])
def test_batches_take_flat_memory(tmp_path, kind, monkeypatch):
    monkeypatch.setattr(unquoted, "LINES_TO_WEIGH", 1000)  # so that both files fill that buffer

    def peak(copies):
        path = save(tmp_path, kind, copies)
        tracemalloc.start()
        count = sum(map(len, read_reviews(path, batch_size=500)))
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert count == 5 * copies
        return size

    assert peak(600) * 1.5 > peak(3600)


def test_the_size_limit_counts_unpacked_bytes_and_spares_batches(tmp_path, kind, monkeypatch):
    path = save(tmp_path, kind, copies=200)
    monkeypatch.setattr(reader, "MAX_BYTES", 15_000)
    assert "past the limit" in refusal(path)
    assert sum(map(len, read_reviews(path, batch_size=300))) == 1000


def test_the_row_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "MAX_ROWS", 5)
    assert len(read_reviews(save(tmp_path, "csv"))) == 5
    assert "limit of 5 rows" in refusal(save(tmp_path, "csv", copies=2))


def test_source_stays_in_step_and_keeps_repeated_names(tmp_path):
    path = write(tmp_path, "x,x,text,stars\n1,2,Unrated,\n03,4.0,Good,5\n")
    reviews, source = read_with_source(path, drop_unrated=True)
    assert list(reviews["text"]) == ["Good"]
    assert list(source.iloc[0].items()) == [
        ("x", "03"),
        ("x", "4.0"),
        ("text", "Good"),
        ("stars", "5"),
    ]


@pytest.mark.parametrize("kind", ["csv.gz", "parquet", "xlsx"])
def test_a_download_that_was_cut_short(tmp_path, kind):
    path = save(tmp_path, kind, copies=100)
    path.write_bytes(path.read_bytes()[:-30])
    assert "cut short" in refusal(path)


def test_parquet_with_a_damaged_page(tmp_path):
    path = save(tmp_path, "parquet")
    path.write_bytes(b"PAR1" + b"\xff" * 20 + path.read_bytes()[24:])
    assert "damaged" in refusal(path)


def test_parquet_text_stored_as_bytes(tmp_path):
    table = pd.DataFrame({"text": ["Café".encode(), None], "stars": [5, 1], "photo": b"\xff"})
    table.to_parquet(tmp_path / "a.parquet")
    assert pairs(tmp_path / "a.parquet") == [("Café", 1), ("", -1)]
    assert "not UTF-8" in refusal(tmp_path / "a.parquet", text="photo")


def test_bytes_that_are_not_utf8(tmp_path):
    path = write(tmp_path, ("text,stars\n" + "Good,5\n" * 5000 + "Café,1\n").encode("cp1252"))
    assert "not utf-8 text near" in refusal(path)
    assert r"Good,5\nCaf\xe9,1" in refusal(path)
    assert "not ascii text" in refusal(path, encoding="ascii")
    assert pairs(path, encoding="cp1252")[-1] == ("Café", -1)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
@pytest.mark.parametrize("content", ["Très bon\t5\n", '{"text": "Très bon", "stars": 5}'])
def test_unicode_in_any_form(tmp_path, mark, encoding, content):
    path = write(tmp_path, (mark + content).encode(encoding))
    assert pairs(path) == pairs(path, encoding=encoding) == [("Très bon", 1)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf", "is empty"),
        (b"\n \n", "is empty"),
        (b"text,stars\n", "no reviews"),
        (b"\xd0\xcf\x11\xe0", "Excel workbook"),
    ],
)
def test_files_with_nothing_to_read(tmp_path, content, cause):
    message = refusal(write(tmp_path, content))
    assert message.startswith("reviews.csv: ")
    assert cause in message


def test_paths_that_are_no_review_file(tmp_path):
    assert "folder" in refusal(tmp_path)
    with pytest.raises(FileNotFoundError, match="no file called"):
        read_reviews(tmp_path / "absent.csv", batch_size=5)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("encoding", "klingon"),
        ("delimiter", "::"),
        ("quoting", 3),
        ("header", -1),
        ("batch_size", 0),
        ("scale", "5-1"),
        ("scale", "big"),
    ],
)
def test_bad_arguments(tmp_path, name, value):
    assert f"not a valid {name}" in refusal(save(tmp_path, "csv"), **{name: value})


def records_by_the_book(path, facts):
    """The file as its description says to read it, with nothing detected."""
    opener = gzip.open if "gzip" in facts["format"] else open
    with opener(path, "rt", encoding=facts["encoding"], newline="") as file:
        if "JSON" in facts["format"]:
            return list(map(json.loads, file))
        rows = list(
            csv.reader(
                file,
                delimiter="," if path.suffix == ".csv" else "\t",
                quoting=csv.QUOTE_NONE if "no quoting" in facts["format"] else csv.QUOTE_MINIMAL,
            )
        )
    names = rows.pop(0) if facts["has_header"] else range(len(rows[0]))
    return [dict(zip(names, row)) for row in rows if row]


def test_real_files_text_for_text(test_data):
    folder = test_data / "review-files"
    for facts in json.loads((folder / "expected.json").read_text(encoding="utf-8")):
        path = folder / facts["file"]
        reviews = read_reviews(path)
        records = records_by_the_book(path, facts)
        assert len(reviews) == facts["rows"]
        assert list(reviews["text"]) == [r.get(facts["text_column"], "") for r in records]
        ratings = [float(r[facts["rating_or_label_column"]]) for r in records]
        assert Counter(ratings) == {float(k): n for k, n in facts["label_counts"].items()}
        if max(ratings) > 1:
            assert list(reviews["stars"]) == ratings
        assert list(reviews["label"] == 1) == [r > (3 if max(ratings) > 1 else 0) for r in ratings]


def test_the_course_files(test_data):
    folder = test_data / "course-data"
    for part, expected in zip(["train", "val", "test"], rl.load_course_reviews(folder)):
        reviews = read_reviews(folder / f"reviews_{part}.tsv", encoding="latin-1")
        pd.testing.assert_frame_equal(reviews, expected)
