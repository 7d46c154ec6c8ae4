"""Before a release, mark the worked answers and a blank copy, as a student's would be marked."""

import copy
import re

from nbformat import NotebookNode

from helpers._cli.cells import has_tag

from .autograde import build_job
from .flags import NotGradedError
from .private import STUDENT_ID_TAG, is_private, list_reference_sources
from .restoration import is_check
from .runner import CellResult, Runner
from .source import compute_total_points

TRIAL_ID = "trial-id"  # not the worked notebook's own, so that a number typed in as an answer fails
SOLUTION_BLOCK = re.compile(r"(?P<blank>.*)### BEGIN SOLUTION\n(?P<worked>.*)### END SOLUTION", re.DOTALL)


def fill_answers(source: NotebookNode, version: str, student_id: str) -> NotebookNode:
    """Return `source` with the "blank" or the "worked" `version` of each code answer."""
    notebook = copy.deepcopy(source)
    for cell in notebook.cells:
        if has_tag(cell, STUDENT_ID_TAG):
            cell.source = f"student_id = {student_id!r}"
        elif cell.cell_type == "code" and (block := SOLUTION_BLOCK.match(cell.source)):
            cell.source = block[version]
    return notebook


def describe_outputs(result: CellResult) -> str:
    texts = (
        out.get("evalue") or out.get("text") or out.get("data", {}).get("text/plain", "")
        for out in result.outputs
    )
    return " ".join(texts)


def validate_assignment(worked: NotebookNode, source: NotebookNode) -> None:
    """Raise ValueError unless the worked answers earn every automatic point, and a blank copy earns none."""
    if not compute_total_points(source):
        raise ValueError("it has no points: tag each answer cell `answer`")
    reference_sources = list_reference_sources(worked, TRIAL_ID) if is_private(worked) else []
    with Runner() as runner:
        for version in "worked", "blank":
            notebook = fill_answers(source, version, TRIAL_ID)
            try:
                results = runner.execute_job(build_job(notebook, reference_sources))
            except NotGradedError as error:
                raise ValueError(str(error)) from error
            cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
            for cell, result in zip(cells, results, strict=True):
                has_error = any(output["output_type"] == "error" for output in result.outputs)
                if version == "blank" and result.passed:
                    verdict = describe_outputs(result)
                    raise ValueError(f"students would see an answer, so tag its cell `answer`: {verdict}")
                if version == "worked" and (has_error or is_check(cell) and not result.passed):
                    raise ValueError(
                        f"with the worked answers, no hidden cell and the ID {TRIAL_ID}, "
                        f"the cell {cell.source[:60]!r} fails: {describe_outputs(result)}"
                    )
