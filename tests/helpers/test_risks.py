"""Exact risks, against independent figures and enumeration."""

import math
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import helpers as h


def test_best_risk_matches_reference_values(bumps):
    risks = [h.best_risk(q) for q in h.shares_by_p(*bumps, [2, 5, 10, 20, 60])]
    assert risks == approx([0.17879, 0.10627, 0.06476, 0.02849, 0.00953], abs=1e-5)


def test_shares_first_index_follows_x1(bumps):
    expected = [[0.1161, 0.1661, 0], [0.2676, 0.5917, 0.1418], [0.0557, 0.2054, 0.0648]]
    assert h.shares(*bumps, 3) == approx(np.array(expected), abs=1e-4)


def test_mean_risks_four_cells_match_reference_values():
    assert h.mean_risks([0, 0.3, 0.5, 0.9], 4) == approx((0.079940234375, 0.3694295703125), abs=1e-12)


@pytest.mark.parametrize(
    ("l", "empirical", "true", "true_at_60", "best_p"),
    [
        (100, 0.0269, 0.3527, 0.799, 4),
        (500, 0.0515, 0.0785, 0.716, 8),
        (1000, 0.0571, 0.0697, 0.625, 13),
        (10000, 0.0639, 0.0658, 0.062, 39),
    ],
)
def test_mean_risks_reference_set(bumps, l, empirical, true, true_at_60, best_p):
    means = np.array([h.mean_risks(q, l) for q in h.shares_by_p(*bumps, range(2, 61))])
    assert means[8] == approx([empirical, true], abs=6e-5)
    assert means[-1, 1] == approx(true_at_60, abs=6e-4)
    assert means[:, 1].argmin() + 2 == best_p


@given(
    st.lists(st.sampled_from([0, 0.25, 0.5, 1]) | st.floats(0, 1), min_size=1, max_size=3), st.integers(1, 4)
)
def test_mean_risks_matches_enumeration(q, l):
    empirical = true = 0
    for sample in product(product(range(len(q)), [-1, 1]), repeat=l):
        probability = math.prod((q[cell] if y == 1 else 1 - q[cell]) / len(q) for cell, y in sample)
        votes = [1 if sum(y for cell, y in sample if cell == k) >= 0 else -1 for k in range(len(q))]
        empirical += probability * np.mean([votes[cell] != y for cell, y in sample])
        true += probability * np.mean([1 - x if vote == 1 else x for vote, x in zip(votes, q, strict=True)])
    assert h.mean_risks(q, l) == approx((empirical, true), abs=1e-11)


@pytest.mark.parametrize("function", [h.best_risk, lambda q: h.mean_risks(q, 10)])
def test_stack_of_shares_raises(function):
    with pytest.raises(ValueError, match="q must hold the shares of one grid"):
        function(np.zeros((2, 3, 3)))
