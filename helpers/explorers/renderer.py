"""Render an explorer's backdrop once, and blit each frame's artists over a copy of it."""

import io
from collections.abc import Callable
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import IdentityTransform
from PIL import Image
from threadpoolctl import ThreadpoolController

from ..drawing.layout import add_legend, get_canvas_image
from ..drawing.style import WIDTH_INCHES, use_default_rcparams

LEGEND_MARGIN_INCHES = 0.09
THREAD_POOLS = ThreadpoolController()

Backdrop = Callable[..., None]
Frame = Callable[..., str]
Values = dict[str, Any]


def draw_backdrop(axes: list[Axes], backdrop: Backdrop) -> list[Axes]:
    """Call `backdrop` on `axes`, freeze their limits and return them."""
    backdrop(*axes)
    for ax in axes:
        ax.set_autoscale_on(False)
    return axes


def _add_panel_legends(fig: Figure, axes: list[Axes]) -> None:
    """Add a legend under each panel. All panels reserve the same height for it, so that they align."""
    legends = [add_legend(fig, [ax], WIDTH_INCHES / len(axes), loc="upper center") for ax in axes]
    height_px = max((legend.get_window_extent().height for legend in legends if legend), default=0)
    top = (height_px and height_px + LEGEND_MARGIN_INCHES * fig.dpi) / fig.bbox.height
    fig.set_layout_engine(ConstrainedLayoutEngine(rect=(0, top, 1, 1 - top)))
    for index, legend in enumerate(legends):
        if legend:
            legend.set_bbox_to_anchor(((index + 0.5) / len(axes), top))


class FrameRenderer:
    """Renders frames made of `panel_count` equal, self-contained strips, which a narrow page can stack."""

    def __init__(
        self, canvas: FigureCanvasAgg, panel_count: int, backdrop: Backdrop, frame: Frame, values: Values
    ) -> None:
        self.frame, self.canvas = frame, canvas
        fig = canvas.figure
        strips = fig.subfigures(1, panel_count, squeeze=False, wspace=0)[0]
        self.axes = draw_backdrop([strip.subplots() for strip in strips], backdrop)
        self.backdrop_artists = {artist for ax in self.axes for artist in ax.get_children()}

        frame(*self.axes, **values)  # only to collect the legend entries
        _add_panel_legends(fig, self.axes)
        self._remove_frame_artists()
        self.canvas.draw()
        self.background = self.canvas.copy_from_bbox(fig.bbox)
        # Agg caches its last clip mask by the path's address, which a later frame's path can reuse.
        # Drawing this empty, clipped patch first invalidates that cache.
        point = Path([(0, 0), (0, 0)])
        self.mask_reset = PathPatch(point, linewidth=0, clip_path=(point, IdentityTransform()))

    def _list_frame_artists(self) -> list[Artist]:
        artists = (artist for ax in self.axes for artist in ax.get_children())
        return [artist for artist in artists if artist not in self.backdrop_artists]

    def _remove_frame_artists(self) -> None:
        for artist in self._list_frame_artists():
            artist.remove()

    @use_default_rcparams()
    def render_image(self, values: Values) -> tuple[Image.Image, str]:
        """Return the lossless RGBX image and the caption. The next call overwrites the image's buffer."""
        self._remove_frame_artists()
        # After a matrix product, idle BLAS threads keep spinning on cores that the browser needs.
        with THREAD_POOLS.limit(limits=1):
            caption = self.frame(*self.axes, **values)
        self.canvas.restore_region(self.background)
        for artist in [self.mask_reset, *sorted(self._list_frame_artists(), key=Artist.get_zorder)]:
            self.canvas.figure.draw_artist(artist)
        return get_canvas_image(self.canvas), caption

    def render_jpeg(self, values: Values) -> tuple[bytes, str]:
        """Return the image as a JPEG, and the caption. A PNG takes longer to encode than to draw."""
        image, caption = self.render_image(values)
        jpeg = io.BytesIO()
        image.save(jpeg, "JPEG", quality=75)
        return jpeg.getvalue(), caption
