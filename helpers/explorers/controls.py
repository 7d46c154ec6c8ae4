"""The three kinds of control. Each declares a value, and creates the widget that sets it."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import ipywidgets as widgets
import numpy as np

ChangeCallback = Callable[[Any], None]


def _parse_number(text: str) -> float:
    """Parse 0.05 and 0,05, 1,000 and 1 000, 1e3 and 1/20."""
    text = "".join(text.split()).replace("−", "-")
    comma_replacement = "" if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text) else "."
    numerator, _, denominator = text.replace(",", comma_replacement).partition("/")
    return float(numerator) / float(denominator or 1)


@dataclass
class Slider:
    """Selects one of `values`, evenly spaced or not, or `start`. `text` is the readout's format string."""

    label: str
    values: Iterable[float]
    start: float
    text: str = "{:,g}"

    def __post_init__(self) -> None:
        self.values = sorted({*self.values, self.start})

    def create_widget(self, value: float, on_change: ChangeCallback) -> Any:
        values = list(self.values)
        options = [(self.text.format(x), x) for x in values]
        slider = widgets.SelectionSlider(options=options, value=value, description=self.label)
        slider.observe(lambda change: on_change(change.new), "value")
        # SelectionSlider ignores text typed in its readout, so view.css overlays this input on the readout.
        text_input = widgets.Text(description=f"Type the {self.label}", continuous_update=False)
        text_input.placeholder = " "  # for the selector :placeholder-shown

        def select_nearest_value(change: Any) -> None:
            with suppress(ValueError, ZeroDivisionError):  # not a number: the slider keeps its value
                slider.index = round(np.interp(_parse_number(change.new), values, range(len(values))))
            text_input.value = ""

        text_input.observe(select_nearest_value, "value")
        return widgets.HBox([slider, text_input])


@dataclass
class Switch:
    """Selects one value of `options`, whose keys are the labels."""

    label: str
    options: dict[str, Any]
    start: Any

    def create_widget(self, value: Any, on_change: ChangeCallback) -> Any:
        buttons = widgets.RadioButtons(options=[*self.options.items()], value=value, description=self.label)
        buttons.observe(lambda change: on_change(change.new), "value")
        return buttons


@dataclass
class Redraw:
    """A button whose value is a seed: `start` at first, and a random one after each click."""

    label: str
    start: int = 0

    def create_widget(self, value: int, on_change: ChangeCallback) -> Any:
        button = widgets.Button(description=self.label)
        button.on_click(lambda _: on_change(int(np.random.default_rng().integers(1, 2**32))))
        return button


Control = Slider | Switch | Redraw


def make_linear_steps(low: float, high: float, step: float) -> list[float]:
    """Return low, low + step, …, high, rounded to six decimals."""
    return (np.arange(low, high + step / 2, step).round(6) + 0.0).tolist()  # adding 0 turns −0 into 0


def make_log_steps(low: int, high: int) -> list[int]:
    """Return round integers in [low, high], ten per decade and nearly even on a log scale."""
    steps = {round(x * 10**exponent) for exponent in range(7) for x in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)}
    return sorted(x for x in steps if low <= x <= high)
