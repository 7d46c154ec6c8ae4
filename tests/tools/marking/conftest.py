import shutil
from importlib.util import find_spec

import nbformat
import pytest

from tools.marking.layout import Assignment
lazy from tools.marking.release import write_course

lazy from .support import EXAM_PATH, build_homework

collect_ignore_glob = [] if find_spec("nbgrader") else ["*"]  # it is in the extra `marking`


@pytest.fixture(scope="session")
def released_homework(tmp_path_factory):
    """A marking directory with the small homework released: 2 points by hand, 3 for m0, 1 for the number."""
    path = tmp_path_factory.mktemp("worked") / "work.ipynb"
    nbformat.write(build_homework(proof=2, check=3), path)
    root = tmp_path_factory.mktemp("a course").resolve()
    write_course(root, [path], release=True)
    return Assignment(root, "work")


@pytest.fixture(scope="session")
def released_exam(tmp_path_factory):
    root = tmp_path_factory.mktemp("exam").resolve()
    write_course(root, [EXAM_PATH], release=True)
    return Assignment(root, "exam")


@pytest.fixture(scope="session")
def copy_assignment(tmp_path_factory):
    def copy(assignment):
        root = tmp_path_factory.mktemp("a copy").resolve()
        shutil.copytree(assignment.root, root, dirs_exist_ok=True)
        return Assignment(root, assignment.name)

    return copy


@pytest.fixture
def homework(released_homework, copy_assignment):
    return copy_assignment(released_homework)
