"""The worksheet generator, and the worksheets that it has written for the course."""

import re
from collections import Counter
from urllib.parse import unquote

import pytest
from nbformat import v4

from helpers._cli.cells import TEXT_PLACEHOLDER, Check, find_checks, has_tag, list_headings, make_anchor
from helpers.checker import Status
from helpers.checker.catalog import load_exercises, load_numbers
from tools.build import (
    NOTEBOOK_DIRECTORY,
    execute_worked_notebook,
    list_worked_notebooks,
    read_notebook,
    serialize_worksheet,
)
from tools.execution import execute_notebook
from tools.worksheets import CODE_PLACEHOLDER, build_worksheet, is_answer

for_each_notebook = pytest.mark.parametrize("path", list_worked_notebooks(), ids=lambda path: path.name[:2])
ANSWER = {"metadata": {"tags": ["answer"]}}


def read_worksheet(path):
    return read_notebook(NOTEBOOK_DIRECTORY / "worksheets" / path.name)


def join_sources(notebook):
    return "\n".join(cell.source for cell in notebook.cells)


def list_checks(notebook):
    return [check for cell in notebook.cells for check in find_checks(cell)]


def test_build_worksheet_replaces_answer_cells():
    image = {"proof.png": {"image/png": "AAAA"}}
    steps = [v4.new_markdown_cell(f"Step {number}.", attachments=image, **ANSWER) for number in (1, 2)]
    cells = [v4.new_markdown_cell("# Why?"), v4.new_code_cell("1 + 1", **ANSWER), *steps]
    worksheet = build_worksheet(v4.new_notebook(cells=cells), "12 more.ipynb")
    assert [cell.source for cell in filter(is_answer, worksheet.cells)] == [
        CODE_PLACEHOLDER,
        TEXT_PLACEHOLDER,
    ]
    assert not any("attachments" in cell for cell in worksheet.cells)
    assert "(../12%20more.ipynb#Why%3F)" in worksheet.cells[-1].source


@pytest.mark.parametrize("call", ["check(spread)", "check(spread, SPREAD)"])
def test_build_worksheet_keeps_signature_and_docstring_of_checked_function(call):
    header = 'def spread(x):\n    """The range of x."""\n'
    cells = [v4.new_code_cell(f"{header}    return max(x) - min(x)", **ANSWER), v4.new_code_cell(call)]
    stub = build_worksheet(v4.new_notebook(cells=cells), "a.ipynb").cells[0].source
    assert stub.startswith(f"{header}    raise NotImplementedError") and "max" not in stub


@for_each_notebook
def test_worksheet_is_up_to_date(path):
    expected = serialize_worksheet(read_notebook(path), path.name).decode()
    assert (NOTEBOOK_DIRECTORY / "worksheets" / path.name).read_text() == expected


@pytest.mark.slow
@for_each_notebook
def test_blank_worksheet_runs_with_every_check_unwritten(path):
    cells = execute_notebook(read_worksheet(path), NOTEBOOK_DIRECTORY).cells
    statuses = [cell.outputs[-1].metadata.verdict.status for cell in cells if find_checks(cell)]
    assert statuses == [Status.UNWRITTEN.name] * len(list_checks(read_notebook(path)))


@pytest.mark.slow
@for_each_notebook
def test_completed_worksheet_passes(path):
    """Only the checked answers are filled in: they must not need the other worked cells."""
    sources, worksheet = {cell.id: cell.source for cell in read_notebook(path).cells}, read_worksheet(path)
    for cell in worksheet.cells:
        if "raise NotImplementedError" in cell.source or "= ..." in cell.source:
            cell.source = sources[cell.id]
    outputs = [
        output for cell in execute_worked_notebook(worksheet).cells for output in cell.get("outputs", [])
    ]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


@for_each_notebook
def test_worksheet_contains_no_answer(path):
    worked, worksheet = read_notebook(path), read_worksheet(path)
    text = join_sources(worksheet)
    lesson = "\n".join(cell.source for cell in worked.cells if not is_answer(cell))
    assert not any(cell.get("outputs") for cell in worksheet.cells)
    assert "4612" not in text and "<summary>Answer" not in text
    assert text.count("<summary>Hint") == join_sources(worked).count("<summary>Hint")
    for cell in filter(is_answer, worked.cells):
        public_text = lesson + cell.metadata.get("worksheet", "")
        for line in map(str.strip, cell.source.splitlines()):
            if len(line) > 30 and not line.startswith(("def ", '"""')):
                assert line in public_text or line not in text


@for_each_notebook
def test_each_question_links_to_heading_of_worked_notebook(path):
    anchors = [make_anchor(heading) for cell in read_notebook(path).cells for heading in list_headings(cell)]
    needs_link = False
    for cell in read_worksheet(path).cells:
        if has_tag(cell, "to-worked") and needs_link:
            [anchor] = re.findall(rf"\]\(\.\./{path.name}#(.*)\)", cell.source)
            assert anchors.count(unquote(anchor)) == 1
            needs_link = False
        elif not has_tag(cell, "to-worked"):
            assert not re.search(r"\]\(\.\./\d", cell.source)
            assert not (needs_link and cell.cell_type == "markdown" and not is_answer(cell))
            needs_link |= is_answer(cell)
    assert not needs_link


def test_worksheet_07_defines_its_terms():
    text = join_sources(read_worksheet(NOTEBOOK_DIRECTORY / "07_experiment_1.ipynb"))
    for term in "underfits", "overfits", "approximation error", "estimation error":
        assert f"**{term}**" in text


def test_each_course_exercise_is_checked_once():
    counts = Counter(check for path in list_worked_notebooks() for check in list_checks(read_notebook(path)))
    exercises = [Check(name, False) for name in load_exercises()] + [
        Check(name, True) for name in load_numbers()
    ]
    assert [check for check in exercises if counts[check] != 1] == []
