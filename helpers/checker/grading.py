"""Turn an exercise into a list of tests, and run them until one fails."""

import copy
import tracemalloc
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from .exercise import Case, EdgeCases, Exercise, Test
from .runtime.introspection import Function, get_namespace
from .runtime.isolation import isolate_execution
from .runtime.monitor import Monitor
from .runtime.runner import Runner
from .verdict import CheckFailure, Status, Verdict


class Failure(NamedTuple):
    test: Test
    verdict: Verdict


@contextmanager
def open_runner(function: Function, exercise: Exercise) -> Iterator[Runner]:
    """Yield a runner for `function`, isolated from the notebook. Raise CheckFailure on a wrong signature."""
    # In a worked notebook, the model answer may be its own reference.
    is_model_answer = function is exercise.reference and function.__name__ == exercise.name
    reference = None if is_model_answer else exercise.reference.__code__
    monitor = Monitor(get_namespace(function), reference, exercise.package_function or exercise.name)
    with isolate_execution(function, monitor.capture_text) as close_figures, monitor.install():
        runner = Runner(
            function,
            exercise.name,
            exercise.parameters,
            exercise.result_names,
            monitor,
            close_figures,
        )
        runner.validate_signature()
        yield runner


@dataclass(frozen=True, eq=False)
class CaseTest:
    """Compares one result of the function with the reference's, on one case."""

    exercise: Exercise
    case: Case
    result_index: int | None  # None if the function has a single result
    edge_cases: EdgeCases | None = None

    def __call__(self, runner: Runner) -> None:
        name, shape = self.result_name or "the result", np.shape(self.expected)
        got = runner.convert_result(self.run_function(runner), name, shape)
        if not self.exercise.compare(got, self.expected, self.case):
            raise runner.build_failure(expected=self.expected, got=got, result_name=self.result_name)
        if self.exercise.max_working_bytes is not None:
            self._limit_working_memory(runner, self.exercise.max_working_bytes)

    @property
    def result_name(self) -> str:
        return "" if self.result_index is None else self.exercise.result_names[self.result_index]

    @cached_property
    def expected(self) -> Any:
        result = self.evaluate_answer(self.exercise.reference)
        try:
            np.asarray(np.asarray(result) + 0, dtype=float)
        except TypeError, ValueError:
            message = (
                "must return numbers. Give result_names for a tuple, or test another result with properties"
            )
            raise TypeError(f"the reference of {self.exercise.name} {message}; got {result!r}") from None
        return np.multiply(result, 1) if np.asarray(result).dtype == bool else result  # True shows as 1

    def evaluate_answer(self, answer: Function) -> Any:
        """Return the result of the reference or of a known mistake."""
        return self._select_result(answer(*copy.deepcopy(self.case)))

    def run_function(self, runner: Runner) -> Any:
        """Return the student's result."""
        case = self.exercise.prepare_case(runner, self.case) if self.exercise.prepare_case else self.case
        return self._select_result(runner.call(*case))

    def _select_result(self, result: Any) -> Any:
        return result if self.result_index is None else result[self.result_index]

    def _limit_working_memory(self, runner: Runner, max_bytes: int) -> None:
        """Measure a second call, which imports nothing. The next case might be too large to interrupt."""
        was_tracing = tracemalloc.is_tracing()
        tracemalloc.start()
        try:
            tracemalloc.reset_peak()
            initial_bytes, _ = tracemalloc.get_traced_memory()
            self.run_function(runner)
            working_bytes = tracemalloc.get_traced_memory()[1] - initial_bytes
        finally:
            if not was_tracing:
                tracemalloc.stop()
        if working_bytes > max_bytes:
            cause = "Your result is right here, but on a larger input your function would fill the memory."
            advice = "Compute the result with a formula, without listing what it counts."
            raise runner.build_failure(Status.STOPPED, mistake_id="memory_limit", cause=cause, advice=advice)


def build_case_tests(
    exercise: Exercise, cases: Sequence[Case], edge_cases: EdgeCases | None = None
) -> list[CaseTest]:
    """Test the first result on every case before the second, which usually depends on it."""
    indices: Sequence[int | None] = range(len(exercise.result_names)) or [None]
    return [CaseTest(exercise, case, index, edge_cases) for index in indices for case in cases]


def build_main_tests(exercise: Exercise) -> list[Test]:
    """Return the tests that a repair must pass. An edge case or a final property is a separate mistake."""
    return [*build_case_tests(exercise, exercise.cases), *exercise.properties]


def build_tests(exercise: Exercise) -> list[Test]:
    tests = build_main_tests(exercise)
    if exercise.requires_arrays:  # after the values, whose mistakes matter more
        results = build_case_tests(exercise, exercise.cases[:1]) or exercise.properties[:1]
        tests += [partial(_require_arrays, test) for test in results]
    for group in exercise.edge_cases:
        tests += build_case_tests(exercise, group.cases, group)
    return [*tests, *exercise.final_properties]


def _require_arrays(test: Test, runner: Runner) -> None:
    test(replace(runner, requires_arrays=True))


def build_fresh_tests(exercise: Exercise, case_count: int) -> list[CaseTest]:
    """Return tests on seeded random cases, if the exercise has cases and can generate more."""
    if not (exercise.cases and exercise.generate_case):
        return []
    rng = np.random.default_rng(0)
    return build_case_tests(exercise, [exercise.generate_case(rng) for _ in range(case_count)])


def find_failure(runner: Runner, tests: Iterable[Test]) -> Failure | None:
    """Return the first failure, or None if every test passes."""
    for test in tests:
        try:
            test(runner)
        except CheckFailure as failure:
            return Failure(test, failure.verdict)
    return None
