import json

import pandas as pd
import pytest

from reviewlib.datasets.reader import read_with_source
from tests.datasets.files import pairs, refusal, texts, write

RECORDS = [{"text": "Good", "stars": 5}, {"text": "Bad", "stars": 1}]
TWO = [("Good", 1), ("Bad", -1)]


def lines(records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_layouts_of_pandas(tmp_path, orient, indent):
    content = pd.DataFrame(RECORDS).to_json(orient=orient, indent=indent)
    assert pairs(write(tmp_path, content, "a.json")) == TWO


@pytest.mark.parametrize(
    "document",
    [
        {"count": 2, "links": [{"url": "x"}], "reviews": RECORDS},
        {"data": {"reviews": RECORDS}},
        {"result": {"name": "Shop", "rating": 4.2, "reviews": RECORDS}, "status": "OK"},
        {"text": ["Good", "Bad"], "stars": [5, 1]},
    ],
)
def test_other_layouts(tmp_path, document):
    assert pairs(write(tmp_path, json.dumps(document), "misnamed.txt")) == TWO


def test_one_record_with_a_list_inside(tmp_path):
    path = write(tmp_path, lines([RECORDS[0] | {"images": [{"url": "x"}]}]), "a.jsonl")
    assert pairs(path) == TWO[:1]


def test_a_list_of_texts(tmp_path):
    assert texts(write(tmp_path, '["Good", "Bad"]', "a.json")) == ["Good", "Bad"]


def test_absent_and_null_texts_are_kept(tmp_path):
    path = write(tmp_path, lines([{"stars": 5}, {"stars": 1, "text": None}, RECORDS[0]]))
    assert pairs(path) == [("", 1), ("", -1), ("Good", 1)]


def test_source_keeps_late_keys_and_spelling(tmp_path):
    late = '\n{"text": "x", "stars": 5.0, "price": 1.10, "style": {"size": 1.5}}'
    _, source = read_with_source(write(tmp_path, lines(RECORDS * 1500) + late))
    assert list(source.iloc[0]) == ["Good", "5", "", ""]
    assert list(source.iloc[-1]) == ["x", "5.0", "1.10", '{"size": 1.5}']


@pytest.mark.parametrize("first", ["text", "sentence"])
def test_a_text_key_that_changes_late(tmp_path, first):
    path = write(tmp_path, lines([{first: "Good"}] * 3000 + [{"review": "Bad"}]))
    assert '"review"' in refusal(path, labelled=False)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lines(RECORDS) + '\n\n{"text": "cut', "Line 4 is not valid JSON"),
        (lines(RECORDS) + "\n7", "Line 3 is not an object"),
        (lines([*RECORDS, {"text": "\ud83d", "stars": 5}]), "half of a character"),
        (lines([{"review": RECORDS[0]}] * 2), "lists or objects"),
        (lines(RECORDS * 600 + [{"text": ["Good"], "stars": 5}]), "lists or objects"),
        (json.dumps({"train": RECORDS, "test": RECORDS}), 'Both "train" and "test"'),
        ('{"text": ["Good"], "stars": [5, 1]}', "differ in length"),
        ('{"columns": ["text"], "data": [["Good", 5]]}', "in length"),
        ("[" * 100_000, "unreadable"),
        ("[]", "no reviews"),
        ("{'text': 'Good'}\n{'text': 'cut", "Line 2 is not valid"),
        ("{'text': 'Good'}\n{'text': open('x')}", "plain values"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(tmp_path, content, cause):
    assert cause in refusal(write(tmp_path, content, "a.json"))


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
@pytest.mark.parametrize("join", [repr, lambda records: "\n".join(map(repr, records))])
def test_records_as_python_prints_them(tmp_path, name, join):
    records = [{"text": 'It\'s "ok"', "stars": 5.0, "new": True, 3: None}, RECORDS[1]]
    assert pairs(write(tmp_path, join(records), name)) == [('It\'s "ok"', 1), ("Bad", -1)]


def test_a_title_that_first_appears_late_is_not_used(tmp_path):
    path = write(tmp_path, lines(RECORDS * 1500 + [RECORDS[0] | {"title": "Late"}]))
    assert len(pairs(path)) == 3001
