"""Recognise a known mistake by its results."""

import numpy as np

from ..exercise import Mistake, is_close
from ..grading import CaseTest, build_case_tests, build_fresh_tests
from ..runtime.introspection import Function
from ..runtime.runner import Runner
from ..verdict import CheckFailure

FRESH_CASE_COUNT = 10


def match_known_mistake(runner: Runner, failing_test: CaseTest) -> Mistake[Function] | None:
    """Return the known mistake that gives the student's result on every case, if exactly one does."""
    exercise, candidates = failing_test.exercise, list(failing_test.exercise.known_mistakes)
    for test in [
        failing_test,
        *build_case_tests(exercise, exercise.cases),
        *build_fresh_tests(exercise, FRESH_CASE_COUNT),
    ]:
        if not candidates or test.result_index != failing_test.result_index:
            continue
        try:
            result = test.run_function(runner)
        except CheckFailure:
            return None
        candidates = [mistake for mistake in candidates if _gives_result(runner, mistake, test, result)]
    return candidates[0] if len(candidates) == 1 else None


def _gives_result(runner: Runner, mistake: Mistake[Function], test: CaseTest, result: object) -> bool:
    try:
        mistaken = test.evaluate_answer(mistake.answer)
        got = runner.convert_result(result, "the result", np.shape(mistaken))
    except ArithmeticError, LookupError, ValueError, CheckFailure:  # undefined here, or of another shape
        return False
    compare = test.exercise.compare if got.shape == np.shape(test.expected) else is_close
    return compare(got, mistaken, test.case)
