import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import reviewlib as rl
from reviewlib.analyzer import model as model_module
from reviewlib.analyzer.storage import model_to_json

# Trained on the sentences of `made_up_reviews`. Never rewrite it: it stands for readers' own files.
VERSION_1 = Path(__file__).with_name("model_v1.json")
PIECES = [
    "not",
    "Good",
    "is",
    "a",
    "buy",
    " ",
    " ",
    "\n",
    "\xa0",
    ".",
    "5",
    "<br>",
    "&lt;",
    "İΣ",
    "…",
    "😡",
]
TEXTS = st.lists(st.sampled_from(PIECES)).map("".join) | st.text(max_size=20)


@pytest.fixture(scope="module")
def model():
    return rl.load_model(VERSION_1)


def test_a_version_1_model_predicts_as_it_did_when_saved(model):
    texts = ["The lamp is not good.", "The lamp is not good.", "It works<br />well"]
    found = model.predict(pd.DataFrame({"text": texts, "title": ["", "A good buy", "Five Stars"]}))
    assert found["predicted_label"].tolist() == [-1, 1, 1]
    assert found["score"].tolist() == pytest.approx([-1.495195, 4.627938, 1.569061])
    assert found["predicted_stars"].tolist() == pytest.approx([2.592508, 3.924278, 4.075466])


def test_a_version_1_model_reads_entities_as_it_did_and_phone_text_as_plain(model):
    spelt_out, unknown, typed, plain = model.predict(
        ["not good&hellip;", "not zorp", "“not” good…", '"not" good...']
    )["score"]
    assert (spelt_out, typed) == pytest.approx((unknown, plain))


def test_a_new_model_reads_phone_text_and_entities_as_plain(analysis):
    scores = analysis.model.predict(["not good...", "not good…", "not good&hellip;"])["score"]
    assert json.loads(model_to_json(analysis.model))["version"] == 2
    assert scores.nunique() == 1


def test_a_dictionary_of_columns_is_a_table(model):
    columns = {"text": ["not good", "is lovely"], "title": ["", "A good buy"]}
    pd.testing.assert_frame_equal(model.predict(columns), model.predict(pd.DataFrame(columns)))
    with pytest.raises(ValueError, match="no column called 'text'"):
        model.predict({"review": ["not good"]})


def test_the_documented_rule_gives_the_score(model):
    linear = json.loads(VERSION_1.read_text(encoding="utf-8"))["titled"]["label"]
    in_title = {"good", "buy", "good buy"}
    anywhere = in_title | {"not", "not good"}
    score = linear["offset"] + sum(linear["weights"].get(term, 0) for term in anywhere)
    score += sum(linear["title_weights"].get(term, 0) for term in in_title)
    assert model.explain("not good", "Good buy").score == pytest.approx(score)


@given(TEXTS, TEXTS)
def test_one_review_is_explained_as_it_is_scored_in_bulk(model, analysis, text, title):
    for either in model, analysis.model:
        why = either.explain(text, title)
        row = either.predict(pd.DataFrame({"text": [text], "title": [title]})).iloc[0]
        names = "predicted_label", "probability", "score", "predicted_stars", "note"
        explained = why.label, why.probability, why.score, why.stars, why.note
        assert explained == pytest.approx(tuple(map(row.get, names)))


def test_the_model_says_when_it_cannot_tell_or_has_seen_the_review(reviews):
    long = reviews.assign(text=reviews["text"] + " came on Monday")
    model = rl.analyze(long).model
    texts = ["The lamp was empty. Total scam!", "", long["text"][0].upper(), "The rug is lovely"]
    assert model.predict(texts)["note"].tolist() == ["cannot tell"] * 2 + ["seen in training", ""]
    assert "stars" not in str(model.explain(texts[0]))
    assert "trained on this review" in str(model.explain(texts[2]))


def test_a_blank_review_gets_the_usual_odds_and_a_stated_rating_is_named(analysis):
    assert analysis.model.predict(["", "zorp"])["probability"].tolist() == pytest.approx([0.6] * 2)
    assert "rating was taken out" in str(analysis.model.explain("One star"))
    assert analysis.model.explain("The rug is lovely").warnings == []


def test_a_version_1_model_keeps_its_own_cleaning(model):
    assert [word.written for word in model.explain("5 stars", "Rated 5").text] == ["5", "stars"]
    assert [word.written for word in model.explain("", "Rated 5").title] == ["Rated", "5"]


def test_a_row_is_scored_alike_in_any_company(model, reviews, monkeypatch):
    together = model.predict(reviews)
    monkeypatch.setattr(model_module, "BATCH_SIZE", 7)
    pd.testing.assert_frame_equal(model.predict(reviews[::-3]), together[::-3])


def test_missing_titles_and_texts(model):
    table = pd.DataFrame({"text": ["is lovely", None], "title": [None, None]})
    pd.testing.assert_frame_equal(model.predict(table), model.predict(["is lovely", ""]))
    assert model.predict([""])["score"][0] == model.plain.label.offset
    assert model.predict([]).shape == (0, 4)
    assert "too little evidence" in str(model.explain("zorp"))


def test_one_string_is_not_a_list_of_reviews(model):
    with pytest.raises(TypeError, match=r"Write \[text\]"):
        model.predict("is lovely")


@pytest.mark.parametrize("texts", [["lovely \ud83d"], {"text": ["lovely \ud83d"]}])
def test_half_an_emoji_is_named(model, texts):
    with pytest.raises(ValueError, match="half of a character"):
        model.predict(texts)


def test_saving_loses_nothing(analysis, tmp_path):
    (tmp_path / "model.json").write_text(model_to_json(analysis.model), encoding="utf-8")
    assert rl.load_model(tmp_path) == analysis.model


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:500], "damaged"),
        (lambda text: "[1, 2]", "not a reviewlib model"),
        (lambda text: text.replace('"version": 1', '"version": 99'), "format version 99"),
        (lambda text: text.replace('"plain"', '"plane"'), "damaged"),
        (lambda text: text.replace('"weights": {', '"weights": {"x": NaN, '), "damaged"),
        (lambda text: text.replace('"weights": {', '"weights": {"x": 1e999, '), "out of range"),
        (lambda text: text.replace('"weights": {', '"weights": {"x": "1", '), "damaged"),
    ],
)
def test_a_bad_model_file_is_refused(tmp_path, damage, message):
    (tmp_path / "model.json").write_text(damage(VERSION_1.read_text(encoding="utf-8")))
    with pytest.raises(ValueError, match=message):
        rl.load_model(tmp_path)
