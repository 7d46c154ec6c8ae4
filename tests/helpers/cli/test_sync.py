"""What a sync adds, what it updates, and what it preserves."""

import os

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_output

from helpers._cli import sync
from helpers._cli.course import list_course_files
from helpers._cli.manifest import MANIFEST_NAME
from helpers.command import main
from tools.build import serialize_worksheet

from .support import (
    EXPERIMENT,
    PAGE,
    START,
    START_WORKSHEET,
    WORKSHEET,
    append_text,
    edit_notebook,
    is_same_file,
    list_visible_files,
    read_all_files,
    simulate_run_and_save,
)

EDITS = {
    "code": lambda notebook: notebook.cells[1].update(source="2"),
    "space": lambda notebook: notebook.cells[1].update(source="1 "),
    "emptied": lambda notebook: notebook.cells[1].update(source=""),
    "added": lambda notebook: notebook.cells.append(new_markdown_cell("A note")),
    "deleted": lambda notebook: notebook.cells.pop(),
    "moved": lambda notebook: notebook.cells.reverse(),
    "type": lambda notebook: notebook.cells[0].update(cell_type="raw"),
    "attachment": lambda notebook: notebook.cells[0].update(attachments={"a.png": {"image/png": "AAAA"}}),
    "tag": lambda notebook: notebook.cells[0].metadata.update(tags=["mine"]),
    "points": lambda notebook: notebook.cells[0].metadata.update(points=2),
    "slide": lambda notebook: notebook.cells[0].metadata.update(slideshow={"slide_type": "skip"}),
}


def test_sync_adds_missing_file_and_does_not_report_edit(package, directory, run_copy):
    run_copy()
    (directory / EXPERIMENT).write_bytes(b"my work")
    (directory / PAGE).unlink()
    assert run_copy() == f"Added 1 file to {directory}\n"
    assert (directory / EXPERIMENT).read_bytes() == b"my work"
    assert list_visible_files(directory) == list_course_files(False)


def test_sync_updates_notebook_that_was_only_run(package, directory, run_copy):
    run_copy()
    simulate_run_and_save(directory / EXPERIMENT)
    (directory / PAGE).write_bytes(b"# Notation\r\n")
    saved = read_all_files(directory)
    run_copy()
    assert read_all_files(directory) == saved

    append_text(package / EXPERIMENT)
    (package / PAGE).write_text("Corrected")
    with edit_notebook(package / START) as notebook:
        notebook.cells[1].outputs = [new_output("stream", text="only an output is corrected")]
    output = run_copy()
    assert all(is_same_file(package, directory, path) for path in list_course_files(False))
    assert "Updated" in output and str(EXPERIMENT) in output and str(WORKSHEET) not in output
    assert (directory / "notebooks" / f".{EXPERIMENT.name}.previous").read_bytes() == saved[EXPERIMENT]


@pytest.mark.parametrize("edit_name", EDITS)
def test_sync_preserves_edited_notebook_and_reports_each_correction_once(
    package, directory, run_copy, edit_name
):
    run_copy()
    with edit_notebook(directory / EXPERIMENT) as notebook:
        EDITS[edit_name](notebook)
    edited_content = (directory / EXPERIMENT).read_bytes()
    for _ in range(2):
        assert EXPERIMENT.name not in run_copy()
        append_text(package / EXPERIMENT)
        output = run_copy()
        assert str(EXPERIMENT) in output and "rename yours" in output
        assert (directory / EXPERIMENT).read_bytes() == edited_content
    (directory / EXPERIMENT).rename(directory / "mine.ipynb")
    run_copy()
    assert is_same_file(package, directory, EXPERIMENT)


@pytest.mark.parametrize(
    "manifest", [None, b"", b"[]", b'{"version": "new"}', b"\xff", b'{"version": "0.2", "files": {"a": 1}}']
)
def test_sync_without_valid_manifest_preserves_files_that_differ(package, directory, run_copy, manifest):
    run_copy()
    (directory / MANIFEST_NAME).unlink()
    if manifest is not None:
        (directory / MANIFEST_NAME).write_bytes(manifest)
    append_text(package / EXPERIMENT)
    assert str(EXPERIMENT) in run_copy() and not is_same_file(package, directory, EXPERIMENT)
    append_text(package / START)  # this one matched the course, so the new manifest has its fingerprint
    run_copy()
    assert is_same_file(package, directory, START) and not is_same_file(package, directory, EXPERIMENT)


def test_sync_updates_old_version_saved_over_new_one(package, directory, run_copy):
    run_copy()
    old_content = (directory / EXPERIMENT).read_bytes()
    append_text(package / EXPERIMENT)
    run_copy()
    (directory / EXPERIMENT).write_bytes(old_content)
    run_copy()
    assert is_same_file(package, directory, EXPERIMENT)


def test_sync_preserves_answers_copied_from_clone(package, directory, run_copy):
    (package / "helpers").mkdir()
    (package / "helpers" / "command.py").touch()
    generated = serialize_worksheet(nbformat.read(package / EXPERIMENT, 4), EXPERIMENT.name)
    for path in (WORKSHEET, START_WORKSHEET):
        (package / path).write_bytes(generated)
    append_text(package / WORKSHEET, " My answer.")
    run_copy()

    append_text(package / EXPERIMENT)
    corrected = serialize_worksheet(nbformat.read(package / EXPERIMENT, 4), EXPERIMENT.name)
    for path in (WORKSHEET, START_WORKSHEET):  # git restore, then git pull
        (package / path).write_bytes(corrected)
    run_copy()
    assert "My answer." in (directory / WORKSHEET).read_text()
    assert is_same_file(package, directory, START_WORKSHEET)


def test_sync_changes_nothing_in_newer_directory(package, directory, run_copy, server_calls, capsys):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sync, "get_version", lambda: "99.0")
        run_copy()
    append_text(package / EXPERIMENT, " An old mistake.")
    before = read_all_files(directory)
    main([str(directory)])
    assert read_all_files(directory) == before and server_calls == [(directory, START)]
    assert "Upgrade the package to 99.0" in capsys.readouterr().out


@pytest.mark.skipif(os.name == "nt", reason="symbolic links need special rights on Windows")
def test_sync_preserves_links_and_read_only_files(package, directory, run_copy, tmp_path):
    run_copy()
    link_target = (directory / EXPERIMENT).rename(tmp_path / "elsewhere")
    (directory / EXPERIMENT).symlink_to(link_target)
    (directory / START).chmod(0o444)
    before = read_all_files(directory)
    for path in (START, EXPERIMENT):
        append_text(package / path)
    run_copy()
    assert (directory / EXPERIMENT).is_symlink()
    assert all((directory / path).read_bytes() == before[path] for path in (START, EXPERIMENT))

    link_target.unlink()
    with pytest.raises(SystemExit):
        run_copy()
    assert (directory / EXPERIMENT).is_symlink() and not link_target.exists()


def test_sync_reports_unreadable_file_and_continues(package, directory, run_copy, server_calls, capsys):
    run_copy()
    (directory / START).unlink()
    (directory / START).mkdir()  # not even root can read this as a file
    append_text(package / EXPERIMENT)
    main([str(directory)])
    assert f"{START}: " in capsys.readouterr().out
    assert is_same_file(package, directory, EXPERIMENT) and server_calls
    with pytest.raises(SystemExit, match="1"):
        run_copy()


@pytest.mark.parametrize("has_manifest", [True, False])
def test_worksheets_only_persists(package, directory, run_copy, server_calls, monkeypatch, has_manifest):
    run_copy("--worksheets-only")
    if not has_manifest:
        (directory / MANIFEST_NAME).unlink()
    assert "worksheets only" in run_copy()
    append_text(package / WORKSHEET)
    monkeypatch.chdir(directory / WORKSHEET.parent)
    main([])
    assert list_visible_files(directory) == list_course_files(True)
    assert server_calls == [(directory, START_WORKSHEET)]
    assert [cell.source for cell in nbformat.read(directory / WORKSHEET, 4).cells] == ["# A Corrected.", "1"]


@pytest.mark.parametrize("name", ["{}.ipynb", "{}-Copy1.ipynb", ".ipynb_checkpoints/{}-checkpoint.ipynb"])
def test_worksheets_only_rejects_directory_with_answers(package, directory, run_copy, name):
    worked_path = directory / "notebooks" / name.format(EXPERIMENT.stem)
    worked_path.parent.mkdir(parents=True)
    worked_path.touch()
    with pytest.raises(SystemExit, match=f"would leave the answers.*{worked_path.name}"):
        run_copy("--worksheets-only")
    assert list(read_all_files(directory)) == [worked_path.relative_to(directory)]
