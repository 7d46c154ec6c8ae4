"""Execute a notebook in a new kernel of the Python that runs the tool."""

import copy
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import NATIVE_KERNEL_NAME, KernelSpecManager
from nbclient import NotebookClient
from nbformat import NotebookNode


def create_notebook_client(notebook: NotebookNode, working_directory: Path, **options: Any) -> NotebookClient:
    """Return a client that executes `notebook` in place. `options` override `NotebookClient`'s traits."""
    defaults: dict[str, Any] = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    client = NotebookClient(
        notebook,
        kernel_name=NATIVE_KERNEL_NAME,
        resources={"metadata": {"path": str(working_directory)}},
        **defaults | options,
    )
    kernel_manager = client.create_kernel_manager()
    # With no directory to search, "python3" is this interpreter, whatever kernels the user has installed.
    kernel_manager.kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    kernel_manager.transport_encryption = "auto"
    return client


def execute_notebook(
    notebook: NotebookNode,
    working_directory: Path,
    environment: Mapping[str, str] | None = None,
    **options: Any,
) -> NotebookNode:
    """Return an executed copy of `notebook`. `environment` is added to the kernel's variables.

    Raises `CellExecutionError` at the first cell that fails, unless `options` has `allow_errors=True`.
    """
    client = create_notebook_client(copy.deepcopy(notebook), working_directory, **options)
    return client.execute(env={**os.environ, **(environment or {})})
