"""Explorers of the sheet's experiment: a set A, a sample, and the vote of p² cells."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import drawing
from .._numerics import voting
from .._numerics.areas import compute_flat_shares, trace_outline
from .._numerics.sweep import sum_by_grid, sweep_grids
from .._numerics.validation import Array, Sample, make_rng
from ..bounds import m0
from ..drawing.unit_square import MAX_DRAWN_POINTS
from ..risks import population_risk
from ..sheet import echant, flip_labels
from .controls import Control, Redraw, Slider, Switch, make_linear_steps, make_log_steps
from .engine import Explorer
from .formatting import format_decimal
from .sets import Bumps, SetFamily

GRID_SIZES = range(2, 61)
TEST_SIZE = m0(0.05, 0.02)
RISK_NAMES = {
    "empirical": "empirical risk",
    "test": "test risk",
    "true": "true risk",
    "best": "best on this grid",
}
MARKER_SIZES = 11, 8.5, 6, 13.5  # all different, so that equal risks show as concentric rings
COMMON_CONTROLS: dict[str, Control] = {
    "p": Slider("grid size p", GRID_SIZES, 10),
    "l": Slider("sample size l", make_log_steps(10, 100_000), 500),
    "new_sample": Redraw("New sample"),
}


# Each stage is cached on its own arguments, so a slider recomputes only what depends on it.
@lru_cache(maxsize=4)
def _compute_shares(A: Bumps) -> Array:
    return compute_flat_shares(trace_outline(*A), GRID_SIZES)


@lru_cache(maxsize=4)
def _generate_sample(A: Bumps, size: int, noise: float, seed: int, purpose: str) -> Sample:
    x1, x2, y = echant(size, *A, rng=make_rng(seed, purpose))
    return x1, x2, flip_labels(y, noise, make_rng(seed, f"{purpose} noise")) if noise else y


@lru_cache(maxsize=4)
def _compute_risks(A: Bumps, l: int, noise: float, seed: int, positive_ties: bool) -> Array:
    """Return a row for each of `RISK_NAMES`, with a column for each of `GRID_SIZES`."""
    samples = (
        _generate_sample(A, l, noise, seed, "train"),
        _generate_sample(A, TEST_SIZE, noise, seed, "test"),
    )
    votes, error_rates = map(np.hstack, zip(*sweep_grids(samples, GRID_SIZES, positive_ties), strict=True))
    q = voting.apply_label_noise(_compute_shares(A), noise)
    cell_risks = voting.compute_cell_risks(votes, q), voting.compute_best_cell_risks(q)
    return np.vstack([error_rates, *(sum_by_grid(x, GRID_SIZES) / np.square(GRID_SIZES) for x in cell_risks)])


def _draw_first_points(ax: Axes, sample: Sample) -> str:
    """Draw the sample, and return the caption's note if it is truncated. Text is slow to draw in a frame."""
    drawing.draw_sample(ax, *(column[:MAX_DRAWN_POINTS] for column in sample))
    return f" ({MAX_DRAWN_POINTS:,} drawn)" if len(sample[0]) > MAX_DRAWN_POINTS else ""


def first_picture() -> Explorer:
    """A hidden shape, labelled points, and the guess that a grid makes from them."""
    A = SetFamily().get_member()

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.square(left, "the labelled points", bare=True)
        drawing.square(right, "the guess", bare=True)
        drawing.draw_set(left, *A)
        left.patches[-1].set_label("hidden shape")

    def draw_frame(left: Axes, right: Axes, p: int, l: int, new_sample: int) -> str:
        sample = _generate_sample(A, l, 0, new_sample, "train")
        plus, minus = voting.count_labels(*sample, p)
        votes = voting.compute_votes(plus - minus)
        note = _draw_first_points(left, sample)
        drawing.draw_cells(right, votes)
        drawing.draw_errors(right, votes, *A)
        drawing.draw_set(right, *A)
        for patch, name in zip(right.patches, ["guessed inside", "wrong guess", ""], strict=True):
            patch.set_label(name)
        return (
            f"The guess gets {voting.count_outvoted(plus, minus):,} of the {l:,} points{note} wrong. "
            f"It is wrong on {population_risk(votes, *A):.1%} of the square.\n"
            f"Cells that contain no point: {np.sum(plus + minus == 0):,} of {p * p:,}."
        )

    description = "Labelled points on a hidden shape, beside the guess of a grid, with the wrong area in red."
    return Explorer(description, dict(COMMON_CONTROLS), draw_backdrop, draw_frame)


def _create_learning_explorer(description: str, family: SetFamily, **extra_controls: Control) -> Explorer:
    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.square(left)
        drawing.risk_axes(right)

    def draw_frame(
        left: Axes,
        right: Axes,
        p: int,
        l: int,
        new_sample: int,
        ties: bool = True,
        noise: float = 0,
        **set_values: Any,
    ) -> str:
        A = family.get_member(**set_values)
        sample = _generate_sample(A, l, noise, new_sample, "train")
        plus, minus = voting.count_labels(*sample, p)
        votes, empty = voting.compute_votes(plus - minus, ties), plus + minus == 0
        drawing.draw_cells(left, votes, empty)
        drawing.draw_errors(left, votes, *A, empty)
        drawing.draw_set(left, *A)
        note = _draw_first_points(left, sample)

        curves = _compute_risks(A, l, noise, new_sample, ties)
        risks, true_risks = curves[:, GRID_SIZES.index(p)], curves[2]
        drawing.level(right, "faint", x=p)
        for (kind, name), curve, risk, size in zip(
            RISK_NAMES.items(), curves, risks, MARKER_SIZES, strict=True
        ):
            drawing.curve(right, GRID_SIZES, curve, kind, name)
            drawing.mark(right, p, risk, kind, size=size)

        best_p = GRID_SIZES[true_risks.argmin()]
        minimum = f"least at p = {best_p}" if np.ptp(true_risks) > 1e-9 else "the same for every p"
        heading = f"Risks at ρ = {noise:g}" if noise else "Risks"
        summary = "empirical {}, test {}, true {}, best on this grid {}".format(*map(format_decimal, risks))
        return (
            f"p = {p}, l = {l:,}{note}. Empty cells: {empty.sum():,} of {p * p:,}. "
            f"The true risk is {minimum}.\n"
            f"{heading}: {summary}"
        )

    return Explorer(description, COMMON_CONTROLS | extra_controls, draw_backdrop, draw_frame, prefetch=True)


def experiment(g: ArrayLike | None = None, s: ArrayLike | None = None, a: float | None = None) -> Explorer:
    """Move n, a, p and l together, starting from the set (g, s) that was drawn with largest width a."""
    family = SetFamily(g, s, a)
    ties = Switch("ties and empty cells vote", {"+1": True, "−1": False}, True)
    description = "The set A, the sample, the learned cells and their errors, beside the risks for each p."
    return _create_learning_explorer(description, family, **family.controls, ties=ties)


def label_noise(g: ArrayLike | None = None, s: ArrayLike | None = None) -> Explorer:
    """The experiment when each label is flipped with probability ρ."""
    noise = Slider("label noise ρ", make_linear_steps(0, 0.5, 0.01), 0.15)
    description = "Cells learned from noisy labels, beside the risks for each p."
    return _create_learning_explorer(description, SetFamily(g, s), noise=noise)
