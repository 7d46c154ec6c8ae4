"""Combine the methods of diagnosis. A cause is reported only when one of them has shown it."""

from dataclasses import replace

from ..exercise import Exercise
from ..grading import CaseTest, Failure
from ..runtime.introspection import find_unused_parameters
from ..runtime.runner import Runner
from ..verdict import Status, Verdict
from .adapters import diagnose_globals, diagnose_interface, find_data_globals
from .exceptions import diagnose_exception
from .known_mistakes import match_known_mistake
from .repairs import describe_repairs
from .search import search_repairs
from .shrinking import shrink_failure

DEFAULT_ADVICE = "Repeat the call below, print each step, and compare with what the exercise asks."
DIAGNOSIS_SECONDS = 1.7  # on the monitor's clock, which a busy machine does not advance


def diagnose_failure(runner: Runner, exercise: Exercise, failure: Failure) -> Verdict:
    """Return the verdict of `failure` on a smaller input, with a cause or else with advice."""
    if failure.verdict.status is not Status.WRONG or runner.monitor.debugger_started:
        return failure.verdict  # each further call would hang, or open the debugger again
    with runner.monitor.limit(deadline=runner.monitor.read_clock() + DIAGNOSIS_SECONDS):
        failure = shrink_failure(runner, failure)
        verdict = replace(failure.verdict, reads=tuple(find_data_globals(runner.function)))
        if isinstance(failure.test, CaseTest) and (edge_cases := failure.test.edge_cases):
            return replace(verdict, mistake_id=edge_cases.id, cause=edge_cases.cause)
        is_main_test = isinstance(failure.test, CaseTest) or failure.test in exercise.properties
        if is_main_test and (diagnosis := diagnose_globals(runner, exercise, failure)):
            return replace(verdict, mistake_id=diagnosis[0], cause=diagnosis[1])
        mistake_id, cause = _diagnose_behaviour(runner, exercise, failure) or ("", "")
        repairs = search_repairs(runner, exercise, failure.test) if is_main_test else []
    if repairs:
        edit_id, location, lines = describe_repairs(repairs, exercise.name)
        cause = f"{cause} {location}".strip()
        return replace(verdict, mistake_id=mistake_id or edit_id, cause=cause, suspect_lines=lines)
    if cause:
        return replace(verdict, mistake_id=mistake_id, cause=cause)
    if verdict.line and verdict.line.name != exercise.name and verdict.line.name.isidentifier():
        advice = f"Print what {verdict.line.name} receives on this input: the mistake may be in the call."
        return replace(verdict, advice=advice)
    return replace(verdict, advice=DEFAULT_ADVICE)


def _diagnose_behaviour(runner: Runner, exercise: Exercise, failure: Failure) -> tuple[str, str] | None:
    """Return (mistake_id, cause) from what the unedited function does."""
    verdict = failure.verdict
    if verdict.cause:
        return verdict.mistake_id, verdict.cause
    if verdict.error:
        return diagnose_exception(runner, verdict.error) or diagnose_interface(runner, exercise, failure)
    if isinstance(failure.test, CaseTest) and (mistake := match_known_mistake(runner, failure.test)):
        return mistake.id, mistake.cause
    if unused := [name for name in find_unused_parameters(runner.function) if name in exercise.parameters]:
        return (
            "unused_argument",
            f"Your function does not use the {' or the '.join(unused)} that it is given.",
        )
    return diagnose_interface(runner, exercise, failure)
