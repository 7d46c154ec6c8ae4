import nbformat
from nbformat import v4

from tools.reseed import run_with_seed


def test_run_with_seed_reports_assertion_that_holds_only_for_saved_seed(tmp_path):
    source = (
        "from numpy.random import default_rng\nassert default_rng(1).random() == default_rng(+1).random()"
    )
    nbformat.write(v4.new_notebook(cells=[v4.new_code_cell(source)]), tmp_path / "a.ipynb")
    assert run_with_seed(tmp_path / "a.ipynb", 3).startswith("a.ipynb, seed 3: AssertionError")
