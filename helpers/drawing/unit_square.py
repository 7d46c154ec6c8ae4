"""Plots of the unit square: the set A, a sample, learned cells and their errors."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import ArrayLike

from .._numerics import validation
from .._numerics.areas import trace_outline
from .._numerics.grid import compute_edges
from .._numerics.validation import Array
from .._numerics.voting import count_labels
from .plots import curve, points
from .static_figure import figure
from .style import EMPTY_CELL_COLOR, EMPTY_CELL_ERROR_COLOR, ERROR_COLOR, POSITIVE_CELL_COLOR

MAX_DRAWN_POINTS = 1_000  # more would hide the cells
MAX_P_WITH_GRID_LINES = 60


def square(ax: Axes, title: str = "", bare: bool = False) -> None:
    """Set up axes for the unit square. `bare` omits the ticks and the axis labels."""
    ticks, labels = ([], ("", "")) if bare else ([0, 1], ("X1", "X2"))
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal", xticks=ticks, yticks=ticks)
    ax.set_xlabel(labels[0], labelpad=-9)
    ax.set_ylabel(labels[1], labelpad=-6)
    ax.set_title(title, fontsize="medium")


def _add_patch(ax: Axes, path: Path, name: str = "", **properties: Any) -> None:
    # add_patch would walk the whole path to update limits that `square` has fixed.
    patch = PathPatch(path, label=name, snap=False, **{"linewidth": 0, **properties})
    ax.add_artist(patch).set_clip_box(ax.bbox)


def _build_cell_path(mask: Array) -> Path:
    """Return one clockwise rectangle for each horizontal run of true cells. Agg pays for vertical edges."""
    j, i = np.nonzero(np.diff(mask.T, axis=1, prepend=False, append=False))
    bottom, left, right = j[::2], i[::2], i[1::2]
    xs, ys = np.column_stack([left, left, right, right, left]), np.add.outer(bottom, [0, 1, 1, 0, 0])
    codes = np.tile([Path.MOVETO, Path.LINETO, Path.LINETO, Path.LINETO, Path.CLOSEPOLY], len(left))
    return Path(np.column_stack([xs.ravel(), ys.ravel()]) / len(mask), codes)


def draw_set(ax: Axes, g: ArrayLike, s: ArrayLike, filled: bool = False) -> None:
    """Draw the outline of A."""
    properties = {
        "facecolor": POSITIVE_CELL_COLOR if filled else "none",
        "edgecolor": "black",
        "zorder": 1 if filled else 3,
    }
    outline = Path(*trace_outline(g, s))
    outline.should_simplify = True  # off by default for closed paths; it halves the time of the stroke
    _add_patch(ax, outline, "the set A", linewidth=1.3, **properties)


def draw_sample(ax: Axes, X1: ArrayLike, X2: ArrayLike, Y: ArrayLike) -> None:
    """Draw the points by label. Beyond `MAX_DRAWN_POINTS`, draw only the first ones, and a note."""
    x1, x2, y = (column.ravel() for column in validation.validate_sample(X1, X2, Y))
    for sign, kind, name in (1, "positive", "label +1"), (-1, "negative", "label −1"):
        indices = np.flatnonzero(y[:MAX_DRAWN_POINTS] == sign)
        points(ax, x1[indices], x2[indices], kind, name)
    if len(y) > MAX_DRAWN_POINTS:
        note = f"{MAX_DRAWN_POINTS:,} of {len(y):,} drawn"
        ax.text(0.02, 0.025, note, zorder=5, bbox={"color": "white", "pad": 1})


def draw_cells(ax: Axes, B: ArrayLike, empty: ArrayLike | None = None) -> None:
    """Draw the grid and the cells where B is 1. Cells where `empty` is true are grey, whatever their vote."""
    votes = validation.validate_cell_mask(B)
    _add_patch(ax, _build_cell_path(votes), "kept cells", facecolor=POSITIVE_CELL_COLOR)
    if empty is not None:
        empty_cells = _build_cell_path(validation.validate_cell_mask(empty))
        _add_patch(ax, empty_cells, "empty cells", facecolor=EMPTY_CELL_COLOR)
    if len(votes) <= MAX_P_WITH_GRID_LINES:
        edges = compute_edges(len(votes))[1:-1].repeat(3)
        endpoints = np.resize([0, 1, np.nan], len(edges))
        x, y = np.append(edges, endpoints), np.append(endpoints, edges)
        curve(ax, x, y, "faint", linewidth=0.3, zorder=1.7)


def draw_errors(ax: Axes, B: ArrayLike, g: ArrayLike, s: ArrayLike, empty: ArrayLike | None = None) -> None:
    """Fill the region where the cells B and the set A disagree. Its area is the true risk."""
    # A's outline and the cells' run in opposite directions, so their overlap cancels and stays unfilled.
    cells = _build_cell_path(validation.validate_cell_mask(B))
    errors = Path.make_compound_path(Path(*trace_outline(g, s)), cells)
    _add_patch(ax, errors, "errors", facecolor=ERROR_COLOR, zorder=1.5)
    if empty is not None:
        empty_cells = _build_cell_path(validation.validate_cell_mask(empty))
        path = errors if len(empty_cells) else empty_cells  # an empty clip path would clip nothing
        properties = {"facecolor": EMPTY_CELL_ERROR_COLOR, "clip_path": (empty_cells, ax.transData)}
        _add_patch(ax, path, "errors in empty cells", zorder=1.6, **properties)


def show_set(g: ArrayLike, s: ArrayLike) -> None:
    """Display the figure of `ensalea(flag=1)`."""
    with figure(f"The set A in the unit square, made of {np.size(s)} bumps.") as ax:
        square(ax)
        draw_set(ax, g, s, filled=True)


def show_cells(B: ArrayLike, X1: ArrayLike, X2: ArrayLike, Y: ArrayLike) -> None:
    """Display the figure of `estens(flag=1)`."""
    votes = validation.validate_cell_mask(B)
    x1, x2, y = map(np.ravel, validation.validate_sample(X1, X2, Y))
    plus, minus = count_labels(x1, x2, y, len(votes))
    empty = plus + minus == 0
    counts = f"{votes.sum()} of {votes.size} cells vote +1, and {empty.sum()} are empty"
    with figure(f"The sample on its grid: {counts}.", height=3.8) as ax:
        square(ax)
        draw_cells(ax, votes, empty)
        draw_sample(ax, X1, X2, Y)
