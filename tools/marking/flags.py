"""The reasons for which a row of the report needs the instructor's attention."""

from enum import StrEnum


class Flag(StrEnum):
    """The stable code that starts each entry of the `flags` column. docs/marking.md lists them."""

    UNREADABLE = "unreadable"
    WRONG_NOTEBOOK = "wrong_notebook"
    NOT_A_NOTEBOOK = "not_a_notebook"
    SUPERSEDED = "superseded"
    CRASHED = "crashed"
    UNMARKED_ANSWERS = "unmarked_answers"
    ANSWER_IN_NEW_CELL = "answer_in_new_cell"
    ANSWER_CHANGED = "answer_changed"
    ENVIRONMENT = "environment"
    LIMIT = "limit"
    PASSED_FOR_STUDENT = "passed_for_student"
    TAMPERING = "tampering"
    COPIED_SOLUTION = "copied_solution"
    MISSING_ID = "missing_id"
    SHARED_ID = "shared_id"
    UNCERTAIN_NAME = "uncertain_name"
    OTHER_FILES = "other_files"
    REPAIR_CONFLICT = "repair_conflict"
    NO_FEEDBACK = "no_feedback"
    EARLIER_MARKS_KEPT = "earlier_marks_kept"

    def describe(self, detail: str) -> str:
        """Return `code: detail` on one line. A semicolon separates flags, so `detail` loses its own."""
        return f"{self}: {' '.join(detail.replace(';', ',').split())}"


class NotGradedError(Exception):
    """A submission cannot be graded. The message is a flag."""
