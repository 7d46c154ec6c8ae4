"""The links of the files that students get."""

import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from helpers._cli.cells import list_headings, make_anchor
from helpers._cli.content import read_course_file

from .support import PAGE, list_visible_files


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        ("07_experiment_1.ipynb", "worksheets/07_experiment_1.ipynb"),
        ("07_experiment_1.ipynb#%41", "worksheets/07_experiment_1.ipynb#%41"),
        ("07_experiment_1.ipynb#Heading-of-an-answer", "worksheets/07_experiment_1.ipynb"),
        ("worksheets/07_experiment_1.ipynb#A", "worksheets/07_experiment_1.ipynb#A"),
    ],
)
def test_read_course_file_redirects_page_links_to_worksheets(package, target, expected):
    text = f"[Proof](../notebooks/{target})."
    (package / PAGE).write_text(text)
    assert read_course_file(PAGE, worksheets_only=False).decode() == text
    assert read_course_file(PAGE, worksheets_only=True).decode() == f"[Proof](../notebooks/{expected})."


def read_markdown_cells(path):
    if path.suffix == ".md":
        return [nbformat.v4.new_markdown_cell(path.read_text())]
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown"]


@pytest.mark.parametrize("options", [[], ["--worksheets-only"]])
def test_course_directory_has_no_broken_link(directory, run_copy, options):
    run_copy(*options)
    paths = list_visible_files(directory)
    assert Path("docs", "revision.md") in paths
    assert any(path.parent.name == "notebooks" for path in paths) == (not options)
    cells = {(directory / path).resolve(): read_markdown_cells(directory / path) for path in paths}
    anchors = {
        path: {make_anchor(heading) for cell in cells[path] for heading in list_headings(cell)}
        for path in cells
    }
    links = [
        ((path.parent / target).resolve(), unquote(fragment), path.name)
        for path in cells
        for cell in cells[path]
        for target, fragment in re.findall(r"\]\(([\w./-]+\.\w+)(?:#([^\s)]*))?\)", cell.source)
    ]
    assert len(links) > 50
    assert [link for link in links if link[0] not in cells] == []
    assert [
        link for link in links if link[0].suffix == ".ipynb" and link[1] not in {"", *anchors[link[0]]}
    ] == []
