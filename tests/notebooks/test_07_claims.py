"""Verify the statements and model answers of notebook 07 by a second method."""

from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import stats

import helpers

from .example_set import BUMPS, GRID_SIZES


def test_empirical_risk_is_monotone_only_for_nested_grids():
    sample = helpers.echant(500, *BUMPS, rng=0)
    risk = dict(zip(GRID_SIZES, helpers.risk_curves(sample, sample, GRID_SIZES)[0], strict=True))
    assert all(
        risk[fine] <= risk[coarse] for coarse, fine in product(GRID_SIZES, GRID_SIZES) if fine % coarse == 0
    )
    assert any(risk[p + 1] > risk[p] for p in GRID_SIZES[:-1])


def test_mean_risks_converge_to_best_risk():
    q = helpers.shares(*BUMPS, 10)
    empirical, true = np.transpose([helpers.mean_risks(q, l) for l in np.geomspace(30, 1e5, 30).round()])
    assert empirical.max() <= helpers.best_risk(q) <= true.min()
    assert true[-1] - empirical[-1] < 1e-3


def test_population_risk_limit_depends_on_empty_cell_label():
    area, (plus, minus) = (
        helpers.shares(*BUMPS, 1).item(),
        helpers.cell_counts(*helpers.echant(500, *BUMPS, rng=0), 500),
    )
    risks = [helpers.population_risk(B, *BUMPS) for B in (plus >= minus, plus > minus)]
    assert risks == approx([1 - area, area], abs=500 / 500**2)


@pytest.mark.parametrize(("noise_rate", "increases"), [(0, False), (0.2, True)])
def test_nearest_label_risk_increases_with_p_only_under_noise(noise_rate, increases):
    problem = helpers.ClassificationProblem.from_bumps(*BUMPS, noise_rate=noise_rate)
    differences = []
    for seed in range(10):
        sample = problem.generate_sample(1_000, rng=seed)
        classifiers = [helpers.GridClassifier(p, empty_cells="nearest").fit(*sample) for p in (10, 60)]
        coarse, fine = (problem.compute_true_risk(classifier, tolerance=2e-3) for classifier in classifiers)
        differences.append(fine - coarse)
    assert np.mean(differences) * (1 if increases else -1) > 5 * stats.sem(differences)
