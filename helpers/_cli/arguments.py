"""The command line of `risk-notebooks`."""

import argparse
import os
from importlib.util import find_spec
from pathlib import Path

from .course import get_notebook_number, is_clone, list_notebooks
from .sync import is_course_directory
from .version import get_version

DEFAULT_DIRECTORY = Path("risk-course")


def _find_default_directory() -> Path:
    """Return the nearest course directory, or a new one. The default is never the clone itself."""
    for directory in [DEFAULT_DIRECTORY, Path.cwd(), *Path.cwd().parents]:
        if is_clone(directory):
            return directory / DEFAULT_DIRECTORY  # Git ignores it
        if is_course_directory(directory):
            return directory
    return DEFAULT_DIRECTORY


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    """Return the options. `directory` is absolute, and `jupyter_arguments` holds whatever follows `--`."""
    parser = argparse.ArgumentParser(
        prog="risk-notebooks",
        description="Copy or update the course in DIRECTORY, and open it. No edited file is overwritten.",
        epilog="Options after -- go to JupyterLab, as in: risk-notebooks -- --no-browser --port=8890",
    )
    parser.add_argument(
        "directory",
        metavar="DIRECTORY",
        nargs="?",
        default=_find_default_directory(),
        help="default: %(default)s",
    )
    numbers = map(get_notebook_number, list_notebooks(worksheets=True))
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--copy-only", action="store_true", help="stop after the copy")
    action.add_argument(
        "--present",
        metavar="NUMBER",
        type=int,
        choices=[number for number in numbers if number is not None],
        help="show that notebook as a page with live sliders and no code",
    )
    action.add_argument(
        "--progress", action="store_true", help="list the checks of the saved worksheets, and change nothing"
    )
    parser.add_argument("--worksheets-only", action="store_true", help="leave out the worked notebooks")
    parser.add_argument("--version", action="version", version=get_version())

    separator_index = arguments.index("--") if "--" in arguments else len(arguments)
    options = parser.parse_args(arguments[:separator_index])
    if options.present is not None and find_spec("voila") is None:
        parser.error('--present needs Voilà: install the course with its extra: pip install ".[present]"')
    options.directory = Path(os.path.abspath(os.path.expanduser(options.directory)))
    options.jupyter_arguments = arguments[separator_index + 1 :]
    return options
