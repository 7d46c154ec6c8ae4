"""Where the exercises stand in a notebook, and what its worksheet reveals of their answers."""

import ast
from itertools import pairwise

import pytest

from helpers._cli.cells import find_checks, parse_cell
from tools.worksheets import is_answer

from .notebook_code import NOTEBOOK_PATHS, read_worked_notebook, read_worksheet

MAX_CELLS_WITHOUT_CHECK = 20
MIN_REVEALING_LENGTH = 45  # shorter statements, such as a loop header, are common to many functions


@pytest.mark.parametrize("number", ["01", "02", "03", "04", "05"])
def test_checks_are_at_most_twenty_cells_apart(number):
    cells = read_worked_notebook(number).cells
    indices = [-1, *(index for index, cell in enumerate(cells) if find_checks(cell)), len(cells)]
    assert max(end - start - 1 for start, end in pairwise(indices)) <= MAX_CELLS_WITHOUT_CHECK


def list_function_statements(cells):
    """Return the normalized source of each assignment and `return` inside a function of `cells`."""
    return {
        ast.unparse(node)
        for cell in cells
        for function in parse_cell(cell).body
        if isinstance(function, ast.FunctionDef)
        for node in ast.walk(function)
        if isinstance(node, ast.Assign | ast.AugAssign | ast.Return)
    }


@pytest.mark.parametrize("number", [number for number in NOTEBOOK_PATHS if number != "00"])
def test_worksheet_contains_no_model_answer_statement(number):
    statements = list_function_statements(filter(is_answer, read_worked_notebook(number).cells))
    worksheet_code = "\n".join(ast.unparse(parse_cell(cell)) for cell in read_worksheet(number).cells)
    assert statements
    assert [text for text in statements if len(text) >= MIN_REVEALING_LENGTH and text in worksheet_code] == []


@pytest.mark.parametrize(
    ("number", "answers"),
    [("06", [">= 0.5", "4612", "4,612", "2^{p^2}"]), ("07", ["generator.random"]), ("08", ["9709", "9,709"])],
)
def test_worksheet_omits_answers_from_cells_and_outputs(number, answers):
    worksheet = {cell.id: cell.source for cell in read_worksheet(number).cells}
    texts = list(worksheet.values())
    for cell in read_worked_notebook(number).cells:
        if worksheet.get(cell.id) == cell.source:  # the student's run prints the same output
            texts += [
                output.get("text") or output.data.get("text/plain", "") for output in cell.get("outputs", [])
            ]
    assert [answer for answer in answers if any(answer in text for text in texts)] == []
