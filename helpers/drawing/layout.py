"""Create a canvas, and arrange legends and panels to fit its width."""

import base64
import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from PIL import Image

from .style import DPI, WIDTH_INCHES

FONT_SIZE_POINTS = 10
# Legend lengths are in units of the font size.
MIN_COLUMN_SPACING, MAX_COLUMN_SPACING = 0.6, 1.5
LEGEND_PROPERTIES: dict[str, Any] = {
    "frameon": False,
    "markerscale": 1.3,
    "handlelength": 1.6,
    "handletextpad": 0.4,
    "labelspacing": 0.25,
    "borderpad": 0,
    "borderaxespad": 0.3,
}


def create_canvas(height: float, dpi: float = DPI) -> FigureCanvasAgg:
    """Return a canvas `height` inches high. pyplot does not track it, so cannot show it twice or leak it."""
    return FigureCanvasAgg(Figure(figsize=(WIDTH_INCHES, height), dpi=dpi, layout="constrained"))


def get_canvas_image(canvas: FigureCanvasAgg) -> Image.Image:
    """Return an RGBX view of the canvas's buffer."""
    return Image.frombuffer("RGBX", canvas.get_width_height(), canvas.buffer_rgba(), "raw", "RGBX", 0, 1)


def encode_base64(image: Image.Image, image_format: Literal["PNG", "WEBP"] = "PNG") -> str:
    """Return `image` as a lossless file. The colours carry meaning, so they must not shift."""
    options = {"lossless": True, "method": 1, "quality": 0} if image_format == "WEBP" else {}
    buffer = io.BytesIO()
    image.convert("RGB").save(buffer, image_format, **options)
    return base64.b64encode(buffer.getvalue()).decode()


def _fit_legend_columns(labels: list[str], width_inches: float) -> dict[str, Any]:
    """Return the legend's `ncols` and `columnspacing` that give the fewest rows within `width_inches`."""
    renderer, font = RendererAgg(1, 1, DPI), FontProperties(size=FONT_SIZE_POINTS)
    handle_width = LEGEND_PROPERTIES["handlelength"] + LEGEND_PROPERTIES["handletextpad"]
    units_per_inch = 72 / FONT_SIZE_POINTS
    text_widths = [renderer.get_text_width_height_descent(label, font, False)[0] for label in labels]
    entry_widths = np.divide(text_widths, DPI) * units_per_inch + handle_width
    for row_count in range(1, len(labels)):
        column_count = ceil(len(labels) / row_count)
        used_width = sum(column.max() for column in np.array_split(entry_widths, column_count))
        spacing = (width_inches * units_per_inch - used_width) / column_count
        if spacing >= MIN_COLUMN_SPACING:
            return {"ncols": column_count, "columnspacing": min(spacing, MAX_COLUMN_SPACING)}
    return {"ncols": 1}


def add_legend(fig: Figure, axes: Iterable[Axes], width_inches: float, **position: Any) -> Legend | None:
    """Add to `fig` one legend for the labelled artists of `axes`, if there are any."""
    entries = [entry for ax in axes for entry in zip(*ax.get_legend_handles_labels(), strict=True)]
    handles = {label: handle for handle, label in entries}
    if not handles:
        return None
    columns = _fit_legend_columns(list(handles), width_inches)
    return fig.legend([*handles.values()], [*handles], **columns, **LEGEND_PROPERTIES, **position)


@contextmanager
def stack_panels(fig: Figure) -> Iterator[None]:
    """Halve the figure's width and its number of columns, and add the rows that this needs."""
    specs = {ax: spec for ax in fig.axes if (spec := ax.get_subplotspec())}  # a colour bar has none
    cells = list(dict.fromkeys(specs.values()))  # twin axes share a cell
    old_rows, old_columns = cells[0].get_geometry()[:2] if cells else (1, 1)
    column_count = max(old_columns // 2, 1)
    row_count = max(ceil(len(cells) / column_count), 1)
    grid, (width, height) = fig.add_gridspec(row_count, column_count), fig.get_size_inches()
    texts = {text: text.get_wrap() for ax in specs for text in (ax.title, ax.xaxis.label)}
    engine = fig.get_layout_engine()
    try:
        fig.set_layout_engine("constrained")
        fig.set_size_inches(min(width, WIDTH_INCHES / 2), height * row_count / old_rows)
        for ax, spec in specs.items():
            ax.set_subplotspec(grid[cells.index(spec)])
        for text in texts:
            text.set_wrap(True)
        yield
    finally:
        fig.set_size_inches(width, height)
        for ax, spec in specs.items():
            ax.set_subplotspec(spec)
        for text, wrap in texts.items():
            text.set_wrap(wrap)
        fig.set_layout_engine(engine)
