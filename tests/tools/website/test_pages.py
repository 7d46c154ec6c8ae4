from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from helpers._cli.cells import TEXT_PLACEHOLDER
from tools.website.downloads import Downloads
from tools.website.outputs import OutputConverter
from tools.website.pages import ANSWER_END, ANSWER_START, build_notebook_page

ANSWER = {"tags": ["answer"]}


def convert_cells(*cells, is_worksheet=False):
    """Return the sources of the page's cells, without the title."""
    notebook = new_notebook(cells=[new_markdown_cell("# Title"), *cells])
    converter, downloads = OutputConverter(Path(), {}), Downloads("course.whl", None)
    page = build_notebook_page(Path("notebooks/a.ipynb"), notebook, converter, downloads, is_worksheet)
    return [cell.source for cell in page.cells[1:]]


@pytest.mark.parametrize("template", ["{}", "<details><summary>Answer</summary>{}</details>\n"])
def test_build_notebook_page_folds_answer_once_with_its_check(template):
    answer = new_markdown_cell(template.format("Two."), metadata=ANSWER)
    sources = convert_cells(answer, new_code_cell("check(f)"), new_markdown_cell("Next."))
    assert sources == [ANSWER_START, "Two.", "check(f)", ANSWER_END, "Next."]


def test_build_notebook_page_gives_each_question_one_answer_space():
    text, code = (
        new_markdown_cell(TEXT_PLACEHOLDER, metadata=ANSWER),
        new_code_cell("x = ...", metadata=ANSWER),
    )
    sources = convert_cells(
        text, code, new_code_cell("check(f)"), new_markdown_cell("Next."), is_worksheet=True
    )
    assert sources == [
        "x = ...",
        "check(f)",
        '<div class="answer-space for-code for-markdown"></div>',
        "Next.",
    ]


@pytest.mark.parametrize(
    "summary, body, tags, expected",
    [
        ("Hint for (b)", "Draw it.", [], "hint"),
        ("What happens", "It falls.", [], "explanation prediction"),
        ("Optional: a proof", "Let x.", [], "optional"),
        ("Why it holds", "Because.", [], "explanation"),
        ("A. One", "**Correct.** Yes.", ["quiz"], "quiz-option correct"),
        ("B. Two", "**Not correct.** No.", ["quiz"], "quiz-option"),
    ],
)
def test_build_notebook_page_classifies_fold(summary, body, tags, expected):
    source = f"<details><summary>{summary}</summary>\n\n{body}\n\n</details>"
    (converted,) = convert_cells(new_markdown_cell(source, metadata={"tags": tags}))
    assert converted.startswith(f'<details class="{expected}">')
