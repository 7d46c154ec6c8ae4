"""Verify the statements and model answers of notebook 04 by a second method."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

from helpers import check_number, costs, laws, partition_mean, partition_vote

from .four_point_law import CLASSIFIERS, PROBABILITIES, compute_risks
from .notebook_code import load_notebook_code


def test_partition_vote_equals_plug_in_only_if_ties_give_zero():
    rng = np.random.default_rng(0)
    centers, empty_count, tie_count = np.arange(8) + 0.5, 0, 0
    for _ in range(200):
        X, Y = 8 * rng.random(12), rng.integers(2, size=12)
        ones, zeros = (np.histogram(X[Y == y], bins=range(9))[0] for y in (1, 0))
        plug_in = partition_mean(X, Y, 1)(centers) > 0.5
        assert np.array_equal(plug_in, ones > zeros)
        assert np.array_equal(partition_vote(X, Y, 1)(centers), ones > zeros)
        assert np.array_equal(partition_vote(X, Y, 1, ties=1)(centers) != plug_in, ones == zeros)
        empty_count, tie_count = (
            empty_count + np.sum(ones + zeros == 0),
            tie_count + np.sum((ones == zeros) & (ones > 0)),
        )
    assert min(empty_count, tie_count) > 0


@pytest.mark.parametrize(("labels", "factor"), [((0, 1), 1), ((-1, 1), 4)])
def test_quadratic_cost_is_multiple_of_zero_one_cost(labels, factor):
    y, truth = np.array(list(product(labels, repeat=2))).T
    assert np.array_equal(costs.quadratic(y, truth), factor * costs.zero_one(y, truth))


def test_bayes_risk_is_zero_only_for_deterministic_labels():
    for eta in product([0, 0.25, 0.5, 1], repeat=4):
        bayes_risk = compute_risks(CLASSIFIERS, law=laws.finite_law(PROBABILITIES, eta)).min()
        assert (bayes_risk == 0) == (set(eta) <= {0, 1})


def test_excess_by_formula_matches_enumeration():
    notebook = load_notebook_code("04", ["b0deaaf3"])
    excess_risks = np.array([notebook.excess_by_formula(f) for f in CLASSIFIERS])
    assert notebook.bayes + excess_risks == approx(compute_risks(CLASSIFIERS))


def test_check_number_accepts_integrated_risks():
    law = laws.BinaryLaw(lambda x: x)
    bayes_risk = law.risk(lambda x: x > 0.5)
    assert check_number("0-1 Bayes risk", bayes_risk)
    assert check_number("0-1 excess risk", law.risk(lambda x: x > 0.7) - bayes_risk)
