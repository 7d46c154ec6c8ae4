"""Turn a worked notebook into the source of an nbgrader assignment: its worksheet, with points.

The answers go between nbgrader's delimiters, so that `nbgrader generate_assignment` removes them.
"""

import copy
import math
import re

import nbformat
from nbformat import NotebookNode, v4

from helpers._cli.cells import has_tag, parse_cell, remove_tagged_cells

from ..build import METADATA
from ..worksheets import NOTICE_ID, build_worksheet, is_answer
from .checks import CheckCall, parse_check_call
from .private import HIDDEN_TAG, STUDENT_ID_CELL, STUDENT_ID_TAG, validate_hidden_cells

DEFAULT_POINTS = 1
NOTICE = (
    "> **This is an assignment, marked out of {total:g}.** Write each answer inside the cell that is there "
    "for it. {checks} Before you hand in this file, restart the kernel and run all the cells, because that "
    "is how it will be marked."
)
VISIBLE_CHECKS_NOTICE = "The `check` under an answer tells you whether it is right, and gives the points."
HIDDEN_CHECKS_NOTICE = "Your code and your numbers are marked by checks that you cannot see."
# The assertion is for an nbgrader that runs without this project's configuration.
VISIBLE_CHECK = """\
# {points}, marked automatically.
from helpers import {call.function_name}

verdict = {call.source}
display(verdict)
### BEGIN HIDDEN TESTS
assert verdict, "no points for this answer"
### END HIDDEN TESTS"""
HIDDEN_CHECK = """\
# {points} for {call.answer}, marked automatically after you hand in.
### BEGIN HIDDEN TESTS
{call.source}
### END HIDDEN TESTS"""
GUIDE = """\
*{points}, marked by hand.*

<!-- BEGIN MARK SCHEME -->

**Worked answer**

{answer}

<!-- END MARK SCHEME -->"""
FILE_LINK = re.compile(r"\[([^\[\]]+)\]\((?![a-z]+:|#)[^()\s]+\.\w+(?:#[^\s)]*)?\)")


def remove_file_links(text: str) -> str:
    """An assignment is distributed alone, so a link to another file of the course keeps only its text."""
    return FILE_LINK.sub(r"\1", text)


def compute_total_points(source: NotebookNode) -> float:
    return sum(cell.metadata.get("nbgrader", {}).get("points", 0) for cell in source.cells)


def _get_points(cell: NotebookNode, default: float) -> float:
    points = cell.metadata.get("points", default)
    if type(points) not in (int, float) or not 0 <= points < math.inf:
        raise ValueError(f"points must be a number, 0 or more; got {points!r} on {cell.source[:50]!r}")
    return points


def _format_points(points: float) -> str:
    return "1 point" if points == 1 else f"{points:g} points"


def _set_role(cell: NotebookNode, *, solution: bool, points: float = 0) -> NotebookNode:
    """Add nbgrader's metadata to `cell`. A cell that is not a solution is locked."""
    role = {"solution": solution, "locked": not solution, "grade": points > 0, "task": False}
    cell.metadata.nbgrader = {"schema_version": 3, "grade_id": cell.id, **role}
    if points:
        cell.metadata.nbgrader["points"] = points
    return cell


def _build_check_cell(cell: NotebookNode, call: CheckCall, points: float) -> NotebookNode:
    if len(parse_cell(cell).body) > 1:
        raise ValueError(f"a check must be alone in its cell; got {cell.source!r}")
    template = HIDDEN_CHECK if call.is_custom else VISIBLE_CHECK
    cell.source = template.format(points=_format_points(points), call=call)
    return _set_role(cell, solution=False, points=points)


def _build_answer_cells(
    placeholder: NotebookNode, worked_cells: list[NotebookNode], points: float
) -> list[NotebookNode]:
    """Return the cell for an answer, and its marking guide if it has `points`."""
    if placeholder.cell_type == "code":
        code = "\n\n".join(cell.source for cell in worked_cells if cell.cell_type == "code")
        placeholder.source += f"\n### BEGIN SOLUTION\n{code}\n### END SOLUTION"
    elif points:
        placeholder.source += "\n<!-- BEGIN SOLUTION -->\n<!-- END SOLUTION -->"
    else:
        return [placeholder]  # nbgrader has no written answer without points
    _set_role(placeholder, solution=True, points=points)
    if not points:
        return [placeholder]
    steps = [c.source if c.cell_type == "markdown" else f"```python\n{c.source}\n```" for c in worked_cells]
    text = GUIDE.format(points=_format_points(points), answer=remove_file_links("\n\n".join(steps)))
    return [placeholder, _set_role(v4.new_markdown_cell(text, id=f"{placeholder.id}-guide"), solution=False)]


def _group_worked_answers(notebook: NotebookNode, placeholder_ids: set[str]) -> dict[str, list[NotebookNode]]:
    """Return, for each placeholder, the answer cells from its own up to the next placeholder."""
    answers: dict[str, list[NotebookNode]] = {}
    steps: list[NotebookNode] = []
    for cell in filter(is_answer, notebook.cells):
        if cell.id in placeholder_ids:
            steps = answers[cell.id] = []
        steps.append(cell)
    return answers


def _is_checked(cells: list[NotebookNode], index: int) -> bool:
    """Return whether a check follows the code cell at `index`, before any text or other answer."""
    for cell in cells[index + 1 :] if cells[index].cell_type == "code" else ():
        if cell.cell_type != "code" or is_answer(cell):
            break
        if parse_check_call(parse_cell(cell)):
            return True
    return False


def build_source(worked: NotebookNode, file_name: str) -> NotebookNode:
    """Return the nbgrader source of `worked`, which is saved as `file_name`."""
    validate_hidden_cells(worked)
    worked = remove_tagged_cells(worked, HIDDEN_TAG)
    source = remove_tagged_cells(build_worksheet(worked, file_name), "to-worked")
    source.metadata = nbformat.from_dict(copy.deepcopy(METADATA))  # saved widget state can hold an answer
    answers = _group_worked_answers(worked, {cell.id for cell in source.cells if is_answer(cell)})
    cells, checks_notice = [], VISIBLE_CHECKS_NOTICE
    for index, cell in enumerate(source.cells):
        if cell.id in answers:
            default = 0 if _is_checked(source.cells, index) else DEFAULT_POINTS
            cells += _build_answer_cells(cell, answers[cell.id], _get_points(answers[cell.id][0], default))
        elif (call := parse_check_call(parse_cell(cell))) and (points := _get_points(cell, DEFAULT_POINTS)):
            cells.append(_build_check_cell(cell, call, points))
            if call.is_custom:
                checks_notice = HIDDEN_CHECKS_NOTICE
        elif cell.cell_type == "markdown":
            cell.source = remove_file_links(cell.source)
            cells.append(_set_role(cell, solution=False))
        else:
            if has_tag(cell, STUDENT_ID_TAG):
                cell.source = STUDENT_ID_CELL
            cells.append(cell)  # not locked: a student may add an import, or choose a set
    source.cells = cells
    for cell in cells:
        if cell.id == NOTICE_ID:
            cell.source = NOTICE.format(total=compute_total_points(source), checks=checks_notice)
    return source
