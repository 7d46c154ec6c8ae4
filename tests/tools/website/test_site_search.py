"""The site's search."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from .site_utils import PORTRAIT, open_page, wait_for_layout

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("base_url, term", [("file_url", "Hoeffding"), ("http_url", "overfitting")])
def test_search_shows_excerpt_and_opens_highlighted_passage(exported_sites, page, base_url, term):
    page.set_viewport_size(PORTRAIT)
    open_page(page, f"{getattr(exported_sites, base_url)}/course/docs/glossary.html")
    page.locator(".search-button__button:visible").click()
    page.keyboard.type(f"{term}\n")
    page.wait_for_url("**/search.html?*")
    wait_for_layout(page)
    results = page.locator("#search-results li")
    assert results.count() > 5 and results.filter(has_not=page.locator("mark")).count() == 0
    assert not re.search(r"\\[a-z(]|System Settings", page.locator("#search-results").inner_text())
    assert page.locator("#search-results a[href*='worksheets']").count() == 0

    results.filter(has=page.locator("p mark")).locator("a[href^=notebooks]").last.click()
    page.wait_for_url("**/notebooks/*")
    wait_for_layout(page)
    highlight = page.locator(":target mark").first
    expect(highlight).to_be_in_viewport()
    expect(highlight).to_have_text(re.compile(term[:7], re.IGNORECASE))


@pytest.mark.parametrize(
    "query, expected_word",
    [
        ("regle", "règle"),
        ("ÉCHANTILLON", "échantillon"),
        ("hoeff", "Hoeffding"),
        ("the union bounds", "union"),
    ],
)
def test_search_ignores_accents_case_and_endings(exported_sites, page, query, expected_word):
    open_page(page, f"{exported_sites.file_url}/course/search.html?q={quote(query)}")
    assert expected_word in page.locator("#search-results mark").all_inner_texts()


def test_search_shows_markup_in_query_as_text(exported_sites, page):
    query = "<b>xyzzy</b> ("
    open_page(page, f"{exported_sites.file_url}/course/search.html?q={quote(query)}")
    expect(page.locator("#search-status")).to_have_text(f"No passage contains “{query}”. Try fewer words.")


def test_search_shows_more_results_with_typeset_formulas(exported_sites, page):
    open_page(page, f"{exported_sites.file_url}/worksheets/search.html?q=risk")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator("#search-results li")).to_have_count(40)
    expect(page.locator("#search-results .math:not(:has(mjx-math))")).to_have_count(0)


def test_search_result_opens_enclosing_fold(exported_sites, page):
    url = f"{exported_sites.file_url}/course/notebooks/04_classification.html"
    open_page(page, url)
    passage_id = page.locator("details.answer > p[id]").first.get_attribute("id")
    open_page(page, f"{url}?words=the#{passage_id}")
    expect(page.locator(f"details[open] > #{passage_id}")).to_be_in_viewport()
