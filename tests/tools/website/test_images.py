import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tools.website.images import MARGIN_PX, convert_to_lossless_webp, create_overlay

WIDTH, HEIGHT = 100, 75  # not multiples of the block size


@given(st.integers(0, WIDTH - 1), st.integers(0, HEIGHT - 1), st.integers(0, 2))
def test_create_overlay_covers_smallest_difference_and_its_margin(x, y, channel):
    pixels = np.full((HEIGHT, WIDTH, 3), 255, np.uint8)
    keyframe_pixels = pixels.copy()
    keyframe_pixels[y, x, channel] = 254
    overlay = create_overlay(Image.fromarray(pixels), Image.fromarray(keyframe_pixels))
    alpha = np.array(overlay.getchannel("A"))
    assert (
        alpha[max(y - MARGIN_PX, 0) : y + MARGIN_PX + 1, max(x - MARGIN_PX, 0) : x + MARGIN_PX + 1] == 255
    ).all()
    assert np.count_nonzero(alpha) <= 4 * 16 * 16


def test_convert_to_lossless_webp_preserves_pixels():
    pixels = np.random.default_rng(0).integers(0, 256, (HEIGHT, WIDTH, 3), np.uint8)
    png = io.BytesIO()
    Image.fromarray(pixels).save(png, "PNG")
    assert (np.array(Image.open(io.BytesIO(convert_to_lossless_webp(png.getvalue())))) == pixels).all()
