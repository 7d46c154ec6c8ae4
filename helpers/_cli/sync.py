"""Copy the course into a student's directory, and update it without losing any work."""

import glob
import os
import stat
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from packaging.version import Version

from . import course
from .content import read_course_file
from .files import remove_partial_files, write_atomically
from .fingerprint import compute_fingerprint, is_unedited_worksheet
from .manifest import MANIFEST_NAME, FileHistory, Manifest, read_manifest, write_manifest
from .version import get_version


class Outcome(Enum):
    ADDED = auto()
    UPDATED = auto()
    UNCHANGED = auto()
    CONFLICT = auto()  # the student's file is preserved, and the course has a new version of it


@dataclass
class SyncResult:
    worksheets_only: bool
    required_version: str | None = None  # set if the directory is newer than the package
    outcomes: dict[Path, Outcome] = field(default_factory=dict)
    errors: dict[Path, OSError] = field(default_factory=dict)


@dataclass(frozen=True)
class _SourceFile:
    content: bytes
    has_answers: bool  # a worksheet that was answered in the clone: its copy must never be replaced

    @cached_property
    def fingerprint(self) -> str:
        return compute_fingerprint(self.content)

    @cached_property
    def digest(self) -> str:
        return sha256(self.content).hexdigest()


def _read_source_file(path: Path, worksheets_only: bool) -> _SourceFile:
    root = course.get_course_root()
    is_clone_worksheet = course.is_clone(root) and path.parent == course.WORKSHEET_DIRECTORY
    has_answers = is_clone_worksheet and not is_unedited_worksheet((root / path).read_bytes())
    return _SourceFile(read_course_file(path, worksheets_only), has_answers)


def _choose_outcome(target: Path, source: _SourceFile, history: FileHistory) -> Outcome:
    if not os.path.lexists(target):
        return Outcome.ADDED
    if (target_content := target.read_bytes()) == source.content:
        return Outcome.UNCHANGED
    target_fingerprint, mode = compute_fingerprint(target_content), target.lstat().st_mode
    is_current, is_source_new = target_fingerprint == source.fingerprint, history.digest != source.digest
    is_replaceable = stat.S_ISREG(mode) and mode & stat.S_IWUSR  # a link or a read-only file is deliberate
    if is_replaceable and target_fingerprint in history.offered + history.pending:
        # With no digest the file is new to the manifest, so its outputs are not known to be outdated.
        has_outdated_outputs = is_source_new and history.digest is not None
        return Outcome.UPDATED if not is_current or has_outdated_outputs else Outcome.UNCHANGED
    is_reported = not is_source_new or source.fingerprint in history.offered[-1:]
    return Outcome.UNCHANGED if is_current or is_reported else Outcome.CONFLICT


def _sync_file(target: Path, source: _SourceFile, history: FileHistory) -> Outcome:
    """Add or update `target` if that loses nothing, and record `source` in `history`."""
    remove_partial_files(target)
    outcome = _choose_outcome(target, source, history)
    if outcome is Outcome.ADDED:
        write_atomically(target, source.content)
    elif outcome is Outcome.UPDATED:  # the backup has the student's outputs, and any save since the read
        write_atomically(target, source.content, backup_path=target.with_name(f".{target.name}.previous"))
    if not source.has_answers:
        older = [known for known in history.offered + history.pending if known != source.fingerprint]
        history.offered, history.pending = [*older, source.fingerprint], []
    history.digest = source.digest
    return outcome


def _find_worked_notebooks(directory: Path) -> list[Path]:
    """Return the worked notebooks in `directory`, with their copies, checkpoints and backups."""
    return [
        path
        for name in course.read_contents()
        for path in directory.glob(f"notebooks/**/*{glob.escape(Path(name).stem)}*")
        if "worksheets" not in path.relative_to(directory).parts
    ]


def is_course_directory(directory: Path) -> bool:
    markers = [Path(MANIFEST_NAME), *course.list_notebooks(worksheets=True)]
    return any(os.path.exists(directory / marker) for marker in markers)


def _infer_worksheets_only(directory: Path) -> bool:
    """Return whether a directory with no manifest must get no worked notebooks."""
    if _find_worked_notebooks(directory):
        return False
    return is_course_directory(directory) or not course.list_notebooks(worksheets=False)


def sync_course(directory: Path, worksheets_only: bool) -> SyncResult:
    """Bring `directory` up to date. After any interruption, a second call completes the work."""
    if worksheets_only and (worked := _find_worked_notebooks(directory)):
        raise FileExistsError(f"--worksheets-only would leave the answers that it holds, as in {worked[0]}")
    if course.is_clone(directory):  # Git updates a clone
        return SyncResult(worksheets_only=False)
    version = get_version()
    manifest = read_manifest(directory) or Manifest(version, _infer_worksheets_only(directory))
    manifest.worksheets_only |= worksheets_only
    if Version(manifest.version) > Version(version):
        return SyncResult(manifest.worksheets_only, required_version=manifest.version)
    manifest.version = version

    paths = course.list_course_files(manifest.worksheets_only)
    sources = {path: _read_source_file(path, manifest.worksheets_only) for path in paths}
    # Write ahead: whatever an interrupted run leaves, the manifest identifies it as the course's own.
    for path, source in sources.items():
        history = manifest.files.setdefault(path.as_posix(), FileHistory())
        if not source.has_answers and source.fingerprint not in history.offered + history.pending:
            history.pending.append(source.fingerprint)
    remove_partial_files(directory / MANIFEST_NAME)
    write_manifest(directory, manifest)

    result = SyncResult(manifest.worksheets_only)
    for path, source in sources.items():
        try:
            result.outcomes[path] = _sync_file(directory / path, source, manifest.files[path.as_posix()])
        except OSError as error:
            result.errors[path] = error
    write_manifest(directory, manifest)
    return result
