"""Show a cause by experiment: compensate for one mistake around the call, and run the tests again."""

from dataclasses import replace
from functools import partial
from itertools import islice, product
from numbers import Number
from typing import Any
from unittest.mock import patch

import numpy as np

from ..exercise import Case, Exercise
from ..grading import Failure, build_main_tests, find_failure
from ..runtime.introspection import Function, find_globals, get_namespace
from ..runtime.runner import Adapter, Runner

MAX_SUBSTITUTIONS = 400


def find_data_globals(function: Function) -> dict[str, Any]:
    """Return the notebook's numbers and collections that `function` reads."""
    data_types = Number, np.ndarray, list, dict, range
    return {name: value for name, value in find_globals(function).items() if isinstance(value, data_types)}


def diagnose_globals(runner: Runner, exercise: Exercise, failure: Failure) -> tuple[str, str] | None:
    """Return (mistake_id, cause) if the function passes once its globals are set from its arguments."""
    if failure.verdict.call is None:
        return None
    case = tuple(failure.verdict.call.positional.values())
    substitutes, variables = _build_substitutes(exercise, case), find_data_globals(runner.function)
    choices = [[None, *_list_candidates(name, value, substitutes)] for name, value in variables.items()]
    for labels in islice(product(*choices), 1, MAX_SUBSTITUTIONS):
        substitutions = {name: label for name, label in zip(variables, labels, strict=True) if label}
        adapter = partial(_call_with_globals, get_namespace(runner.function), exercise, substitutions)
        if not _passes_with(adapter, runner, exercise, failure):
            continue
        if exercise.draw_sample and exercise.draw_sample(case).keys() & substitutions.values():
            return "reused_sample", "You test on points that the notebook already holds, not on new ones."
        uses = [
            f"the notebook's {name} in place of {'the argument ' * label.isidentifier()}{label}"
            for name, label in substitutions.items()
        ]
        return "global_variable", f"You use {', and '.join(uses)}."
    return None


def diagnose_interface(runner: Runner, exercise: Exercise, failure: Failure) -> tuple[str, str] | None:
    """Return (mistake_id, cause) if the function passes on single points, or with two results swapped."""
    if exercise.pointwise_count and _passes_with(
        partial(_call_pointwise, exercise.pointwise_count), runner, exercise, failure
    ):
        return "scalar_only", "Your function is right when it gets one point, but not when it gets arrays."
    if len(exercise.result_names) >= 2 and _passes_with(_swap_first_results, runner, exercise, failure):
        order = ", ".join(exercise.result_names)
        return "swapped_results", f"Your results are in the wrong order. The order is: {order}."
    return None


def _passes_with(adapter: Adapter, runner: Runner, exercise: Exercise, failure: Failure) -> bool:
    if runner.monitor.is_past_deadline():
        return False
    return find_failure(replace(runner, adapter=adapter), [failure.test, *build_main_tests(exercise)]) is None


def _build_substitutes(exercise: Exercise, case: Case) -> dict[str, Any]:
    """Return the values that a global variable may have been used for, by label."""
    arguments = dict(zip(exercise.parameters, case, strict=True))
    lengths = {
        f"len({name})": len(value)
        for name, value in arguments.items()
        if isinstance(value, np.ndarray | list | range)
    }
    return (exercise.draw_sample(case) if exercise.draw_sample else {}) | arguments | lengths


def _list_candidates(name: str, value: Any, substitutes: dict[str, Any]) -> list[str]:
    """Return the label `name`, or else the labels of the same kind as `value`: collection or number."""
    if name in substitutes:
        return [name]
    return [
        label for label, substitute in substitutes.items() if np.iterable(substitute) == np.iterable(value)
    ]


def _call_with_globals(
    namespace: dict[str, Any],
    exercise: Exercise,
    substitutions: dict[str, str],
    function: Function,
    case: Case,
) -> Any:
    substitutes = _build_substitutes(exercise, case)
    with patch.dict(namespace, {name: substitutes[label] for name, label in substitutions.items()}):
        return function(*case)


def _call_pointwise(count: int, function: Function, case: Case) -> Any:
    return np.array([function(*point, *case[count:]) for point in zip(*case[:count], strict=True)])


def _swap_first_results(function: Function, case: Case) -> Any:
    first, second, *others = function(*case)
    return second, first, *others
