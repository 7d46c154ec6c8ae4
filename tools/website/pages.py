"""Rewrite an executed notebook or a document as the source of its page."""

import copy
import re
from itertools import groupby
from pathlib import Path
from urllib.parse import quote, unquote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from helpers._cli.cells import TEXT_PLACEHOLDER, find_checks, has_tag, list_headings, remove_tagged_cells
from helpers.explorers.engine import WIDGET_MIME_TYPE

from ..worksheets import CODE_PLACEHOLDER, is_answer
from .downloads import Downloads
from .outputs import OutputConverter
from .templating import render_template

FULLY_FOLDED_CELL = re.compile(
    r"<details>\s*<summary>.*?</summary>((?:(?!<details>).)*)</details>", re.DOTALL
)
FOLD_START = re.compile(r"<details>\s*<summary>(?P<summary>.*?)</summary>(?=\s*(?P<first_line>.*))")
HEADING_LINK = re.compile(r"(?<=\])\(([\w./-]*#[^\s()]+)\)")
ANSWER_START, ANSWER_END = '<details class="answer"><summary>Answer</summary>', "</details>"
DOCUMENT_TOOLBAR = '<div class="toolbar"><button type="button" class="print">Print</button></div>'


def _classify_fold(cell: NotebookNode, summary: str, first_line: str) -> str:
    """Return the CSS classes of a fold. They decide its style, and whether it is printed."""
    if has_tag(cell, "quiz"):
        return "quiz-option correct" if first_line.startswith("**Correct") else "quiz-option"
    if summary.startswith("Hint"):
        return "hint"
    if summary.startswith("Optional"):
        return "optional"
    return "explanation prediction" if summary.startswith("What happens") else "explanation"


def _convert_markdown_cell(cell: NotebookNode) -> None:
    def convert_fold_start(match: re.Match[str]) -> str:
        classes = _classify_fold(cell, match["summary"], match["first_line"])
        # MyST parses formulas and Markdown inside HTML only after a blank line.
        return f'<details class="{classes}"><summary>\n\n{match["summary"]}\n\n</summary>\n\n'

    if is_answer(cell) and (fold := FULLY_FOLDED_CELL.fullmatch(cell.source.strip())):
        cell.source = fold[1]  # `_fold_answer` folds it, together with its code
    cell.source = FOLD_START.sub(convert_fold_start, cell.source)
    cell.source = _decode_fragments(cell.source)
    for name, bundle in cell.pop("attachments", {}).items():
        mime_type, content = next(iter(bundle.items()))
        data_url = f"data:{mime_type};base64,{''.join(content.split())}"
        for spelling in name, quote(name):
            cell.source = cell.source.replace(f"attachment:{spelling}", data_url)
    if has_tag(cell, "to-worked") and not list_headings(cell):
        cell.source = f'<div class="screen-only">\n\n{cell.source}\n\n</div>'


def _add_tag(cell: NotebookNode, tag: str) -> None:
    cell.metadata.tags = [*cell.metadata.get("tags", []), tag]


def _convert_code_cell(
    cell: NotebookNode, converter: OutputConverter, root_url: str, is_worksheet: bool
) -> None:
    if cell.metadata.get("jupyter", {}).get("source_hidden"):
        if is_answer(cell):  # the answer's fold replaces the comment that stands for the hidden code
            cell.source = re.sub(r"\A#.*\n+", "", cell.source)
        else:
            _add_tag(cell, "hide-input")
    is_skipped_in_slides = cell.metadata.get("slideshow", {}).get("slide_type") == "skip"
    if find_checks(cell) or is_skipped_in_slides or cell.source == CODE_PLACEHOLDER:
        _add_tag(cell, "screen-only")
    if find_checks(cell) and is_worksheet:
        cell.outputs = []  # the verdict is on an answer that the page's reader cannot write
    outputs = [output for output in cell.outputs if WIDGET_MIME_TYPE not in output.get("data", {})]
    cell.outputs = [converter.convert_output(cell, output, root_url) for output in outputs]


def _is_part_of_answer(cell: NotebookNode, follows_answer: bool) -> bool:
    """Return True for an answer, and for the checks and remarks after it, which would reveal it."""
    if list_headings(cell):
        return False  # a heading starts a <section>, which a fold cannot cross
    is_follow_up = has_tag(cell, "worked-only") or has_tag(cell, "to-worked") or bool(find_checks(cell))
    return is_answer(cell) or (follows_answer and is_follow_up)


def _group_answers(cells: list[NotebookNode]) -> list[tuple[bool, list[NotebookNode]]]:
    """Return the runs of consecutive cells, each with whether it is an answer."""
    flags = [False]
    for cell in cells:
        flags.append(_is_part_of_answer(cell, follows_answer=flags[-1]))
    runs = groupby(zip(flags[1:], cells, strict=True), key=lambda pair: pair[0])
    return [(flag, [cell for _, cell in run]) for flag, run in runs]


def _fold_answer(cells: list[NotebookNode]) -> list[NotebookNode]:
    return [new_markdown_cell(ANSWER_START), *cells, new_markdown_cell(ANSWER_END)]


def _add_answer_space(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Replace a worksheet's text placeholders by one box to write in, which only the handout shows."""
    kinds = " ".join(sorted({f"for-{cell.cell_type}" for cell in cells if is_answer(cell)}))
    space = new_markdown_cell(f'<div class="answer-space {kinds}"></div>')
    return [*(cell for cell in cells if cell.source != TEXT_PLACEHOLDER), space]


def _insert_after_title(markdown: str, html: str) -> str:
    title, _, body = markdown.partition("\n")
    return f"{title}\n\n{html}\n\n{body}"


def _decode_fragments(markdown: str) -> str:
    """MyST does not decode %2F and its like in a link's fragment, and then finds no heading."""
    return HEADING_LINK.sub(lambda link: f"(<{unquote(link[1])}>)", markdown)


def build_document_page(markdown: str) -> str:
    """Return the source of the page for a Markdown file of `docs`."""
    return _insert_after_title(_decode_fragments(markdown), DOCUMENT_TOOLBAR)


def build_notebook_page(
    path: Path, notebook: NotebookNode, converter: OutputConverter, downloads: Downloads, is_worksheet: bool
) -> NotebookNode:
    """Return the source of the page for `notebook`, whose `path` is relative to the site's root."""
    notebook = copy.deepcopy(remove_tagged_cells(notebook, "jupyter-only"))
    root_url = "../" * len(path.parent.parts)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _convert_code_cell(cell, converter, root_url, is_worksheet)
        else:
            _convert_markdown_cell(cell)
    toolbar = render_template(
        "toolbar.html",
        path=path,
        is_worksheet=is_worksheet,
        instructions=downloads.format_instructions(root_url),
    )
    notebook.cells[0].source = _insert_after_title(notebook.cells[0].source, toolbar)
    convert_answer = _add_answer_space if is_worksheet else _fold_answer
    notebook.cells = [
        cell
        for is_answer_run, cells in _group_answers(notebook.cells)
        for cell in (convert_answer(cells) if is_answer_run else cells)
    ]
    return notebook
