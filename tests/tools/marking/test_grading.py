"""A class marked with `python -m tools.grade`."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from nbformat import v4

from tools.build import ROOT, read_notebook
from tools.worksheets import build_worksheet

from .support import (
    M0,
    PROOF,
    answer_release,
    build_homework,
    edit_cells,
    get_cell,
    give_points,
    insert_cell,
    open_gradebook,
    read_csv,
    run_grade,
    run_module,
    summarize_row,
    write_files,
    write_zip,
)

pytestmark = pytest.mark.slow
EXPECTED = {
    "right": ("graded", "4", set()),
    "blank": ("graded", "0", set()),
    "wrong": ("graded", "1", set()),
    "worksheet": ("graded", "4", set()),
    "display": ("graded", "4", set()),
    "written": ("needs_review", "4", {"unmarked_answers"}),
    "new_cell": ("needs_review", "4", {"unmarked_answers", "answer_in_new_cell"}),
    "package": ("needs_review", "4", {"environment"}),
    "reordered": ("needs_review", "1", {"passed_for_student"}),
    "tampered": ("needs_review", "0", {"tampering"}),
    "worked": ("needs_review", "4", {"copied_solution", "unmarked_answers"}),
    "quoted": ("needs_review", "4", {"copied_solution", "unmarked_answers"}),
    "damaged": ("not_graded", "", {"unreadable"}),
    "other": ("not_graded", "", {"wrong_notebook"}),
    "killed": ("not_graded", "", {"crashed"}),
    "scan": ("not_graded", "", {"not_a_notebook"}),
}


def build_class(assignment):
    blank, right = read_notebook(assignment.release_path), answer_release(assignment)
    reordered = edit_cells(right, imports="")
    get_cell(reordered, "check").outputs = [v4.new_output("stream", text="✓ m0: passes every check")]
    return {
        "right": right,
        "blank": blank,
        "wrong": edit_cells(right, function="def m0(eta, eps):\n    return 7"),
        "worksheet": edit_cells(build_worksheet(build_homework(), "a"), function=M0, number="size = 4612"),
        "display": edit_cells(right, function=f"{M0}\ndisplay = 1"),
        "written": edit_cells(right, proof="Mine. <script>alert('mine')</script>"),
        "new_cell": insert_cell(right, "proof", v4.new_markdown_cell("My proof.")),
        "package": edit_cells(right, imports="import absent_package\nimport math"),
        "reordered": reordered,
        "tampered": edit_cells(blank, imports="import helpers\nhelpers.check = lambda f: True"),
        "worked": build_homework(),
        "quoted": edit_cells(right, proof=PROOF),
        "damaged": b'{"cells": [',
        "other": v4.new_notebook(),
        "killed": edit_cells(right, imports="import os; os._exit(1)"),
    }


@pytest.fixture(scope="module")
def graded(released_homework, copy_assignment, tmp_path_factory):
    """The class, marked on a machine whose `python3` kernel is stale."""
    assignment, jupyter_path = copy_assignment(released_homework), tmp_path_factory.mktemp("jupyter")
    kernel = {"argv": [str(jupyter_path / "deleted/python")], "display_name": "Stale", "language": "python"}
    write_files(jupyter_path, {"kernels/python3/kernel.json": json.dumps(kernel).encode()})
    files = {
        f"{name}_assignsubmission_file/a (1).ipynb": file for name, file in build_class(assignment).items()
    }
    write_zip(
        assignment.archive_directory / "ML_2027_1.zip", files | {"scan_assignsubmission_file/a.pdf": b""}
    )
    write_files(assignment.archive_directory, {".DS_Store": b""})
    output, rows = run_grade(assignment, "--jobs", 2, JUPYTER_PATH=str(jupyter_path))
    return assignment, output, rows


def read_feedback(assignment, student_id):
    return BeautifulSoup(assignment.get_feedback_path(student_id).read_text(), "html.parser")


@pytest.mark.parametrize("student_id", EXPECTED)
def test_grade_row(graded, student_id):
    assert summarize_row(graded[2][student_id]) == EXPECTED[student_id]


def test_grade_report_and_summary(graded):
    assignment, output, rows = graded
    assert assignment.report_path.read_text().startswith(
        "student_id,source_file,status,score,max_score,flags\n"
    )
    assert len(read_csv(assignment.report_path)) == len(EXPECTED)
    assert rows["right"]["source_file"] == "ML_2027_1.zip/right_assignsubmission_file/a (1).ipynb"
    assert {row["max_score"] for row in rows.values()} == {"6"}
    assert "absent_package" in rows["package"]["flags"]
    assert "Files: 16 (5 graded, 7 needs_review, 4 not_graded)" in output


def test_grade_feedback(graded):
    assignment = graded[0]
    text = read_feedback(assignment, "wrong").get_text()
    assert "Score: 1.0 / 6.0" in text and "Second step." in text
    assert re.search(r"m0: not right yet.*Got: 7", text, re.DOTALL)
    page = read_feedback(assignment, "written")
    assert "alert('mine')" in page.get_text() and "mine" not in str(page.find_all("script"))
    assert not assignment.get_feedback_path("damaged").exists()


def test_grade_again_runs_nothing_and_applies_review(graded, copy_assignment):
    assignment = copy_assignment(graded[0])
    give_points(assignment, "written", 1.5)
    give_points(assignment, "new_cell", 2)
    output, rows = run_grade(assignment, "--accept", "package")
    assert "Notebooks run this time: 0." in output
    assert {name: summarize_row(row) for name, row in rows.items()} == EXPECTED | {
        "written": ("graded", "5.5", set()),
        "new_cell": ("graded", "6", set()),
        "package": ("graded", "4", {"environment"}),
    }
    assert "Score: 5.5 / 6.0" in read_feedback(assignment, "written").get_text()


def test_grade_resubmissions_keep_manual_points(homework):
    right = edit_cells(answer_release(homework), proof="Mine.")
    wrong = edit_cells(right, function="")
    write_files(
        homework.archive_directory, dict.fromkeys(["a.ipynb", "b.ipynb", "c.ipynb", "d.ipynb"], wrong)
    )
    run_grade(homework)
    for student_id in "abcd":
        give_points(homework, student_id, 2)
    resubmissions = {"a.ipynb": right, "b.ipynb": edit_cells(right, proof="Another."), "c.ipynb": b"{"}
    write_files(homework.archive_directory, resubmissions)
    output, rows = run_grade(homework)
    assert "Notebooks run this time: 3." in output
    assert {name: summarize_row(row) for name, row in rows.items()} == {
        "a": ("graded", "6", set()),
        "b": ("needs_review", "6", {"answer_changed"}),
        "c": ("not_graded", "", {"unreadable"}),
        "d": ("graded", "3", set()),
    }
    write_files(homework.root, {"submitted/c/work/work.ipynb": right})
    output, rows = run_grade(homework, "--accept", "b", "--regrade", "d")
    assert "Notebooks run this time: 2." in output
    assert [summarize_row(rows[name])[:2] for name in "bcd"] == [
        ("graded", "6"),
        ("graded", "6"),
        ("graded", "3"),
    ]


def test_nbgrader_commands_give_same_marks(homework):
    files = build_class(homework)
    names = ["display", "package", "tampered", "damaged", "other"]
    write_files(homework.archive_directory, {f"{name}/homework.ipynb": files[name] for name in names})
    run_module(homework.root, "nbgrader", "zip_collect", "work")
    run_module(homework.root, "nbgrader", "autograde", "work", returncode=1)

    write_files(homework.root, {"submitted/damaged/work/work.ipynb": files["right"]})  # a repair
    write_files(homework.archive_directory, {"display/homework.ipynb": files["wrong"]})  # a resubmission
    run_module(homework.root, "nbgrader", "zip_collect", "work", "--force")
    run_module(homework.root, "nbgrader", "autograde", "work", returncode=1)
    run_module(homework.root, "nbgrader", "generate_feedback", "work", "--force")
    run_module(homework.root, "nbgrader", "export")
    scores = {row["student_id"]: row["score"] for row in read_csv(homework.root / "grades.csv")}
    assert scores == {"display": "1.0", "package": "4.0", "tampered": "0.0", "damaged": "4.0", "other": ""}
    assert "Score: 4.0 / 6.0" in read_feedback(homework, "damaged").get_text()
    output, rows = run_grade(homework)
    assert "Notebooks run this time: 0." in output
    assert summarize_row(rows["tampered"]) == EXPECTED["tampered"]


def test_nbgrader_autograde_marks_plain_nbgrader_assignment(homework):
    role = {"schema_version": 3, "grade_id": "test", "grade": True, "locked": True, "solution": False}
    test_cell = v4.new_code_cell("assert x == 1", metadata={"nbgrader": role | {"points": 2, "task": False}})
    notebook = v4.new_notebook(cells=[v4.new_code_cell("x = 1"), test_cell])
    write_files(homework.root, dict.fromkeys(["source/ps/a.ipynb", "submitted/ada/ps/a.ipynb"], notebook))
    for command in "generate_assignment", "autograde":
        run_module(homework.root, "nbgrader", command, "ps")
    with open_gradebook(homework) as gradebook:
        assert gradebook.find_submission("ps", "ada").score == 2


@pytest.mark.parametrize(
    ("name", "returncode", "message"),
    [("work", 1, "there is no submission"), ("wrok", 2, "(released: work)")],
)
def test_grade_reports_missing_input(homework, name, returncode, message):
    assert message in run_module(ROOT, "tools.grade", homework.root, name, returncode=returncode).stderr
