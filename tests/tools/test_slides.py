"""Where the slides break."""

import copy

from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.slides import KEEP_TAG, assign_slide_types, find_separated_cells

HALF_SCREEN = "\n\n".join(["A paragraph."] * 7)  # two of these fit on a slide, and three do not


def make_cell(source, slide_type=None, tags=()):
    slideshow = {} if slide_type is None else {"slideshow": {"slide_type": slide_type}}
    return new_markdown_cell(source, metadata={"tags": list(tags), **slideshow})


def make_steps(count):
    return [make_cell(f"{number}. {HALF_SCREEN}", "fragment") for number in range(1, count + 1)]


def make_slides(*cells):
    return assign_slide_types(new_notebook(cells=list(cells)))


def get_slide_types(notebook):
    return [cell.metadata.slideshow.slide_type for cell in notebook.cells]


def test_assign_slide_types_maps_authored_types():
    authored = ["skip", None, "-", "fragment", "subslide", "", "slide", "skip"]
    expected = ["skip", "slide", "", "fragment", "slide", "", "slide", "skip"]
    assert (
        get_slide_types(make_slides(*(make_cell("Text", slide_type) for slide_type in authored))) == expected
    )


def test_assign_slide_types_breaks_at_heading_but_not_comment():
    notebook = make_slides(make_cell("Text"), make_cell("## Next"), new_code_cell("# a comment"))
    assert get_slide_types(notebook) == ["slide", "slide", ""]


def test_assign_slide_types_makes_answer_a_fragment():
    answers = [make_cell("Because.", tags=["answer"]) for _ in range(2)]
    assert get_slide_types(make_slides(make_cell("Why?"), *answers)) == ["slide", "fragment", ""]


def test_assign_slide_types_counts_outputs_but_not_skipped_or_folded_text():
    long_text = HALF_SCREEN * 3
    hint = make_cell(f"<details><summary>Hint</summary>\n\n{long_text}\n\n</details>")
    table = new_code_cell("table()", outputs=[new_output("stream", text="row\n" * 20)])
    notebook = make_slides(
        make_cell(HALF_SCREEN), make_cell(long_text, "skip"), hint, table, make_cell(HALF_SCREEN)
    )
    assert get_slide_types(notebook) == ["slide", "skip", "", "slide", "slide"]


def test_assign_slide_types_removes_break_that_is_no_longer_needed():
    notebook = make_slides(make_cell(HALF_SCREEN * 2), make_cell(HALF_SCREEN, "fragment"))
    assert get_slide_types(notebook) == ["slide", "slide"]
    assert assign_slide_types(copy.deepcopy(notebook)) == notebook
    notebook.cells[0].source = "Shorter."
    assert get_slide_types(assign_slide_types(notebook)) == ["slide", "fragment"]


def test_assign_slide_types_keeps_proof_steps_together():
    notebook = make_slides(make_cell(HALF_SCREEN), *make_steps(2))
    assert get_slide_types(notebook) == ["slide", "slide", "fragment"]
    assert find_separated_cells(notebook) == []


def test_assign_slide_types_keeps_tagged_cell_with_previous():
    notebook = make_slides(
        make_cell(HALF_SCREEN), make_cell(HALF_SCREEN), make_cell(HALF_SCREEN, tags=[KEEP_TAG])
    )
    assert get_slide_types(notebook) == ["slide", "slide", ""]


def test_find_separated_cells_in_proof_taller_than_slide():
    notebook = make_slides(*make_steps(3))
    assert find_separated_cells(notebook) == [notebook.cells[2]]
    notebook.cells[2].metadata.tags = [KEEP_TAG]
    assert find_separated_cells(assign_slide_types(notebook)) == [notebook.cells[1]]
    notebook.cells[1].metadata.slideshow = {"slide_type": "slide"}  # the author has restated the formula
    assert find_separated_cells(assign_slide_types(notebook)) == []
