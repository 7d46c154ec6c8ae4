"""The result of a check, and its display as text and as HTML."""

from dataclasses import dataclass
from enum import Enum
from html import escape
from textwrap import indent
from traceback import FrameSummary
from typing import Any, Literal, NamedTuple

import numpy as np

MAX_VALUE_LENGTH = 300
MAX_UNFOLDED_LENGTH = 1_000  # a longer reproduction is folded in HTML, and omitted from plain text


class Status(Enum):
    RIGHT = "passes every check"
    WRONG = "not right yet"
    UNWRITTEN = "not written yet"
    WAITING = "calls a function that is not right yet"
    BORROWED = "uses the package's answer, not your own"
    STOPPED = "stopped before it returned"
    UNKNOWN = "unknown name"


SYMBOLS_AND_COLOURS = {Status.RIGHT: ("✓", "#009E73"), Status.UNWRITTEN: ("…", "#777777")}
FAILURE_SYMBOL_AND_COLOUR = "✗", "#CC3311"


class Call(NamedTuple):
    """The arguments of one call, under the exercise's parameter names."""

    positional: dict[str, Any]
    keywords: dict[str, Any]


class Row(NamedTuple):
    label: str
    text: str
    tag: Literal["span", "code", "pre"]


def format_value(value: Any) -> str:
    """Return a short, single-line rendering of `value` for reading, not for evaluation."""
    if isinstance(value, tuple | list) and len(value) <= 3 and any(map(np.iterable, value)):
        return f"({', '.join(map(format_value, value))})"
    if isinstance(value, int) and value.bit_length() > 1_000:
        return "an integer of hundreds of digits, or more"
    if isinstance(value, np.ndarray | np.generic):
        formatter: Any = {"float_kind": "{:.8g}".format, "int_kind": str}
        text = np.array2string(np.asarray(value), separator=", ", threshold=50, formatter=formatter)
        return " ".join(text.split())
    text = getattr(value, "__name__", None) or (value if isinstance(value, str) else repr(value))
    return text if len(text) <= MAX_VALUE_LENGTH else f"{text[:MAX_VALUE_LENGTH]}…"


@dataclass(frozen=True, repr=False, eq=False)
class Verdict:
    """The outcome of `check` or `check_number`. It is true only if `status` is RIGHT."""

    name: str
    status: Status
    kind: Literal["function", "number"] = "function"
    call: Call | None = None  # the failing call
    reproduction: str = ""  # Python source that repeats it
    output: str = ""  # what it printed, truncated
    expected: Any = None
    got: Any = None
    result_name: str = ""  # which of several results `expected` and `got` are
    error: BaseException | None = None
    line: FrameSummary | None = None  # where the call raised or was stopped
    suspect_lines: tuple[FrameSummary, ...] = ()  # where one edit corrects the function
    needs: str = ""  # another function, to write or correct first
    reads: tuple[str, ...] = ()  # the notebook's variables that the function uses
    mistake_id: str = ""  # stable, unlike the wording of `cause`
    cause: str = ""  # only what the check has shown
    advice: str = ""  # the next step, which claims nothing about the cause

    @property
    def arguments(self) -> dict[str, Any]:
        """The arguments of the failing call, by name."""
        return self.call.positional | self.call.keywords if self.call else {}

    def __bool__(self) -> bool:
        return self.status is Status.RIGHT

    def __repr__(self) -> str:
        lines = [f"{self.name}: {self.status.value}"]
        for label, text, tag in self._build_rows():
            if tag != "pre":
                lines.append(f"{label}: {text}")
            elif text is self.reproduction and len(text) > MAX_UNFOLDED_LENGTH:
                lines.append(f"{label}: it is long, so print the verdict's .reproduction")
            else:
                lines.append(f"{label}:\n{indent(text, '    ')}")
        return "\n".join(lines)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        symbol, _ = SYMBOLS_AND_COLOURS.get(self.status, FAILURE_SYMBOL_AND_COLOUR)
        printer.text(f"{symbol} {self!r}")

    def _repr_html_(self) -> str:
        symbol, colour = SYMBOLS_AND_COLOURS.get(self.status, FAILURE_SYMBOL_AND_COLOUR)
        headline = escape(f"{self.name}: {self.status.value}")
        rows = "".join(map(_render_row, self._build_rows()))
        style = f"border-left: 5px solid {colour}; padding: 4px 12px; line-height: 1.7"
        # These classes stop MathJax from typesetting a $ in the student's text.
        attributes = ' class="tex2jax_ignore mathjax_ignore"' if rows else ""
        return f'<div{attributes} style="{style}"><b>{symbol} {headline}</b>{rows}</div>'

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        """Add metadata to the saved output, for tools that read a notebook without running it."""
        fields = {"name": self.name, "status": self.status.name, "kind": self.kind}
        return {}, {"verdict": fields | {"mistake_id": self.mistake_id}}

    def _build_rows(self) -> list[Row]:
        arguments = ", ".join(f"{name} = {format_value(value)}" for name, value in self.arguments.items())
        expected, got = ("" if value is None else format_value(value) for value in (self.expected, self.got))
        error = "" if self.error is None else format_value(f"{type(self.error).__name__}: {self.error}")
        line = f"{self.line.line}  (line {self.line.lineno}, in {self.line.name})" if self.line else ""
        rows = [
            Row("Input", arguments, "code"),
            Row(f"Expected {self.result_name}".strip(), expected, "code"),
            Row("Got", got, "code"),
            Row("It raised", error, "code"),
            Row("Your line", line, "code"),
            Row("It printed", self.output.rstrip(), "pre"),
            Row("It needs", self.needs, "code"),
            Row("It reads from the notebook", ", ".join(self.reads), "code"),
            Row("Cause", self.cause, "span"),
            *(Row(f"Line {suspect.lineno}", suspect.line or "", "code") for suspect in self.suspect_lines),
            Row("Next", self.advice, "span"),
            Row("To repeat this call, paste into a new cell", self.reproduction, "pre"),
        ]
        return [row for row in rows if row.text]


def _render_row(row: Row) -> str:
    label, text = f"<b>{escape(row.label)}:</b>", escape(row.text)
    if row.tag != "pre":
        return f"<div>{label} <{row.tag}>{text}</{row.tag}></div>"
    style = "margin: 0 0 4px; padding: 4px 8px; line-height: 1.4; white-space: pre-wrap; user-select: all"
    block = f'<pre style="{style}">{text}</pre>'
    if len(row.text) > MAX_UNFOLDED_LENGTH:
        return f"<details><summary>{label}</summary>{block}</details>"
    return f"<div>{label}{block}</div>"


class CheckFailure(Exception):
    """Ends a test with `verdict`."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict
