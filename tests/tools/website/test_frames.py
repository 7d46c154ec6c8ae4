import io

import cloudpickle
import numpy as np
import pytest
from PIL import Image

from helpers import explorers
from helpers.explorers import Explorer, Slider
from tools.website.execution import ExplorerUse
from tools.website.frames import FRAME_WIDTH_PX, KEYFRAME_SUFFIX, OVERLAY_SUFFIX, render_frame_sets

from .custom_notebook import create_notebook, execute_and_render


def render_explorer(explorer, cache_directory, prose=""):
    use = ExplorerUse(cloudpickle.dumps(explorer), "", prose)
    (frame_set,) = render_frame_sets([use], cache_directory, preview=True).values()
    return frame_set


@pytest.mark.slow
def test_render_frame_sets_adds_values_until_captions_name_no_other(tmp_path):
    controls = {"k": Slider("count k", range(1, 100), 2)}
    explorer = Explorer("", controls, lambda *axes: None, lambda *axes, k: f"Try k = {3 * k}.")
    assert render_explorer(explorer, tmp_path, "Set $k$ to 50.").steps == {
        "k": [1, 2, 3, 6, 9, 18, 27, 50, 54, 81]
    }


@pytest.mark.slow
def test_render_frame_sets_leaves_no_line_of_keyframe_visible(tmp_path):
    frame_set = render_explorer(explorers.size_of_test(), tmp_path, "η = 0.001 or 0.3, and ε = 0.005 or 0.2")
    renderer = frame_set.explorer.create_renderer(width_px=FRAME_WIDTH_PX)
    for state in frame_set.list_states():
        keyframe_path = frame_set.get_cache_path(frame_set.get_keyframe_state(state), KEYFRAME_SUFFIX)
        keyframe, overlay = (
            Image.open(io.BytesIO(path.read_bytes())).convert("RGBA")
            for path in (keyframe_path, frame_set.get_cache_path(state, OVERLAY_SUFFIX))
        )
        actual = np.array(Image.alpha_composite(keyframe, overlay).convert("L"), float)
        expected = np.array(renderer.render_image(state)[0].convert("RGB").convert("L"), float)
        # The faintest line is 85 levels below white. Compression noise has mixed signs, and averages out.
        row_errors = np.lib.stride_tricks.sliding_window_view(expected - actual, 16, axis=1).mean(axis=-1)
        assert row_errors.max() < 30, state


@pytest.mark.slow
def test_render_frame_sets_reports_failing_state(tmp_path):
    explorer = Explorer(
        "Inverse", {"k": Slider("k", [0, 1], 1)}, lambda *axes: None, lambda *axes, k: f"{1 / k}"
    )
    with pytest.raises(ValueError, match=r"“Inverse” fails at \{'k': 0\}: ZeroDivisionError"):
        render_explorer(explorer, tmp_path)


def test_render_frame_sets_refuses_too_many_frames(tmp_path):
    explorer = Explorer("Large", {f"x{index}": Slider("x", [0, 1], 0) for index in range(14)}, print, print)
    with pytest.raises(ValueError, match="“Large” needs 16,384 frames, and the limit is 10,000"):
        render_explorer(explorer, tmp_path)


@pytest.mark.slow
def test_rebuild_executes_and_renders_only_what_changed(tmp_path):
    def count_written_files(**changes):
        before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.*")}
        execute_and_render(create_notebook(**changes), tmp_path)
        suffixes = [
            path.suffix for path in tmp_path.rglob("*.*") if before.get(path) != path.stat().st_mtime_ns
        ]
        return {"notebooks": suffixes.count(".json"), "frames": suffixes.count(".txt")}

    assert count_written_files() == {"notebooks": 1, "frames": 3}
    assert count_written_files(prose="# Other words") == {"notebooks": 0, "frames": 0}
    assert count_written_files(settings="height, start, unused = 6, 2, 0") == {"notebooks": 1, "frames": 0}
    assert count_written_files(settings="height, start = 7, 2") == {"notebooks": 1, "frames": 3}
