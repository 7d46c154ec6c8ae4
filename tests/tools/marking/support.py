"""A small homework, and the commands that an instructor runs on it."""

import copy
import csv
import os
import subprocess
import sys
import sysconfig
import zipfile

import nbformat
from nbformat import v4
from nbgrader.api import Gradebook

from tools.build import ROOT, read_notebook
from tools.marking.validation import fill_answers
from tools.worksheets import is_answer

EXAM_PATH = ROOT / "examples/exam.ipynb"
PROOF = "Apply Hoeffding's inequality to the errors, which are independent and bounded, then solve for m."
M0 = '''def m0(eta, eps):
    """The test size."""
    return math.ceil(math.log(2 / eta) / (2 * eps**2))'''


def build_homework(**points):
    """Return a worked notebook with a proof, a function and a number. Each keyword sets a cell's points."""
    answer = {"tags": ["answer"]}
    cells = {
        "title": v4.new_markdown_cell(
            "# Title\n[Back](00_start_here.ipynb#Map), [web](https://example.org/a.html)"
        ),
        "imports": v4.new_code_cell("import math\n\nfrom helpers import check, check_number"),
        "question": v4.new_markdown_cell("## Prove that $[0, 1](x)$ holds"),
        "proof": v4.new_markdown_cell(PROOF, metadata=answer),
        "step": v4.new_markdown_cell("Second step.", metadata=answer),
        "code": v4.new_markdown_cell("## Code it"),
        "function": v4.new_code_cell(M0, metadata=answer),
        "check": v4.new_code_cell("check(m0)"),
        "compute": v4.new_markdown_cell("## Compute it (la taille nécessaire)"),
        "number": v4.new_code_cell("size = 4612", metadata=answer | {"worksheet": "size = ..."}),
        "check_number": v4.new_code_cell('check_number("m0", size)'),
        "quiz": v4.new_markdown_cell("**Question 1.** <details>A</details>", metadata={"tags": ["quiz"]}),
    }
    for cell_id, cell in cells.items():
        cell.id = cell_id
        if cell_id in points:
            cell.metadata.points = points[cell_id]
    return v4.new_notebook(cells=list(cells.values()))


def get_cell(notebook, cell_id):
    return next(cell for cell in notebook.cells if cell.id == cell_id)


def edit_cells(notebook, **sources):
    """Return a copy of `notebook` in which each keyword replaces the source of the cell of that ID."""
    notebook = copy.deepcopy(notebook)
    for cell_id, source in sources.items():
        get_cell(notebook, cell_id).source = source
    return notebook


def insert_cell(notebook, before_id, cell):
    notebook = copy.deepcopy(notebook)
    notebook.cells.insert(notebook.cells.index(get_cell(notebook, before_id)), cell)
    return notebook


def answer_release(assignment):
    """Return the release of `assignment` with the worked code answers, and no written answer."""
    worked = fill_answers(read_notebook(assignment.source_path), "worked", "")
    sources = {cell.id: cell.source for cell in worked.cells if is_answer(cell) and cell.cell_type == "code"}
    return edit_cells(read_notebook(assignment.release_path), **sources)


def serialize(content):
    return content if isinstance(content, bytes) else nbformat.v4.writes(content).encode()


def write_files(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_bytes(serialize(content))


def write_zip(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, serialize(content))


def run_module(directory, module, *arguments, returncode=0, **environment):
    # nbgrader calls alembic by name, so it needs the PATH of an active environment.
    environment |= {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    command = [sys.executable, "-m", module, *map(str, arguments)]
    result = subprocess.run(
        command, cwd=directory, env=os.environ | environment, capture_output=True, text=True
    )
    assert result.returncode == returncode, result.stdout + result.stderr
    return result


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def run_grade(assignment, *options, **environment):
    """Run tools.grade. Return what it printed, and the first row of each student."""
    result = run_module(ROOT, "tools.grade", assignment.root, assignment.name, *options, **environment)
    return result.stdout, {row["student_id"]: row for row in reversed(read_csv(assignment.report_path))}


def summarize_row(row):
    """Return (status, score, flag codes)."""
    return row["status"], row["score"], {flag.partition(":")[0] for flag in row["flags"].split("; ") if flag}


def open_gradebook(assignment):
    return Gradebook(f"sqlite:///{assignment.root / 'gradebook.db'}", "risk-notebooks")


def give_points(assignment, student_id, points):
    """Mark each pending answer, as the marking page does."""
    with open_gradebook(assignment) as gradebook:
        for grade in gradebook.find_submission_notebook(assignment.name, assignment.name, student_id).grades:
            if grade.needs_manual_grade:
                grade.manual_score, grade.needs_manual_grade = points, False
        gradebook.db.commit()
