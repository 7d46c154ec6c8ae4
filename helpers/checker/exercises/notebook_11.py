"""What can be learned."""

from itertools import product

import numpy as np

from ..._numerics.validation import Array
from ..exercise import Case, EdgeCases, Exercise, Mistake, NumberExercise
from .shared import convert_lists

# The labels +1 span [0.25, 0.5] × [0.5, 0.75]. The queries are below, on, between and above these edges.
TRAINING_POINTS = [[0.25, 0.625], [0.875, 0.125], [0.5, 0.75], [0.375, 0.5], [0.125, 0.875]]
TRAINING_LABELS = [1, -1, 1, 1, -1]
QUERY_POINTS = list(product([0.375, 0.25, 0.5, 0.1875, 0.625], [0.5625, 0.5, 0.75, 0.375, 0.8125]))


def rectangle_rule(X: Array, Y: Array, x: Array) -> int:
    positives = X[Y == 1]
    if len(positives) == 0:
        return -1
    return 1 if np.all((positives.min(axis=0) <= x) & (x <= positives.max(axis=0))) else -1


def predict_open_rectangle(X: Array, Y: Array, x: Array) -> int:
    positives = X[Y == 1]
    return 1 if np.all((positives < x).any(axis=0) & (positives > x).any(axis=0)) else -1


def predict_each_coordinate(X: Array, Y: Array, x: Array) -> list[int]:
    return [rectangle_rule(X[:, axis], Y, x[axis]) for axis in (0, 1)]


def list_rectangle_cases() -> list[Case]:
    """Vary the order of the rows and of the columns, so that each extreme point takes each index."""
    return [
        (np.roll(TRAINING_POINTS, shift, axis=0)[:, columns], np.roll(TRAINING_LABELS, shift), x[columns])
        for shift in range(len(TRAINING_POINTS))
        for columns in ([0, 1], [1, 0])
        for x in np.array(QUERY_POINTS)
    ]


def generate_rectangle_case(rng: np.random.Generator) -> Case:
    """Multiples of ⅛ are exact in floats, and often put x on an edge."""
    size = rng.integers(1, 9)
    return rng.integers(0, 9, (size, 2)) / 8, rng.choice([-1, 1], size), rng.integers(1, 8, 2) / 8


def empty_probability(r: Array, n: int) -> float:
    return np.sum(r * (1 - r) ** n)


EXERCISES = [
    Exercise(
        rectangle_rule,
        list_rectangle_cases()
        + convert_lists(
            [([[0.25, 0.5]], [1], x) for x in ([0.25, 0.5], [0.5, 0.25])]
            # A label −1 inside the rectangle, and extreme points in the first and the last row.
            + [([[0, 1], [0.5, 0.5], [1, 0]], [1, -1, 1], x) for x in ([0.5, 0.5], [0.0, 0.0], [1.0, 1.0])]
        ),
        [
            Mistake("edges_excluded", "Your rectangle does not contain its edges.", predict_open_rectangle),
            Mistake(
                "ignored_labels",
                "Your rectangle surrounds all the training points, whatever their labels.",
                lambda X, Y, x: rectangle_rule(X, abs(Y), x),
            ),
            Mistake(
                "shared_range",
                "You use one smallest and one largest value for both coordinates, so your set is a square.",
                lambda X, Y, x: rectangle_rule(X.ravel(), Y.repeat(2), x),
            ),
            Mistake(
                "either_coordinate",
                "You predict +1 as soon as one of the two coordinates is in its interval.",
                lambda X, Y, x: max(predict_each_coordinate(X, Y, x)),
            ),
            Mistake(
                "zero_one_labels",
                "You return 0 or False outside the rectangle. The labels here are +1 and −1.",
                lambda X, Y, x: max(rectangle_rule(X, Y, x), 0),
            ),
        ],
        generate_case=generate_rectangle_case,
        edge_cases=[
            EdgeCases(
                "no_positive_label",
                "Your function is right when some label is +1, but not when there is none.",
                convert_lists(
                    [([[0.25, 0.25], [0.75, 0.75]], [-1, -1], x) for x in ([0.5, 0.5], [0.0, 0.0])]
                ),
            )
        ],
        row_groups=[(0, 1)],
    ),
    Exercise(
        empty_probability,
        convert_lists([([0.2, 0.8], 3), ([0.1, 0.3, 0.6], 1), ([0.5, 0.0, 0.01, 0.49], 40), ([1.0], 2)]),
        [
            Mistake(
                "expected_count",
                "You return the mean number of empty cells.",
                lambda r, n: np.sum((1 - r) ** n),
            ),
            Mistake(
                "uniform_new_point",
                "Your new point is equally likely to fall in each cell. It has the law of X.",
                lambda r, n: np.mean((1 - r) ** n),
            ),
            Mistake(
                "terms_not_summed",
                "You return one probability for each cell. The new point can fall in any of them.",
                lambda r, n: r * (1 - r) ** n,
            ),
            Mistake(
                "complement",
                "You return the probability that the cell of the new point is not empty.",
                lambda r, n: 1 - empty_probability(r, n),
            ),
            Mistake(
                "all_points_in_cell",
                "You return the probability that all the training points are in the cell of the new point.",
                lambda r, n: np.sum(r ** (n + 1)),
            ),
        ],
        generate_case=lambda rng: (rng.dirichlet(np.ones(rng.integers(2, 9))), int(rng.integers(1, 30))),
    ),
]

NUMBERS = [
    NumberExercise(
        "bad grid size",
        98,
        [
            Mistake("last_failing_size", "With this p, the bound is still just below 0.45.", 97),
            Mistake("missing_half", "This is the answer for a bound without its factor ½.", 36),
            Mistake("cell_count", "You gave the number of cells, not the grid size p.", 98**2),
            Mistake("side_as_area", "This is the answer for a cell of area 1/p. That is its side.", 9492),
            Mistake("not_smallest", "This p is large enough, but it is not the smallest one.", 100),
        ],
    )
]
