"""`grid_curves`: both risks for each p, and the p with the smallest test risk."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from ...._numerics.validation import Array
from ...exercise import Case, Exercise, is_close
from ...runtime.runner import Runner
from ...statistical_tests import ROUNDING_TOLERANCE, is_plausible_rate, require_varying
from ..shared import POINTS
from .labels import CENTRES, WIDTHS, intens
from .testing import HALF_DISC, compute_true_risk
from .vote import estens


def grid_curves(
    X1: Array, X2: Array, Y: Array, ps: Sequence[int], m: int, g: Array, s: Array
) -> tuple[list[float], list[float], int]:
    """Return the empirical risks, the means of the test risks, and the p with the smallest mean."""
    votes = [estens(X1, X2, Y, p) for p in ps]
    true_risks = [compute_true_risk(B, m, g, s) for B, _ in votes]
    return [risk for _, risk in votes], true_risks, ps[int(np.argmin(true_risks))]


def build_case(points: Array, ps: Sequence[int], m: int, g: Array, s: Array) -> Case:
    X1, X2 = points
    return X1, X2, intens(X1, X2, g, s), ps, m, g, s


def call_grid_curves(runner: Runner, case: Case) -> list[Array]:
    shapes = [(len(case[3]),), (len(case[3]),), ()]
    return list(map(runner.convert_result, runner.call(*case), runner.result_names, shapes, strict=True))


def require_curves(case: Case, runner: Runner) -> None:
    ps, m = case[3:5]
    empirical, test, p_hat = call_grid_curves(runner, case)
    expected_empirical, true_risks, _ = grid_curves(*case)
    if not is_close(empirical, expected_empirical, tolerance=ROUNDING_TOLERANCE):
        fail = partial(
            runner.build_failure,
            expected=np.array(expected_empirical),
            got=empirical,
            result_name="empirical risks",
        )
        if not is_close(test, expected_empirical) and not is_close(
            empirical, call_grid_curves(runner, case)[0]
        ):
            cause = (
                "Your empirical risks change at each call, so they do not come from the given sample alone."
            )
            raise fail(mistake_id="random_empirical_risks", cause=cause)
        raise fail()

    def is_plausible(rates: Array) -> bool:
        return all(is_plausible_rate(rate, m, risk) for rate, risk in zip(rates, true_risks, strict=True))

    if not is_plausible(test):
        expected = f"about {np.round(true_risks, 2).tolist()}"
        fail = partial(runner.build_failure, expected=expected, got=test, result_name="test risks")
        if is_close(test, empirical):
            cause = "Your test risks equal your empirical risks, as when the test uses the training points."
            raise fail(mistake_id="tested_on_training_sample", cause=cause)
        if is_plausible(1 - test):
            raise fail(
                mistake_id="accuracy", cause="Your test risks are accuracies, the fractions of right labels."
            )
        raise fail()
    require_best_p(runner, ps, empirical, test, float(p_hat))


def require_best_p(runner: Runner, ps: Sequence[int], empirical: Array, test: Array, p_hat: float) -> None:
    best_ps = [p for p, risk in zip(ps, test, strict=True) if risk == test.min()]
    if p_hat in best_ps:
        return
    mistakes = [
        (
            "returns_index",
            "Your p_hat is the position of the smallest test risk, not its p.",
            np.argmin(test),
        ),
        ("returns_risk", "Your p_hat is the smallest test risk, not its p.", test.min()),
    ]
    fail = partial(
        runner.build_failure,
        expected=f"{best_ps[0]}, for your test risks {test.round(3).tolist()}",
        got=p_hat,
        result_name="p_hat",
    )
    for mistake_id, cause, value in mistakes:
        if p_hat == value and p_hat not in ps:
            raise fail(mistake_id=mistake_id, cause=cause)
    if p_hat not in ps:
        raise fail(mistake_id="p_hat_not_in_ps", cause="Your p_hat is not one of the values in ps.")
    raise fail(mistake_id="p_hat_not_best", cause="Your p_hat is not the p whose test risk is smallest.")


def require_test_size(runner: Runner) -> None:
    """Fail unless each test risk is a count of errors on m random points, divided by m."""
    m = 7
    case = build_case(POINTS[:, :4], [1, 2], m, *HALF_DISC)
    results = []
    for _ in range(12):
        empirical, test, p_hat = call_grid_curves(runner, case)
        if not np.all(abs(test * m - np.round(test * m)) <= ROUNDING_TOLERANCE * m):
            cause = "Your test risks are not numbers of errors divided by m."
            raise runner.build_failure(got=test, mistake_id="wrong_test_size", cause=cause)
        require_best_p(runner, case[3], empirical, test, float(p_hat))
        results.append(test)
    require_varying(runner, results, "test risks")


GRID_CURVES = Exercise(
    grid_curves,
    properties=[
        partial(require_curves, build_case(POINTS[:, :12], [3, 5, 20], 1_500, CENTRES, WIDTHS)),
        partial(require_curves, build_case(POINTS[:, :60], range(1, 20, 6), 1_500, *HALF_DISC)),
        require_test_size,
    ],
    result_names=("the empirical risks", "the test risks", "p_hat"),
    dependencies=["intens", "echant", "estens", "testens"],
)
