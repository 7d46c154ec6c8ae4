"""Verify the statements and model answers of notebook 02 by a second method."""

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from helpers import assert_mean, check_number, costs, laws

from .four_point_law import CLASSIFIERS, ETA, FOUR_POINT_LAW, PROBABILITIES, compute_risks
from .notebook_code import load_notebook_code

NOTEBOOK = load_notebook_code("02", four_points=FOUR_POINT_LAW)


def train_predictors(rule, sample_count, n):
    """Return the predictor that `rule` learns from each of `sample_count` samples of size `n`."""
    X, Y = np.reshape(laws.sample_from(FOUR_POINT_LAW, sample_count * n, rng=0), (2, sample_count, n))
    return np.array([rule(*sample) for sample in zip(X, Y, strict=True)])


def compute_mean_vote_risk(n):
    counts = np.arange(n + 1)[:, None]
    positive_probability = np.sum(
        stats.binom.pmf(counts, n, PROBABILITIES) * stats.binom.sf(counts // 2, counts, ETA), axis=0
    )
    return PROBABILITIES @ (positive_probability * (1 - ETA) + (1 - positive_probability) * ETA)


def test_bayes_risk_matches_error_rate_of_both_minimizers():
    bayes_risk = NOTEBOOK.bayes_risk(FOUR_POINT_LAW, costs.zero_one, [0, 1])
    minimizers = [f.tolist() for f in CLASSIFIERS if np.isclose(NOTEBOOK.risk(f), bayes_risk)]
    assert minimizers == [[0, 0, 0, 1], [0, 0, 1, 1]]
    X, Y = laws.sample_from(FOUR_POINT_LAW, 100_000, rng=0)
    for f in minimizers:
        assert_mean("error rate", bayes_risk, np.take(f, X) != Y)


@pytest.mark.parametrize("a", [1, -0.3, 0.1, 0.001])
def test_bayes_risk_is_not_attained_without_prediction_zero(a):
    law = {(0, -1): 0.5, (0, 1): 0.5}
    assert NOTEBOOK.bayes_risk(law, costs.quadratic, [a, 2]) - 1 == approx(a**2)


def test_vote_mean_risk_equals_mean_cost_on_new_pair():
    sample_count, expected = 5_000, compute_mean_vote_risk(10)
    predictors = train_predictors(NOTEBOOK.vote, sample_count, 10)
    X, Y = laws.sample_from(FOUR_POINT_LAW, sample_count, rng=1)
    assert_mean("risk", expected, compute_risks(predictors))
    assert_mean("cost on a new pair", expected, predictors[np.arange(sample_count), X] != Y)
    assert_mean("L¹ distance", expected - 0.32, abs(compute_risks(predictors) - 0.32))
    assert expected == approx(0.37, abs=0.005)


@pytest.mark.parametrize(("rule", "limit"), [(NOTEBOOK.vote, 0.32), (NOTEBOOK.vote_without_x, 0.44)])
def test_rule_risk_reaches_stated_limit(rule, limit):
    assert compute_risks(train_predictors(rule, 50, 20_000)) == approx(limit)


def test_check_number_accepts_enumerated_risks():
    bayes_risk = compute_risks(CLASSIFIERS).min()
    assert check_number("excess risk of always 0", compute_risks([0, 0, 0, 0]) - bayes_risk)
    assert check_number("Markov bound", (0.326 - bayes_risk) / 0.03)
