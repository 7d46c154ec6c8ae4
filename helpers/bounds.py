"""Hoeffding's inequality, for one classifier or for several at once.

Counts enter by their logarithm: F_p has 2^(p²) members, which overflows a float from p = 32.
"""

import math

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy.stats import binom

from ._numerics.validation import Array, validate_array, validate_pair, validate_positive


def m0(eta: float, eps: float) -> int:
    """⌈ln(2/η) / (2ε²)⌉: the test size at which P(|R_test − R| > ε) is at most η."""
    eta, eps = validate_positive("eta", eta, upper_bound=1), validate_positive("eps", eps)
    if eps >= 1 and eps > _compute_margin(1, eta):  # even one test point has a smaller margin
        raise ValueError(f"eps = {eps:g} is too large for a risk, which lies in [0, 1]. For 2%, pass 0.02")

    size = (math.log(2) - math.log(eta)) / 2 / eps / eps
    if math.isinf(size):
        raise ValueError(f"eps = {eps:g} is too small: the test size overflows")
    # ceil(size) would turn 101.00000000000001 into 102. So test the nearest integer against the definition.
    nearest = max(round(size), 1)
    return nearest if _compute_margin(float(nearest), eta) <= eps else nearest + 1


def log_class_size(p: ArrayLike) -> Array:
    """ln |F_p| = p²·ln 2."""
    return validate_array("p", p, 1) ** 2 * math.log(2)


def log_bound(size: ArrayLike, eps: ArrayLike, log_count: ArrayLike = 0) -> Array:
    """ln of 2·count·exp(−2·size·ε²), which bounds P(one of `count` estimates deviates by over ε)."""
    size, eps = validate_pair({"size": size, "eps": eps}, 0, allow_outer=True)
    size = validate_array("size", size, 1)
    size, log_count = validate_pair({"size": size, "log_count": log_count}, 0, allow_outer=True)

    return math.log(2) + log_count - 2 * size * eps**2


def margin(size: ArrayLike, eta: float, log_count: ArrayLike = 0) -> Array:
    """√(ln(2·count/η) / (2·size)): the ε at which that bound equals η."""
    size, log_count = validate_pair({"size": size, "log_count": log_count}, 0, allow_outer=True)
    size, eta = validate_array("size", size, 1), validate_positive("eta", eta, upper_bound=1)

    return _compute_margin(size, eta, log_count)


def _compute_margin(size: float | Array, eta: float, log_count: float | Array = 0) -> Array:
    return np.sqrt(np.divide(math.log(2) - math.log(eta) + log_count, 2 * size))


def miss_probability(m: ArrayLike, risk: ArrayLike, eps: float) -> Array:
    """P(|R_test − R| > ε) exactly: the number of errors among m test points is Binomial(m, R)."""
    m, risk = validate_pair({"m": m, "risk": risk}, allow_outer=True)
    m, risk, eps = (
        validate_array("m", m, 1),
        validate_array("risk", risk, 0, 1),
        validate_positive("eps", eps),
    )
    if np.any(m % 1):
        raise ValueError("m must hold integers")

    # Rounding keeps a deviation of exactly ε, which does not count, from exceeding ε.
    min_errors, max_errors = np.ceil(np.round(m * (risk - eps), 7)), np.floor(np.round(m * (risk + eps), 7))
    return binom.cdf(min_errors - 1, m, risk) + binom.sf(max_errors, m, risk)
