"""`risk-notebooks --present NUMBER`."""

import base64
import io
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from PIL import Image
from playwright.sync_api import expect

from helpers._cli.course import list_notebooks
from helpers.command import main
from tools.browser import measure_key_press, open_browser_page, run_server

from .support import COMMAND, EXPERIMENT, ROOT, edit_notebook

present = pytest.importorskip("helpers._cli.present", reason="needs the extra `present`")
JUPYTER_INSTRUCTION = re.compile(
    r"double-click|Shift\+Enter|Run ▸|run the (notebook|cell)|Run All", re.IGNORECASE
)


@pytest.mark.parametrize("path", [*list_notebooks(False), *list_notebooks(True)], ids=str)
def test_presented_text_has_no_jupyter_instruction(path):
    cells = filter(present.is_presented, nbformat.read(ROOT / path, 4).cells)
    sources = [cell.source for cell in cells if cell.cell_type == "markdown"]
    assert [source for source in sources if JUPYTER_INSTRUCTION.search(source)] == []


@pytest.mark.parametrize(("source", "expected"), [("check(m0)", False), ("def m0(): ...\ncheck(m0)", True)])
def test_is_presented_keeps_check_only_with_definition(source, expected):
    assert present.is_presented(new_code_cell(source)) == expected


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server that presents notebook 07, to which an instructor has added an image and a failing cell."""
    directory = tmp_path_factory.mktemp("present") / "mon cours d'été"
    main([str(directory), "--copy-only"])
    png = io.BytesIO()
    Image.new("RGB", (60, 40), "red").save(png, "PNG")
    (directory / "private.png").write_bytes(png.getvalue())
    attachments = {"image.png": {"image/png": base64.b64encode(png.getvalue()).decode()}}
    links = "[Section](12_short.ipynb#Why%3F-Déjà-vu) [Notebook](12_short.ipynb) [Words](../docs/glossary.md)"
    with edit_notebook(directory / EXPERIMENT) as notebook:
        notebook.cells[1:1] = [
            new_markdown_cell(f"![pasted](attachment:image.png) {links}", attachments=attachments),
            new_markdown_cell("Open the Run menu.", metadata={"tags": ["jupyter-only"]}),
            new_code_cell("1 / 0"),
        ]
    cells = [
        new_code_cell("from helpers import explorers\nexplorers.first_picture()"),
        new_markdown_cell("$$\\sum_i \\frac1i$$\n\n" * 20),
        new_markdown_cell("## Why? Déjà vu\n\n" + "A paragraph.\n\n" * 40),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), directory / "notebooks" / "12_short.ipynb")
    options = "--present", "7", "--", "--VoilaConfiguration.theme=dark"
    with run_server([*COMMAND, str(directory), *options], directory) as running_server:
        yield running_server


@pytest.fixture(scope="module")
def requested_urls():
    return []


@pytest.fixture(scope="module")
def page(server, requested_urls, browser_name):
    requested_urls.clear()
    with open_browser_page(browser_name) as presented_page:
        presented_page.context.on("request", lambda request: requested_urls.append(request.url))
        presented_page.goto(server.get_url(""))
        presented_page.locator(".explorer").first.wait_for()
        yield presented_page


def click_to_new_tab(page, link_name):
    with page.expect_popup() as popup:
        page.get_by_role("link", name=link_name, exact=True).last.click()
    popup.value.locator("#contents").wait_for(timeout=120_000)
    return popup.value


@pytest.mark.slow
def test_server_requires_token(server, page):
    with page.context.browser.new_context() as anonymous:
        for path in (f"render/{EXPERIMENT.as_posix()}", "render/docs/glossary.md"):
            assert "/login" in anonymous.request.get(f"{server.address}/voila/{path}").url
        for path in ("private.png", "docs/glossary.md"):
            assert anonymous.request.get(f"{server.address}/voila/files/{path}").status == 403


@pytest.mark.slow
def test_page_has_formulas_images_and_errors_but_no_code_or_verdict(page):
    text = page.inner_text("body")
    assert "ZeroDivisionError" in text and "import numpy" not in text and "Open the Run menu" not in text
    assert "passes every check" not in text and not JUPYTER_INSTRUCTION.search(text)
    assert page.get_by_alt_text("pasted").evaluate("image => image.naturalWidth") == 60
    expect(page.locator("mjx-container").first).to_be_visible()
    expect(page.locator("body")).to_have_attribute("data-jp-theme-light", "false")


@pytest.mark.slow
def test_page_makes_no_external_request(server, page, requested_urls):
    assert requested_urls
    assert [url for url in requested_urls if not url.startswith((server.address, "blob:", "data:"))] == []


@pytest.mark.slow
def test_contents_link_to_live_sliders(page):
    explorers, contents = page.locator(".explorer").all(), page.locator("#contents")
    for index, explorer in enumerate(explorers):
        expect(contents).to_be_in_viewport()
        contents.locator("summary").click()
        links = contents.get_by_role("link", name="sliders", exact=True)
        expect(links).to_have_count(len(explorers))
        links.nth(index).click()
        expect(explorer).to_be_in_viewport(ratio=0.95)
        measure_key_press(explorer, explorer.get_by_role("slider").first, "ArrowLeft")


@pytest.mark.slow
def test_figures_stack_only_in_narrow_window(page):
    narrow, wide = page.locator(".narrow-figure:visible"), page.locator(".jp-RenderedImage [width]:visible")
    figure_count = wide.count()
    assert figure_count > 0
    for width, narrow_count in (390, figure_count), (1280, 0):
        page.set_viewport_size({"width": width, "height": 720})
        expect(narrow).to_have_count(narrow_count)
        expect(wide).to_have_count(figure_count - narrow_count)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.slow
def test_contents_close_on_escape(page):
    page.locator("#contents summary").click()
    expect(page.locator("#contents nav")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#contents nav")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("link_name", "heading"), [("Notation", "Notation"), ("Map of the course", "The map")]
)
def test_contents_open_reference_in_new_tab(page, link_name, heading):
    page.locator("#contents summary").click()
    with click_to_new_tab(page, link_name) as tab:
        expect(tab.get_by_role("heading", name=heading).first).to_be_in_viewport(timeout=60_000)
    assert EXPERIMENT.name in page.url


@pytest.mark.slow
def test_link_to_section_of_other_page_scrolls_to_it(page):
    with click_to_new_tab(page, "Section") as tab:
        tab.locator(".explorer img").first.wait_for()
        expect(tab.locator("mjx-container")).to_have_count(20, timeout=60_000)
        tab.wait_for_function("Math.abs(document.querySelector('h2').getBoundingClientRect().top) < 50")


@pytest.mark.slow
def test_leaving_page_stops_its_kernel(server, page):
    page.get_by_role("link", name="Notebook", exact=True).scroll_into_view_if_needed()
    kernel_id = page.evaluate("JSON.parse(document.getElementById('jupyter-config-data').text).kernelId")
    assert page.request.get(server.get_url(f"api/kernels/{kernel_id}")).ok
    page.get_by_role("link", name="Notebook", exact=True).click()
    expect(page.get_by_role("heading", name="Déjà vu")).to_be_visible(timeout=120_000)
    for name in ("glossary", "clarifications", "revision"):
        page.goto(server.get_url(f"voila/render/docs/{name}.md"))
        page.locator("#rendered_cells h1").wait_for()
        expect(page.locator("#rendered_cells")).not_to_contain_text("$", use_inner_text=True, timeout=60_000)
    assert page.request.get(server.get_url(f"api/kernels/{kernel_id}")).status == 404
