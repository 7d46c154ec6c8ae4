"""The area on which two sets disagree, by stratified, randomised quasi-Monte Carlo.

The square is cut into tiles of area about `tolerance`. Each tile gets two independent random digital shifts
of one Sobol sequence. Their mean is unbiased, and their difference estimates its variance, with a degree of
freedom for each tile. Tiles that a boundary crosses form one stratum, and the others a second. The stratum
that gains most from more points has them doubled, until the standard error is small enough.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil, sqrt

import numpy as np
lazy from scipy.stats import qmc

from .grid import iterate_slices
from .validation import MAX_POINTS, Array

Classify = Callable[[Array], tuple[Array, Array]]  # points of shape (n, 2) to membership of the two sets

STANDARD_ERRORS_IN_TOLERANCE = 5
# In each tile and replicate. A region of area `tolerance` then gets no point with probability below e⁻¹⁶.
INITIAL_POINT_COUNT = 8
MIN_TILES_PER_SIDE = 16  # enough degrees of freedom for the standard error, whatever the tolerance
BATCH_SIZE = 65_536
BITS = 30


@dataclass
class _Stratum:
    """Tiles that all have `point_count` points in each of two replicates."""

    origins: Array  # (tiles, 2): the integer coordinates of each tile
    shifts: Array  # (tiles, 2 replicates, 2)
    point_count: int = 0
    error_counts: Array = field(init=False)

    def __post_init__(self) -> None:
        self.error_counts = np.zeros((len(self.origins), 2))

    def count_predictions(self) -> int:
        return self.error_counts.size * self.point_count

    def compute_sum(self) -> float:
        """Return the estimated area of disagreement, in tiles."""
        return self.error_counts.sum() / (2 * self.point_count)

    def compute_variance(self) -> float:
        """Return the estimated variance of `compute_sum`."""
        return np.square(np.diff(self.error_counts) / (2 * self.point_count)).sum()

    def double_points(self, classify: Classify, side: int) -> None:
        point_count = max(2 * self.point_count, INITIAL_POINT_COUNT)
        sobol = qmc.Sobol(2, bits=BITS, rng=0).random(point_count)[self.point_count :]
        digits = (sobol * 2**BITS).astype(np.uint32)
        for batch in iterate_slices(len(self.origins), max(BATCH_SIZE // (2 * len(digits)), 1)):
            offsets = ((self.shifts[batch, :, None] ^ digits) + 0.5) / 2**BITS
            first, second = classify(((self.origins[batch, None, None] + offsets) / side).reshape(-1, 2))
            self.error_counts[batch] += (first != second).reshape(-1, 2, len(digits)).sum(axis=-1)
        self.point_count = point_count


def _find_boundary_tiles(classify: Classify, side: int, rng: np.random.Generator) -> Array:
    """Return a mask of the tiles whose corners differ. It only decides where most of the points go."""
    # The random margins move the corners off lines such as X1 = X2, where np.sign returns 0.
    x1, x2 = (np.linspace(low, 1 - high, side + 1) for low, high in 1e-6 * rng.random((2, 2)))
    corners = np.stack(np.meshgrid(x1, x2, indexing="ij"), axis=-1).reshape(-1, 2)
    results = (classify(corners[batch]) for batch in iterate_slices(len(corners), BATCH_SIZE))
    codes = np.concatenate([2 * first + second for first, second in results]).reshape(side + 1, side + 1)
    return np.ptp([codes[1:, 1:], codes[1:, :-1], codes[:-1, 1:], codes[:-1, :-1]], axis=0) > 0


def _check_prediction_count(prediction_count: float, tolerance: float) -> None:
    if prediction_count > MAX_POINTS:
        raise ValueError(
            f"tolerance = {tolerance:g} cannot be reached within the limit of {MAX_POINTS:,} predictions. "
            "Pass a larger tolerance"
        )


def estimate_disagreement(classify: Classify, tolerance: float, scale: float = 1, seed: int = 0) -> float:
    """Return the area on which the two outputs of `classify` differ. `scale` × its error ≤ `tolerance`."""
    _check_prediction_count((2 * INITIAL_POINT_COUNT + 1) * scale / tolerance, tolerance)
    side = max(ceil(sqrt(scale / tolerance)), MIN_TILES_PER_SIDE)
    rng = np.random.default_rng(seed)
    boundary = _find_boundary_tiles(classify, side, rng)
    strata = [
        _Stratum(np.argwhere(mask), rng.integers(2**BITS, size=(mask.sum(), 2, 2), dtype=np.uint32))
        for mask in (boundary, ~boundary)
        if mask.any()
    ]
    for stratum in strata:
        stratum.double_points(classify, side)

    max_deviation = tolerance * side**2 / STANDARD_ERRORS_IN_TOLERANCE
    while scale * sqrt(sum(stratum.compute_variance() for stratum in strata)) > max_deviation:
        noisiest = max(strata, key=lambda stratum: stratum.compute_variance() / stratum.count_predictions())
        prediction_count = (side + 1) ** 2 + sum(stratum.count_predictions() for stratum in strata)
        _check_prediction_count(prediction_count + noisiest.count_predictions(), tolerance)
        noisiest.double_points(classify, side)
    return sum(stratum.compute_sum() for stratum in strata) / side**2
