"""Regression."""

import numpy as np

from ..._numerics.validation import Array
from ..exercise import Case, Exercise, Mistake, NumberExercise
from .shared import (
    NOT_EXCESS,
    POINTS,
    XOR_NUMBER,
    build_cell_mistakes,
    convert_lists,
    generate_cell_case,
    generate_reals,
    select_cell,
)


def compute_mean(labels: Array, default: float = 0) -> float:
    return labels.mean() if len(labels) else default


def cell_mean(X: Array, Y: Array, h: float, x: float) -> float:
    labels = Y[np.floor(X / h) == np.floor(x / h)]
    return compute_mean(labels)


def huber(u: Array, delta: float) -> Array:
    return np.where(abs(u) <= delta, u**2 / 2, delta * (abs(u) - delta / 2))


def generate_huber_case(rng: np.random.Generator) -> Case:
    u = generate_reals(rng, rng.integers(1, 30))
    return u if rng.random() < 0.75 else u.astype(int), float(abs(u).max() * rng.uniform(0.02, 0.98))


EXERCISES = [
    Exercise(
        cell_mean,
        convert_lists(
            [([X], [3.0], 0.5, x) for X in (0.1, 0.5, 0.7, -0.1) for x in (0.4, 0.7, 0.5, -0.2)]
            + [
                ([-2.5, 0.1, 0.7, 1.9, 2.1, 3], Y, 2, x)
                for Y in ([1, 0, 2, 2, 7, 4], -POINTS[0, :6])
                for x in (-3, 1, 3, 9)
            ]
        ),
        [
            *build_cell_mistakes(compute_mean),
            Mistake(
                "nan_for_empty_cell",
                "You return NaN, the mean of no labels, for an empty cell.",
                lambda X, Y, h, x: compute_mean(Y[select_cell(X, h, x)], np.nan),
            ),
            Mistake(
                "sum_of_labels",
                "You return the sum of the labels in the cell, not their mean.",
                lambda X, Y, h, x: Y[select_cell(X, h, x)].sum(),
            ),
            Mistake(
                "divided_by_sample_size",
                "You divide by the size of the whole sample, not by that of the cell.",
                lambda X, Y, h, x: Y[select_cell(X, h, x)].sum() / len(X),
            ),
        ],
        generate_case=lambda rng: generate_cell_case(rng, generate_reals(rng, rng.integers(1, 30))),
        package_function="partition_mean",
        row_groups=[(0, 1)],
    ),
    Exercise(
        huber,
        convert_lists(
            [([0.5], 1.0), ([3.0], 1.0), ([-3.0], 1.0), ([1], 1), ([-3, 0, 1, 4], 2.5)]
            + [
                (delta * np.array([-2.5, -1.01, -1, -0.75, 0, 0.99, 1, 1.01, 1.5]), delta)
                for delta in (0.25, 4.0)
            ]
        ),
        [
            Mistake(
                "not_even",
                "Your result changes with the sign of u. u and −u must cost the same.",
                lambda u, delta: np.where(u <= delta, u**2 / 2, delta * (u - delta / 2)),
            ),
            Mistake(
                "discontinuous",
                "Your line has the right slope, but it does not meet the parabola at δ.",
                lambda u, delta: np.where(abs(u) <= delta, u**2 / 2, delta * abs(u)),
            ),
            Mistake(
                "integer_result",
                "You lose the decimals when u holds integers, as in an array made by zeros_like(u).",
                lambda u, delta: huber(u, delta).astype(u.dtype),
            ),
        ],
        generate_case=generate_huber_case,
        requires_arrays=True,
        row_groups=[(0,)],
        pointwise_count=1,
    ),
]

NUMBERS = [
    NumberExercise(
        "quadratic Bayes risk",
        1 / 3 / 12,
        [
            Mistake("square_of_mean", "You used E[X]² in place of E[X²].", (1 / 2) ** 2 / 12),
            Mistake("not_squared", "You did not square X.", 1 / 2 / 12),
        ],
    ),
    NumberExercise(
        "quadratic excess risk",
        1 / 3 / 2**2,
        [
            Mistake("not_excess", NOT_EXCESS, 1 / 3 / 3),
            Mistake("not_squared", "You did not square f − η.", 1 / 2 / 2),
        ],
    ),
    NumberExercise(
        "points in ten dimensions",
        10 * 10**10,
        [
            Mistake("cell_count", "You gave the number of cells.", 10**10),
            Mistake("xor_as_power", XOR_NUMBER, 10 ^ 11),
            Mistake("xor_after_product", XOR_NUMBER, 10 * 10 ^ 10),
            Mistake("xor_before_product", XOR_NUMBER, 10 * (10 ^ 10)),
            Mistake(
                "truncated_float",
                "You are one short. int cuts off a rounding error of floats, which round does not.",
                int(10 / 0.1**10),
            ),
        ],
    ),
]
