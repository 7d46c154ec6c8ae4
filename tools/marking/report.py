"""The table of marks: one row for each submitted file."""

import csv
import io
import re
from collections import defaultdict
from dataclasses import astuple, dataclass, fields
from enum import StrEnum
from pathlib import Path
from typing import Any

from helpers._cli.files import write_atomically

from .collection import Entry, Manifest
from .flags import Flag
from .layout import Assignment, GradingRecord

# What a spreadsheet would evaluate, or convert with a loss: a formula, 007, 1e5, 16 digits, a date.
CONVERTED_TEXT = re.compile(r"\s*[=+\-@].*|[\t\r].*|0\d+|\d{16,}|\d+(e\d+|-\d+)|true|false", re.I | re.DOTALL)


class Status(StrEnum):
    GRADED = "graded"
    NEEDS_REVIEW = "needs_review"
    NOT_GRADED = "not_graded"


@dataclass(frozen=True)
class Row:
    student_id: str
    source_file: str
    status: Status
    score: float | None
    max_score: float
    flags: str


def flag_pending_grades(grades: list[Any], record: GradingRecord) -> list[str]:
    """Return the flags that giving points on the marking page removes."""
    pending = [grade for grade in grades if grade.needs_manual_grade]
    counts = {
        (Flag.UNMARKED_ANSWERS, "to mark by hand"): sum(grade.manual_score is None for grade in pending),
        (Flag.ANSWER_IN_NEW_CELL, "left blank, while a new cell has text"): sum(
            grade.name in record.misplaced_cell_ids and grade.manual_score is None for grade in pending
        ),
        (Flag.ANSWER_CHANGED, "changed after you gave points"): sum(
            grade.manual_score is not None for grade in pending
        ),
    }
    return [flag.describe(f"{count} {detail}") for (flag, detail), count in counts.items() if count]


def list_review_flags(assignment: Assignment, manifest: Manifest) -> dict[str, list[str]]:
    """Return, by student, the flags that the instructor removes with --accept."""
    flags, students_by_personal_id = {}, defaultdict(list)
    for entry in manifest.collected:
        record = assignment.read_record(entry.student_id)
        flags[entry.student_id] = list(filter(None, [*record.flags, record.feedback_error, *entry.flags]))
        if record.personal_id:
            students_by_personal_id[record.personal_id].append(entry.student_id)
    for personal_id, student_ids in students_by_personal_id.items():
        for student_id in student_ids if len(student_ids) > 1 else ():
            others = ", ".join(other for other in student_ids if other != student_id)
            flags[student_id].append(Flag.SHARED_ID.describe(f"{personal_id} is also the ID of {others}"))
    return flags


def build_rows(assignment: Assignment, manifest: Manifest, gradebook: Any) -> list[Row]:
    max_score = round(gradebook.find_assignment(assignment.name).max_score, 6)
    review_flags = list_review_flags(assignment, manifest)

    def build_ungraded_row(entry: Entry, flags: list[str]) -> Row:
        return Row(entry.student_id, entry.source_file, Status.NOT_GRADED, None, max_score, "; ".join(flags))

    rows = []
    for entry in manifest.collected:
        record, flags = assignment.read_record(entry.student_id), review_flags[entry.student_id]
        if record.error:
            rows.append(build_ungraded_row(entry, [record.error, *flags]))
            continue
        submission = gradebook.find_submission_notebook(assignment.name, assignment.name, entry.student_id)
        pending_flags = flag_pending_grades(submission.grades, record)
        needs_review = pending_flags or set(flags) - set(record.accepted_flags)
        status = Status.NEEDS_REVIEW if needs_review else Status.GRADED
        score = round(max(0, submission.score - (submission.late_submission_penalty or 0)), 6)
        rows.append(
            Row(
                entry.student_id,
                entry.source_file,
                status,
                score,
                max_score,
                "; ".join(flags + pending_flags),
            )
        )
    rows += [build_ungraded_row(entry, entry.flags) for entry in manifest.skipped]
    return sorted(rows, key=lambda row: row.student_id.casefold())  # stable: a student's notebook comes first


def format_field(value: object) -> object:
    """Return `value` so that a spreadsheet keeps text as text."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return f"'{value}" if isinstance(value, str) and CONVERTED_TEXT.fullmatch(value) else value


def write_report(path: Path, rows: list[Row]) -> None:
    output = io.StringIO()
    csv.writer(output).writerow(column.name for column in fields(Row))
    csv.writer(output, quoting=csv.QUOTE_STRINGS).writerows(map(format_field, astuple(row)) for row in rows)
    text = output.getvalue()
    # Excel needs a byte-order mark to read accents.
    write_atomically(path, text.encode("utf-8" if text.isascii() else "utf-8-sig", errors="replace"))
