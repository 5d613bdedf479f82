"""Training on a file of any size, one batch in memory at a time."""

from typing import Any

from sklearn.base import clone
from sklearn.feature_extraction import text
from sklearn.pipeline import Pipeline, make_pipeline

from reviewlib.arguments.checking import checks
from reviewlib.arguments.scalars import whole_number
from reviewlib.arguments.texts import many_texts
from reviewlib.core.text import extract_words
from reviewlib.datasets.reader import Source, read_reviews
from reviewlib.fast.characters import normalise_text
from reviewlib.fast.estimators import AveragePerceptron


class HashingVectorizer(text.HashingVectorizer):
    """scikit-learn's own, except that it refuses a table, whose column names it would score."""

    def transform(self, X: Any) -> Any:
        return super().transform(many_texts(X, "X"))


@checks(T=whole_number, batch_size=whole_number, n_features=whole_number)
def train_streaming(
    path: Source,
    learner: Any = None,
    *,
    T: int = 1,
    batch_size: int = 5_000,
    n_features: int = 2**20,
    ngram_range: tuple[int, int] = (1, 1),
    **read_options: Any,
) -> Pipeline:
    """A model trained on a file of labelled reviews, in memory that does not grow with the file.

    Rows are visited from top to bottom, so shuffle a file that is sorted by rating or product.

    Parameters
    ----------
    path : str, Path or DataFrame
        Anything that `read_reviews` can read.
    learner : classifier with `partial_fit`, default=AveragePerceptron()
        A fresh copy of it is trained. Its own number of passes plays no part.
    T : int, default=1
        How many times to read through the file.
    batch_size : int, default=5000
        How many reviews to hold at once. With the book's learners it does not affect the model.
    n_features : int, default=2**20
        The number of columns that words are hashed into.
    ngram_range : (int, int), default=(1, 1)
        The shortest and longest runs of words to use.
    **read_options
        Passed on to `read_reviews`.

    Returns
    -------
    Pipeline
        A `HashingVectorizer` and the learner. Its `predict` takes texts and returns ±1.
    """
    if learner is None:
        learner = AveragePerceptron()
    if not hasattr(learner, "partial_fit"):
        raise TypeError(
            f"{learner!r} has no partial_fit, so it cannot learn in batches. "
            "Use AveragePerceptron(), Pegasos() or scikit-learn's SGDClassifier()."
        )
    learner = clone(learner)
    # The same binary features as BagOfWords, with a hash in place of the dictionary.
    hasher = HashingVectorizer(
        preprocessor=normalise_text,
        tokenizer=extract_words,
        token_pattern=None,
        lowercase=False,
        ngram_range=ngram_range,
        n_features=n_features,
        binary=True,
        norm=None,
        alternate_sign=False,
    )
    seen: set[int] = set()
    for _ in range(T):
        for batch in read_reviews(path, batch_size=batch_size, labelled=True, **read_options):
            learner.partial_fit(hasher.transform(batch["text"]), batch["label"], classes=[-1, 1])
            seen.update(batch["label"].unique())
    if len(seen) < 2:
        raise ValueError("There must be both positive and negative reviews to learn from.")
    return make_pipeline(hasher, learner)
