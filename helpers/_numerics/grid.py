"""Find a point's cell, exactly even on an edge, and split long computations into batches."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from .validation import Array


def compute_edges(p: int) -> Array:
    return np.arange(p + 1) / p


def compute_grid_offsets(ps: Sequence[int]) -> Array:
    """Return the index of each grid's first cell, in an array that lists all the cells grid after grid."""
    cell_counts = np.square(ps)
    return cell_counts.cumsum() - cell_counts


def iterate_slices(length: int, size: int = 16_384) -> Iterator[slice]:
    """Yield slices that cover range(length). The default size keeps their work in the CPU cache."""
    return (slice(start, start + size) for start in range(0, length, size))


def batch_grid_sizes(ps: Sequence[int], max_edges: float) -> Iterator[list[int]]:
    """Yield consecutive groups of `ps`, each with a sum of at most `max_edges` or with a single size."""
    batch: list[int] = []
    for p in ps:
        if batch and sum(batch) + p > max_edges:
            yield batch
            batch = []
        batch.append(p)
    yield batch


def locate_intervals(x: Array, h: float) -> Array:
    """Return the integer k with k·h ≤ x < (k + 1)·h: a point on an edge is in the cell on its right."""
    # Rounding makes floor(0.3 / 0.1) equal 2. So read 0.1 as 1/10, and compare x with the edges k/10.
    step = Fraction(h).limit_denominator(10**6)
    numerator, denominator = (float(step.numerator), step.denominator) if float(step) == h else (h, 1)
    nearest_edge = np.rint(x / h)
    return nearest_edge.astype(np.int64) - (x < nearest_edge * numerator / denominator)


def locate_cells(x1: Array, x2: Array, p: int) -> Array:
    """Return the index i·p + j of each point's cell. The square's last edge belongs to the last cell."""
    cells = np.empty(x1.size, dtype=np.int64)
    x1, x2, shape = x1.reshape(-1), x2.reshape(-1), x1.shape
    for chunk in iterate_slices(len(cells)):
        i, j = (np.minimum(locate_intervals(x[chunk], 1 / p), p - 1) for x in (x1, x2))
        cells[chunk] = i * p + j
    return cells.reshape(shape)


def locate_cubes(name: str, points: Array, h: float) -> Array:
    """Return one sortable key for each point, the same for all the points of a cube of side h."""
    if points.size and np.abs(points).max() > h * 2**52:
        raise ValueError(f"h = {h:g} is too small to distinguish cells at the scale of {name}")
    index, d = np.ascontiguousarray(locate_intervals(points, h)), points.shape[-1]
    return (index if d == 1 else index.view(f"V{8 * d}"))[..., 0]
