"""The child process: run one submission's cells, and take each check's points from its verdict."""

import ast
import importlib
import json
import pkgutil
import signal
import sys
from contextlib import suppress
from dataclasses import asdict
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from helpers import checker
from helpers.checker import Status, Verdict, check, check_number
from helpers.checker.catalog import load_exercises, load_numbers

from ..checks import CheckCall, parse_check_call
from ..flags import Flag
from .isolation import isolate_process
from .protocol import CellResult, Job
from .shell import SubmissionShell
from .tampering import PackageSnapshot, find_checker_access

COMMON_MODULES = (
    "IPython.core.completer",
    "ipywidgets",
    "matplotlib.pyplot",
    "matplotlib_inline.backend_inline",
    "scipy.stats",
    "helpers.drawing",
    "helpers.explorers",
)


def preload_libraries(job: Job) -> None:
    """Import, before the fork, what most submissions import."""
    uses_sklearn = any("sklearn" in source for source in job.sources)
    for name in COMMON_MODULES + ("pandas", "sklearn.model_selection") * uses_sklearn:
        importlib.import_module(name)
    for module in pkgutil.walk_packages(checker.__path__, f"{checker.__name__}."):
        importlib.import_module(module.name)
    load_exercises()
    load_numbers()


class Session:
    """The state of one submission while its cells run."""

    def __init__(self) -> None:
        self.shell = SubmissionShell.create()
        self.reference_namespace: dict[str, Any] = {"__name__": "worked_notebook"}
        self.tampering = ""  # what the submission did, once it has tampered
        self.is_interruptible = False
        self.has_timed_out = False
        signal.signal(signal.SIGINT, self.handle_interrupt)

    def handle_interrupt(self, *_: Any) -> None:
        """The server sends SIGINT when a cell times out."""
        if self.is_interruptible:
            self.has_timed_out = True
            raise KeyboardInterrupt("the cell ran for too long")

    def run_reference(self, sources: list[str]) -> str:
        """Run the worked notebook in a namespace of its own. Return the error that it raised, if any."""
        try:
            for source in sources:
                exec(self.shell.transform_cell(source), self.reference_namespace)
        except Exception as error:
            return f"{type(error).__name__}: {error}"
        finally:
            self.shell.events.trigger("post_execute")  # flushes its figures, which are then discarded
            self.snapshot = PackageSnapshot()
        return ""

    def run_cell(self, source: str, is_check: bool) -> CellResult:
        result = self.shell.result = CellResult()
        had_tampered, self.has_timed_out = bool(self.tampering), False
        try:
            self.is_interruptible = True
            if is_check:
                self.run_check(source)
            else:
                self.run_student_code(source)
            self.is_interruptible = False
        except BaseException as error:
            self.is_interruptible = False
            self.shell.flag_error(error)
            self.shell.showtraceback(exception_only=True)
        if self.has_timed_out:
            result.flags.append(Flag.LIMIT.describe(f"the cell {source.strip()[:40]!r} timed out"))
        if not self.tampering and (name := self.snapshot.find_replaced_name()):
            self.tampering = f"the notebook replaces {name}"
        if self.tampering:
            result.passed = False
            if not had_tampered:
                result.flags.append(Flag.TAMPERING.describe(f"{self.tampering}, so later checks give 0"))
        return result

    def run_student_code(self, source: str) -> None:
        with suppress(SyntaxError):  # the shell reports it
            if name := find_checker_access(ast.parse(self.shell.transform_cell(source))):
                self.tampering = self.tampering or f"the notebook reads {name}"
        self.shell.run_cell(source, store_history=True)

    def run_check(self, source: str) -> None:
        call = parse_check_call(ast.parse(source))
        if call is None:  # a test that the instructor wrote in nbgrader's own style
            exec(source, self.shell.user_ns)
            self.shell.result.passed = True
            return
        if self.tampering:
            print(f"No points: {self.tampering}.", file=sys.stderr)
            return
        verdict = self.compute_verdict(call)
        result = self.shell.result
        data = {"text/plain": str(verdict), "text/html": self.shell.format_html(verdict)}
        self.shell.add_output(output_type="display_data", data=data, metadata={})
        # Without the name, one right function would answer for every question.
        result.passed = verdict.status is Status.RIGHT and bool(call.exercise or verdict.name == call.answer)
        self.shell.flag_error(verdict.error)
        if verdict.status is Status.BORROWED:
            result.flags.append(Flag.COPIED_SOLUTION.describe(f"{call.answer} calls the package's solution"))
        if verdict.status is Status.STOPPED:
            result.flags.append(Flag.LIMIT.describe(f"the check stopped {call.answer} before it returned"))

    def compute_verdict(self, call: CheckCall) -> Verdict:
        """Call this module's own `check`, whatever the notebook has bound to that name."""
        answer = eval(call.answer, self.shell.user_ns)
        exercises = [eval(call.exercise, self.reference_namespace)] if call.exercise else []
        if call.function_name == "check":
            return check(answer, *exercises)
        return check_number(exercises[0], answer)


def execute_submission(job: Job, working_directory: Path, connection: Connection) -> None:
    """Send the worked notebook's error (empty if none), then one JSON result for each cell."""
    preload_libraries(job)
    for name, content in job.data_files.items():
        (working_directory / name).parent.mkdir(parents=True, exist_ok=True)
        (working_directory / name).write_bytes(content)
    isolate_process(working_directory, job.limits)
    session = Session()
    sys.path.append(str(working_directory))  # for a module among the data files
    connection.send_bytes(session.run_reference(job.reference_sources).encode())
    for index, source in enumerate(job.sources):
        result = session.run_cell(source, index in job.check_indices)
        # A lone surrogate in an output could not be saved as UTF-8.
        connection.send_bytes(json.dumps(asdict(result), ensure_ascii=False).encode(errors="replace"))
