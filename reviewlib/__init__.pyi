# Every public name, declared once. lazy_loader reads this file to import each on first use,
# editors read it for types, and the API page is made from it, with a heading for each ## comment.

## Exercises
from .exercises import check as check
from .exercises import hint as hint
from .exercises import solution as solution
from .tutor.exercise import Exercise as Exercise
from .tutor.exercise import Misconception as Misconception
from .tutor.verdict import Verdict as Verdict

## Data
from .datasets.builtin import load_food_reviews as load_food_reviews
from .datasets.builtin import load_clothing_reviews as load_clothing_reviews
from .datasets.builtin import load_course_reviews as load_course_reviews
from .datasets.builtin import load_toy_data as load_toy_data
from .datasets.builtin import load_stop_words as load_stop_words
from .datasets.reader import read_reviews as read_reviews
from .arguments.checked_core import shuffle_together as shuffle_together
from .arguments.checked_core import split_indices as split_indices
from .arguments.checked_core import split_reviews as split_reviews
from .arguments.checked_core import deal_folds as deal_folds

## Scores and losses
from .arguments.checked_core import decision_scores as decision_scores
from .arguments.checked_core import classify as classify
from .arguments.checked_core import accuracy as accuracy
from .arguments.checked_core import majority_baseline as majority_baseline
from .arguments.checked_core import margins as margins
from .arguments.checked_core import zero_one_loss as zero_one_loss
from .arguments.checked_core import hinge_loss_single as hinge_loss_single
from .arguments.checked_core import hinge_loss_full as hinge_loss_full
from .arguments.checked_core import TOLERANCE as TOLERANCE

## Learners
from .arguments.checked_core import get_order as get_order
from .arguments.checked_core import perceptron_single_step_update as perceptron_single_step_update
from .fast.learners import perceptron as perceptron
from .arguments.checked_core import mistakes_per_pass as mistakes_per_pass
from .arguments.checked_core import mistake_bound as mistake_bound
from .arguments.checked_core import perceptron_history as perceptron_history
from .arguments.checked_core import running_mean as running_mean
from .fast.learners import average_perceptron as average_perceptron
from .arguments.checked_core import classify_by_vote as classify_by_vote
from .arguments.checked_core import svm_objective as svm_objective
from .arguments.checked_core import svm_subgradient as svm_subgradient
from .arguments.checked_core import pegasos_single_step_update as pegasos_single_step_update
from .fast.learners import pegasos as pegasos
from .arguments.checked_core import labels_from_stars as labels_from_stars
from .arguments.checked_core import sigmoid as sigmoid
from .arguments.checked_core import log_loss as log_loss
from .arguments.checked_core import logistic_step as logistic_step

## Estimators
from .fast.estimators import Perceptron as Perceptron
from .fast.estimators import AveragePerceptron as AveragePerceptron
from .fast.estimators import Pegasos as Pegasos

## Text features
from .arguments.checked_core import extract_words as extract_words
from .fast.text import bag_of_words as bag_of_words
from .fast.text import extract_bow_feature_vectors as extract_bow_feature_vectors
from .fast.vectorizer import BagOfWords as BagOfWords
from .fast.weighting import NaiveBayesWeights as NaiveBayesWeights
from .arguments.checked_core import remove_markup as remove_markup
from .arguments.checked_core import drop_stop_words as drop_stop_words
from .arguments.checked_core import word_ngrams as word_ngrams
from .arguments.checked_core import inverse_document_frequencies as inverse_document_frequencies
from .arguments.checked_core import unit_rows as unit_rows
from .arguments.checked_core import log_count_ratios as log_count_ratios
from .arguments.checked_core import plain_words as plain_words
from .arguments.checked_core import commonest_words as commonest_words
from .arguments.checked_core import count_features as count_features
from .fast.characters import normalise_text as normalise_text

## Tuning
from .arguments.checked_core import classifier_accuracy as classifier_accuracy
from .fast.tuning import tune as tune
from .arguments.checked_core import best_value as best_value
from .fast.tuning import tune_and_test as tune_and_test
from .arguments.checked_core import most_explanatory_word as most_explanatory_word
from .fast.search import grid_search as grid_search
from .arguments.checked_core import choose_and_test as choose_and_test
from .arguments.checked_core import cross_validation_errors as cross_validation_errors

## Regression
from .arguments.checked_core import mse as mse
from .arguments.checked_core import fvu as fvu
from .arguments.checked_core import r2 as r2
from .arguments.checked_core import least_squares as least_squares
from .arguments.checked_core import ridge as ridge
from .arguments.checked_core import ridge_objective as ridge_objective
from .fast.ridge import ridge_path as ridge_path

## Classification diagnostics
from .arguments.checked_core import confusion_counts as confusion_counts
from .arguments.checked_core import true_positive_rate as true_positive_rate
from .arguments.checked_core import true_negative_rate as true_negative_rate
from .arguments.checked_core import balanced_error_rate as balanced_error_rate
from .arguments.checked_core import precision_recall_f1 as precision_recall_f1
from .arguments.checked_core import precision as precision
from .arguments.checked_core import recall as recall
from .arguments.checked_core import f1 as f1
from .arguments.checked_core import classification_diagnostics as classification_diagnostics

## Ranking and calibration
from .arguments.checked_core import precision_at_k as precision_at_k
from .arguments.checked_core import recall_at_k as recall_at_k
from .arguments.checked_core import threshold_cost as threshold_cost
from .arguments.checked_core import precision_recall_at_every_k as precision_recall_at_every_k
from .arguments.checked_core import precision_recall_curve as precision_recall_curve
from .arguments.checked_core import average_precision as average_precision
from .arguments.checked_core import roc_curve as roc_curve
from .fast.ranking import roc_auc as roc_auc
from .arguments.checked_core import calibration_curve as calibration_curve
from .arguments.checked_core import brier_score as brier_score

## Intervals and tests
from .fast.significance import accuracy_interval as accuracy_interval
from .fast.significance import mcnemar_test as mcnemar_test
from .fast.significance import paired_bootstrap as paired_bootstrap
from .arguments.checked_core import normal_interval as normal_interval
from .arguments.checked_core import disagreement_counts as disagreement_counts
from .arguments.checked_core import mcnemar_p_value as mcnemar_p_value
from .arguments.checked_core import resampled_differences as resampled_differences

## The analyzer
from .analyzer.analysis import analyze as analyze
from .analyzer.storage import load_model as load_model
from .arguments.checked_core import word_pushes as word_pushes
from .arguments.checked_core import worst_mistakes as worst_mistakes
from .arguments.checked_core import unknown_share as unknown_share
from .analyzer.analysis import Analysis as Analysis
from .analyzer.model import Model as Model

## Speed and scale
from .fast.streaming import train_streaming as train_streaming
from .arguments.checked_core import sparse_dot as sparse_dot
from .arguments.checked_core import scaled_pegasos as scaled_pegasos
from .arguments.checked_core import lazy_average as lazy_average
from .arguments.checked_core import hashed_columns as hashed_columns

## Plots and explorers
from .display.notebook import setup_notebook as setup_notebook
from .display.reviews import show_reviews as show_reviews
from .display.boundaries import plot_points as plot_points
from .display.boundaries import plot_boundary as plot_boundary
from .display.boundaries import plot_many_boundaries as plot_many_boundaries
from .display.accuracies import plot_accuracy_spread as plot_accuracy_spread
from .display.accuracies import plot_tuning as plot_tuning
from .display.words import plot_top_words as plot_top_words
from .display.ratings import plot_predictions_by_rating as plot_predictions_by_rating
from .display.ratings import plot_residuals as plot_residuals
from .display.ratings import plot_error_curves as plot_error_curves
from .display.ratings import plot_weight_paths as plot_weight_paths
from .display.diagnostics import plot_confusion_matrix as plot_confusion_matrix
from .display.diagnostics import plot_at_k as plot_at_k
from .display.diagnostics import plot_precision_recall as plot_precision_recall
from .display.diagnostics import plot_roc as plot_roc
from .display.diagnostics import plot_calibration as plot_calibration
from .display.explorers.toy import explore_margins as explore_margins
from .display.explorers.toy import explore_training as explore_training
from .display.explorers.models import explore_review as explore_review
from .display.explorers.models import explore_regularisation as explore_regularisation
from .display.explorers.models import explore_threshold as explore_threshold

## Naive Bayes and generalisation
from .arguments.checked_core import naive_bayes as naive_bayes
from .arguments.checked_core import bernoulli_naive_bayes as bernoulli_naive_bayes
from .arguments.checked_core import ridge_learning_curve as ridge_learning_curve
from .arguments.checked_core import bias_and_variance as bias_and_variance
from .arguments.checked_core import stopping_step as stopping_step
from .arguments.checked_core import soft_threshold as soft_threshold
from .arguments.checked_core import lasso as lasso
from .display.explorers.estimation import explore_prior as explore_prior
from .display.explorers.estimation import explore_bias_variance as explore_bias_variance

## More than two classes
from .arguments.checked_core import one_against_rest as one_against_rest
from .arguments.checked_core import softmax as softmax
from .arguments.checked_core import softmax_gradient as softmax_gradient
from .arguments.checked_core import ordinal_probabilities as ordinal_probabilities
from .arguments.checked_core import median_rating as median_rating
from .arguments.checked_core import mae as mae

## Beyond single words
from .arguments.checked_core import mark_negation as mark_negation
from .arguments.checked_core import cosine_similarities as cosine_similarities
from .arguments.checked_core import nearest_others as nearest_others
from .arguments.checked_core import worth_referring as worth_referring
from .fast.embeddings import embed as embed
