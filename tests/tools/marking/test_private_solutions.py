"""Nothing that students receive holds the example exam's solutions."""

import html
import io
import json
import re
import zipfile

import pytest

from helpers._cli.cells import has_tag
from helpers.command import main
from tools.build import read_notebook

from .support import EXAM_PATH

pytestmark = pytest.mark.slow
BINARY_SUFFIXES = (".png", ".webp", ".woff", ".woff2", ".ttf")


def normalize_text(text):
    """Return the letters and digits of `text`, so that highlighting and escapes cannot hide a match."""
    return re.sub(r"[^A-Za-z0-9]+", "", text)


def list_secrets():
    """Return the long lines of the exam's answers and hidden cells, but for the functions' headers."""
    lines = [
        line
        for cell in read_notebook(EXAM_PATH).cells
        if has_tag(cell, "answer") or has_tag(cell, "hidden")
        for line in re.split(r"\n|\$[^$]*\$", cell.source)
        if not line.strip().startswith(("def ", '"""'))
    ]
    return {text for line in lines if len(text := normalize_text(line)) >= 35}


def iterate_texts(name, content):
    if name.endswith((".whl", ".zip")):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from iterate_texts(member, archive.read(member))
    elif name.endswith(".ipynb"):
        yield name, str(json.loads(content))
    elif name.endswith(".html"):
        yield name, html.unescape(re.sub(r"</?[a-z][^<>]*>", "", content.decode()))
    elif not name.endswith(BINARY_SUFFIXES):
        yield name, content.decode(errors="replace")


def find_secrets(directory):
    """Return the secrets found under `directory`, and the names of the files that were searched."""
    secrets, found, names = list_secrets(), set(), []
    for path in filter(lambda path: path.is_file(), directory.rglob("*")):
        for name, text in iterate_texts(path.name, path.read_bytes()):
            normalized = normalize_text(text)
            found |= {secret for secret in secrets if secret in normalized}
            names.append(name)
    return found, names


def test_find_secrets_finds_all_in_private_notebook(released_exam):
    assert find_secrets(released_exam.private_path.parent)[0] == list_secrets()
    assert len(list_secrets()) > 20


def test_release_is_one_file_with_no_solution(released_exam):
    assert find_secrets(released_exam.root / "release") == (set(), ["exam.ipynb"])


def test_site_and_wheel_hold_no_solution(released_exam, exported_sites):
    found, names = find_secrets(exported_sites.directory)
    assert "helpers/personal.py" in names and "06_exercise_1.html" in names
    assert not found


def test_course_directory_holds_no_solution(released_exam, tmp_path):
    main([str(tmp_path / "course"), "--copy-only"])
    found, names = find_secrets(tmp_path / "course")
    assert "06_exercise_1.ipynb" in names
    assert not found
