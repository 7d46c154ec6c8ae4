"""Time the sliders in a real JupyterLab: against the limit, and during a long drag."""

import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import numpy as np
import psutil
from playwright.sync_api import Locator
from scipy.stats import trim_mean

from helpers import explorers
from helpers.drawing.style import DISPLAY_WIDTH_PX
from helpers.explorers import Explorer, Slider

from ..browser import NOTEBOOK_PANEL, WATCH_IMAGE_JS, Lab, measure_drag, measure_key_press, open_jupyterlab
from .timing import print_header, print_row

EXPLORER_NAMES = sorted(filter(str.islower, explorers.__all__))
SETUP_SOURCE = (
    "from helpers import explorers\nfrom tools.benchmark.sliders import add_cache_reset, create_limit"
)
MAX_STEP_COUNT = 9
MIN_PRESS_COUNT = 27
GOAL_RATIO = 1.4


def _render_timed_frames(explorer: Explorer, key: str) -> dict[float, bytes]:
    """Return the JPEG at the slider's initial value and at the next ones, in the longer direction."""
    renderer, slider = explorer.create_renderer(), explorer.get_sliders()[key]
    values, jpegs = list(slider.values), dict[float, bytes]()
    index = values.index(slider.start)
    for value in max(values[index:], values[index::-1], key=len)[: MAX_STEP_COUNT + 1]:
        jpeg, _ = renderer.render_jpeg(explorer.values | {key: value})
        if jpeg in jpegs.values():  # an unchanged image is not sent, so it has no latency
            break
        jpegs[value] = jpeg
    return jpegs


def add_cache_reset(explorer: Explorer, prefetch: bool) -> Explorer:
    """Return the explorer, with every cache of `helpers` cleared at its initial values."""
    initial_values = explorer.get_initial_values()

    def draw_frame(*axes: Any, **values: Any) -> str:
        if values == initial_values:  # or later passes over the same values would time cache hits
            for name, module in list(sys.modules.items()):
                for attribute in vars(module).values() if name.startswith("helpers.") else ():
                    if hasattr(type(attribute), "cache_clear"):
                        attribute.cache_clear()
        return explorer.frame(*axes, **values)

    return replace(explorer, frame=draw_frame, prefetch=prefetch and explorer.prefetch)


def create_limit(explorer: Explorer, key: str) -> Any:
    """Return the limit: a bare slider that swaps the explorer's own JPEGs, all rendered in advance."""
    control, jpegs = explorer.get_sliders()[key], _render_timed_frames(explorer, key)
    slider = widgets.SelectionSlider(
        options=[*control.values], value=control.start, description=control.label
    )
    image = widgets.Image(value=jpegs[control.start], format="jpeg", width=DISPLAY_WIDTH_PX)
    slider.observe(lambda change: image.set_trait("value", jpegs[change.new]), "value")
    return widgets.VBox([slider, image]).add_class("limit")


def _display_widget(lab: Lab, source: str) -> Locator:
    """Run `source` in the notebook's second cell, and return the widget that it displays."""
    lab.page.evaluate(f"text => {NOTEBOOK_PANEL}.model.cells.get(1).sharedModel.setSource(text)", source)
    lab.run_cell(1)
    container = lab.page.locator(".explorer, .limit")
    container.locator(".widget-image").wait_for()
    container.scroll_into_view_if_needed()
    return container


def _measure_latencies(handles: dict[Locator, Locator], slider: Slider, values: list[float]) -> list[float]:
    """Return the latency of each container's handle. They alternate, so that load affects them equally."""
    rng, latencies = np.random.default_rng(0), []
    key, step_count = "ArrowRight" if values[1] > values[0] else "ArrowLeft", len(values) - 1
    for _ in range(ceil(MIN_PRESS_COUNT / step_count)):
        for _ in range(step_count):
            for container, handle in handles.items():
                # Let the other page go idle, then press at a random phase of the 60 Hz display.
                time.sleep(0.02 + rng.random() / 60)
                latencies.append(measure_key_press(container, handle, key))
        for container, handle in handles.items():
            container.evaluate(WATCH_IMAGE_JS)
            index = list(slider.values).index(slider.start)
            handle.evaluate("(handle, index) => handle.closest('.noUi-target').noUiSlider.set(index)", index)
            container.page.evaluate("window.imageShown")
    # Latencies cluster one display frame apart, so their median would jump between clusters.
    return trim_mean(np.reshape(latencies, (-1, len(handles))), 0.2).tolist()


def _time_explorer(labs: list[Lab], name: str, prefetch: bool = True) -> Iterator[tuple[str, float, float]]:
    """Yield (label, latency, limit) for each slider of `explorers.<name>()`."""
    explorer_container = _display_widget(labs[0], f"add_cache_reset(explorers.{name}(), {prefetch})")
    explorer = getattr(explorers, name)()
    for key, slider in explorer.get_sliders().items():
        limit_container = _display_widget(labs[1], f"create_limit(explorers.{name}(), {key!r})")
        handles = {
            container: container.locator(".widget-slider", has_text=slider.label).locator(".noUi-handle")
            for container in (explorer_container, limit_container)
        }
        latency, limit = _measure_latencies(handles, slider, [*_render_timed_frames(explorer, key)])
        yield slider.label, latency, limit


def _print_latency(name: str, label: str, latency: float, limit: float) -> None:
    print_row(f"`{name}`", label, f"{limit:.0f} ms", f"{latency:.0f} ms", f"{latency / limit:.2f}")


def run_benchmark(names: Sequence[str] = EXPLORER_NAMES) -> None:
    """Print each slider's latency beside its limit. Each of the two has its own page and kernel."""
    ratios = []
    with tempfile.TemporaryDirectory() as directory, open_jupyterlab(Path(directory)) as first_lab:
        labs = [first_lab, first_lab.open_new_window()]
        for lab in labs:
            lab.run_new_notebook(SETUP_SOURCE, "pass")
        list(_time_explorer(labs, "weights"))  # warm-up: a new page is slow at first
        print_header("Explorer", "Slider", "Limit", "Ours", "Ours ÷ limit")
        for name in names:
            for label, latency, limit in _time_explorer(labs, name):
                ratios.append(latency / limit)
                _print_latency(name, label, latency, limit)
        # A jump, a first move or a fast drag finds no prefetched frame.
        print_header("Explorer", "Slider", "Limit", "Ours, with no prefetch", "Ours ÷ limit")
        for name in (name for name in names if getattr(explorers, name)().prefetch):
            for label, latency, limit in _time_explorer(labs, name, prefetch=False):
                _print_latency(name, label, latency, limit)
    print_header("Sliders", f"Within {GOAL_RATIO} times the limit", "Median ratio", "Largest ratio")
    within_goal_count = sum(ratio <= GOAL_RATIO for ratio in ratios)
    print_row(len(ratios), within_goal_count, f"{np.median(ratios):.2f}", f"{max(ratios):.2f}")


def run_endurance_benchmark() -> None:
    """Print how the experiment's slider for p behaves during 1,000 mouse moves, in four situations."""
    print_header(
        "Situation",
        "Pictures shown",
        "Last picture after release",
        "Right picture",
        "Kernel memory, before and after",
    )
    with tempfile.TemporaryDirectory() as directory, open_jupyterlab(Path(directory)) as lab:
        busy_loop = "import time\nend = time.time() + seconds\nwhile time.time() < end:\n    sum(range(1000))"
        lab.run_new_notebook(
            "from helpers import explorers\nseconds = 0", "explorers.experiment()", busy_loop, "seconds = 40"
        )
        [kernel] = psutil.Process(lab.server.pid).children()

        def rerun_explorer_cell() -> None:
            for _ in range(50):
                lab.run_cell(1)
            time.sleep(1)

        def start_busy_cell() -> None:
            lab.run_cell(1)  # or the drag would end on the value that the previous drag left
            lab.run_cell(2, wait=False)

        for situation, prepare in {
            "1,000 moves": lambda: None,
            "50 runs of the cell, then 1,000 moves": rerun_explorer_cell,
            "50 more runs, then 1,000 moves": rerun_explorer_cell,
            "1,000 moves while a cell computes": start_busy_cell,
        }.items():
            megabytes_before = kernel.memory_info().rss / 1e6
            prepare()
            latency, image_count, is_current = measure_drag(lab, 1_000)
            memory = f"{megabytes_before:.0f} → {kernel.memory_info().rss / 1e6:.0f} MB"
            print_row(situation, image_count, f"{latency:.0f} ms", "yes" if is_current else "NO", memory)
