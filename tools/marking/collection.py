"""Copy each student's notebook from the download to `submitted`, and account for every other file."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from helpers._cli.files import write_atomically

from .download import DownloadedFile, read_download
from .flags import Flag, NotGradedError
from .layout import Assignment, compute_digest, read_json, write_json
from .naming import identify_owners
from .restoration import has_questions, parse_submission


@dataclass
class Entry:
    """One file of the download."""

    student_id: str
    source_file: str
    flags: list[str] = field(default_factory=list)


@dataclass
class Manifest:
    """What has been collected. It tells a resubmission from a file that the instructor repaired."""

    digests: dict[str, str] = field(default_factory=dict)  # of the file last copied for each student
    arrivals: list[str] = field(default_factory=list)  # "digest path" of each notebook, oldest first
    conflicts: dict[str, str] = field(default_factory=dict)  # a flag, by student
    collected: list[Entry] = field(default_factory=list)  # by this pass: one for each student
    skipped: list[Entry] = field(default_factory=list)


class Collection:
    """One pass over the download."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.manifest = Manifest(**read_json(assignment.manifest_path))
        self.release = parse_submission(assignment.release_path.read_bytes())
        self.submitted_digests = {
            student_id: compute_digest(path.read_bytes())
            for student_id in assignment.list_students()
            if (path := assignment.get_notebook_path(student_id)).exists()
        }

    @cached_property
    def extracted_digests(self) -> set[str]:
        return {
            file.digest for file in read_download(self.assignment.archive_directory.with_name("extracted"))
        }

    def get_arrival(self, file: DownloadedFile) -> int:
        return self.manifest.arrivals.index(f"{file.digest} {file.path}")

    def is_other_notebook(self, file: DownloadedFile) -> bool:
        try:
            return not has_questions(parse_submission(file.content), self.release)
        except NotGradedError:
            return True

    def collect_student(self, student_id: str, files: list[DownloadedFile], flags: list[str]) -> None:
        """Collect the notebooks of the student's latest download. A second one becomes `student_id`-2."""
        notebooks = sorted((file for file in files if not file.error), key=self.get_arrival)
        selected: dict[str, DownloadedFile] = {}  # by digest
        for file in notebooks:
            if file.parts[0] == notebooks[-1].parts[0]:
                selected.setdefault(file.digest, file)
        others = [file for file in files if file.error or file.digest not in selected]
        if selected and (others or len(selected) > 1):
            names = ", ".join(file.parts[-1] for file in [*selected.values(), *others][:5])
            flags = [*flags, Flag.OTHER_FILES.describe(f"{student_id} handed in several files: {names}")]
        for file in files:
            if file not in selected.values():
                latest = selected.get(file.digest) or (notebooks and notebooks[-1])
                reason = file.error or Flag.SUPERSEDED.describe(f"by {latest and latest.path}")
                self.manifest.skipped.append(Entry(student_id, file.path, [reason]))
        for slot_id, file in self.assign_slots(student_id, list(selected.values())).items():
            self.store_notebook(slot_id, file)
            self.manifest.collected.append(Entry(slot_id, file.path, list(flags)))

    def assign_slots(self, student_id: str, files: list[DownloadedFile]) -> dict[str, DownloadedFile]:
        """Give each file an ID. A file keeps the one that it has, since points given by hand depend on it."""
        slot_ids = [f"{student_id}-{index + 1}" if index else student_id for index in range(len(files))]
        slots, remaining = {}, {file.digest: file for file in files}
        for slot_id in slot_ids:
            digest = self.manifest.digests.get(slot_id) or self.submitted_digests.get(slot_id)
            if digest in remaining:
                slots[slot_id] = remaining.pop(digest)
        new_files = list(remaining.values())
        if len(new_files) > 1:
            new_files.sort(key=self.is_other_notebook)
        free_ids = [slot_id for slot_id in slot_ids if slot_id not in slots]
        return slots | dict(zip(free_ids, new_files, strict=True))

    def store_notebook(self, student_id: str, file: DownloadedFile) -> None:
        """Write `file` to `submitted`, unless it was collected before. A file that it replaces is saved."""
        path = self.assignment.get_notebook_path(student_id)
        current_digest = self.submitted_digests.get(student_id)
        collected_digest = self.manifest.digests.get(student_id)
        self.manifest.digests[student_id] = file.digest
        if current_digest == file.digest:
            self.manifest.conflicts.pop(student_id, None)
            return
        if current_digest and collected_digest is None:
            # With no manifest, the files that nbgrader's zip_collect extracted show what it collected.
            candidates = current_digest, file.digest
            collected_digest = next(
                (digest for digest in candidates if digest in self.extracted_digests), None
            )
            if collected_digest is None:
                detail = f"submitted/{student_id} differs from the download: delete it to collect that"
                self.manifest.conflicts[student_id] = Flag.REPAIR_CONFLICT.describe(detail)
                return
        if current_digest and collected_digest == file.digest:
            return  # the instructor repaired it
        self.manifest.conflicts.pop(student_id, None)
        if current_digest:
            backup_name = f"replaced/{student_id}-{current_digest[:8]}.ipynb"
            write_atomically(self.assignment.archive_directory.parent / backup_name, path.read_bytes())
            if current_digest != collected_digest:
                detail = f"a new file replaced the one that you repaired, now in {backup_name}"
                self.manifest.conflicts[student_id] = Flag.REPAIR_CONFLICT.describe(detail)
        for step in "autograded", "feedback":  # nbgrader skips a student who has these
            if (directory := self.assignment.get_notebook_path(student_id, step).parent).exists():
                shutil.rmtree(directory)
        write_atomically(path, file.content)

    def account_for_unlisted_students(self) -> None:
        """Add an entry for each directory of `submitted` that is not from the present download."""
        entries = {entry.student_id: entry for entry in self.manifest.collected}
        by_digest = {self.manifest.digests[student_id]: entry for student_id, entry in entries.items()}
        for student_id in self.assignment.list_students():
            if student_id in entries:
                continue
            entry = Entry(student_id, f"submitted/{student_id}/{self.assignment.name}")
            if twin := by_digest.get(self.submitted_digests.get(student_id, "")):
                detail = f"{student_id} and {twin.student_id} are the same file, {twin.source_file}"
                for duplicate in entry, twin:
                    duplicate.flags.append(Flag.UNCERTAIN_NAME.describe(detail))
            elif any(other.student_id == student_id for other in self.manifest.skipped):
                entry.flags.append(Flag.OTHER_FILES.describe("the download has a file that was not marked"))
            self.manifest.collected.append(entry)


def collect_submissions(assignment: Assignment, patterns: Sequence[str] = ()) -> Manifest:
    """Bring `submitted` up to date with the download, and return an entry for each file."""
    collection, files = Collection(assignment), read_download(assignment.archive_directory)
    manifest = collection.manifest
    submitted_digests = set(collection.submitted_digests.values())
    notebooks = [file for file in files if not file.error]
    notebooks.sort(key=lambda file: (file.digest not in submitted_digests, file.modified_time))
    manifest.arrivals = list(dict.fromkeys(manifest.arrivals + [f"{f.digest} {f.path}" for f in notebooks]))
    owners = identify_owners(files, assignment.name, patterns)
    # Ada and ada would be one directory on macOS and Windows.
    spellings = {student_id.casefold(): student_id for student_id in assignment.list_students()}
    files_by_student = defaultdict(list)
    for file in files:
        student_id = owners[file.parts].student_id
        if student_id not in collection.submitted_digests:
            student_id = spellings.setdefault(student_id.casefold(), student_id)
        files_by_student[student_id].append(file)
    for student_id, own_files in files_by_student.items():
        alternatives = {owners[file.parts].alternative for file in own_files if not file.error} - {""}
        flags = [
            Flag.UNCERTAIN_NAME.describe(f"the file may be from {name}") for name in sorted(alternatives)
        ]
        collection.collect_student(student_id, own_files, flags)
    collection.account_for_unlisted_students()
    for entry in manifest.collected:
        if conflict := manifest.conflicts.get(entry.student_id):
            entry.flags.append(conflict)
    stored_fields = "digests", "arrivals", "conflicts"
    write_json(assignment.manifest_path, {name: getattr(manifest, name) for name in stored_fields})
    return manifest
