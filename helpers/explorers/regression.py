"""Explorers of regression: a line, the partition rule with its bias and variance, and an outlier."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes

from .. import costs, drawing
from .._numerics.grid import compute_edges
from .._numerics.validation import Array, make_rng
from ..drawing.style import COMPARISON_KINDS, EMPTY_CELL_COLOR
from ..laws import LINE, WAVE
from ..partition import partition_mean
from .controls import Control, Redraw, Slider, make_linear_steps, make_log_steps
from .engine import Explorer
from .formatting import format_decimal, format_significant

CELL_COUNTS = make_log_steps(1, 200)
MAX_DRAWN_POINTS = 500


def line_fit() -> Explorer:
    """Fit a line by hand, and compare its mean cost on the sample with its risk."""
    slopes = make_linear_steps(-2, 5, 0.05)

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.label(left, "x", "y", xlim=(0, 1), ylim=(-1, 4.5))  # includes every intercept
        drawing.label(right, "slope, at this intercept", "cost (log scale)", log="y", xlim=(-2, 5))
        right.set(yticks=[0.1, 0.25, 0.5, 1, 2, 5, 10, 20], ylim=(0.05, 25))

    def draw_frame(left: Axes, right: Axes, intercept: float, slope: float, n: int, new_sample: int) -> str:
        X, Y = LINE.sample(n, new_sample)
        index = slopes.index(slope)
        mean_costs = costs.quadratic(intercept + np.outer(slopes, X), Y).mean(axis=1)
        # The risk of a line is a parabola in its slope, so three values determine it.
        known_risks = [LINE.risk(np.poly1d([b, intercept])) for b in (-1, 0, 1)]
        risks = np.polyval(np.polyfit([-1, 0, 1], known_risks, 2), slopes)
        drawing.points(left, X, Y, name="sample")
        drawing.curve(left, [0, 1], [intercept, intercept + slope], "predictor", "your line")
        drawing.curve(right, slopes, mean_costs, "empirical", "mean cost on the sample")
        drawing.curve(right, slopes, risks, "true", "risk")
        drawing.mark(right, slope, mean_costs[index], "empirical", size=11)
        drawing.mark(right, slope, risks[index], "true")
        formula = f"{intercept:g} {'-' if slope < 0 else '+'} {abs(slope):g}x".replace("-", "−")
        return (
            f"f(x) = {formula}, on n = {n:,} points.\n"
            f"Mean cost on the sample {format_decimal(mean_costs[index])}, risk {risks[index]:.3f}."
        )

    controls: dict[str, Control] = {
        "intercept": Slider("intercept", make_linear_steps(-0.5, 3, 0.05), 1.5),
        "slope": Slider("slope", slopes, 0),
        "n": Slider("sample size n", make_log_steps(2, 1_000), 8),
        "new_sample": Redraw("New sample"),
    }
    description = "A line through a sample, beside its mean cost on the sample and its risk."
    return Explorer(description, controls, draw_backdrop, draw_frame)


def _create_partition_controls(max_cell_count: int, initial_cell_count: int) -> dict[str, Control]:
    steps = [1 / cell_count for cell_count in make_log_steps(1, max_cell_count)]
    return {
        "h": Slider("step h", steps, 1 / initial_cell_count, "{:.3g}"),
        "n": Slider("sample size n", make_log_steps(10, 10_000), 200),
    }


def _compute_cell_centres(cell_count: int) -> Array:
    return (np.arange(cell_count) + 0.5) / cell_count


def _format_mean_count(mean_count: float) -> str:
    return f"{mean_count:,.0f}" if mean_count >= 100 else format_significant(mean_count, 3)


@cache
def _integrate_wave(cell_count: int) -> tuple[Array, float, float]:
    """Return the mean of η in each cell, E[η(X)²] and E[spread(X)²], for the law WAVE."""
    nodes, weights = np.polynomial.legendre.leggauss(16)  # enough for machine precision
    x, weights = (np.arange(cell_count)[:, None] + (nodes + 1) / 2) / cell_count, weights / 2
    eta = WAVE.eta(x)
    return eta @ weights, np.mean(eta**2 @ weights), np.mean(WAVE.spread(x) ** 2 @ weights)


@lru_cache(maxsize=4)
def _compute_excess_risks(n: int, seed: int) -> Array:
    """Return E[(f(X) − η(X))²] for the partition rule f, at each of `CELL_COUNTS`."""
    X, Y = WAVE.sample(n, seed)
    excess_risks = []
    for cell_count in CELL_COUNTS:
        predictions = partition_mean(X, Y, 1 / cell_count)(_compute_cell_centres(cell_count))
        eta_means, eta_squared, _ = _integrate_wave(cell_count)
        excess_risks.append(np.mean(predictions * (predictions - 2 * eta_means)) + eta_squared)
    return np.array(excess_risks)


def partition() -> Explorer:
    """The partition rule on a line, as the step h and the sample size n move."""
    sample_label = f"sample ({MAX_DRAWN_POINTS} points at most)"

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.label(left, "x", "y", xlim=(0, 1), ylim=(-0.3, 4))
        drawing.label(right, "step h", "excess risk", log="xy", xlim=(0.004, 1.2), ylim=(1e-3, 6))

    def draw_frame(left: Axes, right: Axes, h: float, n: int, new_sample: int) -> str:
        X, Y = WAVE.sample(n, new_sample)
        cell_count, excess_risks = round(1 / h), _compute_excess_risks(n, new_sample)
        drawing.curve(left, X[:MAX_DRAWN_POINTS], Y[:MAX_DRAWN_POINTS], "data", sample_label, alpha=0.4)
        drawing.steps(left, WAVE.eta, 0, 1, "true", "η")
        drawing.steps(left, partition_mean(X, Y, h), 0, 1, name="cell means")
        drawing.curve(right, 1 / np.array(CELL_COUNTS), excess_risks, "true")
        excess, best_count = excess_risks[CELL_COUNTS.index(cell_count)], CELL_COUNTS[excess_risks.argmin()]
        drawing.mark(right, h, excess, "predictor")
        mean_count = _format_mean_count(n / cell_count)
        return (
            f"h = 1/{cell_count}, n = {n:,}: the mean number of points in a cell is n·h = {mean_count}.\n"
            f"Excess risk {format_decimal(excess, 4)}. On this sample it is least at h = 1/{best_count}."
        )

    description = "Cell means against the regression function, beside the excess risk for each step h."
    controls = _create_partition_controls(CELL_COUNTS[-1], 5) | {"new_sample": Redraw("New sample")}
    return Explorer(description, controls, draw_backdrop, draw_frame, prefetch=True)


def partition_2d() -> Explorer:
    """The partition rule on the square, where many more cells are empty."""
    color_scale: dict[str, Any] = {
        "cmap": colormaps["viridis"].with_extremes(bad=EMPTY_CELL_COLOR),
        "vmin": 1,
        "vmax": 3,
    }

    def compute_eta(x1: Array, x2: Array) -> Array:
        return 2 + np.sin(2 * np.pi * x1) * np.cos(np.pi * x2)

    def compute_centres(p: int) -> Array:
        return np.stack(np.meshgrid(*[_compute_cell_centres(p)] * 2), axis=-1)

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.square(left, "the regression function η")
        drawing.square(right, "cell means (grey: empty)")
        eta = compute_eta(*compute_centres(100).T).T
        image = left.imshow(eta, origin="lower", extent=(0, 1, 0, 1), **color_scale)
        for ax in left, right:
            ax.set(xlabel="first feature", ylabel="second feature")
            ax.figure.colorbar(image, ax=ax, label="y", extend="both", ticks=[1, 2, 3], shrink=0.8)

    def draw_frame(left: Axes, right: Axes, h: float, n: int, new_sample: int) -> str:
        X = make_rng(new_sample, "points").random((n, 2))
        Y = compute_eta(*X.T) + 0.4 * make_rng(new_sample, "noise").standard_normal(n)
        p = round(1 / h)
        means = np.ma.masked_equal(partition_mean(X, Y, h)(compute_centres(p)), 0)
        right.pcolormesh(compute_edges(p), compute_edges(p), means, **color_scale)
        mean_count = _format_mean_count(n / p**2)
        return (
            f"h = 1/{p}, n = {n:,}: the mean number of points in a cell is n·h² = {mean_count}.\n"
            f"An empty cell predicts 0. Empty cells here: {np.ma.count_masked(means):,} of {p * p:,}."
        )

    description = "A regression function on the square, beside the mean label of each cell."
    controls = _create_partition_controls(50, 10) | {"new_sample": Redraw("New sample")}
    return Explorer(description, controls, draw_backdrop, draw_frame)


@lru_cache(maxsize=128)
def _compute_exact_terms(cell_count: int, n: int) -> tuple[float, float, float]:
    """Return the bias, variance and empty-cell terms at h = 1/cell_count, averaged over all n-samples."""
    eta_means, eta_squared, noise_variance = _integrate_wave(cell_count)
    within_cells = eta_squared - np.mean(eta_means**2)

    empty = (1 - 1 / cell_count) ** np.arange(n + 1)  # P(N = 0) after 0, 1, …, n points
    inverse_count = np.sum((empty[:n] - empty[n]) / np.arange(n, 0, -1))  # E[1{N > 0}/N]
    # In a filled cell η varies twice: at the new point, and in its mean over the N sample points.
    return (
        within_cells * (1 - empty[n] + inverse_count),
        noise_variance * inverse_count,
        eta_squared * empty[n],
    )


def bias_variance() -> Explorer:
    """The three terms of the mean excess risk against h, beside the three terms of its bound."""
    cell_counts = make_log_steps(1, 500)
    steps = 1 / np.array(cell_counts)
    L, sigma, M = 2 * np.pi, 0.7, 3  # the largest slope, spread and height of WAVE
    kinds = {"bias": "first", "variance": "second", "empty cells": "third", "their sum": "true"}

    def draw_backdrop(left: Axes, right: Axes) -> None:
        for ax, title in (left, "exact values"), (right, "upper bounds"):
            drawing.label(ax, "step h", "mean excess risk", title, "xy", xlim=(0.0017, 1.2), ylim=(1e-4, 100))

    def draw_frame(left: Axes, right: Axes, h: float, n: int) -> str:
        index = cell_counts.index(round(1 / h))
        exact = np.transpose([_compute_exact_terms(cell_count, n) for cell_count in cell_counts])
        bounds = np.array([L**2 * steps**2, 2 * sigma**2 / ((n + 1) * steps), M**2 * (1 - steps) ** n])
        for ax, terms in (left, exact), (right, bounds):
            for (name, kind), row in zip(kinds.items(), [*terms, terms.sum(axis=0)], strict=True):
                drawing.curve(ax, steps, np.maximum(row, 1e-9), kind, name)
            drawing.level(ax, "faint", x=h)
            drawing.mark(ax, h, terms[:, index].sum(), "true")
        summary = "bias {:.4f} + variance {:.4f} + empty cells {:.4f}".format(*exact[:, index])
        best_count = cell_counts[exact.sum(axis=0).argmin()]
        return (
            f"At h = 1/{cell_counts[index]}: {summary} = {exact[:, index].sum():.4f}.\n"
            f"Bound {bounds[:, index].sum():.4f}. For n = {n:,}, the best step shown is h = 1/{best_count}."
        )

    description = "Bias, variance, empty cells and their sum against the step h, beside their upper bounds."
    return Explorer(description, _create_partition_controls(cell_counts[-1], 10), draw_backdrop, draw_frame)


def outlier() -> Explorer:
    """Drag one label away from eight others, and watch each cost's best constant."""
    fixed_labels = np.array([-1.1, -0.7, -0.4, -0.2, 0.2, 0.5, 0.8, 0.9])
    named_costs: dict[str, costs.Cost] = {
        "quadratic": costs.quadratic,
        "absolute": costs.absolute,
        "Huber (δ = 1)": costs.huber(1),
        "Tukey (δ = 3)": costs.tukey(3),
    }
    outlier_values = make_linear_steps(0, 12, 0.1)
    candidates = np.linspace(-0.5, 1.5, 2_001)
    samples = [np.append(fixed_labels, y) for y in outlier_values]
    best_constants = np.array(
        [[costs.best_constant(cost, Y, candidates) for Y in samples] for cost in named_costs.values()]
    )

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.label(left, "observation", "label y", xlim=(0.5, 9.5), ylim=(-1.5, 12.5), xticks=range(1, 10))
        drawing.label(right, "the ninth label", "best constant", xlim=(-0.3, 12.3), ylim=(-0.1, 1.45))
        drawing.points(left, range(1, 9), fixed_labels)

    def draw_frame(left: Axes, right: Axes, y: float) -> str:
        # The curves stop at y, so that the first frame does not answer the notebook's prediction.
        end = outlier_values.index(y) + 1
        constants = best_constants[:, end - 1]
        drawing.mark(left, 9, y, "error", "the ninth label")
        for name, curve, kind in zip(named_costs, best_constants, COMPARISON_KINDS, strict=True):
            drawing.curve(right, outlier_values[:end], curve[:end], kind, name)
        for constant, kind, size in zip(constants, COMPARISON_KINDS, (6, 8.5, 11, 13.5), strict=True):
            drawing.level(left, kind, y=constant)
            drawing.mark(right, y, constant, kind, size=size)
        pairs = zip(named_costs, constants, strict=True)
        summary = ", ".join(f"{name.split()[0]} {x:z.2f}".replace("-", "−") for name, x in pairs)
        return f"Eight labels have mean 0, and the ninth is {y:g}.\nBest constants: {summary}."

    description = "Nine labels and the best constant under four costs, as one label moves away."
    y = Slider("the ninth label", outlier_values, 1)
    return Explorer(description, {"y": y}, draw_backdrop, draw_frame)
