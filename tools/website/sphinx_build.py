"""Build the pages into a site with Sphinx, which adds the contents and the navigation."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from helpers._cli.files import write_atomically

from .templating import render_template

CONFIG_DIRECTORY = Path(__file__).parent
IMAGE_SUFFIXES = {".gif", ".jpeg", ".jpg", ".png", ".svg", ".webp"}

# For each caption of the sidebar, its pages and their labels. A page without a label shows its title.
type Contents = dict[str, dict[Path, str | None]]


def _format_contents(contents: Contents) -> str:
    lines = ["# Contents"]
    for caption, labels in contents.items():
        if labels:
            lines += ["", "```{toctree}", f":caption: {caption}", ":maxdepth: 1"]
            lines += [
                f"{label} <{path.as_posix()}>" if label else path.as_posix() for path, label in labels.items()
            ]
            lines += ["```"]
    return "\n".join(lines)


def _read_images(root: Path) -> dict[Path, bytes]:
    """Return the images beside the sources. Sphinx publishes only those that a page shows."""
    paths = [*root.glob("notebooks/**/*"), *root.glob("docs/**/*")]
    return {
        path.relative_to(root): path.read_bytes() for path in paths if path.suffix.lower() in IMAGE_SUFFIXES
    }


def build_site(sources: dict[Path, bytes], contents: Contents, root: Path, site_directory: Path) -> None:
    """Write a page into `site_directory` for each of `sources`, whose paths are relative to `root`."""
    files = sources | _read_images(root) | {Path("contents.md"): _format_contents(contents).encode()}
    with tempfile.TemporaryDirectory() as directory:
        source_directory, html_directory = Path(directory, "source"), Path(directory, "html")
        for path, content in files.items():
            write_atomically(source_directory / path, content)
        options = ["--quiet", "--conf-dir", str(CONFIG_DIRECTORY), "--doctree-dir", f"{directory}/doctrees"]
        command = [sys.executable, "-m", "sphinx", *options, str(source_directory), str(html_directory)]
        subprocess.run(command, cwd=CONFIG_DIRECTORY.parents[1], check=True)
        ignore = shutil.ignore_patterns("*.map", "_sources")
        shutil.copytree(html_directory, site_directory, ignore=ignore, dirs_exist_ok=True)

    start_url = next(path for labels in contents.values() for path in labels).with_suffix(".html").as_posix()
    (site_directory / "index.html").write_text(render_template("index.html", start_url=start_url))
    (site_directory / ".nojekyll").touch()  # or GitHub Pages, served from a branch, hides the _* directories
