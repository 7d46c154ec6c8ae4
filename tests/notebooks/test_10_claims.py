"""The claims of notebook 10, against reference values computed apart from the project and closed forms."""

import re

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_iris, load_wine
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import KFold, cross_val_score, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.tree import DecisionTreeClassifier

import helpers
from helpers import ClassificationProblem, GridClassifier, check_number
from helpers.explorers.rules import INDICATORS, RULE_NAMES, RulePredictor

from .notebook_code import load_notebook_code

SAMPLE_COUNT = 8
REFERENCE_SAMPLE_COUNT = 20  # each reference value is a mean over this many samples of 1,000 points
TOLERANCE = 0.005


@pytest.fixture(scope="module")
def notebook():
    return load_notebook_code("10")


def make_problem(noise_rate=0.0, marginals=None):
    return ClassificationProblem.from_bumps(*helpers.example_set(), noise_rate, marginals)


def compute_true_risks(problem, model):
    """Return the true risk of `model` after training on each of SAMPLE_COUNT samples."""
    samples = (problem.generate_sample(1_000, seed) for seed in range(SAMPLE_COUNT))
    return np.array([problem.compute_true_risk(model.fit(*sample), TOLERANCE) for sample in samples])


def assert_matches_reference(risks, expected):
    standard_error = risks.std(ddof=1) * np.sqrt(1 / SAMPLE_COUNT + 1 / REFERENCE_SAMPLE_COUNT)
    rounding_error = 0.0005
    assert abs(risks.mean() - expected) <= 5 * standard_error + rounding_error


@pytest.mark.parametrize(
    ("noise_rate", "empty_cells", "expected"),
    [
        (0, "positive", [0.108, 0.051, 0.257, 0.551, 0.705]),
        (0, "nearest", [0.108, 0.045, 0.034, 0.029, 0.027]),
        (0.2, "positive", [0.277, 0.292, 0.434, 0.560, 0.626]),
        (0.2, "nearest", [0.277, 0.289, 0.335, 0.332, 0.330]),
    ],
)
def test_grid_risk_matches_reference(noise_rate, empty_cells, expected):
    for p, risk in zip([8, 15, 30, 60, 200], expected, strict=True):
        assert_matches_reference(
            compute_true_risks(make_problem(noise_rate), GridClassifier(p, empty_cells)), risk
        )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("noise_rate", "expected"),
    [(0, [0.027, 0.030, 0.033, 0.054, 0.104]), (0.2, [0.330, 0.256, 0.232, 0.238, 0.267])],
)
def test_neighbours_risk_matches_reference(noise_rate, expected):
    for k, risk in zip([1, 5, 15, 45, 135], expected, strict=True):
        assert_matches_reference(compute_true_risks(make_problem(noise_rate), KNeighborsClassifier(k)), risk)


@pytest.mark.parametrize("model", [KNeighborsClassifier(1), DecisionTreeClassifier(random_state=0)])
def test_interpolating_rule_has_zero_empirical_risk_and_overfits(model):
    problem = make_problem(0.2)
    sample = problem.generate_sample(1_000, 0)
    assert model.fit(*sample).score(*sample) == 1
    assert problem.compute_true_risk(model, TOLERANCE) > 0.3


@pytest.mark.parametrize(("k", "limit"), [(1, 0.32), (3, 0.2624)])
def test_neighbours_risk_equals_limit_without_boundary(k, limit):
    # With A the whole square, the informal argument is exact at every sample size.
    problem = ClassificationProblem(lambda X1, X2: X1 >= 0, noise_rate=0.2)
    helpers.assert_mean("limit", exact=limit, draws=compute_true_risks(problem, KNeighborsClassifier(k)))
    assert bool(check_number("limit of three neighbours", limit)) == (k == 3)


def test_confusion_matrix_exercise_matches_sklearn():
    counts = [380, 20, 45, 55]
    truth, predicted = np.repeat([-1, -1, 1, 1], counts), np.repeat([-1, 1, -1, 1], counts)
    assert confusion_matrix(truth, predicted).tolist() == [[380, 20], [45, 55]]
    assert check_number(
        "mean cost from a confusion matrix", np.mean((predicted != truth) * np.where(truth == 1, 4, 1))
    )


def test_density_exercise_matches_true_risk():
    problem = ClassificationProblem(lambda X1, X2: X1 > 0.5, marginals=(stats.beta(2, 1), stats.uniform()))
    assert check_number("risk under a density", problem.compute_true_risk(lambda X: X[:, 0] > 0.7, 1e-4))


def test_margin_exercise_matches_bound():
    assert check_number("margin of the report", helpers.bounds.margin(100, 0.05))


def test_smallest_test_risk_is_biased_on_pure_noise():
    problem, rng = make_problem(0.5), np.random.default_rng(0)
    risks = []
    for _ in range(60):
        (X, y), (X_test, y_test) = problem.generate_sample(100, rng), problem.generate_sample(30, rng)
        predictions = RulePredictor(X, X_test).predict(y)[RULE_NAMES.index("nearest neighbours")]
        risks.append(np.mean(predictions != (y_test == 1), axis=-1))
    helpers.assert_mean("test risk of a fixed k", exact=0.5, draws=np.array(risks)[:, 0])
    smallest = np.min(risks, axis=1)
    assert smallest.mean() + 5 * stats.sem(smallest) < 0.5


def test_test_risk_estimates_risk_under_law_of_test_sample():
    uniform, centred = make_problem(), make_problem(marginals=(stats.beta(5, 5),) * 2)
    grid = GridClassifier(15).fit(*centred.generate_sample(1_000, 0))
    risks = [problem.compute_true_risk(grid) for problem in (uniform, centred)]
    assert risks[1] < risks[0] / 3
    for problem, risk in zip((uniform, centred), risks, strict=True):
        X, y = problem.generate_sample(5_000, 1)
        helpers.assert_mean("test risk", exact=risk, draws=grid.predict(X) != y)


@pytest.mark.parametrize(
    ("row_count", "column_count", "k", "V"), [(50, 1, 1, 2), (103, 2, 5, 5), (61, 7, 15, 4)]
)
def test_worked_answers_match_sklearn(notebook, row_count, column_count, k, V):
    rng = np.random.default_rng(row_count)
    X, y = rng.normal(size=(row_count, column_count)), rng.choice([-1, 1], row_count)
    order = rng.permutation(row_count)
    split = X_train, X_test, y_train, _ = notebook.split_sample(X, y, order, 20)
    np.testing.assert_equal(list(split), train_test_split(X[order], y[order], test_size=20, shuffle=False))
    model = KNeighborsClassifier(k).fit(X_train, y_train)
    np.testing.assert_array_equal(
        notebook.predict_neighbours(X_train, y_train, X_test, k), model.predict(X_test)
    )
    expected = 1 - cross_val_score(model, X, y, cv=KFold(V)).mean()
    assert notebook.cross_validate_neighbours(X, y, k, V) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("model", "depends_on_units"),
    [
        (GridClassifier(4), True),
        (KNeighborsClassifier(5), True),
        (DecisionTreeClassifier(random_state=0), False),
    ],
)
def test_scaling_repairs_column_units(model, depends_on_units):
    problem, units = ClassificationProblem(INDICATORS["checkerboard"]), np.array([1, 1_000])
    X, y = problem.generate_sample(1_000, 0)

    def compute_risk(estimator):
        estimator.fit(X / units, y)
        return problem.compute_true_risk(lambda points: estimator.predict(points / units), TOLERANCE)

    unscaled, scaled = compute_risk(model), compute_risk(make_pipeline(MinMaxScaler(), model))
    assert scaled < 0.1
    assert unscaled > 0.4 if depends_on_units else unscaled == pytest.approx(scaled, abs=2 * TOLERANCE)


def parse_report(text):
    """Return the model's test risk, the baseline's, and the margin that `evaluate_table` printed."""
    (model, margin), (baseline, _) = re.findall(r"([\d.]+) ± ([\d.]+)", text)
    return float(model), float(baseline), float(margin)


def test_evaluate_table_beats_baseline_on_spam(notebook, capsys):
    notebook.evaluate_table(*helpers.load_dataset(helpers.data.SPAM_PATH, "spam"))
    model, baseline, margin = parse_report(capsys.readouterr().out)
    assert margin == pytest.approx(np.sqrt(np.log(40) / (2 * 1_151)), abs=5e-4)
    assert abs(baseline - 1_813 / 4_601) < margin
    assert model + margin < baseline - margin


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("load_table", "row_step"), [(load_iris, 1), (load_iris, 5), (load_wine, 1)])
def test_evaluate_table_accepts_sorted_table_with_three_text_labels(
    notebook, capsys, tmp_path, load_table, row_step
):
    table = load_table(as_frame=True).frame[::row_step]
    table.assign(target=np.array(["a", "b", "c"])[table.target]).to_csv(tmp_path / "table.csv", index=False)
    notebook.evaluate_table(*helpers.load_dataset(tmp_path / "table.csv", "target"))
    model, baseline, _ = parse_report(capsys.readouterr().out)
    assert model < baseline / 2


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("labels", [(0.5, 1.5), ("ill", "healthy"), (False, True)])
def test_evaluate_table_accepts_smallest_table_with_missing_feature(notebook, capsys, labels):
    X = np.column_stack([np.repeat([0.0, 1.0], 10), np.ones(20)])
    X[::7, 1] = np.nan
    notebook.evaluate_table(X, np.repeat(labels, 10))
    model, baseline, _ = parse_report(capsys.readouterr().out)
    assert model == 0 < baseline


@pytest.mark.parametrize(("row_count", "label_count"), [(4, 2), (19, 2), (40, 1), (40, 40)])
def test_evaluate_table_rejects_invalid_row_or_label_count(notebook, row_count, label_count):
    y = np.arange(row_count) % label_count / 7
    with pytest.raises(ValueError, match=f"{row_count} rows and {label_count} different label"):
        notebook.evaluate_table(np.zeros((row_count, 1)), y)
