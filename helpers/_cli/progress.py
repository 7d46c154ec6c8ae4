"""Report a student's progress from the verdicts saved in their worksheets. No code is executed."""

import json
import re
from collections import Counter
from enum import Enum
from pathlib import Path

from nbformat import NotebookNode, v4

from .cells import Check, find_checks
from .course import WORKSHEET_DIRECTORY


class CheckState(Enum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_TRIED = "not tried"


STATE_BY_STATUS = {"RIGHT": CheckState.PASSED, "UNWRITTEN": CheckState.NOT_TRIED}
# A verdict saved before version 0.3 has no metadata: its text starts with a sign and the name.
HEADLINE = re.compile(r"(?P<sign>[✓…✗]) (?P<name>[^:\n]+): ")
STATE_BY_SIGN = {"✓": CheckState.PASSED, "…": CheckState.NOT_TRIED, "✗": CheckState.FAILED}


def _read_verdicts(cell: NotebookNode) -> dict[str, CheckState]:
    """Return the state of each verdict in the outputs of `cell`, by the name of its exercise."""
    states = {}
    for output in cell.get("outputs", []):
        if verdict := output.get("metadata", {}).get("verdict"):
            states[verdict["name"]] = STATE_BY_STATUS.get(verdict["status"], CheckState.FAILED)
        elif headline := HEADLINE.match(output.get("data", {}).get("text/plain", "")):
            states[headline["name"]] = STATE_BY_SIGN[headline["sign"]]
    return states


def read_check_states(path: Path) -> dict[Check, CheckState]:
    """Return the state of each check in a notebook. Of several calls, the last one that was tried counts."""
    states: dict[Check, CheckState] = {}
    for cell in v4.to_notebook(json.loads(path.read_bytes())).cells:
        checks, verdicts = find_checks(cell), _read_verdicts(cell)
        for check in checks:
            state = verdicts.get(check.name, CheckState.NOT_TRIED)
            if len(checks) == len(verdicts) == 1:  # an instructor's exercise may have another name
                (state,) = verdicts.values()
            if state is not CheckState.NOT_TRIED or check not in states:
                states[check] = state
    return states


def _format_counts(counts: Counter[CheckState]) -> str:
    return ", ".join(f"{counts[state]} {state.value}" for state in CheckState)


def _format_worksheet(file_name: str, states: dict[Check, CheckState]) -> str:
    lines = [f"{file_name}: {_format_counts(Counter(states.values()))}"]
    for state in CheckState:
        checks = [check for check in states if states[check] is state]
        if names := [f'"{check.name}"' if check.is_number else check.name for check in checks]:
            lines.append(f"  {state.value + ':':<10} {', '.join(names)}")
    return "\n".join(lines)


def print_progress(directory: Path) -> bool:
    """Print the checks of each notebook among the worksheets. Return whether every file was readable."""
    # Not only the listed ones: a student renames an edited worksheet to get its new version.
    paths = sorted((directory / WORKSHEET_DIRECTORY).glob("[!.]*.ipynb"))
    if not paths:
        raise FileNotFoundError(
            f"{directory} is not a course directory: {WORKSHEET_DIRECTORY} has no notebook"
        )
    totals: Counter[CheckState] = Counter()
    all_readable = True
    for path in paths:
        try:
            states = read_check_states(path)
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            print(f"{path.name}: cannot be read as a notebook ({error})")
            all_readable = False
            continue
        if states:
            print(_format_worksheet(path.name, states))
            totals.update(states.values())
    print(f"\nTotal: {_format_counts(totals)}. A check counts once you have run it and saved the worksheet.")
    return all_readable
