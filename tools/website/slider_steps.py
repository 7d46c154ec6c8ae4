"""Choose the values of each control on the site. Every combination of them costs one frame."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from helpers.explorers import Explorer, Redraw, Slider, Switch
from helpers.explorers.controls import Control, make_linear_steps

from .named_values import find_named_values

type Steps = dict[str, list[Any]]

DEFAULT_FRAME_COUNT = 300
DEFAULT_SEED_COUNT = 2
SINGLE_SEED = (0,)  # the site then has no button for this control
GRID_SIZES = (2, 3, 4, 6, 8, 10, 12, 15, 20, 25, 30, 40, 60)
SAMPLE_SIZES = (10, 50, 200, 1_000, 10_000)

# Round values, by the name of the function in `helpers.explorers`. `add_named_values` completes them.
BASE_STEPS: dict[str, dict[str, Sequence[float]]] = {
    "first_picture": {"p": GRID_SIZES, "l": [50, 200, 500, 2_000, 10_000, 100_000]},
    "line_fit": {
        "intercept": [0, 0.5, 0.75, 1, 1.25, 1.5, 2],
        "slope": [-1, 0, 0.5, 1, 1.25, 1.5, 2, 2.25, 2.5, 3, 4],
        "n": [8, 50, 1_000],
    },
    "partition": {
        "h": [1 / k for k in (1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100, 200)],
        "n": SAMPLE_SIZES,
    },
    "partition_2d": {"h": [1 / k for k in (1, 2, 3, 5, 8, 10, 15, 20, 30, 50)], "n": SAMPLE_SIZES},
    "noise_level": {"noise": make_linear_steps(0, 1, 0.1), "shift": make_linear_steps(0, 0.2, 0.02)},
    "risk_gap": {"p": (1, *GRID_SIZES), "l": [10, 50, 200, 500, 1_000, 3_000]},
    "size_of_test": {
        "eta": [0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3],
        "eps": [0.005, 0.01, 0.02, 0.025, 0.04, 0.05, 0.08, 0.1, 0.15, 0.2],
    },
    "bumps": {"n": range(1, 9), "a": [0.05, *make_linear_steps(0.1, 0.6, 0.1)]},
    # Its captions name over 30 values of p, at 23 kB a frame: one more step of l, n or a adds about 10 MB.
    "experiment": {
        "p": [2, 4, 6, 10, 15, 20, 30, 60],
        "l": [100, 500, 10_000],
        "n": [2, 4, 8],
        "a": [0.1, 0.3],
        "new_sample": SINGLE_SEED,
        "new_set": SINGLE_SEED,
    },
    "label_noise": {
        "p": [2, 4, 6, 10, 15, 20, 30, 60],
        "l": [100, 500, 1_000, 10_000, 100_000],
        "noise": [0, 0.05, 0.15, 0.3, 0.5],
        "new_sample": SINGLE_SEED,
    },
    "compare_rules": {"complexity": range(1, 9), "l": [100, 500], "noise": [0, 0.05, 0.2]},
    "no_free_lunch": {"complexity": [1, 3, 5, 6, 8], "l": [20, 50, 100], "p": [4, 8, 12]},
    "bias_variance": {"n": (10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000)},
}


def _list_values(control: Control) -> list[Any]:
    if isinstance(control, Slider):
        return list(control.values)
    if isinstance(control, Switch):
        return list(control.options.values())
    return [control.start + offset for offset in range(DEFAULT_SEED_COUNT)]


def _include_initial_value(values: list[Any], initial_value: Any) -> list[Any]:
    """Replace the nearest inner value by `initial_value`, so that the frame count does not grow."""
    if initial_value in values:
        return values
    nearest = min(values[1:-1], key=lambda value: abs(value - initial_value), default=None)
    return sorted({*values, initial_value} - {nearest})


def _subsample_values(slider: Slider, count: int) -> list[float]:
    """Return `count` of the slider's values at evenly spaced indices, both ends included."""
    values = _list_values(slider)
    selected = {values[round(index)] for index in np.linspace(0, len(values) - 1, count)}
    return _include_initial_value(sorted(selected), slider.start)


def _match_values(control: Control, targets: Sequence[float]) -> list[Any]:
    """Return the control's own values nearly equal to `targets`: a frame may look them up exactly."""
    matches = [value for value in _list_values(control) if np.isclose(value, targets).any()]
    return _include_initial_value(matches, control.start)


def choose_base_steps(explorer: Explorer, function_name: str = "") -> Steps:
    """Return `BASE_STEPS[function_name]`. The other sliders share a budget of `DEFAULT_FRAME_COUNT`."""
    listed = BASE_STEPS.get(function_name, {})
    steps = {
        name: _match_values(control, listed[name]) if name in listed else _list_values(control)
        for name, control in explorer.controls.items()
    }
    unlisted = {name: slider for name, slider in explorer.get_sliders().items() if name not in listed}
    budget = DEFAULT_FRAME_COUNT / math.prod(len(steps[name]) for name in steps if name not in unlisted)
    # Shortest first, so that the budget which a short slider does not use goes to the others.
    for index, name in enumerate(sorted(unlisted, key=lambda name: len(steps[name]))):
        count = max(2, int(budget ** (1 / (len(unlisted) - index))))
        steps[name] = _subsample_values(unlisted[name], count)
        budget /= len(steps[name])
    return steps


def reduce_steps(explorer: Explorer, steps: Steps) -> Steps:
    """Return two steps for each control: its initial value and an adjacent one."""
    reduced = {}
    for name, values in steps.items():
        index = max(values.index(explorer.controls[name].start), 1)
        reduced[name] = values[index - 1 : index + 1]
    return reduced


def add_named_values(explorer: Explorer, steps: Steps, texts: Iterable[str]) -> Steps:
    """Return `steps` with each slider value that `texts` name, and with each button that they name."""
    steps, text = dict(steps), "\n".join(texts)
    for name, control in explorer.controls.items():
        if isinstance(control, Slider):
            steps[name] = sorted({*steps[name], *find_named_values(text, name, control)})
        elif isinstance(control, Redraw) and control.label in text:
            steps[name] = _list_values(control)
    return steps


def format_labels(control: Control, values: list[Any]) -> list[str]:
    """Return the text that the page shows for each of the control's `values`."""
    if isinstance(control, Switch):
        return [label for label, value in control.options.items() if value in values]
    if isinstance(control, Redraw):
        return [f"{number} of {len(values)}" for number in range(1, len(values) + 1)]
    return [control.text.format(value) for value in values]
