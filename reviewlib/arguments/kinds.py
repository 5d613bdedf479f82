"""The kinds of argument that many functions share, and the groups that they come in."""

from reviewlib.arguments import arrays, scalars, texts
from reviewlib.arguments.checking import Rule, Sized

ROWS = Sized(arrays.matrix, "examples", "features")
DENSE_ROWS = Sized(arrays.dense_only, "examples", "features")
SMALL_ROWS = Sized(arrays.dense_matrix, "examples", "features")  # made dense, if that is safe
LABELS = Sized(arrays.signs, "examples")
TWO_CLASSES = Sized(arrays.positives, "examples")
SCORES = Sized(arrays.vector, "examples")
TEXTS = Sized(texts.many_texts, "examples")
WEIGHTS = Sized(arrays.vector, "features")
WORDLIST = Sized(texts.word_list, "features")
COUNTS = Sized(arrays.counts_matrix, "examples")
HISTORY = Sized(arrays.dense_only, "steps", "features")

Rules = dict[str, Rule]

EXAMPLE: Rules = {"feature_vector": WEIGHTS, "label": scalars.sign}
DATA: Rules = {"feature_matrix": ROWS, "labels": LABELS}
DENSE_DATA: Rules = {"feature_matrix": DENSE_ROWS, "labels": LABELS}
MODEL: Rules = {"theta": WEIGHTS, "theta_0": scalars.number}
PREDICTIONS: Rules = {"y_true": TWO_CLASSES, "y_pred": TWO_CLASSES}
TWO_MODELS: Rules = {"y_true": TWO_CLASSES, "preds_a": TWO_CLASSES, "preds_b": TWO_CLASSES}
RANKING: Rules = {"y_true": TWO_CLASSES, "scores": SCORES}
PROBABILITIES: Rules = {"y_true": TWO_CLASSES, "y_pred": Sized(arrays.probabilities, "examples")}
ESTIMATES: Rules = {"y_true": Sized(arrays.true_values, "examples"), "y_pred": SCORES}
LEVELLED_ESTIMATES: Rules = {
    "y_true": Sized(arrays.levelled, "examples"),
    "y_pred": Sized(arrays.levelled_floats, "examples"),
}
CURVES: Rules = {
    "param_vals": Sized(scalars.candidates, "values"),
    "train_accs": Sized(arrays.vector, "values"),
    "val_accs": Sized(arrays.vector, "values"),
}
TRAIN: Rules = {
    "train_features": Sized(arrays.matrix, "training examples", "features"),
    "train_labels": Sized(arrays.signs, "training examples"),
}
VALIDATION: Rules = {
    "val_features": Sized(arrays.matrix, "validation examples", "features"),
    "val_labels": Sized(arrays.signs, "validation examples"),
}
TEST: Rules = {
    "test_features": Sized(arrays.matrix, "test examples", "features"),
    "test_labels": Sized(arrays.signs, "test examples"),
}
