"""Time `tools.grade` on copies of notebook 09, beside nbgrader's autograde and generate_feedback."""

import csv
import io
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

import nbformat

from ..build import ROOT, read_notebook
from ..marking.layout import Assignment
from ..marking.release import write_course
from ..marking.validation import fill_answers
from ..worksheets import is_answer
from .timing import print_header, print_row

NAME = "09_why_the_grid_learns"
AUTOMATIC_POINTS = 4
STOCK_CONFIG = 'get_config().CourseDirectory.course_id = "risk-notebooks"\n'


@contextmanager
def create_class(copy_count: int) -> Iterator[Assignment]:
    """Yield a marking directory with `copy_count` different files to mark, each with the right code."""
    with tempfile.TemporaryDirectory() as directory:
        assignment = Assignment(Path(directory).resolve() / "marking", NAME)
        with redirect_stdout(io.StringIO()):
            write_course(assignment.root, [ROOT / "notebooks" / f"{NAME}.ipynb"], release=True)
        worked = fill_answers(read_notebook(assignment.source_path), "worked", "")
        sources = {cell.id: cell.source for cell in worked.cells if cell.cell_type == "code"}
        notebook = read_notebook(assignment.release_path)
        for index in range(copy_count):
            for cell in filter(is_answer, notebook.cells):
                cell.source = f"{sources.get(cell.id, 'My proof.')}\n# student {index}"
            nbformat.write(notebook, assignment.archive_directory / f"student{index}.ipynb")
        yield assignment


def time_command(root: Path, *arguments: str) -> float:
    """Return the wall seconds of `python -m ARGUMENTS` in `root`."""
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", *arguments], cwd=root, env=environment, check=True, capture_output=True
    )
    return time.perf_counter() - start


def verify_marks(root: Path, table_name: str, copy_count: int) -> None:
    with open(root / table_name, newline="") as file:
        scores = [float(row["score"]) for row in csv.DictReader(file)]
    if scores != [AUTOMATIC_POINTS] * copy_count or len(list(root.glob("feedback/*/*/*.html"))) != copy_count:
        raise RuntimeError(f"the class was not marked in full; got the scores {scores}")


def time_grade(assignment: Assignment, copy_count: int) -> float:
    seconds = time_command(assignment.root, "tools.grade", ".", NAME)
    verify_marks(assignment.root, f"reports/{NAME}.csv", copy_count)
    return seconds


def time_nbgrader(assignment: Assignment, copy_count: int, is_stock: bool) -> float:
    """Time autograde and generate_feedback on a copy of the directory. Collection is not timed."""
    root = shutil.copytree(assignment.root, assignment.root.with_name(f"stock-{is_stock}"))
    time_command(root, "nbgrader", "zip_collect", NAME)
    if is_stock:
        (root / "nbgrader_config.py").write_text(STOCK_CONFIG)
    seconds = sum(time_command(root, "nbgrader", step, NAME) for step in ("autograde", "generate_feedback"))
    time_command(root, "nbgrader", "export")
    verify_marks(root, "grades.csv", copy_count)
    return seconds


def compare_with_nbgrader(copy_count: int = 40) -> None:
    with create_class(copy_count) as assignment:
        times = {
            "nbgrader, with its default settings": time_nbgrader(assignment, copy_count, is_stock=True),
            "nbgrader, with this course's settings": time_nbgrader(assignment, copy_count, is_stock=False),
            "`tools.grade`": time_grade(assignment, copy_count),
        }
    print_header(f"Marks and feedback for {copy_count} copies of notebook 09", "Time (s)", "Ratio")
    for label, seconds in times.items():
        print_row(label, f"{seconds:.0f}", f"{seconds / times['`tools.grade`']:.1f}")


def time_large_class(copy_count: int = 400) -> None:
    print_header(f"`tools.grade` on {copy_count} copies of notebook 09", "Time (s)")
    with create_class(copy_count) as assignment:
        for label in "First run", "Second run, with nothing changed":
            print_row(label, f"{time_grade(assignment, copy_count):.0f}")


def run_benchmark() -> None:
    compare_with_nbgrader()
    time_large_class()
