"""What the student is told of a repair: its line and its kind, never its code."""

from collections.abc import Sequence
from traceback import FrameSummary
from typing import NamedTuple

MAX_HINTS = 2
# By kind of edit. When several kinds repair one line, the first here is the likeliest to be the mistake.
HINTS = {
    "indentation": "Check its indentation.",
    "comparison": "Check its comparison.",
    "parentheses": "Check its parentheses.",
    "variable": "Check which variables it uses.",
    "order": "Check for two things that are swapped.",
    "extra_step": "Check for one operation too many.",
    "function": "Check which function it calls.",
    "operator": "Check its operators.",
    "assignment": "Check how it updates its variable.",
    "absolute_value": "Think about negative values.",
    "exponent": "Check for a missing or wrong power.",
    "number": "Check its numbers.",
    "off_by_one": "Check for a value that is off by one.",
    "sign": "Check for a value or a condition that is reversed.",
    "factor": "Check for a missing or wrong factor.",
    "term": "Check for a missing term.",
    "index": "Check its indexing.",
    "arguments": "Check the arguments of its call, optional ones included.",
    "collection": "Check whether its collection may repeat a value.",
    "copy": "Check whether two names share one array.",
    "branch": "Check when its branch runs.",
    "position": "Check when it runs: before, inside or after each loop.",
    "reset": "Check what must start again at each turn of the loop.",
    "return": "Check what the function returns.",
    "extra_statement": "Check whether it is needed.",
    "missing_step": "Check for a missing operation.",
    "condition": "Check for a missing condition: which cases must it leave out?",
    "missing_statement": "Check for a missing line in its block.",
    "value": "Check which quantities it uses.",
    "formula": "Check its formula against the question.",
}


class Repair(NamedTuple):
    kind: str
    filename: str
    line_number: int
    function_name: str


def describe_repairs(
    repairs: Sequence[Repair], exercise_name: str
) -> tuple[str, str, tuple[FrameSummary, ...]]:
    """Return (mistake_id, cause, lines). The kinds of edit are named only if there is a single line."""
    lines = tuple(FrameSummary(*location) for location in sorted({repair[1:] for repair in repairs}))
    labels = [
        f"line {line.lineno}" + (f" of {line.name}" if line.name not in (exercise_name, "<lambda>") else "")
        for line in lines
    ]
    cause = f"One change on {', or on '.join(labels)}{',' * (len(lines) > 1)} corrects this."
    if len(lines) > 1:
        return "edit_ambiguous", cause, lines
    kinds = [kind for kind in HINTS if any(repair.kind == kind for repair in repairs)]
    return f"edit_{kinds[0]}", " ".join([cause, *(HINTS[kind] for kind in kinds[:MAX_HINTS])]), lines
