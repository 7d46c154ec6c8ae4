"""File writes that survive an interruption."""

import glob
import os
import uuid
from pathlib import Path


def write_atomically(path: Path, content: bytes, backup_path: Path | None = None) -> None:
    """Write `content` to `path`, creating its directory. `path` never holds part of `content`.

    With `backup_path`, the existing file is moved there once `content` is safely on the disk.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    # The name is unique, so that concurrent threads or processes never write to the same temporary file.
    temporary_path = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        with temporary_path.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if backup_path is not None:
            path.replace(backup_path)
        temporary_path.replace(path)
    finally:
        temporary_path.unlink(missing_ok=True)


def remove_partial_files(path: Path) -> None:
    """Delete the temporary files left by a process that was killed in `write_atomically(path, ...)`."""
    for temporary_path in path.parent.glob(f".{glob.escape(path.name)}.*.partial"):
        temporary_path.unlink(missing_ok=True)
