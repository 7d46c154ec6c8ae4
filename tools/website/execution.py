"""Execute the notebooks for their outputs, and collect the explorers that they display.

A worksheet is executed as it is, so its page cannot show anything that an answer computed.
"""

import base64
import copy
import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from tqdm import tqdm

from helpers._cli.cells import find_explorer_names, list_headings, remove_tagged_cells
from helpers._cli.files import write_atomically

from ..execution import execute_notebook
from . import capture
from .cache import compute_digest, create_versioned_directory, list_package_files

# By path, because the kernel's working directory is the notebook's, and `tools` is not installed.
SETUP_SOURCE = (
    f"__import__('runpy').run_path({capture.__file__!r})"
    "['register_formatters'](get_ipython().display_formatter)"
)
# With these, an explorer has the same pickle in every kernel, so its cached frames are found.
DETERMINISTIC_ENVIRONMENT = {"PYTHONHASHSEED": "0", "IPYKERNEL_CELL_NAME": "cell"}
MAX_KERNEL_COUNT = 4


@dataclass(frozen=True)
class ExplorerUse:
    """One display of an explorer. `function_name` is empty unless `explorers.NAME(...)` created it."""

    pickled_explorer: bytes
    function_name: str
    prose: str


def _execute_sources(sources: list[str], path: Path) -> list[list[NotebookNode]]:
    notebook = new_notebook(cells=[new_code_cell(source) for source in [SETUP_SOURCE, *sources]])
    try:
        executed = execute_notebook(notebook, path.parent, DETERMINISTIC_ENVIRONMENT)
    except CellExecutionError as error:
        raise ValueError(f"{path} does not run.\n{error}") from None
    return [cell.outputs for cell in executed.cells[1:]]


def _execute_cached(path: Path, notebook: NotebookNode, cache_directory: Path) -> NotebookNode:
    notebook = copy.deepcopy(notebook)
    code_cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    sources = [cell.source for cell in code_cells]
    cache_path = cache_directory / path.parent.name / f"{compute_digest(path.name, sources)}.json"
    if not cache_path.exists():
        write_atomically(cache_path, json.dumps(_execute_sources(sources, path)).encode())
    for cell, outputs in zip(code_cells, json.loads(cache_path.read_bytes()), strict=True):
        cell.outputs = nbformat.from_dict(outputs)
    return notebook


def execute_notebooks(
    notebooks: dict[Path, NotebookNode], root: Path, cache_directory: Path
) -> dict[Path, NotebookNode]:
    """Return copies of `notebooks` with new outputs. Cached outputs are reused for unchanged code."""
    source_files = [Path(__file__), Path(capture.__file__), *list_package_files("_cli")]
    directory = create_versioned_directory(cache_directory / "outputs", source_files)
    with ThreadPoolExecutor(min(os.process_cpu_count() or 1, MAX_KERNEL_COUNT)) as pool:
        executed = pool.map(lambda path: _execute_cached(root / path, notebooks[path], directory), notebooks)
        return dict(zip(notebooks, tqdm(executed, "Running notebooks", len(notebooks)), strict=True))


def get_pickled_explorer(output: NotebookNode) -> bytes | None:
    encoded = output.get("data", {}).get(capture.EXPLORER_MIME_TYPE)
    return None if encoded is None else base64.b64decode(encoded)


def _split_sections(cells: list[NotebookNode]) -> list[list[NotebookNode]]:
    sections: list[list[NotebookNode]] = [[]]
    for cell in cells:
        if list_headings(cell):
            sections.append([])
        sections[-1].append(cell)
    return sections


def find_explorer_uses(notebook: NotebookNode) -> list[ExplorerUse]:
    """Return the explorers in the outputs of `notebook`, each with the Markdown of its section."""
    uses = []
    for section in _split_sections(remove_tagged_cells(notebook, "jupyter-only").cells):
        prose = "\n".join(cell.source for cell in section if cell.cell_type == "markdown")
        for cell in section:
            for pickled_explorer in filter(None, map(get_pickled_explorer, cell.get("outputs", []))):
                names = set(find_explorer_names(cell))
                uses.append(ExplorerUse(pickled_explorer, names.pop() if len(names) == 1 else "", prose))
    return uses
