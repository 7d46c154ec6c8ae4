import pytest
from playwright.sync_api import expect

from tools.browser import launch_browser

pytest.importorskip("sphinx", reason="needs the extra `site`")

TIMEOUT_MS = 60_000


@pytest.fixture(scope="module")
def browser(browser_name):
    expect.set_options(timeout=TIMEOUT_MS)
    with launch_browser(browser_name) as browser:
        yield browser


@pytest.fixture
def page_errors():
    """The errors that `page` has met. The test fails if any remains at its end."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def page(exported_sites, browser, page_errors):
    """A page for which a script error, a missing file or a request outside the site is an error."""

    def block_request(route):
        page_errors.append(route.request.url)
        route.abort()

    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(TIMEOUT_MS)
        site_urls = exported_sites.http_url, exported_sites.file_url
        context.route(lambda url: not url.startswith(site_urls), block_request)
        page = context.new_page()
        page.on("pageerror", lambda error: page_errors.append(str(error)))
        page.on("response", lambda response: response.status >= 400 and page_errors.append(response.url))
        page.on("console", lambda message: message.type == "error" and page_errors.append(message.text))
        yield page
