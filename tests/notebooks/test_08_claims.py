"""Verify the statements and model answers of notebook 08 by a second method."""

import numpy as np
import pytest
from pytest import approx

import helpers
from helpers import assert_mean, bounds

from .example_set import BUMPS, GRID_SIZES, compute_error_rates, draw_samples, list_classifiers
from .notebook_code import load_notebook_code


def test_risk_selected_on_test_sample_violates_margin():
    """With noise rate ½, every classifier has the risk ½."""
    X1, X2, Y = helpers.echant(5_000, *BUMPS, rng=1)
    training, (T1, T2, labels) = (
        (X1, X2, helpers.flip_labels(Y, 0.5, 1)),
        draw_samples(1_000, helpers.m0(0.2, 0.05)),
    )
    tests = T1, T2, helpers.flip_labels(labels, 0.5, 2)
    test_risks = np.array([compute_error_rates(helpers.estens(*training, p)[0], *tests) for p in GRID_SIZES])
    assert_mean("p fixed", bounds.miss_probability(T1.shape[1], 0.5, 0.05), abs(test_risks[18] - 0.5) > 0.05)
    assert np.mean(0.5 - test_risks.min(axis=0) > 0.05) > 0.2 + 5 * np.sqrt(0.2 * 0.8 / 1_000)


def test_penalised_score_bounds_true_risk():
    notebook = load_notebook_code("08", ["ad88bc37"])
    sample = helpers.echant(1_000, *BUMPS, rng=0)
    assert np.all(notebook.true_risks(sample) <= notebook.penalised(sample))


@pytest.mark.parametrize("noise_rate", [0, 0.15])
def test_estens_mislabels_occupied_pure_cells_only_under_noise(noise_rate):
    X1, X2, Y = helpers.echant(1_000, *BUMPS, rng=0)
    labels, q = helpers.flip_labels(Y, noise_rate, 0), helpers.shares(*BUMPS, 15)
    is_occupied = sum(helpers.cell_counts(X1, X2, labels, 15)) > 0
    is_mislabeled = helpers.estens(X1, X2, labels, 15)[0] == 1 - q
    assert np.any(is_occupied & is_mislabeled) == (noise_rate > 0)


def test_compute_largest_deviation_matches_exhaustive_search():
    sample, q, classifiers = (
        helpers.echant(100, *BUMPS, rng=0),
        helpers.shares(*BUMPS, 3),
        list_classifiers(3),
    )
    deviations = abs(helpers.true_risk(classifiers, q) - compute_error_rates(classifiers, *sample))
    result = load_notebook_code("08").compute_largest_deviation(*helpers.cell_counts(*sample, 3), q)
    assert result == approx(deviations.max())
