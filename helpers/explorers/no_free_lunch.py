"""The explorer of notebook 11: one classifier's risk on two sets that give the same labelled sample.

All slider positions are evaluated when the explorer is first shown, so a slider move only draws.
"""

from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from .. import drawing
from .._numerics.grid import locate_cells
from .._numerics.validation import Array, make_rng
from ..drawing.style import ERROR_COLOR
from .controls import Control, Slider, Switch
from .engine import Explorer
from .rules import (
    COMPLEXITIES,
    HYPERPARAMETER_NAMES,
    HYPERPARAMETERS,
    RASTER_SIZE,
    RULE_NAMES,
    SEED,
    RulePredictor,
    draw_region,
    make_cell_centres,
)

GRID_SIZES = (4, 8, 12)  # divisors of RASTER_SIZE, so that each cell is a union of pixels
SAMPLE_SIZES = (10, 20, 50, 100)
SET_NAMES = ("random cells", "disc")
DISC_RADIUS = 0.36


@dataclass(frozen=True)
class TwinProblem:
    """A union of cells, a sample that it labels, and the classifiers trained on that sample."""

    X: Array
    y: Array
    cell_mask: Array  # shape (p, p): True for the cells of A
    is_empty: Array  # shape (p, p): True for the cells with no training point
    regions: Array  # shape (rule, complexity, RASTER_SIZE, RASTER_SIZE): True where the prediction is +1

    @property
    def twin_mask(self) -> Array:
        """The set that differs from A in the empty cells and in no other, so it gives the same labels y."""
        return self.cell_mask ^ self.is_empty


def generate_cell_mask(set_name: str, p: int) -> Array:
    """Return the p × p boolean mask of the cells of A, for a `set_name` in SET_NAMES."""
    if set_name == "disc":
        return np.hypot(*(make_cell_centres(p) - 0.5).T).reshape(p, p) < DISC_RADIUS
    return make_rng(SEED, "random cells").random((p, p)) < 0.5


@cache
def build_twin_problems() -> dict[tuple[str, int, int], TwinProblem]:
    """Return the `TwinProblem` for each (set name, p, l) of the controls."""
    problems = {}
    for l in SAMPLE_SIZES:
        X = make_rng(SEED, "train").random((l, 2))  # a larger l only adds points
        predictor = RulePredictor(X, make_cell_centres(RASTER_SIZE))
        for set_name, p in product(SET_NAMES, GRID_SIZES):
            cell_mask, cell_indices = generate_cell_mask(set_name, p), locate_cells(X[:, 0], X[:, 1], p)
            y = np.where(cell_mask.take(cell_indices), 1, -1)
            is_empty = np.bincount(cell_indices, minlength=p * p).reshape(p, p) == 0
            regions = predictor.predict(y).reshape(len(RULE_NAMES), -1, RASTER_SIZE, RASTER_SIZE)
            problems[set_name, p, l] = TwinProblem(X, y, cell_mask, is_empty, regions)
    return problems


def compute_error_mask(region: Array, cell_mask: Array) -> Array:
    """Return the pixels where the raster `region` and the union of cells `cell_mask` disagree."""
    pixels_per_cell = len(region) // len(cell_mask)
    return region != cell_mask.repeat(pixels_per_cell, axis=0).repeat(pixels_per_cell, axis=1)


def trace_cell_boundary(cell_mask: Array) -> Array:
    """Return the edges between cells inside and outside `cell_mask`: shape (2, n), with NaN between edges."""
    padded = np.pad(cell_mask, 1)
    edges = []
    for changes, direction in [
        (np.diff(padded[:, 1:-1], axis=0), [0, 1]),
        (np.diff(padded[1:-1], axis=1), [1, 0]),
    ]:
        edges.append(np.argwhere(changes)[:, None] + np.array([[0, 0], direction, [np.nan, np.nan]]))
    return np.concatenate(edges).reshape(-1, 2).T / len(cell_mask)


def no_free_lunch() -> Explorer:
    """Try to beat the no-free-lunch bound with the rules of `compare_rules`.

    A risk is the area of the errors on a raster of 120 × 120 pixels, within about 0.01 of the true risk.
    """

    def draw_backdrop(set_ax: Axes, twin_ax: Axes, risk_ax: Axes) -> None:
        drawing.square(set_ax, "the set A", bare=True)
        drawing.square(twin_ax, "its twin", bare=True)
        ticks = [0, 0.5, 1]
        drawing.label(risk_ax, "risk on A", "risk on the twin", xticks=ticks, yticks=ticks)
        risk_ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")

    def draw_frame(*axes: Axes, complexity: int, l: int, p: int, rule: int, set_name: str) -> str:
        problem = build_twin_problems()[set_name, p, l]
        *square_axes, risk_ax = axes
        region, risks = problem.regions[rule, complexity - 1], []
        for ax, cell_mask in zip(square_axes, [problem.cell_mask, problem.twin_mask], strict=True):
            error_mask = compute_error_mask(region, cell_mask)
            risks.append(error_mask.mean())
            draw_region(ax, region)
            draw_region(ax, error_mask)
            ax.patches[-1].set(label="errors", facecolor=ERROR_COLOR)
            x1, x2 = trace_cell_boundary(cell_mask)
            drawing.curve(ax, x1, x2, "true", "the set", linewidth=1, zorder=3)
            drawing.draw_sample(ax, problem.X[:, 0], problem.X[:, 1], problem.y)

        empty_area = problem.is_empty.mean()
        corners = [(0, 0), (empty_area, 0), (0, empty_area)]
        risk_ax.add_artist(Polygon(corners, facecolor="lightgrey", label="average below the bound"))
        drawing.mark(risk_ax, risks[0], risks[1], "true", "your rule")
        hyperparameter = f"{HYPERPARAMETER_NAMES[rule]} = {HYPERPARAMETERS[rule][complexity - 1]}"
        return (
            f"{RULE_NAMES[rule].capitalize()}, {hyperparameter}: risk {risks[0]:.3f} on A, "
            f"{risks[1]:.3f} on its twin, average {np.mean(risks):.3f}.\n"
            f"Empty cells: {problem.is_empty.sum()} of {p * p}. The bound is {empty_area / 2:.3f}."
        )

    controls: dict[str, Control] = {
        "complexity": Slider("complexity", COMPLEXITIES, 5),
        "l": Slider("sample size l", SAMPLE_SIZES, 50),
        "p": Slider("grid size of A", GRID_SIZES, 12),
        "rule": Switch("rule", {name: index for index, name in enumerate(RULE_NAMES)}, 2),
        "set_name": Switch("set A", {name: name for name in SET_NAMES}, "random cells"),
    }
    description = "The errors of one classifier on a set and on its twin, beside the two risks and the bound."
    return Explorer(description, controls, draw_backdrop, draw_frame, panel_count=3, prefetch=True)
