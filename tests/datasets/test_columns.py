import pandas as pd
import pytest

from reviewlib.datasets.builtin import load_clothing_reviews
from reviewlib.datasets.reader import read_reviews
from tests.datasets.files import pairs, refusal, texts, write


@pytest.mark.parametrize("name", ["Review Text", "reviewText", " REVIEW_BODY ", "reviews.text"])
def test_case_and_spacing_do_not_matter(tmp_path, name):
    assert pairs(write(tmp_path, f"{name},Star Rating\nGood,5\n")) == [("Good", 1)]


def test_every_role(tmp_path):
    path = write(tmp_path, "Id,ProductId,Score,Summary,Text\n1,007,4,,Good\n")
    row = {"text": "Good", "label": 1, "stars": 4, "title": "", "product": "007"}
    assert read_reviews(path).to_dict("records") == [row]
    assert list(read_reviews(path, title="", product="")) == ["text", "label", "stars"]


def test_two_likely_columns(tmp_path):
    path = write(tmp_path, "review,comment,stars\nGood,Thanks,5\n")
    assert 'text="review", or text="comment"' in refusal(path)
    assert texts(path, text="Comment") == ["Thanks"]


def test_columns_of_one_name_are_chosen_by_position(tmp_path):
    path = write(tmp_path, "text,text,stars\nGood,Thanks,5\n")
    assert "text=0, or text=1" in refusal(path)
    assert texts(path, text=1) == texts(path, text="1") == ["Thanks"]


@pytest.mark.parametrize("names", ["label,score", "stars,class", "rating,feedback"])
def test_a_vague_name_yields_to_a_clear_one(tmp_path, names):
    assert pairs(write(tmp_path, f"text,{names}\nBad,1,77\n"))[0][0] == "Bad"


def test_a_name_that_is_not_there_lists_those_that_are(tmp_path):
    assert '"text", "stars"' in refusal(write(tmp_path, "text,stars\nGood,5\n"), rating="mark")


def test_no_labels(tmp_path):
    path = write(tmp_path, "id,text\n1,Good\n")
    assert 'rating="NAME"' in refusal(path)
    assert texts(path) == ["Good"]


def test_unlabelled_reads_ignore_bad_and_rival_ratings(tmp_path):
    path = write(tmp_path, "text,stars,rating\nGood,,eleven\n")
    assert list(read_reviews(path, labelled=False, rating="absent")) == ["text"]


def test_with_no_header_two_columns_of_prose_are_ambiguous(tmp_path):
    path = write(tmp_path, "5,So good,I loved it\n1,So bad,I hated it\n")
    assert 'text="column_2"' in refusal(path)
    assert pairs(path, text="column_2") == [("I loved it", 1), ("I hated it", -1)]


def test_lines_of_prose_that_happen_to_split_evenly(tmp_path):
    written = ["I paid 1,000 for it.", "It cost 2,500 and broke."]
    path = write(tmp_path, "\n".join(written), "a.txt")
    assert 'delimiter="tab"' in refusal(path, labelled=False)
    assert texts(path, delimiter="tab") == written


def beside(folder, names, other):
    rows = "".join(f"The zip broke on day {n}.\t{other.format(n)}\t5\n" for n in range(6))
    return write(folder, names.replace(",", "\t") + "\tRating\n" + rows, "a.tsv")


@pytest.mark.parametrize(
    "names", ["Feedback,Comment", "Message,Content", "Opinion,Comments", "Description,Message"]
)
def test_a_column_that_may_hold_replies_is_not_taken_unasked(tmp_path, names):
    path = beside(tmp_path, names, "We are sorry about order {}")
    review, reply = names.split(",")
    assert f'text="{review}", or text="{reply}"' in refusal(path)
    assert texts(path, text=review)[0] == "The zip broke on day 0."


@pytest.mark.parametrize(
    "names",
    ["Comment,Shop reply", "content,replyContent", "Review,Message", "Comment,Product name"],
)
def test_other_prose_is_no_rival_when_the_names_are_clear(tmp_path, names):
    assert texts(beside(tmp_path, names, "Thank you for order {}"))[0] == "The zip broke on day 0."


@pytest.mark.parametrize("name", ["Comments", "Reviews", "text"])
@pytest.mark.parametrize("cell", ["{}", "1,20{}", "{}.5k", "{} replies", "Yes", "2024-01-1{}"])
def test_counts_are_not_reviews(tmp_path, name, cell):
    assert 'text="Description"' in refusal(beside(tmp_path, f"Description,{name}", cell))
    assert texts(beside(tmp_path, f"Feedback,{name}", cell))[0] == "The zip broke on day 0."


REVIEWS = ["The kettle works really well.", "It broke after a week."] * 30
REPLIES = ["Thank you for shopping with us!"] * 60
STARS = [5, 1] * 30
UNSPACED = ["这个水壶非常好用", "とても使いやすいです", "สินค้าดีมากส่งเร็ว"]
NAMES = ["Product review", "Product feedback", "Answer", "Customer response"]
NO_REVIEWS = [
    "12 reviews · 3 photos",
    "Local Guide · 12 reviews · 3 photos",
    "March 1, 2021",
    "Reviewed in Spain on March 1, 2021",
    "2 months ago",
    "f47ac10b-58cc-4372-a567-0e02b2c3d479",
    "",
]


@pytest.mark.parametrize("rows", [4, 60])
@pytest.mark.parametrize(
    "columns",
    [
        {"Opinion": [REVIEWS[0], "", "", ""] * 15, "comment": REPLIES},
        {"Opinion": ["Love it", "Awful"] * 30, "comment": REPLIES},
        {"Opinion": REVIEWS, "Text": REPLIES},
        {"Bewertungstext": REVIEWS, "Content": ["Vielen Dank, Jo!", "Hallo Li, danke dir."] * 30},
        {"Avis": ["Top", "Nul"] * 30, "comment": ["Bonjour, merci.", "Merci à vous."] * 30},
        {"Q3": REVIEWS, "body": [f"Hi {n}, we are sorry to hear it." for n in range(60)]},
        {
            "Mielipide": REVIEWS,
            "text": [f"Kiitos palautteestasi, {n} on jo tulossa." for n in range(60)],
        },
        *({"feedback": text, "comment": "感谢您的支持"} for text in UNSPACED),
        *({"评价": text, "comment": REPLIES} for text in UNSPACED),
        *({name: REVIEWS, "Comments": REPLIES} for name in NAMES),
        *({"Description": REVIEWS, "Review": cell} for cell in NO_REVIEWS),
    ],
)
def test_a_doubtful_name_is_questioned(columns, rows):
    message = refusal(pd.DataFrame(columns | {"rating": STARS})[:rows])
    assert all(f'text="{name}"' in message for name in columns)


@pytest.mark.parametrize("name", ["Comment", "Review", "content"])
def test_ordinary_neighbours_raise_no_doubt(name):
    others = {"Reviewer": "Jo Li", "Country": "New Zealand", "Owner response": REPLIES}
    assert texts(pd.DataFrame({name: REVIEWS} | others)) == REVIEWS


@pytest.mark.parametrize("name", ["text", "body", "content"])
def test_real_reviews_are_not_taken_for_replies(name):
    reviews = load_clothing_reviews()["text"]
    for start in range(0, 600, 12):
        part = list(reviews[start : start + 12])
        table = pd.DataFrame({name: part, "Description": "A soft knit in three colours."})
        assert texts(table) == part


@pytest.mark.parametrize("text", UNSPACED)
def test_with_no_header_unspaced_text_is_prose_too(tmp_path, text):
    assert 'text="column_0"' in refusal(write(tmp_path, f"{text},5,Steel Kettle\n" * 4))


def test_a_reply_is_not_advised_as_the_text():
    columns = {"Review title": "So so", "Positive review": REVIEWS, "Property reply": REPLIES}
    assert refusal(pd.DataFrame(columns)).endswith('Pass text="Positive review".')


@pytest.mark.parametrize("name", ["Reviewer Rating", "user_rating"])
def test_a_products_average_is_not_taken_for_the_rating(name):
    table = pd.DataFrame({"text": REVIEWS, "rating": [4.3, 3.9] * 30, name: STARS})
    assert f'rating="rating", or rating="{name}"' in refusal(table)
    assert list(read_reviews(table, rating=name)["stars"]) == STARS
    swapped = table.rename(columns={"rating": name, name: "rating"})
    assert list(read_reviews(swapped)["stars"]) == STARS


def test_fractions_of_one_are_advised_their_own_scale():
    assert 'scale="0-1"' in refusal(pd.DataFrame({"text": REVIEWS, "rating": [0.2, 1] * 30}))


@pytest.fixture(scope="module")
def real():
    return load_clothing_reviews()[:200]


@pytest.mark.parametrize("name", ["Review Description", "Full Review", "Description", "Summary"])
def test_headlines_are_not_taken_for_the_reviews(real, name):
    table = pd.DataFrame({"Review": real["title"], name: real["text"], "Rating": real["stars"]})
    assert f'text="Review", or text="{name}"' in refusal(table)
    assert texts(table, text=name) == list(real["text"])
    assert texts(table, text="Review") == list(real["title"])


def test_a_description_that_repeats_is_no_rival_to_short_reviews(real):
    table = pd.DataFrame({"Review": real["title"], "Description": list(real["text"][:4]) * 50})
    assert texts(table) == list(real["title"])


@pytest.mark.parametrize("name", ["How did you find the product?", "Tell us about the product"])
def test_a_surveys_question_may_hold_the_reviews(real, name):
    table = pd.DataFrame({name: real["text"], "Comments": ["Please call me first."] + [""] * 199})
    assert f'text="{name}"' in refusal(table, labelled=False)


def test_names_and_side_notes_raise_no_doubt(real):
    others = {"reviewer": ["Ann L.", "Bo K."] * 100, "merchant_response": "We will send another."}
    assert texts(pd.DataFrame({"message": real["text"]} | others)) == list(real["text"])
    assert texts(real.assign(Remarks="Checked by the shop.")) == list(real["text"])


@pytest.mark.parametrize("name", ["student_star", "Note", "quality"])
@pytest.mark.parametrize("own", [STARS, [4.5, 1, 5] * 20])
def test_an_average_is_questioned_beside_stars_of_any_name(name, own):
    table = pd.DataFrame({"text": REVIEWS, "star_rating": [4.3, 3.9] * 30, name: own})
    assert f'rating="{name}"' in refusal(table)


@pytest.mark.parametrize(
    ("name", "cells"), [("score", [1, 2, 3, 4, 5] * 12), ("class", [0, 1] * 30), ("liked", 1)]
)
def test_a_vague_name_does_not_beat_a_column_named_for_ratings(name, cells):
    table = pd.DataFrame({"text": REVIEWS, name: cells, "Product Rating": STARS})
    assert 'rating="Product Rating"' in refusal(table)
    assert list(read_reviews(table, rating="Product Rating")["stars"]) == STARS
    counted = table.assign(**{"Product Rating": 1200})
    assert len(read_reviews(counted)) == 60


def test_a_likely_rating_is_pointed_out():
    assert '"Sterne" could be it' in refusal(pd.DataFrame({"text": REVIEWS, "Sterne": STARS}))


def test_one_pandas_column():
    assert texts(pd.Series(REVIEWS)) == texts(pd.Series(REVIEWS, name="review")) == REVIEWS


@pytest.mark.parametrize("rows", [6, 200])
@pytest.mark.parametrize(
    "other",
    [
        {"Course": "Introduction to Data Science with Python"},
        {"helpful": [f"{n} people found this helpful" for n in range(200)]},
        {"Item": [f"{'AB'[n % 2] * n} steel kettle with lid" for n in range(200)]},
        {"product_description": [f"{'AB'[n % 2] * n} is a kettle." for n in range(200)]},
    ],
)
def test_what_is_reviewed_is_no_rival_to_the_comments(real, other, rows):
    table = pd.DataFrame({"Comments": real["text"]} | other)[:rows]
    assert texts(table) == list(real["text"][:rows])


def test_a_long_identifier_is_no_rival_to_short_reviews(real):
    ids = [f"gp:{'AB'[n % 2] * n:x>90}" for n in range(200)]
    assert texts(pd.DataFrame({"content": real["title"], "id": ids})) == list(real["title"])


def test_canned_headlines_are_questioned_beside_short_reviews(real):
    table = pd.DataFrame({"Review": ["Wonderful", "Must buy!"] * 100, "Summary": real["title"]})
    assert 'text="Review", or text="Summary"' in refusal(table, labelled=False)


@pytest.mark.parametrize(("name", "cells"), [("score", STARS), ("liked", [1, 0] * 30)])
def test_a_rating_is_named_by_a_whole_word(name, cells):
    table = pd.DataFrame({"text": REVIEWS, name: cells, "start_month": 3, "OperatingSystem": 10})
    assert list(read_reviews(table)["label"]) == [1, -1] * 30
    for rival in "userRating", "USER_STARS":
        assert f'rating="{rival}"' in refusal(table.assign(**{rival: STARS}))
