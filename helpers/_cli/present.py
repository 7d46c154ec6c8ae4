"""Configure Voilà to show a notebook as a page with live sliders and no code."""

import ast
import os
import posixpath
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

from nbconvert.filters.markdown_mistune import IPythonRenderer
from nbformat import NotebookNode, v4
from traitlets.config import Config
from voila.exporter import VoilaMarkdownRenderer

from .cells import TEXT_PLACEHOLDER, find_checks, find_explorer_names, has_tag, list_headings, parse_cell

JUPYTER_DATA_DIRECTORY = Path(__file__).with_name("jupyter_data")  # holds the Voilà template "course"
MAP_ANCHOR = "The-map"  # a heading of the course's first notebook
MENU = '<details id="contents"><summary>Contents</summary><nav>\n\n{links}\n{sections}\n\n</nav></details>'


class _MarkdownRenderer(VoilaMarkdownRenderer):  # type: ignore[misc]
    image = IPythonRenderer.image  # Voilà's own method hangs the page inside JupyterLab's server


def is_presented(cell: NotebookNode) -> bool:
    """Return whether `cell` makes sense on a page where code is hidden and nothing can be edited."""
    # A cell that also defines something must still run, because later cells may need it.
    is_only_check = find_checks(cell) and all(isinstance(node, ast.Expr) for node in parse_cell(cell).body)
    return not (is_only_check or has_tag(cell, "jupyter-only") or cell.source == TEXT_PLACEHOLDER)


def _build_menu(cells: list[NotebookNode], page_directory: str, first_notebook: Path) -> NotebookNode:
    root = posixpath.relpath(".", page_directory or ".")
    links = (
        f"[Map of the course]({root}/{quote(first_notebook.as_posix())}#{MAP_ANCHOR}) · "
        f"[Notation]({root}/docs/notation.md) · [Glossary]({root}/docs/glossary.md)"
    )
    sections = ""
    for cell in cells:
        url = f"#cell-id={cell.get('id')}"
        sections += "".join(f"\n- [{heading}]({url})" for heading in list_headings(cell))
        if find_explorer_names(cell):
            sections += f" · [**sliders**]({url})"
    return v4.new_markdown_cell(MENU.format(links=links, sections=sections))


def _prepare_page(handler: Any, notebook: NotebookNode, cwd: str, first_notebook: Path) -> NotebookNode:
    handler.xsrf_token  # noqa: B018 (sets the cookie that the page needs to stop its kernel when it closes)
    if handler.request.path.lower().endswith(".md"):  # Voilà has read the file as one code cell
        notebook.cells = [v4.new_markdown_cell(notebook.cells[0].source)]
    cells = list(filter(is_presented, notebook.cells))
    notebook.cells = [*cells, _build_menu(cells, cwd, first_notebook)]
    return notebook


def configure_voila(config: Config, first_notebook: Path) -> None:
    """Add the settings to `config`. `first_notebook`, relative to the server's root, has the course's map."""
    search_path = [str(JUPYTER_DATA_DIRECTORY), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, search_path))  # where Voilà finds templates
    config.VoilaConfiguration.update(
        template="course",
        prelaunch_hook=partial(_prepare_page, first_notebook=first_notebook),
        extension_language_mapping={".md": "python"},
        show_tracebacks=True,
    )
    config.VoilaExecutor.allow_errors = True  # so that the page continues after an error
    config.VoilaExporter.markdown_renderer_class = _MarkdownRenderer
    config.MappingKernelManager.update(cull_idle_timeout=60, cull_interval=20)  # connected kernels are exempt
