"""Every exercise of the catalog, against the answers in `solutions/` and against its own definition."""

import re

import numpy as np
import pytest

from helpers import check, check_number
from helpers.checker import Runner, Status
from helpers.checker.catalog import load_exercises, load_numbers
from helpers.checker.runtime.runner import is_identical

from .corpus import RIGHT, WRONG, load_answer, run_cell

EXERCISES = load_exercises()
KNOWN_MISTAKES = [
    pytest.param(exercise, mistake, id=f"{name}-{mistake.id}")
    for name, exercise in EXERCISES.items()
    for mistake in exercise.known_mistakes
]


def test_solutions_cover_every_exercise():
    assert {name for name, _ in RIGHT} == set(EXERCISES)


@pytest.mark.parametrize(("name", "style"), RIGHT)
def test_check_accepts_right_answer(name, style):
    verdict = check(load_answer(name, style))
    assert verdict.status is Status.RIGHT, verdict


@pytest.mark.parametrize(("name", "style", "old", "new", "mistake_id"), WRONG)
def test_check_diagnoses_wrong_answer(name, style, old, new, mistake_id, request):
    if mistake_id:
        request.getfixturevalue("unlimited_diagnosis" if mistake_id.startswith("edit_") else "no_search")
    verdict = check(load_answer(name, style, old, new))
    assert (verdict.status, verdict.mistake_id) == (Status.WRONG, mistake_id), verdict
    assert bool(verdict.cause) == bool(mistake_id) != bool(verdict.advice)
    if mistake_id.startswith("edit_"):
        edited_lines = set(RIGHT[name, style].replace(old, new).splitlines()) - set(
            RIGHT[name, style].splitlines()
        )
        assert {line.line for line in verdict.suspect_lines} & set(map(str.strip, edited_lines))


@pytest.mark.parametrize(
    ("name", "style", "old", "new"), [row[:4] for row in WRONG if row[4] != "wrong_signature"]
)
def test_reproduction_repeats_failing_call(name, style, old, new, no_search):
    function = load_answer(name, style, old, new)
    verdict, calls = check(function), []
    namespace = {name: lambda *arguments, **keywords: calls.append((arguments, keywords))}
    run_cell(verdict.reproduction, namespace)  # with no import in place
    [(arguments, keywords)] = calls
    assert keywords.keys() == verdict.call.keywords.keys()
    for pasted, original in zip([*arguments, *keywords.values()], verdict.arguments.values(), strict=True):
        assert_same_argument(pasted, original)
    assert not re.search(r"^\w+ = ", verdict.reproduction, re.MULTILINE)

    if verdict.error and not EXERCISES[name].properties:
        with pytest.raises(type(verdict.error)), np.errstate(all="ignore"):
            run_cell(verdict.reproduction, function.__globals__)


def assert_same_argument(pasted, original):
    assert type(pasted) is type(original)
    if isinstance(original, np.random.Generator):
        assert pasted.bit_generator.state == original.bit_generator.state
    elif isinstance(original, np.ndarray):
        np.testing.assert_array_equal(pasted, original, strict=True)
    elif callable(original) and pasted is not original:
        arguments = np.random.default_rng(0).normal(size=(original.__code__.co_argcount, 4, 2))
        np.testing.assert_equal(pasted(*arguments), original(*arguments))
    else:
        assert is_identical(pasted, original)


@pytest.mark.parametrize(("exercise", "mistake"), KNOWN_MISTAKES)
def test_cases_distinguish_known_mistake(exercise, mistake, no_search, monkeypatch):
    monkeypatch.setattr(Runner, "_reject_borrowed_answer", lambda _: None)  # a mistake may call the reference
    namespace = run_cell(f"def {exercise.name}(*arguments): return answer(*arguments)")
    namespace["answer"] = mistake.answer
    verdict = check(namespace[exercise.name])
    assert (verdict.status, verdict.mistake_id, verdict.cause) == (Status.WRONG, mistake.id, mistake.cause)


@pytest.mark.parametrize("name", EXERCISES)
@pytest.mark.parametrize("result", ["0", "0, 0", "'text'", "[[1], 2]", "np.nan", "{}", "10**400", "np"])
def test_check_rejects_constant_answer(name, result, no_search):
    verdict = check(run_cell(f"def {name}(*arguments, flag=0): return {result}")[name])
    assert verdict.status is Status.WRONG
    assert verdict.mistake_id not in {mistake.id for mistake in EXERCISES[name].known_mistakes}
    assert name in repr(verdict) and name in verdict._repr_html_()


@pytest.mark.parametrize("name", load_numbers())
def test_check_number_distinguishes_known_mistakes(name):
    exercise = load_numbers()[name]
    assert check_number(name, exercise.expected)
    for mistake in exercise.known_mistakes:
        assert check_number(name, mistake.answer).mistake_id == mistake.id
