"""Laws of (X, Y) whose regression function η is known, so that risks can be computed.

A finite law is a dictionary {(x, y): probability}. In the continuous laws X is uniform on [0, 1].
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.special import ndtri  # the normal quantile function

from ._numerics.validation import (
    MAX_POINTS,
    Array,
    Seed,
    evaluate_function,
    make_rng,
    validate_array,
    validate_labels,
    validate_pair,
    validate_positive_integer,
    validate_scalar,
)

FiniteLaw = dict[tuple[float, float], float]
Curve = Callable[[Array], Array]

# The mean of a function over these midpoints is its expectation at a uniform X.
MIDPOINTS = (np.arange(12_000) + 0.5) / 12_000
MIDPOINTS.flags.writeable = False


def finite_law(weights: ArrayLike, eta: ArrayLike) -> FiniteLaw:
    """X = x with probability weights[x], for x = 0, 1, …; then Y = 1 with probability eta[x], else 0."""
    weights, eta = validate_pair({"weights": weights, "eta": eta}, 0, 1)
    if weights.ndim != 1 or weights.shape != eta.shape:
        raise ValueError(f"weights and eta must be lists of one length; got {weights.shape} and {eta.shape}")
    _validate_total("weights", weights)
    joint = weights[:, None] * np.column_stack([1 - eta, eta])
    return {(x, y): float(probability) for (x, y), probability in np.ndenumerate(joint)}


def _validate_total(name: str, probabilities: Array) -> None:
    if not np.isclose(probabilities.sum(), 1):
        raise ValueError(f"the probabilities in {name} must add up to 1, not {probabilities.sum():g}")


def _draw_uniforms(n: int, rng: Seed) -> Array:
    """Two rows of n uniform numbers. A larger n keeps the first ones."""
    return make_rng(rng, "law").random((validate_positive_integer("n", n, MAX_POINTS), 2)).T


def sample_from(law: FiniteLaw, n: int, rng: Seed = None) -> tuple[Array, Array]:
    """X and Y for n independent draws from a finite law."""
    if not isinstance(law, dict):
        raise ValueError("law must be a dictionary {(x, y): probability}. A continuous law has law.sample(n)")
    for pair, probability in law.items():
        if not isinstance(pair, tuple) or len(pair) != 2 or np.ndim(probability) != 0:
            raise ValueError(f"each entry of law must be (x, y): probability; got {pair!r}: {probability!r}")
    probabilities = validate_array("law", list(law.values()), 0, 1)
    _validate_total("law", probabilities)
    drawn = probabilities.cumsum()[:-1].searchsorted(_draw_uniforms(n, rng)[0], side="right")
    xs, ys = zip(*law, strict=True)
    return np.array(xs)[drawn], np.array(ys)[drawn]


@dataclass(frozen=True)
class RegressionLaw:
    """Y = eta(X) + spread(X)·Z, where Z is standard normal and independent of X."""

    eta: Curve
    spread: Curve

    def sample(self, n: int, rng: Seed = None) -> tuple[Array, Array]:
        X, uniform = _draw_uniforms(n, rng)
        eta, spread = self._evaluate(X)
        return X, eta + spread * ndtri(uniform)

    def risk(self, f: Curve) -> float:
        """E[(f(X) − Y)²] = E[(f(X) − eta(X))² + spread(X)²]."""
        predictions, (eta, spread) = evaluate_function("f", f, MIDPOINTS), self._evaluate(MIDPOINTS)
        return float(np.mean((predictions - eta) ** 2 + spread**2))

    def _evaluate(self, x: Array) -> tuple[Array, Array]:
        return evaluate_function("eta", self.eta, x), evaluate_function("spread", self.spread, x)


@dataclass(frozen=True)
class BinaryLaw:
    """Y = 1 with probability eta(X), else 0."""

    eta: Curve

    def sample(self, n: int, rng: Seed = None) -> tuple[Array, Array]:
        X, uniform = _draw_uniforms(n, rng)
        return X, (uniform < evaluate_function("eta", self.eta, X, 0, 1)).astype(int)

    def risk(self, f: Curve, w0: float = 1, w1: float = 1) -> float:
        """w0·P(f(X) = 1, Y = 0) + w1·P(f(X) = 0, Y = 1). The default is the 0-1 risk."""
        w0, w1 = validate_scalar("w0", w0, 0), validate_scalar("w1", w1, 0)
        predictions = validate_labels("f(x)", evaluate_function("f", f, MIDPOINTS), 0)
        eta = evaluate_function("eta", self.eta, MIDPOINTS, 0, 1)
        return float(np.mean(np.where(predictions, w0 * (1 - eta), w1 * eta)))


FOUR_WEIGHTS, FOUR_ETA = (0.1, 0.2, 0.3, 0.4), (0.1, 0.4, 0.5, 0.8)
LINE = RegressionLaw(eta=lambda x: 1 + np.multiply(2, x), spread=lambda x: np.full(np.shape(x), 0.5))
WAVE = RegressionLaw(lambda x: 2 + np.sin(np.multiply(2 * np.pi, x)), lambda x: 0.1 + np.multiply(0.6, x))
SWELL = BinaryLaw(eta=lambda x: 0.5 + 0.4 * np.sin(np.multiply(3 * np.pi, x)))
