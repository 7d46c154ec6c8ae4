"""Time *Run All Cells* on each notebook, in JupyterLab."""

import shutil
import tempfile
import time
from pathlib import Path

from ..browser import open_jupyterlab
from ..build import list_worked_notebooks, read_notebook
from .timing import print_header, print_row


def run_benchmark() -> None:
    print_header("Notebook", "Run All")
    with tempfile.TemporaryDirectory() as directory, open_jupyterlab(Path(directory)) as lab:
        for path in list_worked_notebooks():
            title = read_notebook(path).cells[0].source.splitlines()[0].lstrip("# ")
            shutil.copy(path, directory)
            lab.open_notebook(path.name)
            start = time.perf_counter()
            lab.run_all_cells()
            print_row(title, f"{time.perf_counter() - start:.1f} s")
            lab.shutdown_kernel()
