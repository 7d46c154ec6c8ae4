"""Costs c(prediction, truth). Each works on numbers and on arrays."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
lazy from scipy import special

from ._numerics.grid import iterate_slices
from ._numerics.validation import (
    Array,
    validate_array,
    validate_labels,
    validate_pair,
    validate_positive,
    validate_scalar,
)

Cost = Callable[[ArrayLike, ArrayLike], Array]


def _compute_errors(prediction: ArrayLike, truth: ArrayLike) -> Array:
    prediction, truth = validate_pair({"prediction": prediction, "truth": truth})
    return prediction - truth


def quadratic(prediction: ArrayLike, truth: ArrayLike) -> Array:
    """u², where u = prediction − truth is the error."""
    return _compute_errors(prediction, truth) ** 2


def absolute(prediction: ArrayLike, truth: ArrayLike) -> Array:
    """|u|."""
    return abs(_compute_errors(prediction, truth))


def zero_one(prediction: ArrayLike, truth: ArrayLike) -> Array:
    """1 for an error, and 0 for a right prediction."""
    return (_compute_errors(prediction, truth) != 0).astype(float)


def asymmetric(w0: float, w1: float) -> Cost:
    """An error costs w0 when the truth is 0, and w1 when it is 1."""
    w0, w1 = validate_scalar("w0", w0, 0), validate_scalar("w1", w1, 0)
    validate_positive("w0 + w1", w0 + w1)

    def cost(prediction: ArrayLike, truth: ArrayLike) -> Array:
        validate_labels("prediction", prediction, 0)
        return zero_one(prediction, truth) * np.where(validate_labels("truth", truth, 0), w1, w0)

    return cost


def power(exponent: float) -> Cost:
    """|u|^exponent."""
    exponent = validate_positive("exponent", exponent)
    return lambda prediction, truth: absolute(prediction, truth) ** exponent


def insensitive(tolerance: float) -> Cost:
    """max(|u| − tolerance, 0)."""
    tolerance = validate_positive("tolerance", tolerance)
    return lambda prediction, truth: np.maximum(absolute(prediction, truth) - tolerance, 0)


def truncated(delta: float) -> Cost:
    """min(u², δ²)."""
    delta = validate_positive("delta", delta)
    return lambda prediction, truth: np.minimum(absolute(prediction, truth), delta) ** 2


def huber(delta: float) -> Cost:
    """u²/2 up to |u| = δ, then the tangent line δ·(|u| − δ/2)."""
    delta = validate_positive("delta", delta)
    return lambda prediction, truth: special.huber(delta, absolute(prediction, truth))


def tukey(delta: float) -> Cost:
    """Tukey's biweight: δ²/6·(1 − (1 − u²/δ²)³) up to |u| = δ, then constant."""
    delta = validate_positive("delta", delta)

    def cost(prediction: ArrayLike, truth: ArrayLike) -> Array:
        u = np.minimum(absolute(prediction, truth), delta)
        t = (u / delta) ** 2
        return u**2 / 6 * (3 - 3 * t + t**2)  # expanded, since 1 − (1 − t)³ rounds to 0 for a small t

    return cost


def _tabulate_cost(cost: Cost, predictions: Array, labels: Array) -> Array:
    """cost(predictions[i], labels[j]) for all i and j."""
    expected = "cost must be a function of two arrays (prediction, truth), such as huber(1), not huber itself"
    try:
        with np.errstate(divide="ignore", invalid="ignore"):
            table = np.asarray(cost(predictions[:, None], labels[None, :]), dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{expected}. Calling it raised: {error}") from error
    if table.shape != (len(predictions), len(labels)):
        raise ValueError(f"{expected}. It must return one cost for each pair; got shape {table.shape}")
    return table


def best_constant(cost: Cost, Y: ArrayLike, candidates: ArrayLike) -> float:
    """The candidate of least mean cost on Y. A search, since bounded costs have several local minima."""
    labels = validate_array("Y", Y, min_size=1).ravel()
    values = validate_array("candidates", candidates, min_size=1).ravel()

    totals, undefined = np.empty(len(values)), np.empty(len(values), dtype=bool)
    for batch in iterate_slices(len(values), 1 + 100_000 // len(labels)):
        table = _tabulate_cost(cost, values[batch], labels)
        totals[batch], undefined[batch] = np.nansum(table, axis=1), np.isnan(table).any(axis=1)
    # Costs are not negative: a total without its NaN terms is a lower bound of the true total.
    best = totals.argmin()
    if undefined[best] or np.isinf(totals[best]):
        raise ValueError(f"cost is NaN or infinite at the candidate {values[best]:g}, which may be the best")
    return float(values[best])
