"""The Bayes risk and consistency."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ..._numerics.validation import Array
from ..exercise import Exercise, Mistake, NumberExercise
from ..runtime.introspection import Function
from .shared import LAW_CASES, NOT_EXCESS, SWAPPED_COST_ARGUMENTS, Law, generate_law_case


def tabulate_risks(law: Law, cost: Function, predictions: list[float], points: Iterable[float] = ()) -> Array:
    """Return the contribution to the risk of each x (row) and each prediction (column)."""
    rows: list[Any] = [
        sum(probability * cost(np.array(predictions), y) for (x, y), probability in law.items() if x == point)
        for point in points or {x for x, _ in law}
    ]
    return np.array(rows)


def bayes_risk(law: Law, cost: Function, predictions: list[float]) -> float:
    return tabulate_risks(law, cost, predictions).min(axis=1).sum()


EXERCISES = [
    Exercise(
        bayes_risk,
        LAW_CASES,
        [
            Mistake(
                "constant_predictor",
                "You use the same prediction for every x.",
                lambda *case: tabulate_risks(*case).sum(axis=0).min(),
            ),
            Mistake(
                "all_pairs_at_each_x",
                "At each x you add the terms of all the pairs, not only of those that have this x.",
                lambda *case: tabulate_risks(*case).sum(axis=0).min() * len(tabulate_risks(*case)),
            ),
            Mistake(
                "swapped_cost_arguments",
                SWAPPED_COST_ARGUMENTS,
                lambda law, cost, predictions: bayes_risk(law, lambda guess, y: cost(y, guess), predictions),
            ),
            Mistake(
                "worst_prediction",
                "You take the worst prediction at each x.",
                lambda *case: tabulate_risks(*case).max(axis=1).sum(),
            ),
            Mistake(
                "all_predictions",
                "You add the costs of all the predictions, not of the best one.",
                lambda *case: tabulate_risks(*case).sum(),
            ),
            Mistake(
                "ignored_probabilities",
                "You add the costs without their probabilities.",
                lambda law, cost, predictions: bayes_risk(dict.fromkeys(law, 1), cost, predictions),
            ),
            Mistake(
                "repeated_points",
                "You count each x once for each of its labels.",
                lambda law, cost, predictions: (
                    tabulate_risks(law, cost, predictions, [x for x, _ in law]).min(axis=1).sum()
                ),
            ),
            Mistake(
                "prediction_per_pair",
                "You choose a prediction for each pair (x, y). A predictor does not see y.",
                lambda law, cost, predictions: bayes_risk(
                    {(i, y): law[x, y] for i, (x, y) in enumerate(law)}, cost, predictions
                ),
            ),
            Mistake(
                "mean_over_points",
                "You divide by the number of values of x. The probabilities already make a mean.",
                lambda *case: tabulate_risks(*case).min(axis=1).mean(),
            ),
        ],
        generate_case=generate_law_case,
    ),
]

NUMBERS = [
    NumberExercise(
        "Markov bound",
        (0.326 - 0.32) / 0.03,
        [
            Mistake("not_excess", "You used the mean risk, not the mean excess risk.", 0.326 / 0.03),
            Mistake("inverted_fraction", "Your fraction is upside down.", 0.03 / 0.006),
            Mistake("mean_excess", "You gave the mean excess risk, not a probability.", 0.006),
            Mistake("opposite_event", "You gave the bound for the opposite event.", 1 - 0.006 / 0.03),
            Mistake(
                "bound_on_risk",
                "You applied Markov's inequality to the risk. That bound is true, but weaker.",
                0.326 / 0.35,
            ),
        ],
    ),
    NumberExercise(
        "excess risk of always 0",
        0.4 * (0.8 - 0.2),
        [
            Mistake("not_excess", NOT_EXCESS, 0.01 + 0.08 + 0.15 + 0.32),
            Mistake("missing_probability", "You did not multiply by P(X = x).", 0.8 - 0.2),
        ],
    ),
]
