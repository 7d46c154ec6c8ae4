"""Private homework: hidden cells, and the student's ID from which the expected values are derived."""

import ast
from contextlib import suppress

from nbformat import NotebookNode

from helpers._cli.cells import has_tag, parse_cell
from helpers.personal import normalize_student_id

from .checks import parse_check_call

HIDDEN_TAG = "hidden"
STUDENT_ID_TAG = "student-id"
STUDENT_ID_CELL = 'student_id = ""  # type your student ID between the quotes'


def is_personal(worked: NotebookNode) -> bool:
    return any(has_tag(cell, STUDENT_ID_TAG) for cell in worked.cells)


def is_private(worked: NotebookNode) -> bool:
    """Return whether marking needs `worked`, because it defines exercises of its own."""
    calls = (parse_check_call(parse_cell(cell)) for cell in worked.cells)
    return is_personal(worked) or any(call and call.is_custom for call in calls)


def list_names(tree: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, context)
    }


def validate_hidden_cells(worked: NotebookNode) -> None:
    """Raise ValueError if the release would show a marked exercise, or use one that it does not define."""
    exercise_cells = {
        name: cell
        for cell in worked.cells
        for statement in parse_cell(cell).body
        if list_names(statement, ast.Load) & {"Exercise", "NumberExercise"}
        for name in list_names(statement, ast.Store)
    }
    for cell in worked.cells:
        if has_tag(cell, STUDENT_ID_TAG) and (
            len(parse_cell(cell).body) != 1 or not find_student_id(NotebookNode(cells=[cell]))
        ):
            raise ValueError(f'the cell tagged {STUDENT_ID_TAG} must hold only student_id = "an example"')
        if not (call := parse_check_call(parse_cell(cell))) or not call.exercise:
            continue
        if has_tag(cell, HIDDEN_TAG):
            raise ValueError(f"{call.source} must not be tagged {HIDDEN_TAG}: its cell gives the points")
        has_points = cell.metadata.get("points") != 0
        for name in list_names(ast.parse(call.exercise), ast.Load) & exercise_cells.keys():
            if has_points and not has_tag(exercise_cells[name], HIDDEN_TAG):
                raise ValueError(f"students would see {name}: tag the cell that defines it {HIDDEN_TAG}")
            if not has_points and has_tag(exercise_cells[name], HIDDEN_TAG):
                raise ValueError(f"{call.source} has 0 points, so students run it, but {name} is hidden")


def find_student_id(notebook: NotebookNode) -> str | None:
    """Return the first ID that `notebook` assigns to `student_id` as a literal, in its normal form."""
    for cell in notebook.cells:
        for statement in reversed(parse_cell(cell).body) if "student_id" in cell.source else ():
            match statement:
                case ast.Assign([ast.Name("student_id")], ast.Constant(str() | int() as value)):
                    with suppress(ValueError):  # still empty
                        return normalize_student_id(value)
    return None


def list_reference_sources(worked: NotebookNode, student_id: str | None) -> list[str]:
    """Return the code of `worked` without its checks, for `student_id` if there is one."""
    return [
        f"student_id = {student_id!r}" if student_id and has_tag(cell, STUDENT_ID_TAG) else cell.source
        for cell in worked.cells
        if cell.cell_type == "code" and not parse_check_call(parse_cell(cell))
    ]
