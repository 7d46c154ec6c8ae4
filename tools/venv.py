"""Create `.venv`, or explain that this Python is too old. Older versions must be able to run this file."""

import re
import subprocess
import sys
from pathlib import Path

MINIMUM_VERSION = (3, 15)


def main() -> None:
    if sys.version_info < MINIMUM_VERSION:
        sys.exit(
            f"The course needs Python 3.15 or later, and this one is {sys.version.split()[0]}.\n"
            "With uv, which brings its own Python, run: uv run risk-notebooks\n"
            "See docs/install.md for how to install uv, and for other ways."
        )
    # Over an environment from another version, venv would leave the old interpreter installed.
    config_path = Path(".venv", "pyvenv.cfg")
    current_version = rf"(?m)^version\w* = {sys.version_info.major}\.{sys.version_info.minor}\b"
    is_stale = config_path.exists() and not re.search(
        current_version, config_path.read_text(errors="replace")
    )
    sys.exit(subprocess.call([sys.executable, "-m", "venv", ".venv", *(["--clear"] if is_stale else [])]))


if __name__ == "__main__":
    main()
