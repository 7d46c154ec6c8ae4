"""nbgrader's settings for a marking directory, and the plugins that give its commands the same behaviour."""

import csv
import runpy
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nbgrader import plugins, preprocessors  # type: ignore[import-untyped]
from traitlets import List, Unicode
from traitlets.config import Config

from .autograde import GradingExporter
from .collection import collect_submissions
from .layout import Assignment

CONFIG_FILE_NAME = "nbgrader_config.py"
CONFIG_LINES = (
    'from tools.marking.config import configure\n\nconfigure(c, globals().get("STUDENT_PATTERNS", []))'
)
CONFIG_FILE = '''\
"""nbgrader's settings for this course. `python -m tools.assign` keeps your changes."""

try:
    from tools.marking.config import configure
except ImportError as error:  # nbgrader would log it, and go on with its own defaults
    raise SystemExit(f'In a clone of the course, run pip install -e ".[marking]": {error}') from error

c = get_config()  # noqa: F821

# For a platform other than Moodle and Canvas: regular expressions whose first group names the student.
STUDENT_PATTERNS = []

c.Execute.timeout = 60  # seconds for one cell. Then it is interrupted, and the next cell runs.
c.GradingExporter.submission_timeout = 600  # seconds for a whole notebook
c.GradingExporter.memory_limit_mb = 2048

configure(c, STUDENT_PATTERNS)
'''


class DownloadCollector(plugins.ExtractorPlugin):  # type: ignore[misc]
    """Does all the work of `nbgrader zip_collect`."""

    student_patterns = List(Unicode()).tag(config=True)

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Both of the command's steps empty a directory before any plugin runs, so both are replaced.
        self.parent.extract_archive_files = self.collect_download
        self.parent.process_extracted_files = lambda: None

    def collect_download(self) -> None:
        app: Any = self.parent
        assignment = Assignment(Path(app.coursedir.root), app.coursedir.assignment_id)
        manifest = collect_submissions(assignment, self.student_patterns)
        for entry in manifest.collected + manifest.skipped:
            log = self.log.warning if entry.flags else self.log.info
            log("%s: %s %s", entry.student_id, entry.source_file, "; ".join(entry.flags))


class GradeExport(plugins.CsvExportPlugin):  # type: ignore[misc]
    """`nbgrader export`, with an empty score in place of 0 for a submission that was not graded."""

    def export(self, gradebook: Any) -> None:
        super().export(gradebook)
        root = Path(self.parent.coursedir.root)
        with open(self.to or "grades.csv", "r+", newline="") as file:
            reader = csv.DictReader(file, restkey="overflow", quoting=csv.QUOTE_NONE)
            rows, columns = list(reader), list(reader.fieldnames or [])
            file.seek(0)
            file.truncate()
            print(*columns, sep=",", file=file)
            for row in rows:
                overflow = row.pop("overflow", [])  # nbgrader does not quote a comma in a name
                if Assignment(root, row["assignment"]).read_record(row["student_id"]).error:
                    row["raw_score"] = row["score"] = ""
                print(*row.values(), *overflow, sep=",", file=file)


def configure(config: Config, student_patterns: Sequence[str] = ()) -> None:
    """Set what nbgrader needs to release and to grade this course's assignments."""
    config.CourseDirectory.setdefault("course_id", "risk-notebooks")
    # An answer cell already holds its instructions, above the solution. A marking guide has no points itself.
    config.ClearSolutions.code_stub = {"python": ""}
    config.ClearSolutions.text_stub = ""
    config.ClearMarkScheme.enforce_metadata = False

    config.ZipCollectApp.extractor_plugin = DownloadCollector
    config.DownloadCollector.student_patterns = list(student_patterns)
    config.Autograde.exporter_class = GradingExporter
    config.Autograde.sanitize_preprocessors = []
    config.Autograde.autograde_preprocessors = [preprocessors.AssignLatePenalties]
    config.ExportApp.setdefault("plugin_class", GradeExport)


def load_config(root: Path) -> Config:
    """Return the settings of the marking directory `root`, whichever version wrote its file."""
    config, path = Config(), root / CONFIG_FILE_NAME
    try:
        namespace = runpy.run_path(str(path), {"get_config": lambda: config, "c": config})
    except Exception as error:
        raise ValueError(f"{path} cannot be loaded: {type(error).__name__}: {error}") from error
    configure(config, namespace.get("STUDENT_PATTERNS", []))
    config.CourseDirectory.root = str(root)
    # Parallel workers wait for each other's writes, for longer than SQLite's default of 5 seconds.
    config.CourseDirectory.setdefault("db_url", f"sqlite:///{root / 'gradebook.db'}?timeout=120")
    return config
