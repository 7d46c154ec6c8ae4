"""Plots of the unit square, read from their pixels."""

import numpy as np
import pytest

import helpers as h
from helpers import drawing
from helpers.drawing.layout import create_canvas, get_canvas_image
from helpers.drawing.style import EMPTY_CELL_COLOR, EMPTY_CELL_ERROR_COLOR, ERROR_COLOR, POSITIVE_CELL_COLOR

from .support import compute_color_fraction


@pytest.mark.parametrize("empty_fraction", [0, 0.5, 1])
def test_draw_errors_areas_match_shares(bumps, empty_fraction):
    B, empty = np.random.default_rng(0).random((2, 7, 7)) < [[[0.5]], [[empty_fraction]]]
    canvas = create_canvas(8)
    canvas.figure.set_layout_engine("none")
    ax = canvas.figure.add_axes((0, 0, 1, 1), frameon=False)
    drawing.square(ax, bare=True)
    drawing.draw_cells(ax, B, empty)
    drawing.draw_errors(ax, B, *bumps, empty)
    canvas.draw()
    cell_risks = np.abs(B - h.shares(*bumps, 7))
    areas = {
        ERROR_COLOR: cell_risks * ~empty,
        EMPTY_CELL_ERROR_COLOR: cell_risks * empty,
        EMPTY_CELL_COLOR: (1 - cell_risks) * empty,
    }
    for color, area in (areas | {POSITIVE_CELL_COLOR: (1 - cell_risks) * (B & ~empty)}).items():
        assert compute_color_fraction(get_canvas_image(canvas), color) == pytest.approx(
            area.mean(), rel=0.02, abs=0.002
        )  # grid lines


@pytest.mark.parametrize(("l", "notes"), [(1_000, []), (2_500, ["1,000 of 2,500 drawn"])])
def test_draw_sample_notes_truncation(bumps, l, notes):
    ax = create_canvas(3).figure.subplots()
    drawing.draw_sample(ax, *h.echant(l, *bumps, rng=0))
    assert sum(len(line.get_xdata()) for line in ax.lines) == 1_000
    assert [text.get_text() for text in ax.texts] == notes
