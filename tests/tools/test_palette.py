import copy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from nbformat import v4
from PIL import Image, ImageColor

from helpers import explorers
from helpers.drawing import style
from helpers.drawing.layout import encode_base64
from helpers.drawing.static_figure import NARROW_FIGURE_HTML
from tools.palette import compress_figures, convert_to_palette


@pytest.fixture(scope="module")
def frame():
    explorer = explorers.experiment()
    return (
        explorer.create_renderer().render_image(explorer.get_initial_values() | {"p": 30})[0].convert("RGB")
    )


@given(arrays(np.uint8, st.tuples(st.integers(1, 16), st.integers(1, 16), st.just(3))))
def test_convert_to_palette_is_exact_up_to_256_colors(pixels):
    assert np.array_equal(convert_to_palette(Image.fromarray(pixels)).convert("RGB"), pixels)


def test_convert_to_palette_preserves_course_colors(frame):
    assert len(frame.getcolors(2**24)) > 2_000
    pixels, converted = np.asarray(frame), np.asarray(convert_to_palette(frame).convert("RGB"))
    areas = style.POSITIVE_CELL_COLOR, style.EMPTY_CELL_COLOR, style.ERROR_COLOR, style.EMPTY_CELL_ERROR_COLOR
    lines = (style.STYLES[kind]["color"] for kind in ("true", "empirical", "test", "positive", "negative"))
    for color in map(ImageColor.getrgb, ["white", *areas, *lines]):
        mask = (pixels == color).all(axis=2)
        assert mask.any() and (converted[mask] == color).all(), color


def test_convert_to_palette_refuses_noise_and_transparency():
    noise = np.random.default_rng(0).integers(0, 256, (100, 100, 3), np.uint8)
    assert convert_to_palette(Image.fromarray(noise)) is None
    assert convert_to_palette(Image.new("RGBA", (2, 2), (0, 0, 0, 254))) is None


def test_compress_figures_shrinks_both_versions_and_keeps_other_html(frame):
    webp = encode_base64(frame, "WEBP")
    bundles = [
        {"image/png": encode_base64(frame)},
        {"text/html": NARROW_FIGURE_HTML.format(css="", alt="a frame", webp=webp)},
        {"text/html": f'<img src="data:image/webp;base64,{webp}">'},
    ]
    outputs = [v4.new_output("display_data", copy.copy(bundle)) for bundle in bundles]
    notebook = v4.new_notebook(cells=[v4.new_markdown_cell(), v4.new_code_cell(outputs=outputs)])
    compress_figures(notebook)
    wide, narrow, other = (output.data for output in notebook.cells[1].outputs)
    assert len(wide["image/png"]) < 0.6 * len(bundles[0]["image/png"])
    assert len(narrow["text/html"]) < 0.9 * len(webp) and 'alt="a frame"' in narrow["text/html"]
    assert other == bundles[2]
