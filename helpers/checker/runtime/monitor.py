"""Limit the time and memory of a call, and record what it runs, with `sys.monitoring`."""

import builtins
import math
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from numbers import Real
from types import CodeType
from typing import Any

import psutil

from .introspection import Function

TIMEOUT_SECONDS = 8.0  # of CPU time and sleep, so neither a busy machine nor a debugger causes a timeout
WALL_TIMEOUT_SECONDS = 60.0  # for a loop that mostly waits
MAX_MEMORY_BYTES = 500 * 2**20
POLL_INTERVAL_SECONDS = 0.02
MAX_OUTPUT_LENGTH = 600
MAX_OUTPUT_LINES = 12
UNRESERVED_TOOL_IDS = 3, 4
EXERCISES_PACKAGE = "helpers.checker.exercises."
DRAWING_FUNCTIONS = {
    "IPython": {"publish_display_data"},
    "matplotlib": {"add_artist", "add_collection", "add_image", "add_line", "add_patch"},
}


class Interruption(BaseException):
    """Stops a call. It is not an Exception, which the student's code might catch."""


class ExecutionTimeout(Interruption):
    pass


class MemoryLimitExceeded(Interruption):
    pass


class InputRequested(Interruption):
    pass


class Event(Enum):
    """What a call ran, under any alias."""

    REFERENCE = auto()
    PACKAGE_FUNCTION = auto()
    DRAWING = auto()


class Monitor:
    """Runs calls in the current thread. `events`, `step_count` and `output` describe the latest one."""

    def __init__(self, namespace: dict[str, Any], reference: CodeType | None, package_function: str) -> None:
        self.events: set[Event] = set()
        self.step_count = 0  # loop iterations, and calls made by the student's code
        self.debugger_started = False
        self.argument_code: list[object] = []  # of the functions that the call receives as arguments
        self._namespace, self._reference, self._package_function = namespace, reference, package_function
        self._thread_id = threading.get_ident()
        self._is_running = False
        self._sleep_seconds = 0.0
        self._output = ""
        self._max_steps = self._deadline = math.inf
        self._process = psutil.Process()
        self._max_resident_bytes = self._process.memory_info().rss + MAX_MEMORY_BYTES

    @contextmanager
    def install(self) -> Iterator[None]:
        """Register the callbacks for the duration of the block."""
        monitoring, events = sys.monitoring, sys.monitoring.events
        free_ids = [tool_id for tool_id in UNRESERVED_TOOL_IDS if monitoring.get_tool(tool_id) is None]
        if not free_ids:
            raise RuntimeError(f"check needs one of the sys.monitoring tool ids {UNRESERVED_TOOL_IDS}")
        self._tool_id = free_ids[0]
        monitoring.use_tool_id(self._tool_id, "helpers.checker")
        try:
            monitoring.register_callback(self._tool_id, events.PY_START, self._on_start)
            monitoring.register_callback(self._tool_id, events.JUMP, self._on_jump)
            monitoring.register_callback(self._tool_id, events.CALL, self._on_call)
            monitoring.set_events(self._tool_id, events.PY_START | events.JUMP)
            monitoring.restart_events()  # an earlier check disabled most locations
            yield
        finally:
            monitoring.free_tool_id(self._tool_id)

    @contextmanager
    def limit(self, *, max_steps: float = math.inf, deadline: float = math.inf) -> Iterator[None]:
        """Also stop each call of the block after `max_steps`, or when `read_clock()` passes `deadline`."""
        previous = self._max_steps, self._deadline
        self._max_steps, self._deadline = min(max_steps, self._max_steps), min(deadline, self._deadline)
        try:
            yield
        finally:
            self._max_steps, self._deadline = previous

    def read_clock(self) -> float:
        """Return the CPU seconds of this thread, plus the seconds that its calls asked to sleep."""
        return time.thread_time() + self._sleep_seconds

    def is_past_deadline(self) -> bool:
        return self.read_clock() > self._deadline

    def run(self, function: Function, /, *arguments: Any, **keywords: Any) -> Any:
        """Return `function(*arguments, **keywords)`, or raise an Interruption at a limit."""
        self.events, self.step_count, self._output = set(), 0, ""
        self._call_deadline = min(self.read_clock() + TIMEOUT_SECONDS, self._deadline)
        self._start_time = time.monotonic()
        self._next_poll_time = self._start_time + POLL_INTERVAL_SECONDS
        self._is_running = True
        try:
            return function(*arguments, **keywords)
        finally:
            self._is_running = False

    def capture_text(self, text: str) -> bool:
        """Record `text` that was written to a standard stream. Return False if it must be shown instead."""
        if self.debugger_started or threading.get_ident() != self._thread_id:
            return False
        if self._is_running and len(self._output) <= MAX_OUTPUT_LENGTH:
            self._output += text[: MAX_OUTPUT_LENGTH + 1]
        return True

    @property
    def output(self) -> str:
        start = "".join(self._output[:MAX_OUTPUT_LENGTH].splitlines(keepends=True)[:MAX_OUTPUT_LINES])
        return start if start == self._output else f"{start.rstrip()}\n… (truncated)"

    def _on_start(self, code: CodeType, offset: int) -> object:
        frame = sys._getframe(1)
        module = str(frame.f_globals.get("__name__"))
        package = module.partition(".")[0]
        if code is self._reference:
            event = Event.REFERENCE
        elif frame.f_globals is self._namespace:
            sys.monitoring.set_local_events(self._tool_id, code, sys.monitoring.events.CALL)
            return sys.monitoring.DISABLE
        elif module.startswith(EXERCISES_PACKAGE):
            if (
                frame.f_back is None
                or frame.f_back.f_globals is not self._namespace
                or code in self.argument_code
            ):
                return None
            event = Event.REFERENCE
        elif package == "helpers" and code.co_name == self._package_function:
            event = Event.PACKAGE_FUNCTION
        elif code.co_name in DRAWING_FUNCTIONS.get(package, ()):
            event = Event.DRAWING
        else:
            self.debugger_started |= package == "bdb" and code.co_name == "set_trace"
            return sys.monitoring.DISABLE
        if self._is_active():
            self.events.add(event)
        return None

    def _on_jump(self, code: CodeType, source: int, destination: int) -> object:
        if self._is_active():
            self._count_step()
        elif sys._getframe(1).f_globals is not self._namespace:
            return sys.monitoring.DISABLE  # the checker's own loops run at full speed
        return None

    def _on_call(self, code: CodeType, offset: int, callee: object, first_argument: object) -> None:
        if not self._is_active():
            return
        if callee is getattr(builtins.input, "__func__", builtins.input):  # in a kernel, input is a method
            raise InputRequested
        if type(first_argument) is list and first_argument and first_argument[-1] is first_argument:
            raise MemoryLimitExceeded  # NumPy would expand this list until the memory is full
        if callee is time.sleep and isinstance(first_argument, Real):
            # No event fires during a sleep, so its duration is charged in advance.
            self._sleep_seconds += max(0.0, float(first_argument))
            self._next_poll_time = 0
        self._count_step()

    def _is_active(self) -> bool:
        return self._is_running and threading.get_ident() == self._thread_id

    def _count_step(self) -> None:
        """Raise at every step past a limit, because a bare `except:` may have caught the last exception."""
        self.step_count += 1
        if self.step_count > self._max_steps:
            raise ExecutionTimeout
        if (now := time.monotonic()) < self._next_poll_time:
            return
        if self.read_clock() > self._call_deadline:
            raise ExecutionTimeout
        if now - self._start_time > WALL_TIMEOUT_SECONDS and not self._is_debugging():
            raise ExecutionTimeout
        if self._process.memory_info().rss > self._max_resident_bytes:
            raise MemoryLimitExceeded
        self._next_poll_time = now + POLL_INTERVAL_SECONDS

    def _is_debugging(self) -> bool:
        return bool(
            self.debugger_started or sys.gettrace() or sys.monitoring.get_tool(sys.monitoring.DEBUGGER_ID)
        )
