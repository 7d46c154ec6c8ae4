"""helpers/contents.txt: which notebooks students get, and which solutions stay private."""

import shutil
from pathlib import Path

import nbformat
import pytest

from helpers._cli import course
from helpers._cli.course import get_notebook_number, list_course_files, list_notebooks, read_contents
from helpers.command import main

from .support import EXPERIMENT, ROOT, START, WORKSHEET, append_text, list_visible_files, read_all_files


def add_notebook(package, line):
    name = line.partition(".ipynb")[0] + ".ipynb"
    for path in (EXPERIMENT, WORKSHEET):
        shutil.copy(package / path, package / path.with_name(name))
    append_text(package / EXPERIMENT.with_name(name), " The solution.")
    with course.CONTENTS_PATH.open("a") as contents:
        contents.write(line)
    return EXPERIMENT.with_name(name), WORKSHEET.with_name(name)


def test_every_listed_file_exists():
    for worksheets in (False, True):
        assert [path.name for path in list_notebooks(worksheets, include_private=True)] == list(
            read_contents()
        )
    assert [page for page in course.PAGES if not (ROOT / "docs" / page).is_file()] == []


def test_list_course_files_ignores_unlisted_notebooks(package, directory, server_calls):
    expected = list_course_files(False)
    for stem in ("00_start_here-Copy1", "._00_start_here", "00_start_here copy", "03_my_notes", "Untitled"):
        for path in (START, WORKSHEET):
            shutil.copy(package / START, package / path.with_stem(stem))
    main([str(directory), "--present", "7"])
    assert server_calls == [(directory, EXPERIMENT)]
    assert list_visible_files(directory) == expected == list_course_files(False)


@pytest.mark.parametrize("line", ["12_exam.ipynb", "devoir maison.ipynb\r\n", "a.ipynb # publish-solutions"])
def test_added_notebook_ships_only_its_worksheet(package, directory, run_copy, line):
    worked, worksheet = add_notebook(package, line)
    run_copy()
    assert not any(b"The solution." in content for content in read_all_files(directory).values())
    assert [cell.source for cell in nbformat.read(directory / worksheet, 4).cells] == ["# A", "1"]
    assert len(nbformat.read(directory / WORKSHEET, 4).cells) == 3  # a published notebook keeps its link
    assert worked in list_notebooks(worksheets=False, include_private=True)


def test_added_notebook_ships_solutions_with_flag(package, directory, run_copy):
    worked, _ = add_notebook(package, "12_exam.ipynb\tpublish-solutions")
    run_copy()
    assert "The solution." in (directory / worked).read_text()


def test_private_notebook_is_presented_as_worksheet(package, directory, server_calls):
    _, worksheet = add_notebook(package, "12_exam.ipynb")
    main([str(directory), "--present", "12"])
    assert server_calls == [(directory, worksheet)]


def test_read_contents_accepts_file_saved_on_windows(package):
    course.CONTENTS_PATH.write_bytes("\ufeff# Mine\r\n\r\n a.ipynb  publish-solutions \r\né.ipynb".encode())
    assert read_contents() == {"a.ipynb": True, "é.ipynb": False}


@pytest.mark.parametrize("line", ["a.ipynb publish", "a", "notebooks/a.ipynb", "a.ipynb b.ipynb"])
def test_invalid_line_is_named(package, directory, run_copy, line):
    course.CONTENTS_PATH.write_text(f"{START.name}\n{line}\n")
    with pytest.raises(SystemExit, match=f"line 2: expected NAME.ipynb.*{line}"):
        run_copy()
    assert not directory.exists()


def test_empty_contents_are_rejected(package, run_copy):
    course.CONTENTS_PATH.write_text("# Nothing\n")
    with pytest.raises(SystemExit, match="lists no notebook"):
        run_copy()


@pytest.mark.parametrize(("name", "expected"), [("07_a.ipynb", 7), ("12.ipynb", 12), ("exam_1.ipynb", None)])
def test_get_notebook_number(name, expected):
    assert get_notebook_number(Path("notebooks", name)) == expected
