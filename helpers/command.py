"""The `risk-notebooks` command: copy the course into a student's own directory, and open it."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from ._cli.arguments import parse_arguments
from ._cli.course import NOTEBOOK_DIRECTORY, get_notebook_number, is_clone, list_notebooks
from ._cli.progress import print_progress
from ._cli.sync import Outcome, SyncResult, sync_course
lazy from ._cli.server import run_server

__all__ = ["main"]

CLONE_NOTICE = (
    "This is the clone itself, which is for authors: answers saved here make `git pull` fail.\n"
    "To work through the course, run the command with no DIRECTORY."
)
HEADINGS = {
    Outcome.UPDATED: "Updated these, which you had not edited:",
    Outcome.CONFLICT: "Kept yours. To get the course's new version too, rename yours and run this again:",
}


def _format_sync_result(directory: Path, result: SyncResult) -> str:
    if result.required_version:
        return f"Changed nothing: {directory} is newer. Upgrade the package to {result.required_version}."
    added_count = list(result.outcomes.values()).count(Outcome.ADDED)
    lines = [f"Added {added_count} file{'' if added_count == 1 else 's'} to {directory}"]
    if result.worksheets_only:
        lines.append("This directory holds worksheets only. For the worked notebooks, name another one.")
    for outcome, heading in HEADINGS.items():
        if paths := [path for path in result.outcomes if result.outcomes[path] is outcome]:
            lines += [heading, *(f"  {path}" for path in paths)]
    if result.errors:
        lines.append("Could not copy or update these:")
        lines += [f"  {path}: {error.strerror}" for path, error in result.errors.items()]
    return "\n".join(lines)


def _find_notebook(directory: Path, number: int | None, worksheets_only: bool) -> Path:
    """Return notebook `number`, or the first one: its worked version if `directory` has it."""
    worksheets = list_notebooks(worksheets=True)
    matches = [path for path in worksheets if number is None or get_notebook_number(path) == number]
    worked = NOTEBOOK_DIRECTORY / matches[0].name
    return worked if not worksheets_only and (directory / worked).is_file() else matches[0]


def _sync_directory(directory: Path, worksheets_only: bool) -> SyncResult:
    """Sync `directory` and print the result, or exit with the cause of the failure."""
    try:
        result = sync_course(directory, worksheets_only)
    except OSError as error:
        sys.exit(f"Cannot copy the course into {directory}: {error}. Fix that, or name another directory.")
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to finish the copy.")
    print(CLONE_NOTICE if is_clone(directory) else _format_sync_result(directory, result), flush=True)
    return result


def _report_progress(directory: Path) -> None:
    try:
        if not print_progress(directory):
            sys.exit(1)
    except FileNotFoundError as error:
        sys.exit(str(error))


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command with `arguments`, by default those of the process."""
    try:
        options = parse_arguments(list(sys.argv[1:] if arguments is None else arguments))
    except ValueError as error:  # an invalid line in contents.txt
        sys.exit(str(error))
    if options.progress:
        return _report_progress(options.directory)
    result = _sync_directory(options.directory, options.worksheets_only)
    if not options.copy_only:
        find_notebook = partial(_find_notebook, options.directory, worksheets_only=result.worksheets_only)
        presented_notebook = None if options.present is None else find_notebook(options.present)
        run_server(options.directory, find_notebook(None), presented_notebook, options.jupyter_arguments)
    elif result.errors or result.required_version:
        sys.exit(1)
