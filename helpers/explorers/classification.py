"""Explorers of classification: the random risk of a vote, noise and the Bayes risk, weights and threshold."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from .. import drawing
from .._numerics import voting
from .._numerics.validation import Array
from ..laws import FOUR_ETA, FOUR_WEIGHTS, MIDPOINTS, SWELL, BinaryLaw, finite_law, sample_from
from .controls import Control, Redraw, Slider, Switch, make_linear_steps, make_log_steps
from .engine import Explorer
from .formatting import format_decimal

X_GRID = MIDPOINTS[10::20]
SAMPLE_COUNT = 500
MAX_SAMPLE_SIZE = 1_000


@lru_cache(maxsize=2)
def _simulate_risk_paths(seed: int, uses_x: bool) -> Array:
    """Entry [k, n − 1] is the 0-1 risk after the first n points of sample k."""
    pairs = sample_from(finite_law(FOUR_WEIGHTS, FOUR_ETA), SAMPLE_COUNT * MAX_SAMPLE_SIZE, seed)
    X, Y = np.reshape(pairs, (2, SAMPLE_COUNT, MAX_SAMPLE_SIZE))
    risks = np.zeros(X.shape)
    for x, (probability, eta) in enumerate(zip(FOUR_WEIGHTS, FOUR_ETA, strict=True)):
        label_sums = np.cumsum((2 * Y - 1) * (X == x if uses_x else 1), axis=1)
        votes = voting.compute_votes(label_sums, positive_ties=False)
        risks += probability * voting.compute_cell_risks(votes, np.asarray(eta))
    return risks


def random_risk() -> Explorer:
    """The risks of a majority vote over many samples of the four-point law."""
    bayes_risk = np.dot(FOUR_WEIGHTS, voting.compute_best_cell_risks(np.array(FOUR_ETA)))
    sizes = np.arange(1, MAX_SAMPLE_SIZE + 1)

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.label(left, "risk of the predictor", "fraction of samples", xlim=(0.28, 0.72), ylim=(0, 1))
        drawing.label(right, "sample size n", "risk", log="x", xlim=(1, MAX_SAMPLE_SIZE), ylim=(0.28, 0.72))

    def draw_frame(left: Axes, right: Axes, n: int, uses_x: bool, new_samples: int) -> str:
        paths = _simulate_risk_paths(new_samples, uses_x)
        risks = paths[:, n - 1]
        drawing.histogram(left, risks, np.linspace(0.29, 0.71, 22), "predictor", f"{SAMPLE_COUNT} samples")
        drawing.level(left, "true", x=risks.mean())
        drawing.level(left, "best", "Bayes risk", x=bayes_risk)
        for k, kind in enumerate(["first", "second", "fourth"]):
            drawing.curve(right, sizes, paths[k], kind, f"sample {k + 1}", linewidth=1.3)
        drawing.curve(right, sizes, paths.mean(axis=0), "true", "mean risk", linewidth=2.2)
        drawing.level(right, "best", y=bayes_risk)
        drawing.mark(right, n, risks.mean(), "true")
        return (
            f"n = {n:,}: these risks average {risks.mean():.3f}, and the Bayes risk is {bayes_risk:.3f}.\n"
            f"{np.isclose(risks, bayes_risk).mean():.1%} of the samples give a Bayes predictor."
        )

    n = Slider("sample size n", make_log_steps(1, MAX_SAMPLE_SIZE), 10)
    uses_x = Switch("the vote", {"uses x": True, "ignores x": False}, True)
    description = "A histogram of the risks of a learning rule, beside single paths and their mean against n."
    controls: dict[str, Control] = {"n": n, "new_samples": Redraw("New samples"), "uses_x": uses_x}
    return Explorer(description, controls, draw_backdrop, draw_frame)


def noise_level() -> Explorer:
    """From labels that x decides to labels that ignore it, with a classifier that is off by a shift."""

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.label(left, "x", "η(x), and labels", xlim=(0, 1), ylim=(-0.05, 1.05))
        drawing.label(right, "x", "chance of an error at x", xlim=(0, 1), ylim=(0, 1.05))
        drawing.level(left, "faint", y=0.5)

    def draw_frame(left: Axes, right: Axes, noise: float, shift: float) -> str:
        def compute_eta(x: Array) -> Array:
            return 0.5 + (1 - noise) / 2 * np.clip(np.sin(3 * np.pi * x) / max(noise, 1e-9), -1, 1)

        def predict_shifted(x: Array) -> Array:
            return (x < 1 / 3 + shift) | (x > 2 / 3 + shift)

        law, eta = BinaryLaw(compute_eta), compute_eta(X_GRID)
        X, Y = law.sample(150, rng=0)
        for y, kind in enumerate(["negative", "positive"]):
            drawing.points(left, X[y == Y], Y[y == Y], kind, f"label {y}")
        drawing.curve(left, X_GRID, eta, "true", "η")
        for boundary in 1 / 3 + shift, 2 / 3 + shift:
            drawing.level(left, "error", "shifted boundaries", x=boundary)
        bayes_errors = voting.compute_best_cell_risks(eta)
        shifted_errors = voting.compute_cell_risks(predict_shifted(X_GRID), eta)
        drawing.band(right, X_GRID, 0, bayes_errors, "best", "Bayes risk")
        drawing.band(right, X_GRID, bayes_errors, shifted_errors, "error", "excess")
        bayes_risk = law.risk(lambda x: compute_eta(x) > 0.5)
        excess = format_decimal(law.risk(predict_shifted) - bayes_risk, 4)
        return (
            f"Noise {noise:g}: the Bayes risk, the grey area, is {bayes_risk:.3f}.\n"
            f"Shifting the boundaries by {shift:g} adds the red area, {excess}."
        )

    noise = Slider("noise level", make_linear_steps(0, 1, 0.02), 0.4)
    shift = Slider("boundary shift", make_linear_steps(0, 0.2, 0.005), 0.08)
    description = (
        "A regression function, beside the Bayes risk and a shifted classifier's excess risk, as areas."
    )
    return Explorer(description, {"noise": noise, "shift": shift}, draw_backdrop, draw_frame, prefetch=True)


def weights() -> Explorer:
    """The Bayes classifier as the cost ω₀ of a false alarm moves, with ω₁ = 1."""
    thresholds = np.linspace(0, 1, 101)

    def compute_risk(t: float, w0: float, w1: float) -> float:
        return SWELL.risk(lambda x: SWELL.eta(x) > t, w0, w1)

    false_alarms = np.array([compute_risk(t, 1, 0) for t in thresholds])
    missed_positives = np.array([compute_risk(t, 0, 1) for t in thresholds])

    def draw_backdrop(left: Axes, right: Axes) -> None:
        drawing.label(left, "x", "η(x)", xlim=(0, 1), ylim=(0, 1))
        drawing.label(right, "threshold on η", "risk / (ω₀ + ω₁)", xlim=(-0.02, 1.02), ylim=(-0.01, 0.6))
        drawing.curve(left, X_GRID, SWELL.eta(X_GRID), "true")

    def draw_frame(left: Axes, right: Axes, w0: float) -> str:
        t = w0 / (w0 + 1)
        risk_at_t, risk_at_half = compute_risk(t, t, 1 - t), compute_risk(0.5, t, 1 - t)
        drawing.band(left, X_GRID, 0, SWELL.eta(X_GRID) > t, "predictor", "predict 1")
        drawing.level(left, "best", "threshold t", y=t)
        drawing.curve(right, thresholds, t * false_alarms + (1 - t) * missed_positives, "true")
        drawing.level(right, "best", x=t)
        drawing.mark(right, t, risk_at_t, "predictor", "risk at t")
        drawing.mark(right, 0.5, risk_at_half, "error", "risk at ½", size=11)
        return (
            f"ω = ({w0:g}, 1): predict 1 where η > t = {t:.3f}.\n"
            f"Risk / (ω₀ + ω₁) is {risk_at_t:.3f} at t, and {risk_at_half:.3f} at ½."
        )

    costs = [*make_linear_steps(0, 1, 0.05), *make_linear_steps(1.25, 4, 0.25), *range(5, 13)]
    description = "Where the Bayes classifier predicts 1, beside the weighted risk of each threshold."
    w0 = Slider("false-alarm cost ω₀", costs, 3)
    return Explorer(description, {"w0": w0}, draw_backdrop, draw_frame)
