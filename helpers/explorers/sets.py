"""The set A under the sliders n and a."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike

from .. import drawing
from .._numerics import validation
from .._numerics.areas import evaluate_bumps_on_grid
from .._numerics.grid import compute_edges
from ..drawing.style import BLUE
from ..risks import shares
from ..sheet import ensalea, example_set
from .controls import Control, Redraw, Slider, make_linear_steps
from .engine import Explorer
from .formatting import format_decimal

Bumps = tuple[tuple[tuple[float, ...], ...], tuple[float, ...]]  # g and s as tuples, to be cache keys
CONTOUR_LEVELS = [0.1, 0.3, 0.5, 0.7, 0.9, 1.5, 2.5, validation.MAX_BUMPS + 1]
CONTOUR_COLORS = to_rgb(BLUE) + np.outer(
    0.87 ** np.arange(1, len(CONTOUR_LEVELS)), np.subtract(1, to_rgb(BLUE))
)


class SetFamily:
    """The sets derived from an initial (g, s): raising n adds bumps to it, and a scales its widths."""

    def __init__(self, g: ArrayLike | None = None, s: ArrayLike | None = None, a: float | None = None):
        if (g is None) != (s is None):
            raise ValueError(f"{'g' if g is None else 's'} is missing: give both g and s, or neither")
        g, s = example_set() if g is None or s is None else validation.validate_bumps(g, s)
        self.g, self.s = g.copy(), s.copy()
        self.a = max(0.3, *self.s.tolist()) if a is None else validation.validate_positive("a", a)
        self.controls: dict[str, Control] = {
            "n": Slider("number of bumps n", range(1, 13), len(self.s)),
            "a": Slider("largest width a", make_linear_steps(0.01, 0.6, 0.01), self.a),
            "new_set": Redraw("New set"),
        }

    def get_member(self, n: int | None = None, a: float | None = None, new_set: int = 0) -> Bumps:
        """Return the set at these control values. A nonzero `new_set` seeds an unrelated set."""
        n, a = n or len(self.s), a or self.a
        g, s = ensalea(n, a, rng=validation.make_rng(new_set, "set"))
        if new_set == 0:
            g[: len(self.g)], s[: len(self.s)] = self.g[:n], self.s[:n] * (a / self.a)
        return tuple(map(tuple, g.tolist())), tuple(s.tolist())


@dataclass
class SetPicker(Explorer):
    """An explorer whose current set can be read back."""

    family: SetFamily

    def chosen(self) -> tuple[validation.Array, validation.Array, float]:
        """Return g, s and a at the current slider values."""
        g, s = self.family.get_member(**self.values)
        return np.array(g), np.array(s), self.values["a"]


def bumps(g: ArrayLike | None = None, s: ArrayLike | None = None, a: float | None = None) -> SetPicker:
    """Move n and a, starting from the set (g, s) that was drawn with largest width a."""
    family, x = SetFamily(g, s, a), compute_edges(120)

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.square(left, "the sum of bumps f (darker is higher)")
        drawing.square(right, "the set A, where f > ½")

    def draw_frame(left: Axes, right: Axes, n: int, a: float, new_set: int) -> str:
        g, s = map(np.array, family.get_member(n, a, new_set))
        left.contourf(
            x, x, evaluate_bumps_on_grid(x, g, s).T, CONTOUR_LEVELS, colors=CONTOUR_COLORS, algorithm="serial"
        )
        drawing.curve(left, g[:, 0], g[:, 1], "true", "centres g", linestyle="", marker="+")
        drawing.draw_set(right, g, s, filled=True)
        return (
            f"n = {n}, a = {a:g}: the area of A is {format_decimal(shares(g, s, 1).item())}. "
            "To keep this set, copy the next line into a cell.\n"
            f"g, s, a = {g.round(3).tolist()}, {[float(f'{width:.3g}') for width in s]}, {a}"
        )

    description = "A sum of bumps, and the set A where it exceeds ½."
    return SetPicker(description, family.controls, draw_backdrop, draw_frame, family, prefetch=True)
