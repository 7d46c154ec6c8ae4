"""The five functions, against loops that follow the sheet."""

import math
from itertools import product

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import helpers as h
from helpers import testens  # imported by name on purpose: pytest must not collect it
from tests.helpers.reference import (
    compute_error_rate,
    fit_votes,
    sample_rows,
)

G, S, SINGLE_POINT = [[0.5, 0.5]], [0.2], ([0.5], [0.5], [1])


def test_intens_matches_formula(bumps):
    X = np.random.default_rng(0).random((500, 2))
    f = [sum(math.exp(-(math.dist(x, g) ** 2) / (2 * s * s)) for g, s in zip(*bumps, strict=True)) for x in X]
    assert h.intens(*X.T, *bumps).tolist() == [1 if value > 0.5 else -1 for value in f]


@given(sample_rows, st.integers(1, 60))
def test_estens_matches_loop(rows, p):
    B, Re = h.estens(*zip(*rows, strict=True), p)
    assert np.array_equal(B, fit_votes(rows, p))
    assert Re == pytest.approx(compute_error_rate(B, rows))


@given(sample_rows)
def test_estens_minimises_empirical_risk(rows):
    minimum = min(compute_error_rate(np.reshape(B, (2, 2)), rows) for B in product([False, True], repeat=4))
    assert h.estens(*zip(*rows, strict=True), 2)[1] == pytest.approx(minimum)


def test_testens_shared_seed_draws_new_points(bumps):
    B, Re = h.estens(*h.echant(500, *bumps, rng=3), 60)
    risk = h.population_risk(B, *bumps)
    assert Re < 0.01
    assert abs(testens(B, 500, *bumps, rng=3) - risk) < 5 * math.sqrt(risk * (1 - risk) / 500)


def test_seeded_draws_extend_smaller_draws(bumps):
    (g, s), (more_g, more_s) = h.ensalea(3, 0.1, rng=5), h.ensalea(4, 0.2, rng=5)
    assert np.array_equal(g, more_g[:3]) and np.allclose(2 * s, more_s[:3])
    assert np.array_equal(h.echant(10, *bumps, rng=5), np.array(h.echant(20, *bumps, rng=5))[:, :10])
    assert not np.array_equal(h.echant(10, *bumps), h.echant(10, *bumps))


def test_sheet_functions_accept_lists_and_tables(bumps):
    sample = h.echant(1e2, *bumps, rng=np.int64(1))
    table = pd.DataFrame(dict(zip(["X1", "X2", "Y"], sample, strict=True)), index=range(100, 0, -1))
    B, Re = h.estens(*sample, 4)
    for columns in (
        [x.tolist() for x in sample],
        [table.X1, table.X2, table.Y.astype("Int8")],
        [table[["X1"]], table[["X2"]], table.Y],
        [x.reshape(10, 10) for x in sample],
    ):
        np.testing.assert_equal(h.estens(*columns, 4.0), (B, Re))
    assert h.cell_counts(table[["X1"]], sample[1][:, None], table.Y, 3)[0].shape == (3, 3)
    assert np.array_equal(h.intens(table[["X1"]], table.X2, *bumps), table.Y)
    assert h.risk_curves(table[["Y", "X2", "X1"]], table, 4) == ([Re], [Re])
    assert h.population_risk(
        B.astype(bool), pd.DataFrame(bumps[0]), pd.Series(bumps[1])
    ) == h.population_risk(B.tolist(), *bumps)
    assert h.intens(0.3, 0.35, *bumps) == 1
    assert h.intens(*np.meshgrid([0, 1], [0, 0.5, 1], sparse=True), *bumps).shape == (3, 2)
    assert h.estens(1, 0, -1, 2)[0].tolist() == [[1, 1], [0, 1]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: h.estens([0.1, 0.2], [0.1, 0.2], [0, 1], 2), r"Y must hold the labels .* 2 \* Y - 1"),
        (lambda: h.estens([1.2], [0.1], [1], 2), r"X1 must lie in \[0, 1\]"),
        (lambda: h.intens(0.5, -0.1, G, S), r"X2 must lie in \[0, 1\]"),
        (lambda: h.estens([0.1], [np.nan], [1], 2), "X2 must be finite, but holds NaN"),
        (lambda: h.estens(["a"], [0.1], [1], 2), "X1 must hold real numbers"),
        (lambda: h.estens([0.1, 0.2], [0.1], [1], 2), "X1, X2 and Y must have the same length"),
        (lambda: h.intens([0.1, 0.2], [0.1] * 3, G, S), "X1 and X2 must have the same length"),
        (lambda: h.estens([], [], [], 2), "X1 is empty"),
        *[
            (lambda p=p: h.estens(*SINGLE_POINT, p), "p must be a positive integer")
            for p in (0, -1, 2.5, True)
        ],
        (lambda: h.estens(*SINGLE_POINT, 1001), "p = 1,001 is above the limit"),
        (lambda: h.estens(*SINGLE_POINT, 2, flag=2), "flag must be 0 or 1"),
        (lambda: h.echant(1e12, G, S), "l = .* is above the limit"),
        (lambda: h.echant(10, G, [0]), "width in s must be positive"),
        (lambda: h.echant(10, np.ones((2, 3)), [1] * 3), r"g must have shape \(n, 2\)"),
        (lambda: h.echant(10, G, [1, 2]), "s must hold one width for each"),
        (lambda: h.echant(10, G, S, rng="x"), "rng must be a seed"),
        (lambda: h.ensalea(4, 0), "a must be positive"),
        (lambda: h.ensalea(10**6, 0.3), "n = .* is above the limit"),
        (lambda: testens([[1, 0]], 10, G, S), "B must be a square matrix"),
        (lambda: testens([[1]], 10**9, G, S), "m = .* is above the limit"),
        (lambda: h.population_risk([[-1]], G, S), "B must hold only 0 and 1"),
        (lambda: h.risk_curves(SINGLE_POINT, ([0.5], [0.5], [0]), [2]), "test: Y must hold the labels"),
        (lambda: h.risk_curves(SINGLE_POINT[:2], SINGLE_POINT, [2]), "train must be a sample"),
        (lambda: h.risk_curves(SINGLE_POINT, SINGLE_POINT, []), "ps is empty"),
        (
            lambda: h.risk_curves(SINGLE_POINT, SINGLE_POINT, range(1, 10**12)),
            "p in ps = 1,001 is above the limit",
        ),
        (lambda: h.m0(1, 0.1), "eta must be strictly between 0 and 1"),
    ],
)
def test_sheet_functions_reject_invalid_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_flag_shows_figure_in_script(monkeypatch):
    figures = []
    monkeypatch.setattr(plt, "show", lambda: figures.append(plt.gcf()))
    g, s = h.ensalea(4, 0.3, 1, rng=0)
    h.estens(*h.echant(50, g, s, rng=0), 5, 1)
    legends = [{text.get_text() for text in figure.legends[0].get_texts()} for figure in figures]
    plt.close("all")
    assert "the set A" in legends[0] and "empty cells" in legends[1]


def test_echant_validates_bumps_before_drawing():
    rng = np.random.default_rng(0)
    with pytest.raises(ValueError, match="1,001 is above the limit"):
        h.echant(10, np.zeros((1001, 2)), np.ones(1001), rng=rng)
    assert rng.random() == np.random.default_rng(0).random()
