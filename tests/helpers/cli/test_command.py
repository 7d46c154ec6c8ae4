"""Which directory and which notebook the command opens."""

import shutil

import nbformat
import pytest

from helpers._cli.course import list_course_files
from helpers._cli.version import get_version
from helpers.command import main

from .support import EXPERIMENT, ROOT, START, WORKSHEET, list_visible_files, read_all_files, run_process


@pytest.fixture
def clone(package, tmp_path):
    root = shutil.copytree(package, tmp_path / "clone")
    (root / "helpers").mkdir()
    (root / "helpers" / "command.py").touch()
    shutil.copy(ROOT / ".gitignore", root)
    return root


def test_main_defaults_to_nearest_course_directory(package, tmp_path, server_calls, monkeypatch):
    expected = tmp_path / "risk-course"
    for working_directory in (tmp_path, tmp_path, expected, expected / "docs", expected / WORKSHEET.parent):
        monkeypatch.chdir(working_directory)
        main([])
    assert server_calls == [(expected, START)] * 5
    assert list_visible_files(expected) == list_course_files(False)


@pytest.mark.parametrize("subdirectory", [".", "helpers", "notebooks/worksheets"])
def test_main_in_clone_opens_directory_that_git_ignores(clone, server_calls, monkeypatch, subdirectory):
    run_process("git", "init", cwd=clone)
    run_process("git", "add", ".", cwd=clone)
    status = run_process("git", "status", "--porcelain", cwd=clone)
    monkeypatch.chdir(clone / subdirectory)
    main([])
    (clone / "risk-course" / WORKSHEET).write_text("my answers")
    assert server_calls == [(clone / "risk-course", START)]
    assert run_process("git", "status", "--porcelain", cwd=clone) == status


def test_main_opens_named_clone_without_writing(clone, server_calls, capsys):
    before = read_all_files(clone)
    main([str(clone)])
    assert read_all_files(clone) == before and server_calls == [(clone, START)]
    assert "run the command with no DIRECTORY" in capsys.readouterr().out


def test_main_presents_worksheet_when_package_has_no_worked_notebook(package, directory, server_calls):
    for path in (START, EXPERIMENT):
        (package / path).unlink()
    main([str(directory), "--present", "7"])
    assert server_calls == [(directory, WORKSHEET)]
    assert len(nbformat.read(directory / WORKSHEET, 4).cells) == 2


def test_main_rejects_unknown_notebook_number(package, directory, capsys):
    with pytest.raises(SystemExit):
        main([str(directory), "--present", "3"])
    assert "invalid choice" in capsys.readouterr().err and not directory.exists()


def test_main_names_directory_that_cannot_be_written(package, directory, run_copy):
    directory.touch()
    with pytest.raises(SystemExit, match="Cannot copy the course into .*mon cours"):
        run_copy()


def test_main_prints_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out.strip() == get_version()
