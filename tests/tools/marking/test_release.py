import re

import nbformat
import pytest

from tools.build import ROOT, list_worked_notebooks, read_notebook
from tools.marking.layout import Assignment
from tools.marking.release import write_course
from tools.marking.source import compute_total_points
from tools.worksheets import build_worksheet, is_answer

from .support import (
    EXAM_PATH,
    answer_release,
    build_homework,
    edit_cells,
    get_cell,
    run_grade,
    run_module,
    summarize_row,
    write_files,
)


def test_write_course_writes_nothing_if_one_notebook_is_invalid(tmp_path):
    write_files(tmp_path, {"good.ipynb": build_homework(), "bad.ipynb": b'{"cells": ['})
    with pytest.raises(ValueError, match="bad.ipynb: not a valid notebook"):
        write_course(tmp_path / "course", [tmp_path / "good.ipynb", tmp_path / "bad.ipynb"])
    assert not (tmp_path / "course").exists()


def test_write_course_updates_only_untouched_files(tmp_path):
    root, names = tmp_path / "course", ["edited", "submitted", "downloaded", "untouched"]

    def generate(points):
        write_files(tmp_path, {f"{name}.ipynb": build_homework(proof=points) for name in names})
        write_course(root, [tmp_path / f"{name}.ipynb" for name in names])
        return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}

    generate(1)
    own_files = ["source/edited/edited.ipynb", "nbgrader_config.py", "gradebook.db"]
    own_files += ["submitted/ada/submitted/a", "downloaded/downloaded/archive/a.zip"]
    write_files(root, dict.fromkeys(own_files, b"mine"))
    before, after = generate(1), generate(5)
    assert {path.name for path in after if after[path] != before[path]} == {
        "untouched.ipynb",
        ".generated.json",
    }
    assert sum(content == b"mine" for content in after.values()) == len(own_files)
    assert compute_total_points(read_notebook(root / "source/untouched/untouched.ipynb")) == 7


@pytest.mark.parametrize(("points", "is_updated"), [(1, True), (2, False)])
def test_write_course_updates_hidden_cells_unless_points_changed(points, is_updated, tmp_path):
    assignment, worked = Assignment(tmp_path / "course", "exam"), read_notebook(EXAM_PATH)
    write_course(assignment.root, [EXAM_PATH])
    write_files(assignment.archive_directory, {"ada.ipynb": b""})
    get_cell(worked, "q1-hidden").source += "  # corrected"
    get_cell(worked, "q1-check").metadata.points = points
    nbformat.write(worked, tmp_path / "exam.ipynb")
    write_course(assignment.root, [tmp_path / "exam.ipynb"])
    assert ("# corrected" in assignment.private_path.read_text()) is is_updated


@pytest.mark.slow
def test_assign_reports_file_in_place_of_directory(tmp_path):
    (tmp_path / "file").touch()
    result = run_module(ROOT, "tools.assign", tmp_path / "file", returncode=1)
    assert result.stderr.startswith("Cannot write the course in")


def remove_answer_tag(worked):
    get_cell(worked, "q1-answer").metadata = {}
    return worked


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (remove_answer_tag, "students would see an answer"),
        (lambda worked: edit_cells(worked, **{"q1-answer": "bayes_risk = 0.9"}), "bayes_risk.*fails"),
        (lambda worked: edit_cells(worked, **{"q1-hidden": "1 / 0"}), "raised ZeroDivisionError"),
    ],
)
def test_write_course_refuses_to_release_faulty_notebook(edit, message, tmp_path):
    nbformat.write(edit(read_notebook(EXAM_PATH)), tmp_path / "exam.ipynb")
    with pytest.raises(ValueError, match=message):
        write_course(tmp_path / "course", [tmp_path / "exam.ipynb"], release=True)
    assert not (tmp_path / "course").exists()


@pytest.fixture(scope="module")
def course_root(tmp_path_factory):
    root = tmp_path_factory.mktemp("whole course").resolve()
    run_module(ROOT, "tools.assign", root)
    run_module(root, "nbgrader", "generate_assignment", "*")
    return root


@pytest.mark.slow
@pytest.mark.parametrize("path", list_worked_notebooks()[1:], ids=lambda path: path.stem)
def test_release_holds_no_answer_or_file_link(path, course_root):
    worksheet = {cell.id: cell.source for cell in build_worksheet(read_notebook(path), path.name).cells}
    for cell in read_notebook(Assignment(course_root, path.stem).release_path).cells:
        assert not cell.get("outputs") and "to-worked" not in cell.metadata.get("tags", [])
        assert "worksheet" not in cell.metadata
        if is_answer(cell):
            assert cell.source.strip() == worksheet[cell.id].strip()
        elif cell.id not in worksheet:
            assert re.fullmatch(r"\*[\d.]+ points?, marked by hand\.\*\s*", cell.source)
        if cell.cell_type == "markdown":
            assert not re.search(r"\]\((?!https?:|#)", re.sub(r"(\$\$?)[^$]+\1", "", cell.source)), (
                cell.source
            )


@pytest.mark.slow
@pytest.mark.parametrize("path", list_worked_notebooks()[1:], ids=lambda path: path.stem)
def test_worked_code_earns_every_automatic_point_with_no_flag(path, course_root):
    assignment = Assignment(course_root, path.stem)
    notebook = answer_release(assignment)
    write_files(assignment.archive_directory, {"ada.ipynb": notebook})
    _, score, flags = summarize_row(run_grade(assignment)[1]["ada"])
    roles = [cell.metadata.get("nbgrader", {}) for cell in notebook.cells]
    assert float(score) == sum(role.get("points", 0) for role in roles if role.get("locked"))
    assert flags <= {"unmarked_answers"}
    executed = read_notebook(assignment.get_notebook_path("ada", "autograded"))
    assert not [output for cell in executed.cells for output in cell.get("outputs", []) if "ename" in output]
