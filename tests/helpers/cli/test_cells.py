import pytest
from nbformat import v4

from helpers._cli.cells import Check, find_checks, find_explorer_names, list_headings, remove_tagged_cells


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("explorers.bumps(g, s, a)", ["bumps"]),
        ("helpers.explorers.partition_2d()", ["partition_2d"]),
        ("%matplotlib inline\nshown = (explorers\n  .outlier ())\nshown", ["outlier"]),
        ("Explorer('A power.', {'k': explorers.Slider('k', [1, 2], 1)}, backdrop, frame)", ["Explorer"]),
        ("# explorers.bumps()\nprint('explorers.bumps()')", []),
        ("from helpers.explorers.engine import WIDGET_VIEW", []),
        ("my_explorers.bumps()", []),
        ("explorers.bumps(", []),
    ],
)
def test_find_explorer_names_in_code(source, expected):
    assert find_explorer_names(v4.new_code_cell(source)) == expected


def test_find_explorer_names_ignores_markdown():
    assert find_explorer_names(v4.new_markdown_cell("explorers.bumps()")) == []


def test_remove_tagged_cells_preserves_input():
    cells = [v4.new_code_cell("1", metadata={"tags": ["answer"]}), v4.new_code_cell("2")]
    notebook = v4.new_notebook(cells=cells)
    assert [cell.source for cell in remove_tagged_cells(notebook, "answer").cells] == ["2"]
    assert len(notebook.cells) == 2


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("check(m0)", [Check("m0", False)]),
        ("verdict = helpers.check_number(\n    'm0', size\n)", [Check("m0", True)]),
        ("check(spread, SPREAD)", [Check("spread", False)]),
        ("# check(m0)\nmodel.check(m0)\nrecheck(m0)\ncheck()", []),
    ],
)
def test_find_checks(source, expected):
    assert find_checks(v4.new_code_cell(source)) == expected


def test_list_headings_ignores_code_comments():
    cell = v4.new_markdown_cell("# Title\n\n```python\n# A comment\n```\n\n### Why?")
    assert list_headings(cell) == ["Title", "Why?"]
    assert list_headings(v4.new_code_cell("# A comment")) == []
