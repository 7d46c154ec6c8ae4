"""An instructor's own notebook, with an explorer that is written in a cell."""

from pathlib import Path

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.build import METADATA
from tools.website.execution import execute_notebooks, find_explorer_uses
from tools.website.frames import render_frame_sets

NOTEBOOK_PATH = Path("notebooks/custom.ipynb")
MARKUP = '</script><b title="x">&'
EXPLORER_SOURCE = f"""
from helpers import drawing
from helpers.explorers import Explorer, Slider

def backdrop(left, right):
    drawing.label(left, "x", "y", xlim=(0, 1), ylim=(0, 9))

def frame(left, right, k):
    drawing.curve(left, [0, 1], [0, height / k], "true")
    return f"{{height / k:g}}" + {MARKUP!r}

Explorer({MARKUP!r}, {{"k": Slider({MARKUP!r}, [1, 2, 3], start)}}, backdrop, frame)
"""


def create_notebook(prose="# Custom", settings="height, start = 6, 2"):
    cells = [new_markdown_cell(prose), new_code_cell(settings), new_code_cell(EXPLORER_SOURCE)]
    return new_notebook(cells=cells, metadata=METADATA)


def execute_and_render(notebook, root):
    """Return the executed notebook and its frame sets. The cache is under `root`."""
    (root / NOTEBOOK_PATH).parent.mkdir(exist_ok=True)
    executed = execute_notebooks({NOTEBOOK_PATH: notebook}, root, root / "cache")[NOTEBOOK_PATH]
    return executed, render_frame_sets(find_explorer_uses(executed), root / "cache")
