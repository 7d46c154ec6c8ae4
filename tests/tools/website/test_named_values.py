import pytest

from helpers.explorers import Slider
from helpers.explorers.controls import make_linear_steps, make_log_steps
from tools.website.named_values import find_named_values

SLIDERS = {
    "p": Slider("grid size p", range(2, 61), 10),
    "l": Slider("sample size l", make_log_steps(10, 100_000), 500),
    "h": Slider("step h", [1 / k for k in range(1, 51)], 0.1, "{:.3g}"),
    "noise": Slider("label noise ρ", make_linear_steps(0, 0.5, 0.01), 0.15),
    "slope": Slider("slope", make_linear_steps(-2, 5, 0.05), 0),
}


@pytest.mark.parametrize(
    "text, expected",
    [
        ("The true risk is least at p = 13.", {"p": {13}}),
        ("Keep $l = 1{,}000$, and move $p$ from 2 to 60.", {"l": {1_000}, "p": {2, 60}}),
        (r"Take $l$ up to 100,000, or $l = 10^4$, or $l = 20\,000$.", {"l": {10_000, 20_000, 100_000}}),
        ("Try $p = 3$, 7 or 11.", {"p": {3, 7, 11}}),
        ("Is a sample of 5,000 points enough? With 1,000 points, no.", {"l": {1_000, 5_000}}),
        (r"At h = 1/12, at $h = \frac{1}{25}$ and at $h = \frac12$.", {"h": {1 / 12, 1 / 25, 1 / 2}}),
        ("Set $h$ to 0.05, then h = 0.0333.", {"h": {1 / 20, 1 / 30}}),
        (r"When $\rho \ge 0.25$, or noise 0.", {"noise": {0, 0.25}}),
        ("Near slope 1.65, or slope −2.", {"slope": {1.65, -2}}),
        ("p = 61 and l = 123 are not on the sliders.", {}),
        ("In step 2, n·h = 0.5 and 1/h = 1. Empty cells: 30 of the 400.", {}),
    ],
)
def test_find_named_values_in_text(text, expected):
    found = {name: find_named_values(text, name, slider) for name, slider in SLIDERS.items()}
    assert {name: values for name, values in found.items() if values} == expected
