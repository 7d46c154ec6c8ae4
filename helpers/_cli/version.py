"""The version: the release number, then the UTC time of the commit, as in 0.3.0.post20270107183000.

pip upgrades from a Git URL only if the version differs, so it must change with each commit. A commit's time,
unlike a tag or a commit count, is also known in a shallow clone and in an archive.

The wheel's build runs this file without the package's dependencies: import only the standard library.
"""

import importlib.metadata
import subprocess
from datetime import UTC, datetime
from pathlib import Path

RELEASE = "0.3.1"
ARCHIVE_COMMIT_TIME = "$Format:%ct$"  # `git archive` substitutes this; see .gitattributes
SOURCE_ROOT = Path(__file__).parents[2]


def _read_commit_time() -> int | None:
    if not (SOURCE_ROOT / ".git").exists():
        return int(ARCHIVE_COMMIT_TIME) if ARCHIVE_COMMIT_TIME.isdecimal() else None
    command = ["git", "rev-list", "--max-count=1", "--timestamp", "HEAD", "--"]
    try:
        return int(
            subprocess.run(command, cwd=SOURCE_ROOT, capture_output=True, check=True).stdout.split()[0]
        )
    except OSError, subprocess.CalledProcessError:
        return None


def compute_source_version() -> str:
    """Return the version of this source tree, or `RELEASE` alone if its commit is unknown."""
    if (commit_time := _read_commit_time()) is None:
        return RELEASE
    return f"{RELEASE}.post{datetime.fromtimestamp(commit_time, UTC):%Y%m%d%H%M%S}"


def get_version() -> str:
    """Return the version of the running code. An editable install's metadata is stale after `git pull`."""
    is_installed_wheel = (Path(__file__).parents[1] / "course").is_dir()
    if not is_installed_wheel and (source_version := compute_source_version()) != RELEASE:
        return source_version
    return importlib.metadata.version("risk-notebooks")
