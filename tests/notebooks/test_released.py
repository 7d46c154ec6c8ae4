"""Students keep their copies of released notebooks. released/COMMIT.json holds the code cells of each.

Release 533c958 has the same code cells as ea32598.
"""

import json
from pathlib import Path

import pytest
from nbformat import v4

from helpers._cli.cells import find_checks
from tools.execution import execute_notebook

RELEASED = [
    pytest.param(path.stem, name, sources, id=f"{path.stem}/{name}")
    for path in sorted(Path(__file__).parent.glob("released/[!.]*.json"))
    for name, sources in json.loads(path.read_text()).items()
]


@pytest.mark.slow
@pytest.mark.parametrize(("commit", "name", "sources"), RELEASED)
def test_released_notebook_runs_on_current_package(commit, name, sources, tmp_path):
    notebook = execute_notebook(v4.new_notebook(cells=list(map(v4.new_code_cell, sources))), tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert outputs
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []

    verdicts = [output.metadata.verdict for output in outputs if "verdict" in output.get("metadata", {})]
    assert len(verdicts) == sum(len(find_checks(cell)) for cell in notebook.cells)
    expected_status = "UNWRITTEN" if name.startswith("worksheets/") else "RIGHT"
    failures = [
        (verdict.name, verdict.mistake_id) for verdict in verdicts if verdict.status != expected_status
    ]
    # Before 0.3.0, the answer to this exercise overflowed from n = 1030, which its check did not reach.
    has_overflow = commit in {"21da78e", "ea32598"} and name.startswith("09")
    assert failures == ([("mean_inverse_count", "large_n")] if has_overflow else [])
