"""Grade a number that the student worked out, without showing the expected value."""

import math
from decimal import Decimal
from fractions import Fraction
from functools import partial
from numbers import Rational, Real
from typing import Any

import numpy as np

from .exercise import NumberExercise
from .verdict import Status, Verdict

ABSOLUTE_TOLERANCE = Fraction(1, 10**9)
RELATIVE_TOLERANCE = Fraction(1, 10**13)  # the rounding error of a short formula in floats
MIN_SIZE = 100  # below this, saying that the answer is a whole number would give it away


def grade_number(exercise: NumberExercise, value: Any) -> Verdict:
    build_verdict = partial(Verdict, exercise.name, kind="number")
    if value is None or value is ...:
        return build_verdict(Status.UNWRITTEN)
    reject = partial(build_verdict, Status.WRONG, got=value)
    if (number := _convert_to_fraction(value)) is None:
        mistake_id, cause = _diagnose_non_number(value)
        return reject(mistake_id=mistake_id, cause=cause)
    matches = [mistake for mistake in exercise.known_mistakes if _is_accepted(number, mistake.answer)]
    if _is_accepted(number, exercise.expected):
        if matches and not _is_accepted(number, exercise.expected, allow_rounding=False):
            return reject(
                advice="Give three significant figures. With two, a usual mistake gives this number too."
            )
        return build_verdict(Status.RIGHT)
    if len(matches) == 1:
        return reject(mistake_id=matches[0].id, cause=matches[0].cause)
    if not matches and 0 < exercise.expected < 1 and _is_accepted(number / 100, exercise.expected):
        return reject(mistake_id="percentage", cause="You gave a percentage. Give a number between 0 and 1.")
    expected = _convert_to_fraction(exercise.expected)
    if (
        expected
        and abs(expected) >= MIN_SIZE
        and _is_integer(expected)
        and 0 < number % 1
        and abs(number - expected) < 1
    ):
        return reject(mistake_id="not_whole", cause="Your number has decimals. The answer is a whole number.")
    if expected and not _is_integer(expected) and abs(number / expected - 1) < 0.05:
        return reject(advice="Check each step, and keep three significant figures.")
    return reject(advice="Check each step of your work.")


def _convert_to_fraction(value: Any) -> Fraction | None:
    """Return `value` as a Fraction, which cannot overflow, or None if it is not one finite number."""
    if isinstance(value, np.ndarray | np.generic) and value.size == 1:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        return None
    if isinstance(value, Rational) or (isinstance(value, float) and value.is_integer()):
        return Fraction(value)
    return Fraction(str(value)) if math.isfinite(value) else None


def _compute_rounding_error(number: Fraction) -> Fraction:
    """Return the error that floats can explain. It stays below 1, so a wrong integer never passes."""
    return min(max(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE * abs(number)), Fraction(1, 4))


def _is_integer(number: Fraction) -> bool:
    return number == 0 or (
        round(number) != 0 and abs(number - round(number)) < _compute_rounding_error(number)
    )


def _is_accepted(number: Fraction, target: float, allow_rounding: bool = True) -> bool:
    """An integer `target` must be met. Another may be off by one in its third figure, or rounded to two."""
    if (expected := _convert_to_fraction(target)) is None:
        return False
    if _is_integer(expected):
        return abs(number - round(expected)) < _compute_rounding_error(expected)
    second_figure_unit = Fraction(10) ** (math.floor(math.log10(abs(expected))) - 1)
    has_two_figures = abs(number / second_figure_unit - round(number / second_figure_unit)) < 1e-4
    tolerance = Fraction(1, 2 if allow_rounding and has_two_figures else 10) + ABSOLUTE_TOLERANCE
    return abs(number - expected) <= second_figure_unit * tolerance


def _diagnose_non_number(value: Any) -> tuple[str, str]:
    """Return (mistake_id, cause)."""
    if isinstance(value, str) and "%" in value:
        return "percent_sign", "You gave a percentage. Use no quotes and no % sign: write 7% as 0.07."
    if isinstance(value, str):
        return "text", "You gave text. Write the number, or a formula such as 1 / 7, without quotes."
    if isinstance(value, tuple):
        cause = "Your comma makes two numbers in Python. Write decimals with a point: 1.75, not 1,75."
        return "decimal_comma", cause
    return "not_a_number", "Your answer must be one finite number."
