"""The two public functions. Their imports are lazy, so `import helpers` does not load the checker."""

from collections.abc import Iterable
from typing import Any
lazy from dataclasses import replace
lazy from difflib import get_close_matches
lazy from traceback import clear_frames

lazy from .catalog import load_exercises, load_numbers
lazy from .diagnosis.causes import diagnose_failure
lazy from .exercise import Exercise, NumberExercise
lazy from .grading import build_tests, find_failure, open_runner
lazy from .numeric_grading import grade_number
lazy from .reproduction import build_reproduction
lazy from .runtime.introspection import Function, find_globals, get_namespace, unwrap_function
lazy from .verdict import CheckFailure, Status, Verdict


def check(function: Function, exercise: Exercise | None = None, *, diagnose: bool = True) -> Verdict:
    """Return a verdict on `function`, which is true only if the function is right.

    `exercise` defaults to the course's exercise that has the function's name.
    `diagnose=False` gives the same status sooner, without the search for a cause.
    """
    if not callable(function):
        type_name = type(function).__name__
        raise TypeError(f"function must be the function itself, as in check(intens); got a {type_name}")
    if not (namespace := get_namespace(function)):
        raise TypeError(f"function must be written with def or lambda; got {function!r}")
    if not isinstance(exercise, Exercise | None):
        raise TypeError(f"exercise must be an Exercise; got a {type(exercise).__name__}")

    exercises = {exercise.name: exercise} if exercise else load_exercises()
    variable_name = _find_variable_name(function, exercises)
    exercise = exercise or exercises.get(variable_name)
    name = exercise.name if exercise else variable_name
    if (module := namespace.get("__name__", "")).startswith("helpers."):
        mistake_id = (
            "borrowed_reference" if module.startswith(f"{__package__}.") else "borrowed_package_function"
        )
        advice = "This is the package's function. Write your own."
        return Verdict(name, Status.BORROWED, mistake_id=mistake_id, advice=advice)
    if exercise is None:
        return Verdict(name, Status.UNKNOWN, advice=_suggest_name(name, exercises))
    if (verdict := _check_dependencies(function, exercise)) is None:
        verdict = _check_function(function, exercise, diagnose)
    if verdict.error:
        clear_frames(verdict.error.__traceback__)  # Out[...] holds the verdict: release the call's memory
    if verdict.call is None:
        return verdict
    return replace(verdict, reproduction=build_reproduction(variable_name, verdict.call))


def check_number(name: str | NumberExercise, value: Any) -> Verdict:
    """Return a verdict on a number, which is true only if `value` is right.

    `name` is the name of one of the course's numbers, or a NumberExercise.
    """
    if isinstance(name, NumberExercise):
        return grade_number(name, value)
    if not isinstance(name, str):
        raise TypeError(f'name must come first, as in check_number("m0", 12); got a {type(name).__name__}')
    if name not in (numbers := load_numbers()):
        return Verdict(name, Status.UNKNOWN, kind="number", advice=_suggest_name(name, numbers))
    return grade_number(numbers[name], value)


def _check_function(function: Function, exercise: Exercise, diagnose: bool) -> Verdict:
    try:
        with open_runner(function, exercise) as runner:
            failure = find_failure(runner, build_tests(exercise))
            if failure is None:
                return Verdict(exercise.name, Status.RIGHT)
            return diagnose_failure(runner, exercise, failure) if diagnose else failure.verdict
    except CheckFailure as stop:
        return stop.verdict


def _check_dependencies(function: Function, exercise: Exercise) -> Verdict | None:
    """Return a verdict if `function` calls another answer that is unwritten or wrong."""
    used_globals = find_globals(function)
    for dependency in exercise.dependencies:
        name, definition = (
            (dependency, None) if isinstance(dependency, str) else (dependency.name, dependency)
        )
        if not callable(used_globals.get(name)):
            continue
        verdict = check(used_globals[name], definition, diagnose=False)
        if verdict.status is Status.UNWRITTEN:
            return Verdict(exercise.name, Status.UNWRITTEN, needs=name)
        if verdict.status in (Status.WRONG, Status.WAITING, Status.STOPPED):
            advice = f"Run check({name}), and correct that first."
            return Verdict(exercise.name, Status.WAITING, needs=name, advice=advice)
    return None


def _find_variable_name(function: Function, exercise_names: Iterable[str]) -> str:
    """Return the global name of `function`, preferring an exercise's name. A lambda has no other name."""
    namespace, own_name = get_namespace(function), unwrap_function(function).__name__
    if own_name in exercise_names:
        return own_name
    names = [*exercise_names, own_name, *namespace]
    return next((name for name in names if namespace.get(name) is function), own_name)


def _suggest_name(name: str, known_names: Iterable[str]) -> str:
    [closest] = get_close_matches(name.lower(), known_names, n=1, cutoff=0)
    return f"Did you mean {closest}? Keep the name that the question gives."
