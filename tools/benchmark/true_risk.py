"""Measure `compute_true_risk` against plain Monte Carlo, and `GridClassifier` against a decision tree."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import helpers
from helpers import ClassificationProblem, GridClassifier
from helpers._numerics.quasi_monte_carlo import estimate_disagreement
from helpers._numerics.validation import Array

from .timing import print_header, print_row, time_interleaved

TOLERANCE, REPEAT_COUNT, SET_COUNT = 5e-4, 12, 6
RULES: dict[str, Any] = {
    "grid, p = 20": GridClassifier(20),
    "15 nearest neighbours": KNeighborsClassifier(15),
    "tree of depth 8": DecisionTreeClassifier(max_depth=8, random_state=0),
}


def _measure_efficiency(problem: ClassificationProblem, classifier: Any) -> tuple[float, float, float]:
    """Return the prediction count, the root-mean-square error, and Monte Carlo's count for that error."""
    batch_sizes = []
    rate, scale = problem.noise_rate, 1 - 2 * problem.noise_rate

    def classify_points(X: Array) -> tuple[Array, Array]:
        batch_sizes.append(len(X))
        return np.asarray(problem.indicator(*X.T)) == 1, classifier.predict(X) == 1

    # The public method always uses one seed. The estimate is unbiased, so its spread is its error.
    areas = np.array(
        [estimate_disagreement(classify_points, TOLERANCE, scale, k) for k in range(REPEAT_COUNT)]
    )
    error, risk = scale * areas.std(ddof=1), rate + scale * areas.mean()
    # The error rate on m test points has the variance R(1 − R)/m exactly.
    return sum(batch_sizes) / REPEAT_COUNT, error, risk * (1 - risk) / error**2


def _print_efficiency_table() -> None:
    print_header("Rule", "Noise", "Predictions", "Error", "Monte Carlo ÷ ours: median", "Least")
    rng = np.random.default_rng()  # new sets at each run, so that nothing can be tuned to them
    sets = [helpers.ensalea(int(rng.integers(3, 13)), 0.15, rng=rng) for _ in range(SET_COUNT)]
    for name, rule in RULES.items():
        for noise_rate in 0, 0.2:
            problems = [ClassificationProblem.from_bumps(g, s, noise_rate) for g, s in sets]
            results = [
                _measure_efficiency(x, clone(rule).fit(*x.generate_sample(1_000, rng))) for x in problems
            ]
            counts, errors, monte_carlo_counts = np.transpose(results)
            ratios = monte_carlo_counts / counts
            medians = f"{np.median(counts):,.0f}", f"{np.median(errors):.0e}", f"{np.median(ratios):.0f}"
            print_row(name, noise_rate, *medians, f"{ratios.min():.0f}")


def run_benchmark() -> None:
    _print_efficiency_table()

    problem = ClassificationProblem.from_bumps(*helpers.ensalea(6, 0.15, rng=1), noise_rate=0.1)
    samples = [problem.generate_sample(l, rng=1) for l in (100, 10_000, 1_000_000)]
    print_header("`compute_true_risk`", *(f"l = {len(y):,}" for _, y in samples))
    for name, rule in RULES.items():
        calls = [partial(problem.compute_true_risk, clone(rule).fit(*sample)) for sample in samples]
        print_row(name, *(f"{x:,.0f} ms" for x in time_interleaved(*calls)))

    X, y = samples[-1]
    print_header("Fit and predict a million points", "`GridClassifier`", "Tree")
    for p in 4, 32:
        rules = GridClassifier(p), DecisionTreeClassifier(max_leaf_nodes=p * p, random_state=0)
        fits: list[Callable[[], object]] = [partial(lambda x: x.fit(X, y).predict(X), rule) for rule in rules]
        grid_ms, tree_ms = time_interleaved(*fits)
        print_row(
            f"{p * p:,} cells or leaves", f"{grid_ms:.0f} ms", f"{tree_ms:,.0f} ms ({tree_ms / grid_ms:.0f}×)"
        )
