import io
import tarfile

import pytest
from nbformat import v4

from tools.marking.collection import collect_submissions
from tools.marking.layout import Assignment
from tools.marking.source import build_source

from .support import build_homework, edit_cells, serialize, write_files, write_zip

RELEASE = build_source(build_homework(), "work.ipynb")
FIRST, SECOND = (serialize(edit_cells(RELEASE, proof=text)) for text in ["First.", "Second."])


@pytest.fixture
def assignment(tmp_path):
    write_files(tmp_path, {"release/work/work.ipynb": RELEASE})
    assignment = Assignment(tmp_path, "work")
    assignment.archive_directory.mkdir(parents=True)
    return assignment


def collect(assignment, files=None):
    """Add `files` to the download. Return (student_id, flag codes) for each source file."""
    write_files(assignment.archive_directory, files or {})
    manifest = collect_submissions(assignment)
    return {
        entry.source_file: (entry.student_id, *(flag.partition(":")[0] for flag in entry.flags))
        for entry in manifest.collected + manifest.skipped
    }


def read_submitted(assignment, student_id="ada"):
    return assignment.get_notebook_path(student_id).read_bytes()


@pytest.mark.parametrize(
    "name",
    [
        ".DS_Store",
        "Thumbs.db",
        "desktop.ini",
        "._a.zip",
        "__MACOSX/ada/._x",
        "ada/.ipynb_checkpoints/x.ipynb",
    ],
)
def test_collect_ignores_system_files(assignment, name):
    write_zip(
        assignment.archive_directory / "ML_2027_1_a.zip",
        {"ada/x.ipynb": FIRST, "bob.ipynb": SECOND, name: b""},
    )
    assert collect(assignment, {name: b""}) == {
        "ML_2027_1_a.zip/ada/x.ipynb": ("ada",),
        "ML_2027_1_a.zip/bob.ipynb": ("bob",),
    }


@pytest.mark.parametrize(
    "name", ["ada.ipynb.json", "ada.ipynb.txt", "ada.IPYNB", "ada.json", "ada.txt", "ada"]
)
def test_collect_recognizes_renamed_notebook(assignment, name):
    assert collect(assignment, {name: FIRST}) == {name: ("ada",)}
    assert read_submitted(assignment) == FIRST


@pytest.mark.parametrize("suffix", ["tar.gz", "tgz", "tar.bz2", "tar.xz", "tar"])
def test_collect_opens_tar_inside_zip(assignment, suffix, tmp_path):
    stream = io.BytesIO()
    compression = {"tgz": "gz", "tar": ""}.get(suffix, suffix[4:])
    write_files(tmp_path, {"work.ipynb": FIRST})
    with tarfile.open(fileobj=stream, mode=f"w:{compression}") as tar:
        tar.add(tmp_path / "work.ipynb", "./work.ipynb")
    write_zip(assignment.archive_directory / "download.zip", {f"ada.{suffix}": stream.getvalue()})
    assert collect(assignment) == {f"download.zip/ada.{suffix}/work.ipynb": ("ada",)}
    assert read_submitted(assignment) == FIRST


def test_collect_accounts_for_every_file(assignment, monkeypatch):
    monkeypatch.setattr("tools.marking.download.MAX_FILE_BYTES", 2 * len(FIRST))
    write_zip(assignment.archive_directory / "empty.zip", {})
    files = {"ada/work.ipynb": FIRST, "ada/proof.pdf": b"%PDF", "bob.zip": b"damaged", "cy.pdf": b"%PDF"}
    assert collect(assignment, files | {"di.ipynb": FIRST * 3}) == {
        "ada/work.ipynb": ("ada", "other_files"),
        "ada/proof.pdf": ("ada", "not_a_notebook"),
        "bob.zip": ("bob", "unreadable"),
        "cy.pdf": ("cy", "not_a_notebook"),
        "di.ipynb": ("di", "unreadable"),
        "empty.zip": ("empty", "unreadable"),
    }


def test_collect_gives_plain_id_to_matching_notebook(assignment):
    assert collect(assignment, {"ada/a.ipynb": v4.new_notebook(), "ada/work.ipynb": FIRST}) == {
        "ada/work.ipynb": ("ada", "other_files"),
        "ada/a.ipynb": ("ada-2", "other_files"),
    }


def test_collect_keeps_id_of_collected_file(assignment):
    collect(assignment, {"ada/work.ipynb": FIRST})
    assert collect(assignment, {"ada/work (1).ipynb": SECOND})["ada/work (1).ipynb"] == (
        "ada-2",
        "other_files",
    )
    assert read_submitted(assignment) == FIRST


@pytest.mark.parametrize("name", ["ada.ipynb", "ada (1).ipynb", "late/ada.ipynb", "Ada.ipynb.txt"])
def test_collect_replaces_resubmission_and_saves_old_file(assignment, name):
    collect(assignment, {"ada.ipynb": FIRST})
    write_files(assignment.root, {"autograded/ada/work/work.ipynb": FIRST})
    assert collect(assignment, {name: SECOND})[name][0] == "ada"
    assert read_submitted(assignment) == SECOND
    assert [path.read_bytes() for path in assignment.root.glob("downloaded/work/replaced/*")] == [FIRST]
    assert not (assignment.root / "autograded/ada/work").exists()


def test_collect_does_not_flag_identical_second_download(assignment):
    collect(assignment, {"ada.ipynb": FIRST})
    assert collect(assignment, {"late/ada.ipynb": FIRST}) == {
        "ada.ipynb": ("ada", "superseded"),
        "late/ada.ipynb": ("ada",),
    }


def test_collect_keeps_repaired_file_until_resubmission(assignment):
    collect(assignment, {"ada.ipynb": FIRST[:-9]})
    assignment.get_notebook_path("ada").write_bytes(FIRST)
    assert collect(assignment) == {"ada.ipynb": ("ada",)}
    assert read_submitted(assignment) == FIRST
    assert collect(assignment, {"ada.ipynb": SECOND}) == {"ada.ipynb": ("ada", "repair_conflict")}
    assert read_submitted(assignment) == SECOND
    assert [path.read_bytes() for path in assignment.root.glob("downloaded/work/replaced/*")] == [FIRST]


def test_collect_keeps_file_of_unknown_origin(assignment):
    write_files(
        assignment.root, {"submitted/ada/work/work.ipynb": FIRST, "submitted/bob/work/work.ipynb": b"x"}
    )
    for _ in range(2):
        assert collect(assignment, {"ada.ipynb": SECOND}) == {
            "ada.ipynb": ("ada", "repair_conflict"),
            "submitted/bob/work": ("bob",),
        }
    assert read_submitted(assignment) == FIRST
