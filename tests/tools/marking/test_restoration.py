import copy
import json
import unicodedata

import nbformat
import pytest
from nbformat import v4

from tools.marking.flags import NotGradedError
from tools.marking.restoration import parse_submission, restore_notebook
from tools.marking.source import build_source
from tools.worksheets import build_worksheet

from .support import build_homework, edit_cells, get_cell, insert_cell, serialize

RELEASE = build_source(build_homework(), "work.ipynb")
ANSWERED = edit_cells(RELEASE, proof="Mine, déjà vu.", function="def m0(): pass")


def restore(submission):
    restoration = restore_notebook(parse_submission(serialize(submission)), RELEASE)
    nbformat.validate(restoration.notebook)
    return restoration


def list_sources(restoration):
    return [cell.source for cell in restoration.notebook.cells]


def save_without_ids(stored):
    for cell in stored["cells"]:
        del cell["id"]
    return json.dumps(stored | {"nbformat_minor": 0}).encode()


def save_without_metadata(stored):
    return json.dumps(stored | {"cells": [cell | {"metadata": None} for cell in stored["cells"]]}).encode()


@pytest.mark.parametrize(
    "save",
    [
        lambda stored: json.dumps(stored, ensure_ascii=False).encode("utf-8-sig"),
        lambda stored: json.dumps(stored, ensure_ascii=False).encode("utf-16"),
        lambda stored: json.dumps(stored).replace("\\n", "\\r\\n").encode(),
        save_without_ids,
        save_without_metadata,
    ],
)
def test_restore_notebook_ignores_how_file_was_saved(save):
    restoration = restore(save(json.loads(serialize(ANSWERED))))
    assert list_sources(restoration) == [cell.source for cell in ANSWERED.cells]
    assert restoration.blank_cell_ids == {"number"}


@pytest.mark.parametrize(
    "content", [b"", b'{"cells": [', b"[]", b'{"cells": [3]}', b"\xff\x00%PDF", b"<html>"]
)
def test_parse_submission_rejects_damaged_file(content):
    with pytest.raises(NotGradedError, match="^unreadable: not a valid notebook: ."):
        parse_submission(content)


def test_restore_notebook_rejects_other_notebook():
    with pytest.raises(NotGradedError, match="^wrong_notebook"):
        restore(v4.new_notebook(cells=[v4.new_code_cell("1")]))


def test_restore_notebook_restores_edited_deleted_and_copied_checks():
    submission = edit_cells(ANSWERED, check="pass")
    get_cell(submission, "check").metadata.tags = ["skip-execution"]
    submission.cells.remove(get_cell(submission, "check_number"))
    submission = insert_cell(submission, "question", copy.deepcopy(get_cell(submission, "question")))
    notebook = restore(submission).notebook
    assert [cell.source for cell in notebook.cells] == [cell.source for cell in ANSWERED.cells]
    assert get_cell(notebook, "check") == get_cell(RELEASE, "check")


def test_restore_notebook_prefers_edited_copy_of_answer():
    submission = insert_cell(ANSWERED, "proof-guide", copy.deepcopy(get_cell(RELEASE, "proof")))
    assert get_cell(restore(submission).notebook, "proof").source == "Mine, déjà vu."


@pytest.mark.parametrize(
    "submission",
    [
        insert_cell(RELEASE, "proof", v4.new_markdown_cell("My proof.")),
        insert_cell(RELEASE, "code", v4.new_raw_cell("My proof.")),
        insert_cell(RELEASE, "quiz", v4.new_markdown_cell("My proof.")),
        insert_cell(RELEASE, "proof-guide", v4.new_code_cell("# My proof.")),
        edit_cells(RELEASE, question=get_cell(RELEASE, "question").source + "\nMy proof."),
    ],
)
def test_restore_notebook_detects_answer_outside_its_cell(submission):
    restoration = restore(submission)
    assert restoration.misplaced_cell_ids == ["proof"]
    assert any("My proof." in source for source in list_sources(restoration))


@pytest.mark.parametrize(
    "submission",
    [
        RELEASE,
        edit_cells(RELEASE, compute=unicodedata.normalize("NFD", get_cell(RELEASE, "compute").source)),
        insert_cell(RELEASE, "proof", v4.new_markdown_cell(" ")),
        insert_cell(RELEASE, "quiz", v4.new_code_cell("print(1)")),
        edit_cells(build_worksheet(build_homework(), "work.ipynb"), proof=""),
    ],
)
def test_restore_notebook_leaves_blank_answer_blank(submission):
    restoration = restore(submission)
    assert "proof" in restoration.blank_cell_ids and not restoration.misplaced_cell_ids


def test_restore_notebook_keeps_html_as_text_and_keeps_picture():
    submission = edit_cells(RELEASE, proof="$a<b$<br><script>alert(1)</script><b onclick=x>")
    get_cell(submission, "proof").attachments = {"a.png": {"image/png": "AAAA", "text/html": "<script>"}}
    cell = get_cell(restore(submission).notebook, "proof")
    assert cell.source == "$a< b$<br>< script>alert(1)< /script>< b onclick=x>"
    assert cell.attachments == {"a.png": {"image/png": "AAAA"}}


def test_restore_notebook_replaces_link_to_missing_picture():
    submission = edit_cells(RELEASE, proof="![a](attachment:a.png) ![b](attachment:b.png)")
    get_cell(submission, "proof").attachments = {"a.png": {"image/png": "AAAA"}}
    source = get_cell(restore(submission).notebook, "proof").source
    assert source.startswith("![a](attachment:a.png) *(A picture is missing")
