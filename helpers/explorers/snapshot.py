"""The static picture of an explorer: one rendered frame under its caption, wide or stacked."""

import textwrap

import numpy as np
from PIL import Image

from ..drawing.layout import create_canvas, get_canvas_image
from ..drawing.style import DPI, use_default_rcparams

CHARACTERS_PER_INCH = 12.5  # for textwrap; matplotlib's own wrapping is several times slower
MAX_WRAPPED_LINES = 6  # the caption of `bumps` lists every bump
MARGIN_PX = 10


@use_default_rcparams()
def _render_caption(caption: str, width_px: int) -> Image.Image:
    canvas = create_canvas(height=1)
    fig = canvas.figure
    fig.set_figwidth(width_px / DPI)
    wrapper = textwrap.TextWrapper(round(CHARACTERS_PER_INCH * width_px / DPI), max_lines=MAX_WRAPPED_LINES)
    text = "\n".join(map(wrapper.fill, caption.splitlines()))
    artist = fig.text(0.5, 0.5, text, ha="center", va="center", parse_math=False)
    fig.set_figheight((artist.get_window_extent().height + 2 * MARGIN_PX) / DPI)
    canvas.draw()
    return get_canvas_image(canvas)


def render_snapshot(frame: Image.Image, caption: str, strip_count: int = 1) -> Image.Image:
    """Return an image of `caption` above `frame`, which is cut into `strip_count` strips that are stacked."""
    edges = np.linspace(0, frame.width, strip_count + 1).round()
    strips = [frame.crop((edges[k], 0, edges[k + 1], frame.height)) for k in range(strip_count)]
    width = max(strips[0].width, frame.width // 2)  # at least that of a narrow figure, for equal text sizes
    rows = [_render_caption(caption, width), *strips]
    snapshot, top = Image.new("RGB", (width, sum(row.height for row in rows)), "white"), 0
    for row in rows:
        snapshot.paste(row, ((width - row.width) // 2, top))
        top += row.height
    return snapshot
