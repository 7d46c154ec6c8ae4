"""Curves, points and bars. `kind` is a key of `style.STYLES`; `name` is the legend label."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullLocator
from numpy.typing import ArrayLike

from .style import get_style


def _format_log_tick(value: float, _position: int) -> str:
    """Format 0.01 and 1,000 in full, but 10⁻⁵ and 10⁴ as powers."""
    if 1e-4 <= value < 1e4 or not np.isclose(np.log10(value), exponent := round(np.log10(value))):
        return f"{value:,.7g}"
    return "10" + str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))


def label(ax: Axes, x: str, y: str, title: str = "", log: str = "", **properties: Any) -> None:
    """Label the axes. `log` is "x", "y" or "xy"; `properties`, such as xlim, are passed to `ax.set`."""
    for axis_name in log:
        ax.set(**{f"{axis_name}scale": "log"})
        axis = getattr(ax, f"{axis_name}axis")
        axis.set(major_formatter=_format_log_tick, minor_locator=NullLocator())
        low, high = getattr(ax.dataLim, f"interval{axis_name}")
        if 0 < low < high < 60 * low:  # such a short range may contain only one power of ten
            axis.set_major_locator(LogLocator(subs=(1, 3)))
    ax.autoscale_view()
    ax.set(xlabel=x, ylabel=y, **properties)
    ax.set_title(title, fontsize="medium")
    ax.spines[["top", "right"]].set_visible(False)


def risk_axes(ax: Axes, title: str = "") -> None:
    """Set up axes for risk against p. The square-root scale resolves both a risk of 0.01 and one of 0.8."""
    ax.set_yscale("function", functions=(lambda r: np.sign(r) * np.sqrt(np.abs(r)), lambda r: r * np.abs(r)))
    label(ax, "grid size p", "risk (square-root scale)", title, xlim=(0, 61), ylim=(0, 1))
    ticks = [0, 0.01, 0.05, 0.1, 0.25, 0.5, 1]
    ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])


def curve(ax: Axes, x: ArrayLike, y: ArrayLike, kind: str, name: str = "", **overrides: Any) -> None:
    """Plot y against x. `overrides` are Line2D properties that replace those of `kind`."""
    x, y, properties = np.ravel(x), np.ravel(y), {"label": name, **get_style(kind), **overrides}
    if ax.get_autoscalex_on() or ax.get_autoscaley_on():
        ax.plot(x, y, **properties)
    else:  # with fixed limits, as in an explorer's frame, most of the time of `plot` would be wasted
        ax.add_artist(Line2D(x, y, **properties)).set_clip_box(ax.bbox)  # its transform is cached


def points(ax: Axes, x: ArrayLike, y: ArrayLike, kind: str = "data", name: str = "") -> None:
    """Plot a marker at each (x, y)."""
    curve(ax, x, y, kind, name, linestyle="", marker=get_style(kind).get("marker", "o"))


def mark(ax: Axes, x: ArrayLike, y: ArrayLike, kind: str, name: str = "", size: float = 7) -> None:
    """Highlight one value with a dot. A smaller `size` is drawn on top, so coincident dots all show."""
    properties: dict[str, Any] = {"marker": "o", "markersize": size, "zorder": 4 + 1 / size}
    if not ax.get_autoscaley_on() and np.ndim(y) == 0:  # outside the limits: an arrow on the edge
        edge = np.clip(y, *ax.get_ybound())
        if edge != y:
            properties["marker"] = "^" if edge < y else "v"
        y, properties["clip_on"] = edge, False
    curve(ax, x, y, kind, name, linestyle="", markeredgecolor="white", markeredgewidth=0.5, **properties)


def level(
    ax: Axes, kind: str, name: str = "", *, x: float | None = None, y: float = 0, **overrides: Any
) -> None:
    """Draw a vertical line at x or, if x is None, a horizontal line at y."""
    properties = {"marker": "", **overrides}
    if x is None:
        curve(ax, [0, 1], [y, y], kind, name, transform=ax.get_yaxis_transform(), **properties)
    else:
        curve(ax, [x, x], [0, 1], kind, name, transform=ax.get_xaxis_transform(), **properties)


def steps(ax: Axes, f: Any, low: float, high: float, kind: str = "predictor", name: str = "") -> None:
    """Plot the predictor f, which may be discontinuous, on [low, high]."""
    x = low + (high - low) * (np.arange(1_200) + 0.5) / 1_200
    curve(ax, x, f(x), kind, name, linewidth=1.8, zorder=3)


def band(ax: Axes, x: ArrayLike, low: ArrayLike, high: ArrayLike, kind: str, name: str = "") -> None:
    """Shade the area between two curves."""
    ax.fill_between(x, low, high, color=get_style(kind)["color"], alpha=0.3, linewidth=0, label=name)


def bars(ax: Axes, x: ArrayLike, heights: ArrayLike, width: ArrayLike, kind: str, name: str = "") -> None:
    """Draw bars centred on x as one polygon, which renders much faster than a Rectangle per bar."""
    x, heights, width = np.broadcast_arrays(x, heights, width)
    corners = x[:, None] + np.outer(width, [-0.5, -0.5, 0.5, 0.5])
    band(ax, corners.ravel(), 0, np.outer(heights, [0, 1, 1, 0]).ravel(), kind, name)


def histogram(ax: Axes, values: ArrayLike, bins: ArrayLike, kind: str, name: str = "") -> None:
    """Plot the fraction of `values` in each bin."""
    counts, edges = np.histogram(np.asarray(values), np.asarray(bins))
    bars(ax, (edges[1:] + edges[:-1]) / 2, counts / np.size(values), np.diff(edges), kind, name)
