"""The list of the course's files, and their location in a wheel or a clone.

The wheel's build hook runs this file without the package's dependencies: import only the standard library.
"""

import re
from pathlib import Path

PACKAGE_DIRECTORY = Path(__file__).parents[1]
# Notebooks are listed by name, because no pattern distinguishes one from a copy saved beside it.
CONTENTS_PATH = PACKAGE_DIRECTORY / "contents.txt"
PUBLISH_FLAG = "publish-solutions"
NOTEBOOK_DIRECTORY = Path("notebooks")
WORKSHEET_DIRECTORY = NOTEBOOK_DIRECTORY / "worksheets"
PAGES = ("notation.md", "glossary.md", "clarifications.md", "revision.md")


def get_course_root() -> Path:
    """Return the parent of `notebooks` and `docs`: inside the package in a wheel, beside it in a clone."""
    packaged_root = PACKAGE_DIRECTORY / "course"
    return packaged_root if packaged_root.is_dir() else PACKAGE_DIRECTORY.parent


def is_clone(directory: Path) -> bool:
    """Return whether `directory` is the project's source tree, from Git or from an archive."""
    return (directory / "helpers" / "command.py").exists()


def read_contents() -> dict[str, bool]:
    """Map each file name in contents.txt to whether its solutions are published."""
    contents = {}
    for line_number, line in enumerate(CONTENTS_PATH.read_text("utf-8-sig").splitlines(), start=1):
        if not (entry := re.sub(r"(^|\s)#.*", "", line).strip()):
            continue
        match = re.fullmatch(rf"([^/\\]+?\.ipynb)(\s+{PUBLISH_FLAG})?", entry)
        if not match or entry.count(".ipynb") > 1:
            raise ValueError(
                f"{CONTENTS_PATH}, line {line_number}: expected NAME.ipynb with no directory, "
                f"optionally followed by {PUBLISH_FLAG}; got {entry!r}"
            )
        contents[match[1]] = match[2] is not None
    if not contents:
        raise ValueError(f"{CONTENTS_PATH} lists no notebook")
    return contents


def list_notebooks(worksheets: bool, include_private: bool = False) -> list[Path]:
    """Return the worksheets or the worked notebooks, in course order, relative to `get_course_root()`.

    A worked notebook whose solutions are not published is listed only with `include_private`.
    """
    paths = [
        (WORKSHEET_DIRECTORY if worksheets else NOTEBOOK_DIRECTORY) / name
        for name, is_published in read_contents().items()
        if worksheets or is_published or include_private
    ]
    return [path for path in paths if (get_course_root() / path).is_file()]


def get_notebook_number(path: Path) -> int | None:
    """Return the number that starts the file name, if there is one."""
    return int(match[0]) if (match := re.match(r"\d+", path.name)) else None


def list_course_files(worksheets_only: bool) -> list[Path]:
    """Return every file that students get, relative to `get_course_root()`."""
    worked = [] if worksheets_only else list_notebooks(worksheets=False)
    pages = [path for page in PAGES if (get_course_root() / (path := Path("docs", page))).is_file()]
    return sorted([*worked, *list_notebooks(worksheets=True), *pages])
