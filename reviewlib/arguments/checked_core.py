"""The functions of `core`, each with the checks that its public form gets.

Where `fast` has a twin, the public name is the twin's, and the one here serves in a browser.
"""

import inspect
from functools import partial

from reviewlib.arguments import arrays, classes, relations, scalars, texts
from reviewlib.arguments.checking import Sized, checked
from reviewlib.arguments.kinds import (
    COUNTS,
    CURVES,
    DATA,
    DENSE_DATA,
    DENSE_ROWS,
    ESTIMATES,
    EXAMPLE,
    HISTORY,
    LABELS,
    LEVELLED_ESTIMATES,
    MODEL,
    PREDICTIONS,
    PROBABILITIES,
    RANKING,
    ROWS,
    SCORES,
    SMALL_ROWS,
    TEST,
    TEXTS,
    TRAIN,
    TWO_CLASSES,
    TWO_MODELS,
    VALIDATION,
    WEIGHTS,
    WORDLIST,
)
from reviewlib.arguments.scalars import count, non_negative, whole_number
from reviewlib.arguments.sparse_rows import column_numbers, sparse_rows, sparse_updates
from reviewlib.core import (
    bayes,
    classification,
    explaining,
    features,
    generalisation,
    hinge,
    linear,
    logistic,
    meaning,
    multiclass,
    perceptrons,
    ranking,
    regression,
    svm,
    text,
    tuning,
    uncertainty,
    validation,
)
from reviewlib.core import sparse_rows as sparse

TOLERANCE = linear.TOLERANCE
decision_scores = checked(linear.decision_scores, feature_matrix=ROWS, **MODEL)
classify = checked(linear.classify, feature_matrix=ROWS, **MODEL)
accuracy = checked(linear.accuracy, relations.spelt_alike, preds=TWO_CLASSES, targets=TWO_CLASSES)
majority_baseline = checked(
    linear.majority_baseline, train_labels=arrays.signs, val_labels=arrays.signs
)

margins = checked(hinge.margins, **DATA, **MODEL)
zero_one_loss = checked(hinge.zero_one_loss, **DATA, **MODEL)
hinge_loss_single = checked(hinge.hinge_loss_single, **EXAMPLE, **MODEL)
hinge_loss_full = checked(hinge.hinge_loss_full, **DATA, **MODEL)

get_order = checked(perceptrons.get_order, n_samples=count, seed=count)
perceptron_single_step_update = checked(
    perceptrons.perceptron_single_step_update, **EXAMPLE, **MODEL
)
perceptron = checked(perceptrons.perceptron, **DENSE_DATA, T=whole_number)
mistakes_per_pass = checked(perceptrons.mistakes_per_pass, **DENSE_DATA, T=whole_number)
mistake_bound = checked(perceptrons.mistake_bound, **DENSE_DATA, **MODEL)
perceptron_history = checked(perceptrons.perceptron_history, **DENSE_DATA, T=whole_number)
running_mean = checked(perceptrons.running_mean, thetas=HISTORY)
average_perceptron = checked(perceptrons.average_perceptron, **DENSE_DATA, T=whole_number)
classify_by_vote = checked(
    perceptrons.classify_by_vote,
    feature_matrix=DENSE_ROWS,
    thetas=HISTORY,
    offsets=Sized(arrays.vector, "steps"),
)

svm_objective = checked(svm.svm_objective, **DATA, L=non_negative, **MODEL)
svm_subgradient = checked(svm.svm_subgradient, **EXAMPLE, L=non_negative, **MODEL)
pegasos_single_step_update = checked(
    svm.pegasos_single_step_update, **EXAMPLE, L=non_negative, eta=non_negative, **MODEL
)
pegasos = checked(svm.pegasos, **DENSE_DATA, T=whole_number, L=non_negative)

extract_words = checked(text.extract_words, text=texts.one_text)
bag_of_words = checked(text.bag_of_words, texts=TEXTS)
extract_bow_feature_vectors = checked(
    text.extract_bow_feature_vectors, texts=TEXTS, dictionary=texts.word_columns
)

classifier_accuracy = checked(tuning.classifier_accuracy, **TRAIN, **VALIDATION)
tune = checked(tuning.tune, param_vals=scalars.candidates, **TRAIN, **VALIDATION)
best_value = checked(tuning.best_value, **CURVES)
tune_and_test = checked(
    tuning.tune_and_test, param_vals=scalars.candidates, **TRAIN, **VALIDATION, **TEST
)
most_explanatory_word = checked(tuning.most_explanatory_word, theta=WEIGHTS, wordlist=WORDLIST)

remove_markup = checked(features.remove_markup, text=texts.one_text)
drop_stop_words = checked(features.drop_stop_words, words=TEXTS, stop_words=texts.word_set)
word_ngrams = checked(features.word_ngrams, words=TEXTS, n=whole_number)
inverse_document_frequencies = checked(features.inverse_document_frequencies, feature_matrix=COUNTS)
unit_rows = checked(
    features.unit_rows,
    rows=partial(arrays.dense_only, advice="Use sklearn.preprocessing.normalize."),
)
log_count_ratios = checked(
    features.log_count_ratios, feature_matrix=COUNTS, labels=LABELS, alpha=scalars.smoothing
)
plain_words = checked(features.plain_words, text=texts.one_text)
commonest_words = checked(features.commonest_words, word_lists=texts.split_texts, k=whole_number)
count_features = checked(features.count_features, word_lists=texts.split_texts, wordlist=WORDLIST)

mse = checked(regression.mse, **ESTIMATES)
fvu = checked(regression.fvu, **LEVELLED_ESTIMATES)
r2 = checked(regression.r2, **LEVELLED_ESTIMATES)
least_squares = checked(regression.least_squares, feature_matrix=SMALL_ROWS, targets=SCORES)
ridge_objective = checked(
    regression.ridge_objective, feature_matrix=ROWS, targets=SCORES, L=non_negative, **MODEL
)
ridge = checked(regression.ridge, feature_matrix=SMALL_ROWS, targets=SCORES, L=scalars.penalty)

labels_from_stars = checked(logistic.labels_from_stars, stars=arrays.ratings)
sigmoid = checked(logistic.sigmoid, score=arrays.floats)
log_loss = checked(logistic.log_loss, **DATA, **MODEL)
logistic_step = checked(logistic.logistic_step, **DATA, L=non_negative, eta=non_negative, **MODEL)

confusion_counts = checked(classification.confusion_counts, **PREDICTIONS)
true_positive_rate = checked(classification.true_positive_rate, **PREDICTIONS)
true_negative_rate = checked(classification.true_negative_rate, **PREDICTIONS)
balanced_error_rate = checked(classification.balanced_error_rate, **PREDICTIONS)
precision_recall_f1 = checked(classification.precision_recall_f1, **PREDICTIONS)
precision = checked(classification.precision, **PREDICTIONS)
recall = checked(classification.recall, **PREDICTIONS)
f1 = checked(classification.f1, **PREDICTIONS)
classification_diagnostics = checked(classification.classification_diagnostics, **PREDICTIONS)

precision_at_k = checked(ranking.precision_at_k, relations.top_exists, **RANKING, k=whole_number)
recall_at_k = checked(ranking.recall_at_k, relations.top_exists, **RANKING, k=whole_number)
threshold_cost = checked(
    ranking.threshold_cost,
    **RANKING,
    threshold=scalars.cut_off,
    fp_cost=non_negative,
    fn_cost=non_negative,
)
precision_recall_at_every_k = checked(ranking.precision_recall_at_every_k, **RANKING)
precision_recall_curve = checked(ranking.precision_recall_curve, **RANKING)
average_precision = checked(ranking.average_precision, **RANKING)
roc_curve = checked(ranking.roc_curve, **RANKING)
roc_auc = checked(ranking.roc_auc, **RANKING)
calibration_curve = checked(ranking.calibration_curve, **PROBABILITIES, n_bins=whole_number)
brier_score = checked(ranking.brier_score, **PROBABILITIES)

shuffle_together = checked(
    validation.shuffle_together, feature_matrix=ROWS, targets=SCORES, seed=count
)
split_indices = checked(validation.split_indices, n_samples=count, seed=count)
split_reviews = checked(validation.split_reviews, reviews=arrays.table, seed=count)
deal_folds = checked(validation.deal_folds, texts=TEXTS, n_folds=whole_number)
choose_and_test = checked(
    validation.choose_and_test,
    train=relations.examples,
    validation=relations.examples,
    test=relations.examples,
    lambdas=scalars.penalties,
)
cross_validation_errors = checked(
    validation.cross_validation_errors,
    relations.enough_rows,
    feature_matrix=SMALL_ROWS,
    targets=SCORES,
    L=scalars.penalty,
    k=scalars.fold_count,
)

naive_bayes = checked(
    bayes.naive_bayes,
    relations.both_labels,
    feature_matrix=COUNTS,
    labels=LABELS,
    alpha=scalars.smoothing,
)
bernoulli_naive_bayes = checked(
    bayes.bernoulli_naive_bayes,
    relations.both_labels,
    feature_matrix=Sized(arrays.binary_matrix, "examples"),
    labels=LABELS,
    alpha=scalars.smoothing,
)

ridge_learning_curve = checked(
    generalisation.ridge_learning_curve,
    relations.sizes_within_train,
    train=relations.examples,
    validation=relations.examples,
    sizes=scalars.sizes,
    L=scalars.penalty,
)
bias_and_variance = checked(
    generalisation.bias_and_variance,
    predictions=Sized(arrays.dense_only, "models", "examples"),
    targets=SCORES,
)
stopping_step = checked(
    generalisation.stopping_step, val_errors=arrays.vector, patience=whole_number
)
soft_threshold = checked(generalisation.soft_threshold, values=arrays.floats, amount=non_negative)
lasso = checked(
    generalisation.lasso,
    feature_matrix=Sized(
        partial(arrays.dense_only, advice="Use sklearn.linear_model.Lasso."), "examples"
    ),
    targets=SCORES,
    L=scalars.penalty,
    T=whole_number,
)

normal_interval = checked(uncertainty.normal_interval, relations.spelt_alike, **PREDICTIONS)
disagreement_counts = checked(uncertainty.disagreement_counts, relations.spelt_alike, **TWO_MODELS)
mcnemar_p_value = checked(uncertainty.mcnemar_p_value, only_a=count, only_b=count)
resampled_differences = checked(
    uncertainty.resampled_differences,
    relations.spelt_alike,
    **TWO_MODELS,
    resamples=arrays.resampled_rows,
)

word_pushes = checked(explaining.word_pushes, words=TEXTS, weights=texts.term_weights)
worst_mistakes = checked(explaining.worst_mistakes, y_true=LABELS, scores=SCORES, k=whole_number)
unknown_share = checked(explaining.unknown_share, texts=TEXTS, known_words=texts.word_set)
for _function in (extract_words, plain_words, unknown_share):
    _function.__doc__ = (
        f"{inspect.getdoc(_function)}\n\nOnly ASCII punctuation separates words here. Pass text "
        "that may have been typed\non a phone through `normalise_text` first."
    )

CLASSES = Sized(classes.class_numbers, "examples")
one_against_rest = checked(
    multiclass.one_against_rest, classes.all_present, feature_matrix=ROWS, classes=CLASSES
)
softmax = checked(multiclass.softmax, scores=DENSE_ROWS)
softmax_gradient = checked(
    multiclass.softmax_gradient,
    classes.all_modelled,
    feature_matrix=ROWS,
    classes=CLASSES,
    thetas=Sized(arrays.dense_only, "classes", "features"),
    offsets=Sized(arrays.vector, "classes"),
)
mae = checked(regression.mae, **ESTIMATES)
ordinal_probabilities = checked(
    multiclass.ordinal_probabilities, scores=SCORES, thresholds=classes.rising
)
median_rating = checked(multiclass.median_rating, probabilities=classes.probability_rows)

mark_negation = checked(meaning.mark_negation, words=TEXTS)
VECTORS = Sized(arrays.dense_matrix, None, "features")
cosine_similarities = checked(meaning.cosine_similarities, rows=VECTORS, others=VECTORS)
nearest_others = checked(meaning.nearest_others, rows=arrays.several_rows)
worth_referring = checked(
    ranking.worth_referring,
    probabilities=arrays.probabilities,
    expert_error=non_negative,
    price=non_negative,
    mistake_cost=non_negative,
)

sparse_dot = checked(
    sparse.sparse_dot,
    columns=Sized(column_numbers, "entries"),
    values=Sized(arrays.floats, "entries"),
    theta=WEIGHTS,
)
scaled_pegasos = checked(
    sparse.scaled_pegasos,
    rows=Sized(sparse_rows, "examples"),
    labels=LABELS,
    n_features=whole_number,
    L=non_negative,
)
lazy_average = checked(
    sparse.lazy_average,
    relations.within_steps,
    updates=sparse_updates,
    n_features=whole_number,
    steps=whole_number,
)
hashed_columns = checked(sparse.hashed_columns, words=texts.word_set, n_features=whole_number)
