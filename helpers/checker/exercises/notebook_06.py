"""Exercise 1 of the sheet."""

from math import ceil, floor, log, log10

import numpy as np

from ..._numerics.validation import Array
from ..exercise import Exercise, Mistake, NumberExercise
from .shared import POINTS, ROUNDED_DOWN, SHARES, SIDE_AS_AREA, convert_lists, generate_shares

XOR_RESULT = "Python gives your result when a power is written with ^. The power operator is **."


def class_size(p: int) -> int:
    return 2 ** (p * p)


def mean_counts(l: int, p: int, q: float) -> tuple[float, float]:
    return l * q / p**2, l * (1 - q) / p**2


def best_risk(q: Array) -> float:
    return np.minimum(q, 1 - q).sum() / len(q) ** 2


def m0(eta: float, eps: float) -> int:
    return ceil(log(2 / eta) / (2 * eps**2))


def compute_size(eta: float, eps: float) -> float:
    """Return m0 before it is rounded."""
    return log(2 / eta) / (2 * eps**2)


EXERCISES = [
    Exercise(
        class_size,
        [(1,), (2,), (3,), (4,), (5,), (9,)],
        [
            Mistake("cell_count", "You count the cells, not the classifiers.", lambda p: p * p),
            Mistake(
                "p_cells",
                "Your result is right for p cells. How many cells does the grid have?",
                lambda p: 2**p,
            ),
            Mistake(
                "two_p_cells",
                "Your result is right for 2p cells. How many cells does the grid have?",
                lambda p: 4**p,
            ),
            Mistake("xor_as_power", XOR_RESULT, lambda p: 2 ^ (p * p)),
            Mistake(
                "returns_p", "You return p itself. If you wrote ^, it is not a power in Python.", lambda p: p
            ),
            Mistake(
                "integer_overflow",
                "Your NumPy integer overflows from p = 8. A Python int does not.",
                lambda p: np.int64(2) ** (p * p),
            ),
        ],
        generate_case=lambda rng: (int(rng.integers(1, 12)),),
        max_working_bytes=200_000,  # a list of the classifiers exceeds this at p = 4, and 1 GB at p = 5
    ),
    Exercise(
        mean_counts,
        [(1, 1, 0.25), (8, 2, 0.25), (100, 3, 0.9), (7, 5, 0.0)],
        [
            Mistake(
                "whole_sample",
                "Your formula puts all l points in this one cell.",
                lambda l, p, q: mean_counts(l, 1, q),
            ),
            Mistake("side_as_area", SIDE_AS_AREA, lambda l, p, q: mean_counts(l * p, p, q)),
        ],
        generate_case=lambda rng: (int(rng.integers(1, 500)), int(rng.integers(1, 9)), rng.random()),
        result_names=("the count of +1", "the count of −1"),
    ),
    Exercise(
        best_risk,
        convert_lists([(q,) for q in SHARES]),
        [
            Mistake(
                "missing_area", "You count each cell as if its area were 1.", lambda q: best_risk(q) * q.size
            ),
            Mistake("side_as_area", SIDE_AS_AREA, lambda q: best_risk(q) * len(q)),
            Mistake(
                "worst_classifier", "You return the risk of the worst classifier.", lambda q: 1 - best_risk(q)
            ),
        ],
        generate_case=lambda rng: (generate_shares(rng),),
    ),
    Exercise(
        m0,
        [
            (0.5, 0.5),
            (0.1, 0.1),
            (0.05, 0.03),
            (0.01, 0.05),
            (0.2, 0.003),
            *map(tuple, POINTS.T[:20].tolist()),
        ],
        [
            Mistake("rounded_down", ROUNDED_DOWN, lambda eta, eps: floor(compute_size(eta, eps))),
            Mistake(
                "rounded_to_nearest",
                "You round to the nearest integer, which can be too small.",
                lambda eta, eps: round(compute_size(eta, eps)),
            ),
            Mistake("not_rounded", "Your size is not a whole number.", compute_size),
            Mistake(
                "one_sided",
                "Your size is right for a bound on one side only. The test can deviate on both.",
                lambda eta, eps: m0(2 * eta, eps),
            ),
            Mistake(
                "base_10",
                "You use the logarithm in base 10, which does not undo exp.",
                lambda eta, eps: ceil(compute_size(eta, eps) / log(10)),
            ),
            Mistake(
                "multiplied_by_eps",
                "Your size grows with ε², as if ε² were outside the denominator.",
                lambda eta, eps: m0(eta, 1 / eps),
            ),
            Mistake(
                "eps_not_squared",
                "Your size is proportional to 1/ε. Look again at the exponent of the bound.",
                lambda eta, eps: m0(eta, eps**0.5),
            ),
        ],
        generate_case=lambda rng: (rng.uniform(0.02, 0.98), rng.uniform(0.02, 0.5)),
    ),
]

NUMBERS = [
    NumberExercise(
        "m0",
        m0(0.05, 0.02),
        [
            Mistake("rounded_down", ROUNDED_DOWN, floor(compute_size(0.05, 0.02))),
            Mistake("base_10", "You used the logarithm in base 10.", ceil(log10(2 / 0.05) / (2 * 0.02**2))),
            Mistake("eps_not_squared", "You did not square ε.", m0(0.05, 0.02**0.5)),
            Mistake("swapped_arguments", "You swapped η and ε.", m0(0.02, 0.05)),
        ],
    ),
]
