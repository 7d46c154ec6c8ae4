"""A Sphinx extension that indexes passages. Sphinx's own index knows only the pages, and has no excerpts.

Each paragraph, heading, table row and code cell gets an `id`, and its text goes in `searchindex.js`.
`static/search.js` runs the queries.
"""

import json
import re
from typing import Any

from bs4 import BeautifulSoup, Tag
from sphinx.application import Sphinx

PASSAGE_SELECTOR = "h1, h2, h3, h4, p:not(td *, th *), tr, .cell_input pre"
# The text of a quiz option is excluded, because a wrong one would appear as a statement of the course.
EXCLUDED_SELECTOR = ".toolbar *, summary *, .quiz-option *, .cell_output *, .screen-only *"
HEADINGS = ["h1", "h2", "h3", "h4"]

_pages: dict[str, dict[str, Any]] = {}


def _extract_text(element: Tag) -> str:
    """Return the text of `element` on one line. A formula keeps its delimiters, for MathJax."""
    cells = element.find_all(["td", "th"]) or [element]
    texts = [
        cell.get_text().removesuffix("#") if cell.name in HEADINGS else cell.get_text() for cell in cells
    ]
    return re.sub(r"\s+", " ", " | ".join(texts)).strip()


def index_passages(body: BeautifulSoup) -> list[list[str]]:
    """Give an `id` to each passage of `body`, and return [id, kind, text] for each."""
    excluded = set(map(id, body.select(EXCLUDED_SELECTOR)))
    passages: list[list[str]] = []
    for element in body.select(PASSAGE_SELECTOR):
        if id(element) in excluded or not (text := _extract_text(element)):
            continue
        kind = "heading" if element.name in HEADINGS else "code" if element.name == "pre" else "text"
        element.attrs.setdefault("id", f"passage-{len(passages)}")
        passages.append([str(element["id"]), kind, text])
    return passages


def _index_page(app: Sphinx, page_name: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    if doctree is None or page_name == app.config.root_doc or app.env.metadata[page_name].get("no-search"):
        return
    body = BeautifulSoup(context["body"], "html.parser")
    title = app.env.titles[page_name].astext()
    _pages[page_name] = {"url": f"{page_name}.html", "title": title, "passages": index_passages(body)}
    context["body"] = str(body)


def _write_index(app: Sphinx, error: Exception | None) -> None:
    # The order of the sidebar. A script, because a page opened from `file:` cannot fetch JSON.
    pages = [_pages[name] for name in app.env.toctree_includes[app.config.root_doc] if name in _pages]
    index = json.dumps(pages, ensure_ascii=False, separators=(",", ":"))
    (app.outdir / "searchindex.js").write_text(f"const SEARCH_INDEX = {index};")


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _index_page)
    app.connect("build-finished", _write_index)
