"""`check(function)` and `check_number(name, value)`: verdicts on a student's answers. See docs/checker.md."""

from .api import check, check_number
lazy from .exercise import EdgeCases, Exercise, Mistake, NumberExercise
lazy from .runtime.runner import Runner
lazy from .verdict import Status, Verdict

__all__ = [
    "EdgeCases",
    "Exercise",
    "Mistake",
    "NumberExercise",
    "Runner",
    "Status",
    "Verdict",
    "check",
    "check_number",
]
