"""The wide and the narrow image of a figure, and the outputs that carry them."""

import base64
import io

import matplotlib.style
import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from matplotlib.transforms import Bbox
from PIL import Image

from helpers import drawing
from helpers.drawing.layout import create_canvas, encode_base64, get_canvas_image
from helpers.drawing.static_figure import StaticFigure

from .support import compute_color_fraction


@pytest.fixture
def shell():
    """An IPython shell that passes for a kernel."""
    shell = InteractiveShell.instance()
    shell.kernel = None
    yield shell
    InteractiveShell.clear_instance()


def display_curve(description="a curve"):
    """Return the MIME bundles that a figure emits."""
    with capture_output() as captured, drawing.figure(description) as ax:
        drawing.curve(ax, [1, 10], [0, 1], "true", "true risk")
        drawing.label(ax, "x", "y", log="x")
    return [output.data for output in captured.outputs]


@pytest.mark.parametrize("image_format", ["PNG", "WEBP"])
def test_encode_base64_is_lossless(image_format):
    pixels = np.random.default_rng(0).integers(0, 256, (30, 40, 3), np.uint8)
    image = Image.open(io.BytesIO(base64.b64decode(encode_base64(Image.fromarray(pixels), image_format))))
    assert image.format == image_format and np.array_equal(image, pixels)


def test_render_image_preserves_colors():
    canvas = create_canvas(2)
    canvas.figure.subplots().imshow(np.random.default_rng(0).random((30, 30, 3)))
    canvas.draw()
    canvas.figure.set_layout_engine("none")
    expected = get_canvas_image(canvas).convert("RGB")
    assert np.array_equal(StaticFigure(canvas.figure, "").render_image(), expected)


def test_render_image_keeps_blank_figure_white():
    image = StaticFigure(create_canvas(1).figure, "").render_image()
    assert compute_color_fraction(image, "white") == 1


@pytest.mark.parametrize(
    ("rows", "columns", "narrow_shape"), [(1, 1, (1, 1)), (1, 2, (2, 1)), (1, 3, (3, 1)), (2, 4, (4, 2))]
)
def test_render_narrow_image_stacks_panels_and_fits_text(rows, columns, narrow_shape):
    fig = create_canvas(3).figure
    for index, ax in enumerate(fig.subplots(rows, columns, squeeze=False).flat):
        drawing.curve(ax, [0, 1], [0, 1], "true", f"the legend entry of panel {index}")
        drawing.label(ax, "x", "y", "a title with words " * (4 // columns))
    static_figure, layouts = StaticFigure(fig, ""), []

    def record_layout(event):
        boxes = [artist.get_tightbbox(event.renderer) for artist in [*fig.axes, *fig.legends]]
        overflow = (Bbox.union([*boxes, fig.bbox]).size - fig.bbox.size).max()
        layouts.append((fig.axes[0].get_gridspec().get_geometry(), overflow <= 1))

    fig.canvas.mpl_connect("draw_event", record_layout)
    wide_size = static_figure.render_image().size
    assert static_figure.render_narrow_image().width == wide_size[0] // 2
    assert static_figure.render_image().size == wide_size
    assert layouts == [((rows, columns), True), (narrow_shape, True), ((rows, columns), True)]


@pytest.mark.filterwarnings("error::UserWarning")
def test_render_narrow_image_stacks_panels_with_color_bars():
    fig = create_canvas(3.6).figure
    for ax in fig.subplots(1, 2):
        fig.colorbar(ax.imshow(np.eye(2)))
    image = StaticFigure(fig, "").render_narrow_image()
    assert image.height > 1.5 * image.width


def test_figure_emits_one_png_outside_kernel(shell):
    [bundle] = display_curve()
    assert bundle.keys() == {"image/png", "text/plain"} and bundle["text/plain"] == "a curve"


def test_figure_emits_escaped_narrow_html_first_in_kernel(shell):
    shell.parent_header = {"content": {"allow_stdin": False}}
    narrow, wide = display_curve('{100%} "><b>')
    assert 'alt="{100%} &quot;&gt;&lt;b&gt;"' in narrow["text/html"] and "image/png" in wide


def test_figure_ignores_user_rcparams_and_restores_them_after_error(shell):
    expected = display_curve()
    with matplotlib.style.context(["dark_background", {"font.size": 30, "text.usetex": True}]):
        assert display_curve() == expected
        with pytest.raises(ValueError, match="kind must be"), drawing.figure("invalid") as ax:
            drawing.curve(ax, 0, 0, "no such kind")
        assert matplotlib.rcParams["font.size"] == 30
