"""Verify the statements and model answers of notebook 01 by a second method."""

import numpy as np
import pytest
from scipy import stats

import helpers
from helpers import assert_mean, check_number, costs, laws

from .four_point_law import FOUR_POINT_LAW, compute_risks
from .notebook_code import load_notebook_code

NOTEBOOK = load_notebook_code("01")


def test_ten_nearest_error_increases_under_distribution_shift():
    homes = np.random.default_rng(0).permutation(helpers.load_homes())
    large, small = homes[homes["sqft"] > 2200], homes[homes["sqft"] < 1500]
    assert len(large) >= 160

    def compute_errors(training):
        return np.array(
            [abs(NOTEBOOK.ten_nearest(home["sqft"], training) - home["price"]) for home in large[:80]]
        )

    differences = compute_errors(small[:80]) - compute_errors(large[80:160])
    assert differences.mean() > 3 * stats.sem(differences)


def test_risk_matches_sample_mean():
    X, Y = laws.sample_from(FOUR_POINT_LAW, 100_000, rng=0)
    assert_mean("risk", NOTEBOOK.risk(NOTEBOOK.f, FOUR_POINT_LAW, costs.quadratic), (X / 3 - Y) ** 2)
    assert_mean("tower property", 0.56, Y)


@pytest.mark.parametrize(
    ("delay_probability", "cost", "expected"),
    [(0.1, costs.quadratic, 1), (0.1, costs.absolute, 0), (0.6, costs.absolute, 1)],
)
def test_best_guess_depends_on_cost_and_law(delay_probability, cost, expected):
    law = {(0, 0): 1 - delay_probability, (0, 10): delay_probability}
    assert NOTEBOOK.best_guess(law, cost, [0, 1]) == expected


@pytest.mark.parametrize("cutoff", [10, 100, 1_000])
def test_quadratic_risk_diverges_for_cauchy_labels(cutoff):
    """The part of the risk that comes from |Y| < cutoff is about 2·cutoff/π."""
    rng = np.random.default_rng(0)
    Y = np.tan(np.pi * (rng.random(1_000_000) - 0.5))
    assert_mean(
        "truncated risk", 2 * (cutoff - np.arctan(cutoff)) / np.pi, costs.quadratic(0, Y) * (abs(Y) < cutoff)
    )


def test_line_risk_matches_mean_cost_given_sample():
    rng = np.random.default_rng(0)
    X, Y = laws.LINE.sample(50_000, rng)
    for _ in range(3):
        line = np.poly1d(np.polyfit(*laws.LINE.sample(5, rng), deg=1))
        assert_mean("line", laws.LINE.risk(line), (line(X) - Y) ** 2)


def test_check_number_accepts_enumerated_risks():
    delay_risks = compute_risks(np.arange(11)[:, None], costs.quadratic, {(0, 0): 0.4, (0, 10): 0.6})
    assert check_number("0-1 risk", compute_risks([0, 1, 1, 1]))
    assert check_number("best delay", delay_risks.argmin())
    assert check_number("risk of the best delay", delay_risks.min())
