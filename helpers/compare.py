"""Numeric checks for the notebooks: print two routes to one quantity, and fail if they disagree."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.validation import (
    MAX_POINTS,
    Array,
    validate_array,
    validate_pair,
    validate_positive_integer,
    validate_scalar,
)

MAX_STANDARD_ERRORS = 5  # a normal estimate deviates further about once in two million runs
RELATIVE_TOLERANCE = 1e-9
ABSOLUTE_TOLERANCE = 1e-12  # for the rounding error of a value that should be 0
MAX_PRINTED_VALUES = 8


def _format_number(x: float) -> str:
    x = round(float(x), 12) + 0  # rounding errors, and the sign of a zero, differ between machines
    return f"{x:,.0f}" if x == round(x) else f"{x:.4g}"


def _compare_routes(
    claim: str, routes: dict[str, ArrayLike], sign: str, excess: Callable[[Array], Array], tolerance: float
) -> None:
    if len(routes) != 2:
        raise ValueError(f"give two routes by name, such as formula=… and enumeration=…; got {len(routes)}")
    names, arrays = [name.replace("_", " ") for name in routes], validate_pair(routes)
    first, second = np.broadcast_arrays(*arrays)
    if first.size == 0:
        raise ValueError(f"{' or '.join(routes)} is empty: there is nothing to compare")

    fails = excess(first - second) > tolerance + RELATIVE_TOLERANCE * np.maximum(abs(first), abs(second))
    if fails.any():
        sides = f"{names[0]} {first[fails][0]:.15g}{sign}{names[1]} {second[fails][0]:.15g}"
        raise AssertionError(f"{claim}: false in {fails.sum():,} of {fails.size:,} case(s), as in {sides}")
    if first.size > MAX_PRINTED_VALUES:
        claim, arrays = f"{claim}, in each of {first.size:,} cases. Means", [x.mean() for x in arrays]
    sides_text = (
        f"{name} {', '.join(map(_format_number, x.ravel()))}" for name, x in zip(names, arrays, strict=True)
    )
    print(f"✓ {claim}: {sign.join(sides_text)}")


def assert_equal(claim: str, /, tolerance: float = ABSOLUTE_TOLERANCE, **routes: ArrayLike) -> None:
    """Two computations, each given under its own name, agree to nine digits or within `tolerance`."""
    _compare_routes(claim, routes, " | ", np.abs, validate_scalar("tolerance", tolerance, 0))


def assert_at_most(claim: str, /, **routes: ArrayLike) -> None:
    """The first quantity is at most the second, entry by entry, up to rounding."""
    _compare_routes(claim, routes, " ≤ ", np.positive, ABSOLUTE_TOLERANCE)


def assert_mean(claim: str, exact: float, draws: ArrayLike) -> None:
    """The mean of independent draws is within five standard errors of its exact value."""
    values = validate_array("draws", draws, min_size=2).ravel()
    exact = validate_scalar("exact", exact)

    # For an event, the claim fixes the variance. A rare event that never occurred has a sample variance of 0.
    variance = exact * (1 - exact) if np.asarray(draws).dtype == bool else values.var(ddof=1)
    error = np.sqrt(max(variance, 0) / len(values))
    simulated = f"{_format_number(values.mean())} ± {round(error, 12):.2g}"
    line = f"{claim}: exact {_format_number(exact)} | simulated {simulated}"
    tolerance = MAX_STANDARD_ERRORS * error + ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * abs(exact)
    if abs(values.mean() - exact) > tolerance:
        raise AssertionError(line)
    print(f"✓ {line}")


def progress(rounds: int, label: str) -> Iterator[int]:
    """Count to `rounds` while a bar fills. The bar shows no timing, so a saved output stays true."""
    rounds = validate_positive_integer("rounds", rounds, MAX_POINTS)
    print(f"{label}: ", end="", flush=True)
    for index in range(rounds):
        yield index
        if filled := 20 * (index + 1) // rounds - 20 * index // rounds:
            print("█" * filled, end="", flush=True)
    print(" done")
