"""Turn a worked notebook into a worksheet, from the tags on its cells.

`answer` cells become placeholders, `worked-only` cells are left out, and each question gets a link to
its worked answer, in a cell tagged `to-worked`.
"""

import ast
import copy
from urllib.parse import quote

from nbformat import NotebookNode, v4

from helpers._cli.cells import TEXT_PLACEHOLDER, find_checks, has_tag, list_headings, make_anchor

CODE_PLACEHOLDER = "# Write here the code that the question above asks for."
NOTICE_ID = "worksheet-notice"
NOTICE = (
    "> **This is a worksheet.** Write your answers in the cells marked for you, then run them with "
    "Shift+Enter. The `check` under an answer tells you whether it is right. Until you have written it, "
    "the check says “not written yet”."
)


def is_answer(cell: NotebookNode) -> bool:
    return has_tag(cell, "answer")


def list_checked_functions(notebook: NotebookNode) -> list[str]:
    """Return the names of the functions that `notebook` passes to `check`, in order."""
    return [check.name for cell in notebook.cells for check in find_checks(cell) if not check.is_number]


def _build_stubs(source: str, checked_names: list[str]) -> list[str]:
    """Return the signature and docstring of each function in `source` that is in `checked_names`."""
    lines, stubs = source.splitlines(), []
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef) and node.name in checked_names:
            if ast.get_docstring(node) is None:
                raise ValueError(f"{node.name} needs a docstring: it is what the student works from")
            header = lines[node.lineno - 1 : node.body[0].end_lineno]
            stubs.append("\n".join([*header, "    raise NotImplementedError  # replace this with your code"]))
    return stubs


def _build_placeholder_source(
    cell: NotebookNode, checked_names: list[str], placeholders: list[NotebookNode]
) -> str | None:
    """Return the text that replaces an answer cell, or None if one of `placeholders` already covers it."""
    if "worksheet" in cell.metadata:
        return cell.metadata.worksheet
    if cell.cell_type == "code" and (stubs := _build_stubs(cell.source, checked_names)):
        return "\n\n\n".join(stubs)
    if any(cell.cell_type in ("code", placeholder.cell_type) for placeholder in placeholders):
        return None
    return TEXT_PLACEHOLDER if cell.cell_type == "markdown" else CODE_PLACEHOLDER


def _build_answer_link(file_name: str, heading: str, placeholder: NotebookNode) -> NotebookNode:
    fragment = quote(make_anchor(heading), safe=":,")
    text = f"*When you have tried, compare with the [worked answer](../{quote(file_name)}#{fragment}).*"
    return v4.new_markdown_cell(text, id=f"{placeholder.id}-link", metadata={"tags": ["to-worked"]})


def build_worksheet(notebook: NotebookNode, file_name: str) -> NotebookNode:
    """Return the worksheet of `notebook`, which is saved as `file_name`."""
    worksheet, checked_names = copy.deepcopy(notebook), list_checked_functions(notebook)
    cells, worksheet.cells = worksheet.cells, []
    heading = ""
    placeholders: list[NotebookNode] = []  # those of the current question
    for cell in cells:
        if has_tag(cell, "worked-only"):
            continue
        if is_answer(cell):
            if (source := _build_placeholder_source(cell, checked_names, placeholders)) is None:
                continue
            cell.source, cell.metadata = source, {"tags": ["answer"]}
            cell.pop("attachments", None)  # a pasted image is part of the answer
            placeholders.append(cell)
        else:
            if cell.cell_type == "markdown":
                worksheet.cells += [
                    _build_answer_link(file_name, heading, first) for first in placeholders[:1]
                ]
                placeholders = []
                heading = [heading, *list_headings(cell)][-1]
                cell.source = cell.source.replace("](../", "](../../")
            cell.source = cell.metadata.pop("worksheet", cell.source)
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
        worksheet.cells.append(cell)
    worksheet.cells += [_build_answer_link(file_name, heading, first) for first in placeholders[:1]]
    if any(map(is_answer, worksheet.cells)):
        worksheet.cells.insert(
            1, v4.new_markdown_cell(NOTICE, id=NOTICE_ID, metadata={"tags": ["jupyter-only"]})
        )
    return worksheet
