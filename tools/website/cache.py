"""Content-addressed names for the export's cached results."""

import hashlib
import shutil
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

import helpers

PACKAGE_DIRECTORY = Path(helpers.__file__).parent
LIBRARIES = ("cloudpickle", "matplotlib", "numpy", "pandas", "pillow", "scikit-learn", "scipy")


def compute_digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:12]


def list_package_files(*excluded_subpackages: str) -> list[Path]:
    """Return the source and data files of `helpers`, except those under `excluded_subpackages`."""
    return sorted(
        path
        for path in PACKAGE_DIRECTORY.rglob("*")
        if path.suffix in {".py", ".csv"}
        and path.relative_to(PACKAGE_DIRECTORY).parts[0] not in excluded_subpackages
    )


def create_versioned_directory(parent_directory: Path, source_files: Iterable[Path]) -> Path:
    """Return the subdirectory for this version of `source_files` and `LIBRARIES`, and delete the others."""
    digest = compute_digest(*map(version, LIBRARIES), *(path.read_bytes() for path in source_files))
    directory = parent_directory / digest
    directory.mkdir(parents=True, exist_ok=True)
    for stale_directory in set(parent_directory.iterdir()) - {directory}:
        shutil.rmtree(stale_directory, ignore_errors=True)
    return directory
