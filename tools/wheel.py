"""Build a wheel of the package with a chosen set of course files."""

import tempfile
import tomllib
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from helpers._cli.files import write_atomically


def build_wheel(root: Path, course: dict[Path, bytes], output_directory: Path) -> str:
    """Build the project at `root` with `course` as its only course files. Return the wheel's file name."""
    config = tomllib.loads((root / "pyproject.toml").read_text())
    build_config = config["tool"]["hatch"]["build"]
    del build_config["hooks"]  # the hook would add the course files of `root`
    with tempfile.TemporaryDirectory() as course_directory:
        for path, content in course.items():
            write_atomically(course_directory / path, content)
        build_config["targets"]["wheel"]["force-include"] = {course_directory: "helpers/course"}
        builder = WheelBuilder(str(root), config=config)
        (wheel_path,) = builder.build(directory=str(output_directory), versions=["standard"])
    return Path(wheel_path).name
