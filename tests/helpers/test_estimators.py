"""GridClassifier, against the sheet's rule and scikit-learn's conventions."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import estimator_checks_generator

import helpers as h
from helpers import estimators
from tests.helpers.reference import find_cell, fit_votes, sample_rows

X, Y = h.ClassificationProblem.from_bumps(*h.example_set()).generate_sample(300, rng=0)

# These fit on data that is outside the unit square or has more than two features.
INAPPLICABLE_CHECKS = {
    "check_classifier_data_not_an_array",
    "check_classifiers_classes",
    "check_classifiers_one_label",
    "check_classifiers_train",
    "check_dict_unchanged",
    "check_dont_overwrite_parameters",
    "check_dtype_object",
    "check_estimators_dtypes",
    "check_estimators_fit_returns_self",
    "check_estimators_nan_inf",
    "check_estimators_overwrite_params",
    "check_estimators_pickle",
    "check_f_contiguous_array_estimator",
    "check_fit2d_1sample",
    "check_fit2d_predict1d",
    "check_fit_check_is_fitted",
    "check_fit_idempotent",
    "check_fit_score_takes_y",
    "check_methods_sample_order_invariance",
    "check_methods_subset_invariance",
    "check_n_features_in",
    "check_n_features_in_after_fitting",
    "check_pipeline_consistency",
    "check_positive_only_tag_during_fit",
    "check_readonly_memmap_input",
    "check_supervised_y_2d",
}
CHECKS = [
    pytest.param(check, id=check.func.__name__)
    for _, check in estimator_checks_generator(h.GridClassifier(8))
]


@pytest.mark.parametrize("check", CHECKS)
def test_estimator_check_passes_or_meets_the_unit_square(check):
    if check.func.__name__ not in INAPPLICABLE_CHECKS:
        check(h.GridClassifier(8))
        return
    with pytest.raises((ValueError, AssertionError)) as failure:
        check(h.GridClassifier(8))
    message = f"{failure.value} {failure.value.__cause__}"
    assert "X must lie in the unit square" in message or "X must have 2 features" in message


@pytest.mark.parametrize("check", CHECKS)
@pytest.mark.parametrize("empty_cells", ["positive", "nearest"])
def test_estimator_check_passes_on_data_mapped_to_the_unit_square(check, empty_cells, monkeypatch):
    validate_data = estimators.validate_data

    def validate_and_project(*arguments, **options):
        result = validate_data(*arguments, **options)
        if isinstance(result, tuple):
            return expit(result[0][:, [0, -1]]), result[1]
        return expit(result[:, [0, -1]])

    monkeypatch.setattr(estimators, "validate_data", validate_and_project)
    check(h.GridClassifier(8, empty_cells))


@given(sample_rows, sample_rows, st.integers(1, 60))
def test_predict_matches_loop(train, test, p):
    classifier = h.GridClassifier(p).fit([row[:2] for row in train], [row[2] for row in train])
    B = fit_votes(train, p)
    expected = [1 if B[find_cell(x1, x2, p)] else -1 for x1, x2, _ in test]
    assert classifier.predict([row[:2] for row in test]).tolist() == expected


@given(sample_rows, st.integers(1, 8))
def test_fit_nearest_matches_loop(rows, p):
    votes = h.GridClassifier(p, "nearest").fit([row[:2] for row in rows], [row[2] for row in rows]).votes_
    occupied, B = {find_cell(x1, x2, p) for x1, x2, _ in rows}, fit_votes(rows, p)
    for cell in product(range(p), repeat=2):
        distances = [math.dist(row[:2], (np.array(cell) + 0.5) / p) for row in rows]
        nearest = {row[2] > 0 for row, d in zip(rows, distances, strict=True) if d < min(distances) + 1e-12}
        assert votes[cell] in ({B[cell]} if cell in occupied else nearest)


@pytest.mark.parametrize("labels", [(0, 1), (False, True), ("ham", "spam"), (3.0, 7.0)])
def test_predict_any_two_labels(labels):
    expected = h.GridClassifier(20).fit(X, Y).predict(X[:, ::-1]) > 0
    classifier = h.GridClassifier(20).fit(X, np.take(labels, Y > 0))
    assert np.array_equal(classifier.predict(X[:, ::-1]), np.take(labels, expected))


def test_grid_search_with_scaler_on_unscaled_data():
    pipeline = make_pipeline(MinMaxScaler(), h.GridClassifier(2, "nearest"))
    search = GridSearchCV(pipeline, {"gridclassifier__p": [1, 8]}, error_score="raise").fit(70 * X - 3, Y)
    assert search.best_params_ == {"gridclassifier__p": 8}
    assert search.best_score_ == pytest.approx(cross_val_score(search.best_estimator_, X, Y).mean())


@pytest.mark.parametrize(
    ("classifier", "features", "message"),
    [
        (h.GridClassifier(0), X, "p must be a positive integer"),
        (h.GridClassifier(1001), X, "above the limit"),
        (h.GridClassifier(2, "negative"), X, "empty_cells must be"),
        (h.GridClassifier(2), 10 * X, "Scale it first"),
        (h.GridClassifier(2), X[:, :1], "X must have 2 features"),
    ],
)
def test_fit_invalid_input_raises(classifier, features, message):
    with pytest.raises(ValueError, match=message):
        classifier.fit(features, Y)
