"""Decide whose file each file of a download is, from its path."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import PurePosixPath

from helpers._cli.course import list_notebooks

from .download import ARCHIVE_SUFFIX, NOTEBOOK_SUFFIX, DownloadedFile

# How a platform names a student's file or directory. The first group names the student.
MOODLE_PATTERN = r"([^/]+)_assignsubmission_(?:file|onlinetext)"  # Name_123_assignsubmission_file/…
CANVAS_PATTERN = r"/([^/_]+_(?:LATE_)?\d+)_\d+_"  # name_123_456_…
GENERIC_WORD = re.compile(
    "(answer|archive|assignment|copie|devoir|download|exercice|exercise|file|notebook|rendu|(re)?submission"
    "|solution|worksheet)s?|all|checkpoint|class|copy|course|de|dm|draft|exam|examen|final|folder|homework"
    "|hw|late|my|new|of|old|risk|td|tp|untitled|v|version|work"
)
MAX_ID_LENGTH = 60  # characters, which UTF-8 encodes within a file name's 255 bytes

type Parts = tuple[str, ...]


@dataclass(frozen=True)
class Owner:
    student_id: str
    alternative: str = ""  # another reading of the path, if it is ambiguous


def make_student_id(name: str) -> str:
    """nbgrader puts an ID in glob patterns, and unquoted in its CSV, so only word characters stay."""
    return re.sub(r"\W+", "_", name)[:MAX_ID_LENGTH] or "unnamed"


def get_stem(component: str, is_file: bool) -> str:
    """Return `component` without its file type, or the " (1)" that a browser adds to a second download."""
    stem = NOTEBOOK_SUFFIX.sub("", ARCHIVE_SUFFIX.sub("", component))
    if is_file and stem == component:
        stem = PurePosixPath(component).stem
    return re.sub(r" ?\(\d+\)$", "", stem)


@cache
def list_course_notebook_names() -> set[str]:
    return {path.name for path in list_notebooks(worksheets=True)}


def is_generic(stem: str, assignment_name: str) -> bool:
    """Return whether `stem`, such as "homework 2" or the assignment's name, identifies nobody."""
    if stem.isdigit():
        return False  # a student number
    if f"{stem}.ipynb" in list_course_notebook_names():
        return True  # a student may hand in their whole course directory
    words = set(re.findall(r"[^\W\d_]+", stem.casefold()))
    assignment_words = set(re.findall(r"[^\W\d_]+", assignment_name.casefold()))
    has_student_number = re.search(r"\d{5}", stem.replace(assignment_name, ""))
    return all(map(GENERIC_WORD.fullmatch, words - assignment_words)) and not has_student_number


def resolve_owners(
    files: list[DownloadedFile], depth: int, assignment_name: str
) -> dict[Parts, Owner | None]:
    """Return the owner of each of `files`, which share `depth` path components. None is a generic path.

    A directory or an archive names the student, unless the notebooks in it name several.
    """
    children = defaultdict(list)
    for file in files:
        children[file.parts[depth]].append(file)
    owners: dict[Parts, Owner | None] = {}
    for component, members in children.items():
        is_file = all(len(file.parts) == depth + 1 for file in members)
        stem = get_stem(component, is_file)
        own_id = None if is_generic(stem, assignment_name) else make_student_id(stem)
        if is_file:
            owners[members[0].parts] = Owner(own_id) if own_id else None
            continue
        inner = resolve_owners([f for f in members if len(f.parts) > depth + 1], depth + 1, assignment_name)
        notebook_ids = {owner.student_id for f in members if not f.error and (owner := inner.get(f.parts))}
        inner_id = min(notebook_ids, default="")
        is_download = depth == 0 and bool(ARCHIVE_SUFFIX.search(component))
        is_only_child = len(children) == 1
        if own_id is None:
            owners |= inner
        elif len(notebook_ids) > 1:
            # Beside other entries, a/{b,c}.ipynb is a group of two students or one student's two files.
            is_flat = all(len(file.parts) == depth + 2 for file in members)
            alternative = own_id if is_flat and not is_only_child and not is_download else ""
            for parts, owner in inner.items():
                owners[parts] = owner and Owner(owner.student_id, owner.alternative or alternative)
        elif is_download and is_only_child and inner_id:
            alternative = "" if own_id in inner_id else own_id
            owners |= dict.fromkeys(inner, Owner(inner_id, alternative))
        else:
            alternative = inner_id if is_download and own_id not in inner_id else ""
            owners |= dict.fromkeys(inner, Owner(own_id, alternative))
    return owners


def match_platform_name(file: DownloadedFile, patterns: Sequence[str], is_wrapped: bool) -> str | None:
    """Return the student's name in `file.path`, if a platform wrote it.

    If `is_wrapped`, the first component holds the whole class, and ML_2027_1_work.zip is no Canvas name.
    """
    inner_path, full_path = "/" + "/".join(file.parts[1:]), f"/{file.path}"
    searches = [
        (pattern, path) for pattern in (*patterns, MOODLE_PATTERN) for path in (inner_path, full_path)
    ]
    if not is_wrapped:
        searches.append((f"^{CANVAS_PATTERN}", full_path))
    searches.append((CANVAS_PATTERN, inner_path))
    match = next(filter(None, (re.search(*search) for search in searches)), None)
    return match and match[1].replace("_LATE_", "_")


def identify_owners(
    files: list[DownloadedFile], assignment_name: str, patterns: Sequence[str] = ()
) -> dict[Parts, Owner]:
    """Return the owner of each of `files`. `patterns` are tried before the platforms' own."""
    custom_patterns = [pattern for pattern in patterns if pattern != CANVAS_PATTERN]
    notebook_counts = Counter(file.parts[0] for file in files if not file.error)
    owners, unmatched = {}, []
    for file in files:
        is_wrapped = notebook_counts[file.parts[0]] > 1 or (len(notebook_counts) == 1 and len(file.parts) > 1)
        if name := match_platform_name(file, custom_patterns, is_wrapped):
            owners[file.parts] = Owner(make_student_id(name))
        else:
            unmatched.append(file)
    resolved = resolve_owners(unmatched, 0, assignment_name)
    for file in unmatched:
        fallback = Owner(make_student_id(get_stem(file.parts[-1], is_file=True)), alternative="anybody")
        owners[file.parts] = resolved.get(file.parts) or fallback
    return owners
