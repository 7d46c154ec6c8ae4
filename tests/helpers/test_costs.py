"""Costs, and the search for their best constant."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

from helpers import costs


@pytest.mark.parametrize(
    ("cost", "at_1", "at_4"),
    [
        (costs.absolute, 1, 4),
        (costs.power(0.5), 1, 2),
        (costs.insensitive(2), 0, 2),
        (costs.truncated(2), 1, 4),
        (costs.huber(2), 0.5, 6),
        (costs.tukey(2), 37 / 96, 2 / 3),
    ],
)
def test_costs_match_closed_forms(cost, at_1, at_4):
    assert cost([0, 1, -1, 4, -4], 0) == approx([0, at_1, at_1, at_4, at_4])


def test_best_constant_finds_mean_and_median():
    assert [costs.best_constant(c, [0, 1, 8], range(9)) for c in (costs.quadratic, costs.absolute)] == [3, 1]


def test_best_constant_nan_cost():
    def compute_log_loss(prediction, truth):
        return -truth * np.log(prediction) - (1 - truth) * np.log(1 - prediction)

    assert costs.best_constant(compute_log_loss, [0, 1, 1, 1], np.linspace(0, 1, 5)) == 0.75
    assert costs.best_constant(costs.quadratic, [0, 1, 8], [1, 3, 4]) == 3  # as many candidates as labels
    with pytest.raises(ValueError, match="NaN or infinite at the candidate 0,"):
        costs.best_constant(compute_log_loss, [0, 0], np.linspace(0, 1, 5))


@given(st.floats(-1e6, 1e6), st.integers(-200, 200).map(lambda k: 10.0**k) | st.floats(0.1, 10))
@example(1, 1e9)
def test_robust_costs_match_exact_arithmetic(error, delta):
    u, d = abs(Fraction(error)), Fraction(delta)
    expected = {
        costs.tukey: d**2 / 6 * (1 - (1 - min(u / d, 1) ** 2) ** 3),
        costs.huber: u**2 / 2 if u <= d else d * (u - d / 2),
        costs.truncated: min(u, d) ** 2,
    }
    for make_cost, value in expected.items():
        assert make_cost(delta)(prediction=error, truth=0) == approx(float(value), rel=1e-12, abs=1e-300)


@pytest.mark.parametrize(
    "make_cost", [costs.tukey, costs.huber, costs.truncated, costs.power, costs.insensitive]
)
def test_cost_factory_accepts_one_element_list(make_cost):
    assert make_cost([2])(3, 0) == make_cost(2)(3, 0)
    with pytest.raises(ValueError, match="must be a single number"):
        make_cost([1, 2])


@pytest.mark.parametrize("labels", [[1], [1, 2]])
@pytest.mark.parametrize("cost", [costs.huber, costs.asymmetric, "quadratic", lambda a, b: np.mean(a - b)])
def test_best_constant_invalid_cost_raises(cost, labels):
    with pytest.raises(ValueError, match="cost must be a function of two arrays"):
        costs.best_constant(cost, labels, [1])


@given(st.lists(st.integers(-9, 9), min_size=1), st.lists(st.integers(-9, 9), min_size=1))
def test_best_constant_matches_loop(labels, candidates):
    expected = min(candidates, key=lambda c: sum(min((c - y) ** 2, 4) for y in labels))
    assert costs.best_constant(costs.truncated(2), labels, candidates) == expected
