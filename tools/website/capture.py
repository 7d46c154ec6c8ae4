"""Display formatters for the export's kernels. They put explorers and narrow figures in the outputs."""

import base64

import cloudpickle
from IPython.core.formatters import DisplayFormatter
from IPython.display import display
from matplotlib.figure import Figure

from helpers.drawing.layout import encode_base64
from helpers.drawing.static_figure import StaticFigure
from helpers.explorers import Explorer

EXPLORER_MIME_TYPE = "application/x-pickled-explorer"
NARROW_PNG_MIME_TYPE = "application/x-narrow-png"


def _display_explorer(explorer: Explorer) -> None:
    display({EXPLORER_MIME_TYPE: base64.b64encode(cloudpickle.dumps(explorer)).decode()}, raw=True)


def _display_static_figure(figure: StaticFigure) -> None:
    bundle = {
        "text/plain": figure.description,
        "image/png": encode_base64(figure.render_image()),
        NARROW_PNG_MIME_TYPE: encode_base64(figure.render_narrow_image()),
    }
    display(bundle, raw=True)


def _display_pyplot_figure(figure: Figure) -> None:
    _display_static_figure(StaticFigure(figure, ""))


def register_formatters(display_formatter: DisplayFormatter) -> None:
    formatter = display_formatter.ipython_display_formatter
    formatter.for_type(Explorer, _display_explorer)
    formatter.for_type(StaticFigure, _display_static_figure)
    formatter.for_type(Figure, _display_pyplot_figure)
