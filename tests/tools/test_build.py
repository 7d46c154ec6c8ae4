"""What `python -m tools.build` writes, and what it refuses to overwrite."""

import copy
import json

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat import v4

from helpers._cli.fingerprint import GENERATED_KEY
from tools import build
from tools.build import (
    BuildError,
    build_notebook,
    execute_worked_notebook,
    find_outdated_quotes,
    read_notebook,
)


@pytest.fixture
def notebook_path(tmp_path, monkeypatch):
    """A worked notebook that has been built once. No kernel is started."""
    monkeypatch.setattr(build, "execute_worked_notebook", copy.deepcopy)
    cells = [v4.new_markdown_cell("# Why?"), v4.new_markdown_cell("Because.", metadata={"tags": ["answer"]})]
    path = tmp_path / "12_more.ipynb"
    nbformat.write(v4.new_notebook(cells=cells), path)
    build_notebook(path, check=False)
    return path


@pytest.fixture
def worksheet_path(notebook_path):
    return notebook_path.parent / "worksheets" / notebook_path.name


def edit_json(path, edit):
    notebook = json.loads(path.read_bytes())
    edit(notebook)
    path.write_text(json.dumps(notebook))


def correct_title(notebook):
    notebook["cells"][0]["source"] = "# Why not?"


def write_answer(notebook):
    notebook["cells"][2]["source"] = "My answer."


def remove_fingerprint(notebook):
    del notebook["metadata"][GENERATED_KEY]


def test_build_notebook_updates_worksheet_that_was_only_opened(notebook_path, worksheet_path):
    edit_json(worksheet_path, lambda notebook: notebook["cells"][0]["metadata"].update(editable=True))
    edit_json(notebook_path, correct_title)
    with pytest.raises(BuildError, match="worksheets.*is stale"):
        build_notebook(notebook_path, check=True)
    build_notebook(notebook_path, check=False)
    assert read_notebook(worksheet_path).cells[0].source == "# Why not?"
    build_notebook(notebook_path, check=True)


@pytest.mark.parametrize("is_corrected", [False, True])
@pytest.mark.parametrize("has_fingerprint", [False, True])
def test_build_notebook_preserves_answered_worksheet(
    notebook_path, worksheet_path, has_fingerprint, is_corrected
):
    edit_json(worksheet_path, write_answer)
    if not has_fingerprint:
        edit_json(worksheet_path, remove_fingerprint)
    if is_corrected:
        edit_json(notebook_path, correct_title)
    answered_content = worksheet_path.read_bytes()
    with pytest.raises(BuildError, match="was not overwritten"):
        build_notebook(notebook_path, check=False)
    assert worksheet_path.read_bytes() == answered_content


def test_build_notebook_preserves_damaged_worksheet(notebook_path, worksheet_path):
    worksheet_path.write_text("<<<<<<< My answer, in a merge conflict")
    for check, message in [(False, "was not overwritten"), (True, "is stale")]:
        with pytest.raises(BuildError, match=message):
            build_notebook(notebook_path, check)
    assert "My answer" in worksheet_path.read_text()


def test_build_notebook_adds_fingerprint_to_identical_worksheet(notebook_path, worksheet_path):
    expected = worksheet_path.read_bytes()
    edit_json(worksheet_path, remove_fingerprint)
    build_notebook(notebook_path, check=False)
    assert worksheet_path.read_bytes() == expected


def test_build_notebook_preserves_save_made_during_execution(notebook_path, monkeypatch):
    def execute_and_save(notebook):
        edit_json(notebook_path, correct_title)
        return notebook

    monkeypatch.setattr(build, "execute_worked_notebook", execute_and_save)
    with pytest.raises(BuildError, match="saved during the build"):
        build_notebook(notebook_path, check=False)
    assert read_notebook(notebook_path).cells[0].source == "# Why not?"


def test_execute_worked_notebook_raises_on_failed_check():
    cell = v4.new_code_cell("from helpers import check\ndef class_size(p): return p\ncheck(class_size)")
    with pytest.raises(CellExecutionError, match="a check does not pass"):
        execute_worked_notebook(v4.new_notebook(cells=[cell]))


def test_find_outdated_quotes_when_output_changes():
    def make_notebook(output_text):
        cell = v4.new_code_cell(outputs=[v4.new_output("stream", text=output_text)])
        quote = v4.new_markdown_cell("About 3.", metadata={"tags": ["quotes-run"]})
        return v4.new_notebook(cells=[cell, quote, v4.new_markdown_cell("Always true.")])

    assert find_outdated_quotes(make_notebook("3"), make_notebook("3")) == []
    assert find_outdated_quotes(make_notebook("3"), make_notebook("4")) == ["About 3."]
