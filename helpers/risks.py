"""Risks on the grid. The true ones all follow from q, the probability of the label +1 in each cell."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.stats import binom

from ._numerics.areas import compute_shares
from ._numerics.grid import iterate_slices
from ._numerics.sweep import sweep_grids
from ._numerics.validation import (
    MAX_CELLS,
    MAX_P,
    MAX_POINTS,
    Array,
    validate_array,
    validate_cell_mask,
    validate_grid_sizes,
    validate_labels,
    validate_positive_integer,
    validate_sample_argument,
    validate_shares,
)
from ._numerics.voting import compute_best_cell_risks, compute_cell_risks


def shares(g: ArrayLike, s: ArrayLike, p: int) -> Array:
    """q[i, j] = p²·|A ∩ c_ij|, the share of each cell that lies in A."""
    return compute_shares(g, s, [validate_positive_integer("p", p, MAX_P)])[0]


def shares_by_p(g: ArrayLike, s: ArrayLike, ps: Iterable[int]) -> list[Array]:
    """`shares` for each p in ps, measured from one tracing of the outline of A."""
    ps = validate_grid_sizes(ps)
    validate_positive_integer("the number of cells in the grids of ps", sum(p * p for p in ps), MAX_CELLS)

    return compute_shares(g, s, ps)


def true_risk(B: ArrayLike, q: ArrayLike) -> Array:
    """The mean over the cells of 1 − q where B is 1, and of q where B is 0.

    A stack of matrices B, of shape (k, p, p), gives k risks.
    """
    B, q = validate_labels("B", B, 0), validate_array("q", q, 0, 1, min_size=1)
    if q.ndim != 2 or B.shape[-2:] != q.shape:
        raise ValueError(f"B and q must be matrices on the same grid; got shapes {B.shape} and {q.shape}")

    return compute_cell_risks(B, q).mean(axis=(-2, -1))


def population_risk(B: ArrayLike, g: ArrayLike, s: ArrayLike) -> float:
    """The area on which the cells B and the set A disagree, to 1e-4 or better."""
    B = validate_cell_mask(B)

    [q] = compute_shares(g, s, [len(B)])
    return float(compute_cell_risks(B, q).mean())


def best_risk(q: ArrayLike) -> float:
    """R*_p, the mean over the cells of min(q, 1 − q)."""
    q = validate_shares(q)

    return float(compute_best_cell_risks(q).mean())


def mean_risks(q: ArrayLike, l: int) -> tuple[float, float]:
    """E R̂*_p and E R(Ĉ_p): the empirical and the true risk of the vote, averaged over all l-samples.

    A cell holds N ~ Binomial(l, 1/p²) points, K ~ Binomial(N, q) of them positive, and votes +1 if 2K ≥ N.
    """
    q = validate_shares(q)
    l = validate_positive_integer("l", l, MAX_POINTS)

    occupancy = l, 1 / q.size
    N = np.arange(binom.ppf(1e-13, *occupancy), binom.isf(1e-13, *occupancy) + 1)
    pmf, threshold, others = binom.pmf(N, *occupancy), np.ceil(N / 2), np.maximum(N - 1, 0)

    unique_shares, counts = np.unique(q, return_counts=True)
    empirical = true = 0.0
    for batch in iterate_slices(len(unique_shares), 1 + 100_000 // len(N)):
        share = unique_shares[batch, None]
        positive_vote = binom.sf(threshold - 1, N, share)
        # A point is outvoted if it is positive and too few others are, or negative and enough are positive.
        outvoted = share * binom.cdf(threshold - 2, others, share)
        outvoted += (1 - share) * binom.sf(threshold - 1, others, share)
        empirical += counts[batch] @ (N * outvoted) @ pmf / l
        true += counts[batch] @ (positive_vote * (1 - share) + (1 - positive_vote) * share) @ pmf / q.size
    return float(empirical), float(true)


def risk_curves(train: Any, test: Any, ps: Iterable[int]) -> tuple[Array, Array]:
    """The empirical risk and the test risk of Ĉ_p, for each p in ps. Each sample is (X1, X2, Y)."""
    ps = validate_grid_sizes(ps)
    samples = [validate_sample_argument("train", train), validate_sample_argument("test", test)]

    empirical_risks, test_risks = np.hstack([error_rates for _, error_rates in sweep_grids(samples, ps)])
    return empirical_risks, test_risks
