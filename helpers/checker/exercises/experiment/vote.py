"""`estens`: the vote of each cell, and its empirical risk."""

from collections.abc import Callable
from functools import partial

import numpy as np

from ...._numerics.validation import Array
from ....sheet import cell_counts
from ...exercise import Case, EdgeCases, Exercise, Mistake, is_close
from ...runtime.introspection import Function
from ...statistical_tests import ROUNDING_TOLERANCE
from ..shared import LABELS, POINTS, convert_lists
from .pictures import require_picture

SMALL_CASE = *POINTS[:, :20], LABELS[:20], 3


def estens(X1: Array, X2: Array, Y: Array, p: int, flag: int = 0) -> tuple[Array, float]:
    plus, minus = cell_counts(X1, X2, Y, p)
    return 1 * (plus >= minus), np.minimum(plus, minus).sum() / len(Y)


def replace_vote(vote: Callable[[Array, Array], Array]) -> Function:
    """Return `estens` with `vote(plus, minus)` for B."""
    return lambda *case: (1 * vote(*cell_counts(*case)), estens(*case)[1])


def transform_votes(transform: Callable[[Array], Array]) -> Function:
    return replace_vote(lambda plus, minus: transform(plus >= minus))


def replace_risk(compute_risk: Callable[[Array, Array, float], float]) -> Function:
    """Return `estens` with `compute_risk(plus, minus, Re)` for Re."""
    return lambda *case: (estens(*case)[0], compute_risk(*cell_counts(*case), estens(*case)[1]))


def vote_by_last_label(X1: Array, X2: Array, Y: Array, p: int) -> tuple[Array, float]:
    last_labels = np.zeros((p, p))
    last_labels[(X1 * p).astype(int), (X2 * p).astype(int)] = Y
    return 1 * (last_labels >= 0), estens(X1, X2, Y, p)[1]


def vote_on_data_range(X1: Array, X2: Array, Y: Array, p: int) -> tuple[Array, float]:
    plus, minus = (np.histogram2d(X1[Y == y], X2[Y == y], p)[0] for y in (1, -1))
    return 1 * (plus >= minus), estens(X1, X2, Y, p)[1]


def generate_sample(rng: np.random.Generator) -> Case:
    size = rng.integers(1, 30)
    return *rng.random((2, size)), rng.choice([-1, 1], size), int(rng.integers(1, 9))


ESTENS = Exercise(
    estens,
    convert_lists(
        [([0.3, 0.4], [0.6, 0.7], [y, y], p) for p in (1, 2) for y in (-1, 1)]
        + [([0.3, 0.7], [0.6, 0.2], [1, -1], 1), ([0.0, 0.999, 0.2], [0.0, 0.2, 0.999], [-1, -1, -1], 2)]
        + [(*POINTS[:, :l], LABELS[:l], p) for l, p in ((60, 3), (60, 7), (200, 12), (900, 2))]
    ),
    [
        Mistake(
            "transposed",
            "Your B is transposed. Its first index must follow X1.",
            transform_votes(np.transpose),
        ),
        Mistake(
            "flipped_rows",
            "Your B is flipped in its first index. B[0, 0] must be the cell at the origin.",
            transform_votes(np.flipud),
        ),
        Mistake(
            "flipped_columns",
            "Your B is flipped in its second index. B[0, 0] must be the cell at the origin.",
            transform_votes(np.fliplr),
        ),
        Mistake(
            "image_layout",
            "Your B is arranged like an image. In B[i, j], i must follow X1, from 0.",
            transform_votes(np.rot90),
        ),
        Mistake("opposite_vote", "Your B is 1 exactly where −1 wins.", transform_votes(np.logical_not)),
        Mistake("all_ones", "Your B is 1 in every cell, whatever the labels.", transform_votes(np.ones_like)),
        Mistake(
            "signed_votes",
            "Your B holds −1 and +1. The question asks for 0 and 1.",
            transform_votes(lambda B: 2 * B - 1),
        ),
        Mistake(
            "zero_for_tie_or_empty_cell", "Your B is 0 for a tie or an empty cell.", replace_vote(np.greater)
        ),
        Mistake(
            "zero_for_empty_cell",
            "Your B is 0 for an empty cell.",
            replace_vote(lambda plus, minus: (plus >= minus) & (plus > 0)),
        ),
        Mistake(
            "zero_for_tie",
            "Your B is 0 for a tie in a cell that has points.",
            replace_vote(lambda plus, minus: (plus > minus) | (minus == 0)),
        ),
        Mistake(
            "last_label",
            "Only the last label of each cell counts. With arrays of indices, += acts once on each cell.",
            vote_by_last_label,
        ),
        Mistake(
            "counts_stop_at_one",
            "Your counts stop at 1. With arrays of indices, += acts once on each cell.",
            replace_vote(lambda plus, minus: (plus > 0) >= (minus > 0)),
        ),
        Mistake(
            "data_range",
            "Your grid covers the range of the points, not the unit square, like np.histogram2d's default.",
            vote_on_data_range,
        ),
        Mistake(
            "error_count",
            "Your Re is the count of errors, not their fraction.",
            replace_risk(lambda plus, minus, Re: Re * np.sum(plus + minus)),
        ),
        Mistake(
            "accuracy",
            "Your Re is the accuracy, the fraction of right labels.",
            replace_risk(lambda plus, minus, Re: 1 - Re),
        ),
        Mistake(
            "percentage",
            "Your Re is a percentage, not a number between 0 and 1.",
            replace_risk(lambda plus, minus, Re: 100 * Re),
        ),
        Mistake(
            "divided_by_cell_count",
            "You divide the errors by the number of cells, not of points.",
            replace_risk(lambda plus, minus, Re: np.minimum(plus, minus).mean()),
        ),
        Mistake(
            "votes_as_labels",
            "Every label −1 counts as an error, as when B (0 or 1) is compared with labels (−1 or +1).",
            replace_risk(
                lambda plus, minus, Re: np.sum(minus + plus * (plus < minus)) / np.sum(plus + minus)
            ),
        ),
    ],
    compare=partial(is_close, tolerance=ROUNDING_TOLERANCE),
    generate_case=generate_sample,
    edge_cases=[
        EdgeCases(
            "coordinate_one",
            "Your function fails only at a coordinate equal to 1. Such a point belongs to the last cell.",
            convert_lists(
                [([1.0], [0.2], [-1], 2), ([0.2], [1.0], [-1], 2), ([1, 0.9], [1, 0.9], [-1, 1], 2)]
            ),
        )
    ],
    final_properties=[partial(require_picture, SMALL_CASE)],
    result_names=("B", "Re"),
    requires_arrays=True,
    row_groups=[(0, 1, 2)],
)
