"""The captions of the classification explorers, against routes that share only the random draws with them."""

import math

import numpy as np
import pytest
from scipy import integrate

from helpers import explorers, laws

from .support import assert_caption_numbers, integrate_unit_interval


@pytest.mark.parametrize(("n", "uses_x"), [(1, True), (10, True), (10, False), (1_000, True)])
def test_random_risk_caption_matches_plain_loop(n, uses_x):
    law = laws.finite_law(laws.FOUR_WEIGHTS, laws.FOUR_ETA)
    risks = []
    for X, Y in np.reshape(laws.sample_from(law, 500_000, 0), (2, 500, -1))[..., :n].swapaxes(0, 1):
        cell_labels = [Y[X == x] if uses_x else Y for x in range(4)]
        risks.append(
            sum(w for (x, y), w in law.items() if (2 * cell_labels[x].sum() > len(cell_labels[x])) != y)
        )
    text = explorers.random_risk().compute_caption(n=n, uses_x=uses_x)
    assert_caption_numbers(text, n, np.mean(risks), 0.32, 100 * np.mean(np.less(risks, 0.321)))


@pytest.mark.parametrize(("noise", "shift"), [(0.4, 0.08), (0, 0.2), (0.9, 0.005), (1, 0.1)])
def test_noise_level_caption_matches_quadrature(noise, shift):
    def compute_margin(x):  # |2η − 1|
        return (1 - noise) * min(abs(math.sin(3 * math.pi * x)) / (noise or 1e-12), 1)

    excess = 2 * integrate.quad(compute_margin, 0, shift)[0]  # each boundary leaves one strip wrong
    bayes = (1 - integrate_unit_interval(compute_margin, [1 / 3, 2 / 3])) / 2
    assert_caption_numbers(
        explorers.noise_level().compute_caption(noise=noise, shift=shift), noise, bayes, shift, excess
    )


@pytest.mark.parametrize("w0", [0, 0.25, 1, 3, 12])
def test_weights_caption_matches_quadrature(w0):
    def eta(x):
        return 0.5 + 0.4 * math.sin(3 * math.pi * x)

    best = integrate_unit_interval(lambda x: min(w0 * (1 - eta(x)), eta(x))) / (w0 + 1)
    naive = integrate_unit_interval(
        lambda x: w0 * (1 - eta(x)) if eta(x) > 0.5 else eta(x), [1 / 3, 2 / 3]
    ) / (w0 + 1)
    assert_caption_numbers(explorers.weights().compute_caption(w0=w0), w0, 1, 1, w0 / (w0 + 1), best, naive)
