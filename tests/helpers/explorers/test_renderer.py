"""The frames of an explorer, and the strips that a narrow page stacks."""

from itertools import product

import numpy as np
import pytest
from matplotlib.path import Path
from matplotlib.text import Text

from helpers import explorers
from helpers.explorers.engine import ExplorerView

from .support import EXPLORER_NAMES, create_explorer, get_input, get_view_state


def test_render_jpeg_discards_previous_clip_mask():
    path = Path(np.zeros((3, 2)))  # one object, as when a new path takes the address of a freed one

    def frame(left, right, x):
        path.vertices[:] = [[0, 0], [1, 0], [x, 1]]
        left.axhspan(0, 1).set_clip_path(path, left.transAxes)
        return ""

    moved, fresh = ExplorerView(create_explorer(frame)), create_explorer(frame)
    get_input(moved, "x").value = fresh.values["x"] = 1
    assert get_view_state(moved) == get_view_state(ExplorerView(fresh))


@pytest.mark.parametrize("name", EXPLORER_NAMES)
def test_render_image_strips_are_self_contained(name):
    explorer = getattr(explorers, name)()
    renderer = explorer.create_renderer(width_px=1_200)
    image, _ = renderer.render_image(explorer.values)
    figure, strip_width = renderer.canvas.figure, 1_200 // explorer.panel_count
    assert image.width == 1_200
    for artist in [*figure.axes, *figure.legends]:
        box = artist.get_tightbbox()
        assert (box.x0 + 1) // strip_width == (box.x1 - 1) // strip_width, artist
        assert box.y0 >= -1 and box.y1 <= image.height + 1, artist
    for legend, ax in product(figure.legends, figure.axes):
        assert not legend.get_tightbbox().overlaps(ax.get_tightbbox())
    assert min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text()) >= 10
