"""The public classes that define an exercise, in this package or outside it."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from numbers import Rational, Real
from typing import Any

import numpy as np

from .runtime.introspection import Function
lazy from .runtime.runner import Runner

type Case = tuple[Any, ...]  # the positional arguments of one call
type Test = Callable[[Runner], None]  # raises `runner.build_failure(...)` to fail


def is_close(got: Any, expected: Any, case: Case = (), tolerance: float = 1e-12) -> bool:
    """Return whether two numeric results agree to eight digits, or within the absolute `tolerance`."""
    return np.allclose(got, np.asarray(expected, dtype=float), rtol=1e-8, atol=tolerance, equal_nan=True)


@dataclass(frozen=True)
class Mistake[Answer]:
    """A known mistake. `answer` is a function that makes it, or the number that it gives."""

    id: str
    cause: str
    answer: Answer


@dataclass(frozen=True)
class EdgeCases:
    """Cases that run last and differ in one way from the others, so that a failure has this `cause`."""

    id: str
    cause: str
    cases: Sequence[Case]


@dataclass(frozen=True, eq=False)
class Exercise:
    """A coding exercise, for `check(function, exercise)`. docs/checker.md describes each field."""

    reference: Function
    cases: Sequence[Case] = ()
    known_mistakes: Sequence[Mistake[Function]] = ()
    _: KW_ONLY
    name: str = ""
    compare: Callable[[Any, Any, Case], bool] = is_close
    generate_case: Callable[[np.random.Generator], Case] | None = None
    edge_cases: Sequence[EdgeCases] = ()
    properties: Sequence[Test] = ()
    final_properties: Sequence[Test] = ()
    result_names: Sequence[str] = ()
    requires_arrays: bool = False
    dependencies: Sequence[str | Exercise] = ()
    package_function: str = ""
    row_groups: Sequence[Sequence[int]] = ()
    pointwise_count: int = 0
    max_working_bytes: int | None = None
    prepare_case: Callable[[Runner, Case], Case] | None = None
    draw_sample: Callable[[Case], dict[str, Any]] | None = None

    def __post_init__(self) -> None:
        if not inspect.isfunction(self.reference):
            raise TypeError(f"reference must be written with def or lambda; got {self.reference!r}")
        object.__setattr__(self, "name", self.name or self.reference.__name__)
        if not self.name.isidentifier():
            raise ValueError(f"name must be the name of the student's function; got {self.name!r}")
        if not self.cases and not self.properties:
            raise ValueError(f"{self.name} needs cases or properties, or every answer would pass")
        for case in [*self.cases, *(case for group in self.edge_cases for case in group.cases)]:
            if not isinstance(case, tuple) or len(case) != len(self.parameters):
                example = f"({', '.join(self.parameters)},)"
                raise ValueError(f"each case of {self.name} must be a tuple {example}; got {case!r}")
        _validate_mistakes(self.name, self.known_mistakes, Callable)

    @cached_property
    def parameters(self) -> tuple[str, ...]:
        """The names of the reference's parameters that have no default."""
        parameters = inspect.signature(self.reference).parameters.values()
        return tuple(parameter.name for parameter in parameters if parameter.default is parameter.empty)


@dataclass(frozen=True)
class NumberExercise:
    """A question whose answer is one number, for `check_number(exercise, value)`."""

    name: str
    expected: float
    known_mistakes: Sequence[Mistake[float]] = ()

    def __post_init__(self) -> None:
        value: object = self.expected
        if not (isinstance(value, Rational) or (isinstance(value, Real) and math.isfinite(value))):
            raise ValueError(f"expected must be one finite number; got {value!r} for {self.name!r}")
        _validate_mistakes(self.name, self.known_mistakes, Real)


def _validate_mistakes(name: str, mistakes: Sequence[Mistake[Any]], answer_type: Any) -> None:
    for mistake in mistakes:
        if not (isinstance(mistake, Mistake) and isinstance(mistake.answer, answer_type)):
            expected = f"Mistake(id, cause, {'number' if answer_type is Real else 'function'})"
            raise TypeError(f"each of the known_mistakes of {name} must be a {expected}; got {mistake!r}")
    if len({mistake.id for mistake in mistakes}) < len(mistakes):
        raise ValueError(f"the known_mistakes of {name} must have distinct ids")
