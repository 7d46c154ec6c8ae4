"""Prediction and risk."""

from typing import Any

import numpy as np

from ... import costs
from ..._numerics.validation import Array
from ..exercise import Case, Exercise, Mistake, NumberExercise, is_close
from ..runtime.introspection import Function
from .shared import (
    LAW_CASES,
    SWAPPED_COST_ARGUMENTS,
    XOR_NUMBER,
    Law,
    compute_overshoot,
    convert_lists,
    generate_cost,
    generate_law_case,
    generate_reals,
)


def empirical_risk(f: Function, X: Array, Y: Array, cost: Function) -> float:
    return np.mean(cost(f(X), Y))


def double_feature(x: Any) -> Any:
    return 2 * x


def compute_risks(law: Law, cost: Function, candidates: list[float]) -> Any:
    """Return the risk of each constant predictor."""
    return sum(probability * cost(np.array(candidates), y) for (_, y), probability in law.items())


def best_guess(law: Law, cost: Function, candidates: list[float]) -> float:
    return candidates[np.argmin(compute_risks(law, cost, candidates))]


def is_equally_good(got: Any, expected: Any, case: Case) -> bool:
    """Accept any candidate that ties with `expected`."""
    law, cost, candidates = case
    if is_close(got, expected):
        return True
    return (
        got in candidates and expected in candidates and is_close(*compute_risks(law, cost, [got, expected]))
    )


EXERCISES = [
    Exercise(
        empirical_risk,
        convert_lists(
            [
                (double_feature, [1.0], [5.0], costs.quadratic),
                (double_feature, [1, 2], [5, 2], costs.absolute),
                (double_feature, [1.0, -2.2, 3.5], [1.0, 9.0, -1.0], compute_overshoot),
            ]
        ),
        [
            Mistake(
                "total_cost",
                "You return the total cost, not the mean cost.",
                lambda f, X, Y, cost: np.sum(cost(f(X), Y)),
            ),
            Mistake(
                "swapped_cost_arguments", SWAPPED_COST_ARGUMENTS, lambda f, X, Y, cost: np.mean(cost(Y, f(X)))
            ),
            Mistake(
                "fixed_cost",
                "You always compute the quadratic cost, whatever the argument cost.",
                lambda f, X, Y, cost: empirical_risk(f, X, Y, costs.quadratic),
            ),
            Mistake(
                "predictor_not_applied",
                "You take the features X for the predictions.",
                lambda f, X, Y, cost: np.mean(cost(X, Y)),
            ),
        ],
        generate_case=lambda rng: (np.sin, *generate_reals(rng, 2, rng.integers(1, 30)), generate_cost(rng)),
    ),
    Exercise(
        best_guess,
        [*LAW_CASES, ({(0, 0): 0.5, (0, 1): 0.5}, costs.zero_one, [0, 1])],
        [
            Mistake(
                "returns_risk",
                "You return the least risk, not the candidate that has it.",
                lambda *case: np.min(compute_risks(*case)),
            ),
            Mistake(
                "returns_index",
                "You return the position of the best candidate, not its value.",
                lambda *case: np.argmin(compute_risks(*case)),
            ),
            Mistake(
                "worst_candidate",
                "You return the worst candidate.",
                lambda law, cost, candidates: candidates[np.argmax(compute_risks(law, cost, candidates))],
            ),
            Mistake(
                "ignored_probabilities",
                "You choose as if all the pairs had the same probability.",
                lambda law, cost, candidates: best_guess(dict.fromkeys(law, 1), cost, candidates),
            ),
            Mistake(
                "swapped_cost_arguments",
                SWAPPED_COST_ARGUMENTS,
                lambda law, cost, candidates: best_guess(law, lambda guess, y: cost(y, guess), candidates),
            ),
        ],
        compare=is_equally_good,
        generate_case=generate_law_case,
    ),
]

NUMBERS = [
    NumberExercise(
        "0-1 risk",
        0.01 + 0.12 + 0.15 + 0.08,
        [Mistake("accuracy", "You gave P(no error).", 0.09 + 0.08 + 0.15 + 0.32)],
    ),
    NumberExercise(
        "best delay",
        0.6 * 10,
        [
            Mistake("mode", "You gave the most likely delay.", 10),
            Mistake("swapped_probabilities", "You swapped 0.6 and 0.4.", 0.4 * 10),
        ],
    ),
    NumberExercise(
        "risk of the best delay",
        0.6 * (6 - 10) ** 2 + 0.4 * 6**2,
        [
            Mistake("risk_of_zero", "You gave the risk of announcing 0.", 0.6 * 10**2),
            Mistake("not_squared", "You did not square.", 0.6 * 4 + 0.4 * 6),
            Mistake("xor_as_power", XOR_NUMBER, 0.6 * (4 ^ 2) + 0.4 * (6 ^ 2)),
        ],
    ),
]
