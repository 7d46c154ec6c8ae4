"""Each claim of notebook 11, checked by a route other than its proof."""

from fractions import Fraction
from itertools import combinations_with_replacement, permutations, product

import numpy as np
import pytest
from scipy import stats

import helpers
from helpers import assert_mean

from .notebook_code import load_notebook_code, read_worked_notebook

NOTEBOOK = read_worked_notebook("11")
CODE = load_notebook_code("11", [cell.id for cell in NOTEBOOK.cells if "bad_grid_size = " in cell.source])
rectangle_rule, empty_probability = CODE.rectangle_rule, CODE.empty_probability


def test_questions_have_hints_and_total_twenty_points():
    points_by_question = {}
    for cell in NOTEBOOK.cells:
        if cell.source.startswith("### Question"):
            question = cell.source
            points_by_question[question] = 0
        if "points" in cell.metadata:
            points_by_question[question] += cell.metadata.points
    assert sum(points_by_question.values()) == 20
    assert min(points_by_question.values()) >= 1
    assert all("<summary>Hint</summary>" in question for question in points_by_question)


def compute_average_risk(rule, sample_size, labellings):
    """Return the exact mean risk on the 2 × 2 grid. `rule(cells, labels, cell)` predicts one cell's label."""
    errors = [
        rule(cells, tuple(labelling[index] for index in cells), cell) != labelling[cell]
        for labelling in labellings
        for *cells, cell in product(range(4), repeat=sample_size + 1)
    ]
    return Fraction(sum(errors), len(errors))


def predict_seen_label(cells, labels, cell):
    """Return the label of `cell` if it is in the sample, else the first label of the sample."""
    return labels[cells.index(cell) if cell in cells else 0]


@pytest.mark.parametrize("sample_size", [1, 2, 3])
def test_no_free_lunch_bound_equals_least_average_risk_of_any_rule(sample_size):
    labellings = list(product([-1, 1], repeat=4))

    def predict_optimally(cells, labels, cell):
        consistent = [row for row in labellings if tuple(row[index] for index in cells) == labels]
        return 1 if sum(row[cell] for row in consistent) >= 0 else -1

    bound = Fraction(3, 4) ** sample_size / 2
    assert compute_average_risk(predict_optimally, sample_size, labellings) == bound
    assert compute_average_risk(predict_seen_label, sample_size, labellings) == bound


def test_no_free_lunch_bound_fails_for_a_restricted_family():
    assert compute_average_risk(predict_seen_label, 1, [(1, 1, 1, 1), (-1, -1, -1, -1)]) == 0


@pytest.mark.parametrize(("p", "sample_size"), [(2, 5), (3, 20)])
def test_no_free_lunch_bound_equals_average_risk_of_the_vote(p, sample_size):
    risks = [
        helpers.mean_risks(np.reshape(bits, (p, p)), sample_size)[1] for bits in product([0, 1], repeat=p * p)
    ]
    assert np.mean(risks) == pytest.approx((1 - 1 / p**2) ** sample_size / 2)


def test_bad_grid_size_matches_closed_form():
    assert CODE.bad_grid_size == np.ceil((1 - 0.9 ** (1 / 1000)) ** -0.5)


def count_rectangle_labellings(X):
    """Count by enumerating the rectangles whose edges pass through the points, and the empty set."""
    intervals = [combinations_with_replacement(np.unique(column), 2) for column in X.T]
    labellings = {
        tuple(np.all(((a, c) <= X) & (X <= (b, d)), axis=1)) for (a, b), (c, d) in product(*intervals)
    }
    return len(labellings | {(False,) * len(X)})


def test_rectangles_shatter_four_points_but_not_five():
    assert count_rectangle_labellings(np.array([[0, 0.5], [1, 0.5], [0.5, 0], [0.5, 1]])) == 16
    assert count_rectangle_labellings(np.array([[0, 0], [0.5, 0.5], [1, 1]])) == 7
    # Only the order of the coordinates matters, so the 120 permutations cover all five points with no tie.
    orders = permutations(range(5))
    assert max(count_rectangle_labellings(np.column_stack([range(5), order])) for order in orders) < 32


def test_grid_shatters_cell_centres_but_not_one_more_point():
    def count_labellings(X):
        i, j = (2 * X).astype(int).T
        return len({tuple(np.reshape(bits, (2, 2))[i, j]) for bits in product([0, 1], repeat=4)})

    assert count_labellings(np.array(list(product([0.25, 0.75], repeat=2)))) == 2**4
    assert max(map(count_labellings, np.random.default_rng(0).random((200, 5, 2)))) == 2**4


def count_leave_one_out_errors(X, Y):
    return sum(
        rectangle_rule(np.delete(X, index, axis=0), np.delete(Y, index), X[index]) != Y[index]
        for index in range(len(Y))
    )


@pytest.mark.parametrize("resolution", [8, 10**6], ids=["tied_coordinates", "distinct_coordinates"])
def test_leave_one_out_errors_are_at_most_four_for_a_rectangle(resolution):
    samples = np.random.default_rng(0).integers(0, resolution, (200, 20, 2)) / resolution
    labels = np.where(np.all(abs(samples - 0.5) <= 0.3, axis=-1), 1, -1)
    assert max(map(count_leave_one_out_errors, samples, labels, strict=True)) == 4


def test_leave_one_out_errors_exceed_four_for_a_disc():
    X = np.random.default_rng(0).random((300, 2))
    assert count_leave_one_out_errors(X, np.where(np.hypot(*(X - 0.5).T) <= 0.4, 1, -1)) > 4


def compute_rectangle_mean_risk(probability, sample_size):
    """For independent coordinates, k points cover on average (k − 1)/(k + 1) of each side's probability."""
    counts = np.arange(sample_size + 1)
    coverage = (np.maximum(counts - 1, 0) / (counts + 1)) ** 2
    return probability * (1 - stats.binom.pmf(counts, sample_size, probability) @ coverage)


def test_rectangle_mean_risk_approaches_bound_from_below():
    ratios = [
        compute_rectangle_mean_risk(probability, sample_size) * (sample_size + 1) / 4
        for probability in (0.01, 0.48, 1)
        for sample_size in (1, 5, 30, 1_000)
    ]
    assert 0.99 < max(ratios) < 1


def test_rectangle_mean_risk_matches_simulation_for_nonuniform_law():
    samples = np.random.default_rng(0).random((4_000, 21, 2)) ** 2  # P(X1 ≤ t) = √t
    labels = np.where(np.all(samples <= 0.49, axis=-1), 1, -1)
    errors = [rectangle_rule(X[1:], Y[1:], X[0]) != Y[0] for X, Y in zip(samples, labels, strict=True)]
    assert_mean("mean risk", compute_rectangle_mean_risk(0.49, 20), np.array(errors))


def test_empty_probability_matches_enumeration():
    r = np.array([0.1, 0.0, 0.3, 0.6])
    outcomes = [list(cells) for cells in product(range(4), repeat=4) if cells[0] not in cells[1:]]
    assert empty_probability(r, 3) == pytest.approx(sum(r[cells].prod() for cells in outcomes))
    assert empty_probability(np.array([0.25, 0.75]), 2) == 0.1875


def compute_cell_error(probability, label_mean, sample_size):
    """Return E[(cell mean − label_mean)²] for labels ±1, which have the largest variance for M = 1."""
    counts = np.arange(sample_size + 1)
    errors = np.where(counts > 0, (1 - label_mean**2) / np.maximum(counts, 1), label_mean**2)
    return stats.binom.pmf(counts, sample_size, probability) @ errors


def test_cell_error_formula_matches_partition_mean():
    rng = np.random.default_rng(0)
    errors = []
    for X in rng.random((2_000, 8)) ** 2:  # the cell [0, 1/16) has probability ¼, and mean feature 1/48
        Y = np.where(rng.random(8) < 0.5 + np.minimum(8 * X, 0.5), 1, -1)  # η(x) = 16x in that cell
        errors.append((helpers.partition_mean(X, Y, 1 / 16)(0.01) - 1 / 3) ** 2)
    assert_mean("estimation error in one cell", compute_cell_error(0.25, 1 / 3, 8), errors)


@pytest.mark.parametrize("sample_size", [1, 4, 50, 2_000])
def test_cell_error_is_below_bound_of_question_c2(sample_size):
    for probability, label_mean in product(np.geomspace(1e-5, 1, 20), [0, 0.5, 1]):
        error = compute_cell_error(probability, label_mean, sample_size)
        assert error <= 3 / ((sample_size + 1) * probability)


@pytest.mark.parametrize("h", [1, 0.7, 0.25, 0.03])
def test_approximation_error_is_below_bound_of_question_c4(h):
    X = np.random.default_rng(0).random((5_000, 2)) ** 3  # the law of X is uniform on these points
    eta = np.where(X.sum(axis=1) > 0.5, 1.0, 0.0)
    error = np.sqrt(np.mean((helpers.partition_mean(X, eta, h)(X) - eta) ** 2))
    for slope in 0, 0.5, 2, 10:
        ramp = np.clip(0.5 + slope * (X.sum(axis=1) - 0.5) / np.sqrt(2), 0, 1)  # Lipschitz constant: slope
        assert error <= np.sqrt(np.mean((ramp - eta) ** 2)) + slope * np.sqrt(2) * h
