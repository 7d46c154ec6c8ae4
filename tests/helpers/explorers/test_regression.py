"""The captions of the regression explorers, against routes that share only the random draws with them."""

from itertools import product

import numpy as np
import pytest
from scipy import optimize, stats

from helpers import explorers, laws
from helpers._numerics.validation import make_rng

from .support import assert_caption_numbers


@pytest.mark.parametrize(("a", "b", "n"), [(1.5, 0, 8), (1, 2, 1_000), (3, 5, 2), (0.35, -1.15, 30)])
def test_line_fit_caption_matches_closed_form(a, b, n):
    on_sample = np.mean([(a + b * x - y) ** 2 for x, y in zip(*laws.LINE.sample(n, 0), strict=True)])
    risk = (a - 1) ** 2 + (a - 1) * (b - 2) + (b - 2) ** 2 / 3 + 0.25
    text = explorers.line_fit().compute_caption(intercept=a, slope=b, n=n)
    assert_caption_numbers(text, a, abs(b), n, on_sample, risk)
    assert ("−" in text) == (b < 0)


@pytest.mark.parametrize(("cells", "n"), [(5, 200), (200, 10), (1, 10_000)])
def test_partition_caption_matches_binned_means(cells, n):
    def compute_excess_risk(k):
        means = stats.binned_statistic(*laws.WAVE.sample(n, 0), bins=k, range=(0, 1)).statistic
        eta = 2 - k * np.diff(np.cos(2 * np.pi * np.arange(k + 1) / k)) / (2 * np.pi)  # its mean in each cell
        return np.mean(np.nan_to_num(means) * (np.nan_to_num(means) - 2 * eta)) + 4.5

    explorer = explorers.partition()
    best = min((round(1 / step) for step in explorer.controls["h"].values), key=compute_excess_risk)
    assert_caption_numbers(
        explorer.compute_caption(h=1 / cells, n=n),
        1,
        cells,
        n,
        n / cells,
        compute_excess_risk(cells),
        1,
        best,
    )


@pytest.mark.parametrize(("p", "n"), [(10, 200), (50, 10), (4, 10_000)])
def test_partition_2d_caption_counts_empty_cells(p, n):
    filled = {(int(x1 * p), int(x2 * p)) for x1, x2 in make_rng(0, "points").random((n, 2))}
    assert_caption_numbers(
        explorers.partition_2d().compute_caption(h=1 / p, n=n),
        1,
        p,
        n,
        n / p**2,
        0,
        p * p - len(filled),
        p * p,
    )


@pytest.mark.parametrize("y", [0, 1.5, 6, 12])
def test_outlier_caption_matches_root_finding(y):
    Y = np.array([-1.1, -0.7, -0.4, -0.2, 0.2, 0.5, 0.8, 0.9, y])
    huber = optimize.brentq(lambda c: np.clip(Y - c, -1, 1).sum(), -1, 1)
    tukey = optimize.brentq(lambda c: np.sum((Y - c) * np.maximum(1 - ((Y - c) / 3) ** 2, 0) ** 2), -1, 1)
    assert_caption_numbers(
        explorers.outlier().compute_caption(y=y), 0, y, Y.mean(), np.median(Y), huber, tukey, tolerance=5e-4
    )


@pytest.mark.parametrize(("cells", "n"), [(10, 200), (1, 10), (100, 50)])
def test_bias_variance_caption_matches_binomial_sum(cells, n):
    def compute_terms(k):
        x, N = (np.arange(60_000).reshape(k, -1) + 0.5) / 60_000, np.arange(1, n + 1)
        inverse, empty = stats.binom.pmf(N, n, 1 / k) @ (1 / N), (1 - 1 / k) ** n
        within = np.var(2 + np.sin(2 * np.pi * x), axis=1).mean()
        return within * (1 - empty + inverse), (0.01 + 0.06 + 0.12) * inverse, 4.5 * empty

    explorer = explorers.bias_variance()
    best = min(
        (round(1 / step) for step in explorer.controls["h"].values), key=lambda k: sum(compute_terms(k))
    )
    bound = (2 * np.pi / cells) ** 2 + 2 * 0.49 * cells / (n + 1) + 9 * (1 - 1 / cells) ** n
    assert_caption_numbers(
        explorer.compute_caption(h=1 / cells, n=n),
        1,
        cells,
        *compute_terms(cells),
        sum(compute_terms(cells)),
        bound,
        n,
        1,
        best,
    )


def render_axes(explorer, **values):
    renderer = explorer.create_renderer(width_px=400)
    renderer.render_image(explorer.values | values)
    return renderer.axes


@pytest.mark.parametrize(("intercept", "slope"), list(product([-0.5, 3], [-2, 5])))
def test_line_fit_line_is_visible_at_extreme_values(intercept, slope):
    left, _ = render_axes(explorers.line_fit(), intercept=intercept, slope=slope)
    [line] = (line for line in left.lines if line.get_label() == "your line")
    y, (low, high) = np.linspace(*line.get_ydata(), 100), left.get_ylim()
    assert np.mean((low < y) & (y < high)) >= 0.2


@pytest.mark.parametrize(
    ("h", "n", "expected"), [(1 / 50, 10, "n·h² = 0.004."), (1, 10, "0 of 1."), (1 / 3, 10_000, "= 1,111.")]
)
def test_partition_2d_caption_at_extreme_counts(h, n, expected):
    assert expected in explorers.partition_2d().compute_caption(h=h, n=n)


def test_outlier_curves_stop_at_current_label():
    explorer = explorers.outlier()
    _, right = render_axes(explorer)
    assert max(line.get_xdata().max() for line in right.lines) == explorer.values["y"] == 1
