"""Explorers and their views, without a browser."""

import asyncio
import io
import re
from dataclasses import replace
from fractions import Fraction
from itertools import product

import matplotlib.style
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from PIL import Image

from helpers import drawing, explorers
from helpers.explorers import Switch
from helpers.explorers.engine import PREFETCH_DELAY_SECONDS, WIDGET_MIME_TYPE, ExplorerView

from .support import EXPLORER_NAMES, create_explorer, get_input, get_view_state

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")


@pytest.mark.parametrize("name", EXPLORER_NAMES)
def test_view_renders_extreme_values_and_resets(name):
    explorer = getattr(explorers, name)()
    view = ExplorerView(explorer)
    initial_state, images = get_view_state(view), set()
    extremes = {key: (slider.values[0], slider.values[-1]) for key, slider in explorer.get_sliders().items()}
    extremes |= {key: x.options.values() for key, x in explorer.controls.items() if isinstance(x, Switch)}
    for corner in product(*extremes.values()):
        for key, value in zip(extremes, corner, strict=True):
            get_input(view, key).value = value
        assert 'role="status"' in view.caption.value and "nan" not in view.caption.value
        images.add(get_view_state(view)[0])
        for ax in view.renderer.axes:
            for dot in (line for line in ax.lines if line.get_zorder() > 4):
                assert ax.bbox.padded(1).contains(*ax.transData.transform(dot.get_xydata()[0]))
    assert len(images) >= 2
    view.reset_button.click()
    assert get_view_state(view) == initial_state
    assert all(get_input(view, key).value == explorer.controls[key].start for key in extremes)


@pytest.mark.parametrize("name", ["bumps", "experiment", "label_noise", "risk_gap"])
@pytest.mark.parametrize("s", [1e-6, 50])
def test_view_renders_empty_or_full_set(name, s):
    assert 'role="status"' in ExplorerView(getattr(explorers, name)([[0.5, 0.5]], [s])).caption.value


def test_view_ignores_change_queued_before_reset():
    view = ExplorerView(create_explorer())
    replaced_slider = get_input(view, "x")
    replaced_slider.value = 1
    view.reset_button.click()
    replaced_slider.value = 2
    assert get_input(view, "x").value == 0 and "x = 0" in view.caption.value
    get_input(view, "x").value = 2
    assert "x = 2" in view.caption.value


@pytest.mark.parametrize(("prefetch", "expected_before_move"), [(True, [1, 2]), (False, [1])])
def test_view_prefetches_next_value_without_showing_it(prefetch, expected_before_move):
    rendered = []

    def frame(left, right, x):
        rendered.append(x)
        drawing.mark(left, x, 0.5, "true")
        return f"x = {x}"

    async def move_twice(view):
        rendered.clear()
        get_input(view, "x").value = 1
        state = get_view_state(view)
        await asyncio.sleep(2 * PREFETCH_DELAY_SECONDS)  # the loop runs its timers in order
        assert rendered == expected_before_move and get_view_state(view) == state
        get_input(view, "x").value = 2
        assert rendered == [1, 2]

    view = ExplorerView(replace(create_explorer(frame), prefetch=prefetch))
    asyncio.run(move_twice(view))
    assert view.image.value == view.explorer.create_renderer().render_jpeg({"x": 2})[0]


def test_view_escapes_frame_error_and_recovers():
    def frame(left, right, x):
        drawing.mark(left, x, 0.5, "true")
        if x == 1:
            raise ValueError("<b>no</b>")
        return "fine"

    view = ExplorerView(create_explorer(frame))
    initial_state = get_view_state(view)
    get_input(view, "x").value = 1
    assert 'role="alert"' in view.caption.value and "&lt;b&gt;no" in view.caption.value
    get_input(view, "x").value = 0
    assert get_view_state(view) == initial_state
    assert Image.open(io.BytesIO(initial_state[0])).width == 1760


@pytest.fixture
def display_explorer():
    """A function that returns the MIME bundles of a cell that ends with an explorer."""

    def capture_outputs(explorer):
        with capture_output() as captured:
            explorer._ipython_display_()
        return [output.data for output in captured.outputs]

    InteractiveShell.instance()
    yield capture_outputs
    InteractiveShell.clear_instance()


def test_display_emits_widget_then_png(display_explorer):
    widget, png = display_explorer(create_explorer())
    assert list(widget) == [WIDGET_MIME_TYPE]
    assert png.keys() == {"image/png", "text/plain"} and png["text/plain"] == "test\nx = 0"


def test_explorer_ignores_and_preserves_user_rcparams(display_explorer):
    def render_outputs():
        view = ExplorerView(explorers.experiment())
        get_input(view, "l").value = 2_000
        return get_view_state(view), display_explorer(view.explorer)[-1]

    expected = render_outputs()
    user_rcparams = {
        "font.size": 25,
        "text.usetex": True,
        "axes.grid": True,
        "lines.marker": "s",
        "path.snap": False,
    }
    with matplotlib.style.context(["dark_background", user_rcparams]):
        before = dict(matplotlib.rcParams)
        assert render_outputs() == expected
        assert dict(matplotlib.rcParams) == before


@pytest.mark.parametrize("name", ["experiment", "partition", "bias_variance"])
def test_caption_names_only_slider_values(name):
    explorer = getattr(explorers, name)()
    symbol, size_key = ("p", "l") if name == "experiment" else ("h", "n")
    for size in explorer.controls[size_key].values[::8]:
        named_values = re.findall(
            rf"(?<![·\w]){symbol} = ([\d/]+)", explorer.compute_caption(**{size_key: size})
        )
        assert len(named_values) == 2
        assert {float(Fraction(text)) for text in named_values} <= set(explorer.controls[symbol].values)
