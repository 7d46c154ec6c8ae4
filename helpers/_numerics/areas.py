"""The area of A in each cell of many grids, by Green's theorem along the outline of A."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .contour import MOVETO, Outline, trace_contour
from .grid import batch_grid_sizes, compute_edges, compute_grid_offsets
from .validation import Array, validate_bumps

MAX_BATCH_EDGES = 2_000


def evaluate_bumps_on_grid(x: Array, g: Array, s: Array) -> Array:
    """Return f(x[i], x[j]) for all i and j. A bump is separable, so this is a matrix product."""
    # Beyond 14 widths a bump adds nothing to f, and arithmetic near underflow is very slow.
    x1_factors, x2_factors = np.exp(-0.5 * np.minimum(abs(x[:, None] - g.T[:, None]) / s, 14) ** 2)
    return x1_factors @ x2_factors.T


def trace_outline(g: ArrayLike, s: ArrayLike) -> Outline:
    """Return the outline of A, which has A on its left. The pictures and the risks share a cached result."""
    return _trace_packed_outline(np.column_stack(validate_bumps(g, s)).tobytes())


@lru_cache(maxsize=4)
def _trace_packed_outline(packed_bumps: bytes) -> Outline:
    bumps = np.frombuffer(packed_bumps).reshape(-1, 3)
    # Each bump, wide or narrow, adds an error of about one pixel to the area.
    x = compute_edges(round(200 * np.sqrt(max(len(bumps), 4))))
    return trace_contour(x, evaluate_bumps_on_grid(x, bumps[:, :2], bumps[:, 2]), 0.5)


def _find_crossings(values: Array, lines: Array) -> tuple[Array, Array, Array]:
    """Return (line_index, direction, path_parameter) for each crossing of the sorted `lines` by `values`.

    The parameter is k at vertex k. A vertex on a line counts as below it, so a path that touches a line
    crosses it twice or not at all.
    """
    ranks = lines.searchsorted(values)
    rank_changes = np.diff(ranks)
    counts = abs(rank_changes)
    segment = np.arange(len(counts)).repeat(counts)
    offsets = np.minimum(ranks[:-1], ranks[1:]) - (counts.cumsum() - counts)
    line = offsets[segment] + np.arange(len(segment))
    fraction = (lines[line] - values[segment]) / np.diff(values)[segment]
    return line, np.sign(rank_changes)[segment], segment + fraction


def _split_path(x: Array, y: Array, sizes: Array) -> tuple[Array, Array, Array]:
    """Cut a path from (0, 0) to (0, 0) at the inner lines of each grid.

    Return (grid_index, cell_index, path_parameter) at the start of each arc, grid after grid. The cell is a
    running sum of the crossings. It is never recomputed from coordinates, which could round to the other
    side of a line that the path touches or follows.
    """
    grid_indices = np.arange(len(sizes), dtype=np.int16)
    lines = np.concatenate([compute_edges(p)[1:-1] for p in sizes])
    order = lines.argsort()
    lines, line_grids = lines[order], grid_indices.repeat(sizes - 1)[order]

    events = [(grid_indices, 0 * sizes, np.full(len(sizes), end)) for end in (0.0, len(x) - 1.0)]
    for values, strides in (x, sizes), (y, np.ones_like(sizes)):
        line, direction, parameter = _find_crossings(values, lines)
        events.append((line_grids[line], direction * strides[line_grids[line]], parameter))
    grid, cell_step, parameter = map(np.concatenate, zip(*events, strict=True))
    order = np.lexsort((parameter, grid))  # stable, so that simultaneous crossings keep the path's order
    return grid[order], cell_step[order].cumsum(), parameter[order]


def compute_flat_shares(outline: Outline, ps: Sequence[int]) -> Array:
    """Return the shares of all the cells, grid after grid, in one flat array."""
    vertices, codes = outline
    sizes = np.array(ps)
    # One path visits all the polygons. The segments that join them add nothing to the integrals.
    x, y = np.pad(vertices, [(1, 1), (0, 0)]).T
    dx, dy = np.diff(x) * np.append(codes != MOVETO, False), np.diff(y)
    grid, cell, parameter = _split_path(x, y, sizes)

    # ∫ dx and ∫ y dx along each arc, as differences of their running totals.
    segment = np.minimum(parameter.astype(int), len(dx) - 1)
    fraction = parameter - segment
    totals = np.pad([dx, dx * (y[:-1] + dy / 2)], [(0, 0), (1, 0)]).cumsum(axis=1).take(segment, axis=1)
    partial_dx = fraction * dx[segment]
    totals += [partial_dx, partial_dx * (y[segment] + fraction * dy[segment] / 2)]
    width, area = np.diff(totals) * (np.diff(grid) == 0)

    p, cell = sizes[grid[:-1]], cell[:-1]
    index = compute_grid_offsets(ps)[grid[:-1]] + cell
    # An arc adds its width to the cells from its own upwards, less the part of its own that lies below it.
    q = np.bincount(index, width * p, sizes @ sizes).cumsum()
    np.subtract.at(q, index, (area * p - cell % p * width) * p)
    return abs(q).round(8).clip(0, 1)  # a cell wholly inside or outside A gets exactly 1 or 0


def compute_shares(g: ArrayLike, s: ArrayLike, ps: Sequence[int]) -> list[Array]:
    """Return the p × p shares, for each p."""
    outline, matrices = trace_outline(g, s), []
    for batch in batch_grid_sizes(ps, MAX_BATCH_EDGES):
        parts = np.split(compute_flat_shares(outline, batch), compute_grid_offsets(batch)[1:])
        matrices += [q.reshape(p, p) for q, p in zip(parts, batch, strict=True)]
    return matrices
