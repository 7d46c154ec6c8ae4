"""The true risk of any classifier, against closed forms and the exact risks of the grid."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

import helpers as h
from helpers._numerics import quasi_monte_carlo

TOLERANCE = 5e-4
HALF_PLANE = h.ClassificationProblem(lambda X1, X2: X1 > 0.5)
BETA = stats.beta(5, 5)


def predict_negative(X):
    return np.full(len(X), -1)


@pytest.mark.parametrize("tolerance", [1e-2, TOLERANCE, 1e-4])
@pytest.mark.parametrize(
    ("indicator", "area"),
    [
        pytest.param(lambda x, y: np.hypot(x - 0.5, y - 0.5) < 0.3, math.pi * 0.09, id="disc"),
        pytest.param(lambda x, y: np.hypot(x - 0.31, y - 0.77) < 0.015, math.pi * 0.015**2, id="tiny"),
        pytest.param(lambda x, y: abs(np.hypot(x - 0.5, y - 0.5) - 0.4) < 5e-4, math.pi * 8e-4, id="ring"),
        pytest.param(lambda x, y: abs(x - 0.3) < 4e-4, 8e-4, id="strip"),
        pytest.param(lambda x, y: abs(x - y) < 1e-3, 1 - 0.999**2, id="diagonal"),
        pytest.param(lambda x, y: (x * 8 // 1 + y * 8 // 1) % 2, 0.5, id="checkerboard"),
        pytest.param(lambda x, y: x * 1024 % 1 < 0.01, 0.01, id="dyadic comb"),
        pytest.param(lambda x, y: x * 45 % 1 < 0.01, 0.01, id="comb on the tiles' edges"),
        pytest.param(lambda x, y: x > 2, 0, id="empty"),
    ],
)
def test_compute_true_risk_matches_closed_form(indicator, area, tolerance):
    risk = h.ClassificationProblem(indicator).compute_true_risk(predict_negative, tolerance)
    assert risk == approx(area, abs=tolerance)


@given(st.integers(1, 8), st.integers(0, 999), st.sampled_from([1, 2, 5, 16, 45, 60]), st.floats(0, 1))
def test_compute_true_risk_matches_population_risk(n, seed, p, noise_rate):
    g, s = h.ensalea(n, 0.2, rng=seed)
    problem = h.ClassificationProblem.from_bumps(g, s, noise_rate)
    classifier = h.GridClassifier(p).fit(*problem.generate_sample(300, rng=seed))
    expected = noise_rate + (1 - 2 * noise_rate) * h.population_risk(classifier.votes_, g, s)
    assert problem.compute_true_risk(classifier) == approx(expected, abs=TOLERANCE)


def test_estimate_disagreement_is_unbiased_and_within_tolerance_for_each_seed():
    def classify_points(X):
        return np.hypot(*(X.T * 30 % 1 - 0.5)) < 0.05, X[:, 0] > 2  # 900 discs, far smaller than a tile

    estimates = [quasi_monte_carlo.estimate_disagreement(classify_points, 2e-3, seed=k) for k in range(50)]
    h.assert_mean("area", math.pi * 0.05**2, estimates)
    assert estimates == approx([math.pi * 0.05**2] * 50, abs=2e-3)


def test_compute_true_risk_uses_marginals():
    problem = h.ClassificationProblem(lambda X1, X2: X1 > 0.3, 0.1, (BETA, stats.uniform(0.5, 0.5)))
    left, upper = BETA.cdf(0.3), 0.8
    expected = 0.1 + 0.8 * (left * upper + (1 - left) * (1 - upper))
    assert problem.compute_true_risk(lambda X: X[:, 1] > 0.6) == approx(expected, abs=TOLERANCE)
    X, y = problem.generate_sample(100_000, rng=0)
    h.assert_mean("risk", expected, (X[:, 1] > 0.6) != (y == 1))


@pytest.mark.parametrize("noise_rate", [0, 0.2, 0.5, 0.9])
def test_compute_bayes_risk_is_reached_by_the_indicator_or_its_complement(noise_rate):
    problem = h.ClassificationProblem(HALF_PLANE.indicator, noise_rate)
    risks = [problem.compute_true_risk(f) for f in (lambda X: X[:, 0] > 0.5, lambda X: X[:, 0] <= 0.5)]
    assert min(risks) == approx(problem.compute_bayes_risk())


def test_compute_true_risk_is_the_same_for_each_label_encoding():
    encodings = [np.sign, lambda x: x > 0, lambda x: (x > 0) * 1.0, lambda x: pd.DataFrame(x > 0)]
    [risk] = {HALF_PLANE.compute_true_risk(lambda X, f=f: f(X[:, 0] - X[:, 1])) for f in encodings}
    assert type(risk) is float and risk == approx(0.25, abs=TOLERANCE)


@pytest.mark.filterwarnings("error")
def test_compute_true_risk_pipeline_fitted_on_dataframe():
    X, y = HALF_PLANE.generate_sample(200, rng=0)
    table = pd.DataFrame(X, columns=["X1", "X2"])
    pipeline = make_pipeline(StandardScaler(copy=False), KNeighborsClassifier())
    inputs = X.copy(), table.copy(), table[["X2", "X1"]], table.set_axis(["z", "a"], axis=1)
    [risk] = {HALF_PLANE.compute_true_risk(pipeline.fit(features, y)) for features in inputs}
    assert risk < 0.1


def test_compute_true_risk_predicts_in_bounded_batches():
    batch_sizes = []

    def predict(X):
        batch_sizes.append(len(X))
        return X[:, 1] > 0.5

    HALF_PLANE.compute_true_risk(predict, 1e-5)
    assert max(batch_sizes) <= quasi_monte_carlo.BATCH_SIZE < sum(batch_sizes) / 10


def test_compute_true_risk_unreachable_tolerance_raises(monkeypatch):
    with pytest.raises(ValueError, match="tolerance = 1e-09 cannot be reached .* 50,000,000 predictions"):
        HALF_PLANE.compute_true_risk(lambda X: pytest.fail("must be refused before any prediction"), 1e-9)
    monkeypatch.setattr(quasi_monte_carlo, "MAX_POINTS", 500_000)
    with pytest.raises(ValueError, match="cannot be reached"):
        HALF_PLANE.compute_true_risk(lambda X: np.sin(1e9 * X[:, 0] * X[:, 1]) > 0)


def test_generate_sample_extends_smaller_sample():
    (X, y), (more_X, more_y) = (HALF_PLANE.generate_sample(size, rng=1) for size in (10, 1e2))
    assert np.array_equal(X, more_X[:10]) and np.array_equal(y, more_y[:10])
    assert np.array_equal(more_y, np.where(more_X[:, 0] > 0.5, 1, -1))


@pytest.mark.parametrize(
    ("classifier", "message"),
    [
        (lambda X: X[:, 0], "probabilities or scores"),
        (lambda X: X, "one label for each point"),
        (lambda X: 1, "one label for each point"),
        (lambda X: np.rint(2 * X[:, 0] - 1), "got -1, -?0, 1"),
        (lambda X: np.where(X[:, 0] > 0.5, "in", "out"), "output of classifier must hold real numbers"),
        (DecisionTreeClassifier(), "not fitted"),
        (make_pipeline(StandardScaler(), h.GridClassifier(2)), "not fitted"),
        (DecisionTreeClassifier, "create an instance"),
        (np.eye(2), "must have a predict method"),
    ],
)
def test_compute_true_risk_invalid_classifier_raises(classifier, message):
    with pytest.raises(ValueError, match=message):
        HALF_PLANE.compute_true_risk(classifier)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"indicator": 3}, "indicator must be a function"),
        ({"indicator": lambda X1, X2: 0.2 < X1 < 0.4}, "indicator must accept two arrays"),
        ({"indicator": lambda X1, X2: X1 - X2}, "indicator must return two labels"),
        ({"noise_rate": 20}, r"noise_rate must lie in \[0, 1\]"),
        ({"marginals": (BETA, stats.norm(0.5, 0.01))}, r"marginals\[1\] must lie in \[0, 1\]"),
        ({"marginals": (stats.uniform(0.5, 1), BETA)}, r"its support is \[0.5, 1.5\]"),
        ({"marginals": (stats.beta, BETA)}, "pair of frozen"),
        ({"marginals": BETA}, "pair of frozen"),
    ],
)
def test_problem_invalid_argument_raises(arguments, message):
    with pytest.raises(ValueError, match=message):
        h.ClassificationProblem(**{"indicator": HALF_PLANE.indicator} | arguments).generate_sample(10)
