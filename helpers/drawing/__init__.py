"""Functions that draw on a given Axes, in one style. They leave matplotlib's rcParams unchanged."""

from .plots import band, bars, curve, histogram, label, level, mark, points, risk_axes, steps
from .static_figure import figure
from .unit_square import draw_cells, draw_errors, draw_sample, draw_set, show_cells, show_set, square

__all__ = [
    "band",
    "bars",
    "curve",
    "draw_cells",
    "draw_errors",
    "draw_sample",
    "draw_set",
    "figure",
    "histogram",
    "label",
    "level",
    "mark",
    "points",
    "risk_axes",
    "show_cells",
    "show_set",
    "square",
    "steps",
]
