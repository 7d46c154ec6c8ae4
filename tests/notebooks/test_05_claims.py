"""Verify the statements and model answers of notebook 05 by a second method."""

import numpy as np
import pytest
from pytest import approx

import helpers
from helpers import assert_mean, check_number, costs, laws, partition_mean, partition_vote

from .four_point_law import CLASSIFIERS, ETA, PROBABILITIES, compute_risks
from .notebook_code import load_notebook_code


@pytest.mark.parametrize(("w0", "w1"), [(1, 1), (1, 3), (2, 3), (9, 1), (0, 1), (1, 0)])
def test_asymmetric_bayes_classifier_matches_enumeration(w0, w1):
    """The weights (1, 1) give the proposition of notebook 04."""
    t, risks = w0 / (w0 + w1), compute_risks(CLASSIFIERS, costs.asymmetric(w0, w1))
    differs = CLASSIFIERS != (ETA > t)
    assert risks[~differs.any(axis=1)] == approx([risks.min()])
    assert np.array_equal(np.isclose(risks, risks.min()), ~differs[:, ETA != t].any(axis=1))
    assert risks.min() == approx(PROBABILITIES @ np.minimum(w1 * ETA, w0 * (1 - ETA)))
    assert risks - risks.min() == approx((w0 + w1) * differs * abs(ETA - t) @ PROBABILITIES)


@pytest.mark.parametrize(("w0", "w1"), [(1, 1), (3, 1)])
@pytest.mark.parametrize("boundary", [0.2, 0.45, 0.9])
def test_asymmetric_excess_risk_matches_simulation(w0, w1, boundary):
    """η equals t on [0.4, 0.6], so the boundary at 0.45 is a second Bayes classifier."""
    rng = np.random.default_rng(0)
    t, cost = w0 / (w0 + w1), costs.asymmetric(w0, w1)
    law = laws.BinaryLaw(lambda x: np.interp(x, [0, 0.4, 0.6, 1], [0.1, t, t, 1]))
    (X, Y), eta = law.sample(200_000, rng), law.eta(laws.MIDPOINTS)
    minimum_cost, excess = (
        cost(law.eta(X) > t, Y),
        (w0 + w1) * np.mean(abs(eta - t) * ((laws.MIDPOINTS > boundary) != (eta > t))),
    )
    assert_mean("Bayes risk", np.mean(np.minimum(w1 * eta, w0 * (1 - eta))), minimum_cost)
    assert_mean("excess", excess, cost(X > boundary, Y) - minimum_cost)
    assert (excess == 0) == (boundary == 0.45)


@pytest.mark.parametrize("cost", [costs.zero_one, lambda y, truth: np.exp(y - truth) - 1 - (y - truth)])
def test_asymmetric_cost_represents_any_binary_cost(cost):
    equivalent_cost = costs.asymmetric(w0=cost(1, 0), w1=cost(0, 1))
    assert compute_risks(CLASSIFIERS, cost) == approx(compute_risks(CLASSIFIERS, equivalent_cost))


def test_partition_mean_threshold_is_zero_for_signed_labels():
    rng = np.random.default_rng(0)
    X, Y = laws.SWELL.sample(200_000, rng)
    binary_means, signed_means = (
        partition_mean(X, Y, 1 / 60)(laws.MIDPOINTS),
        partition_mean(X, 2 * Y - 1, 1 / 60)(laws.MIDPOINTS),
    )
    assert np.array_equal(signed_means > 0, binary_means > 0.5)
    assert np.array_equal(signed_means > 0.5, binary_means > 0.75)


@pytest.mark.parametrize(("w0", "w1"), [(1, 1), (3, 1), (1, 19)])
def test_plug_in_bounds_hold_for_any_estimate(w0, w1):
    rng = np.random.default_rng(0)
    estimates, cost = 2 * rng.random((2_000, 4)) - 0.5, costs.asymmetric(w0, w1)  # some are outside [0, 1]
    excess = compute_risks(estimates > w0 / (w0 + w1), cost) - compute_risks(CLASSIFIERS, cost).min()
    l1, l2 = abs(estimates - ETA) @ PROBABILITIES, np.sqrt((estimates - ETA) ** 2 @ PROBABILITIES)
    assert np.all(excess <= (w0 + w1) * l1)
    assert np.all(l1 <= l2)


@pytest.mark.parametrize("n", [100, 1_000, 10_000])
def test_excess_and_bounds_returns_increasing_values(n):
    bayes_risk = laws.SWELL.risk(lambda x: laws.SWELL.eta(x) > 0.5)
    notebook = load_notebook_code("05", law=laws.SWELL, bayes=bayes_risk, rng=np.random.default_rng(0))
    for _ in range(20):
        excess, l1_bound, l2_bound = notebook.excess_and_bounds(n)
        assert 0 <= excess <= l1_bound <= l2_bound


@pytest.mark.parametrize(("estimate", "excess"), [(0.5, 2 * abs(0.5 - 0.6)), (1, 0)])
def test_plug_in_bound_is_tight_and_has_no_converse(estimate, excess):
    law = laws.finite_law([1], [0.6])
    assert compute_risks([estimate > 0.5], law=law) - compute_risks([[0], [1]], law=law).min() == approx(
        excess
    )


def test_plug_in_bound_is_quadratic_for_deterministic_labels():
    rng = np.random.default_rng(0)
    eta, estimates = np.array([0, 1, 1, 0]), rng.random((2_000, 4))
    excess = compute_risks(estimates > 0.5, law=laws.finite_law(PROBABILITIES, eta))
    assert np.all(excess <= 4 * (estimates - eta) ** 2 @ PROBABILITIES)


def test_estens_equals_partition_vote_with_positive_ties():
    rng = np.random.default_rng(0)
    X1, X2, Y = helpers.echant(150, g=[[0.4, 0.6]], s=[0.25], rng=rng)
    centers = np.stack(np.meshgrid(*[(np.arange(10) + 0.5) / 10] * 2, indexing="ij"), axis=-1)
    expected = np.histogram2d(X1, X2, bins=10, range=[[0, 1], [0, 1]], weights=Y)[0] >= 0
    vote = partition_vote(np.column_stack([X1, X2]), (Y + 1) // 2, h=1 / 10, ties=1)
    assert np.array_equal(helpers.estens(X1, X2, Y, 10)[0], expected)
    assert np.array_equal(vote(centers), expected)


def test_check_number_accepts_numerical_solutions():
    law = laws.BinaryLaw(lambda x: x)
    threshold = min(np.arange(101) / 100, key=lambda t: law.risk(lambda x: x > t, 1, 19))
    assert check_number("alarm threshold", threshold)
    assert check_number("L2 error at equal bounds", np.roots([4, -2, 0]).max())
