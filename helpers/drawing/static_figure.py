"""Display a figure as a PNG whose text form describes it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image
lazy import matplotlib.pyplot as plt

from .layout import add_legend, create_canvas, encode_base64, get_canvas_image, stack_panels
from .style import DISPLAY_WIDTH_PX, DPI, WIDTH_INCHES, use_default_rcparams

# The style sheet is in the output too, for a server that lacks the extension, as on a JupyterHub.
# Where neither applies, the attributes `style` and `width` each hide the narrow image.
FIGURE_CSS = files(__package__).joinpath("labextension", "static", "figure.css").read_text()
NARROW_FIGURE_HTML = (
    '<style>{css}</style><img class="narrow-figure" style="display: none" width="0" alt="{alt}" '
    'src="data:image/webp;base64,{webp}">'
)


def get_execute_request() -> dict[str, Any]:
    """Return the message that the kernel is executing, or {} outside a kernel."""
    return getattr(get_ipython(), "parent_header", {})


def display_images(text: str, image: Image.Image, render_narrow_image: Callable[[], Image.Image]) -> None:
    """Display `image` with `text` as its text form. In a kernel, its narrow version precedes it."""
    if get_execute_request():
        webp = encode_base64(render_narrow_image(), "WEBP")  # under half the size of a PNG
        html = NARROW_FIGURE_HTML.format(css=FIGURE_CSS, alt=escape(text), webp=webp)
        display({"text/html": html}, raw=True)
    bundle = {"image/png": encode_base64(image), "text/plain": text}
    display(bundle, metadata={"image/png": {"width": DISPLAY_WIDTH_PX}}, raw=True)


@dataclass(frozen=True)
class StaticFigure:
    """A finished figure. It is rendered with one legend below its panels, unless it has its own."""

    figure: Figure
    description: str

    @use_default_rcparams()
    def render_image(self) -> Image.Image:
        """Return the figure at its own size."""
        return self._render(grow_for_legend=False)

    @use_default_rcparams()
    def render_narrow_image(self) -> Image.Image:
        """Return the figure with its panels stacked, for a column under 576 px wide."""
        with stack_panels(self.figure):  # which also restores the figure's size
            return self._render(grow_for_legend=True)

    def _render(self, grow_for_legend: bool) -> Image.Image:
        fig, canvas = self.figure, FigureCanvasAgg(self.figure)
        fig.set_dpi(DPI)
        axes = [ax for ax in fig.axes if not (fig.legends or ax.get_legend())]
        legend = add_legend(fig, axes, fig.get_figwidth(), loc="outside lower center")
        if legend and grow_for_legend:
            fig.set_figheight(fig.get_figheight() + legend.get_window_extent().height / DPI)
        canvas.draw()
        if legend:
            legend.remove()
        return get_canvas_image(canvas).convert("RGB")

    def _ipython_display_(self) -> None:
        display_images(self.description, self.render_image(), self.render_narrow_image)


@contextmanager
def figure(description: str, columns: int = 1, rows: int = 1, height: float = 3.2) -> Iterator[Any]:
    """`with figure("what it shows", columns=2) as (left, right):` creates a figure, then displays it."""
    with use_default_rcparams():
        if hasattr(get_ipython(), "kernel"):
            fig = create_canvas(height).figure
            yield fig.subplots(rows, columns)
            display(StaticFigure(fig, description))
        else:  # a script has no output area, but pyplot can open a window
            fig, axes = plt.subplots(rows, columns, figsize=(WIDTH_INCHES, height), layout="constrained")
            yield axes
            add_legend(fig, fig.axes, WIDTH_INCHES, loc="outside lower center")
            plt.show()
