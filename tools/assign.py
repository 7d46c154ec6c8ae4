"""Write an nbgrader course in DIRECTORY, with one assignment for each notebook that has exercises."""

import argparse
import sys
from pathlib import Path

from .build import list_worked_notebooks
lazy from .marking.release import write_course


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.assign", description=__doc__)
    parser.add_argument("directory", metavar="DIRECTORY", type=Path, help="created if it does not exist")
    parser.add_argument(
        "--notebook",
        metavar="PATH",
        type=Path,
        action="append",
        help="use this worked notebook, stored anywhere: test it, and write the file that students get",
    )
    options = parser.parse_args()
    try:
        write_course(options.directory, options.notebook or list_worked_notebooks(), bool(options.notebook))
    except (OSError, RuntimeError, ValueError) as error:
        sys.exit(f"Cannot write the course in {options.directory}: {error}")
    except ModuleNotFoundError as error:
        sys.exit(f'{error}. Run pip install -e ".[marking]"')


if __name__ == "__main__":
    main()
