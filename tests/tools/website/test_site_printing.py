"""The printed solutions, handout and revision page."""

import io
import re

import pytest
from pypdf import PdfReader

from .site_utils import chromium_only, open_page

pytestmark = pytest.mark.slow
NOTEBOOK_NAME = "04_classification"


def start_printing(page):
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")


@chromium_only
def test_solutions_print_every_answer_and_explanation(exported_sites, page):
    page.emulate_media(color_scheme="dark")
    open_page(page, f"{exported_sites.file_url}/course/notebooks/{NOTEBOOK_NAME}.html")
    assert page.locator("article details[open]").count() == 0
    start_printing(page)
    for selector in ".answer", ".prediction", ".quiz-option":
        paragraphs = page.locator(f"details{selector} > p")
        assert paragraphs.filter(visible=True).count() == paragraphs.count() > 0, selector
    assert page.locator(".hint").count() > 0 == page.locator(".hint:visible").count()
    assert page.locator("html").get_attribute("data-theme") == "light"

    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("article details[open]").count() == 0
    assert page.locator("html").get_attribute("data-theme") == "dark"


@chromium_only
def test_handout_prints_answer_spaces_and_no_explanation(exported_sites, page):
    open_page(page, f"{exported_sites.file_url}/course/notebooks/worksheets/{NOTEBOOK_NAME}.html")
    page.evaluate("document.querySelectorAll('.quiz-option, .prediction').forEach(x => { x.open = true })")
    start_printing(page)
    text = page.locator("article").inner_text()
    assert not re.search("Correct|Not correct|What happens|worked answer", text)
    assert page.locator(".prediction > p:visible").count() == 0 < page.locator(".prediction:visible").count()
    assert page.locator(".quiz-option summary:visible").count() == page.locator(".quiz-option").count() > 0
    heights = [space.bounding_box()["height"] for space in page.locator(".answer-space").all()]
    assert len(heights) == len(re.findall(r"^Exercise 4\.\d", text, re.MULTILINE)) > 0 and min(heights) > 150


@pytest.mark.parametrize("size_cm", [(21, 29.7), (21.59, 27.94)], ids=["A4", "Letter"])
def test_revision_page_prints_on_two_sheets(exported_sites, page, browser_name, size_cm):
    # Playwright sends Firefox a number of inches where the protocol expects centimetres.
    width, height = (f"{length}{'in' if browser_name == 'firefox' else 'cm'}" for length in size_cm)
    open_page(page, f"{exported_sites.file_url}/course/docs/revision.html")
    sheets = PdfReader(io.BytesIO(page.pdf(width=width, height=height))).pages
    assert len(sheets) == 2 and sheets[0].mediabox.width == pytest.approx(size_cm[0] / 2.54 * 72, abs=2)
