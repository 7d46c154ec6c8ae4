"""Format the numbers of a caption."""

import numpy as np

MAX_DECIMALS = 6


def format_decimal(value: float, decimals: int = 3) -> str:
    """Round to `decimals`, or to as many more, up to `MAX_DECIMALS`, as a nonzero value needs to show."""
    decimals = next((count for count in range(decimals, MAX_DECIMALS + 1) if round(value, count)), decimals)
    return f"{value:z.{decimals}f}".replace("-", "−")


def format_significant(value: float, digits: int) -> str:
    """Round to `digits` significant digits, with thousands separators and without an exponent."""
    text = np.format_float_positional(value, precision=digits, fractional=False, trim="-")
    integer_part, point, fraction = text.partition(".")
    return f"{int(integer_part):,}{point}{fraction}"
