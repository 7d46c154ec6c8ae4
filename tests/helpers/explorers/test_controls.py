"""The controls, without a browser."""

from helpers.explorers import Slider
from helpers.explorers.engine import ExplorerView

from .support import create_explorer


def test_slider_selects_value_nearest_to_typed_number():
    view = ExplorerView(create_explorer(values=[-2, 0.05, 0.3, 1, 15, 1_000, 1_500]))
    slider, box = view.inputs["x"].children
    for typed, expected in {
        "15": 15, "1,000": 1_000, "0,3": 0.3, "1 500": 1_500, "1/20": 0.05, "1e3": 1_000, "−2": -2,
        "0,300": 0.3, "7": 1, "9": 15, "1e999": 1_500, "-50": -2,
        "abc": -2, "nan": -2, "1/0": -2, " ": -2,
    }.items():  # fmt: skip
        box.value = typed
        assert (slider.value, box.value) == (expected, ""), typed
        assert f"x = {expected}<" in view.caption.value


def test_slider_inserts_start_into_values():
    assert Slider("x", [3, 1], 2).values == [1, 2, 3]
