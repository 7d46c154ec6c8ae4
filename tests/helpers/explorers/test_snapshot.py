"""The static picture of an explorer."""

import numpy as np
import pytest
from PIL import Image

from helpers.explorers.snapshot import render_snapshot

FRAME_PIXELS = np.random.default_rng(0).integers(0, 256, (40, 1_200, 3), dtype=np.uint8)


def render_pixels(caption, strip_count):
    image = render_snapshot(Image.fromarray(FRAME_PIXELS).convert("RGBX"), caption, strip_count)
    return np.asarray(image)


@pytest.mark.parametrize(("strip_count", "margin"), [(1, 0), (2, 0), (3, 100)])
def test_render_snapshot_stacks_exact_pixels_from_left_to_right(strip_count, margin):
    pixels = render_pixels("caption", strip_count)
    strips = pixels[-40 * strip_count :, margin : pixels.shape[1] - margin]
    assert np.array_equal(strips, np.vstack(np.hsplit(FRAME_PIXELS, strip_count)))


def test_render_snapshot_wraps_caption_without_parsing_math():
    short, long = (render_pixels(caption, 2)[:-80] for caption in ["$x^$", "many words " * 20])
    assert short.min() == 0 and len(long) > 3 * len(short)
    assert long[[0, -1]].min() == 255
