"""Run notebooks under other seeds, to see that their checks hold for more than the saved one."""

import argparse
import re
import sys
from pathlib import Path

from nbclient.exceptions import CellExecutionError

from .build import execute_worked_notebook, list_worked_notebooks, read_notebook


def run_with_seed(path: Path, seed: int) -> str | None:
    """Execute the notebook with `seed` mixed into each of its own seeds. Return the error, if any."""
    notebook, replacement_count = read_notebook(path), 0
    for cell in notebook.cells:
        cell.source, count = re.subn(r"default_rng\((\d+)\)", rf"default_rng([\1, {seed}])", cell.source)
        replacement_count += count
    try:
        if replacement_count:
            execute_worked_notebook(notebook)
    except CellExecutionError as error:
        return f"{path.name}, seed {seed}: {error.ename}: {error.evalue}"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.reseed", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: all of them")
    parser.add_argument("--seeds", type=int, default=20, help="how many seeds to try; default: %(default)s")
    options = parser.parse_args()
    failures = []
    for path in options.notebooks or list_worked_notebooks():
        errors = [error for seed in range(1, options.seeds + 1) if (error := run_with_seed(path, seed))]
        print(f"{path.name}: {len(errors)} of {options.seeds} seeds failed", flush=True)
        failures += errors
    if failures:
        sys.exit("\n".join(failures))


if __name__ == "__main__":
    main()
