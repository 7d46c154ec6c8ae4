"""Choosing p."""

from math import ceil, floor, log

import numpy as np

from ..._numerics.validation import Array
from ..exercise import Case, Exercise, Mistake, NumberExercise
from .notebook_06 import compute_size, m0
from .shared import ROUNDED_DOWN, convert_lists

ALL_FLIPPED = "You left out the case where all the labels are flipped."


def m0_for_many(eta: float, eps: float, k: int) -> int:
    return ceil(log(2 * k / eta) / (2 * eps**2))


def leave_one_out(plus: Array, minus: Array) -> float:
    return (plus[plus - 1 < minus].sum() + minus[plus >= minus - 1].sum()) / np.sum(plus + minus)


def compute_error_rate(plus: Array, minus: Array, plus_margin: int, minus_margin: int) -> float:
    """Count a label as wrong if it leads by at most its margin. The right margins are 0 and 1."""
    return (plus[plus - minus <= plus_margin].sum() + minus[minus - plus <= minus_margin].sum()) / np.sum(
        plus + minus
    )


def generate_counts(rng: np.random.Generator) -> Case:
    p = rng.integers(1, 6)
    return rng.integers(0, 6, (p, p)) + np.eye(p, dtype=int), rng.integers(0, 6, (p, p))


EXERCISES = [
    Exercise(
        m0_for_many,
        [(eta, eps, k) for k in (1, 2, 40) for eta, eps in ((0.1, 0.1), (0.05, 0.03), (0.2, 0.003))],
        [
            Mistake("rounded_down", ROUNDED_DOWN, lambda eta, eps, k: floor(compute_size(eta / k, eps))),
            Mistake(
                "not_rounded",
                "Your size is not a whole number.",
                lambda eta, eps, k: compute_size(eta / k, eps),
            ),
            Mistake(
                "separate_samples",
                "Your size is that of k separate samples. One sample serves all the classifiers.",
                lambda eta, eps, k: k * m0(eta, eps),
            ),
            Mistake(
                "one_sided",
                "Your size is right for a bound on one side only. A test can deviate on both.",
                lambda eta, eps, k: m0(2 * eta / k, eps),
            ),
            Mistake(
                "multiplied_by_eps",
                "Your size grows with ε², as if ε² were outside the denominator.",
                lambda eta, eps, k: m0(eta / k, 1 / eps),
            ),
            Mistake("ignored_k", "Your result does not depend on k.", lambda eta, eps, k: m0(eta, eps)),
        ],
        generate_case=lambda rng: (rng.uniform(0.02, 0.98), rng.uniform(0.02, 0.5), int(rng.integers(1, 30))),
        dependencies=["m0"],
    ),
    Exercise(
        leave_one_out,
        convert_lists(
            [([[plus]], [[minus]]) for plus in range(4) for minus in range(4) if plus + minus]
            + [([[3, 1], [0, 2]], [[1, 2], [0, 7]])]
        ),
        # A wrong tie rule and a point that is not removed give the same results, so a cause names the cells.
        [
            Mistake(
                "empirical_risk",
                "Your result equals the empirical risk, as if each point still voted for itself.",
                lambda plus, minus: compute_error_rate(plus, minus, -1, 0),
            ),
            Mistake(
                "uncounted_minus",
                "You count no error for the labels −1 of a cell where they lead by one. "
                "Remove one: how does the cell vote?",
                lambda plus, minus: compute_error_rate(plus, minus, 0, 0),
            ),
            Mistake(
                "uncounted_plus",
                "You count no error for the labels +1 of a tied cell. Remove one: how does the cell vote?",
                lambda plus, minus: compute_error_rate(plus, minus, -1, 1),
            ),
            Mistake(
                "ties_vote_minus",
                "Your result is that of a vote whose ties give −1.",
                lambda plus, minus: compute_error_rate(plus, minus, 1, 0),
            ),
            Mistake(
                "error_count",
                "You return the count of errors, not their fraction.",
                lambda plus, minus: leave_one_out(plus, minus) * np.sum(plus + minus),
            ),
        ],
        generate_case=generate_counts,
    ),
]

NUMBERS = [
    NumberExercise(
        "m0 for 59",
        m0_for_many(0.05, 0.02, 59),
        [Mistake("rounded_down", ROUNDED_DOWN, floor(compute_size(0.05 / 59, 0.02)))],
    ),
    NumberExercise(
        "wrong vote of two",
        1 - 0.85**2,
        [
            Mistake("missing_tie", "You left out the tie.", 0.15**2),
            Mistake("missing_all_flipped", ALL_FLIPPED, 2 * 0.15 * 0.85),
        ],
    ),
    NumberExercise(
        "wrong vote of three",
        3 * 0.15**2 * 0.85 + 0.15**3,
        [Mistake("missing_all_flipped", ALL_FLIPPED, 3 * 0.15**2 * 0.85)],
    ),
]
