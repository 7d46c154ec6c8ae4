import base64

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.website.capture import EXPLORER_MIME_TYPE
from tools.website.execution import ExplorerUse, find_explorer_uses

from .custom_notebook import create_notebook, execute_and_render


def test_find_explorer_uses_takes_prose_of_enclosing_section():
    output = new_output("display_data", {EXPLORER_MIME_TYPE: base64.b64encode(b"pickle").decode()})
    cells = [
        new_markdown_cell("# Earlier section"),
        new_markdown_cell("## Section"),
        new_markdown_cell("Not on the site.", metadata={"tags": ["jupyter-only"]}),
        new_code_cell("explorers.partition()", outputs=[output]),
        new_markdown_cell("What happens."),
        new_markdown_cell("## Later section"),
    ]
    expected = ExplorerUse(b"pickle", "partition", "## Section\nWhat happens.")
    assert find_explorer_uses(new_notebook(cells=cells)) == [expected]


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings, cause",
    [("height = missing", "NameError"), ("height, start = (x for x in ()), 2", "cannot pickle 'generator'")],
)
def test_execute_notebooks_reports_path_and_cause(tmp_path, settings, cause):
    with pytest.raises(ValueError, match=rf"(?s)custom\.ipynb does not run.*{cause}"):
        execute_and_render(create_notebook(settings=settings), tmp_path)
