"""Grade a class: collect, grade in parallel what changed, write the feedback and the report."""

import os
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import chdir
from functools import cache
from typing import Any

from nbgrader.converters import Autograde, GenerateFeedback  # type: ignore[import-untyped]
from tqdm import tqdm

from .collection import Manifest, collect_submissions
from .config import load_config
from .converters import create_converter, open_gradebook, run_converter
from .flags import Flag
from .layout import Assignment, compute_digest
from .report import Row, build_rows, list_review_flags, write_report
from .runner import Runner

MAX_DEFAULT_JOB_COUNT = 8  # each may take the whole memory limit


class Worker:
    """The converters and the runner that one process reuses for all its submissions."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.config = load_config(assignment.root)
        self.feedback_converter = create_converter(GenerateFeedback, self.config, assignment.name)
        self.runner: Runner | None = None

    def grade_student(self, student_id: str, keep_scores: bool) -> None:
        if self.runner is None or self.runner.server.poll() is not None:
            self.runner = Runner()
        converter = create_converter(Autograde, self.config, self.assignment.name)
        converter.runner = self.runner
        # Until the new record is written, an interrupted run must see this student as not graded.
        record = self.assignment.read_record(student_id)
        record.error, record.fingerprint, record.keep_scores = "", "", keep_scores
        self.assignment.write_record(student_id, record)
        self.assignment.get_feedback_path(student_id).unlink(missing_ok=True)
        try:
            run_converter(converter, student_id)
        except RuntimeError as error:
            if not self.assignment.read_record(student_id).error:
                # The fingerprint stays empty: the cause is not in the file, so the next run tries again.
                record.error = Flag.CRASHED.describe(f"nbgrader failed: {error}")
                self.assignment.write_record(student_id, record)

    def write_feedback(self, student_id: str) -> None:
        record = self.assignment.read_record(student_id)
        if not record.error:
            with open_gradebook(self.config) as gradebook:
                record.feedback_digest = compute_feedback_digest(gradebook, self.assignment, student_id)
            record.feedback_error = ""
            try:
                run_converter(self.feedback_converter, student_id)
            except RuntimeError as error:
                record.feedback_error = Flag.NO_FEEDBACK.describe(str(error))
            self.assignment.write_record(student_id, record)


get_worker = cache(Worker)


def process_student(assignment: Assignment, student_id: str, needs_grading: bool, keep_scores: bool) -> None:
    with chdir(assignment.root):  # nbgrader_config.py may use relative paths
        worker = get_worker(assignment)
        if needs_grading:
            worker.grade_student(student_id, keep_scores)
        worker.write_feedback(student_id)


def compute_feedback_digest(gradebook: Any, assignment: Assignment, student_id: str) -> str:
    submission = gradebook.find_submission_notebook(assignment.name, assignment.name, student_id)
    scores = sorted((grade.id, grade.score) for grade in submission.grades)
    comments = sorted((comment.id, comment.comment) for comment in submission.comments)
    return compute_digest(repr((scores, comments, submission.late_submission_penalty)).encode())


def plan_tasks(
    assignment: Assignment, gradebook: Any, regrade_ids: Collection[str]
) -> dict[str, tuple[bool, bool]]:
    """Return (needs_grading, keep_scores) for each student whose marks or feedback are out of date."""
    tasks = {}
    for student_id in assignment.list_students():
        record = assignment.read_record(student_id)
        submitted, autograded = (
            assignment.get_notebook_path(student_id, step) for step in ("submitted", "autograded")
        )
        if student_id in regrade_ids:
            tasks[student_id] = True, False
        elif not assignment.get_record_path(student_id).exists():
            # A plain nbgrader graded this very file. Its marks stand, and a second grading reviews them.
            tasks[student_id] = True, submitted.exists() and autograded.exists()
        elif record.fingerprint != assignment.compute_fingerprint(student_id):
            tasks[student_id] = True, record.keep_scores
        elif record.error:
            continue
        elif not autograded.exists():
            tasks[student_id] = True, False
        elif (
            record.feedback_digest != compute_feedback_digest(gradebook, assignment, student_id)
            or not assignment.get_feedback_path(student_id).exists()
        ):
            tasks[student_id] = False, False
    return tasks


def run_tasks(assignment: Assignment, tasks: dict[str, tuple[bool, bool]], job_count: int | None) -> None:
    job_count = job_count or min(os.process_cpu_count() or 1, MAX_DEFAULT_JOB_COUNT)
    pool = ProcessPoolExecutor(job_count)
    try:
        futures = [pool.submit(process_student, assignment, key, *task) for key, task in tasks.items()]
        for future in tqdm(as_completed(futures), "Marking", len(futures), unit="notebook"):
            future.result()
    except BaseException:
        pool.terminate_workers()
        raise
    pool.shutdown()


def accept_flags(assignment: Assignment, manifest: Manifest, gradebook: Any, student_id: str) -> None:
    """Record that the instructor has reviewed the student's present flags."""
    record = assignment.read_record(student_id)
    if record.error:
        return
    record.accepted_flags = list_review_flags(assignment, manifest)[student_id]
    assignment.write_record(student_id, record)
    for grade in gradebook.find_submission_notebook(assignment.name, assignment.name, student_id).grades:
        if grade.manual_score is not None:
            grade.needs_manual_grade = False
    gradebook.db.commit()


def grade_assignment(
    assignment: Assignment,
    *,
    regrade_ids: Collection[str] = (),
    accept_ids: Collection[str] = (),
    job_count: int | None = None,
) -> tuple[list[Row], int]:
    """Write the report of `assignment`. Return its rows, and the number of notebooks that were executed."""
    config = load_config(assignment.root)
    manifest = collect_submissions(assignment, config.DownloadCollector.student_patterns)
    if not manifest.collected and not manifest.skipped:
        raise ValueError(
            f"there is no submission: put the platform's download in {assignment.archive_directory}"
        )
    if unknown_ids := {*regrade_ids, *accept_ids} - set(assignment.list_students()):
        raise ValueError(f"no submission has the student_id {', '.join(sorted(unknown_ids))}")
    with open_gradebook(config) as gradebook:
        tasks = plan_tasks(assignment, gradebook, regrade_ids)
    if tasks:
        run_tasks(assignment, tasks, job_count)
    with open_gradebook(config) as gradebook:
        for student_id in accept_ids:
            accept_flags(assignment, manifest, gradebook, student_id)
        rows = build_rows(assignment, manifest, gradebook)
    write_report(assignment.report_path, rows)
    return rows, sum(needs_grading for needs_grading, _ in tasks.values())
