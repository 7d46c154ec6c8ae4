"""Run nbgrader's converters and open its gradebook in this process."""

import logging
import os
import sysconfig
import warnings
from typing import Any

from nbgrader.api import Gradebook  # type: ignore[import-untyped]
from nbgrader.converters.base import NbGraderException  # type: ignore[import-untyped]
from nbgrader.coursedir import CourseDirectory  # type: ignore[import-untyped]
from traitlets.config import Config


class ErrorLog(logging.Handler):
    """Collects the errors that a converter logs and does not raise."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def open_gradebook(config: Config) -> Any:
    # To create a gradebook nbgrader calls alembic by name, which fails unless the environment is active.
    if (scripts := sysconfig.get_path("scripts")) not in os.get_exec_path():
        os.environ["PATH"] = os.pathsep.join([scripts, *os.get_exec_path()])
    return Gradebook(config.CourseDirectory.db_url, config.CourseDirectory.course_id)


def create_converter(converter_class: Any, config: Config, assignment_name: str) -> Any:
    """Return a converter that overwrites its output, for the assignment `assignment_name`."""
    coursedir = CourseDirectory(config=config, assignment_id=assignment_name)
    return converter_class(coursedir=coursedir, config=config, force=True)


def run_converter(converter: Any, student_id: str = "*") -> None:
    """Convert the notebook of `student_id`. Raise RuntimeError with the cause if that fails."""
    error_log = ErrorLog()
    converter.log = logging.Logger("nbgrader")
    converter.log.addHandler(error_log)
    converter.coursedir.student_id = student_id
    # nbgrader triggers this SQLAlchemy warning for each new submission, which it then saves correctly.
    warnings.filterwarnings("ignore", "Object of type <Submitted", module="nbgrader")
    try:
        if not converter.trait_has_value("exporter"):
            converter.start()
        else:  # start() would build a new exporter, and compile its templates again
            converter.init_notebooks()
            converter.convert_notebooks()
    except NbGraderException as error:
        tracebacks = [message for message in error_log.messages if message.startswith("Traceback")]
        raise RuntimeError(tracebacks[0].strip().splitlines()[-1] if tracebacks else str(error)) from error
