"""The notebooks that the pages offer for download, and the instructions to install the course."""

import copy
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urljoin, urlsplit

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from .templating import render_template

RELATIVE_LINK = re.compile(r"(?<=\]\()([\w./-]+)\.(?:ipynb|md)(?=[#)])")


def normalize_site_url(url: str) -> str:
    """Return `url` with a final slash, and with no character that a shell or IPython would interpret."""
    parts = urlsplit(url)
    if parts.scheme not in {"http", "https"} or not parts.hostname:
        raise ValueError(f"--url must start with https:// or http:// and a host; got {url!r}")
    if parts.query or parts.fragment or parts.username or parts.path.endswith(".html"):
        raise ValueError(f"--url must be the site's directory, with no page, ?, # or user name; got {url!r}")
    return quote(url.rstrip("/"), safe="/:%") + "/"


@dataclass(frozen=True)
class Downloads:
    """`wheel_name` is a file at the site's root. `site_url` is None if the site's address is unknown."""

    wheel_name: str
    site_url: str | None

    def format_instructions(self, root_url: str | None) -> str:
        """Return the steps to install, in Markdown. They link to the wheel unless `root_url` is None."""
        return render_template(
            "install.md",
            python_version=f"{sys.version_info.major}.{sys.version_info.minor}",
            wheel_name=self.wheel_name,
            wheel_url=None if root_url is None else root_url + quote(self.wheel_name),
        )

    def prepare_notebook(self, path: Path, notebook: NotebookNode) -> NotebookNode:
        """Return a copy that starts with the instructions. With `site_url`, it also installs the wheel."""
        notebook = copy.deepcopy(notebook)
        instructions = f"**Before you run this notebook.** {self.format_instructions(self.site_url)}"
        first_cells = [new_markdown_cell(instructions, id="install-instructions")]
        if self.site_url:
            page_url = self.site_url + path.as_posix()
            for cell in notebook.cells:
                if cell.cell_type == "markdown":
                    cell.source = RELATIVE_LINK.sub(
                        lambda link: urljoin(page_url, f"{link[1]}.html"), cell.source
                    )
            source = (
                "# Install the course's package, unless this Jupyter has it.\n"
                "from importlib.metadata import distributions\n\n"
                'if not any(distributions(name="risk-notebooks")):\n'
                f"    %pip install -q {self.site_url}{quote(self.wheel_name)}"
            )
            first_cells.append(new_code_cell(source, id="install"))
        notebook.cells[:0] = first_cells
        return notebook
