"""The exporter through which nbgrader's Autograde converter grades one submission.

`nbgrader autograde` and `tools.grade` both use it, so they give the same marks.
"""

from collections.abc import Collection
from contextlib import nullcontext
from pathlib import Path
from typing import Any, override

import nbformat
from nbconvert.exporters import NotebookExporter
from nbformat import NotebookNode
from nbgrader.api import Gradebook  # type: ignore[import-untyped]
from nbgrader.converters import Autograde  # type: ignore[import-untyped]
from nbgrader.utils import find_all_files  # type: ignore[import-untyped]
from traitlets import Integer

from .copying import flag_copied_answers
from .flags import Flag, NotGradedError
from .illustrations import SKIPPED_SOURCE, find_illustration_ids
from .layout import Assignment, GradingRecord, compute_digest
from .private import find_student_id, is_personal, list_reference_sources
from .restoration import Restoration, get_role, is_check, parse_submission, restore_notebook
from .runner import CellResult, Job, Limits, Runner

PASSED_HEADLINE = ": passes every check"


def build_job(
    notebook: NotebookNode, reference_sources: list[str], skipped_ids: Collection[str] = (), **options: Any
) -> Job:
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    check_indices = frozenset(index for index, cell in enumerate(cells) if is_check(cell))
    sources = [SKIPPED_SOURCE if cell.id in skipped_ids else cell.source for cell in cells]
    return Job(sources, check_indices, reference_sources, **options)


def apply_results(restoration: Restoration, results: list[CellResult]) -> tuple[set[str], list[str]]:
    """Store the outputs in the notebook. Return the IDs of the checks that passed, and the flags."""
    cells = [cell for cell in restoration.notebook.cells if cell.cell_type == "code"]
    passed_ids, flags, regression_count = set(), [], 0
    for count, (cell, result) in enumerate(zip(cells, results, strict=True), start=1):
        cell.outputs, cell.execution_count = nbformat.from_dict(result.outputs), count
        flags += result.flags
        if result.passed:
            passed_ids.add(cell.id)
        elif is_check(cell):
            regression_count += PASSED_HEADLINE in restoration.saved_outputs.get(cell.id, "")
    if regression_count:
        detail = f"checks that fail here and pass in the saved outputs: {regression_count}"
        flags.append(Flag.PASSED_FOR_STUDENT.describe(detail))
    return passed_ids, list(dict.fromkeys(flags))


class GradingExporter(NotebookExporter):
    """Autograde calls `from_filename` on the submitted file, then on the file that the first call wrote."""

    submission_timeout = Integer(
        Limits.submission_timeout_seconds, min=1, help="Seconds for a whole notebook."
    ).tag(config=True)
    memory_limit_mb = Integer(Limits.memory_limit_mb, min=512, help="For each submission.").tag(config=True)

    notebook: NotebookNode
    record: GradingRecord

    @override
    def from_filename(self, filename: str, resources: Any = None, **options: Any) -> Any:
        names = resources["nbgrader"]
        self.coursedir = self.parent.coursedir  # type: ignore[union-attr]
        self.assignment = Assignment(Path(self.coursedir.root), names["assignment"])
        self.student_id = names["student"]
        is_second_call = Path(filename).is_relative_to(
            self.assignment.root / self.coursedir.autograded_directory
        )
        if Path(filename).name != self.assignment.release_path.name:
            # An assignment that tools.assign did not write gets nbgrader's own steps.
            steps = Autograde.autograde_preprocessors if is_second_call else Autograde.sanitize_preprocessors
            self._preprocessors = []
            for preprocessor in steps.default():
                self.register_preprocessor(preprocessor)
            return super().from_filename(filename, resources, **options)
        if is_second_call:
            # The notebook is graded, and nbgrader's late penalties remain to be applied.
            output = self.from_notebook_node(self.notebook, resources, **options)
            self.assignment.write_record(self.student_id, self.record)
            return output
        self.previous_record = self.assignment.read_record(self.student_id)
        self.record = GradingRecord(
            self.assignment.compute_fingerprint(self.student_id),
            answer_digests=self.previous_record.answer_digests,
        )
        try:
            self.notebook = self.grade_submission(parse_submission(Path(filename).read_bytes()))
        except NotGradedError as error:
            self.record.error = str(error)
            self.assignment.write_record(self.student_id, self.record)
            raise
        return self.from_notebook_node(self.notebook, resources, **options)

    def grade_submission(self, submission: NotebookNode) -> NotebookNode:
        """Restore, execute and grade `submission`. Fill `self.record`, and return the executed notebook."""
        name = self.assignment.name
        if self.assignment.source_path.exists():
            source = parse_submission(self.assignment.source_path.read_bytes())
            self.record.flags += flag_copied_answers(submission, source)
        release = nbformat.read(self.assignment.release_path, as_version=4)
        for cell in filter(get_role, release.cells):
            cell.id = get_role(cell).grade_id  # they differ in a cell added with nbgrader's toolbar
        restoration = restore_notebook(submission, release)
        with Gradebook(self.coursedir.db_url, self.coursedir.course_id) as gradebook:
            # The gradebook holds the hidden tests and the guides as they were at the release.
            stored = {cell.name: cell.source for cell in gradebook.find_notebook(name, name).source_cells}
        for cell in restoration.notebook.cells:
            if get_role(cell).get("locked"):
                cell.source = stored[cell.id]

        job = self.build_submission_job(restoration.notebook, release)
        # tools.grade reuses one runner. nbgrader has no hook at which to close one, so it gets one each time.
        shared_runner = getattr(self.parent, "runner", None)
        with nullcontext(shared_runner) if shared_runner else Runner() as runner:
            passed_ids, flags = apply_results(restoration, runner.execute_job(job))
        self.record.flags += flags
        self.record.misplaced_cell_ids = restoration.misplaced_cell_ids
        with Gradebook(self.coursedir.db_url, self.coursedir.course_id) as gradebook:
            submitted = gradebook.find_submission_notebook(name, name, self.student_id)
            self.save_grades(submitted, restoration, passed_ids)
            gradebook.db.commit()
        if self.record.fingerprint == self.previous_record.fingerprint:
            self.record.accepted_flags = self.previous_record.accepted_flags
        return restoration.notebook

    def build_submission_job(self, notebook: NotebookNode, release: NotebookNode) -> Job:
        reference_sources = []
        if self.assignment.private_path.exists():
            worked = nbformat.read(self.assignment.private_path, as_version=4)
            if is_personal(worked):
                self.record.personal_id = find_student_id(notebook)
                if self.record.personal_id is None:
                    self.record.flags.append(Flag.MISSING_ID.describe("student_id is not set"))
            reference_sources = list_reference_sources(worked, self.record.personal_id)
        directory = self.assignment.source_path.parent
        paths = map(Path, find_all_files(str(directory), [*self.coursedir.ignore, "*.ipynb"]))
        data_files = {str(path.relative_to(directory)): path.read_bytes() for path in paths}
        cell_timeout = self.config.Execute.get("timeout", Limits.cell_timeout_seconds)
        cell_timeout = int(cell_timeout) if cell_timeout and int(cell_timeout) > 0 else None
        limits = Limits(cell_timeout, self.submission_timeout, self.memory_limit_mb)
        skipped_ids = find_illustration_ids(notebook, release)
        return build_job(notebook, reference_sources, skipped_ids, data_files=data_files, limits=limits)

    def save_grades(self, submitted: Any, restoration: Restoration, passed_ids: set[str]) -> None:
        """Set the automatic points of nbgrader's SubmittedNotebook. Points given by hand never change."""
        cells = {cell.id: cell for cell in restoration.notebook.cells}
        blank_ids = restoration.blank_cell_ids - set(restoration.misplaced_cell_ids)
        # A check depends on all the code above it.
        code = "".join(cell.source for cell in cells.values() if cell.cell_type == "code")
        previous_digests, self.record.answer_digests = self.record.answer_digests, {}
        score_change, is_score_kept = 0.0, False
        for grade in submitted.grades:
            cell = cells[grade.name]
            digest = compute_digest((code if is_check(cell) else cell.source).encode())
            self.record.answer_digests[cell.id] = digest
            if is_check(cell):
                score = get_role(cell).points * (cell.id in passed_ids)
                if self.previous_record.keep_scores and grade.auto_score not in (None, score):
                    score_change, is_score_kept = score_change + score - grade.auto_score, True
                else:
                    grade.auto_score = score
            else:
                grade.auto_score = 0 if cell.id in blank_ids else None
            if grade.manual_score is None:
                grade.needs_manual_grade = grade.auto_score is None
            elif self.previous_record.keep_scores:
                grade.needs_manual_grade = False
            elif previous_digests.get(cell.id) != digest:
                grade.needs_manual_grade = True  # the points are for an earlier answer
        for comment in submitted.comments:
            comment.auto_comment = "No response." if comment.name in blank_ids else None
        if is_score_kept:
            detail = f"grading again would change the checks' points by {score_change:+g}: use --regrade"
            self.record.flags.append(Flag.EARLIER_MARKS_KEPT.describe(detail))
