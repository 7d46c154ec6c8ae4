"""The slides in JupyterLab, with jupyterlab-slideshow."""

from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from helpers._cli.cells import find_explorer_names
from helpers._cli.course import list_notebooks
from helpers.command import main
from tools.browser import NOTEBOOK_PANEL, measure_key_press, open_jupyterlab
from tools.build import normalize_notebook

pytestmark = pytest.mark.slow
# Returns the indexes of the visible cells, and of those among them that are not entirely on the screen.
FIND_VISIBLE_CELLS = f"""() => {{
    const cells = {NOTEBOOK_PANEL}.content.widgets;
    const visible = [...cells.keys()].filter(index => cells[index].hasClass("jp-deck-mod-visible"));
    const clipped = visible.filter(index => {{
        const {{node}} = cells[index], rect = node.getBoundingClientRect();
        const panes = node.querySelectorAll(".jp-RenderedMarkdown, .jp-OutputArea-output, .cm-scroller");
        const scrolls = [...panes].some(pane => pane.scrollWidth > pane.clientWidth + 2);
        return rect.height == 0 || rect.top < -1 || rect.bottom > innerHeight + 1 || scrolls;
    }});
    return [visible, clipped];
}}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory, browser_name):
    directory = tmp_path_factory.mktemp("slides")
    main([str(directory), "--copy-only"])
    with open_jupyterlab(directory, browser_name) as running_lab:
        yield running_lab


@contextmanager
def show_slides(lab, path):
    """Follow the steps of docs/presenting.md."""
    lab.open_notebook(path.as_posix())
    lab.run_all_cells()
    lab.page.evaluate(f"{NOTEBOOK_PANEL}.content.activeCellIndex = 0")
    lab.page.locator("[data-command='deck:toggle']:visible").click()
    try:
        lab.page.locator(".jp-deck-mod-visible").first.wait_for()
        lab.page.keyboard.press("Control+Shift+C")
        lab.page.locator(".lm-CommandPalette-input").fill("Presentation Mode")
        expect(lab.page.locator(".lm-CommandPalette-item.lm-mod-active")).to_contain_text("Presentation Mode")
        lab.page.keyboard.press("Enter")
        expect(lab.page.locator(".jp-deck-mod-visible p").first).to_have_css("font-size", "17px")
        yield lab.page
    finally:
        lab.execute_command("deck:stop")
        lab.shutdown_kernel()


def wait_for_active_cell(page, index):
    page.wait_for_function(f"{NOTEBOOK_PANEL}.content.activeCellIndex == {index}", timeout=30_000)


@pytest.mark.parametrize("path", list_notebooks(worksheets=False), ids=lambda path: path.name[:2])
def test_space_shows_each_cell_entirely(lab, path):
    cells, clipped_indexes = nbformat.read(lab.directory / path, 4).cells, set()
    slide_types = [cell.metadata.slideshow.slide_type for cell in cells]
    with show_slides(lab, path) as page:
        for index, cell in enumerate(cells):
            if slide_types[index] == "skip":
                continue
            wait_for_active_cell(page, index)
            visible, clipped = page.evaluate(FIND_VISIBLE_CELLS)
            clipped_indexes.update(clipped)
            assert index in visible
            assert [later for later in visible if later > index and slide_types[later] == "fragment"] == []
            if find_explorer_names(cell):
                explorer = page.locator(".jp-Cell.jp-mod-active .explorer")
                expect(explorer).to_be_in_viewport(ratio=0.99)
                measure_key_press(explorer, explorer.get_by_role("slider").first, "ArrowLeft")
            page.keyboard.press("Space")
    assert [cells[index].source[:60] for index in sorted(clipped_indexes)] == []


def test_keys_and_clicks_in_outputs(lab):
    cells = [
        new_markdown_cell("# First\n\nText."),
        new_code_cell(
            "from helpers import explorers\nexplorers.size_of_test()",
            metadata={"slideshow": {"slide_type": "slide"}},
        ),
        new_markdown_cell("# Last"),
        new_code_cell("print('A row of a table\\n' * 10)"),
    ]
    nbformat.write(normalize_notebook(new_notebook(cells=cells)), lab.directory / "keys.ipynb")
    with show_slides(lab, Path("keys.ipynb")) as page:
        explorer = page.locator(".explorer")
        slider, number_box = explorer.get_by_role("slider").first, explorer.locator("input").first
        page.keyboard.press("PageDown")
        wait_for_active_cell(page, 1)
        initial_value = slider.get_attribute("aria-valuenow")
        for control, key, expected_index in [
            (slider, "PageDown", 2),
            (slider, "PageUp", 0),
            (number_box, "PageDown", 2),
            (number_box, "Space", 2),
        ]:
            control.click()
            page.keyboard.press(key)
            wait_for_active_cell(page, expected_index)
            page.keyboard.press("PageUp" if expected_index == 2 else "PageDown")
            wait_for_active_cell(page, 1)
            expect(slider).to_have_attribute("aria-valuenow", initial_value)

        for keys in (["Enter", "Space"], ["Space"]):
            number_box.click()
            page.keyboard.press("ControlOrMeta+a")
            page.keyboard.type("0.02")
            for key in keys:
                page.keyboard.press(key)
            wait_for_active_cell(page, 2)
            page.keyboard.press("Shift+Space")
            expect(slider).not_to_have_attribute("aria-valuenow", initial_value)
            explorer.get_by_role("button", name="Reset").click()
            expect(slider).to_have_attribute("aria-valuenow", initial_value)

        page.keyboard.press("PageDown")
        wait_for_active_cell(page, 2)
        output_box = page.locator(".jp-Cell").last.locator(".jp-OutputArea-output").bounding_box()
        page.mouse.click(output_box["x"] + 10, output_box["y"] + 30)
        wait_for_active_cell(page, 3)
        expect(page.locator(".jp-mod-outputsScrolled")).to_have_count(0)
