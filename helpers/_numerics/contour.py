"""The outline of {f > level} on a grid, by marching squares.

After one comparison of the whole grid, the work is proportional to the length of the outline. A general
contouring library builds several arrays of the grid's size, which was most of the time of a slider's move.
"""

import numpy as np

from .validation import Array

Outline = tuple[Array, Array]  # the vertices of closed polygons, and their codes as in a matplotlib Path
MOVETO, LINETO, CLOSEPOLY = 1, 2, 79


def _order_cycles(successors: list[int]) -> tuple[list[int], list[int]]:
    """Return the indices along each cycle of a permutation, with its first repeated last, and their codes."""
    indices, codes, visited = [], [], [False] * len(successors)
    for start in range(len(successors)):
        cycle, index = [], start
        while not visited[index]:
            visited[index] = True
            cycle.append(index)
            index = successors[index]
        if cycle:
            indices += [*cycle, start]
            codes += [MOVETO, *[LINETO] * (len(cycle) - 1), CLOSEPOLY]
    return indices, codes


def trace_contour(x: Array, f: Array, level: float) -> Outline:
    """Return polygons that have {f > level} on their left, where f[i, j] is the value at (x[i], x[j])."""
    # A frame of outside nodes, at the coordinates of the border, closes a set that reaches the border.
    inside, size = np.pad(f > level, 1).ravel(), len(x) + 2
    steps = np.array([size, 1, -size, -1])  # to the four neighbours of a node, counterclockwise

    # A vertex lies on each edge from an inside node to an outside one. Its key is 4·node + direction.
    crossings = []
    for axis, step in enumerate(steps[:2]):
        node = np.flatnonzero(inside[:-step] != inside[step:])
        crossings.append(np.where(inside[node], 4 * node + axis, 4 * (node + step) + axis + 2))
    keys = np.sort(np.concatenate(crossings))
    node, direction = np.divmod(keys, 4)
    neighbour, forward = node + steps[direction], steps[(direction + 1) % 4]

    # The two nodes ahead decide whether the outline turns left, goes straight on, or turns right.
    next_keys = np.select(
        [~inside[node + forward], ~inside[neighbour + forward]],
        [4 * node + (direction + 1) % 4, keys + 4 * forward],
        4 * (neighbour + forward) + (direction - 1) % 4,
    )
    order, codes = _order_cycles(keys.searchsorted(next_keys).tolist())

    inner, outer = (np.clip(np.divmod(nodes[order], size), 1, len(x)) - 1 for nodes in (node, neighbour))
    high, low = f[*inner], f[*outer]
    fraction = np.divide(high - level, high - low, out=np.zeros(len(order)), where=high > low)
    return (x[inner] + fraction * (x[outer] - x[inner])).T, np.array(codes, np.uint8)
