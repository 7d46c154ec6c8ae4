"""Verify the statements and model answers of notebook 06 by a second method."""

import numpy as np
import pytest
from pytest import approx

import helpers
from helpers import assert_at_most, assert_mean, bounds

from .example_set import BUMPS, compute_error_rates, draw_samples, list_classifiers


def train_votes(sample_count, l, p):
    """Return the learned cells, empirical risk and true risk for each sample."""
    plus, minus = helpers.cell_counts(*draw_samples(sample_count, l), p)
    B = plus >= minus
    return B, np.minimum(plus, minus).sum(axis=(1, 2)) / l, helpers.true_risk(B, helpers.shares(*BUMPS, p))


def test_cell_counts_match_expectations():
    plus, minus = helpers.cell_counts(*draw_samples(5_000, 90), 3)
    for (i, j), q in np.ndenumerate(helpers.shares(*BUMPS, 3)):
        assert_mean("plus", 10 * q, plus[:, i, j])
        assert_mean("minus", 10 * (1 - q), minus[:, i, j])


@pytest.mark.parametrize("p", [1, 2, 3, 4])
def test_estens_and_best_risk_match_exhaustive_search(p):
    sample, q = helpers.echant(200, *BUMPS, rng=p), helpers.shares(*BUMPS, p)
    assert helpers.estens(*sample, p)[1] == approx(
        compute_error_rates(list_classifiers(p).astype(bool), *sample).min()
    )
    assert helpers.best_risk(q) == approx(helpers.true_risk(list_classifiers(p), q).min())
    assert_mean("by sampling", helpers.best_risk(q), compute_error_rates(q >= 0.5, *draw_samples(200, 1_000)))


def test_mean_risks_match_simulation():
    _, empirical, true = train_votes(2_000, 100, 10)
    for exact, draws in zip(
        helpers.mean_risks(helpers.shares(*BUMPS, 10), 100), (empirical, true), strict=True
    ):
        assert_mean("mean risk", exact, draws)


@pytest.mark.parametrize("l", [25, 200, 1_600])
def test_deviation_bounds_of_questions_3_and_5_hold(l):
    q, masks = helpers.shares(*BUMPS, 3), list_classifiers(3).reshape(512, 9).T
    risks = helpers.true_risk(list_classifiers(3), q)
    plus, minus = helpers.cell_counts(*draw_samples(1_000, l), 3)
    empirical = (minus.reshape(-1, 9) @ masks + plus.reshape(-1, 9) @ (1 - masks)) / l
    true, delta = helpers.true_risk(plus >= minus, q), abs(risks - empirical).max(axis=1)
    assert_at_most("gap", gap=abs(true - empirical.min(axis=1)), delta=delta)
    assert_at_most("lower side", best=helpers.best_risk(q), true=true)
    assert_at_most("upper side", excess=true - helpers.best_risk(q), twice=2 * delta)

    eps = 2 / np.sqrt(l)  # where the sum is below 1
    total = bounds.miss_probability(l, risks, eps).sum()
    assert np.mean(delta > eps) <= total + 5 * np.sqrt(total / 1_000) < 1
    assert total <= 512 * 2 * np.exp(-2 * l * eps**2)


def test_estimation_error_can_equal_twice_maximum_deviation():
    B, _ = helpers.estens([0.5, 0.0], [0.4, 0.0], [1, -1], 1)
    delta = abs(helpers.true_risk(list_classifiers(1), [[0.3]]) - 0.5).max()
    assert (delta, helpers.true_risk(B, [[0.3]]) - helpers.best_risk([[0.3]])) == approx((0.2, 0.4))


def test_miss_probability_matches_simulation():
    q = helpers.shares(*BUMPS, 3)
    risk = helpers.true_risk(q >= 0.5, q)
    is_large_deviation = abs(compute_error_rates(q >= 0.5, *draw_samples(5_000, 100)) - risk) > 0.05
    assert_mean("a fixed set", bounds.miss_probability(100, risk, 0.05), is_large_deviation)
    for m in 200, 500, 1_000:
        assert bounds.miss_probability(m, np.linspace(0, 1, 1_001), 0.05).max() <= 2 * np.exp(-m / 200)

    m, (cells, _, true) = helpers.m0(0.2, 0.05), train_votes(3_000, 30, 6)
    plus, minus = helpers.cell_counts(*draw_samples(3_000, m, seed=1), 6)
    is_large_deviation = abs(np.where(cells, minus, plus).sum(axis=(1, 2)) / m - true) > 0.05
    assert_mean("a learned set", bounds.miss_probability(m, true, 0.05).mean(), is_large_deviation)


def test_miss_probability_is_below_five_percent_at_2450_points():
    # The probability peaks where a count has just left the tolerance interval.
    risks = np.add.outer(np.arange(60, 2_390) / 2_450, [-0.02 - 1e-9, 0.02 + 1e-9])
    assert 0.045 < bounds.miss_probability(2_450, risks, 0.02).max() < 0.05
