"""Hoeffding's bound and the exact binomial tail."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import helpers as h
from helpers import bounds


def test_bounds_match_reference_values():
    assert (h.m0(0.05, 0.02), h.m0(0.05 / 59, 0.02)) == (4612, 9709)
    assert bounds.miss_probability(4612, 0.5, 0.02) == approx(0.0064, abs=5e-5)
    assert bounds.margin(4612, 0.05, np.log(59)) == approx(0.029, abs=5e-4)
    before, after = bounds.log_bound([91_254, 91_255], 0.02, bounds.log_class_size(10))
    assert before > np.log(0.05) >= after


def test_log_bound_numpy_integer_does_not_overflow():
    assert bounds.log_bound(1, 0, bounds.log_class_size(np.int8(60))) == approx(3601 * np.log(2))


def test_miss_probability_excludes_deviation_equal_to_eps():
    assert bounds.miss_probability(10, 0.5, 0.3) == approx(2 * (1 + 10) / 1024)


@pytest.mark.parametrize("eta", [0.05, 0.5, 1e-9])
def test_m0_inverts_margin(eta):
    sizes = [*range(1, 2_000), *(10**k + 1 for k in range(4, 13))]
    margins = bounds.margin(sizes, eta)
    assert [h.m0(eta, eps) for eps in margins] == sizes
    assert [h.m0(eta, eps) - 1 for eps in np.nextafter(margins, 0)] == sizes


def test_m0_percentage_raises():
    with pytest.raises(ValueError, match="eps = 2 is too large"):
        h.m0(0.05, 2)


@given(st.integers(1, 60), st.integers(0, 20), st.integers(1, 20))
def test_miss_probability_matches_exact_sum(m, risk_twentieths, eps_twentieths):
    risk, eps = Fraction(risk_twentieths, 20), Fraction(eps_twentieths, 20)
    deviating = [k for k in range(m + 1) if abs(Fraction(k, m) - risk) > eps]
    expected = sum(math.comb(m, k) * risk**k * (1 - risk) ** (m - k) for k in deviating)
    assert bounds.miss_probability(m, float(risk), float(eps)) == approx(float(expected))
