"""The site's sliders."""

import io
import re
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from helpers import example_set, explorers
from tools.website.frames import FRAME_WIDTH_PX

from .site_utils import EXERCISE_PAGE, PORTRAIT, list_pages, open_page, parse_page

pytestmark = pytest.mark.slow
MAX_COMPRESSION_NOISE = 12  # in gray levels: WebP leaves up to 8, and an overlay with no margin about 20
OVERLAY_SELECTOR = ".panel:first-child img:nth-child(2)"


def operate_control(control):
    match control.get_attribute("type"):
        case "range":
            control.press("ArrowRight" if control.input_value() == "0" else "ArrowLeft")
        case "button":
            control.press("Space")
        case "radio":
            control.press("ArrowRight")


def test_every_control_changes_frame_and_reset_restores_it(exported_sites, page):
    explorer_count = 0
    for page_name in list_pages("worksheets"):
        if not parse_page(exported_sites.directory / "worksheets" / page_name).select(".explorer"):
            continue
        open_page(page, f"{exported_sites.http_url}/worksheets/{page_name}")
        for form in page.locator("form.explorer").all():
            explorer_count += 1
            overlay, caption = form.locator(OVERLAY_SELECTOR), form.get_by_role("status")
            initial_caption = caption.text_content()
            form.get_by_role("button", name="Reset").click()
            initial_url = overlay.get_attribute("src")
            for control in form.locator(
                "[type=range], [type=radio]:checked, [type=button]"
            ).element_handles():
                operate_control(control)
                expect(overlay).not_to_have_attribute("src", initial_url)
                form.get_by_role("button", name="Reset").press("Enter")
                expect(overlay).to_have_attribute("src", initial_url)
                assert caption.text_content() == initial_caption
    assert explorer_count >= 15


def move_slider(form, name, slider, key):
    """Press `key` on the page's version of `slider`, and return its new value."""
    control = form.locator(f"[name={name}]")
    control.press(key)
    label = control.get_attribute("aria-valuetext")
    (value,) = [value for value in slider.values if slider.text.format(value) == label]
    return value


def capture_panel(panel):
    """`Locator.screenshot` rounds the box outwards, and so would include a row of the page's background."""
    box = panel.bounding_box()
    clip = {}
    for start, size in ("x", "width"), ("y", "height"):  # the browser rounds each edge, not the size
        clip[start] = round(box[start])
        clip[size] = round(box[start] + box[size]) - clip[start]
    return Image.open(io.BytesIO(panel.page.screenshot(clip=clip))).convert("RGB").resize((400, 360))


def measure_distance(first, second):
    thumbnails = [image.convert("RGB").resize((110, 50), Image.Resampling.BOX) for image in (first, second)]
    return np.abs(np.subtract(*thumbnails, dtype=float)).mean()


@pytest.mark.parametrize("theme, is_stacked", [("light", False), ("dark", True)])
def test_frame_and_caption_match_jupyter(exported_sites, page, theme, is_stacked):
    explorer = explorers.label_noise()
    renderer, values = explorer.create_renderer(), explorer.get_initial_values()
    page.add_init_script(f"if (location.protocol == 'file:') localStorage.mode = '{theme}'")
    if is_stacked:
        page.set_viewport_size(PORTRAIT)
    open_page(page, f"{exported_sites.file_url}/course/notebooks/08_choosing_p.html")
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    form = page.locator("form.explorer")
    form.evaluate("form => form.scrollIntoView({behavior: 'instant'})")
    for name, slider in explorer.get_sliders().items():
        previous = renderer.render_image(values)[0].convert("RGB")
        values[name] = move_slider(form, name, slider, "Home")
        expected, caption = renderer.render_image(values)
        expect(form.get_by_role("status")).to_have_text(caption)
        actual = Image.fromarray(np.hstack([capture_panel(panel) for panel in form.locator(".panel").all()]))
        assert measure_distance(actual, expected) < min(4, measure_distance(actual, previous))


def measure_ghost(panels, expected):
    """Return the largest gray level that `panels` shows at over 3 px from all that `expected` draws."""
    screenshot = Image.open(io.BytesIO(panels.screenshot())).convert("L")
    background = expected.convert("L").resize(screenshot.size, Image.Resampling.BOX)
    is_blank = np.asarray(background.filter(ImageFilter.MinFilter(7))) == 255
    return 255 - np.asarray(screenshot)[is_blank].min()


@pytest.mark.parametrize("width", [1280, 1440])
def test_scaled_frame_shows_no_trace_of_its_keyframe(exported_sites, page, width):
    """A browser that scales an overlay blends its edge with the keyframe's lines just inside that edge."""
    explorer = explorers.risk_gap(*example_set())
    renderer = explorer.create_renderer(FRAME_WIDTH_PX)
    page.set_viewport_size({"width": width, "height": 900})
    open_page(page, f"{exported_sites.file_url}/course/{EXERCISE_PAGE}")
    form = page.locator("form.explorer").first
    for keys in product(["Home", "End"], repeat=2):
        values = explorer.get_initial_values()
        for (name, slider), key in zip(explorer.get_sliders().items(), keys, strict=True):
            values[name] = move_slider(form, name, slider, key)
        expected, caption = renderer.render_image(values)
        expect(form.get_by_role("status")).to_have_text(caption)
        assert measure_ghost(form.locator(".panels"), expected) <= MAX_COMPRESSION_NOISE, keys


def test_explorer_preloads_only_adjacent_frames_and_reports_failed_load(exported_sites, page, page_errors):
    urls = []
    page.on("request", lambda request: re.search(r"/\d+\.webp$", request.url) and urls.append(request.url))
    open_page(page, f"{exported_sites.http_url}/course/notebooks/07_experiment_1.html")
    assert urls == []
    form = page.locator("form.explorer:has([name=ties])")
    with page.expect_response(f"**/{form.get_attribute('data-frames').rpartition('/')[2]}/captions.js"):
        form.evaluate("form => form.scrollIntoView({behavior: 'instant'})")
    assert 1 <= len(set(urls)) <= 10  # two for each of the five controls, at most

    page.route("**/*.webp", lambda route: route.abort())
    form.locator("[name=p]").press("End")
    expect(form.get_by_role("alert")).to_be_visible()
    expect(form.locator(".panels")).to_have_attribute("aria-busy", "false")
    page.unroute("**/*.webp")
    form.locator("[name=p]").press("Home")
    expect(form.get_by_role("alert")).to_be_hidden()
    page_errors[:] = [error for error in page_errors if "ERR_FAILED" not in error]
