"""Every page of the site on a phone and on paper, and its navigation."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from helpers.drawing.style import DPI, WIDTH_INCHES

from .site_utils import EXERCISE_PAGE, LANDSCAPES, PORTRAIT, chromium_only, list_pages, open_page

pytestmark = pytest.mark.slow
A4_CONTENT_SIZE = {"width": 657, "height": 1000}
MAX_FIRST_VIEW_BYTES = 2_000_000
PAGE_NAMES = [*list_pages("course"), "search.html?q=overfitting"]
OPEN_FOLDS = "document.querySelectorAll('article details').forEach(fold => { fold.open = true })"

# The elements that extend past the column. With `allowScrolling`, not those in a box with a scroll shadow.
LIST_OVERFLOWING = """allowScrolling => {
    const edge = document.querySelector("article").getBoundingClientRect().right + 2;
    const hasShadow = x => x.tagName != "ARTICLE" && (
        getComputedStyle(x).backgroundAttachment.includes("local") || x.matches(".math.long")
        || hasShadow(x.parentElement));
    const selector = "mjx-math, img:not(.panel *), .panel, table, pre span, samp, code, input, button";
    const overflows = x => x.getBoundingClientRect().right > edge
        || (x.tagName == "SAMP" && x.scrollWidth > x.clientWidth);
    return [...document.querySelectorAll(`article :is(${selector})`)]
        .filter(x => x.checkVisibility() && overflows(x) && !(allowScrolling && hasShadow(x)))
        .map(x => x.closest(".math")?.textContent ?? x.outerHTML.slice(0, 80));
}"""
# The size on screen of 10-point text, for each figure and explorer.
MEASURE_LABELS = """async ([explorerInches, dpi]) => {
    const images = [...document.querySelectorAll("article :is(picture, .panel) img")];
    for (const image of images) image.loading = "eager";
    await Promise.all(images.map(image => image.decode()));
    const getInches = image => image.closest(".panel") ? explorerInches : image.naturalWidth / dpi;
    return images.map(image => image.getBoundingClientRect().width / getInches(image) * 10 / 72);
}"""
# The height from each explorer's first slider to the end of its picture.
MEASURE_EXPLORERS = """() => [...document.querySelectorAll(".explorer")].map(form => {
    const boxes = [...form.querySelectorAll("[type=range], .panels")].map(x => x.getBoundingClientRect());
    return Math.max(...boxes.map(box => box.bottom)) - Math.min(...boxes.map(box => box.top));
})"""


@pytest.mark.parametrize("page_name", PAGE_NAMES)
def test_page_fits_phone(exported_sites, page, page_name):
    urls = set()
    page.on("request", lambda request: urls.add(request.url))
    page.set_viewport_size(PORTRAIT)
    open_page(page, f"{exported_sites.file_url}/course/{page_name}")
    page.evaluate("document.fonts.ready.then(() => 0)")
    assert sum(Path(url2pathname(urlsplit(url).path)).stat().st_size for url in urls) < MAX_FIRST_VIEW_BYTES

    page.evaluate(OPEN_FOLDS)
    assert page.locator("article .math:not(:has(mjx-math)), mjx-merror").all_inner_texts() == []
    assert [
        text for text in page.locator("article :is(p, summary, td)").all_inner_texts() if "$" in text
    ] == []
    assert page.evaluate(LIST_OVERFLOWING, True) == []
    assert min(page.evaluate(MEASURE_LABELS, [WIDTH_INCHES, DPI]), default=10) >= 9.95

    for viewport in LANDSCAPES if page.locator("picture, .explorer").count() else []:
        page.set_viewport_size(viewport)
        assert min(page.evaluate(MEASURE_LABELS, [WIDTH_INCHES, DPI])) >= 9.95, viewport
        assert max(page.evaluate(MEASURE_EXPLORERS), default=0) <= viewport["height"], viewport


@chromium_only
@pytest.mark.parametrize("page_name", PAGE_NAMES)
def test_page_fits_paper(exported_sites, page, page_name):
    open_page(page, f"{exported_sites.file_url}/course/{page_name}")
    page.evaluate(OPEN_FOLDS)
    page.emulate_media(media="print")
    page.set_viewport_size(A4_CONTENT_SIZE)
    assert page.evaluate(LIST_OVERFLOWING, False) == []


def test_sliders_stay_in_view_beside_last_stacked_panel(exported_sites, page):
    page.set_viewport_size({"width": 360, "height": 600})
    open_page(page, f"{exported_sites.file_url}/course/notebooks/07_experiment_1.html")
    form = page.locator(".explorer:has([name=ties])")
    form.locator(".panel").last.evaluate("panel => panel.scrollIntoView({block: 'end', behavior: 'instant'})")
    header, slider, controls, panel = (
        locator.bounding_box()
        for locator in (
            page.locator(".bd-header-article"),
            form.locator("label").first,
            form.locator(".controls"),
            form.locator(".panel").last,
        )
    )
    assert header["y"] + header["height"] <= slider["y"] + 1
    assert controls["y"] + controls["height"] <= panel["y"]


def test_navigation_works_on_phone(exported_sites, page):
    page.set_viewport_size(PORTRAIT)
    page.goto(f"{exported_sites.file_url}/course/index.html")
    page.wait_for_url("**/notebooks/00_start_here.html")
    page.locator("a.right-next").click()
    page.wait_for_url("**/notebooks/01_*.html")
    page.locator(".primary-toggle:visible").click()
    page.locator("nav a[href='06_exercise_1.html']:visible").click()
    page.wait_for_url(f"**/{EXERCISE_PAGE}")
    page.locator(".secondary-toggle:visible").click()
    drawer = page.locator("#pst-secondary-sidebar-modal")
    drawer.get_by_role("link", name="Question 4").click()
    expect(drawer).to_be_hidden()
    expect(page.get_by_role("heading", name=re.compile("^Question 4"))).to_be_in_viewport()
    assert page.get_by_role("button", name="Back to top").count() == 0


def test_quiz_reveals_only_clicked_option(exported_sites, page):
    open_page(page, f"{exported_sites.file_url}/course/notebooks/04_classification.html")
    page.get_by_role("button", name="Unfold all answers").click()
    assert (
        page.locator("details.answer[open]").count() > 0 == page.locator("details.answer:not([open])").count()
    )
    options = page.locator(".quiz-option")
    styles = options.evaluate_all(
        "all => all.map(x => getComputedStyle(x).borderColor + getComputedStyle(x).boxShadow)"
    )
    assert len(styles) >= 9 and len(set(styles)) == 1
    explanations = page.locator(".quiz-option > p:first-of-type").filter(visible=True)
    assert explanations.count() == 0
    page.locator(".quiz-option:not(.correct) summary").first.click()
    expect(explanations).to_have_text([re.compile("^Not correct")])
