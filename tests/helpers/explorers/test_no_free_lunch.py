"""The explorer of notebook 11: its twin sets, its captions and the behaviour that the notebook describes."""

import re
from itertools import product

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import helpers
from helpers.explorers.no_free_lunch import (
    build_twin_problems,
    compute_error_mask,
    no_free_lunch,
    trace_cell_boundary,
)
from helpers.explorers.rules import COMPLEXITIES, RULE_NAMES


def read_caption(**values):
    """Return the risk on A, the risk on the twin, their average and the bound."""
    caption = no_free_lunch().compute_caption(**values)
    return [float(number) for number in re.findall(r"\d\.\d{3}", caption)]


def make_indicator(cell_mask):
    p = len(cell_mask)
    return lambda X1, X2: cell_mask[(p * X1).astype(int), (p * X2).astype(int)]


def test_twin_mask_preserves_labels_and_differs_in_every_empty_cell():
    for (_, p, _), problem in build_twin_problems().items():
        counts = np.histogram2d(*problem.X.T, bins=p, range=[(0, 1), (0, 1)])[0]
        assert np.array_equal(problem.cell_mask != problem.twin_mask, counts == 0)
        for cell_mask in problem.cell_mask, problem.twin_mask:
            assert np.array_equal(make_indicator(cell_mask)(*problem.X.T), problem.y == 1)


def test_average_risk_reaches_bound_but_is_never_below_it():
    margins = [
        sum(compute_error_mask(region, mask).mean() for mask in (problem.cell_mask, problem.twin_mask))
        - problem.is_empty.mean()
        for problem in build_twin_problems().values()
        for rule_regions in problem.regions
        for region in rule_regions
    ]
    assert min(margins) == pytest.approx(0, abs=1e-12)
    assert max(margins) > 0.5


@pytest.mark.parametrize(
    ("rule", "complexity", "estimator"),
    [
        (0, 4, helpers.GridClassifier(6, "nearest")),
        (1, 8, KNeighborsClassifier(1)),
        (2, 8, DecisionTreeClassifier(max_depth=30, random_state=0)),
    ],
    ids=RULE_NAMES,
)
def test_caption_risks_match_compute_true_risk(rule, complexity, estimator):
    problem = build_twin_problems()["random cells", 8, 20]
    estimator.fit(problem.X, problem.y)
    expected = [
        helpers.ClassificationProblem(make_indicator(cell_mask)).compute_true_risk(estimator, 1e-3)
        for cell_mask in (problem.cell_mask, problem.twin_mask)
    ]
    risk, twin_risk, average, bound = read_caption(rule=rule, complexity=complexity, p=8, l=20)
    assert [risk, twin_risk, average] == pytest.approx([*expected, np.mean(expected)], abs=0.01)
    assert bound == pytest.approx(0.5 - len(np.unique((8 * problem.X).astype(int), axis=0)) / 128, abs=6e-4)


def test_caption_one_neighbour_beats_bound_on_disc_only():
    risk, twin_risk, _, bound = read_caption(set_name="disc", rule=1, complexity=8)
    assert risk < 0.6 * bound
    assert twin_risk > 0.5


def test_build_twin_problems_covers_every_control_value():
    controls = no_free_lunch().controls
    problems = build_twin_problems()
    keys = product(controls["set_name"].options.values(), controls["p"].values, controls["l"].values)
    assert set(keys) == problems.keys()
    assert {problem.regions.shape[:2] for problem in problems.values()} == {(3, len(COMPLEXITIES))}


def test_trace_cell_boundary_omits_shared_edge():
    edges = trace_cell_boundary(np.array([[True, False], [True, False]])).T.reshape(-1, 3, 2)[:, :2]
    midpoints = {tuple(midpoint) for midpoint in edges.mean(axis=1)}
    assert midpoints == {(0, 0.25), (1, 0.25), (0.25, 0), (0.75, 0), (0.25, 0.5), (0.75, 0.5)}
