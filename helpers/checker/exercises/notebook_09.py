"""Why the grid learns."""

import math

import numpy as np

from ..._numerics.validation import Array
from ..exercise import Case, EdgeCases, Exercise, Mistake
from .shared import SHARES, SIDE_AS_AREA, convert_lists, generate_shares

MISSING_EMPTY_CELLS = "Your result lacks the term for empty cells."


def log_mgf(values: Array, probabilities: Array, lam: float) -> float:
    return np.log(probabilities @ np.exp(lam * (values - probabilities @ values)))


def generate_mgf_case(rng: np.random.Generator) -> Case:
    size = rng.integers(2, 9)
    return rng.normal(size=size), rng.dirichlet(np.ones(size)), rng.normal()


def mean_inverse_count(n: int, r: float) -> float:
    """Use logarithms: the binomial coefficients overflow a float from n = 1030."""
    k = np.arange(1, n + 1)
    log_coefficients = np.cumsum(np.log((n - k + 1) / k))
    return np.sum(np.exp(log_coefficients + k * math.log(r) + (n - k) * math.log1p(-r)) / k)


def excess_bound(h: float, n: int, d: int, L: float, sigma: float, M: float) -> float:
    return L**2 * d * h**2 + 2 * sigma**2 / ((n + 1) * h**d) + M**2 * (1 - h**d) ** n


def grid_bound(q: Array, l: int) -> float:
    return np.sum((q > 0) & (q < 1)) / q.size + (1 - 1 / q.size) ** l


def count_mixed_cells(q: Array) -> int:
    return int(np.sum((q > 0) & (q < 1)))


EXERCISES = [
    Exercise(
        log_mgf,
        convert_lists(
            [([0, 1], [0.5, 0.5], 1), ([0, 1], [0.75, 0.25], 2.0), ([-1.0, 0.5, 2.0], [0.2, 0.5, 0.3], -0.7)]
        ),
        [
            Mistake(
                "not_centred",
                "Your result is that of Z, not of Z minus its mean.",
                lambda values, probabilities, lam: np.log(probabilities @ np.exp(lam * values)),
            ),
            Mistake(
                "unweighted_mean",
                "Your mean of Z ignores the probabilities.",
                lambda values, probabilities, lam: np.log(
                    probabilities @ np.exp(lam * (values - values.mean()))
                ),
            ),
            Mistake(
                "missing_logarithm",
                "You return the moment generating function, not its logarithm.",
                lambda *case: np.exp(log_mgf(*case)),
            ),
        ],
        generate_case=generate_mgf_case,
    ),
    Exercise(
        mean_inverse_count,
        [(2, 0.25), (1, 0.25), (3, 0.9), (40, 0.1), (40, 0.75)],
        [
            Mistake(
                "shifted_count",
                "You return the mean of 1/(N + 1).",
                lambda n, r: (1 - (1 - r) ** (n + 1)) / ((n + 1) * r),
            ),
            Mistake(
                "missing_last_term",
                "Your sum lacks the term N = n.",
                lambda n, r: mean_inverse_count(n, r) - r**n / n,
            ),
            Mistake(
                "missing_coefficient",
                "Your P(N = k) counts only one way to choose the k points that fall in the cell.",
                lambda n, r: sum(r**k * (1 - r) ** (n - k) / k for k in range(1, n + 1)),
            ),
            Mistake(
                "missing_complement",
                "Your P(N = k) does not require the other points to fall outside the cell.",
                lambda n, r: sum(math.comb(n, k) * r**k / k for k in range(1, n + 1)),
            ),
            Mistake(
                "conditional_mean",
                "You return the mean given that N > 0.",
                lambda n, r: mean_inverse_count(n, r) / (1 - (1 - r) ** n),
            ),
        ],
        generate_case=lambda rng: (int(rng.integers(1, 30)), rng.uniform(0.02, 0.98)),
        edge_cases=[
            EdgeCases(
                "large_n",
                "Your function is right for a small n, but not for a large one. From n = 1030, a binomial "
                "coefficient can be too large for a float, and a power too small. See the hint.",
                [(1031, 0.1), (2000, 0.5)],
            )
        ],
    ),
    Exercise(
        excess_bound,
        [(0.5, 4, 1, 3.0, 0.7, 1.5), (0.25, 20, 3, 1.5, 0.3, 5.0), (0.1, 300, 2, 0.5, 3.0, 0.4)],
        [
            Mistake(
                "missing_dimension",
                "Your term with L does not depend on the dimension.",
                lambda h, n, d, L, sigma, M: excess_bound(h, n, d, L / d**0.5, sigma, M),
            ),
            Mistake(
                "sigma_as_variance",
                "You take sigma for the variance. It is the standard deviation.",
                lambda h, n, d, L, sigma, M: excess_bound(h, n, d, L, sigma**0.5, M),
            ),
            Mistake(
                "multiplied_by_volume",
                "Your variance term is multiplied by the volume of a cell, not divided by it.",
                lambda h, n, d, L, sigma, M: excess_bound(h, n, d, L, sigma * h**d, M),
            ),
            Mistake(
                "missing_empty_cells",
                MISSING_EMPTY_CELLS,
                lambda h, n, d, L, sigma, M: excess_bound(h, n, d, L, sigma, 0),
            ),
        ],
        generate_case=lambda rng: (
            rng.uniform(0.02, 0.98),
            int(rng.integers(1, 30)),
            int(rng.integers(1, 5)),
            *rng.uniform(0, 4, 3).tolist(),
        ),
    ),
    Exercise(
        grid_bound,
        convert_lists([(q, l) for l in (1, 7) for q in SHARES]),
        [
            Mistake(
                "full_cells_counted",
                "Your b includes the cells with q = 1.",
                lambda q, l: grid_bound(q / 2, l),
            ),
            Mistake(
                "side_as_area",
                SIDE_AS_AREA,
                lambda q, l: count_mixed_cells(q) / len(q) + (1 - 1 / len(q)) ** l,
            ),
            Mistake("missing_empty_cells", MISSING_EMPTY_CELLS, lambda q, l: count_mixed_cells(q) / q.size),
        ],
        generate_case=lambda rng: (generate_shares(rng), int(rng.integers(1, 30))),
    ),
]
