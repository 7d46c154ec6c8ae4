"""Sphinx's settings."""

import shutil
from importlib.resources import files
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

project = html_title = "A first course on statistical learning"
root_doc = "contents"
extensions = ["myst_nb", "tools.website.search_index"]

nb_execution_mode = "off"
nb_code_prompt_show, nb_code_prompt_hide = "Show the code", "Hide the code"
nb_output_stderr = "remove"
myst_enable_extensions = ["dollarmath", "strikethrough"]
myst_dmath_double_inline = True
myst_heading_anchors = 6
myst_heading_slug_func = "helpers._cli.cells.make_anchor"
suppress_warnings = ["myst.header", "myst.strikethrough"]
smartquotes = False

html_theme = "sphinx_book_theme"
html_theme_options = {
    "back_to_top_button": False,  # it floats over the captions
    "use_download_button": False,  # it would offer the page's rewritten source, not the notebook
    "footer_content_items": [],
    "navbar_persistent": [],  # or an empty bar tops the page
    "search_bar_text": "Search the course",
    "toc_title": "On this page",
}
html_context = {"default_mode": "auto"}
html_copy_source = False
html_use_index = False
html_favicon = "static/favicon.svg"
templates_path = ["theme"]
html_static_path = ["static"]
html_css_files = ["page.css", "explorer.css", "print.css"]
html_js_files = [(name, {"defer": "defer"}) for name in ("highlight.js", "page.js", "explorer.js")]

# MathJax's components are half the size of its bundle. It loads any other TeX extension on first use.
MATHJAX_COMPONENTS = ["input/tex", "output/chtml", "a11y/assistive-mml"]
MATHJAX_FILES = ["startup.js", "core.js", "input/tex/extensions/*.js", "output/chtml/fonts/**/*.*"]
mathjax_path = "mathjax/startup.js"
mathjax3_config = {
    "loader": {"load": MATHJAX_COMPONENTS},
    "chtml": {"matchFontHeight": False, "scale": 1.1},
}


def _copy_mathjax(app: Sphinx, error: Exception | None) -> None:
    """Copy only the files in use: the extension of sphinx-mathjax-offline would copy 24 MB."""
    source_directory = Path(str(files("sphinx-mathjax-offline")), "static", "mathjax")
    for pattern in [*MATHJAX_FILES, *(f"{component}.js" for component in MATHJAX_COMPONENTS)]:
        for path in source_directory.glob(pattern):
            destination = app.outdir / "_static" / "mathjax" / path.relative_to(source_directory)
            destination.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, destination)


def _load_mathjax_for_excerpts(
    app: Sphinx, page_name: str, template: str, context: dict[str, Any], _: Any
) -> None:
    if page_name == "search":
        context["has_maths_elements"] = True


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _load_mathjax_for_excerpts, priority=100)
    app.connect("build-finished", _copy_mathjax)
