"""The five functions of Experiment 1, under the names that the sheet gives them, and three companions."""

import numpy as np
from numpy.typing import ArrayLike

from ._numerics.grid import locate_cells
from ._numerics.validation import (
    MAX_BUMPS,
    MAX_P,
    MAX_POINTS,
    Array,
    Sample,
    Seed,
    make_rng,
    validate_bumps,
    validate_cell_mask,
    validate_coordinates,
    validate_flag,
    validate_labels,
    validate_positive,
    validate_positive_integer,
    validate_sample,
    validate_scalar,
)
from ._numerics.voting import compute_votes, count_labels, count_outvoted
lazy from . import drawing


def intens(X1: ArrayLike, X2: ArrayLike, g: ArrayLike, s: ArrayLike) -> Array:
    """The labels of the points (X1, X2): +1 where f(x) = Σ exp(−|x − g_i|² / (2 s_i²)) > ½, else −1."""
    X1, X2 = validate_coordinates(X1, X2)
    g, s = validate_bumps(g, s)

    f = np.zeros(())
    for (g1, g2), width in zip(g, s, strict=True):
        f = f + np.exp(-((X1 - g1) ** 2 + (X2 - g2) ** 2) / (2 * width**2))
    return 2 * (f > 0.5) - 1


def ensalea(n: int, a: float, flag: int = 0, *, rng: Seed = None) -> tuple[Array, Array]:
    """A random set: n centres g uniform on [0.2, 0.8]², n widths s uniform on (0, a]. flag=1 shows it."""
    n = validate_positive_integer("n", n, MAX_BUMPS)
    a = validate_positive("a", a)

    uniform = make_rng(rng, "ensalea").random((n, 3))  # a larger n keeps the first rows
    g = 0.2 + 0.6 * uniform[:, :2]
    s = a * (1 - uniform[:, 2])
    if validate_flag("flag", flag):
        drawing.show_set(g, s)
    return g, s


def echant(l: int, g: ArrayLike, s: ArrayLike, *, rng: Seed = None) -> Sample:
    """X1, X2, Y: l independent points, uniform on the unit square, and their labels."""
    l = validate_positive_integer("l", l, MAX_POINTS)
    g, s = validate_bumps(g, s)

    X1, X2 = make_rng(rng, "echant").random((l, 2)).T.copy()  # a larger l keeps the first points
    return X1, X2, intens(X1, X2, g, s)


def estens(X1: ArrayLike, X2: ArrayLike, Y: ArrayLike, p: int, flag: int = 0) -> tuple[Array, float]:
    """B, Re: the vote of each cell, and its empirical risk Σ min(l⁺, l⁻) / l. flag=1 shows the cells.

    B[i, j] is 1 or 0, with i along X1. A tie or an empty cell gives 1.
    """
    X1, X2, Y = map(np.ravel, validate_sample(X1, X2, Y))
    p = validate_positive_integer("p", p, MAX_P)

    plus, minus = count_labels(X1, X2, Y, p)  # l⁺ and l⁻ in each cell
    B = compute_votes(plus - minus).astype(int)  # 1 where l⁺ ≥ l⁻
    if validate_flag("flag", flag):
        drawing.show_cells(B, X1, X2, Y)
    return B, float(count_outvoted(plus, minus) / len(Y))


def testens(B: ArrayLike, m: int, g: ArrayLike, s: ArrayLike, *, rng: Seed = None) -> float:
    """The share of m new points that the cells B label wrongly."""
    B = validate_cell_mask(B)
    m = validate_positive_integer("m", m, MAX_POINTS)

    X1, X2, Y = echant(m, g, s, rng=make_rng(rng, "testens"))
    predictions = 2 * B.ravel()[locate_cells(X1, X2, len(B))] - 1
    return float(np.mean(predictions != Y))


testens.__test__ = False  # type: ignore[attr-defined]  # or pytest collects it wherever it is imported


def cell_counts(X1: ArrayLike, X2: ArrayLike, Y: ArrayLike, p: int) -> tuple[Array, Array]:
    """l⁺ and l⁻, the numbers of points labelled +1 and −1 in each cell, as two p × p arrays.

    Arrays of shape (k, l) are k samples, and give counts of shape (k, p, p).
    """
    p = validate_positive_integer("p", p, MAX_P)
    X1, X2, Y = validate_sample(X1, X2, Y)
    validate_positive_integer("the number of samples in X1 times p²", Y[..., 0].size * p * p, MAX_POINTS)

    return count_labels(X1, X2, Y, p)


def flip_labels(Y: ArrayLike, rho: float, rng: Seed = None) -> Array:
    """The labels ±1, each flipped with probability ρ. Under one seed, a larger ρ only adds flips."""
    Y, rho = validate_labels("Y", Y, -1).astype(int), validate_scalar("rho", rho, 0, 1)

    flipped = make_rng(rng, "noise").random(Y.shape) < rho
    return np.where(flipped, -Y, Y)


def example_set() -> tuple[Array, Array]:
    """g, s for the set A of Exercise 1: one large piece, and an island."""
    g = [[0.30, 0.35], [0.62, 0.38], [0.42, 0.72], [0.76, 0.74]]
    return np.array(g), np.array([0.13, 0.15, 0.09, 0.06])
