import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers import command
from helpers._cli import arguments, course
from helpers.command import main

from .support import EXPERIMENT, PAGE, START, START_WORKSHEET, WORKSHEET


@pytest.fixture
def package(tmp_path, monkeypatch):
    """The root of an installed course with two small notebooks and one page, which a test can change."""
    root = tmp_path / "package"
    (root / WORKSHEET.parent).mkdir(parents=True)
    (root / PAGE.parent).mkdir()
    (root / PAGE).write_text("# Notation\n")
    for path in (START, EXPERIMENT, START_WORKSHEET, WORKSHEET):
        link = new_markdown_cell(f"[Answer](../{path.name})", metadata={"tags": ["to-worked"]})
        nbformat.write(new_notebook(cells=[new_markdown_cell("# A"), new_code_cell("1"), link]), root / path)
    contents_path = tmp_path / "contents.txt"
    contents_path.write_text(course.CONTENTS_PATH.read_text())
    monkeypatch.setattr(course, "CONTENTS_PATH", contents_path)
    monkeypatch.setattr(course, "get_course_root", lambda: root)
    return root


@pytest.fixture
def directory(tmp_path):
    return tmp_path / "mon cours d'été [1]"


@pytest.fixture
def run_copy(directory, capsys):
    """A function that runs the command on `directory` with --copy-only, and returns its output."""

    def run_command(*options):
        capsys.readouterr()
        main([str(directory), "--copy-only", *options])
        return capsys.readouterr().out

    return run_command


@pytest.fixture
def server_calls(monkeypatch):
    """The directory and the opened notebook of each call that would have started JupyterLab."""
    calls = []

    def record_call(directory, first_notebook, presented_notebook, _):
        calls.append((directory, presented_notebook or first_notebook))

    monkeypatch.setitem(vars(command), "run_server", record_call)  # setattr would trigger the lazy import
    monkeypatch.setattr(arguments, "find_spec", lambda name: name)
    return calls
