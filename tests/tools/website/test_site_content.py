"""The files of the exported sites."""

import json
import re
import zipfile
from functools import cache
from urllib.parse import unquote, urlsplit

import pytest

from helpers import explorers
from helpers._cli.cells import find_explorer_names, has_tag
from helpers._cli.course import list_course_files, list_notebooks
from tools.build import ROOT, read_notebook
from tools.website.named_values import find_named_values
from tools.worksheets import is_answer

from . import site_utils
from .site_utils import list_pages, read_script_value

pytestmark = pytest.mark.slow
for_both_sites = pytest.mark.parametrize("site_name", ["course", "worksheets"])
parse_page = cache(site_utils.parse_page)


@for_both_sites
def test_links_resolve_and_figures_have_alt_text(exported_sites, site_name):
    site = exported_sites.directory / site_name
    pages = {path: parse_page(path) for path in site.rglob("*.html") if "_static" not in path.parts}
    assert set(pages) == {
        site / name for name in [*list_pages(site_name), "index.html", "contents.html", "search.html"]
    }
    anchors = {path: {"", *(tag["id"] for tag in page.select("[id]"))} for path, page in pages.items()}
    for path, page in pages.items():
        for tag in page.select("a[href], img[src], source[srcset], script[src], link[href]"):
            link = urlsplit(tag.get("href") or tag.get("src") or tag["srcset"])
            if not (link.scheme and tag.name == "a"):
                target = (path.parent / unquote(link.path)).resolve() if link.path else path
                assert target.is_file() and unquote(link.fragment) in anchors.get(target, {""}), (path, tag)
        assert not page.select("article .xref.myst, article a[href$='.md'], article p a[href*='.ipynb']"), (
            path
        )
        assert page.select("link[rel~=icon]"), path
        for image in page.select("article img:not(.panel img)"):
            assert len(image["alt"]) > 20 and not image["alt"].startswith("<Figure"), (path, image)


def test_worksheet_links_to_heading_of_each_answer(exported_sites):
    pages = [exported_sites.directory / "course" / path.with_suffix(".html") for path in list_notebooks(True)]
    links = [link for path in pages for link in parse_page(path).select("article em a")]
    urls = [link["href"] for link in links if link.text == "worked answer"]
    assert len(urls) > 40 and [url for url in urls if not urlsplit(url).fragment] == []


@for_both_sites
def test_sidebar_has_no_repeated_title(exported_sites, site_name):
    page = parse_page(exported_sites.directory / site_name / "docs/revision.html")
    titles = [link.text for link in page.select(".bd-docs-nav a")]
    assert len(set(titles)) == len(titles) == len(list_pages(site_name))


def test_answer_has_one_heading(exported_sites):
    pages = [parse_page(exported_sites.directory / "course" / name) for name in list_pages("course")]
    texts = [fold.get_text(" ", strip=True) for page in pages for fold in page.select("details.answer")]
    assert len(texts) > 40 and [text[:60] for text in texts if re.match(r"Answer\W+Answer", text)] == []


@for_both_sites
def test_pages_mention_no_jupyter_only_feature(exported_sites, site_name):
    pattern = r"▸|double-click|Shift\+Enter|not written yet|model not found|Run All|\bkernel\b"
    pages = [parse_page(exported_sites.directory / site_name / name) for name in list_pages(site_name)]
    lines = [line for page in pages for line in page.article.get_text().splitlines()]
    assert [line for line in lines if re.search(pattern, line, re.IGNORECASE)] == []


@for_both_sites
def test_page_and_download_say_how_to_install(exported_sites, site_name):
    site = exported_sites.directory / site_name
    (wheel_path,) = site.glob("*.whl")
    for path in list_notebooks(worksheets=True):
        instructions = parse_page(site / path.with_suffix(".html")).select_one(".toolbar .install")
        assert instructions.select_one("a[download]")["href"].endswith(wheel_path.name)
        assert instructions.pre.text.strip() in read_notebook(site / path).cells[0].source


def normalize_text(text):
    return " ".join(re.findall(r"[a-z]+", text.lower()))


def read_public_text(site):
    """Return the text of the pages, the search index, the downloads and the wheel's notebooks."""
    texts = [parse_page(path).get_text() for path in site.rglob("*.html")]
    texts += [
        passage[-1] for page in read_script_value(site / "searchindex.js") for passage in page["passages"]
    ]
    texts += [cell.source for path in site.rglob("*.ipynb") for cell in read_notebook(path).cells]
    with zipfile.ZipFile(next(site.glob("*.whl"))) as wheel:
        notebooks = [json.loads(wheel.read(name)) for name in wheel.namelist() if name.endswith(".ipynb")]
    texts += ["".join(cell["source"]) for notebook in notebooks for cell in notebook["cells"]]
    return normalize_text("\n".join(texts))


def test_worksheets_site_contains_no_answer(exported_sites):
    paths = list_course_files(worksheets_only=True)
    given = [
        cell.source for path in paths if path.suffix == ".ipynb" for cell in read_notebook(ROOT / path).cells
    ]
    given += [(ROOT / path).read_text() for path in paths if path.suffix == ".md"]
    given_text = normalize_text("\n".join(given))
    cells = [cell for path in list_notebooks(worksheets=False) for cell in read_notebook(ROOT / path).cells]
    answers = [cell.source for cell in cells if is_answer(cell) or has_tag(cell, "worked-only")]
    lines = {normalize_text(line) for source in answers for line in source.splitlines()}
    answer_lines = {line for line in lines if len(line) > 40 and line not in given_text}
    assert len(answer_lines) > 200

    course_text, worksheets_text = (
        read_public_text(exported_sites.directory / name) for name in ("course", "worksheets")
    )
    assert [line for line in answer_lines if line not in course_text] == []
    assert [line for line in answer_lines if line in worksheets_text] == []


@for_both_sites
def test_worksheet_page_has_every_figure_outside_answers(exported_sites, site_name):
    total_count = 0
    for worked_path, worksheet_path in zip(list_notebooks(False), list_notebooks(True), strict=True):
        given_sources = {cell.source for cell in read_notebook(ROOT / worksheet_path).cells}
        cells = [cell for cell in read_notebook(ROOT / worked_path).cells if cell.source in given_sources]
        expected_count = sum(
            "image/png" in output.get("data", {}) for cell in cells for output in cell.get("outputs", [])
        )
        page = parse_page(exported_sites.directory / site_name / worksheet_path.with_suffix(".html"))
        assert len(page.select("article picture:has(source), article .explorer")) >= expected_count, (
            worksheet_path
        )
        total_count += expected_count
    assert total_count > 15


@pytest.mark.parametrize("notebook_path", list_notebooks(worksheets=False), ids=lambda path: path.name[:2])
def test_sliders_have_every_value_named_in_captions_and_prose(exported_sites, notebook_path):
    page_path = exported_sites.directory / "course" / notebook_path.with_suffix(".html")
    function_names = [
        name for cell in read_notebook(ROOT / notebook_path).cells for name in find_explorer_names(cell)
    ]
    for function_name, form in zip(function_names, parse_page(page_path).select(".explorer"), strict=True):
        captions = read_script_value(page_path.parent / form["data-frames"] / "captions.js")
        cell = form.find_parent(class_="cell")
        prose = [
            tag.get_text()
            for tag in [*cell.find_previous_siblings("p"), *cell.find_next_siblings(["p", "details"])]
        ]
        text = re.sub(r"\\[()]", "", "\n".join([*captions, *prose]))
        labels = {
            control["name"]: control["labels"] for control in json.loads(form.script.string)["controls"]
        }
        for name, slider in getattr(explorers, function_name)().get_sliders().items():
            named_labels = {slider.text.format(value) for value in find_named_values(text, name, slider)}
            assert named_labels <= set(labels[name]), (function_name, name)
        # By a route that does not use the export's parser.
        assert set(re.findall(r"least at p = (\d+)", text)) <= set(labels.get("p", [])), function_name
