"""The links of docs/revision.md, and its coverage of the notebooks."""

import re
from urllib.parse import unquote

import pytest

from helpers._cli.cells import make_anchor
from tools.build import ROOT, list_worked_notebooks, read_notebook

LINKS = re.findall(r"\]\(\.\./notebooks/([^#)]+)#?([^)]*)\)", (ROOT / "docs/revision.md").read_text())
LESSON_PATHS = list_worked_notebooks()[1:]  # notebook 00 states no result


def split_sections(path):
    """Map the anchor of each heading to the Markdown source below it."""
    source = "\n".join(cell.source for cell in read_notebook(path).cells if cell.cell_type == "markdown")
    _, *parts = re.split(r"^#+ (.*)$", source, flags=re.MULTILINE)
    return {make_anchor(heading): body for heading, body in zip(parts[::2], parts[1::2], strict=True)}


def get_linked_anchors(path):
    return {unquote(fragment) for file_name, fragment in LINKS if file_name == path.name}


def test_revision_links_target_every_lesson():
    assert {file_name for file_name, _ in LINKS} == {path.name for path in LESSON_PATHS}


@pytest.mark.parametrize("path", LESSON_PATHS, ids=lambda path: path.name[:2])
def test_revision_links_target_existing_headings(path):
    assert get_linked_anchors(path) - split_sections(path).keys() == set()


@pytest.mark.parametrize("path", LESSON_PATHS, ids=lambda path: path.name[:2])
def test_revision_links_cover_every_proposition(path):
    sections = split_sections(path)
    anchors = {anchor for anchor in sections if re.search(r"\*\*(Proposition|Theorem)", sections[anchor])}
    assert anchors - get_linked_anchors(path) == set()
