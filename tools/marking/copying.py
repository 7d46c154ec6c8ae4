"""Detect a submission that holds the course's worked answers, which every student has."""

import re

from nbformat import NotebookNode

from ..worksheets import NOTICE_ID
from .flags import Flag
from .restoration import get_released_id, get_role
from .source import remove_file_links

MIN_COPIED_LENGTH = 80  # characters: two people may well write the same short answer
SOLUTION_BLOCK = re.compile(r"(?:### BEGIN SOLUTION|\*\*Worked answer\*\*)(.*)", re.DOTALL)


def remove_whitespace(text: str) -> str:
    return "".join(remove_file_links(text).split())


def flag_copied_answers(submission: NotebookNode, source: NotebookNode) -> list[str]:
    """Return a flag if `submission` is the worked notebook, or quotes a written answer of it in full."""
    solutions = {
        cell.id.removesuffix("-guide"): remove_whitespace(block[1])
        for cell in source.cells
        if (block := SOLUTION_BLOCK.search(cell.source))
    }
    answer_types = {cell.id: cell.cell_type for cell in source.cells if get_role(cell).get("solution")}
    answers = {
        cell_id: text
        for cell in submission.cells
        if (cell_id := get_released_id(cell)) in answer_types and (text := remove_whitespace(cell.source))
    }
    copied_ids = {cell_id for cell_id, text in answers.items() if text in solutions.get(cell_id, "")}
    has_notice = any(get_released_id(cell) == NOTICE_ID for cell in submission.cells)
    if not has_notice and 2 * len(copied_ids) > len(answer_types):
        return [Flag.COPIED_SOLUTION.describe("this is the worked notebook")]
    count = sum(answer_types[key] != "code" and len(answers[key]) >= MIN_COPIED_LENGTH for key in copied_ids)
    return [Flag.COPIED_SOLUTION.describe(f"written answers taken word for word: {count}")] if count else []
