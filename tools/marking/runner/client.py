"""The grading process's handle on a runner server."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Self

from ..flags import Flag, NotGradedError
from .protocol import CellResult, Job

# One thread for each submission: they run in parallel, and forking a threaded process is unsafe.
ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "JOBLIB_MULTIPROCESSING": "0",  # scikit-learn's n_jobs would start processes, which are refused
    "PYTHONHASHSEED": "0",
    "MPLBACKEND": "agg",
}


class Runner:
    """Executes jobs one at a time with this interpreter, whatever kernels are installed."""

    def __init__(self) -> None:
        self.server = subprocess.Popen(
            [sys.executable, "-m", f"{__package__}.server"],
            cwd=Path(__file__).parents[3],
            env=os.environ | ENVIRONMENT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.server.communicate()  # the server exits at the end of its input

    def execute_job(self, job: Job) -> list[CellResult]:
        """Return a result for each of `job.sources`. Raise NotGradedError if the notebook did not finish."""
        assert self.server.stdin and self.server.stdout
        pickle.dump(job, self.server.stdin)
        self.server.stdin.flush()
        if not (line := self.server.stdout.readline()):
            raise ChildProcessError(f"the runner exited with code {self.server.wait()}")
        reply = json.loads(line)  # not pickle: the reply comes from a process that ran student code
        if "error" in reply:
            raise NotGradedError(Flag.CRASHED.describe(reply["error"]))
        return [CellResult(**result) for result in reply["results"]]
