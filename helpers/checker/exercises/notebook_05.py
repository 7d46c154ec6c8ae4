"""Asymmetric costs and plug-in rules."""

import numpy as np

from ..._numerics.validation import Array
from ..exercise import Exercise, Mistake, NumberExercise
from .shared import convert_lists


def weighted_error(predictions: Array, Y: Array, w0: float, w1: float) -> float:
    false_alarms = np.sum((predictions == 1) & (Y == 0))
    missed_positives = np.sum((predictions == 0) & (Y == 1))
    return (w0 * false_alarms + w1 * missed_positives) / len(Y)


EXERCISES = [
    Exercise(
        weighted_error,
        convert_lists(
            [([1, 0], [0, 0], 3, 2), ([0], [1], 3, 2), ([1, 0, 1, 0, 0, 1], [0, 1, 0, 0, 1, 1], 2.5, 0.75)]
        ),
        [
            Mistake(
                "swapped_weights",
                "Your false alarms cost w1, and your missed positives cost w0.",
                lambda predictions, Y, w0, w1: weighted_error(predictions, Y, w1, w0),
            ),
            Mistake(
                "total_cost",
                "You return the total cost, not the mean cost.",
                lambda predictions, Y, w0, w1: weighted_error(predictions, Y, w0, w1) * len(Y),
            ),
        ],
        generate_case=lambda rng: (
            *rng.integers(0, 2, (2, rng.integers(1, 30))),
            *rng.uniform(0, 9, 2).tolist(),
        ),
        row_groups=[(0, 1)],
    ),
]

NUMBERS = [
    NumberExercise(
        "L2 error at equal bounds",
        2 / 4,
        [
            Mistake("squared_error", "You gave the square of the error.", (2 / 4) ** 2),
            Mistake("inverted_fraction", "Your fraction is upside down.", 4 / 2),
            Mistake(
                "constant_bound",
                "You treated one of the bounds as a constant. Both depend on the error.",
                (2 / 4) ** 0.5,
            ),
            Mistake(
                "value_of_bounds",
                "You gave the value of the two bounds, not the error at which they meet.",
                1,
            ),
        ],
    ),
    NumberExercise(
        "alarm threshold",
        1 / (1 + 19),
        [
            Mistake("swapped_weights", "You swapped the two weights.", 19 / (1 + 19)),
            Mistake("ratio_of_weights", "You gave the ratio of the two weights.", 1 / 19),
        ],
    ),
]
