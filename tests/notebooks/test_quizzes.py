"""The multiple-choice questions of every notebook follow one Markdown format."""

import re

import pytest

from helpers._cli.cells import has_tag, list_headings

from .notebook_code import NOTEBOOK_PATHS, read_worked_notebook, read_worksheet

OPTION = re.compile(
    r"\n+<details><summary>(?P<letter>[A-E])\. (?P<label>[^\n$<]+)</summary>\n\n"
    r"\*\*(?P<verdict>Correct|Not correct)\.\*\* (?P<explanation>.+?)\n\n</details>",
    re.DOTALL,
)
START_PAGE = "00"

pytestmark = pytest.mark.parametrize("number", NOTEBOOK_PATHS)


def list_questions(notebook):
    return [cell for cell in notebook.cells if has_tag(cell, "quiz")]


def find_correct_option(question):
    [option] = [option for option in OPTION.finditer(question.source) if option["verdict"] == "Correct"]
    return option


def test_quiz_has_three_to_five_questions_under_its_heading(number):
    notebook = read_worked_notebook(number)
    questions = list_questions(notebook)
    assert 3 <= len(questions) <= 5
    start = notebook.cells.index(questions[0])
    assert notebook.cells[start : start + len(questions)] == questions
    if number == START_PAGE:
        assert len(questions) == 5
    else:
        assert list_headings(notebook.cells[start - 1]) == ["Check your understanding"]
        sections = [title for cell in notebook.cells for title in re.findall(r"\A## (.+)", cell.source)]
        assert sections[-2:] == ["Check your understanding", "To remember"]


def test_question_has_only_a_prompt_and_folded_options(number):
    for index, question in enumerate(list_questions(read_worked_notebook(number)), start=1):
        assert question.cell_type == "markdown"
        assert "points" not in question.metadata and not has_tag(question, "answer")
        prompt, options = OPTION.sub("", question.source), list(OPTION.finditer(question.source))
        assert prompt.startswith(f"**Question {index}.** ") and question.source.startswith(prompt)
        assert "details>" not in prompt
        assert "".join(option["letter"] for option in options) in ("ABC", "ABCD", "ABCDE")
        assert len({option["explanation"] for option in options}) == len(options)


def test_correct_option_is_not_identified_by_letter_or_length(number):
    questions = list_questions(read_worked_notebook(number))
    assert len({find_correct_option(question)["letter"] for question in questions}) > 1
    for question in questions:
        options = OPTION.finditer(question.source)
        wrong_lengths = [len(option["label"]) for option in options if option["verdict"] != "Correct"]
        assert len(find_correct_option(question)["label"]) <= max(wrong_lengths), question.source


def test_worksheet_has_same_questions(number):
    worked, worksheet = list_questions(read_worked_notebook(number)), list_questions(read_worksheet(number))
    assert [cell.source.replace("](../", "](../../") for cell in worked] == [
        cell.source for cell in worksheet
    ]
