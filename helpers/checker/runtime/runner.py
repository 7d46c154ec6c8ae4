"""Call the student's function, and convert whatever goes wrong into a CheckFailure."""

import copy
import inspect
import random
from bdb import BdbQuit
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from traceback import FrameSummary
from types import TracebackType
from typing import Any

import numpy as np

from ..verdict import Call, CheckFailure, Status, Verdict, format_value
from . import monitor
from .introspection import Function, get_namespace
from .monitor import Event, ExecutionTimeout, InputRequested, Interruption, MemoryLimitExceeded, Monitor

type Adapter = Callable[[Function, tuple[Any, ...]], Any]  # calls the function, compensating for a mistake


def is_identical(first: Any, second: Any) -> bool:
    """Return whether two values hold exactly the same data."""
    if isinstance(first, tuple | list) and isinstance(second, tuple | list):
        return len(first) == len(second) and all(map(is_identical, first, second, strict=True))
    is_float_array = all(isinstance(x, np.ndarray) and x.dtype.kind == "f" for x in (first, second))
    return np.array_equal(first, second, equal_nan=is_float_array)


@dataclass
class Runner:
    """What a property of an exercise receives: `call` the function, then `raise build_failure(...)`."""

    function: Function
    name: str
    parameters: Sequence[str]
    result_names: Sequence[str]
    monitor: Monitor
    close_figures: Callable[[], None]
    build_rng: Callable[[int], Any] | None = None  # makes the keyword argument `rng` from a seed
    requires_arrays: bool = False
    adapter: Adapter | None = None
    cache: dict[str, Any] = field(default_factory=dict)  # shared by all the tests of one check
    seeds: random.Random = field(default_factory=partial(random.Random, 0))
    last_call: Call | None = None

    def __post_init__(self) -> None:
        self.signature = inspect.signature(self.function)
        rng = self.signature.parameters.get("rng")
        if rng and rng.default is rng.empty and "rng" not in self.parameters:
            self.build_rng = self.build_rng or np.random.default_rng

    def validate_signature(self) -> None:
        """Fail unless the function takes the exercise's parameters, in their order. It may rename them."""
        try:
            bound = self.signature.bind(*self.parameters, **self._build_keywords()).arguments
            is_valid = not bound.keys() >= set(self.parameters) or all(bound[p] == p for p in self.parameters)
        except TypeError:
            is_valid = False
        if not is_valid:
            cause = f"Your function must take, in this order: {', '.join(self.parameters)}."
            if len(self.signature.parameters) > len(self.parameters):
                cause += " Any other parameter needs a default value."
            raise self.build_failure(mistake_id="wrong_signature", cause=cause)

    def call(self, *arguments: Any, **keywords: Any) -> Any:
        """Return the function's result on copies of the arguments."""
        keywords = self._build_keywords() | keywords
        self.last_call = Call(dict(zip(self.parameters, arguments, strict=True)), keywords)
        self.monitor.argument_code = [getattr(argument, "__code__", None) for argument in arguments]
        copies = copy.deepcopy(arguments)
        function = partial(self.function, **copy.deepcopy(keywords)) if keywords else self.function
        result = (
            self.execute(self.adapter, function, copies) if self.adapter else self.execute(function, *copies)
        )
        if result is None:
            cause = "Your function returns None here, not a result."
            raise self.build_failure(got="None", mistake_id="missing_return", cause=cause)
        for name, before, after in zip(self.parameters, arguments, copies, strict=True):
            if isinstance(before, np.ndarray | list | dict) and not is_identical(before, after):
                cause = f"Your function modifies its argument {name}. The caller still needs it."
                got = f"{name} = {format_value(after)}"
                raise self.build_failure(got=got, mistake_id="modified_argument", cause=cause)
        if isinstance(result, zip | map):
            result = self.execute(list, result)
        is_sequence = isinstance(result, tuple | list | np.ndarray) and np.iterable(result)
        if self.result_names and not (is_sequence and len(result) == len(self.result_names)):
            cause = f"Your function must return {', '.join(self.result_names)}."
            raise self.build_failure(got=result, mistake_id="wrong_result_count", cause=cause)
        return result

    def execute(self, function: Function, *arguments: Any) -> Any:
        """Return `function(*arguments)`, run under the monitor's limits."""
        try:
            result = self.monitor.run(function, *arguments)
        except (Exception, SystemExit, Interruption) as error:
            self._reject_borrowed_answer()
            raise self._convert_error(error) from None
        finally:
            self.close_figures()
        self._reject_borrowed_answer()
        return result

    def build_failure(self, status: Status = Status.WRONG, **fields: Any) -> CheckFailure:
        """Return the failure of the latest call. `fields` are those of a Verdict."""
        output = self.monitor.output if self.last_call else ""
        return CheckFailure(Verdict(self.name, status, call=self.last_call, output=output, **fields))

    def convert_result(self, value: Any, name: str, shape: tuple[int, ...]) -> Any:
        """Return `value`, a result of the latest call, as an array of floats. Fail unless it has `shape`."""
        expected = f"{name} of shape {shape}" if shape else f"{name} as one number"
        try:
            array = np.array(np.asarray(value) + 0, dtype=float)  # the addition rejects text and None
        except TypeError, ValueError, OverflowError:
            raise self.build_failure(
                expected=expected, got=f"{type(value).__name__}: {format_value(value)}"
            ) from None
        if array.shape != shape and (shape or array.size != 1):
            got = (
                f"shape {array.shape}: {format_value(array)}"
                if array.shape
                else f"one number: {format_value(array)}"
            )
            raise self.build_failure(expected=expected, got=got)
        if shape and self.requires_arrays and not isinstance(value, np.ndarray):
            cause = f"You give {name} as a {type(value).__name__}. The question asks for a NumPy array."
            raise self.build_failure(got=value, mistake_id="not_an_array", cause=cause)
        return array.reshape(shape)

    def find_last_step(self, error: BaseException) -> TracebackType | None:
        """Return the innermost entry of the traceback that is in the student's code."""
        step, last_step = error.__traceback__, None
        while step:
            if step.tb_frame.f_globals is get_namespace(self.function):
                last_step = step
            step = step.tb_next
        return last_step

    def _build_keywords(self) -> dict[str, Any]:
        return {"rng": self.build_rng(self.seeds.getrandbits(20))} if self.build_rng else {}

    def _reject_borrowed_answer(self) -> None:
        if Event.REFERENCE in self.monitor.events:
            mistake_id, source = "borrowed_reference", "The reference solution"
        elif Event.PACKAGE_FUNCTION in self.monitor.events:
            mistake_id, source = "borrowed_package_function", "The package's answer"
        else:
            return
        advice = f"{source} runs inside your function. Write the steps yourself."
        raise CheckFailure(Verdict(self.name, Status.BORROWED, mistake_id=mistake_id, advice=advice))

    def _convert_error(self, error: BaseException) -> CheckFailure:
        line = None
        if step := self.find_last_step(error):
            code = step.tb_frame.f_code
            line = FrameSummary(code.co_filename, step.tb_lineno or code.co_firstlineno, code.co_name)
        stop = partial(self.build_failure, Status.STOPPED, line=line)
        match error:
            case NotImplementedError():
                needs = line.name if line and line.name != self.name else ""
                return CheckFailure(Verdict(self.name, Status.UNWRITTEN, needs=needs))
            case ExecutionTimeout():
                advice = (
                    f"Your function needs more than {monitor.TIMEOUT_SECONDS:g} seconds. Does each loop end?"
                )
                return stop(mistake_id="timeout", advice=advice)
            case MemoryLimitExceeded() | MemoryError():
                advice = "Your function needs too much memory. Does a list grow large, or contain itself?"
                return stop(mistake_id="memory_limit", advice=advice)
            case InputRequested():
                cause = "You call input(), but nobody types during a check. Use the arguments."
                return stop(mistake_id="input_called", cause=cause)
            case BdbQuit() | SystemExit() if self.monitor.debugger_started:  # in a script, `q` calls sys.exit
                return stop(mistake_id="debugger_quit", cause="You quit the debugger.")
        return self.build_failure(error=error, line=line)
