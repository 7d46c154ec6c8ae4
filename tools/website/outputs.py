"""Convert a cell's figures and explorers to HTML, and write the files that this HTML refers to."""

import base64
import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode
from PIL import Image

from helpers.drawing.style import DPI

from .cache import compute_digest
from .capture import NARROW_PNG_MIME_TYPE
from .execution import get_pickled_explorer
from .frames import KEYFRAME_SUFFIX, OVERLAY_SUFFIX, FrameSet
from .images import convert_to_lossless_webp
from .slider_steps import format_labels
from .templating import render_template

FIGURE_DIRECTORY, FRAME_DIRECTORY = "_figures", "_frames"
WIDE_PX_PER_INCH, NARROW_PX_PER_INCH = 110, 95
MIN_PX_PER_INCH = 72  # below this, 10-point text is under 10 px high
PAGE_PADDING_PX = 64  # on a small screen, the viewport's width less the column's, inside a fold


def _describe_controls(frame_set: FrameSet) -> list[dict[str, Any]]:
    """Return the controls that have several steps. A state's index is the sum of step index × stride."""
    controls, stride = [], 1
    for name, control in frame_set.explorer.controls.items():
        values = frame_set.steps[name]
        if len(values) > 1:
            controls.append({
                "name": name,
                "kind": type(control).__name__,
                "label": control.label,
                "labels": format_labels(control, values),
                "initialIndex": values.index(control.start),
                "stride": stride,
            })  # fmt: skip
        stride *= len(values)
    return controls


def _copy_frames(frame_set: FrameSet, keyframe_interval: int, directory: Path) -> None:
    directory.mkdir(parents=True)
    for index, state in enumerate(frame_set.list_states()):
        shutil.copyfile(frame_set.get_cache_path(state, OVERLAY_SUFFIX), directory / f"{index}.webp")
        if index % keyframe_interval == 0:
            keyframe_path = frame_set.get_cache_path(frame_set.get_keyframe_state(state), KEYFRAME_SUFFIX)
            shutil.copyfile(keyframe_path, directory / f"key{index // keyframe_interval}.webp")
    # A script, because a page opened from `file:` cannot fetch JSON.
    script = f"document.currentScript.captions = {json.dumps(frame_set.read_captions(), ensure_ascii=False)};"
    (directory / "captions.js").write_text(script)


@dataclass(frozen=True)
class OutputConverter:
    site_directory: Path
    frame_sets: dict[bytes, FrameSet]

    def _write_figure(self, encoded_png: str, root_url: str, scale: float) -> dict[str, Any]:
        """Return the image's URL, and its size in CSS pixels at `scale`."""
        path = self.site_directory / FIGURE_DIRECTORY / f"{compute_digest(encoded_png)}.webp"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(convert_to_lossless_webp(base64.b64decode(encoded_png)))
        with Image.open(path) as image:
            width, height = (round(length * scale) for length in image.size)
        return {"url": f"{root_url}{FIGURE_DIRECTORY}/{path.name}", "width": width, "height": height}

    def _convert_figure(self, cell: NotebookNode, data: NotebookNode, root_url: str) -> str:
        alt = " ".join(cell.metadata.get("alt", data.get("text/plain", "")).split())
        if NARROW_PNG_MIME_TYPE not in data:  # an image that matplotlib did not draw
            image = self._write_figure(data["image/png"], root_url, scale=1)
            return render_template("figure.html", wide=image, narrow=None, alt=alt)
        wide = self._write_figure(data["image/png"], root_url, WIDE_PX_PER_INCH / DPI)
        narrow = self._write_figure(data[NARROW_PNG_MIME_TYPE], root_url, NARROW_PX_PER_INCH / DPI)
        breakpoint_px = round(wide["width"] * MIN_PX_PER_INCH / WIDE_PX_PER_INCH) + PAGE_PADDING_PX
        return render_template("figure.html", wide=wide, narrow=narrow, breakpoint_px=breakpoint_px, alt=alt)

    def _convert_explorer(self, frame_set: FrameSet, root_url: str) -> str:
        # New content gets a new URL, so that no browser shows a cached image under a new caption.
        name = f"{FRAME_DIRECTORY}/{compute_digest(frame_set.cache_directory.parts[-2:], frame_set.steps)}"
        keyframe_interval = len(next(iter(frame_set.steps.values()), [None]))
        if not (self.site_directory / name).exists():
            _copy_frames(frame_set, keyframe_interval, self.site_directory / name)
        explorer = frame_set.explorer
        initial_index = frame_set.list_states().index(explorer.get_initial_values())
        keyframe_name = f"{name}/key{initial_index // keyframe_interval}.webp"
        with Image.open(self.site_directory / keyframe_name) as keyframe:
            size = keyframe.size
        return render_template(
            "explorer.html",
            explorer=explorer,
            controls=_describe_controls(frame_set),
            frames_url=root_url + name,
            keyframe_url=root_url + keyframe_name,
            keyframe_interval=keyframe_interval,
            caption=frame_set.read_captions()[initial_index],
            size=size,
        )

    def convert_output(self, cell: NotebookNode, output: NotebookNode, root_url: str) -> NotebookNode:
        """Return `output` as the page shows it. `root_url` leads from the page to the site's root."""
        if pickled_explorer := get_pickled_explorer(output):
            html = self._convert_explorer(self.frame_sets[pickled_explorer], root_url)
        elif "image/png" in output.get("data", {}):
            html = self._convert_figure(cell, output.data, root_url)
        else:
            return output
        return nbformat.v4.new_output("display_data", {"text/html": html})
