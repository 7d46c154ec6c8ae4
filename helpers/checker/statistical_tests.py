"""Test a random function by the law of its results.

Each test rejects a right function with probability FALSE_POSITIVE_RATE at most.
A check runs fewer than 1,000 of them.
"""

from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from .exercise import Case, Test
from .runtime.runner import Runner, is_identical
from .verdict import CheckFailure, format_value

FALSE_POSITIVE_RATE = 1e-9
LOG_INVERSE_RATE = np.log(4 / FALSE_POSITIVE_RATE)  # a test is a union of four tail events at most
ROUNDING_TOLERANCE = 0.0051  # a student may round a rate to two decimals


def require_varying(runner: Runner, results: list[Any], name: str) -> None:
    """Fail if the `results` of repeated calls are all the same."""
    if all(is_identical(result, results[0]) for result in results):
        cause = f"Your function gives the same {name} at each call: a seed is fixed, or nothing is random."
        got = f"{format_value(results[0])} every time"
        raise runner.build_failure(got=got, mistake_id="constant_result", cause=cause)


def require_uniform(runner: Runner, values: Any, name: str, low: float, high: float) -> Any:
    """Fail unless `values` look uniform on [low, high]. Return them rescaled to [0, 1]."""
    rescaled, minimum, maximum = (values - low) / (high - low), values.min(), values.max()
    mistake_id = cause = ""
    if len(np.unique(rescaled)) < 0.98 * len(values):
        mistake_id, cause = "repeated_values", f"Your values of {name} repeat. Uniform draws almost never do."
    elif _is_uniform(rescaled):
        return rescaled
    elif _is_uniform((values - minimum) / (maximum - minimum)):
        mistake_id, cause = "wrong_interval", f"You draw {name} on the wrong interval."
    expected = f"{name} uniform on [{low:g}, {high:g}]"
    got = f"{len(values)} values from {minimum:.3g} to {maximum:.3g}, with median {np.median(values):.3g}"
    raise runner.build_failure(expected=expected, got=got, mistake_id=mistake_id, cause=cause)


def require_independent(runner: Runner, uniforms: dict[str, Any]) -> None:
    """Fail on a dependent pair: the sum and the difference of independent uniforms, modulo 1, are uniform."""
    for (first_name, first), (second_name, second) in combinations(uniforms.items(), 2):
        if not (_is_uniform((first + second) % 1) and _is_uniform((first - second) % 1)):
            mistake_id, cause = "dependent_draws", f"Your {first_name} and {second_name} are not independent."
            if np.allclose(first, second):
                mistake_id, cause = "reused_draws", f"{cause} They come from the same random numbers."
            got = f"correlation {np.corrcoef(first, second)[0, 1]:.2f}"
            raise runner.build_failure(got=got, mistake_id=mistake_id, cause=cause)


def is_plausible_rate(rate: float, sample_size: int, risk: float) -> bool:
    """Return whether `sample_size` test points can give the error `rate`, by Bernstein's inequality."""
    deviation = np.sqrt(2 * max(0, risk * (1 - risk)) * LOG_INVERSE_RATE / sample_size)
    tolerance = deviation + LOG_INVERSE_RATE / (1.5 * sample_size) if 0 < risk < 1 else 0
    return bool(abs(rate - risk) <= tolerance + ROUNDING_TOLERANCE)


def build_seeding_test(case: Case, *law_tests: Test) -> Test:
    """Return a test for a function that declares an optional `rng`, as a generator, a seed or both.

    The same `rng` must give the same result on `case`, and `law_tests` must still pass.
    """

    def test_seeding(runner: Runner) -> None:
        if "rng" not in runner.signature.parameters:
            return
        rejection_count = 0
        for build_rng in (np.random.default_rng, int):
            try:
                first, *others = (runner.call(*case, rng=build_rng(1)) for _ in range(5))
            except CheckFailure as failure:
                rejection_count += 1
                if failure.verdict.error is None or rejection_count == 2:
                    raise
                continue
            if not all(is_identical(first, other) for other in others):
                cause = "Your result changes with the same rng: some draw does not use it."
                raise runner.build_failure(mistake_id="ignored_rng", cause=cause)
            for test in law_tests:
                test(replace(runner, build_rng=build_rng))

    return test_seeding


def _is_uniform(values: Any) -> bool:
    # The empirical distribution function obeys Hoeffding's bound at all points at once (Massart's
    # inequality), and n points leave a given fraction d of [0, 1] empty with probability ≤ exp(−n·d).
    count, end_gaps = len(values), np.array([values.min(), 1 - values.max()])
    distance = np.abs(np.sort(values) - (np.arange(count) + 0.5) / count).max()
    reaches_ends = all((end_gaps > -1e-4) & (end_gaps * count <= LOG_INVERSE_RATE))
    return reaches_ends and distance <= np.sqrt(LOG_INVERSE_RATE / (2 * count))
