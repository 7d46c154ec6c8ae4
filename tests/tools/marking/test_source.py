import pytest
from nbformat import v4

from helpers._cli.cells import has_tag
from tools.build import list_worked_notebooks, read_notebook
from tools.marking.source import build_source, compute_total_points

from .support import EXAM_PATH, PROOF, build_homework, edit_cells, get_cell


@pytest.mark.parametrize("number", ["06", "07", "09", "11"])
def test_build_source_long_assignments_total_twenty(number, monkeypatch):
    monkeypatch.setattr("tools.marking.source.DEFAULT_POINTS", 0)  # an instructor may add exercises
    [path] = [path for path in list_worked_notebooks() if path.name.startswith(number)]
    assert compute_total_points(build_source(read_notebook(path), path.name)) == 20


@pytest.mark.parametrize("path", list_worked_notebooks()[1:], ids=lambda path: path.stem)
def test_build_source_gives_points_but_none_to_quiz(path):
    source = build_source(read_notebook(path), path.name)
    assert compute_total_points(source) > 0
    assert not any(cell.metadata.nbgrader.grade for cell in source.cells if has_tag(cell, "quiz"))


@pytest.mark.parametrize(("points", "total"), [({}, 3), ({"proof": 2.5, "check": 3}, 6.5), ({"proof": 0}, 2)])
def test_build_source_defaults_to_one_point(points, total):
    source = build_source(build_homework(**points), "a.ipynb")
    assert compute_total_points(source) == total
    assert f"marked out of {total}." in source.cells[1].source


@pytest.mark.parametrize("points", ["2", -1, True, None, float("nan")])
def test_build_source_rejects_invalid_points(points):
    with pytest.raises(ValueError, match=r"points must be a number.*check\(m0\)"):
        build_source(build_homework(check=points), "a.ipynb")


def test_build_source_rejects_two_checks_in_one_cell():
    with pytest.raises(ValueError, match="alone in its cell"):
        build_source(edit_cells(build_homework(), check="check(m0)\ncheck(class_size)"), "a.ipynb")


def test_build_source_guide_holds_every_step():
    assert (
        f"{PROOF}\n\nSecond step."
        in get_cell(build_source(build_homework(), "a.ipynb"), "proof-guide").source
    )


def test_build_source_removes_only_file_links():
    source = build_source(build_homework(), "a.ipynb")
    assert get_cell(source, "title").source == "# Title\nBack, [web](https://example.org/a.html)"
    assert "$[0, 1](x)$" in get_cell(source, "question").source


def test_build_source_drops_attachments_outputs_and_widget_state():
    worked = build_homework()
    get_cell(worked, "proof").attachments = {"proof.png": {"image/png": "SECRET"}}
    get_cell(worked, "imports").outputs = [v4.new_output("stream", text="SECRET")]
    worked.metadata.widgets = {"state": "SECRET"}
    assert "SECRET" not in v4.writes(build_source(worked, "a.ipynb"))


@pytest.mark.parametrize(
    ("cell_id", "metadata", "message"),
    [
        ("q6-hidden", {}, "students would see STRIP_VOTES"),
        ("q6-check", {"points": 0}, "STRIP_VOTES is hidden"),
        ("q6-check", {"tags": ["hidden"]}, "must not be tagged hidden"),
        ("imports", {"tags": ["student-id"]}, "must hold only student_id"),
    ],
)
def test_build_source_rejects_wrong_private_tags(cell_id, metadata, message):
    worked = read_notebook(EXAM_PATH)
    get_cell(worked, cell_id).metadata = metadata
    with pytest.raises(ValueError, match=message):
        build_source(worked, "exam.ipynb")
