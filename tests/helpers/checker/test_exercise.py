"""Exercises that an instructor defines outside the package."""

import re
from pathlib import Path

import numpy as np
import pytest

from helpers import check, check_number
from helpers.checker import EdgeCases, Exercise, Mistake, NumberExercise, Status

from .corpus import run_cell


def compute_spread(x):
    return x.max() - x.min()


SPREAD = Exercise(
    compute_spread,
    [(np.array([1.0, 4.0]),), (np.array([2, 7, 3]),)],
    [Mistake("maximum_only", "You return the largest value alone.", lambda x: x.max())],
    name="spread",
    generate_case=lambda rng: (rng.random(5),),
    edge_cases=[
        EdgeCases("negative_values", "Your function fails on negative values.", [(np.array([-2, 1]),)])
    ],
)


@pytest.mark.parametrize(
    ("body", "status", "mistake_id"),
    [
        ("return np.ptp(x)", Status.RIGHT, ""),
        ("return max(x)", Status.WRONG, "maximum_only"),
        ("return max(x) + min(x)", Status.WRONG, "edit_operator"),
        ("return np.ptp(abs(x))", Status.WRONG, "negative_values"),
        ("raise NotImplementedError", Status.UNWRITTEN, ""),
        ("return reference(x)", Status.BORROWED, "borrowed_reference"),
    ],
)
def test_check_with_external_exercise(body, status, mistake_id, unlimited_diagnosis):
    namespace = run_cell(f"def spread(x): {body}")
    namespace["reference"] = compute_spread
    verdict = check(namespace["spread"], SPREAD)
    assert (verdict.name, verdict.status, verdict.mistake_id) == ("spread", status, mistake_id)


def test_check_accepts_model_answer_as_own_reference():
    assert check(compute_spread, Exercise(compute_spread, SPREAD.cases))
    assert check(compute_spread, SPREAD).status is Status.BORROWED


def test_check_uses_external_dependency():
    exercise = Exercise(lambda x: np.ptp(x) / 2, SPREAD.cases, name="radius", dependencies=[SPREAD])
    verdict = check(
        run_cell("def spread(x): return 0\ndef radius(x): return spread(x) / 2")["radius"], exercise
    )
    assert (verdict.status, verdict.needs) == (Status.WAITING, "spread")


def test_check_number_with_external_exercise():
    area = NumberExercise("area", 0.25, [Mistake("side", "You gave the side.", 0.5)])
    assert check_number(area, 1 / 4)
    assert check_number(area, 0.5).mistake_id == "side"


@pytest.mark.parametrize(
    ("define", "error", "message"),
    [
        (lambda: Exercise(np.ptp, [(1,)]), TypeError, "reference must be written"),
        (lambda: Exercise(lambda x: x, [(1,)]), ValueError, "name must be"),
        (lambda: Exercise(compute_spread), ValueError, "needs cases or properties"),
        (lambda: Exercise(compute_spread, [np.ones(1)]), ValueError, r"tuple \(x,\)"),
        (lambda: Exercise(compute_spread, [(1, 2)]), ValueError, r"tuple \(x,\)"),
        (lambda: Exercise(compute_spread, SPREAD.cases, {"cause": max}), TypeError, "Mistake"),
        (
            lambda: Exercise(compute_spread, SPREAD.cases, SPREAD.known_mistakes * 2),
            ValueError,
            "distinct ids",
        ),
        (lambda: NumberExercise("area", np.nan), ValueError, "finite number"),
        (lambda: NumberExercise("area", 1, [Mistake("side", "", "0.5")]), TypeError, "number"),
    ],
)
def test_exercise_rejects_invalid_definition(define, error, message):
    with pytest.raises(error, match=message):
        define()


def test_check_rejects_non_numeric_reference():
    exercise = Exercise(lambda x: "text", [(1,)], name="describe")
    with pytest.raises(TypeError, match="reference of describe must return numbers"):
        check(run_cell("def describe(x): return 'text'")["describe"], exercise)


def test_documented_example_runs():
    page = (Path(__file__).parents[3] / "docs" / "checker.md").read_text()
    [source] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    namespace = run_cell(source, {"__name__": "__main__"})
    assert check_number(namespace["AREA"], 0.5).mistake_id == "side"
