"""Write the course as a website, with live sliders and no kernel."""

import argparse
import shutil
import sys
from pathlib import Path

import nbformat

from helpers._cli.content import read_course_file
from helpers._cli.course import list_course_files, list_notebooks

from .build import ROOT, serialize_notebook
from .website.downloads import Downloads, normalize_site_url
from .website.execution import execute_notebooks, find_explorer_uses
from .website.frames import render_frame_sets
from .website.outputs import OutputConverter
from .website.pages import build_document_page, build_notebook_page
from .website.sphinx_build import Contents, build_site
from .wheel import build_wheel

CACHE_DIRECTORY_NAME = ".cache"


def _write_site(
    site_directory: Path, cache_directory: Path, worksheets_only: bool, site_url: str | None, preview: bool
) -> None:
    course = {path: read_course_file(path, worksheets_only) for path in list_course_files(worksheets_only)}
    document_paths = [path for path in course if path.suffix == ".md"]
    worksheet_paths = list_notebooks(worksheets=True)
    worked_paths = [] if worksheets_only else list_notebooks(worksheets=False)
    notebooks = {path: nbformat.reads(course[path].decode(), 4) for path in [*worked_paths, *worksheet_paths]}

    executed = execute_notebooks(notebooks, ROOT, cache_directory)
    uses = [use for notebook in executed.values() for use in find_explorer_uses(notebook)]
    converter = OutputConverter(site_directory, render_frame_sets(uses, cache_directory, preview))

    print("Writing pages", file=sys.stderr)
    downloads = Downloads(build_wheel(ROOT, course, site_directory), site_url)
    pages = {
        path: build_notebook_page(path, notebook, converter, downloads, is_worksheet=path in worksheet_paths)
        for path, notebook in executed.items()
    }
    contents: Contents = {
        "The course": dict.fromkeys(worked_paths),
        "Worksheets": dict.fromkeys(worksheet_paths),
        "To look up": dict.fromkeys(document_paths),
    }
    for path in worksheet_paths:
        # A worksheet repeats the title and the text of its worked notebook.
        if path.name in {worked_path.name for worked_path in worked_paths}:
            contents["Worksheets"][path] = f"Worksheet {path.name.partition('_')[0]}"
            pages[path].metadata["no-search"] = True
    sources = {path: serialize_notebook(page) for path, page in pages.items()}
    sources |= {path: build_document_page(course[path].decode()).encode() for path in document_paths}
    build_site(sources, contents, ROOT, site_directory)
    for path, notebook in notebooks.items():
        (site_directory / path).write_bytes(serialize_notebook(downloads.prepare_notebook(path, notebook)))


def export_site(
    site_directory: Path, worksheets_only: bool = False, url: str | None = None, preview: bool = False
) -> None:
    """Replace `site_directory` once the new site is complete. The cache is in its parent directory."""
    site_url = None if url is None else normalize_site_url(url)
    cache_directory = site_directory.parent / CACHE_DIRECTORY_NAME
    staging_directory = cache_directory / f"{site_directory.name}.partial"
    shutil.rmtree(staging_directory, ignore_errors=True)
    staging_directory.mkdir(parents=True)
    _write_site(staging_directory, cache_directory, worksheets_only, site_url, preview)
    if site_directory.exists():
        shutil.rmtree(site_directory)
    staging_directory.rename(site_directory)


def count_bytes(directory: Path) -> int:
    return sum(path.stat().st_size for path in directory.rglob("*") if path.is_file())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.export", description=__doc__)
    parser.add_argument("--worksheets-only", action="store_true", help="leave out the worked notebooks")
    parser.add_argument("--url", help="the site's address: a downloaded notebook then installs the package")
    parser.add_argument("--preview", action="store_true", help="a quick build, with few steps on each slider")
    options = parser.parse_args()
    # Separate directories, so that the answers of one export never remain in the other.
    site_directory = ROOT / "site" / ("worksheets" if options.worksheets_only else "course")
    try:
        export_site(site_directory, options.worksheets_only, options.url, options.preview)
    except ValueError as error:
        sys.exit(str(error))
    print(f"Wrote {site_directory / 'index.html'} ({count_bytes(site_directory) / 1e6:.0f} MB in all)")


if __name__ == "__main__":
    main()
