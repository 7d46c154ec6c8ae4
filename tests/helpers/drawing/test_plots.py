"""Curves, lines and dots, read from their pixels."""

import pytest

from helpers import drawing
from helpers.drawing.layout import create_canvas, get_canvas_image
from helpers.drawing.style import STYLES

from .support import compute_color_fraction


def render_axes(ax):
    ax.figure.canvas.draw()
    return get_canvas_image(ax.figure.canvas).convert("RGB")


def test_mark_stacks_coincident_dots_and_clamps_to_limits():
    ax = create_canvas(3).figure.subplots()
    drawing.label(ax, "x", "y", xlim=(0, 1), ylim=(0, 1))
    for kind, size in ("true", 6), ("empirical", 11), ("test", 8.5):
        drawing.mark(ax, 0.5, 0.5, kind, size=size)
    drawing.mark(ax, 0.2, 7, "error")
    drawing.mark(ax, 0.2, -7, "error")
    image = render_axes(ax)
    assert [(dot.get_marker(), *dot.get_ydata()) for dot in ax.lines[3:]] == [("^", 1), ("v", 0)]
    for kind in "empirical", "test", "error":
        assert compute_color_fraction(image, STYLES[kind]["color"]) > 0
    x, y = ax.transData.transform((0.5, 0.5))
    assert image.getpixel((x, image.height - y)) == (0, 0, 0)


@pytest.mark.parametrize("kind", STYLES)
def test_curve_is_identical_whether_limits_are_set_before_or_after(kind):
    before, after = (create_canvas(1.5).figure.subplots() for _ in range(2))
    before.set(xlim=(0, 1), ylim=(0, 1))
    for ax in before, after:
        drawing.curve(ax, [-1, 0.3, 0.6, 2], [0, 0.5, 0.9, 3], kind, "name", alpha=0.8)
    after.set(xlim=(0, 1), ylim=(0, 1))
    assert render_axes(before) == render_axes(after)


def test_level_spans_axes_and_autoscales_only_its_own_axis():
    ax = create_canvas(3).figure.subplots()
    drawing.curve(ax, [10, 20], [30, 40], "true")
    drawing.level(ax, "best", y=50)
    drawing.level(ax, "best", x=25)
    assert ax.dataLim.extents.tolist() == [10, 30, 25, 50]
    horizontal, vertical = (line.get_window_extent() for line in ax.lines[1:])
    assert (horizontal.width, vertical.height) == pytest.approx(ax.bbox.size)
