"""Classification."""

import numpy as np

from ..._numerics.validation import Array
from ..exercise import Exercise, Mistake, NumberExercise
from .shared import (
    LABELS,
    NOT_EXCESS,
    POINTS,
    build_cell_mistakes,
    convert_lists,
    generate_cell_case,
    select_cell,
)


def take_vote(labels: Array, tie: int = 0, empty: int = 0) -> int:
    if not len(labels):
        return empty
    return tie if labels.mean() == 0.5 else int(labels.mean() > 0.5)


def cell_vote(X: Array, Y: Array, h: float, x: float) -> int:
    labels = Y[np.floor(X / h) == np.floor(x / h)]
    return int(np.sum(labels == 1) > np.sum(labels == 0))


EXERCISES = [
    Exercise(
        cell_vote,
        convert_lists(
            [([X], [1], 0.5, x) for X in (0.1, 0.5, 0.7, -0.1) for x in (0.4, 0.7, 0.5, -0.2)]
            + [([0.1, 0.2, 0.3, 0.6][: len(Y)], Y, 0.5, 0.4) for Y in ([0], [1, 0], [1, 1, 0], [0, 1, 0, 1])]
            + [
                ([-2.5, 0.1, 0.7, 1.9, 2.1, 3, 3.9, 2.2, 2.3], [1, 0, 1, 1, 0, 1, 1, 1, 0], 2, x)
                for x in (-3, 1, 3, 9)
            ]
            + [(POINTS[0, :21], [1] * ones + [0] * (21 - ones), 1.0, 0.5) for ones in (10, 11)]
            + [(POINTS[0, :40], LABELS[:40] // 2 + 1, 0.125, float(x)) for x in POINTS[1, :12]]
        ),
        [
            *build_cell_mistakes(take_vote),
            Mistake(
                "fraction_of_ones",
                "You return the fraction of ones, not a label.",
                lambda X, Y, h, x: Y[select_cell(X, h, x)].sum() / max(1, select_cell(X, h, x).sum()),
            ),
            Mistake(
                "one_for_tie",
                "You return 1 for a tie.",
                lambda X, Y, h, x: take_vote(Y[select_cell(X, h, x)], tie=1),
            ),
            Mistake(
                "one_for_empty_cell",
                "You return 1 for an empty cell.",
                lambda X, Y, h, x: take_vote(Y[select_cell(X, h, x)], empty=1),
            ),
            Mistake(
                "one_for_tie_or_empty_cell",
                "You return 1 for a tie or an empty cell.",
                lambda X, Y, h, x: take_vote(Y[select_cell(X, h, x)], tie=1, empty=1),
            ),
        ],
        generate_case=lambda rng: generate_cell_case(rng, rng.integers(0, 2, rng.integers(1, 30))),
        package_function="partition_vote",
        row_groups=[(0, 1)],
    ),
]

NUMBERS = [
    NumberExercise(
        "0-1 Bayes risk",
        2 * (1 / 2) ** 2 / 2,
        [Mistake("half_interval", "You integrated over one half of [0, 1].", (1 / 2) ** 2 / 2)],
    ),
    NumberExercise(
        "0-1 excess risk",
        (0.7 - 1 / 2) ** 2,
        [
            Mistake("missing_factor", "You left out the factor |2η(x) − 1|.", 0.7 - 1 / 2),
            Mistake("not_excess", NOT_EXCESS, (0.7**2 + 0.3**2) / 2),
        ],
    ),
]
