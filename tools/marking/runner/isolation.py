"""Keep one submission's process from changing the machine by accident. This is not a security boundary."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from .protocol import Limits

MAX_FILE_BYTES = 256 * 2**20
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_APPEND | os.O_CREAT | os.O_TRUNC
# The audit events of https://docs.python.org/3/library/audit_events.html
PROCESS_EVENTS = {
    "subprocess.Popen",
    "os.exec",
    "os.fork",
    "os.forkpty",
    "os.kill",
    "os.killpg",
    "os.posix_spawn",
    "os.spawn",
    "os.startfile",
    "os.system",
}
PATH_ARGUMENT_COUNTS = {
    "os.chmod": 1,
    "os.chown": 1,
    "os.link": 2,
    "os.mkdir": 1,
    "os.remove": 1,
    "os.rename": 2,
    "os.rmdir": 1,
    "os.symlink": 2,
    "os.truncate": 1,
    "shutil.rmtree": 1,
    "sqlite3.connect": 1,
}


class BlockedOperationError(PermissionError):
    """The submission tried to start a program, or to write outside its working directory."""


def isolate_process(working_directory: Path, limits: Limits) -> None:
    """Confine this process to `working_directory` and `limits`. This cannot be undone."""
    os.chdir(working_directory)
    tempfile.tempdir = str(working_directory)
    os.environ.update(dict.fromkeys(["HOME", "USERPROFILE", "IPYTHONDIR"], str(working_directory)))
    sys.dont_write_bytecode = True
    null_descriptor = os.open(os.devnull, os.O_RDWR)
    for descriptor in 0, 1, 2:  # the first two are the server's channel to its client
        os.dup2(null_descriptor, descriptor)
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES,) * 2)
        if sys.platform == "linux":  # macOS does not apply this limit to mapped memory
            resource.setrlimit(resource.RLIMIT_DATA, (limits.memory_limit_mb * 2**20,) * 2)

    def audit_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event in PROCESS_EVENTS:
            raise BlockedOperationError("a submission cannot start or signal a process")
        if event == "open" and arguments[2] & WRITE_FLAGS:
            paths = arguments[:1]
        elif event in PATH_ARGUMENT_COUNTS:
            paths = arguments[: PATH_ARGUMENT_COUNTS[event]]
        else:
            return
        for path in paths:
            if not isinstance(path, int) and (name := os.fsdecode(path)) != os.devnull:
                resolved = Path(name).resolve()
                if event == "os.mkdir" and resolved.exists():  # makedirs(exist_ok=True) changes nothing
                    return
                if not resolved.is_relative_to(working_directory):
                    raise BlockedOperationError(f"a submission cannot write to {name}")

    sys.addaudithook(audit_event)
