"""The slider engine: connects an explorer's controls to its renderer."""

import asyncio
import gc
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from html import escape
from importlib.resources import files
from typing import Any

import ipywidgets as widgets
from IPython.display import display
from matplotlib.figure import Figure

from ..drawing.layout import create_canvas
from ..drawing.static_figure import display_images, get_execute_request
from ..drawing.style import DISPLAY_WIDTH_PX, WIDTH_INCHES, use_default_rcparams
from .controls import Control, Slider, Switch
from .renderer import Backdrop, Frame, FrameRenderer, Values, draw_backdrop
from .snapshot import render_snapshot

VIEW_CSS = files(__package__).joinpath("view.css").read_text()
VIEW_JS = files(__package__).joinpath("view.js").read_text()
WIDGET_MIME_TYPE = "application/vnd.jupyter.widget-view+json"
# Long enough for the browser to decode the last frame, and for a fast drag to cancel the prefetch.
PREFETCH_DELAY_SECONDS = 0.04

# Saved with the notebook. Hidden while the widget is connected; otherwise it replaces the widget's error.
DISCONNECTED_NOTE_HTML = """<style>
.explorer-note:not(.jp-OutputArea-child *),
.jp-OutputArea-child:has(+ * .explorer:not(.jupyter-widgets-disconnected)) .explorer-note,
.jp-OutputArea-child:has(.explorer-note) + .jp-OutputArea-child:not(:has(.explorer)) { display: none; }
</style><p class="explorer-note"><i>This is a still picture. To get the sliders back, run the notebook again,
from its first cell to this one.</i></p>"""


@dataclass
class Explorer:
    """A figure that is redrawn when one of its controls changes.

    `backdrop(left, right)` draws what never changes, and fixes the limits of both panels.
    `frame(left, right, **values)` draws the rest, and returns the caption.
    With another `panel_count`, both receive that many Axes. With `prefetch`, a slider's next frame is
    rendered while the slider rests, so `frame` must depend on its arguments alone.
    """

    description: str
    controls: dict[str, Control]
    backdrop: Backdrop = field(repr=False)
    frame: Frame = field(repr=False)
    panel_count: int = field(default=2, kw_only=True)
    height: float = field(default=3.6, kw_only=True)  # in inches, legends included
    prefetch: bool = field(default=False, kw_only=True)
    values: Values = field(init=False)  # those of the view that changed last

    def __post_init__(self) -> None:
        self.values = self.get_initial_values()

    def get_initial_values(self) -> Values:
        return {name: control.start for name, control in self.controls.items()}

    def get_sliders(self) -> dict[str, Slider]:
        return {name: control for name, control in self.controls.items() if isinstance(control, Slider)}

    @use_default_rcparams()
    def create_renderer(self, width_px: int = 2 * DISPLAY_WIDTH_PX) -> FrameRenderer:
        canvas = create_canvas(self.height, dpi=width_px / WIDTH_INCHES)
        return FrameRenderer(canvas, self.panel_count, self.backdrop, self.frame, self.get_initial_values())

    def compute_caption(self, **values: Any) -> str:
        """Return the caption at `values`. A control that is not given has its initial value."""
        axes = draw_backdrop([*Figure().subplots(1, self.panel_count, squeeze=False)[0]], self.backdrop)
        return self.frame(*axes, **self.get_initial_values() | values)

    def _ipython_display_(self) -> None:
        """Use separate outputs: in one bundle, JupyterLab prefers a disconnected widget to the PNG."""
        view = ExplorerView(self)
        image, caption = view.renderer.render_image(self.values)
        render = partial(render_snapshot, image.copy(), caption)
        request = get_execute_request()
        _close_previous_views(view, request)
        if request.get("content", {}).get("allow_stdin"):  # a user ran the cell, and not a build or a test
            display({"text/html": DISCONNECTED_NOTE_HTML}, raw=True)
        model = {"version_major": 2, "version_minor": 0, "model_id": view.container.model_id}
        display({WIDGET_MIME_TYPE: model}, raw=True)
        display_images(f"{self.description}\n{caption}", render(), partial(render, self.panel_count))


class ExplorerView:
    """The widgets of one display of an explorer."""

    def __init__(self, explorer: Explorer) -> None:
        self.explorer = explorer
        self.lock = threading.RLock()  # ipykernel can run widget callbacks on a subshell's thread
        self.renderer = explorer.create_renderer()
        # The cache holds the previous frame, the current one and the next.
        cache = lru_cache(maxsize=3 if explorer.prefetch else 0)
        self.render_frame = cache(lambda **values: self.renderer.render_jpeg(values))
        self.prefetch_timer: asyncio.TimerHandle | None = None
        self.image = widgets.Image(format="jpeg")
        self.caption = widgets.HTML()  # the browser lays out text much faster than matplotlib
        self.slider_box = widgets.HBox().add_class("explorer-sliders")
        self.option_box = widgets.HBox().add_class("explorer-options")
        self.reset_button = widgets.Button(description="Reset")
        self.reset_button.on_click(lambda _: self.rebuild_controls(explorer.get_initial_values()))
        self.replaced_widgets: list[Any] = []
        self.rebuild_controls(dict(explorer.values))

        # Reset stays outside the boxes that are rebuilt, so that it keeps the keyboard focus.
        button_box = widgets.HBox([self.option_box, self.reset_button]).add_class("explorer-buttons")
        # An HTML widget runs no <script>, but a <style> fires `load` when it enters the page.
        attributes = (
            f'onload="{escape(VIEW_JS)}" data-description="{escape(explorer.description)}" '
            f'data-panel-count="{explorer.panel_count}" data-aspect-ratio="{WIDTH_INCHES / explorer.height}"'
        )
        assets = widgets.HTML(f"<style {attributes}>{VIEW_CSS}</style>").add_class("explorer-assets")
        children = [
            widgets.VBox([self.slider_box, button_box]).add_class("explorer-controls"),
            self.caption.add_class("explorer-text"),
            widgets.VBox([self.image, assets]).add_class("explorer-picture"),
        ]
        self.container = widgets.VBox(children).add_class("explorer")

    def rebuild_controls(self, values: Values) -> None:
        """Create new controls. The browser may have queued a change to the old ones, which must not apply."""
        with self.lock:
            self.values = values
            self.replaced_widgets += [*self.slider_box.children, *self.option_box.children]
            self.inputs = {
                name: control.create_widget(values[name], partial(self.set_value, values, name))
                for name, control in self.explorer.controls.items()
            }
            sliders = [self.inputs[name] for name in self.explorer.get_sliders()]
            self.slider_box.children = sliders
            self.option_box.children = [widget for widget in self.inputs.values() if widget not in sliders]
            self.refresh()

    def set_value(self, values: Values, name: str, value: Any) -> None:
        """Apply a control's change, unless `values` belongs to controls that were replaced."""
        with self.lock:
            if values is self.values:
                previous, values[name] = values[name], value
                self.refresh()
                self.schedule_prefetch(name, previous)

    def schedule_prefetch(self, name: str, previous: Any) -> None:
        """Once the kernel is idle, render the value that follows in the direction of the slider's move."""
        if self.prefetch_timer:
            self.prefetch_timer.cancel()
        if not (self.explorer.prefetch and (slider := self.explorer.get_sliders().get(name))):
            return
        steps, value = list(slider.values), self.values[name]
        index = steps.index(value) + (1 if value > previous else -1)
        if 0 <= index < len(steps):
            with suppress(RuntimeError):  # outside a kernel there is no event loop
                self.prefetch_timer = asyncio.get_running_loop().call_later(
                    PREFETCH_DELAY_SECONDS, self.prefetch_frame, self.values | {name: steps[index]}
                )

    def prefetch_frame(self, values: Values) -> None:
        with self.lock, suppress(Exception):  # `refresh` reports the error, if the slider gets there
            self.render_frame(**values)

    def format_readouts(self) -> str:
        """Return what the sliders and switches show at `self.values`. view.js compares it with the DOM."""
        sliders = self.explorer.get_sliders()
        texts = [slider.text.format(self.values[name]) for name, slider in sliders.items()]
        for name, control in self.explorer.controls.items():
            if isinstance(control, Switch):
                texts += [text for text, value in control.options.items() if value == self.values[name]]
        return "|".join(texts)

    def refresh(self) -> None:
        self.explorer.values = self.values
        try:
            self.image.value, text = self.render_frame(**self.values)
            role = "status"
        except Exception as error:  # ipywidgets would send it to the log console, which is usually closed
            role, text = "alert", f"{type(error).__name__}: {error}\nThe picture is out of date."
        readouts = escape(self.format_readouts())
        lines = "".join(f"<div>{escape(line)}</div>" for line in text.splitlines())
        self.caption.value = (
            f'<div class="explorer-caption" role="{role}" data-readouts="{readouts}">{lines}</div>'
        )

    def close(self) -> None:
        _close_widgets(self.container, *self.replaced_widgets)


def _close_widgets(*roots: Any) -> None:
    """Close each widget with its descendants, layout and style."""
    for widget in filter(None, roots):
        _close_widgets(*getattr(widget, "children", ()))
        _close_widgets(getattr(widget, "layout", None), getattr(widget, "style", None))
        widget.close()


_views_by_cell: dict[str, tuple[str, list[ExplorerView]]] = {}


def _close_previous_views(view: ExplorerView, request: dict[str, Any]) -> None:
    """Register `view`, and close those of the cell's previous run: ipywidgets never frees an open widget."""
    if cell_id := request.get("metadata", {}).get("cellId"):
        request_id = request["header"]["msg_id"]
        previous_request_id, views = _views_by_cell.get(cell_id, (request_id, []))
        if previous_request_id != request_id:
            while views:
                views.pop().close()
            gc.collect()  # a Figure has reference cycles, and the collector does not count its pixel buffers
        _views_by_cell[cell_id] = request_id, [*views, view]
