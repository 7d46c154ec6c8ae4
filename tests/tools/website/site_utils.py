"""Read the exported sites, on disk and in a browser."""

import json

import pytest
from bs4 import BeautifulSoup

from helpers._cli.course import list_course_files

PORTRAIT = {"width": 360, "height": 740}
LANDSCAPES = [{"width": 844, "height": 340}, {"width": 667, "height": 375}]
EXERCISE_PAGE = "notebooks/06_exercise_1.html"
# For a test that calls `emulate_media`, which has no effect in Firefox.
chromium_only = pytest.mark.parametrize("browser_name", ["chromium"], indirect=True)


def parse_page(path):
    return BeautifulSoup(path.read_text(), "html.parser")


def read_script_value(path):
    """Return the value in a script of the form `name = JSON;`."""
    return json.loads(path.read_text().partition(" = ")[2].removesuffix(";"))


def list_pages(site_name):
    return [path.with_suffix(".html").as_posix() for path in list_course_files(site_name == "worksheets")]


def wait_for_layout(page):
    page.wait_for_selector("html[data-ready]", state="attached")


def open_page(page, url):
    page.goto(url)
    wait_for_layout(page)
