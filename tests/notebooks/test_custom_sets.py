"""Run notebooks 06 to 08 with a student's own set in place of the default."""

import re

import pytest

import helpers
from tools.build import NOTEBOOK_DIRECTORY, execute_worked_notebook
from tools.execution import execute_notebook

from .notebook_code import read_worked_notebook, read_worksheet

pytestmark = pytest.mark.slow


def collect_output_text(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    return "\n".join(output.get("text") or output.data.get("text/plain", "") for output in outputs)


def replace_set(notebook, literal):
    """Return `notebook` with its one assignment to `g, s` replaced by `g, s, a = literal`."""
    pattern, replacement_count = r"(?m)^g, s(, a)? = (helpers.example_set\(\)|\[\[.*)", 0
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.source, count = re.subn(pattern, f"g, s, a = {literal}", cell.source)
            replacement_count += count
    assert replacement_count == 1
    return notebook


@pytest.mark.parametrize("number", ["06", "07", "08"])
@pytest.mark.parametrize("width", [0.4, 5, 0.01], ids=["large", "full", "tiny"])
def test_notebook_runs_with_extreme_set(number, width):
    notebook = replace_set(read_worked_notebook(number), f"[[0.45, 0.5]], [{width}], {width}")
    text = collect_output_text(execute_worked_notebook(notebook))
    assert not re.search(r"\bnan\b", text)
    assert ("Choose another set" in text) == (number == "07" and width != 0.4)


def test_worksheet_07_passes_pasted_set_to_explorers():
    literal = "[[0.3, 0.6], [0.7, 0.4]], [0.1, 0.12], 0.15"
    worksheet = replace_set(read_worksheet("07"), literal)
    [answer_cell] = [cell for cell in worksheet.cells if "# centres, widths = ensalea" in cell.source]
    answer_cell.source = "g, s = helpers.ensalea(4, 0.3, 1)"  # the pasted set must override this one
    text = collect_output_text(execute_notebook(worksheet, NOTEBOOK_DIRECTORY))
    best_risk = helpers.best_risk(helpers.shares([[0.3, 0.6], [0.7, 0.4]], [0.1, 0.12], 10))
    assert f"g, s, a = {literal}" in text
    assert "n = 2, a = 0.15" in text
    assert f"this grid {best_risk:.3f}" in text
