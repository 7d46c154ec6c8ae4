import os
import re
import subprocess
import sys
import sysconfig
import venv
from functools import partial
from pathlib import Path
from urllib.request import urlopen

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from tools.export import main
from tools.website.downloads import Downloads, normalize_site_url

WHEEL_NAME = "risk_notebooks-1.0-py3-none-any.whl"


@pytest.mark.parametrize(
    "url", ["", "example.org/course", "file:///course", "https://example.org/index.html"]
)
def test_export_refuses_invalid_url(monkeypatch, url):
    monkeypatch.setattr(sys, "argv", ["export", "--url", url])
    with pytest.raises(SystemExit, match="^--url must"):
        main()


def test_normalize_site_url_quotes_shell_syntax():
    expected = "https://example.org/~a%20b/%24%28x%29%3B%7By%7D/"
    assert normalize_site_url("https://example.org/~a b/$(x);{y}") == expected


@pytest.mark.parametrize(
    "site_url, expected_link",
    [(None, "b.ipynb#Top"), ("https://example.org/", "https://example.org/notebooks/b.html#Top")],
)
def test_prepare_notebook_starts_with_instructions(site_url, expected_link):
    notebook = new_notebook(cells=[new_markdown_cell("[next](b.ipynb#Top)")])
    prepared = Downloads(WHEEL_NAME, site_url).prepare_notebook(Path("notebooks/a.ipynb"), notebook)
    nbformat.validate(prepared)
    assert "import helpers" in prepared.cells[0].source and f"--with {WHEEL_NAME}" in prepared.cells[0].source
    assert prepared.cells[-1].source == f"[next]({expected_link})"


@pytest.mark.slow
def test_downloaded_worksheet_runs_where_package_is_not_installed(exported_sites, tmp_path):
    with urlopen(
        f"{exported_sites.http_url}/worksheets/notebooks/worksheets/06_exercise_1.ipynb"
    ) as response:
        (tmp_path / "sheet.ipynb").write_bytes(response.read())

    # An environment with every installed library, but without the course.
    venv.create(tmp_path / "host")
    site_packages = Path(sysconfig.get_path("purelib", vars={"base": tmp_path / "host"}))
    for library in Path(sysconfig.get_path("purelib")).iterdir():
        if not re.search("risk_notebooks|^helpers$|^__pycache__$", library.name):
            (site_packages / library.name).symlink_to(library)
    python = tmp_path / "host" / Path(sys.executable).relative_to(sys.prefix)
    environment = os.environ | {"PIP_NO_INDEX": "1", "PYTHONPATH": "", "JUPYTER_DATA_DIR": str(tmp_path)}
    run = partial(subprocess.run, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert "ModuleNotFoundError" in run([python, "-c", "import helpers"]).stderr

    result = run([python, "-m", "nbconvert", "--execute", "--inplace", "sheet.ipynb"])
    assert result.returncode == 0, result.stderr
    assert (site_packages / "helpers" / "sheet.py").exists()
    text = (tmp_path / "sheet.ipynb").read_text()
    assert "image/png" in text and "ERROR" not in text
    markdown = "\n".join(
        cell.source for cell in nbformat.reads(text, 4).cells[1:] if cell.cell_type == "markdown"
    )
    links = set(re.findall(r"\]\(([^)#]+)", markdown))
    assert links and all(link.startswith(exported_sites.http_url) for link in links)
    for link in links:
        urlopen(link).close()
