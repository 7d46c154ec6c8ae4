"""Write a marking directory: nbgrader's settings, the assignments' sources, and their releases."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.converters import GenerateAssignment  # type: ignore[import-untyped]

from helpers._cli.files import write_atomically

from .config import CONFIG_FILE, CONFIG_FILE_NAME, CONFIG_LINES, load_config
from .converters import create_converter, open_gradebook, run_converter
from .layout import Assignment, compute_digest, read_json, write_json
from .private import is_private
from .restoration import get_role
from .source import build_source, compute_total_points
from .validation import validate_assignment

DIGESTS_FILE_NAME = ".generated.json"  # the digest of each file as it was last generated, to detect an edit
WRITTEN, UP_TO_DATE = "written", "up to date"
EDITED, HAS_SUBMISSIONS = "not updated, because you edited it", "not updated, because it has submissions"


def write_generated_file(root: Path, path: Path, text: str, has_submissions: bool = False) -> str:
    """Write `path` unless that could lose work, and return the outcome."""
    key, content = path.relative_to(root).as_posix(), text.encode()
    digests = read_json(root / DIGESTS_FILE_NAME)
    if path.exists():
        current = path.read_bytes()
        if current == content:
            return UP_TO_DATE
        if compute_digest(current) != digests.get(key):
            return EDITED
        if has_submissions:
            return HAS_SUBMISSIONS
    write_atomically(path, content)
    write_json(root / DIGESTS_FILE_NAME, digests | {key: compute_digest(content)})
    return WRITTEN


def write_config(root: Path) -> None:
    path = root / CONFIG_FILE_NAME
    if write_generated_file(root, path, CONFIG_FILE) == EDITED and "tools.marking" not in path.read_text():
        print(f"You edited {path}. For nbgrader's own commands to mark as tools.grade does, append:")
        print(f"\n{CONFIG_LINES}\n")


def read_worked_notebook(path: Path) -> NotebookNode:
    """Return the notebook at `path`, with cell IDs that are the same at each call."""
    try:
        worked = nbformat.reader.reads(path.read_bytes())
        for index, cell in enumerate(worked.cells):
            cell.setdefault("id", f"cell-{index}")
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise ValueError(f"not a valid notebook: {error}") from error
    if len({cell.id for cell in worked.cells}) < len(worked.cells):
        raise ValueError("two cells have the same ID: open it in JupyterLab and save it")
    worked.nbformat_minor = nbformat.v4.nbformat_minor
    return worked


def list_points(notebook: NotebookNode) -> dict[str, float]:
    return {cell.id: get_role(cell).points for cell in notebook.cells if get_role(cell).get("grade")}


def write_assignment(assignment: Assignment, worked: NotebookNode, source: NotebookNode) -> str:
    """Write the source of `assignment`, and its private notebook if it has one. Return the outcome."""
    root, has_submissions = assignment.root, assignment.has_submissions()
    outcome = write_generated_file(root, assignment.source_path, nbformat.writes(source), has_submissions)
    if is_private(worked):
        stored = read_worked_notebook(assignment.source_path)
        if list_points(stored) != list_points(source):
            return f"{outcome}, and its hidden cells neither, since its questions or points changed"
        private_outcome = write_generated_file(root, assignment.private_path, nbformat.writes(worked))
        if private_outcome not in (outcome, UP_TO_DATE):
            outcome += f"; hidden cells {private_outcome}"
    assignment.archive_directory.mkdir(parents=True, exist_ok=True)
    return outcome


def write_course(root: Path, notebook_paths: list[Path], release: bool = False) -> None:
    """Write an assignment for each notebook that has points. With `release`, write the students' file too."""
    root, notebooks = root.resolve(), {}
    for path in notebook_paths:
        try:
            worked = read_worked_notebook(path)
            source = build_source(worked, path.name)
            if release:
                validate_assignment(worked, source)
        except ValueError as error:
            raise ValueError(f"{path.name}: {error}") from error
        if compute_total_points(source):
            # nbgrader puts the name in glob patterns, and unquoted in its CSV.
            notebooks[re.sub(r"[^\w-]+", "_", path.stem)] = worked, source

    write_config(root)
    for name, (worked, source) in notebooks.items():
        assignment = Assignment(root, name)
        outcome = write_assignment(assignment, worked, source)
        print(f"{name} ({compute_total_points(source):g} points): {outcome}")
        if release:
            if not (assignment.has_submissions() and assignment.release_path.exists()):
                config = load_config(root)
                open_gradebook(config).close()
                run_converter(create_converter(GenerateAssignment, config, name))
            print(f"Give students {assignment.release_path}")
            print(f"Put their files in {assignment.archive_directory}")
