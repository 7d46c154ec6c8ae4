"""Constants and functions shared by the command's tests."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import nbformat

from helpers._cli.course import get_course_root

ROOT = get_course_root()
COMMAND = sys.executable, "-c", "from helpers.command import main; main()"
START, EXPERIMENT = (Path("notebooks", name) for name in ("00_start_here.ipynb", "07_experiment_1.ipynb"))
START_WORKSHEET, WORKSHEET = (Path("notebooks", "worksheets", path.name) for path in (START, EXPERIMENT))
PAGE = Path("docs", "notation.md")


def list_visible_files(directory):
    return sorted(path.relative_to(directory) for path in directory.rglob("[!.]*") if path.is_file())


def read_all_files(directory):
    return {path.relative_to(directory): path.read_bytes() for path in directory.rglob("*") if path.is_file()}


def is_same_file(first_directory, second_directory, path):
    return (first_directory / path).read_bytes() == (second_directory / path).read_bytes()


@contextmanager
def edit_notebook(path):
    notebook = nbformat.read(path, 4)
    yield notebook
    nbformat.write(notebook, path)


def append_text(path, text=" Corrected."):
    with edit_notebook(path) as notebook:
        notebook.cells[0].source += text


def simulate_run_and_save(path):
    """Save `path` with what JupyterLab, Colab, PyCharm and the timing extensions add to a notebook."""
    with edit_notebook(path) as notebook:
        notebook.metadata.update(language_info={"name": "python"}, widgets={}, colab={"provenance": []})
        for cell in notebook.cells:
            cell.metadata.update(id="x1", colab={"height": 3}, pycharm={"name": "#%%\n"}, editable=True)
            cell.metadata.setdefault("tags", [])
            cell.metadata.setdefault("slideshow", {"slide_type": ""})
            if cell.cell_type == "code":
                cell.metadata.update(ExecuteTime={"end_time": "0"}, execution={}, outputId="y", scrolled=True)
                cell.update(execution_count=5, outputs=[nbformat.v4.new_output("stream", text="mine")])
        notebook.cells.append(nbformat.v4.new_code_cell())  # Shift+Enter on the last cell


def run_process(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
