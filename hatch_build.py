"""Package the files that students get, and no other notebook: neither a private one nor a stray copy."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CourseFilesHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # an editable install reads the files from the clone
            return
        course = runpy.run_path(str(Path(self.root, "helpers", "_cli", "course.py")))
        destination = Path("helpers", "course") if self.target_name == "wheel" else Path()
        for path in course["list_course_files"](worksheets_only=False):
            build_data["force_include"][str(self.root / path)] = (destination / path).as_posix()
