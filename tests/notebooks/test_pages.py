"""The saved form of the notebooks, and the links between notebooks and docs."""

import re
from urllib.parse import unquote

import pytest

from helpers._cli.cells import list_headings, make_anchor
from helpers._cli.course import list_course_files
from helpers.explorers.engine import WIDGET_MIME_TYPE
from tools.build import METADATA, ROOT, read_notebook

from .notebook_code import NOTEBOOK_PATHS, read_worked_notebook

LINK = re.compile(r"\]\((?P<path>[\w./]+\.(?:md|ipynb|png))?(?:#(?P<fragment>[^)\s]+))?\)")


@pytest.mark.parametrize("number", NOTEBOOK_PATHS)
def test_notebook_is_normalized(number):
    path = NOTEBOOK_PATHS[number]
    text = path.read_text()
    assert path.stat().st_size < 1_000_000
    assert read_notebook(path).metadata == METADATA
    assert WIDGET_MIME_TYPE not in text and '"stderr"' not in text
    assert not re.search(r"operatorname|\\vert[A-Za-z]|llbracket|newcommand|sys\.path", text)


@pytest.mark.parametrize("number", NOTEBOOK_PATHS)
def test_prose_names_panels_by_order(number):
    """Panels stack on a narrow screen, where no panel is on the left."""
    position = r"\b(left|right) (panel|picture|histogram)|\bOn the left,|\((left|right)\)|side by side"
    assert re.findall(position, NOTEBOOK_PATHS[number].read_text()) == []


def read_markdown(page):
    """Return the Markdown of `page`. Cell metadata is excluded: its links are relative to the worksheet."""
    if page.suffix == ".md":
        return page.read_text()
    return "\n".join(cell.source for cell in read_notebook(page).cells if cell.cell_type == "markdown")


@pytest.fixture(scope="module")
def links():
    """The (target path, fragment or None) of each relative link in the course and the docs."""
    pages = {ROOT / "README.md", *ROOT.glob("docs/*.md"), *(ROOT / name for name in list_course_files(False))}
    return {
        ((page.parent / link["path"]).resolve() if link["path"] else page, link["fragment"])
        for page in pages
        for link in LINK.finditer(read_markdown(page))
    }


def test_link_targets_exist(links):
    assert len(links) > 50
    assert [path for path, _ in links if not path.exists()] == []


def test_notebook_link_fragments_name_a_heading(links):
    section_links = {
        (path, unquote(fragment)) for path, fragment in links if fragment and path.suffix == ".ipynb"
    }
    anchors = {
        (path, make_anchor(heading))
        for path in {path for path, _ in section_links}
        for cell in read_notebook(path).cells
        for heading in list_headings(cell)
    }
    assert section_links
    assert section_links - anchors == set()


def test_start_page_links_to_every_notebook():
    targets = {
        link["path"] for cell in read_worked_notebook("00").cells for link in LINK.finditer(cell.source)
    }
    assert {path.name for number, path in NOTEBOOK_PATHS.items() if number != "00"} <= targets
