"""Any set A, any label noise and any law of X on the unit square, with the true risk of any classifier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.model_validation import make_predictor, validate_binary_output, validate_marginals
from ._numerics.quasi_monte_carlo import estimate_disagreement
from ._numerics.validation import (
    MAX_POINTS,
    Array,
    Seed,
    make_rng,
    validate_bumps,
    validate_positive,
    validate_positive_integer,
    validate_scalar,
)
from ._numerics.voting import apply_label_noise
from .sheet import intens


@dataclass(frozen=True)
class ClassificationProblem:
    """Y is +1 where `indicator(X1, X2)` is true and −1 elsewhere, then flips with probability `noise_rate`.

    X1 and X2 are independent. `marginals` is their two laws, as frozen `scipy.stats` distributions on [0, 1].
    By default they are uniform.
    """

    indicator: Callable[[Array, Array], ArrayLike]
    noise_rate: float = 0.0
    marginals: Sequence[Any] | None = None

    def __post_init__(self) -> None:
        if not callable(self.indicator):
            raise ValueError(f"indicator must be a function of (X1, X2); got {type(self.indicator).__name__}")
        object.__setattr__(self, "noise_rate", validate_scalar("noise_rate", self.noise_rate, 0, 1))
        object.__setattr__(self, "marginals", validate_marginals(self.marginals))

    @classmethod
    def from_bumps(
        cls, g: ArrayLike, s: ArrayLike, noise_rate: float = 0.0, marginals: Sequence[Any] | None = None
    ) -> Self:
        """The problem whose set A is the sheet's, with centres g and widths s."""
        g, s = validate_bumps(g, s)
        return cls(partial(intens, g=g.copy(), s=s), noise_rate, marginals)

    def generate_sample(self, sample_size: int, rng: Seed = None) -> tuple[Array, Array]:
        """X of shape (n, 2), and y in ±1. Under one seed, a larger sample keeps the first points."""
        sample_size = validate_positive_integer("sample_size", sample_size, MAX_POINTS)

        uniform = make_rng(rng, "problem").random((sample_size, 3))
        X = self._apply_marginals(uniform[:, :2])
        flipped = uniform[:, 2] < self.noise_rate
        return X, np.where(self._evaluate_indicator(X) != flipped, 1, -1)

    def compute_bayes_risk(self) -> float:
        """R* = min(ρ, 1 − ρ), since η is ρ or 1 − ρ at every point."""
        return min(self.noise_rate, 1 - self.noise_rate)

    def compute_true_risk(self, classifier: Any, tolerance: float = 5e-4) -> float:
        """R(f) = ρ + (1 − 2ρ)·P(f and A disagree at X), within `tolerance`, and the same at each call.

        `classifier` is a fitted estimator or a function of X. It predicts ±1, 0 and 1, or booleans.
        """
        predict = make_predictor(classifier)
        tolerance = validate_positive("tolerance", tolerance, upper_bound=1)

        def classify_points(uniform: Array) -> tuple[Array, Array]:
            X = self._apply_marginals(uniform)
            return self._evaluate_indicator(X), predict(X)

        disagreement = estimate_disagreement(classify_points, tolerance, scale=abs(1 - 2 * self.noise_rate))
        return float(apply_label_noise(disagreement, self.noise_rate))

    def _apply_marginals(self, uniform: Array) -> Array:
        """If U is uniform and `ppf` is the quantile function of a law, then ppf(U) has that law."""
        if self.marginals is None:
            return uniform.copy()
        return np.column_stack([law.ppf(u) for law, u in zip(self.marginals, uniform.T, strict=True)])

    def _evaluate_indicator(self, X: Array) -> Array:
        try:
            inside = self.indicator(*X.T.copy())
        except (TypeError, ValueError) as error:
            hint = "indicator must accept two arrays (X1, X2). Use & and | in place of `and` and `or`"
            raise ValueError(f"{hint}. It raised: {error}") from error
        return validate_binary_output("indicator", inside, len(X))
