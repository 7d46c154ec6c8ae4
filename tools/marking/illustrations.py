"""Find the cells that marking need not run. In the course's notebooks they take most of the time."""

import ast

from nbformat import NotebookNode

from helpers._cli.cells import find_explorer_names, parse_cell

from .restoration import get_role, normalize_text

SKIPPED_SOURCE = 'print("This illustration is not run during marking.")'


def is_bare_explorer(cell: NotebookNode) -> bool:
    statements = parse_cell(cell).body
    return len(statements) == 1 and isinstance(statements[0], ast.Expr) and bool(find_explorer_names(cell))


def find_illustration_ids(notebook: NotebookNode, release: NotebookNode) -> set[str]:
    """Return the IDs of the released cells of `notebook` on which no answer or check can depend.

    Those are the explorers, and the cells after the last code of the student's. There are none if the
    student changed a released cell, for instance to choose a set: the marker needs those pictures.
    """
    released = {
        normalize_text(cell.source)
        for cell in release.cells
        if cell.cell_type == "code" and not get_role(cell)
    }
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if not released <= {normalize_text(cell.source) for cell in cells}:
        return set()
    illustration_ids, is_trailing = set(), True
    for cell in reversed(cells):
        is_released = not get_role(cell) and normalize_text(cell.source) in released
        is_trailing &= is_released
        if is_trailing or (is_released and is_bare_explorer(cell)):
            illustration_ids.add(cell.id)
    return illustration_ids
