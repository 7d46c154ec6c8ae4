"""Verify the statements and model answers of notebook 03 by a second method."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import integrate

from helpers import assert_mean, check_number, costs, laws, partition_mean

from .four_point_law import ETA, PROBABILITIES, compute_risks


@pytest.mark.parametrize(("low", "variance"), [(0, 0.07), (0.5, 0.31)])
def test_wave_noise_has_zero_mean_and_varying_variance(low, variance):
    rng = np.random.default_rng(0)
    X, Y = laws.WAVE.sample(200_000, rng)
    noise = (Y - laws.WAVE.eta(X))[(low <= X) & (X < low + 0.5)]
    assert_mean("mean", 0, noise)
    assert_mean("variance", variance, noise**2)


def test_quadratic_excess_risk_matches_enumeration():
    predictors = np.array(list(product(np.arange(11) / 10, repeat=4)))
    risks = compute_risks(predictors, costs.quadratic)
    assert predictors[np.isclose(risks, risks.min())].tolist() == [ETA.tolist()]
    assert risks.min() == approx(PROBABILITIES @ (ETA * (1 - ETA))) == 0.196
    assert np.allclose(risks - risks.min(), (predictors - ETA) ** 2 @ PROBABILITIES)


@pytest.mark.parametrize(
    ("change", "excess"),
    [(lambda x: x < 0.1, 0.1), (lambda x: 100 * (x == 0.5), 0), (lambda x: x - 0.5, 1 / 12)],
)
def test_quadratic_excess_risk_matches_simulation(change, excess):
    rng = np.random.default_rng(0)
    X, Y = laws.WAVE.sample(200_000, rng)
    minimum_cost = (laws.WAVE.eta(X) - Y) ** 2
    assert_mean("Bayes risk", 0.19, minimum_cost)
    assert_mean("excess", excess, (laws.WAVE.eta(X) + change(X) - Y) ** 2 - minimum_cost)


def test_absolute_cost_is_minimized_by_median():
    rng = np.random.default_rng(0)
    waits = rng.exponential(size=200_000)
    assert_mean("mean", 2 / np.e, costs.absolute(1, waits))
    assert_mean("median", np.log(2), costs.absolute(np.log(2), waits))
    assert costs.best_constant(costs.absolute, waits, [-1, 0, 0.5, np.log(2), 1]) == np.log(2)


def test_partition_mean_predicts_zero_in_empty_cell():
    assert partition_mean([-0.5, 0.2, 0.9], [7, 10, 20], h=1)([-0.1, 0.5, 1.5]) == approx([7, 15, 0])


@pytest.mark.parametrize("h", [1 / 2, 1 / 10, 1 / 100])
def test_partition_mean_excess_is_approximation_plus_estimation(h):
    rng = np.random.default_rng(0)
    learned, eta = partition_mean(*laws.WAVE.sample(200, rng), h), laws.WAVE.eta(laws.MIDPOINTS)
    eta_bar = partition_mean(laws.MIDPOINTS, eta, h)(laws.MIDPOINTS)
    expected = np.mean((eta_bar - eta) ** 2) + np.mean((learned(laws.MIDPOINTS) - eta_bar) ** 2)
    assert laws.WAVE.risk(learned) - 0.19 == approx(expected)


def test_partition_mean_consistency_requires_both_conditions():
    rng = np.random.default_rng(0)

    def compute_excess(n, h):
        return laws.WAVE.risk(partition_mean(*laws.WAVE.sample(n, rng), h)) - 0.19

    approximation_error = 1 / 2 - 4 / np.pi**2  # the variance of a sine over a quarter of its period
    assert compute_excess(100_000, 100_000 ** (-1 / 3)) < approximation_error / 10
    assert approximation_error <= compute_excess(100_000, 1 / 4) < 1.01 * approximation_error
    assert compute_excess(3_000, 1 / 3_000) > 1 / np.e


@pytest.mark.parametrize("d", [4, 5, 6, 8, 10])
def test_partition_mean_empty_fraction_matches_formula(d):
    rng = np.random.default_rng(0)

    def simulate_empty_fraction():
        f = partition_mean(rng.random((1_000, d)), np.ones(1_000), h=1 / 4)
        return np.mean(f(rng.random((500, d))) == 0)

    assert_mean("empty", (1 - 0.25**d) ** 1_000, [simulate_empty_fraction() for _ in range(60)])


def test_best_constant_outlier_sensitivity_depends_on_cost():
    def find_constants(cost):
        inliers, candidates = [-1.1, -0.7, -0.4, -0.2, 0.2, 0.5, 0.8, 0.9], np.linspace(-1, 2, 3_001)
        return [costs.best_constant(cost, [*inliers, y], candidates) for y in (6, 12)]

    assert find_constants(costs.quadratic) == approx([6 / 9, 12 / 9], abs=0.001)
    assert find_constants(costs.absolute) == approx([0.2, 0.2])
    assert find_constants(costs.huber(1)) == approx([0.16, 0.16], abs=0.005)
    assert find_constants(costs.tukey(3)) == approx([0, 0], abs=0.02)


def test_check_number_accepts_integrated_risks():
    def integrate_risk(slope):
        """X is uniform on [0, 1], Y on [0, X], and f(x) = slope·x."""
        return integrate.dblquad(lambda y, x: (slope * x - y) ** 2 / x, 0, 1, 0, lambda x: x)[0]

    assert check_number("quadratic Bayes risk", integrate_risk(1 / 2))
    assert check_number("quadratic excess risk", integrate_risk(1) - integrate_risk(1 / 2))
    assert check_number("points in ten dimensions", int(10 / Fraction(1, 10) ** 10))
