"""Read jobs from standard input, supervise a child process for each, and write a line of JSON in reply."""

import gc
import json
import multiprocessing
import pickle
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from .protocol import Job
from .submission import execute_submission, preload_libraries

INTERRUPT_GRACE_SECONDS = 5
# On macOS the system libraries are not safe to use after a fork, and Windows has none.
START_METHOD = "fork" if sys.platform == "linux" else "spawn"


def supervise_job(job: Job, working_directory: Path) -> list[Any]:
    """Return the child's result for each cell. Raise ChildProcessError if it dies or exceeds a timeout."""
    context: Any = multiprocessing.get_context(START_METHOD)
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=execute_submission, args=(job, working_directory, sender))
    child.start()
    sender.close()
    timeout = job.limits.submission_timeout_seconds
    deadline = time.monotonic() + timeout
    results: list[Any] = []
    try:
        if not receiver.poll(timeout):
            raise ChildProcessError(f"the worked notebook ran for more than {timeout} s")
        if error := receiver.recv_bytes().decode():
            raise ChildProcessError(f"the worked notebook raised {error}")
        for number in range(1, len(job.sources) + 1):
            remaining = max(0, deadline - time.monotonic())
            if not receiver.poll(min(job.limits.cell_timeout_seconds or remaining, remaining)):
                if time.monotonic() >= deadline:
                    raise ChildProcessError(f"the notebook ran for more than {timeout} s")
                child.interrupt()
                if not receiver.poll(INTERRUPT_GRACE_SECONDS):
                    raise ChildProcessError(f"code cell {number} timed out and ignored the interrupt")
            results.append(json.loads(receiver.recv_bytes()))
    except EOFError:
        child.join(INTERRUPT_GRACE_SECONDS)
        message = f"Python exited with code {child.exitcode} in code cell {len(results) + 1}"
        raise ChildProcessError(message) from None
    finally:
        child.kill()
        child.join()
        receiver.close()
    return results


def run_job(job: Job) -> dict[str, Any]:
    if START_METHOD == "fork":
        preload_libraries(job)
        gc.freeze()  # otherwise each child's garbage collector scans, and so copies, the whole heap
    with tempfile.TemporaryDirectory(prefix="submission-", ignore_cleanup_errors=True) as directory:
        try:
            return {"results": supervise_job(job, Path(directory).resolve())}
        except ChildProcessError as error:
            return {"error": str(error)}


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt):  # the client is done
        while True:
            print(json.dumps(run_job(pickle.load(sys.stdin.buffer))), flush=True)
