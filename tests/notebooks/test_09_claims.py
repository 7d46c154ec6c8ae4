"""Verify the statements and model answers of notebook 09 by a second method."""

import math
import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import integrate, stats

import helpers
from helpers import (
    assert_mean,
    explorers,
    laws,
)

from .example_set import BUMPS
from .notebook_code import load_notebook_code, read_worked_notebook

NOTEBOOK = load_notebook_code("09")
WAVE_CONSTANTS = {"L": 2 * np.pi, "sigma": 0.7, "M": 3}


def test_graded_questions_have_hints():
    graded_questions = []
    for cell in read_worked_notebook("09").cells:
        if "### Question" in cell.source:
            question = cell.source
        if cell.metadata.get("points"):
            graded_questions.append(question)
    assert len(set(graded_questions)) >= 19
    assert all("<summary>Hint</summary>" in question for question in graded_questions)


def test_model_answers_match_stated_examples():
    assert NOTEBOOK.log_mgf(np.array([0, 1]), np.array([0.5, 0.5]), 2) == approx(0.434, abs=5e-4)
    assert NOTEBOOK.mean_inverse_count(2, 0.5) == approx(0.625)
    assert NOTEBOOK.excess_bound(0.5, 3, 1, 1, 1, 1) == 1.375
    assert NOTEBOOK.grid_bound(np.array([[0, 0.5], [1, 1]]), 2) == 0.8125


def test_log_mgf_is_bounded_by_bernoulli_and_parabola():
    rng = np.random.default_rng(0)
    for _ in range(500):
        values, probabilities, lam = rng.random(4), rng.dirichlet(np.ones(4)), rng.uniform(-20, 20)
        mu = values @ probabilities
        bernoulli = NOTEBOOK.log_mgf(np.array([0, 1]), np.array([1 - mu, mu]), lam)
        assert bernoulli == approx(np.log(1 - mu + mu * np.exp(lam)) - lam * mu)
        assert NOTEBOOK.log_mgf(values, probabilities, lam) <= bernoulli <= lam**2 / 8


def test_log_mgf_bound_is_tight_and_requires_unit_interval():
    probabilities = np.array([0.5, 0.5])
    assert NOTEBOOK.log_mgf(np.array([0, 1]), probabilities, 0.01) == approx(0.01**2 / 8, rel=1e-4)
    assert NOTEBOOK.log_mgf(np.array([0, 2]), probabilities, 1) > 1 / 8


def test_log_mgf_does_not_overflow():
    assert NOTEBOOK.log_mgf(np.array([0, 1]), np.array([0.5, 0.5]), 1e4) == approx(5e3 - np.log(2))


@pytest.mark.parametrize("m", [1, 7, 100, 2_000])
def test_chernoff_bound_is_between_exact_tail_and_hoeffding(m):
    for mu, eps in product([0.05, 0.5, 0.8], [0.01, 0.125, 0.4]):
        log_tail = stats.binom.logsf(math.ceil(m * (mu + eps)) - 1, m, mu)
        lam = 4 * eps
        chernoff = -lam * m * eps + m * NOTEBOOK.log_mgf(np.array([0, 1]), np.array([1 - mu, mu]), lam)
        assert log_tail <= chernoff <= -2 * m * eps**2


def test_duplicated_tosses_violate_hoeffding_bound():
    notebook = load_notebook_code("09", ["3996775d", "c53e3f3d"], rng=np.random.default_rng(0))
    probability = 2 * stats.binom.cdf(3, 10, 0.5)
    assert_mean("deviation", probability, notebook.far)
    assert probability > notebook.hoeffding


@pytest.mark.parametrize("n", [1, 2, 9, 60, 1_030])
@pytest.mark.parametrize("r", [Fraction(1, 100), Fraction(1, 10), Fraction(1, 3), Fraction(1)])
def test_mean_inverse_count_matches_rational_arithmetic(n, r):
    law = [math.comb(n, k) * r**k * (1 - r) ** (n - k) for k in range(n + 1)]
    result = NOTEBOOK.mean_inverse_count(n, float(r))
    assert result == approx(float(sum(law[k] / k for k in range(1, n + 1))))
    assert result <= 2 * (1 - law[0] * (1 - r)) / ((n + 1) * r) * (1 + 1e-12)  # B5: twice E[1/(N + 1)]


def test_mean_inverse_count_matches_expansion_for_large_n():
    n, r = 10**6, 0.1
    assert NOTEBOOK.mean_inverse_count(n, r) == approx((1 + (1 - r) / (n * r)) / (n * r), rel=1e-9)


def parse_caption(h, n):
    """Return [bias, variance, empty-cell term, sum, bound] and the best cell count of `bias_variance`."""
    caption = explorers.bias_variance().compute_caption(h=h, n=n)
    return [float(x) for x in re.findall(r"\d+\.\d+", caption)], int(re.findall(r"1/(\d+)", caption)[-1])


def integrate_error_terms(cell_count, n):
    eta, spread = laws.WAVE.eta, laws.WAVE.spread
    means = [
        cell_count * integrate.quad(eta, k / cell_count, (k + 1) / cell_count)[0] for k in range(cell_count)
    ]
    squared_norm = integrate.quad(lambda x: eta(x) ** 2, 0, 1)[0]
    counts = np.arange(1, n + 1)
    probability = stats.binom.pmf(counts, n, 1 / cell_count)
    return [
        (squared_norm - np.mean(np.square(means))) * (probability @ (1 + 1 / counts)),
        integrate.quad(lambda x: spread(x) ** 2, 0, 1)[0] * (probability @ (1 / counts)),
        squared_norm * stats.binom.pmf(0, n, 1 / cell_count),
    ]


@pytest.mark.parametrize(("cell_count", "n"), [(1, 10), (10, 200), (40, 60), (500, 10_000)])
def test_bias_variance_caption_matches_quadrature(cell_count, n):
    caption_values, best_cell_count = parse_caption(1 / cell_count, n)
    terms = integrate_error_terms(cell_count, n)
    bound = NOTEBOOK.excess_bound(1 / cell_count, n, 1, **WAVE_CONSTANTS)
    assert caption_values == approx([*terms, sum(terms), bound], abs=5.1e-5)
    assert sum(terms) <= bound
    cell_counts = [round(1 / h) for h in explorers.bias_variance().controls["h"].values]
    assert best_cell_count == min(cell_counts, key=lambda k: sum(integrate_error_terms(k, n)))


@pytest.mark.parametrize(("cell_count", "n"), [(2, 10), (8, 20)])
def test_bias_variance_terms_match_simulation(cell_count, n):
    rng, law, repeat_count = np.random.default_rng(1), laws.WAVE, 40_000
    x, X = rng.random((repeat_count, 1)), rng.random((repeat_count, n))
    noise = law.spread(X) * rng.standard_normal(X.shape)
    neighbours = np.floor(X * cell_count) == np.floor(x * cell_count)
    coefficients = neighbours / np.maximum(neighbours.sum(axis=1, keepdims=True), 1)
    U, V = np.sum(coefficients * (law.eta(X) - law.eta(x)), axis=1), np.sum(coefficients * noise, axis=1)
    (bias, variance, empty, total, _), _ = parse_caption(1 / cell_count, n)
    assert_mean("bias", bias, U**2)
    assert_mean("variance", variance, V**2)
    assert_mean("empty cells", empty, law.eta(x[:, 0]) ** 2 * ~neighbours.any(axis=1))
    assert_mean("sum", total, (np.sum(coefficients * (law.eta(X) + noise), axis=1) - law.eta(x[:, 0])) ** 2)


def test_bias_variance_matches_folded_answer():
    for n in 200, 10_000:
        bias, variance, empty = integrate_error_terms(parse_caption(1, n)[1], n)
        assert empty < variance / 100
        assert 1.5 < variance / bias < 2.7  # 2/d, up to the spacing of the slider's values
    values, best_cell_count = parse_caption(1 / 15, 200)
    assert (values[:2], best_cell_count) == ([0.0079, 0.0154], 15)
    assert best_cell_count < parse_caption(1, 10_000)[1]
    assert parse_caption(0.1, 200)[0][0] == approx(parse_caption(0.1, 10_000)[0][0], rel=0.1)
    assert parse_caption(1 / 2, 200)[0][3] < parse_caption(1 / 3, 200)[0][3]


@pytest.mark.parametrize(("d", "cell_count", "n"), [(1, 4, 50), (2, 3, 200), (3, 2, 10), (3, 4, 100)])
def test_excess_bound_holds_in_several_dimensions(d, cell_count, n):
    rng, errors = np.random.default_rng(2), []
    for _ in range(100):
        X, X_test = rng.random((n, d)), rng.random((100, d))
        f = helpers.partition_mean(X, X.mean(axis=1) + 0.3 * rng.standard_normal(n), 1 / cell_count)
        errors.append(np.mean((f(X_test) - X_test.mean(axis=1)) ** 2))
    assert np.mean(errors) + 5 * stats.sem(errors) <= NOTEBOOK.excess_bound(
        1 / cell_count, n, d, d**-0.5, 0.3, 1
    )


def test_excess_bound_has_stated_rate_at_step_of_b8():
    for d, n, (L, sigma, M) in product([1, 2, 5, 10], [1, 2, 9, 100, 10**4, 10**7], np.eye(3)):
        h = 1 / math.ceil(n ** (1 / (d + 2)))
        constant = L**2 * d + 2**d * (2 * sigma**2 + M**2)
        assert NOTEBOOK.excess_bound(h, n, d, L, sigma, M) <= constant * n ** (-2 / (d + 2)) * (1 + 1e-12)


@pytest.fixture(scope="module")
def part_c():
    """The variables of the notebook's cell that measures the outline and computes the bounds of C1 and C5."""
    return load_notebook_code("09", ["7ea342e2"], g=BUMPS[0], s=BUMPS[1])


@pytest.mark.parametrize(
    ("index", "p", "mixed_count", "risk", "bound"),
    [(0, 6, 16, 0.136, 0.504), (1, 17, 54, 0.070, 0.218), (2, 46, 154, 0.022, 0.082)],
)
def test_grid_bound_and_mean_risk_match_reference_values(part_c, index, p, mixed_count, risk, bound):
    l, q, rng = part_c.sizes[index], part_c.shares[index], np.random.default_rng(3)
    assert (part_c.grids[index], part_c.b[index]) == (p, mixed_count)
    exact = helpers.mean_risks(q, l)[1]
    assert (exact, NOTEBOOK.grid_bound(q, l), part_c.bound_c1[index]) == approx(
        (risk, bound, bound), abs=5e-4
    )
    votes = [helpers.estens(*helpers.echant(l, *BUMPS, rng=rng), p)[0] for _ in range(60)]
    assert_mean("mean risk", exact, helpers.true_risk(votes, q))


def test_bounds_of_c1_c5_and_c6_are_increasing(part_c):
    constant = 6 * part_c.length + 6 * len(part_c.curves) + 1
    assert np.all(part_c.bound_c1 <= part_c.bound_c5)
    assert np.all(part_c.bound_c5 <= constant * np.sqrt(np.log(part_c.sizes) / part_c.sizes))


def count_crossed_cells(corners, p):
    points = np.linspace(corners[:-1], corners[1:], 300).reshape(-1, 2)
    return np.count_nonzero(helpers.cell_counts(*points.T, np.ones(len(points)), p)[0])


def test_crossed_cell_count_is_bounded_for_curves_along_edges():
    rng = np.random.default_rng(4)
    for p, _ in product([1, 2, 4, 8, 16], range(40)):
        steps = rng.integers(-1, 2, (rng.integers(2, 8), 2)) / (2 * p)  # corners fall on edges and centres
        corners = np.clip(0.5 + steps.cumsum(axis=0), 0, 1)
        length = np.linalg.norm(np.diff(corners, axis=0), axis=1).sum()
        assert count_crossed_cells(corners, p) <= 4 * (math.floor(length * p) + 1)
    corner_loop = 0.5 + 1e-6 * np.array([[1, 1], [-1, 1], [-1, -1], [1, -1]])
    assert count_crossed_cells(corner_loop, 4) == 4


def test_mixed_cell_bound_requires_curve_count():
    """Nine small discs, each centered on a grid vertex, have a short outline and 36 mixed cells."""
    p, radius, centers = 6, 0.003, list(product([1 / 6, 3 / 6, 5 / 6], repeat=2))
    q = helpers.shares(centers, [radius / np.sqrt(2 * np.log(2))] * len(centers), p)
    length = len(centers) * 2 * np.pi * radius
    assert 4 * (length * p + 1) < np.count_nonzero(q % 1) <= 4 * (length * p + len(centers))
