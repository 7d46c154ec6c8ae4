"""Laws with known risks."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

import helpers as h
from helpers import costs, laws

LAW = laws.finite_law(laws.FOUR_WEIGHTS, laws.FOUR_ETA)


@pytest.mark.parametrize(
    ("cost", "answers", "bayes", "minimisers"),
    [
        (costs.quadratic, [0.1, 0.4, 0.5, 0.8], 0.196, [(0.1, 0.4, 0.5, 0.8)]),
        (costs.zero_one, [0, 1], 0.32, [(0, 0, 0, 1), (0, 0, 1, 1)]),
        (costs.asymmetric(1, 3), [0, 1], 0.38, [(0, 1, 1, 1)]),
    ],
)
def test_finite_law_bayes_predictors(cost, answers, bayes, minimisers):
    risks = {f: sum(w * cost(f[x], y) for (x, y), w in LAW.items()) for f in product(answers, repeat=4)}
    assert min(risks.values()) == approx(bayes)
    assert [f for f in risks if risks[f] == approx(bayes)] == minimisers


def test_sample_means_match_exact_risks():
    X, Y = laws.sample_from(LAW, 50_000, rng=0)
    for (x, y), weight in LAW.items():
        h.assert_mean("pair", weight, (X == x) & (Y == y))
    X, Y = laws.WAVE.sample(50_000, rng=0)
    h.assert_mean("quadratic", laws.WAVE.risk(np.exp), (np.exp(X) - Y) ** 2)
    X, Y = laws.SWELL.sample(50_000, rng=0)
    h.assert_mean("weighted", laws.SWELL.risk(lambda x: x > 0.3, 2, 5), costs.asymmetric(2, 5)(X > 0.3, Y))


def test_laws_accept_constant_function():
    h.assert_mean("constant eta", 0.3, laws.BinaryLaw(0.3).sample(10_000, rng=0)[1] == 1)
    assert laws.BinaryLaw(0.3).risk(1) == approx(0.7)
    assert laws.RegressionLaw(1, 0.5).risk(lambda x: 3) == approx(4.25)
    assert laws.RegressionLaw(lambda x: x[:, None], 0).sample(3)[1].shape == (3,)


@pytest.mark.parametrize(
    "law", [laws.LINE, [0.5, 0.5], {}, {0: 0.5, 1: 0.5}, {"ab": 1}, {(0, 1, 2): 1}, {(0, 1): [0.5, 0.5]}]
)
def test_sample_from_invalid_law_raises(law):
    with pytest.raises(ValueError, match="law"):
        laws.sample_from(law, 3)
