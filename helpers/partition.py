"""The cubic partition rule: find each point's cell, then average or vote inside it."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.grid import locate_cubes
from ._numerics.validation import (
    Array,
    get_feature_names,
    validate_features_and_labels,
    validate_flag,
    validate_labels,
    validate_positive,
    validate_query_points,
    validate_row_alignment,
)
from ._numerics.voting import compute_votes

Predictor = Callable[[ArrayLike], Array]


def partition_mean(X: ArrayLike, Y: ArrayLike, h: float) -> Predictor:
    """The predictor x ↦ mean of the labels in the cell of x, with 0/0 = 0.

    X has shape (n,) or (n, d). Only the occupied cells are stored, so d can be large.
    """
    (points, labels), h = validate_features_and_labels(X, Y), validate_positive("h", h)
    columns, d = get_feature_names(X), points.shape[1]

    occupied, cell = np.unique(locate_cubes("X", points, h), return_inverse=True)
    means = np.bincount(cell, weights=labels) / np.bincount(cell)

    def predict(x: ArrayLike) -> Array:
        query_cells = locate_cubes("x", validate_query_points(x, columns, d), h)
        index = np.minimum(occupied.searchsorted(query_cells), len(occupied) - 1)
        return np.where(occupied[index] == query_cells, means[index], 0.0)[()]

    return predict


def partition_vote(X: ArrayLike, Y: ArrayLike, h: float, ties: int = 0) -> Predictor:
    """The classifier x ↦ majority label in the cell of x, for labels 0 and 1. A tie gives `ties`."""
    validate_row_alignment(X=X, Y=Y)
    Y, ties = validate_labels("Y", Y, 0), validate_flag("ties", ties)

    mean_sign = partition_mean(X, 2 * Y - 1, h)  # positive where the ones are the majority
    return lambda x: compute_votes(mean_sign(x), positive_ties=ties).astype(int)
