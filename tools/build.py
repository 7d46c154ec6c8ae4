"""Run the notebooks, save them in a normal form, and write the worksheets."""

import argparse
import copy
import re
import sys
import textwrap
import time
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from helpers._cli.cells import has_tag
from helpers._cli.course import list_notebooks
from helpers._cli.files import write_atomically
from helpers._cli.fingerprint import (
    AUTHORED_METADATA,
    GENERATED_KEY,
    compute_fingerprint,
    is_unedited_worksheet,
)
from helpers.explorers.engine import WIDGET_MIME_TYPE

from .execution import execute_notebook
from .palette import compress_figures
from .slides import assign_slide_types, find_separated_cells
from .worksheets import build_worksheet

ROOT = Path(__file__).parent.parent
NOTEBOOK_DIRECTORY = ROOT / "notebooks"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}
CELL_METADATA = AUTHORED_METADATA | {"jupyter"}  # "jupyter" holds the folding
# A failed check raises nothing, so that a student's Run All continues. This last cell reads the verdicts.
ASSERT_CHECKS_PASS = """from helpers.checker import Verdict
failed = [str(result) for result in Out.values() if isinstance(result, Verdict) and not result]
assert not failed, "a check does not pass:\\n" + "\\n".join(failed)"""


class BuildError(Exception):
    """A notebook was not built, or its saved files are stale."""


def list_worked_notebooks() -> list[Path]:
    """Return the absolute path of every worked notebook, including those whose solutions are private."""
    return [ROOT / path for path in list_notebooks(worksheets=False, include_private=True)]


def read_notebook(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def serialize_notebook(notebook: NotebookNode) -> bytes:
    return f"{nbformat.writes(notebook)}\n".encode()


def execute_worked_notebook(
    notebook: NotebookNode, working_directory: Path = NOTEBOOK_DIRECTORY
) -> NotebookNode:
    """Return an executed copy of `notebook`. Raise `CellExecutionError` unless every check passes."""
    extended = copy.deepcopy(notebook)
    extended.cells.append(nbformat.v4.new_code_cell(ASSERT_CHECKS_PASS))
    executed = execute_notebook(extended, working_directory)
    executed.cells.pop()
    return executed


def normalize_notebook(notebook: NotebookNode) -> NotebookNode:
    """Remove front-end metadata and widgets from `notebook`, and assign its slide types, in place."""
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for key in cell.metadata.keys() - CELL_METADATA:
            del cell.metadata[key]
        if cell.cell_type == "code":
            # Without its kernel a widget shows "model not found". The static image after it is enough.
            cell.outputs = [
                output for output in cell.outputs if WIDGET_MIME_TYPE not in output.get("data", {})
            ]
    return assign_slide_types(notebook)


def serialize_worksheet(notebook: NotebookNode, file_name: str) -> bytes:
    """Return the worksheet file of `notebook`, with the fingerprint that lets a later build detect edits."""
    worksheet = build_worksheet(notebook, file_name)
    worksheet.metadata[GENERATED_KEY] = compute_fingerprint(serialize_notebook(worksheet))
    return serialize_notebook(worksheet)


def find_outdated_quotes(old: NotebookNode, new: NotebookNode) -> list[str]:
    """Return the sources of the cells tagged `quotes-run`, if any text output differs from `old` to `new`."""
    old_outputs, new_outputs = (
        [
            output.get("text") or output.get("data", {}).get("text/plain")
            for cell in notebook.cells
            for output in cell.get("outputs", [])
        ]
        for notebook in (old, new)
    )
    return [cell.source for cell in new.cells if has_tag(cell, "quotes-run") and old_outputs != new_outputs]


def _is_up_to_date(path: Path, content: bytes) -> bool:
    """Compare everything but the pixels, which change with fonts and library versions."""
    pixels = re.compile(rb'("image/png": "|;base64,)[\w+/=]*')
    if not path.exists():
        return False
    return pixels.sub(b"", path.read_bytes().replace(b"\r\n", b"\n")) == pixels.sub(b"", content)


def _validate_no_edits(worksheet_path: Path, new_content: bytes) -> None:
    """Raise `BuildError` if writing `new_content` to `worksheet_path` could erase somebody's work."""
    if not worksheet_path.exists():
        return
    content = worksheet_path.read_bytes()
    if not is_unedited_worksheet(content) and compute_fingerprint(content) != compute_fingerprint(
        new_content
    ):
        raise BuildError(
            f"{worksheet_path} was not overwritten: it may hold work that the build did not generate. "
            "Move it to your course directory, or delete it, and build again."
        )


def build_notebook(path: Path, check: bool) -> None:
    """Execute the notebook at `path`, then write it and its worksheet. With `check`, only compare them."""
    start_time = time.perf_counter()
    saved_content, saved = path.read_bytes(), read_notebook(path)
    try:
        notebook = normalize_notebook(execute_worked_notebook(saved))
    except CellExecutionError as error:
        raise BuildError(f"{path.name} was not built. {error}") from None
    print(f"{path.name}: ran in {time.perf_counter() - start_time:.1f} s", flush=True)
    for source in find_outdated_quotes(saved, notebook):
        print(f"  The numbers changed. Read again: {textwrap.shorten(source, 90)}")
    for cell in find_separated_cells(notebook):
        print(f"  A slide starts here. Restate what it refers to: {textwrap.shorten(cell.source, 70)}")

    if not check:  # the check ignores pixels
        compress_figures(notebook)
    worksheet_path = path.parent / "worksheets" / path.name
    contents = {path: serialize_notebook(notebook), worksheet_path: serialize_worksheet(notebook, path.name)}
    if check:
        if stale_paths := [target for target in contents if not _is_up_to_date(target, contents[target])]:
            raise BuildError(
                "\n".join(f"{stale} is stale: run python -m tools.build" for stale in stale_paths)
            )
        return
    if path.read_bytes() != saved_content:
        raise BuildError(f"{path} was not overwritten: it was saved during the build. Build it again.")
    write_atomically(path, contents[path])
    _validate_no_edits(worksheet_path, contents[worksheet_path])
    write_atomically(worksheet_path, contents[worksheet_path])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.build", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all of them")
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if anything is stale")
    options = parser.parse_args()
    for path in options.notebooks:
        if path.resolve() not in [listed.resolve() for listed in list_worked_notebooks()]:
            parser.error(f"{path} is not one of the worked notebooks that helpers/contents.txt lists")
    errors = []
    for path in options.notebooks or list_worked_notebooks():
        try:
            build_notebook(path, options.check)
        except BuildError as error:
            errors.append(str(error))
    if errors:
        sys.exit("\n".join(errors))


if __name__ == "__main__":
    main()
