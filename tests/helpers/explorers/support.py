"""Reference computations and view accessors that the explorers' tests share."""

import re

import numpy as np
from scipy import integrate

import helpers as h
from helpers import explorers
from helpers.explorers import Explorer, Slider

EXPLORER_NAMES = [name for name in explorers.__all__ if name.islower()]
G, S = h.example_set()
PIXEL_COUNT = 1_200  # along each axis; a multiple of every p in the tests


def assert_caption_numbers(text, *expected, tolerance=1e-6):
    """Assert that the numbers in `text` equal `expected`, in order, to the digits shown."""
    tokens = [x.replace(",", "") for x in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?(?:e-\d+)?", text)]
    assert len(tokens) == len(expected), text
    for token, value in zip(tokens, expected, strict=True):
        digits, _, exponent = token.partition("e")
        half_unit = 0.5 * 10 ** (int(exponent or 0) - len(digits.partition(".")[2]))
        assert abs(float(token) - value) <= half_unit + tolerance, (text, value)


def compute_pixel_shares(g, s, p):
    x = (np.arange(PIXEL_COUNT) + 0.5) / PIXEL_COUNT
    factors = [np.exp(-((x[:, None] - centres) ** 2) / (2 * np.square(s))) for centres in np.transpose(g)]
    return (
        (factors[0] @ factors[1].T > 0.5).reshape(p, PIXEL_COUNT // p, p, PIXEL_COUNT // p).mean(axis=(1, 3))
    )


def count_by_histogram(x1, x2, y, p):
    return [np.histogram2d(x1[y == sign], x2[y == sign], p, [[0, 1], [0, 1]])[0] for sign in (1, -1)]


def integrate_unit_interval(f, jumps=()):
    return integrate.quad(f, 0, 1, points=[x for x in jumps if 0 < x < 1] or None, limit=1_000)[0]


def get_input(view, name):
    """Return the slider or the switch itself, without its text input."""
    return getattr(view.inputs[name], "children", [view.inputs[name]])[0]


def get_view_state(view):
    return bytes(view.image.value), view.caption.value


def create_explorer(frame=lambda left, right, x: f"x = {x}", values=(0, 1, 2)):
    return Explorer("test", {"x": Slider("x", values, 0)}, lambda left, right: None, frame)
