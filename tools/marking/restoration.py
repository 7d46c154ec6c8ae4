"""Read a submitted notebook, and put the released questions and checks back around the student's answers."""

import copy
import json
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import nbformat
from nbformat import NotebookNode, v4

from ..worksheets import NOTICE_ID
from .flags import Flag, NotGradedError
from .source import remove_file_links

DELETED_ANSWER = "# This answer cell was deleted. The answer may be just above."
ADDED_TEXT_HEADING = "*Text that the student added to the cell above:*"
# The start of an HTML tag, unless it is plain formatting with no attribute.
HTML_TAG_START = re.compile(r"<(?!/?(?:b|br|details|em|hr|i|p|strong|su[bp]|summary|u) ?/?>)(?=[A-Za-z/!?])")
ATTACHMENT_LINK = re.compile(r"!\[[^\]]*\]\(attachment:(?P<name>[^)\s]*)[^)]*\)")
MISSING_PICTURE = "*(A picture is missing here: see the submitted file.)*"
ATTACHMENT_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}


@dataclass
class Restoration:
    notebook: NotebookNode
    blank_cell_ids: set[str]  # the answer cells that are as they were released
    misplaced_cell_ids: list[str]  # those of them whose answer may be in a new cell
    saved_outputs: dict[str, str]  # the text that each released cell showed on the student's machine


def get_role(cell: NotebookNode) -> Any:
    return cell.metadata.get("nbgrader", {})


def is_check(cell: NotebookNode) -> bool:
    return bool(get_role(cell).get("grade") and not get_role(cell).get("solution"))


def is_marked_by_hand(cell: NotebookNode) -> bool:
    return bool(get_role(cell).get("grade") and get_role(cell).get("solution"))


def get_released_id(cell: NotebookNode) -> str:
    """Return the ID that a submitted cell had in the release. A pasted copy keeps only its `grade_id`."""
    return str(get_role(cell).get("grade_id") or cell.get("id") or cell.metadata.get("id"))


def parse_submission(content: bytes) -> NotebookNode:
    """Return the notebook in `content`, without validating what marking does not read."""
    try:
        if not content.strip():
            raise ValueError("the file is empty")
        stored = json.loads(content)
        if not isinstance(stored, dict) or not isinstance(stored.get("cells"), list):
            raise ValueError("it has no list of cells")
        for cell in stored["cells"]:
            cell["source"] = "".join(cell.get("source") or "").replace("\r\n", "\n")
            cell["source"] = cell["source"].encode(errors="replace").decode()  # a lone surrogate
            cell["metadata"] = dict(cell.get("metadata") or {})
            cell["metadata"]["nbgrader"] = dict(cell["metadata"].get("nbgrader") or {})
            cell.setdefault("cell_type", "raw")
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise NotGradedError(Flag.UNREADABLE.describe(f"not a valid notebook: {error}")) from error
    return nbformat.from_dict(stored)


def has_questions(submission: NotebookNode, release: NotebookNode) -> bool:
    question_ids = {get_released_id(cell) for cell in release.cells if get_role(cell).get("grade")}
    return any(get_released_id(cell) in question_ids for cell in submission.cells)


def copy_student_cell(cell: NotebookNode, cell_type: str) -> NotebookNode:
    """Return a cell with only the text and pictures of `cell`. Its tags and its HTML have no effect."""
    if cell_type == "code":
        return v4.new_code_cell(cell.source)
    attachments = {
        name: {image_type: re.sub(r"[^\w+/=]", "", "".join(bundle[image_type]))}
        for name, bundle in (cell.get("attachments") or {}).items()
        for image_type in bundle.keys() & ATTACHMENT_TYPES
    }
    # With a space after it, < is text to a browser, and the same symbol to TeX.
    text = HTML_TAG_START.sub("< ", cell.source)
    # nbconvert refuses to render a whole notebook in which one attachment is missing.
    text = ATTACHMENT_LINK.sub(lambda link: link[0] if link["name"] in attachments else MISSING_PICTURE, text)
    return v4.new_markdown_cell(text, **({"attachments": attachments} if attachments else {}))


def normalize_text(text: str) -> str:
    """Return `text` without the differences that an editor makes: whitespace, and the form of accents."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def extract_added_text(cell: NotebookNode, released: NotebookNode) -> str:
    """Return the lines that the student typed into a locked text cell, which some editors allow."""
    if released.cell_type != "markdown" or released.id == NOTICE_ID:
        return ""
    released_lines = set(map(normalize_text, released.source.splitlines())) | {""}
    lines = remove_file_links(cell.source).splitlines()
    return "\n".join(line for line in lines if normalize_text(line) not in released_lines)


def is_blank(cell: NotebookNode, released: NotebookNode) -> bool:
    return normalize_text(cell.source) in ("", normalize_text(released.source))


def restore_notebook(submission: NotebookNode, release: NotebookNode) -> Restoration:
    """Return `submission` with each released cell once, and the student's own cells where they were."""
    if not has_questions(submission, release):
        raise NotGradedError(Flag.WRONG_NOTEBOOK.describe("it has no question of this assignment"))
    released_cells = {cell.id: cell for cell in release.cells}
    copies = defaultdict(list)
    for cell in submission.cells:
        copies[get_released_id(cell)].append(cell)

    cells, blank_ids, saved_outputs = [], set(), {}
    has_new_text, new_code_ids = False, set()
    for cell in submission.cells:
        released = released_cells.get(get_released_id(cell))
        if released is not None and get_role(released):
            edited = [other for other in copies[released.id] if not is_blank(other, released)]
            is_answer = get_role(released).solution
            if cell is (edited if is_answer and edited else copies[released.id])[-1]:
                restored = copy.deepcopy(released)
                saved_outputs[released.id] = json.dumps(cell.get("outputs"), ensure_ascii=False)
                if is_answer and edited:
                    restored = copy_student_cell(cell, released.cell_type)
                    restored.id, restored.metadata = released.id, released.metadata
                elif is_answer:
                    blank_ids.add(released.id)
                cells.append(restored)
                if is_answer or not (added_text := extract_added_text(cell, released)):
                    continue
                cell.source, released = f"{ADDED_TEXT_HEADING}\n\n{added_text}", None
            elif is_blank(cell, released):
                continue
        if cell.source.strip() and "to-worked" not in str(cell.metadata.get("tags")):
            cells.append(copy_student_cell(cell, cell.cell_type))
            if released is None or get_role(released):
                has_new_text |= cell.cell_type != "code"
                new_code_ids.add(cells[-1].id)

    insert_missing_cells(cells, release)
    misplaced_ids = [
        cell.id
        for index, cell in enumerate(cells)
        if cell.id in blank_ids
        and is_marked_by_hand(cell)
        # A guide or a question stands between two answers, so two cells each way reach no other answer.
        and (has_new_text or any(other.id in new_code_ids for other in cells[max(0, index - 1) : index + 3]))
    ]
    notebook = v4.new_notebook(cells=cells, metadata=release.metadata)
    return Restoration(notebook, blank_ids, misplaced_ids, saved_outputs)


def insert_missing_cells(cells: list[NotebookNode], release: NotebookNode) -> None:
    """Insert each released cell that the student deleted, just before the released cell that follows it."""
    index = len(cells)
    for released in reversed([cell for cell in release.cells if get_role(cell)]):
        cell_ids = [cell.id for cell in cells]
        if released.id in cell_ids:
            index = cell_ids.index(released.id)
        else:
            cells.insert(index, copy.deepcopy(released))
            if get_role(released).solution:
                cells[index].source = DELETED_ANSWER
