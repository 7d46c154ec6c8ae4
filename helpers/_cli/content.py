"""The content of each course file as students get it: with no link to a worked notebook that they lack."""

import re
from pathlib import Path
from urllib.parse import unquote

import nbformat

from . import course
from .cells import list_headings, make_anchor, remove_tagged_cells

WORKED_NOTEBOOK_LINK = re.compile(r"\.\./notebooks/(?P<name>[^/#()\s]+\.ipynb)(?P<fragment>#[^()\s]*)?")


def _link_to_worksheets(text: str, worked_names: set[str]) -> str:
    """Redirect each link in `text` to the worksheet, unless its worked notebook is in `worked_names`."""

    def redirect_link(link: re.Match[str]) -> str:
        name, fragment = unquote(link["name"]), link["fragment"] or ""
        worksheet_path = course.get_course_root() / course.WORKSHEET_DIRECTORY / name
        if name in worked_names or not worksheet_path.is_file():
            return link[0]
        cells = nbformat.read(worksheet_path, as_version=4).cells
        anchors = {make_anchor(heading) for cell in cells for heading in list_headings(cell)}
        # A heading inside an answer is not in the worksheet.
        return f"../notebooks/worksheets/{link['name']}{fragment if unquote(fragment[1:]) in anchors else ''}"

    return WORKED_NOTEBOOK_LINK.sub(redirect_link, text)


def read_course_file(path: Path, worksheets_only: bool) -> bytes:
    """Return the content for `path`, which is one of `list_course_files(worksheets_only)`."""
    content = (course.get_course_root() / path).read_bytes()
    worked_names = set() if worksheets_only else {worked.name for worked in course.list_notebooks(False)}
    if path.suffix == ".md":
        return _link_to_worksheets(content.decode(), worked_names).encode()
    if path.name in worked_names:
        return content
    worksheet = remove_tagged_cells(nbformat.reads(content.decode(), as_version=4), "to-worked")
    return nbformat.writes(worksheet).encode()
