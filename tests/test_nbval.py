"""What nbval collects and compares, with the root conftest.py and the package's plugin."""

import re
import shutil
import subprocess
import sys

import nbformat

from helpers.drawing.static_figure import NARROW_FIGURE_HTML
from tools.build import ROOT, list_worked_notebooks


def test_nbval_ignores_stray_notebook_and_embedded_pixels(tmp_path):
    shutil.copy(ROOT / "conftest.py", tmp_path)
    (tmp_path / "notebooks").mkdir()
    cells = []
    html = NARROW_FIGURE_HTML.format(css="", alt="a curve", webp="AAAA")
    for saved_html in html.replace("AAAA", "BBBB"), html.replace("a curve", "a line"):
        source = f"display({ {'text/html': html} }, raw=True)"
        output = nbformat.v4.new_output("display_data", {"text/html": saved_html})
        cells.append(nbformat.v4.new_code_cell(source, outputs=[output], execution_count=1))
    for name in list_worked_notebooks()[0].name, "Untitled.ipynb":
        nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "notebooks" / name)
    command = [sys.executable, "-m", "pytest", "-v", "--color=no", "--nbval", "--nbval-current-env"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"Cell \d (PASSED|FAILED)", report) == ["PASSED", "FAILED"], report
