import math

import pytest

from helpers import explorers
from helpers.explorers import Explorer, Redraw, Slider, Switch
from tools.website.slider_steps import (
    BASE_STEPS,
    DEFAULT_FRAME_COUNT,
    add_named_values,
    choose_base_steps,
    format_labels,
    reduce_steps,
)


def create_explorer(**controls):
    return Explorer("", controls, print, print)


@pytest.mark.parametrize("function_name", BASE_STEPS)
def test_base_steps_are_values_of_existing_controls(function_name):
    steps = choose_base_steps(getattr(explorers, function_name)(), function_name)
    for name, expected in BASE_STEPS[function_name].items():
        assert steps[name] == pytest.approx(sorted(expected)), name


def test_choose_base_steps_includes_custom_initial_values():
    steps = choose_base_steps(explorers.experiment([[0.5, 0.5]] * 7, [0.1] * 7, 0.17), "experiment")
    assert 7 in steps["n"] and 0.17 in steps["a"]


@pytest.mark.parametrize("sizes", [[5], [10_000], [100, 100], [3, 500, 500], [50] * 4])
def test_choose_base_steps_of_unlisted_explorer_includes_ends_within_budget(sizes):
    sliders = {f"x{index}": Slider("x", range(size), 1.5) for index, size in enumerate(sizes)}
    steps = choose_base_steps(create_explorer(**sliders, side=Switch("side", {"a": 0, "b": 1}, 1)))
    assert steps["side"] == [0, 1]
    for name, size in zip(sliders, sizes, strict=True):
        assert {0, 1.5, size - 1} <= set(steps[name]) and steps[name] == sorted(set(steps[name]))
    frame_count = math.prod(map(len, steps.values()))
    assert min(2 * math.prod(sizes), DEFAULT_FRAME_COUNT / 2) <= frame_count <= DEFAULT_FRAME_COUNT


def test_add_named_values_adds_slider_values_and_buttons():
    explorer = create_explorer(
        p=Slider("p", range(60), 10), sample=Redraw("New sample"), set=Redraw("New set")
    )
    steps = {"p": [10, 20], "sample": [0], "set": [0]}
    result = add_named_values(explorer, steps, ["Go to $p = 15$.", "Click *New sample*."])
    assert result == {"p": [10, 15, 20], "sample": [0, 1], "set": [0]}


def test_reduce_steps_preserves_initial_values_and_switch_labels():
    switch = Switch("side", {"a": 5, "b": 3, "c": 4}, 4)
    explorer = create_explorer(p=Slider("p", range(9), 0), side=switch)
    steps = reduce_steps(explorer, choose_base_steps(explorer))
    assert steps == {"p": [0, 1], "side": [3, 4]}
    assert format_labels(switch, steps["side"]) == ["b", "c"]
