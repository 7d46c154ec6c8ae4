from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from helpers import check_number
from helpers.checker import Mistake, NumberExercise, Status


@pytest.mark.parametrize(
    ("expected", "accepted", "rejected"),
    [
        (
            512,
            [512, 512.0, np.int64(512), Fraction(512), np.array([512])],
            [511, 510, 512.01, "512", 10**400],
        ),
        (2 / 3, [Fraction(2, 3), 0.667, 0.666, 0.67, Decimal("0.67"), np.float32(0.67)], [0.66, 0.7, 0.669]),
        (0.125, [0.12, 0.13, 1 / 8], [0.1, 0.127, (0, 125), "12.5%", 12.5, np.nan, 1j, [0.1, 0.2]]),
        (0.1 * 3 * 10, [3], [3.001]),
        (1, [1], [True]),
        (-2.5e-12, [-2.5e-12], [0, 2.5e-12]),
        (0, [0, 0.1 + 0.2 - 0.3], [0.001]),
        (10**11, [10 / 0.1**10, 1e11], [10**11 - 1, 10**11 + 0.5]),
        (10 / 0.1**10, [10**11], [10**11 + 1]),
        (2**64, [2**64, 2.0**64], [2**64 - 1]),
        (np.int64(7), [7], [8]),
    ],
)
def test_check_number_tolerance(expected, accepted, rejected):
    exercise = NumberExercise("x", expected)
    assert [value for value in accepted if not check_number(exercise, value)] == []
    assert [value for value in rejected if check_number(exercise, value).status is not Status.WRONG] == []


@pytest.mark.parametrize(
    ("value", "mistake_id"),
    [
        ((0, 36), "decimal_comma"),
        ("36%", "percent_sign"),
        ("0.36", "text"),
        (36, "percentage"),
        ([], "not_a_number"),
        (0.5, ""),
    ],
)
def test_check_number_wrong_form(value, mistake_id):
    verdict = check_number(NumberExercise("x", 0.36), value)
    assert verdict.mistake_id == mistake_id and bool(verdict.cause) == bool(mistake_id)
    assert verdict.expected is None and "0.36" not in verdict.cause + verdict.advice


@pytest.mark.parametrize("value", [None, ...])
def test_check_number_unwritten(value):
    assert check_number("m0", value).status is Status.UNWRITTEN


def test_check_number_mentions_figures_only_when_close():
    pairs = (0.36, 0.365), (0.36, 0.5), (360, 365)
    advice = [check_number(NumberExercise("x", expected), value).advice for expected, value in pairs]
    assert ["figures" in text for text in advice] == [True, False, False]


def test_check_number_asks_for_whole_size_only():
    assert check_number("m0", 4611.1).mistake_id == "not_whole"
    assert check_number("best delay", 5.5).mistake_id == ""


def test_check_number_needs_figures_that_separate_known_mistake():
    exercise = NumberExercise("x", 0.2624, [Mistake("close", "A close mistake.", 0.2576)])
    verdicts = [check_number(exercise, value) for value in (0.262, 0.26, 0.258)]
    assert [(bool(verdict), verdict.mistake_id) for verdict in verdicts] == [
        (True, ""),
        (False, ""),
        (False, "close"),
    ]


def test_check_number_recognises_xor():
    assert check_number("points in ten dimensions", 10 ^ 11).mistake_id == "xor_as_power"
