"""`compare_rules`, against estimators fitted one at a time and against `ClassificationProblem`."""

import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy.stats import qmc
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from helpers import ClassificationProblem, GridClassifier
from helpers.explorers import rules

GRID, NEIGHBOURS, TREE = range(3)
TRUE_RISK = 2


def fit_classifiers(X, y, complexity):
    """Return the three rules as functions of the query points, computed without `RulePredictor`."""
    p, k, depth = (values[complexity - 1] for values in rules.HYPERPARAMETERS)
    # A tree fitted with max_depth=depth may break ties between splits otherwise, so follow the deep tree.
    model = DecisionTreeClassifier(max_depth=max(rules.TREE_DEPTHS), random_state=rules.SEED).fit(X, y)

    def predict_tree(points):
        paths = model.decision_path(points)
        nodes = paths.indices[np.minimum(paths.indptr[:-1] + depth, paths.indptr[1:] - 1)]
        return np.where(model.tree_.value[nodes, 0, 1] >= 0.5, 1, -1)

    return (
        GridClassifier(p, "nearest").fit(X, y).predict,
        KNeighborsClassifier(k).fit(X, y).predict,
        predict_tree,
    )


def get_true_risks(problem, l=500, noise=0.05):
    return rules.evaluate_rules(problem)[l, noise].risks[..., TRUE_RISK]


@pytest.mark.parametrize("l", [50, 300])
def test_predict_matches_separate_estimators(l):
    X, y = rules.generate_sample("bumps", l, 0.2)
    points = np.random.default_rng(0).random((500, 2))
    predictions = rules.RulePredictor(X, points).predict(y)
    for complexity in rules.COMPLEXITIES:
        expected = [predict(points) == 1 for predict in fit_classifiers(X, y, complexity)]
        np.testing.assert_array_equal(predictions[:, complexity - 1], expected)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_predict_matches_tree_with_max_depth(depth):
    X, y = rules.generate_sample("half-plane", 1_000, 0)
    points = np.random.default_rng(0).random((2_000, 2))
    predictions = rules.RulePredictor(X, points).predict(y)[TREE, rules.TREE_DEPTHS.index(depth)]
    expected = DecisionTreeClassifier(max_depth=depth, random_state=1).fit(X, y).predict(points)
    np.testing.assert_array_equal(predictions, expected == 1)


@pytest.mark.parametrize("label", [-1, 1])
def test_predict_with_one_class_and_fewer_points_than_neighbours(label):
    X, points = np.random.default_rng(0).random((2, 10, 2))
    assert np.all(rules.RulePredictor(X, points).predict(np.full(10, label)) == (label == 1))


def test_generate_sample_is_nested_in_size_and_noise():
    X, clean = rules.generate_sample("bumps", 1_000, 0)
    X_small, y_small = rules.generate_sample("bumps", 100, 0.1)
    _, y_noisier = rules.generate_sample("bumps", 100, 0.3)
    np.testing.assert_array_equal(X_small, X[:100])
    assert set(np.flatnonzero(y_small != clean[:100])) < set(np.flatnonzero(y_noisier != clean[:100]))
    assert not np.isin(rules.generate_sample("bumps", 1_000, 0, "test")[0], X).any()


@pytest.mark.parametrize(
    ("name", "l", "noise", "complexity"),
    [
        ("bumps", 500, 0, 5),
        ("bumps", 1_000, 0.3, 8),
        ("checkerboard", 1_000, 0, 8),
        ("rectangle", 200, 0.05, 4),
        ("half-plane", 50, 0.2, 1),
        ("thin ring", 1_000, 0.1, 7),
    ],
)
def test_evaluate_rules_matches_separate_estimators(name, l, noise, complexity):
    evaluation = rules.evaluate_rules(name)[l, noise]
    problem, reference_tolerance = ClassificationProblem(rules.INDICATORS[name], noise), 0.001
    samples = evaluation.sample, rules.generate_sample(name, rules.TEST_SIZE, noise, "test")
    for rule_index, predict in enumerate(fit_classifiers(*evaluation.sample, complexity)):
        *sample_risks, true_risk = evaluation.risks[rule_index, complexity - 1]
        assert sample_risks == [np.mean(predict(X) != y) for X, y in samples]
        expected = problem.compute_true_risk(predict, reference_tolerance)
        assert abs(true_risk - expected) <= rules.TRUE_RISK_TOLERANCE - reference_tolerance


@pytest.mark.slow
@pytest.mark.parametrize("l", rules.SAMPLE_SIZES)
def test_evaluate_rules_true_risk_within_tolerance_at_every_position(l):
    points = qmc.Sobol(2, rng=1).random(8 * rules.QUADRATURE_SIZE)
    predictor = rules.RulePredictor(rules.generate_sample("bumps", l, 0)[0], points)
    for name, indicator in rules.INDICATORS.items():
        is_inside = indicator(*points.T)
        for noise in rules.NOISE_RATES:
            is_wrong = predictor.predict(rules.generate_sample(name, l, noise)[1]) != is_inside
            expected = noise + (1 - 2 * noise) * is_wrong.mean(axis=-1)
            assert get_true_risks(name, l, noise) == pytest.approx(expected, abs=rules.TRUE_RISK_TOLERANCE)


def test_compare_rules_draws_decision_regions():
    explorer, axes = rules.compare_rules(), Figure().subplots(1, 3)
    explorer.frame(*axes, complexity=6, l=200, noise=0.1, problem="half-plane")
    pixel_centres = rules.make_cell_centres(rules.RASTER_SIZE)[::37]
    classifiers = fit_classifiers(*rules.generate_sample("half-plane", 200, 0.1), 6)
    for ax, predict in zip(axes, classifiers, strict=True):
        (region,) = ax.patches
        np.testing.assert_array_equal(
            region.get_path().contains_points(pixel_centres), predict(pixel_centres) == 1
        )


def test_compare_rules_caption_reports_each_rule():
    caption = rules.compare_rules().compute_caption(complexity=8, l=200, noise=0.1, problem="rectangle")
    lines, risks = caption.splitlines()[1:], rules.evaluate_rules("rectangle")[200, 0.1].risks
    assert [line.partition(":")[0] for line in lines] == [
        "Grid, p = 40",
        "Neighbours, k = 1",
        "Tree, depth = 30",
    ]
    for line, rule_risks in zip(lines, risks, strict=True):
        true_risks = rule_risks[:, TRUE_RISK]
        numbers = [float(number) for number in re.findall(r"\d+(?:\.\d+)?", line.partition(":")[2])]
        assert numbers == pytest.approx(
            [*rule_risks[-1], true_risks.min(), true_risks.argmin() + 1], abs=5.1e-4
        )


@pytest.mark.parametrize(
    ("name", "expected"), [("checkerboard", GRID), ("rectangle", TREE), ("half-plane", NEIGHBOURS)]
)
def test_evaluate_rules_best_rule_depends_on_problem(name, expected):
    assert get_true_risks(name).min(axis=1).argmin() == expected

    # The ranking also holds on average over other samples, so it is no accident of SEED.
    problem, points = ClassificationProblem(rules.INDICATORS[name], 0.05), qmc.Sobol(2, rng=1).random(2**12)
    samples = (problem.generate_sample(500, seed) for seed in range(12))
    is_wrong = [rules.RulePredictor(X, points).predict(y) != problem.indicator(*points.T) for X, y in samples]
    assert np.mean(is_wrong, axis=-1).min(axis=-1).mean(axis=0).argmin() == expected


def test_evaluate_rules_misses_thin_ring_at_lowest_complexity():
    evaluation = rules.evaluate_rules("thin ring")[500, 0.05]
    assert all(evaluation.get_region(rule_index, 1).mean() < 0.02 for rule_index in (GRID, NEIGHBOURS, TREE))
    ring_area = np.pi * (0.37**2 - 0.29**2)
    assert get_true_risks("thin ring", noise=0)[:, 0] == pytest.approx(
        ring_area, abs=rules.TRUE_RISK_TOLERANCE
    )


def test_evaluate_rules_noise_lowers_best_complexity():
    clean, noisy = (get_true_risks("half-plane", noise=noise).argmin(axis=1) for noise in (0, 0.2))
    assert np.all(noisy < clean)
