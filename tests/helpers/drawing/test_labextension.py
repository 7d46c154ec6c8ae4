"""The saved figures of a notebook that has not run and is not trusted, in a real JupyterLab."""

import shutil

import matplotlib
import pytest
from playwright.sync_api import expect

from helpers.drawing.style import DPI
from tools.browser import NOTEBOOK_PANEL, open_jupyterlab
from tools.build import list_worked_notebooks, read_notebook

pytestmark = pytest.mark.slow
# The size on screen of 10-point text. Only the course's own figures have a width attribute.
MEASURE_LABELS = """(images, [courseDpi, pyplotDpi]) => Promise.all(images.map(async image => {
    await image.decode();
    const inches = image.naturalWidth / (image.hasAttribute("width") ? courseDpi : pyplotDpi);
    return image.getBoundingClientRect().width / inches * 10 / 72;
}))"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser_name):
    with open_jupyterlab(tmp_path_factory.mktemp("saved"), browser_name) as running_lab:
        yield running_lab


def resize_window(lab, width, show_file_browser):
    lab.page.set_viewport_size({"width": width, "height": 900})
    lab.page.evaluate(f"jupyterapp.shell.{'expandLeft' if show_file_browser else 'collapseLeft'}()")
    lab.page.wait_for_timeout(500)  # JupyterLab lays out its panels over several frames


@pytest.mark.parametrize("path", list_worked_notebooks(), ids=lambda path: path.name[:2])
def test_each_saved_figure_shows_once_at_legible_size(lab, path):
    outputs = [output for cell in read_notebook(path).cells for output in cell.get("outputs", [])]
    figure_count = sum("image/png" in output.get("data", {}) for output in outputs)
    shutil.copy(path, lab.directory)
    lab.page.set_viewport_size({"width": 1280, "height": 900})
    lab.open_notebook(path.name)
    assert not lab.page.evaluate(f"[...{NOTEBOOK_PANEL}.model.cells].every(cell => cell.trusted)")
    assert lab.page.locator(".jp-OutputArea style").count() == 0
    images = lab.page.locator(".jp-OutputArea img:visible")
    expect(lab.page.locator(".narrow-figure:visible")).to_have_count(0)
    for width, show_file_browser in (1280, True), (900, True), (700, True), (390, False):
        resize_window(lab, width, show_file_browser)
        expect(images).to_have_count(figure_count)
        sizes = images.evaluate_all(MEASURE_LABELS, [DPI, matplotlib.rcParamsDefault["figure.dpi"]])
        assert min(sizes) >= 10, width
    lab.shutdown_kernel()
