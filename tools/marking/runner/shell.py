"""An IPython shell that records notebook outputs in its own process, with no kernel."""

import ast
import base64
import io
import sys
from traceback import walk_tb
from types import ModuleType
from typing import Any, override

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from ..flags import Flag
from .isolation import BlockedOperationError
from .protocol import CellResult

MAX_OUTPUT_COUNT = 100
MAX_TEXT_LENGTH = 20_000
MAX_IMAGE_LENGTH = 4_000_000
IMAGE_TYPES = ("image/png", "image/jpeg")
INSTALL_MAGICS = ("pip", "uv", "conda", "mamba", "micromamba")
REMOVED_ARRAY_METHODS = {"itemset", "newbyteorder", "ptp", "tostring"}
ENVIRONMENT_ERRORS = (ImportError, BlockedOperationError, FileNotFoundError, UsageError)
IMPORT_TEMPLATE = "try:\n    pass\nexcept ImportError as __error:\n    get_ipython().skip_import(__error)"


def is_missing_library_name(error: BaseException | None) -> bool:
    if not isinstance(error, AttributeError):
        return False
    # NumPy reports a removed name from its module-level __getattr__, and leaves `error.obj` unset.
    is_from_module = any(
        frame.f_code.co_qualname == "__getattr__" for frame, _ in walk_tb(error.__traceback__)
    )
    return is_from_module or isinstance(error.obj, ModuleType) or error.name in REMOVED_ARRAY_METHODS


def diagnose_error(error: BaseException | None) -> str | None:
    """Return a flag if `error` may come from this machine or its limits, and not from the answer."""
    if isinstance(error, ENVIRONMENT_ERRORS) or is_missing_library_name(error):
        return Flag.ENVIRONMENT.describe(str(error).partition("\n")[0].partition(" (/")[0][:200])
    if isinstance(error, MemoryError):
        return Flag.LIMIT.describe("a cell exceeded the memory limit")
    return None


class OptionalImports(ast.NodeTransformer):
    """Makes each imported name optional, so that an unused one cannot fail the code around it."""

    @override
    def visit_Try(self, node: ast.Try) -> ast.Try:
        return node  # the student handles a failed import

    def split_import(self, node: ast.Import | ast.ImportFrom) -> Any:
        if node.is_lazy or getattr(node, "module", None) == "__future__":  # neither is allowed in a try
            return node
        statements = []
        for alias in node.names:
            statement: Any = ast.parse(IMPORT_TEMPLATE).body[0]
            for child in ast.walk(statement):
                ast.copy_location(child, node)
            statement.body = [node.__replace__(names=[alias])]
            statements.append(statement)
        return statements

    visit_Import = visit_ImportFrom = split_import


class OutputStream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, shell: SubmissionShell, name: str) -> None:
        self.shell, self.name = shell, name

    @override
    def write(self, text: str) -> int:
        outputs = self.shell.result.outputs
        if not text:
            return 0
        if not outputs or outputs[-1].get("name") != self.name:
            self.shell.add_output(output_type="stream", name=self.name, text=text[:MAX_TEXT_LENGTH])
        elif (capacity := MAX_TEXT_LENGTH - len(outputs[-1]["text"])) > 0:
            outputs[-1]["text"] += text if len(text) < capacity else f"{text[:capacity]}\n[truncated]"
        return len(text)


class RecordingPublisher(DisplayPublisher):
    shell: Any

    @override
    def publish(self, data: Any, metadata: Any = None, *_: Any, **options: Any) -> None:
        if not options.get("update"):
            self.shell.add_display(data, metadata or {})

    @override
    def clear_output(self, wait: bool = False) -> None:
        self.shell.result.outputs.clear()


class RecordingHook(DisplayHook):
    shell: Any

    @override
    def write_output_prompt(self) -> None:
        pass

    @override
    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        self.shell.add_display(format_dict, md_dict or {})


class SubmissionShell(InteractiveShell):
    """Appends to `result` the outputs of the running cell, and the flags that its errors raise."""

    kernel = None  # libraries test for this attribute to detect a notebook
    result = CellResult()
    has_environment_error = False

    @classmethod
    def create(cls) -> SubmissionShell:
        """Return the process's shell, and redirect the standard streams to it."""
        shell = cls.instance(
            config=Config({"HistoryManager": {"enabled": False}}),
            display_pub_class=RecordingPublisher,
            displayhook_class=RecordingHook,
            colors="nocolor",
            xmode="Plain",
        )
        sys.stdout, sys.stderr = OutputStream(shell, "stdout"), OutputStream(shell, "stderr")
        shell.ast_transformers.append(OptionalImports())
        shell.enable_matplotlib("inline")
        magics: Any = shell.magics_manager
        for name in INSTALL_MAGICS:
            magics.register_function(shell.system, "line", name)
        magics.register_function(lambda _: None, "line", "matplotlib")  # figures stay inline
        return shell

    def add_output(self, **output: Any) -> None:
        if len(self.result.outputs) < MAX_OUTPUT_COUNT:
            self.result.outputs.append(output)

    def add_display(self, bundle: dict[str, Any], metadata: dict[str, Any]) -> None:
        """Record text and bitmaps only: a student's HTML or script must not reach the marking page."""
        data = {"text/plain": str(bundle.get("text/plain", ""))[:MAX_TEXT_LENGTH]}
        sizes = {}
        for image_type in IMAGE_TYPES:
            if (image := bundle.get(image_type)) and len(image) < MAX_IMAGE_LENGTH:
                content = base64.b64decode(image) if isinstance(image, str) else image
                data[image_type] = base64.b64encode(content).decode()
                if isinstance(width := metadata.get(image_type, {}).get("width"), int):
                    sizes[image_type] = {"width": width}
        if any(data.values()):
            self.add_output(output_type="display_data", data=data, metadata=sizes)

    def format_html(self, value: object) -> str:
        formatter: Any = self.display_formatter
        return formatter.format(value, include=["text/html"])[0]["text/html"]

    def flag_error(self, error: BaseException | None) -> None:
        if flag := diagnose_error(error):
            self.has_environment_error |= flag.startswith(Flag.ENVIRONMENT)
            if flag not in self.result.flags:
                self.result.flags.append(flag)

    def skip_import(self, error: ImportError) -> None:
        self.flag_error(error)
        print(f"Import skipped during marking: {error}", file=sys.stderr)

    @override
    def system(self, cmd: str) -> None:
        print("Shell commands and installations are skipped during marking.", file=sys.stderr)

    @override
    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        self.system(cmd)
        return []

    @override
    def init_virtualenv(self) -> None:
        """Ignore VIRTUAL_ENV: only the marking environment's packages are used."""

    @override
    def enable_gui(self, gui: Any = None) -> None:
        """Do nothing: inline figures need no event loop."""

    @override
    async def run_code(self, code_obj: Any, result: Any = None, *, async_: bool = False) -> bool:
        """Run one statement, and return whether to abandon its cell.

        After an error that the student's machine would not have raised, the next statements still run.
        """
        has_failed = await super().run_code(code_obj, result, async_=async_)
        if not has_failed or result is None:
            return bool(has_failed)
        self.flag_error(result.error_in_exec)
        return isinstance(result.error_in_exec, KeyboardInterrupt) or not self.has_environment_error

    @override
    def _showtraceback(self, etype: Any, evalue: Any, stb: list[str]) -> None:
        """The hook through which IPython's front ends receive a traceback."""
        lines = [line[:MAX_TEXT_LENGTH] for line in stb[-MAX_OUTPUT_COUNT:]]
        message = str(evalue)[:MAX_TEXT_LENGTH]
        self.add_output(output_type="error", ename=etype.__name__, evalue=message, traceback=lines)
