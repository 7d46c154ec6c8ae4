"""Collect and mark the files in DIRECTORY/downloaded/ASSIGNMENT/archive, and write the table of marks."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from .marking.layout import Assignment
lazy from .marking.flags import Flag
lazy from .marking.grading import grade_assignment
lazy from .marking.release import write_config
lazy from .marking.report import Row, Status


def print_summary(assignment: Assignment, rows: list[Row], executed_count: int) -> None:
    for row in rows:
        is_routine = row.flags.startswith(Flag.UNMARKED_ANSWERS) and ";" not in row.flags
        if row.status is not Status.GRADED and not is_routine:
            print(f"{row.student_id} ({row.source_file!r}) {row.status}: {row.flags}")
    counts = Counter(row.status for row in rows)
    print(f"Files: {len(rows)} ({', '.join(f'{counts[status]} {status}' for status in Status)}).")
    print(f"Notebooks run this time: {executed_count}.")
    if count := sum(Flag.UNMARKED_ANSWERS in row.flags for row in rows):
        print(f"Notebooks with answers to mark by hand: {count}. Start `jupyter lab` in {assignment.root},")
        print("choose Nbgrader > Formgrader > Manual Grading, then run this command again.")
    print(f"Marks: {assignment.report_path}\nFeedback: {assignment.root / 'feedback'}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.grade", description=__doc__)
    parser.add_argument("directory", metavar="DIRECTORY", type=Path, help="written by tools.assign")
    parser.add_argument("assignment", metavar="ASSIGNMENT", help="such as 09_why_the_grid_learns")
    parser.add_argument(
        "--accept", metavar="STUDENT", nargs="+", default=[], help="you have reviewed these students' flags"
    )
    parser.add_argument(
        "--regrade", metavar="STUDENT", nargs="*", help="run unchanged notebooks again (default: all of them)"
    )
    parser.add_argument(
        "--jobs", metavar="N", type=int, help="notebooks at a time (default: one for each core)"
    )
    options = parser.parse_args()
    if options.jobs is not None and options.jobs < 1:
        parser.error(f"--jobs must be 1 or more; got {options.jobs}")
    assignment = Assignment(options.directory.resolve(), Path(options.assignment).name.removesuffix(".ipynb"))
    if not assignment.release_path.exists():
        released = ", ".join(sorted(path.name for path in assignment.root.glob("release/*"))) or "none"
        parser.error(
            f"{assignment.name} has not been released in {assignment.root} (released: {released}). "
            "Run python -m tools.assign DIRECTORY --notebook PATH first."
        )
    regrade_ids = assignment.list_students() if options.regrade == [] else options.regrade or []
    try:
        write_config(assignment.root)
        rows, executed_count = grade_assignment(
            assignment, regrade_ids=regrade_ids, accept_ids=options.accept, job_count=options.jobs
        )
    except (OSError, RuntimeError, ValueError) as error:
        sys.exit(f"Cannot mark {assignment.name}: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f'{error}. Run pip install -e ".[marking]"')
    except KeyboardInterrupt:
        sys.exit("Interrupted, and the report was not updated. Run the same command to continue.")
    print_summary(assignment, rows, executed_count)


if __name__ == "__main__":
    main()
