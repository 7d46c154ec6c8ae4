"""The majority vote and its risks, on arrays that are already validated."""

import numpy as np

from .grid import locate_cells
from .validation import Array


def count_labels(x1: Array, x2: Array, y: Array, p: int) -> tuple[Array, Array]:
    """Return l⁺ and l⁻ for each cell. Inputs of shape (k, l) are k samples, and give shape (k, p, p)."""
    cell_count = y[..., 0].size * p * p
    offsets = np.arange(0, cell_count, p * p).reshape(*y.shape[:-1], 1)  # each sample has its own p² cells
    bins = offsets + locate_cells(x1, x2, p) + cell_count * (y < 0)
    plus, minus = np.bincount(bins.ravel(), minlength=2 * cell_count).reshape(2, *y.shape[:-1], p, p)
    return plus, minus


def compute_votes(label_sums: Array, positive_ties: bool = True) -> Array:
    """Return True where a cell votes +1, given l⁺ − l⁻. An empty cell is a tie."""
    return label_sums >= 0 if positive_ties else label_sums > 0


def count_outvoted(plus: Array, minus: Array) -> Array:
    """Return Σ min(l⁺, l⁻) over the last two axes: the number of training errors of the vote."""
    return np.minimum(plus, minus).sum(axis=(-2, -1))


def compute_cell_risks(votes: Array, q: Array) -> Array:
    """Return the error probability in each cell: 1 − q where it votes +1, and q elsewhere."""
    return abs(votes - q)


def compute_best_cell_risks(q: Array) -> Array:
    """Return the error probability in each cell under its better vote."""
    return np.minimum(q, 1 - q)


def apply_label_noise(q: float | Array, noise_rate: float) -> Array:
    """Return the probability that an event of probability q holds after a flip of rate `noise_rate`."""
    return noise_rate + (1 - 2 * noise_rate) * np.asarray(q)
