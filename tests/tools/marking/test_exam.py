"""The example of private homework, with personal parameters."""

import contextlib
import io

import numpy as np
import pytest

from helpers.checker import NumberExercise, check_number
from tools.build import read_notebook
from tools.marking.private import find_student_id, list_reference_sources
from tools.marking.source import build_source, compute_total_points

from .support import EXAM_PATH, answer_release, edit_cells, run_grade, summarize_row, write_files

EXAM = read_notebook(EXAM_PATH)
NUMBER_NAMES = {
    cell.id: cell.metadata.worksheet.split()[0] for cell in EXAM.cells if "worksheet" in cell.metadata
}


def solve_exam(student_id):
    namespace = {}
    with contextlib.redirect_stdout(io.StringIO()):
        exec("\n".join(list_reference_sources(EXAM, student_id)), namespace)
    return namespace


def test_exam_totals_twenty():
    assert compute_total_points(build_source(EXAM, "exam.ipynb")) == 20


def test_exam_worked_numbers_match_hidden_route_and_differ_between_students():
    students = [solve_exam(f"s{index}") for index in range(60)]
    for student in students:
        assert 0 < student["a"] < student["a"] + student["b"] < 1 and student["probabilities"].min() > 0
    for name in NUMBER_NAMES.values():
        assert isinstance(students[0][name.upper()], NumberExercise)
        accepted = np.array(
            [[bool(check_number(a[name.upper()], b[name])) for a in students] for b in students]
        )
        assert accepted.diagonal().all(), name
        assert accepted[~np.eye(len(students), dtype=bool)].mean() < 0.05, name


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('student_id = " AB 12"', "ab12"),
        ("student_id = 12", "12"),
        ('student_id = ""', None),
        ("student_id = 012", None),
    ],
)
def test_find_student_id(source, expected):
    assert find_student_id(edit_cells(EXAM, **{"student-id": source})) == expected


@pytest.mark.slow
def test_grade_derives_expected_numbers_from_id(released_exam, copy_assignment):
    assignment = copy_assignment(released_exam)
    computed, solved = answer_release(assignment), solve_exam("ada")
    typed = edit_cells(
        computed, **{key: f"{name} = {solved[name]:.6g}" for key, name in NUMBER_NAMES.items()}
    )

    def sign(notebook, student_id, **sources):
        return edit_cells(notebook, **{"student-id": f"student_id = {student_id!r}"}, **sources)

    parameters = next(cell.source for cell in computed.cells if cell.id == "parameters")
    files = {
        "ada": sign(typed, "ADA "),
        "friend": sign(typed, "friend"),
        "forger": sign(computed, "forger", parameters=parameters.replace("(student_id,", "('ada',")),
        "twin1": sign(computed, "twin"),
        "twin2": sign(computed, "Twin"),
        "anonymous": computed,
        "blank": sign(read_notebook(assignment.release_path), "blank"),
        "example": sign(
            computed, "e", **{"q6-answer": "def strip_votes(X1, Y, p): return np.array([-1, 1, 1])"}
        ),
    }
    write_files(assignment.archive_directory, {f"{name}.ipynb": file for name, file in files.items()})
    _, rows = run_grade(assignment)
    assert {name: summarize_row(row) for name, row in rows.items()} == {
        "ada": ("graded", "13", set()),
        "friend": ("graded", "5", set()),  # the two functions
        "forger": ("graded", "5", set()),
        "twin1": ("needs_review", "13", {"shared_id"}),
        "twin2": ("needs_review", "13", {"shared_id"}),
        "anonymous": ("needs_review", "5", {"missing_id"}),
        "blank": ("graded", "0", set()),
        "example": ("graded", "9", set()),
    }
    assert "count_strip_by_strip" not in assignment.get_feedback_path("example").read_text()
