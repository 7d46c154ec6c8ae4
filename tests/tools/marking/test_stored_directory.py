"""A marking directory written by 533c958, with its commands.

Notebook 09 is marked there: Ada_1 has 4 automatic points and 1 by hand; Bob_2, whose damaged file was
repaired, has 3 and 0.5; cy/homework.ipynb has 4 and 1.5, under the name `homework`. Notebook 04 is released.
"""

import tarfile
from pathlib import Path

import pytest

from tools.build import ROOT, read_notebook
from tools.marking.layout import Assignment

from .support import (
    answer_release,
    edit_cells,
    open_gradebook,
    read_csv,
    run_grade,
    run_module,
    summarize_row,
    write_files,
    write_zip,
)

pytestmark = pytest.mark.slow
STORED_SCORES = {"Ada_1": "5", "Bob_2": "3.5", "homework": "5.5"}


@pytest.fixture
def stored(tmp_path):
    with tarfile.open(Path(__file__).with_name("marking_directory_533c958.tar.xz")) as tar:
        tar.extractall(tmp_path)
    return Assignment(tmp_path.resolve(), "09_why_the_grid_learns")


def list_manual_marks(assignment):
    with open_gradebook(assignment) as gradebook:
        notebooks = gradebook.notebook_submissions(assignment.name, assignment.name)
        grades = {grade.id: grade.manual_score for notebook in notebooks for grade in notebook.grades}
        comments = {note.id: note.manual_comment for notebook in notebooks for note in notebook.comments}
    return {key: value for key, value in (grades | comments).items() if value is not None}


def test_grade_keeps_stored_marks_comments_and_repair(stored):
    manual_marks, repaired = list_manual_marks(stored), stored.get_notebook_path("Bob_2").read_bytes()
    assert len(manual_marks) == 12
    for _ in range(2):
        _, rows = run_grade(stored)
        assert {name: rows[name]["score"] for name in STORED_SCORES} == STORED_SCORES
    assert list_manual_marks(stored) == manual_marks
    assert stored.get_notebook_path("Bob_2").read_bytes() == repaired
    assert "Justify the second step." in stored.get_feedback_path("Ada_1").read_text()
    assert all("uncertain_name" in rows[name]["flags"] for name in ["cy", "homework"])

    # Ada_1's mean_inverse_count overflows at a large n, which only today's checker tries.
    assert summarize_row(rows["Ada_1"]) == ("needs_review", "5", {"earlier_marks_kept"})
    _, rows = run_grade(stored, "--regrade", "Ada_1", "--accept", "Bob_2")
    assert summarize_row(rows["Ada_1"]) == ("graded", "4", set())
    assert summarize_row(rows["Bob_2"]) == ("graded", "3.5", {"earlier_marks_kept"})


def test_grade_marks_stored_release_with_edited_config(stored):
    assignment, config_path = Assignment(stored.root, "04_classification"), stored.root / "nbgrader_config.py"
    config = config_path.read_text().replace("STUDENT_PATTERNS = [", 'STUDENT_PATTERNS = [r"by-(\\w+)",')
    config_path.write_text(config)
    notebook = answer_release(assignment)
    run_module(ROOT, "tools.assign", stored.root)  # the source is now newer than the release
    write_files(assignment.archive_directory, {"work-by-ada.ipynb": notebook})
    output, rows = run_grade(assignment)
    roles = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells]
    assert (
        float(rows["ada"]["score"]) == sum(role.get("points", 0) for role in roles if role.get("locked")) > 0
    )
    assert config_path.read_text() == config and "from tools.marking.config import configure" in output


def test_nbgrader_commands_mark_resubmission_in_stored_directory(stored):
    run_module(ROOT, "tools.assign", stored.root)
    resubmission = edit_cells(
        read_notebook(stored.get_notebook_path("Ada_1")), **{"3286a802": "", "c9240d4a": ""}
    )
    write_zip(
        stored.archive_directory / "download.zip", {"Ada_1_assignsubmission_file/a.ipynb": resubmission}
    )
    for arguments in ["zip_collect", stored.name, "--force"], ["autograde", stored.name], ["export"]:
        run_module(stored.root, "nbgrader", *arguments)
    rows = [row for row in read_csv(stored.root / "grades.csv") if row["assignment"] == stored.name]
    scores = {row["student_id"]: float(row["score"]) for row in rows}
    assert [scores[name] for name in STORED_SCORES] == [3, 3.5, 5.5]
