"""The paths of one assignment in a marking directory, and the records stored there."""

import hashlib
import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from helpers._cli.files import write_atomically


def compute_digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()


def read_json(path: Path) -> dict[str, Any]:
    """Return the object stored at `path`, or an empty one if there is no such file."""
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise ValueError(f"{path} is damaged: {error}") from error


def write_json(path: Path, value: dict[str, Any]) -> None:
    write_atomically(path, json.dumps(value, indent=1).encode())


@dataclass
class GradingRecord:
    """What the last grading of one submission found. The points themselves are in nbgrader's gradebook."""

    fingerprint: str = ""  # of the files that were graded
    error: str = ""  # the flag that says why it was not graded
    flags: list[str] = field(default_factory=list)
    accepted_flags: list[str] = field(default_factory=list)
    personal_id: str | None = None
    answer_digests: dict[str, str] = field(default_factory=dict)  # by cell ID
    misplaced_cell_ids: list[str] = field(default_factory=list)  # blank answers that may be elsewhere
    keep_scores: bool = False  # the next grading flags a change of the stored points, and does not make it
    feedback_error: str = ""  # the flag that says why there is no feedback page
    feedback_digest: str = ""  # of the points and comments that the feedback page shows


@dataclass(frozen=True)
class Assignment:
    root: Path
    name: str

    @property
    def source_path(self) -> Path:
        return self.root / "source" / self.name / f"{self.name}.ipynb"

    @property
    def release_path(self) -> Path:
        return self.root / "release" / self.name / f"{self.name}.ipynb"

    @property
    def private_path(self) -> Path:
        """The worked notebook of a private homework. nbgrader would release a file of `source`."""
        return self.root / "private" / f"{self.name}.ipynb"

    @property
    def archive_directory(self) -> Path:
        return self.root / "downloaded" / self.name / "archive"

    @property
    def report_path(self) -> Path:
        return self.root / "reports" / f"{self.name}.csv"

    @property
    def manifest_path(self) -> Path:
        return self.root / ".records" / self.name / "collection.json"

    def get_notebook_path(self, student_id: str, step: str = "submitted") -> Path:
        return self.root / step / student_id / self.name / f"{self.name}.ipynb"

    def get_feedback_path(self, student_id: str) -> Path:
        return self.get_notebook_path(student_id, "feedback").with_suffix(".html")

    def get_record_path(self, student_id: str) -> Path:
        return self.manifest_path.parent / "students" / f"{student_id}.json"

    def list_students(self) -> list[str]:
        """Return the IDs that have a directory for this assignment in `submitted`."""
        return sorted(path.name for path in self.root.glob("submitted/*") if (path / self.name).is_dir())

    def has_submissions(self) -> bool:
        return bool(self.list_students()) or any(self.archive_directory.glob("[!.]*"))

    def compute_fingerprint(self, student_id: str) -> str:
        """Return a digest of every file on which the student's automatic points depend."""
        paths = self.get_notebook_path(student_id), self.release_path, self.private_path
        return compute_digest(*(path.read_bytes() for path in paths if path.exists()))

    def read_record(self, student_id: str) -> GradingRecord:
        return GradingRecord(**read_json(self.get_record_path(student_id)))

    def write_record(self, student_id: str, record: GradingRecord) -> None:
        write_json(self.get_record_path(student_id), asdict(record))
