"""Load the code of a worked notebook, so that a test calls the functions that the reader sees."""

import ast
from types import SimpleNamespace

from helpers._cli.cells import parse_cell
from tools.build import list_worked_notebooks, read_notebook

NOTEBOOK_PATHS = {path.name[:2]: path for path in list_worked_notebooks() if path.exists()}


def read_worked_notebook(number):
    return read_notebook(NOTEBOOK_PATHS[number])


def read_worksheet(number):
    path = NOTEBOOK_PATHS[number]
    return read_notebook(path.parent / "worksheets" / path.name)


def load_notebook_code(number, cell_ids=(), **variables):
    """Return the namespace made by the notebook's imports and function definitions, then by `cell_ids`.

    `variables` replace the globals that the other cells would define.
    """
    cells = {cell.id: cell for cell in read_worked_notebook(number).cells}
    definitions = [
        node
        for cell in cells.values()
        for node in parse_cell(cell).body
        if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef)
    ]
    statements = [node for cell_id in cell_ids for node in parse_cell(cells[cell_id]).body]
    exec(compile(ast.Module(definitions + statements, []), f"notebook {number}", "exec"), variables)
    return SimpleNamespace(**variables)
