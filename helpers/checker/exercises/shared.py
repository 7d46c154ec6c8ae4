"""Inputs and causes that the exercises of several notebooks share."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ... import costs
from ..._numerics.validation import Array
from ..exercise import Case, Mistake
from ..runtime.introspection import Function

type Law = dict[tuple[float, float], float]

# Evenly spread over the unit square and never on an inner edge, where right answers may differ.
POINTS = (np.floor(np.outer([0.7548777, 0.5698403], np.arange(1, 901)) % 1 * 100) * 10 + 3) / 1000
LABELS = np.where((POINTS[0] > 0.3 + POINTS[1] ** 2) ^ (np.arange(900) % 5 == 0), 1, -1)
SHARES = [[[0.25]], [[0.75]], [[0, 1], [1, 1]], [[0.5, 0.49, 1], [0.51, 0, 0], [1e-4, 0.9999, 0.2]]]

NOT_EXCESS = "You gave the risk, not the excess risk."
ROUNDED_DOWN = "Your size is too small by one, as if rounded down."
SWAPPED_COST_ARGUMENTS = "Your cost gets the true label as its prediction, and the prediction as its label."
SIDE_AS_AREA = "You take 1/p for the area of a cell. That is its side."
XOR_NUMBER = "Python gives this number when a power is written with ^. The power operator is **."


def convert_lists(cases: list[Case]) -> list[Case]:
    """Return `cases` with each list argument as an array."""
    return [tuple(np.array(value) if isinstance(value, list) else value for value in case) for case in cases]


def compute_overshoot(prediction: Any, truth: Any) -> Any:
    """An asymmetric cost, which reveals swapped arguments."""
    return np.maximum(np.subtract(prediction, truth), 0)


LAW_CASES: list[Case] = [
    *(
        ({(0, 0): 0.25, (1, 2): 0.75}, cost, [2.0, -1.0, 1.5, 0.0])
        for cost in (costs.absolute, costs.quadratic, compute_overshoot)
    ),
    ({(0, 0): 0.1, (0, 1): 0.3, (1, 0): 0.45, (1, 1): 0.15}, costs.zero_one, [1, 0]),
    *(
        ({(0, 1): 0.2, (1, 1): 0.2, (2, 1): 0.2, (2, 0): 0.4}, cost, [0, 1])
        for cost in (costs.zero_one, compute_overshoot)
    ),
    *(({(0, 10): 0.4, (0, 30): 0.6}, cost, [12, 21, 25]) for cost in (costs.quadratic, compute_overshoot)),
    (
        {(-1, -3e6): 0.2, (2.5, 1e6): 0.1, (-1, 2e6): 0.3, (2.5, -4e6): 0.4},
        costs.quadratic,
        [3e6, -1e6, -4e6],
    ),
]


def generate_cost(rng: np.random.Generator) -> Any:
    if rng.random() < 0.5:
        return costs.quadratic
    return lambda prediction, truth: (
        costs.absolute(prediction, truth) + 2 * compute_overshoot(prediction, truth)
    )


def generate_reals(rng: np.random.Generator, *shape: Any) -> Array:
    """Return normal draws at a random scale, from 0.01 to 1,000."""
    return 10 ** rng.uniform(-2, 3) * rng.normal(size=shape)


def generate_law_case(rng: np.random.Generator) -> Case:
    size = rng.integers(2, 9)
    labels, predictions = generate_reals(rng, 2, size).tolist()
    pairs = zip(rng.integers(-1, 3, size).tolist(), labels, strict=True)
    return (
        dict(zip(pairs, rng.dirichlet(np.ones(size)).tolist(), strict=True)),
        generate_cost(rng),
        predictions,
    )


def generate_cell_case(rng: np.random.Generator, Y: Array) -> Case:
    """Return X, Y, h, x. Multiples of ¼ are exact in floats, and often fall on an edge."""
    return (
        rng.integers(-12, 12, len(Y)) / 4,
        Y,
        2.0 ** int(rng.integers(-2, 3)),
        int(rng.integers(-12, 12)) / 4,
    )


def generate_shares(rng: np.random.Generator) -> Array:
    p = rng.integers(1, 9)
    return rng.uniform(-0.5, 1.5, (p, p)).clip(0, 1)


def select_cell(X: Array, h: float, x: float, rounding: Any = np.floor) -> Array:
    """Return the mask of the points in the cell of x."""
    return rounding(X / h) == rounding(x / h)


def build_cell_mistakes(predict: Callable[[Array], float]) -> list[Mistake[Function]]:
    """Return the wrong ways to select a cell, for a rule that applies `predict` to the selected labels."""

    def build_mistake(
        mistake_id: str, cause: str, select: Callable[[Array, float, float], Array]
    ) -> Mistake[Function]:
        return Mistake(mistake_id, cause, lambda X, Y, h, x: predict(Y[select(X, h, x)]))

    window = "You take the points in a window around x. The cells are fixed: they do not move with x."
    return [
        build_mistake(
            "truncated_index",
            "You round negative numbers towards 0, as int does. Their cell is further left.",
            partial(select_cell, rounding=np.trunc),
        ),
        build_mistake(
            "edge_in_left_cell",
            "You put a point on an edge in the cell on its left.",
            partial(select_cell, rounding=np.ceil),
        ),
        build_mistake(
            "closed_cell",
            "Your cell is closed on both sides. Its right edge belongs to the next cell.",
            lambda X, h, x: abs(X / h - x // h - 0.5) <= 0.5,
        ),
        build_mistake("wide_window", window, lambda X, h, x: abs(X - x) < h),
        build_mistake("wide_closed_window", window, lambda X, h, x: abs(X - x) <= h),
        build_mistake("narrow_window", window, lambda X, h, x: abs(X - x) < h / 2),
        build_mistake("narrow_closed_window", window, lambda X, h, x: abs(X - x) <= h / 2),
    ]
