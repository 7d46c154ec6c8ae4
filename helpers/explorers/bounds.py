"""Explorers of Exercise 1: the deviation of an estimate from a risk, beside Hoeffding's bound."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import bounds, drawing
from .._numerics import voting
from .._numerics.validation import Array, make_rng
from ..risks import shares, true_risk
from ..sheet import echant
from .controls import Control, Redraw, Slider, make_linear_steps, make_log_steps
from .engine import Explorer
from .formatting import format_decimal, format_significant
from .sets import Bumps, SetFamily

SAMPLE_COUNT = 200
MAX_SAMPLE_SIZE = 3_000


@lru_cache(maxsize=1)
def _generate_samples(A: Bumps, seed: int) -> list[Array]:
    columns = echant(SAMPLE_COUNT * MAX_SAMPLE_SIZE, *A, rng=make_rng(seed, "gap"))
    return [column.reshape(SAMPLE_COUNT, MAX_SAMPLE_SIZE) for column in columns]


def risk_gap(g: ArrayLike | None = None, s: ArrayLike | None = None) -> Explorer:
    """The law of |R(Ĉ_p) − R̂*_p| over many training samples, as l and p move."""
    A = SetFamily(g, s).get_member()
    eps = np.geomspace(1e-3, 1, 200)

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.label(left, "gap |true − empirical|", "fraction of samples", log="x", xlim=(1e-3, 20))
        left.set_ylim(0, 1)
        drawing.label(right, "tolerance ε", "P(gap > ε)", log="x", xlim=(1e-3, 1), ylim=(0, 1.05))

    def draw_frame(left: Axes, right: Axes, p: int, l: int, new_samples: int) -> str:
        x1, x2, y = (column[:, :l] for column in _generate_samples(A, new_samples))
        plus, minus = voting.count_labels(x1, x2, y, p)
        true_risks = true_risk(voting.compute_votes(plus - minus), shares(*A, p))
        gaps = np.abs(true_risks - voting.count_outvoted(plus, minus) / l)
        drawing.histogram(left, gaps.clip(1e-3, None), np.geomspace(1e-3, 1, 19), "predictor")
        drawing.curve(right, eps, (gaps > eps[:, None]).mean(axis=1), "predictor", f"{SAMPLE_COUNT} samples")

        log_counts = np.array([0, bounds.log_class_size(p)])
        single_margin, union_margin = bounds.margin(l, 0.05, log_counts)
        probabilities = np.exp(np.minimum(bounds.log_bound(l, eps, log_counts[:, None]), 0))
        drawing.level(left, "best", x=single_margin, color="black")
        drawing.level(left, "bound", x=union_margin)
        drawing.curve(right, eps, probabilities[0], "best", "bound for one fixed classifier", color="black")
        drawing.curve(right, eps, probabilities[1], "bound", "union bound")
        quantile = format_decimal(np.quantile(gaps, 0.95))
        return (
            f"p = {p}, l = {l:,}: in 95% of the samples the gap is below {quantile}.\n"
            f"Bounds at 95%: {single_margin:.3f} for one fixed classifier, "
            f"and {union_margin:.3f} with the union bound."
        )

    p = Slider("grid size p", range(1, 61), 4)
    l = Slider("sample size l", make_log_steps(10, MAX_SAMPLE_SIZE), 500)
    description = "The gap between true and empirical risk over many samples, beside two bounds."
    controls: dict[str, Control] = {"p": p, "l": l, "new_samples": Redraw("New samples")}
    return Explorer(description, controls, draw_backdrop, draw_frame)


def size_of_test() -> Explorer:
    """m₀ as η and ε move, and the exact probability of a deviation beside Hoeffding's bound."""
    tolerances, sizes = np.geomspace(0.005, 0.2, 40), np.geomspace(10, 200_000, 80).round()

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.label(left, "tolerance ε", "test size m₀", log="xy", xlim=(0.0045, 0.22), ylim=(10, 2e5))
        left.set_xticks([0.005, 0.02, 0.05, 0.2])
        drawing.label(right, "test size m", "P(deviation > ε)", log="xy", xlim=(10, 2e5))
        right.set_ylim(1e-4, 1.5)

    def draw_frame(left: Axes, right: Axes, eta: float, eps: float) -> str:
        m = bounds.m0(eta, eps)
        drawing.curve(left, tolerances, [bounds.m0(eta, tolerance) for tolerance in tolerances], "bound")
        drawing.mark(left, eps, m, "bound")
        drawing.level(right, "faint", "η", y=eta)
        drawing.curve(right, sizes, np.exp(bounds.log_bound(sizes, eps).clip(-20, 0)), "bound", "Hoeffding")
        for risk, kind in (0.5, "true"), (0.05, "second"):
            exact = bounds.miss_probability(sizes, risk, eps).clip(1e-9, None)
            drawing.curve(right, sizes, exact, kind, f"exact, risk {risk}")
        drawing.mark(right, m, eta, "bound")
        probability = format_significant(float(bounds.miss_probability(m, 0.5, eps)), 2)
        # m₀ is rounded, because the worksheet asks for its exact value.
        return (
            f"η = {eta:g}, ε = {eps:g}: Hoeffding asks for m₀ ≈ {format_significant(m, 2)} test points.\n"
            f"If the risk is ½, the test then deviates from it by more than ε with probability {probability}."
        )

    eta = Slider("failure chance η", [0.001, 0.002, 0.005, *make_linear_steps(0.01, 0.3, 0.01)], 0.1)
    eps = Slider("tolerance ε", make_linear_steps(0.005, 0.2, 0.005), 0.05)
    description = (
        "The test size that Hoeffding's inequality asks for, and the exact probability of a deviation."
    )
    return Explorer(description, {"eta": eta, "eps": eps}, draw_backdrop, draw_frame)
