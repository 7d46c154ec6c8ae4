"""The vote on many grids at once.

Cut the square along the edges of every grid, and sum the labels once in the small rectangles that result.
Each cell of each grid is a block of them, so a summed-area table gives its total in four look-ups.
A flat array holds one value for each cell, grid after grid.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from .grid import batch_grid_sizes, compute_edges, compute_grid_offsets, iterate_slices
from .validation import Array, Sample
from .voting import compute_votes

Locator = Callable[[Array], Array]
MAX_CUTS = 2_000  # keeps a table of two samples under 32 MB


def _make_locator(cuts: Array) -> Locator:
    """Return a function like `cuts[:-1].searchsorted(x, "right")`, but with constant time for each x."""
    # Buckets so narrow that each holds one cut at most. A power of two makes x * bucket_count exact.
    bucket_count = 2 ** int(np.ceil(np.log2(2 / np.diff(cuts).min())))
    cut_buckets = np.ceil(cuts[:-1] * bucket_count).astype(np.intp)
    first_cut = np.cumsum(np.bincount(cut_buckets, minlength=bucket_count + 1))
    next_cut = np.append(cuts[:-1], np.inf)[first_cut]

    def locate_points(x: Array) -> Array:
        bucket = (x * bucket_count).astype(np.intp)
        return first_cut.take(bucket) + (x >= next_cut.take(bucket))

    return locate_points


@lru_cache(maxsize=16)
def _merge_grids(ps: tuple[int, ...]) -> tuple[Locator, int, list[Array]]:
    """Return a locator for the cuts of all the grids, their number, and the indices of each grid's edges."""
    grids = [compute_edges(p) for p in ps]
    cuts = np.unique(np.concatenate(grids))
    return _make_locator(cuts), len(cuts), [cuts.searchsorted(edges) for edges in grids]


def _build_summed_area_table(samples: Sequence[Sample], locate_points: Locator, cut_count: int) -> Array:
    """Entry [i, k, j] sums the labels of sample k in the rectangle from 0 to (cuts[i], cuts[j])."""
    table = np.zeros((cut_count, len(samples), cut_count), dtype=np.int32)
    for k, (x1, x2, y) in enumerate(samples):
        for chunk in iterate_slices(len(y)):
            index = (locate_points(x1[chunk]) * len(samples) + k) * cut_count + locate_points(x2[chunk])
            np.add.at(table.reshape(-1), index, y[chunk].astype(np.int32))
    np.cumsum(table, axis=-1, out=table)
    for previous, row in pairwise(table):  # far faster than cumsum, once the table exceeds the CPU cache
        row += previous
    return table


def _sum_labels(samples: Sequence[Sample], ps: Sequence[int]) -> Array:
    """Return l⁺ − l⁻ as one flat array for each sample."""
    locate_points, cut_count, edge_indices = _merge_grids(tuple(ps))
    table = _build_summed_area_table(samples, locate_points, cut_count)
    label_sums = []
    for indices in edge_indices:
        corners = table.take(indices, axis=0).take(indices, axis=-1)
        strips = corners[1:] - corners[:-1]
        label_sums.append((strips[..., 1:] - strips[..., :-1]).swapaxes(0, 1).reshape(len(samples), -1))
    return np.hstack(label_sums)


def sum_by_grid(flat: Array, ps: Sequence[int]) -> Array:
    """Return the sum over the cells of each grid, along the last axis."""
    return np.add.reduceat(flat, compute_grid_offsets(ps), axis=-1)


def sweep_grids(
    samples: Sequence[Sample], ps: Sequence[int], positive_ties: bool = True
) -> Iterator[tuple[Array, Array]]:
    """Fit the vote on samples[0], and yield (flat_votes, error_rates) for each batch of `ps`, in order.

    `error_rates` has a row for each sample, and a column for each p of the batch.
    """
    sizes = np.array([[len(y)] for _, _, y in samples])
    positive_counts = np.array([[np.count_nonzero(y > 0)] for _, _, y in samples])
    # A table has cuts² entries: a large one saves time only if there are many points to put in it.
    for batch in batch_grid_sizes(ps, min(MAX_CUTS, 2 * np.sqrt(sizes.sum() + 10_000))):
        label_sums = _sum_labels(samples, batch)
        votes = compute_votes(label_sums[0], positive_ties)
        # Predicting −1 everywhere errs on every positive. A vote of +1 then removes l⁺ errors and adds l⁻.
        yield votes, (positive_counts - sum_by_grid(label_sums * votes, batch)) / sizes
