"""The sweep over p, against loops that follow the sheet."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import helpers as h
from helpers._numerics.sweep import sweep_grids
from tests.helpers.reference import compute_error_rate, fit_votes, sample_rows


@given(sample_rows, sample_rows, st.lists(st.integers(1, 150), min_size=1, max_size=8))
def test_risk_curves_unsorted_ps_match_loop(train, test, ps):
    expected = [[compute_error_rate(fit_votes(train, p), rows) for p in ps] for rows in (train, test)]
    np.testing.assert_allclose(h.risk_curves(np.transpose(train), np.transpose(test), ps), expected)


@pytest.mark.parametrize("p", [*range(1, 61), 997, 1000])
def test_edge_point_belongs_to_right_cell(p):
    x = np.arange(p) / p
    y = np.resize([1, -1], p)
    assert np.array_equal(h.estens(x, x, y, p)[0].diagonal(), y > 0)
    assert h.risk_curves((x + 0.5 / p, x + 0.5 / p, y), (x, x, y), [p, 59, 60])[1][0] == 0


def test_risk_curves_large_sample_matches_estens(bumps):
    sample = h.echant(1e6, *bumps, rng=0)
    empirical, _ = h.risk_curves(sample, h.echant(10, *bumps), range(2, 61))
    assert empirical[::12].tolist() == [h.estens(*sample, p)[1] for p in range(2, 61, 12)]


def test_risk_curves_peak_memory_for_ten_million_points(bumps):
    tracemalloc.start()
    sample = h.echant(1e7, *bumps, rng=0)
    h.estens(*sample, 60)
    h.risk_curves(sample, sample, range(2, 61))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.8e9


@given(sample_rows, st.lists(st.integers(1, 150), min_size=1, max_size=4), st.booleans())
def test_sweep_grids_votes_match_loop(rows, ps, positive_ties):
    batches = sweep_grids([np.transpose(rows)], ps, positive_ties)
    expected = [fit_votes(rows, p, positive_ties).ravel() for p in ps]
    assert np.array_equal(np.hstack([votes for votes, _ in batches]), np.hstack(expected))
