"""Split a notebook into slides that fit a screen of 1280 × 720, as jupyterlab-slideshow shows them.

Heights are in pixels. They are estimated from the text and the image sizes, so that every machine finds the
same breaks. The constants were fitted to JupyterLab's Presentation Mode, which has the larger text.
"""

import base64
import io
import math
import re
from collections.abc import Callable

from nbformat import NotebookNode
from PIL import Image

from helpers._cli.cells import find_explorer_names, has_tag
from risk_notebooks_nbval import NARROW_IMAGE_PATTERN

from .worksheets import is_answer

SLIDE_HEIGHT = 680  # the rest of the screen is a margin for the estimate's error
TEXT_LINE_HEIGHT, TEXT_COLUMN_COUNT, PARAGRAPH_GAP = 28, 116, 15
CODE_LINE_HEIGHT, CODE_GAP = 22, 12
HEADING_HEIGHT, TABLE_ROW_HEIGHT = 60, 34
FORMULA_ROW_HEIGHT, TALL_FORMULA_ROW_HEIGHT = 48, 82
EXPLORER_CONTROLS_HEIGHT = 100
TALL_SYMBOL = re.compile(
    r"\\(d?frac|sum|prod|int|binom|underbrace|sup|inf|max|min|lim|bigc[au]p|Big)(?![a-z])"
)

# JupyterLab's own "-" maps to "", because jupyterlab-slideshow never shows a cell of type "-".
SLIDE_TYPES = {"slide": "slide", "subslide": "slide", "fragment": "fragment", "skip": "skip", "notes": "skip"}
KEEP_TAG = "keep-with-previous"


def _estimate_text_height(text: str) -> int:
    visible_text = re.sub(r"\]\([^)]*\)|<[^>]*>|(?<=\\)[a-zA-Z]+|[{}$^_*`]", "", text)
    return TEXT_LINE_HEIGHT * math.ceil(len(visible_text) / TEXT_COLUMN_COUNT)


def _estimate_formula_height(formula: str) -> int:
    rows = formula.split("\\\\")
    row_heights = [TALL_FORMULA_ROW_HEIGHT if TALL_SYMBOL.search(row) else FORMULA_ROW_HEIGHT for row in rows]
    return sum(row_heights) + PARAGRAPH_GAP


def _estimate_markdown_height(source: str) -> int:
    source = re.sub(r"</summary>.*?</details>", "", source, flags=re.DOTALL)  # hints start folded
    parts = source.split("$$")
    height = sum(map(_estimate_formula_height, parts[1::2]))
    for block in filter(None, map(str.strip, "\n\n".join(parts[::2]).split("\n\n"))):
        if block.startswith("#"):
            height += HEADING_HEIGHT
        elif block.startswith("|"):
            height += TABLE_ROW_HEIGHT * block.count("\n") + PARAGRAPH_GAP
        else:
            height += sum(map(_estimate_text_height, re.split(r"\n(?=[-*] |\d+\. )", block))) + PARAGRAPH_GAP
    return height


def _estimate_output_height(output: NotebookNode) -> int:
    data = output.get("data", {})
    if "image/png" in data:
        width, height = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).size
        return height * output.metadata.get("image/png", {}).get("width", width) // width + CODE_GAP
    if re.search(NARROW_IMAGE_PATTERN, data.get("text/html", "")):  # hidden at this width
        return 0
    line_count = len((output.get("text") or data.get("text/plain", "")).splitlines())
    return line_count * (TEXT_LINE_HEIGHT if "text/html" in data else CODE_LINE_HEIGHT) + CODE_GAP


def estimate_cell_height(cell: NotebookNode) -> int:
    is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
    if cell.cell_type != "code":
        return CODE_LINE_HEIGHT + CODE_GAP if is_folded else _estimate_markdown_height(cell.source)
    code_height = CODE_LINE_HEIGHT * (1 if is_folded else len(cell.source.splitlines())) + CODE_GAP
    controls_height = EXPLORER_CONTROLS_HEIGHT if find_explorer_names(cell) else 0
    return code_height + controls_height + sum(map(_estimate_output_height, cell.outputs))


def _get_authored_type(cell: NotebookNode) -> str:
    """Return the slide type that the author set, which an automatic break stores under `instead_of`."""
    slideshow = cell.metadata.get("slideshow", {})
    slide_type = SLIDE_TYPES.get(slideshow.get("slide_type"), "")
    return slideshow.get("instead_of", slide_type) if slide_type == "slide" else slide_type


def _has_keep_tag(cell: NotebookNode) -> bool:
    return has_tag(cell, KEEP_TAG)


def _refers_to_previous_cell(cell: NotebookNode) -> bool:
    """Return whether `cell` has `KEEP_TAG`, or is a numbered step other than the first."""
    is_later_step = cell.cell_type == "markdown" and re.match(r"(?!1\.)\d+\. ", cell.source) is not None
    return is_later_step or _has_keep_tag(cell)


def _starts_section(cell: NotebookNode) -> bool:
    is_heading = cell.cell_type == "markdown" and re.match(r"#+ ", cell.source) is not None
    return is_heading or cell.metadata.slideshow.slide_type == "slide"


def _split_into_groups(
    cells: list[NotebookNode], rules: list[Callable[[NotebookNode], bool]]
) -> list[list[NotebookNode]]:
    """Return the runs of `cells` that must share a slide.

    `rules[0](cell)` says whether `cell` joins the previous one. A run that is taller than a slide is split
    by the next rule, and after the last rule into single cells.
    """
    if not rules:
        return [[cell] for cell in cells]
    runs: list[list[NotebookNode]] = []
    for cell in cells:
        if runs and rules[0](cell) and not _starts_section(cell):
            runs[-1].append(cell)
        else:
            runs.append([cell])
    groups = []
    for run in runs:
        fits = sum(map(estimate_cell_height, run)) < SLIDE_HEIGHT
        groups += [run] if fits else _split_into_groups(run, rules[1:])
    return groups


def _list_shown_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.metadata.slideshow.slide_type != "skip"]


def assign_slide_types(notebook: NotebookNode) -> NotebookNode:
    """Set every cell's slide type, in place. A slide starts at a heading, or when the screen is full."""
    follows_answer = False
    for cell in notebook.cells:
        default_type = (
            "fragment" if is_answer(cell) and not follows_answer else ""
        )  # the question shows first
        cell.metadata["slideshow"] = {"slide_type": _get_authored_type(cell) or default_type}
        follows_answer = is_answer(cell)

    used_height = SLIDE_HEIGHT  # so that the first cell starts a slide
    for group in _split_into_groups(_list_shown_cells(notebook), [_refers_to_previous_cell, _has_keep_tag]):
        group_height, slideshow = sum(map(estimate_cell_height, group)), group[0].metadata.slideshow
        if _starts_section(group[0]) or used_height + group_height >= SLIDE_HEIGHT:
            used_height = 0
            if slideshow.slide_type != "slide":
                slideshow.update(slide_type="slide", instead_of=slideshow.slide_type)
        used_height += group_height
    return notebook


def find_separated_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """Return the cells that refer to the previous one, and that an automatic break separates from it."""
    return [
        cell
        for cell in _list_shown_cells(notebook)
        if _refers_to_previous_cell(cell) and "instead_of" in cell.metadata.slideshow
    ]
