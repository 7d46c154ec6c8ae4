import pytest
from nbformat import v4

from tools.marking.illustrations import find_illustration_ids
from tools.marking.source import build_source

from .support import build_homework, edit_cells, insert_cell

RELEASE = build_source(build_homework(), "work.ipynb")
for before_id, cell_id, source in [
    ("code", "explorer", "explorers.bumps()"),
    ("code", "assigned", "picker = explorers.bumps()"),
    ("quiz", "last", "draw()"),
]:
    RELEASE = insert_cell(RELEASE, before_id, v4.new_code_cell(source, id=cell_id))


@pytest.mark.parametrize(
    ("notebook", "expected"),
    [
        (edit_cells(RELEASE, number="size = 1"), {"explorer", "last"}),
        (insert_cell(RELEASE, "quiz", v4.new_code_cell("mine()")), {"explorer"}),
        (edit_cells(RELEASE, imports="g, s = my_set()"), set()),
    ],
)
def test_find_illustration_ids(notebook, expected):
    assert find_illustration_ids(notebook, RELEASE) == expected
