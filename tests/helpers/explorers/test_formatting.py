"""The numbers of a caption."""

import pytest

from helpers.explorers.formatting import format_decimal, format_significant


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (0.1234, "0.123"),
        (0.00042, "0.0004"),
        (3e-6, "0.000003"),
        (0, "0.000"),
        (-1e-12, "0.000"),
        (-2, "−2.000"),
    ],
)
def test_format_decimal_extends_small_values(value, expected):
    assert format_decimal(value) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [(4_612, "4,600"), (96, "96"), (152_018, "150,000"), (7.94e-5, "0.000079"), (0.5, "0.5")],
)
def test_format_significant_has_no_exponent(value, expected):
    assert format_significant(value, 2) == expected
