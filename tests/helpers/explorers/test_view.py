"""view.css and view.js, in a real JupyterLab."""

import io
import re
import shutil
import sys

import nbformat
import pytest
from PIL import Image
from playwright.sync_api import expect

from helpers._cli.cells import find_explorer_names
from tools.browser import (
    NOTEBOOK_PANEL,
    WATCH_IMAGE_JS,
    measure_drag,
    measure_key_press,
    open_jupyterlab,
    run_server,
)
from tools.build import list_worked_notebooks, read_notebook

pytestmark = pytest.mark.slow
EXPERIMENT_SOURCE = "from helpers import explorers\nexplorers.experiment()"
INITIAL_CAPTION = "p = 10, l = 500"
MIN_LEGIBLE_WIDTH_PX = 576  # 8 inches at 72 px per inch, where 10 points take 10 px
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def running_lab(tmp_path_factory, browser_name):
    with open_jupyterlab(tmp_path_factory.mktemp("lab"), browser_name) as lab:
        yield lab


@pytest.fixture
def lab(running_lab):
    yield running_lab
    running_lab.shutdown_kernel()
    running_lab.page.set_viewport_size({"width": 1280, "height": 720})


def open_experiment(lab, *extra_sources):
    lab.run_new_notebook(EXPERIMENT_SOURCE, *extra_sources)
    container = lab.page.locator(".explorer")
    expect(container.get_by_role("status")).to_contain_text(INITIAL_CAPTION)
    return container


def assert_grid_size(container, p):
    """Assert that the caption, the readout and the handle show `p`, and keep showing it."""
    expect(container.get_by_role("status")).to_contain_text(f"p = {p},")
    container.page.wait_for_timeout(1_800)  # for a late message, or a false timeout notice
    assert f"p = {p}," in container.get_by_role("status").inner_text()
    assert container.locator(".widget-readout").first.inner_text() == f"{p}"
    assert container.get_by_role("slider", name="grid size p").get_attribute("aria-valuetext") == f"{p}"


def assert_only_widget_visible(lab):
    expect(lab.page.locator(".explorer .widget-image")).to_be_visible()
    expect(lab.page.locator(".jp-RenderedImage img")).to_be_hidden()
    expect(lab.page.locator(".explorer-note")).to_be_hidden()
    expect(lab.page.locator(".narrow-figure")).to_be_hidden()


def assert_only_png_visible(lab):
    expect(lab.page.locator(".jp-RenderedImage img")).to_be_visible()
    expect(lab.page.locator(".explorer-note")).to_be_visible()
    expect(lab.page.locator(".explorer")).to_be_hidden()
    expect(lab.page.locator(".narrow-figure")).to_be_hidden()
    lab.page.wait_for_timeout(3_000)  # JupyterLab looks for a widget for two seconds
    assert lab.page.locator(".jp-OutputArea").first.inner_text().split() == (
        lab.page.locator(".explorer-note").inner_text().split()
    )


def move_each_slider(container):
    container.locator(".widget-image").wait_for()
    container.scroll_into_view_if_needed()
    handles = container.get_by_role("slider").all()
    assert handles
    for handle in handles:
        measure_key_press(container, handle, "ArrowLeft")  # fails unless a new image appears
    expect(container.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("path", list_worked_notebooks(), ids=lambda path: path.name[:2])
def test_notebook_sliders_change_their_images(lab, path):
    explorer_count = sum(len(find_explorer_names(cell)) for cell in read_notebook(path).cells)
    shutil.copy(path, lab.directory)
    lab.open_notebook(path.name)
    lab.run_all_cells()
    containers = lab.page.locator(".explorer")
    assert explorer_count > 0
    expect(containers).to_have_count(explorer_count)
    for container in containers.all():
        move_each_slider(container)
        assert container.bounding_box()["height"] < 590  # what JupyterLab leaves of a screen 720 pixels high
    # MathJax shows a command that it does not know in red, without raising an error.
    expect(lab.page.locator("mjx-container").first).to_be_attached()
    expect(lab.page.locator("mjx-container [style*='color: red'], mjx-merror")).to_have_count(0)
    expect(lab.page.locator("[data-mime-type$='stderr'], [data-mime-type$='error']")).to_have_count(0)


def test_drag_updates_continuously_and_reset_overrides_it(lab):
    container = open_experiment(lab)
    _, image_count, is_current = measure_drag(lab, 60)
    assert image_count > 2 and is_current
    handle, reset = container.get_by_role("slider").first, container.get_by_role("button", name="Reset")
    track, button = container.locator(".noUi-base").first.bounding_box(), reset.bounding_box()
    handle.hover()
    lab.page.mouse.down()
    lab.page.mouse.move(track["x"] + track["width"], track["y"], steps=10)
    lab.page.mouse.up()
    lab.page.mouse.click(button["x"] + 5, button["y"] + 5)
    assert_grid_size(container, 10)


def test_changes_queued_during_running_cell_apply_in_order(lab):
    wait_source = "import os, time\nwhile os.path.exists('lock'):\n    time.sleep(0.05)"
    container, lock_file = open_experiment(lab, wait_source), lab.directory / "lock"
    for reset, p in (True, 10), (False, 15):
        lock_file.touch()
        lab.run_cell(1, wait=False)
        for _ in range(5):
            container.get_by_role("slider").first.press("ArrowRight")
        expect(container).to_have_class(re.compile("explorer-waiting"))
        if reset:
            container.get_by_role("button", name="Reset").click()
        lock_file.unlink()
        assert_grid_size(container, p)


def test_typed_number_applies_and_controls_have_aria_labels(lab):
    container = open_experiment(lab)
    readout = container.locator(".widget-readout").first.bounding_box()
    for typed, key, p in ("15", "Tab", 15), ("999", "Enter", 60), ("abc", "Tab", 60):
        lab.page.mouse.click(readout["x"] + readout["width"] / 2, readout["y"] + readout["height"] / 2)
        lab.page.keyboard.type(typed)
        lab.page.keyboard.press(key)
        expect(container.get_by_role("textbox", name="grid size p")).to_have_value("")
        assert_grid_size(container, p)
    container.get_by_role("radio", name="−1").check()
    assert_grid_size(container, 60)
    container.get_by_role("button", name="Reset").click()
    assert_grid_size(container, 10)
    expect(container.get_by_role("radio", name="+1")).to_be_checked()
    expect(container.get_by_role("slider", name="sample size l")).to_have_attribute("aria-valuetext", "500")
    expect(container.get_by_role("img", name="the learned cells")).to_be_visible()


def test_track_has_one_pixel_per_value_at_any_width(lab):
    lab.run_new_notebook(
        "from helpers import explorers\ndisplay(explorers.experiment(), explorers.line_fit())"
    )
    expect(lab.page.get_by_role("slider")).to_have_count(7)
    for width in 900, 1024, 1180, 1220, 1280, 1920:  # with the file browser open
        lab.page.set_viewport_size({"width": width, "height": 720})
        lab.page.wait_for_timeout(300)
        for slider in lab.page.locator(".widget-slider").all():
            steps = float(slider.get_by_role("slider").get_attribute("aria-valuemax"))
            assert slider.locator(".noUi-base").bounding_box()["width"] >= max(steps, 120), width


def click_left_edge(button):
    """Click with the mouse. Locator.click would avoid an element that covers the button."""
    bounds = button.bounding_box()
    button.page.mouse.click(bounds["x"] + 4, bounds["y"] + bounds["height"] / 2)


@pytest.mark.parametrize("in_slides", [False, True])
def test_buttons_take_mouse_clicks_and_reset_keeps_focus(lab, in_slides):
    container = open_experiment(lab)
    if in_slides:
        lab.execute_command("deck:toggle")
    try:
        container.scroll_into_view_if_needed()
        for button in container.get_by_role("button").all():  # New sample, New set and Reset
            container.evaluate(WATCH_IMAGE_JS)
            click_left_edge(button)
            lab.page.evaluate("imageShown")
        expect(container.get_by_role("button", name="Reset")).to_be_focused()
        expect(lab.page.locator(".jp-mod-outputsScrolled")).to_have_count(0)
    finally:
        if in_slides:
            lab.execute_command("deck:stop")


def test_space_advances_slides_after_typed_number(lab):
    container = open_experiment(lab, "'the next step'")
    lab.page.evaluate(f"""{NOTEBOOK_PANEL}.content.activeCellIndex = 0;
        {NOTEBOOK_PANEL}.model.cells.get(1).setMetadata("slideshow", {{slide_type: "slide"}})""")
    lab.execute_command("deck:toggle")
    try:
        container.get_by_role("textbox", name="grid size p").click()
        lab.page.keyboard.type("15\n")
        assert_grid_size(container, 15)
        lab.page.keyboard.press("Space")
        expect(container).to_be_hidden()
    finally:
        lab.execute_command("deck:stop")


def test_handle_at_minimum_clears_label(lab):
    lab.run_new_notebook("from helpers import explorers\nexplorers.weights()")
    lab.page.get_by_role("slider").press("Home")
    expect(lab.page.get_by_role("status").filter(has_text="ω = (0, 1)")).to_be_visible()
    for width in 1280, 700:
        lab.page.set_viewport_size({"width": width, "height": 720})
        lab.page.wait_for_function(
            """() => {
            const getBounds = name => document.querySelector(`.explorer .${name}`).getBoundingClientRect();
            return getBounds("noUi-handle").left >= getBounds("widget-label").right;
        }""",
            timeout=30_000,
        )


def test_narrow_pane_stacks_panels_at_legible_size(lab):
    container = open_experiment(lab, "from helpers import drawing\nwith drawing.figure('empty', 2): pass")
    lab.page.set_viewport_size({"width": 700, "height": 900})  # with the file browser open
    images = lab.page.locator(".jp-OutputArea img:visible")
    expect(images).to_have_class([re.compile(x) for x in ("widget-image", "explorer-strip", "narrow-figure")])
    measure_key_press(container, container.get_by_role("slider").first, "ArrowRight")
    top, bottom, _ = images.all()
    assert bottom.get_attribute("src") == top.get_attribute("src")
    assert bottom.bounding_box()["y"] == pytest.approx(top.bounding_box()["y"] + top.bounding_box()["height"])
    assert min(image.bounding_box()["width"] for image in images.all()) >= MIN_LEGIBLE_WIDTH_PX / 2
    for label in container.locator(".widget-slider .widget-label, .widget-radio .widget-label").all():
        assert label.evaluate("label => label.scrollWidth <= label.clientWidth")


def test_stacked_strip_shows_nothing_of_next_panel(lab):
    container = open_experiment(lab)
    lab.page.set_viewport_size({"width": 920, "height": 900})  # the column is then wider than a strip
    expect(container.locator(".explorer-strip")).to_be_visible()
    picture, image = container.locator(".explorer-picture"), container.locator(".widget-image")
    screenshot = Image.open(io.BytesIO(picture.screenshot())).convert("L")
    margin = int(picture.bounding_box()["width"] - image.bounding_box()["width"]) // 2
    assert margin > 20
    beside_strip = screenshot.crop((screenshot.width - margin + 2, 10, screenshot.width - 2, 300))
    assert len(beside_strip.getcolors()) == 1


def test_explorer_is_legible_on_phone(lab):
    container = open_experiment(lab)
    lab.page.set_viewport_size({"width": 390, "height": 844})
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    expect(container.locator(".explorer-strip")).to_be_visible()
    is_legible = f"document.querySelector('.explorer-strip').width >= {MIN_LEGIBLE_WIDTH_PX / 2}"
    lab.page.wait_for_function(is_legible, timeout=30_000)


def test_landscape_shows_sliders_beside_image(lab):
    container = open_experiment(lab)
    lab.page.set_viewport_size({"width": 844, "height": 390})
    for width in MIN_LEGIBLE_WIDTH_PX / 2, MIN_LEGIBLE_WIDTH_PX:  # with the file browser open, then closed
        expect(container.locator(".widget-image")).to_have_css("width", f"{width:g}px")
        container.evaluate("container => container.scrollIntoView()")
        for element in container.locator(".widget-image, .noUi-handle").all():
            expect(element).to_be_in_viewport(ratio=0.99)
        lab.execute_command("application:toggle-left-area")


def test_two_views_are_independent_and_caption_is_selectable(lab):
    lab.run_new_notebook("from helpers import explorers\npicker = explorers.bumps()\npicker", "picker")
    expect(lab.page.locator(".explorer")).to_have_count(2)
    first, second = lab.page.locator(".explorer").all()
    measure_key_press(first, first.get_by_role("slider").first, "ArrowRight")
    measure_key_press(second, second.get_by_role("slider").last, "ArrowRight")
    expect(first.get_by_role("status")).to_contain_text("n = 5, a = 0.3:")
    expect(second.get_by_role("status")).to_contain_text("n = 4, a = 0.31:")
    line = second.get_by_text("g, s, a = ")
    line.click(click_count=3)
    assert lab.page.evaluate("getSelection().toString()").strip() == line.inner_text()


def test_rerun_closes_previous_widgets(lab):
    container = open_experiment(
        lab, "from ipywidgets.widgets.widget import _instances\nprint(len(_instances))"
    )
    printed = lab.page.locator("[data-mime-type$='stdout']")
    first = printed.inner_text()
    measure_key_press(container, container.get_by_role("slider").first, "ArrowRight")
    measure_key_press(container, container.get_by_role("button", name="Reset"), "Enter")
    for cell in (0, 0, 0, 1):
        lab.run_cell(cell)
    expect(printed).to_have_text(first)
    move_each_slider(container)


def test_widget_survives_reload_and_png_replaces_it_after_restart(lab):
    container = open_experiment(lab)
    lab.execute_command("docmanager:save")
    lab.page.reload()
    lab.wait_for_kernel()
    move_each_slider(container)
    assert_only_widget_visible(lab)
    lab.page.evaluate(f"{NOTEBOOK_PANEL}.sessionContext.restartKernel()")
    assert_only_png_visible(lab)
    lab.wait_for_kernel()
    lab.run_all_cells()
    move_each_slider(container)
    assert_only_widget_visible(lab)


@pytest.mark.parametrize("trusted", [True, False])
def test_reopened_notebook_shows_png_and_note(lab, trusted):
    container = open_experiment(lab)
    lab.execute_command("docmanager:save")
    name = lab.page.evaluate(f"{NOTEBOOK_PANEL}.context.path")
    lab.shutdown_kernel()
    container.get_by_role("slider").first.press("ArrowRight")
    expect(container).to_have_class(re.compile("explorer-waiting|disconnected"))
    if not trusted:  # as on another computer
        notebook = read_notebook(lab.directory / name)
        notebook.cells[0].source += "\n"
        nbformat.write(notebook, lab.directory / name)
    lab.open_notebook(name)
    assert_only_png_visible(lab)
    lab.run_all_cells()
    move_each_slider(container)
    assert_only_widget_visible(lab)


def test_arrow_keys_reach_slider_in_notebook_7(running_lab, tmp_path):
    options = "--JupyterNotebookApp.open_browser=False", "--JupyterNotebookApp.expose_app_in_browser=True"
    cells = [nbformat.v4.new_markdown_cell("# A heading"), nbformat.v4.new_code_cell(EXPERIMENT_SOURCE)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "keys.ipynb")
    with run_server([sys.executable, "-m", "notebook", *options], tmp_path) as server:
        notebook = running_lab.open_new_window()
        notebook.page.goto(server.get_url("notebooks/keys.ipynb"))
        notebook.wait_for_kernel()
        notebook.run_all_cells()
        container = notebook.page.locator(".explorer")
        handle = container.get_by_role("slider", name="grid size p")
        handle.click()
        for key in "ArrowLeft", "ArrowLeft", "ArrowDown":
            notebook.page.keyboard.press(key)
        assert_grid_size(container, 7)
        assert_only_widget_visible(notebook)
        notebook.page.close()
