"""Execute submissions outside the grading process.

`Runner` starts a server process, which imports the libraries once and starts one child process for each
submission. It never imports nbgrader, and no student code runs in the server itself.
"""

from .client import Runner
from .protocol import CellResult, Job, Limits

__all__ = ["CellResult", "Job", "Limits", "Runner"]
