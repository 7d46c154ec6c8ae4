"""`intens`: the label of each point."""

from collections.abc import Callable

import numpy as np

from ...._numerics.validation import Array
from ...exercise import Case, EdgeCases, Exercise, Mistake
from ...runtime.introspection import Function
from ..shared import POINTS, convert_lists

CENTRES, WIDTHS = np.array([[0.3, 0.35], [0.62, 0.4], [0.45, 0.72]]), np.array([0.1, 0.14, 0.07])
MIDPOINT = np.array([[0.5, 0.5]])


def compute_squared_distances(X1: Array, X2: Array, g: Array) -> Array:
    """Return |x − g_i|², with i on the last axis."""
    return (X1[..., None] - g[:, 0]) ** 2 + (X2[..., None] - g[:, 1]) ** 2


def intens(X1: Array, X2: Array, g: Array, s: Array) -> Array:
    f = np.exp(-compute_squared_distances(X1, X2, g) / (2 * s**2)).sum(axis=-1)
    return np.where(f > 0.5, 1, -1)


def build_variant(
    exponent: Callable[[Array, Array], Array] = lambda squared_distances, s: -squared_distances / (2 * s**2),
    combine: Callable[[Array], Array] = lambda bumps: bumps.sum(axis=-1),
    label: Callable[[Array], Array] = lambda f: np.where(f > 0.5, 1, -1),
) -> Function:
    """Return `intens` with one of its three steps replaced."""
    return lambda X1, X2, g, s: label(combine(np.exp(exponent(compute_squared_distances(X1, X2, g), s))))


def label_by_nearest_bump(X1: Array, X2: Array, g: Array, s: Array) -> Array:
    nearest = compute_squared_distances(X1, X2, g).argmin(axis=-1)
    return build_variant(combine=lambda bumps: bumps[np.arange(len(bumps)), nearest])(X1, X2, g, s)


def generate_bumps(rng: np.random.Generator) -> Case:
    count = rng.integers(1, 5)
    return rng.uniform(0.2, 0.8, (count, 2)), rng.uniform(0.02, 0.3, count)


INTENS = Exercise(
    intens,
    convert_lists(
        [([x], [0.5], MIDPOINT, [0.2]) for x in (0.6, 0.9, 0.735, 0.736)]
        + [([0.0, 1.0], [0.1, 1.0], MIDPOINT, [width]) for width in (0.001, 5.0)]
        + [(*POINTS, CENTRES, WIDTHS), (*POINTS[:, :300], POINTS.T[:9], np.geomspace(0.01, 0.2, 9).round(3))]
        + [(*POINTS[:, :100], CENTRES[:n], [width] * n) for n, width in ((1, 0.01), (1, 2.0), (3, 0.3))]
    ),
    [
        Mistake(
            "width_not_squared",
            "Your exponent has s where the formula has its square.",
            build_variant(lambda d, s: -d / (2 * s)),
        ),
        Mistake(
            "missing_two",
            "Your exponent is twice as large as in the formula.",
            build_variant(lambda d, s: -d / s**2),
        ),
        Mistake(
            "width_alone",
            "Your exponent is divided by s alone. Compare it with the formula.",
            build_variant(lambda d, s: -d / s),
        ),
        Mistake(
            "two_squared",
            "Your exponent is half as large as in the formula.",
            build_variant(lambda d, s: -d / (2 * s) ** 2),
        ),
        Mistake(
            "multiplied_by_width",
            "Your exponent is multiplied by s², not divided by it.",
            build_variant(lambda d, s: -d / 2 * s**2),
        ),
        Mistake(
            "distance_not_squared",
            "Your exponent has the distance to the centre, not its square.",
            build_variant(lambda d, s: -np.sqrt(d) / (2 * s**2)),
        ),
        Mistake("nearest_bump", "You use only the nearest bump.", label_by_nearest_bump),
        Mistake(
            "highest_bump",
            "You compare each bump alone with ½, not their sum.",
            build_variant(combine=lambda bumps: bumps.max(axis=-1)),
        ),
        Mistake(
            "mean_of_bumps",
            "You take the mean of the bumps, not their sum.",
            build_variant(combine=lambda bumps: bumps.mean(axis=-1)),
        ),
        Mistake(
            "first_bump",
            "Only the first bump counts in your result.",
            build_variant(combine=lambda bumps: bumps[..., 0]),
        ),
        Mistake(
            "last_bump",
            "Only the last bump counts in your result.",
            build_variant(combine=lambda bumps: bumps[..., -1]),
        ),
        Mistake(
            "zero_threshold",
            "You give +1 wherever f is positive.",
            build_variant(label=lambda f: np.where(f > 0, 1, -1)),
        ),
        Mistake(
            "always_positive",
            "You return +1 for every point, even far from the bumps.",
            build_variant(label=np.ones_like),
        ),
        Mistake(
            "sign_of_height",
            "You return the sign of f, which is never negative.",
            build_variant(label=np.sign),
        ),
        Mistake(
            "returns_height", "You return the height f, not the labels.", build_variant(label=lambda f: f)
        ),
        Mistake(
            "zero_one_labels",
            "Your labels are 0 and 1. The question asks for −1 and +1.",
            build_variant(label=lambda f: 1 * (f > 0.5)),
        ),
        Mistake("opposite_labels", "You give −1 inside A and +1 outside.", lambda *case: -intens(*case)),
        Mistake(
            "swapped_coordinates",
            "Your set is mirrored: X1 and X2 have exchanged their roles.",
            lambda X1, X2, g, s: intens(X2, X1, g, s),
        ),
    ],
    generate_case=lambda rng: (*rng.random((2, 30)), *generate_bumps(rng)),
    edge_cases=[
        EdgeCases(
            "flat_arrays_only",
            "Your function is right for flat arrays, but not for these, which have two dimensions. "
            "The result must have the shape of X1: the next question uses that to draw A.",
            [(*np.meshgrid(x, [0.4, 0.7]), CENTRES, WIDTHS) for x in ([0.3, 0.6, 0.9], [0.1, 0.5])],
        )
    ],
    requires_arrays=True,
    row_groups=[(0, 1), (2, 3)],
    pointwise_count=2,
)
