"""`testens`: the error rate on new points, compared with the true risk."""

from functools import lru_cache
from typing import Any

import numpy as np

from ...._numerics.validation import Array
from ...exercise import Case, Exercise, Mistake
from ...grading import build_case_tests
from ...runtime.introspection import get_namespace
from ...runtime.runner import Runner
from ...statistical_tests import ROUNDING_TOLERANCE, build_seeding_test, is_plausible_rate, require_varying
from ...verdict import CheckFailure
from ..shared import convert_lists
from .labels import MIDPOINT, generate_bumps, intens
from .vote import SMALL_CASE

HALF_DISC = MIDPOINT, np.array([0.34])  # of area ½
RASTER_SIZE = 210
VOTES_AND_SETS = [
    ([[0, 0], [1, 0]], [[0.9, 0.3]], [0.42]),
    (np.diag([0, 1, 0]), MIDPOINT, [0.14]),
    ([[1, 1, 0], [0, 1, 0], [0, 0, 0]], [[0.2, 0.2], [0.2, 0.8]], [0.2, 0.05]),
    (np.pad(np.ones((5, 5)), 1), MIDPOINT, [10.0]),
    (np.tri(5, k=-1), [[1.0, 0.0]], [0.6]),
]


def compute_shares(p: int, g: Array, s: Array) -> Array:
    """Return the fraction of each cell that lies in A, to about 0.001."""
    return _rasterise_shares(p, tuple(g.flat), tuple(s))


@lru_cache(maxsize=64)
def _rasterise_shares(p: int, g: tuple[float, ...], s: tuple[float, ...]) -> Array:
    k = RASTER_SIZE // p
    X1, X2 = (np.indices((p * k, p * k)) + 0.5) / (p * k)
    return (intens(X1, X2, np.reshape(g, (-1, 2)), np.array(s)) > 0).reshape(p, k, p, k).mean(axis=(1, 3))


def compute_true_risk(B: Array, m: int, g: Array, s: Array) -> float:
    """Return the mean of `testens`, which its result must be close to."""
    q = compute_shares(len(B), g, s)
    return np.where(B, 1 - q, q).mean().round(3)


def is_same_rate(got: Any, expected: float, case: Case) -> bool:
    m = case[1]
    scales = [1] if expected <= 1 else [m, 100]  # a known mistake gives a count or a percentage
    return any(is_plausible_rate(got / scale, m, expected / scale) for scale in scales if expected <= scale)


def convert_votes(runner: Runner, case: Case) -> Case:
    """Give B the dtype that the student's own `estens` returns, since the two must work together."""
    if "vote_dtype" not in runner.cache:  # that estens may time out, so call it once
        try:
            B, _ = runner.execute(
                get_namespace(runner.function)["estens"], *map(np.copy, SMALL_CASE[:3]), SMALL_CASE[3]
            )
            runner.cache["vote_dtype"] = np.result_type(np.asarray(B), bool)
        except CheckFailure, KeyError, TypeError, ValueError:  # its own check reports this
            runner.cache["vote_dtype"] = int
    return case[0].astype(runner.cache["vote_dtype"]), *case[1:]


def require_empirical_rate(runner: Runner) -> None:
    """Fail unless the result is a count of errors on m random points, divided by m."""

    def measure_rate(m: int) -> float:
        result = runner.call(*convert_votes(runner, (np.ones((1, 1)), m, *HALF_DISC)))
        rate = float(runner.convert_result(result, "the result", ()))
        if not abs(rate * m - np.round(rate * m)) <= ROUNDING_TOLERANCE * m:
            cause = "Your result is not a number of errors divided by m."
            raise runner.build_failure(got=rate, mistake_id="wrong_test_size", cause=cause)
        return rate

    for m in (1, 3, 7) * 5:
        measure_rate(m)
    require_varying(runner, [measure_rate(300) for _ in range(9)], "error rate")


def require_true_risk(runner: Runner) -> None:
    for test in build_case_tests(TESTENS, TESTENS.cases):
        test(runner)


def draw_test_sample(case: Case) -> dict[str, Array]:
    _, m, g, s = case
    X1, X2 = np.random.random((2, m))  # noqa: NPY002 (a check seeds the global generator)
    return {"X1": X1, "X2": X2, "Y": intens(X1, X2, g, s)}


def generate_test_case(rng: np.random.Generator) -> Case:
    p = rng.integers(1, 8)
    return rng.integers(0, 2, (p, p)), 500, *generate_bumps(rng)


TESTENS: Exercise = Exercise(
    compute_true_risk,
    convert_lists(
        [([[vote]], m, MIDPOINT, [width]) for m in (1, 5) for vote in (1, 0) for width in (10.0, 1e-7)]
        # The small m comes first: a diagnosis repeats the first failing case thousands of times.
        + [(B, m, g, s) for m in (250, 4_000) for B, g, s in VOTES_AND_SETS]
    ),
    [
        Mistake(
            "transposed",
            "You read B transposed. Its first index follows X1.",
            lambda B, *rest: compute_true_risk(B.T, *rest),
        ),
        Mistake(
            "flipped_rows",
            "You read B flipped in its first index. B[0, 0] is at the origin.",
            lambda B, *rest: compute_true_risk(B[::-1], *rest),
        ),
        Mistake(
            "flipped_columns",
            "You read B flipped in its second index. B[0, 0] is at the origin.",
            lambda B, *rest: compute_true_risk(B[:, ::-1], *rest),
        ),
        Mistake(
            "votes_again",
            "You vote again on the test points, and do not test the B that you are given.",
            lambda B, m, g, s: compute_true_risk(compute_shares(len(B), g, s) > 0.5, m, g, s),
        ),
        Mistake(
            "error_count",
            "You return the count of errors, not their fraction.",
            lambda B, m, g, s: m * compute_true_risk(B, m, g, s),
        ),
        Mistake(
            "accuracy",
            "You return the accuracy, the fraction of right labels.",
            lambda *case: 1 - compute_true_risk(*case),
        ),
        Mistake(
            "percentage",
            "You return a percentage, not a number between 0 and 1.",
            lambda *case: 100 * compute_true_risk(*case),
        ),
        Mistake(
            "votes_as_labels",
            "Each point where B is 0 counts as an error, as when votes 0 and 1 are compared with labels ±1.",
            lambda B, m, g, s: np.where(B, 1 - compute_shares(len(B), g, s), 1).mean().round(3),
        ),
    ],
    name="testens",
    compare=is_same_rate,
    generate_case=generate_test_case,
    properties=[
        require_empirical_rate,
        build_seeding_test(
            (np.ones((1, 1), dtype=int), 500, *HALF_DISC), require_true_risk, require_empirical_rate
        ),
    ],
    dependencies=["intens", "echant"],
    prepare_case=convert_votes,
    draw_sample=draw_test_sample,
)
