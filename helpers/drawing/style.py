"""The course's colours, each with one meaning and its own line style or marker, and its figure size."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import rcParams, rcParamsDefault

BLUE, ORANGE, RED, GREY = "#0072B2", "#E69F00", "#CC3311", "#777777"
# Filled areas are opaque, so that an overlap creates no colour that the legend lacks.
POSITIVE_CELL_COLOR = "#C4E1F5"
EMPTY_CELL_COLOR = "#AAAAAA"
ERROR_COLOR = "#F4978A"
EMPTY_CELL_ERROR_COLOR = "#B5523F"

STYLES: dict[str, dict[str, Any]] = {
    "true": {"color": "black", "linestyle": "-", "linewidth": 1.6},  # computed from the law
    "empirical": {"color": "#009E73", "linestyle": "--", "linewidth": 1.8},  # from the training sample
    "test": {"color": "#AA3377", "linestyle": "-", "linewidth": 0.7, "marker": ".", "markersize": 4},
    "best": {"color": GREY, "linestyle": "-.", "linewidth": 1.6},  # the minimum over a class
    "bound": {"color": RED, "linestyle": ":", "linewidth": 2.0},
    "predictor": {"color": BLUE, "linestyle": "-", "linewidth": 2.4},
    "faint": {"color": "#AAAAAA", "linestyle": "-", "linewidth": 0.8},
    "error": {"color": RED, "linestyle": "-", "linewidth": 1.0},
    "data": {"color": "#555555", "linestyle": "", "marker": ".", "markersize": 4},
    "positive": {"color": BLUE, "linestyle": "", "marker": "o", "markersize": 2.6, "markeredgewidth": 0},
    "negative": {"color": ORANGE, "linestyle": "", "marker": "x", "markersize": 2.6, "markeredgewidth": 0.8},
    # For alternatives that one figure compares, such as four costs.
    "first": {"color": "#332288", "linestyle": "-", "linewidth": 1.6},
    "second": {"color": "#33BBEE", "linestyle": "--", "linewidth": 1.8},
    "third": {"color": "#999933", "linestyle": "-.", "linewidth": 1.8},
    "fourth": {"color": "#882255", "linestyle": ":", "linewidth": 2.2},
}
COMPARISON_KINDS = ("first", "second", "third", "fourth")

# A small figure displayed large makes matplotlib's 10-point text legible on a projector.
WIDTH_INCHES = 8.0
DISPLAY_WIDTH_PX = 880
DPI = 2 * DISPLAY_WIDTH_PX / WIDTH_INCHES  # two image pixels per CSS pixel, for high-density displays

DEFAULT_RCPARAMS: Any = {
    key: value for key, value in rcParamsDefault.items() if key not in {"backend", "interactive"}
}


def get_style(kind: str) -> dict[str, Any]:
    """Return the Line2D properties of `kind`."""
    if kind not in STYLES:
        raise ValueError(f"kind must be one of {', '.join(STYLES)}; got {kind!r}")
    return STYLES[kind]


@contextmanager
def use_default_rcparams() -> Iterator[None]:
    """Suspend the user's rcParams. `rc_context` is slower, and reverts a backend that starts inside it."""
    overrides = {key: rcParams[key] for key, default in DEFAULT_RCPARAMS.items() if rcParams[key] != default}
    rcParams.update({key: DEFAULT_RCPARAMS[key] for key in overrides})
    try:
        yield
    finally:
        rcParams.update(overrides)
