"""The captions of Exercise 1's explorers, against routes that share only the random draws with them."""

import math

import numpy as np
import pytest

import helpers as h
from helpers import explorers
from helpers._numerics.validation import make_rng

from .support import G, S, assert_caption_numbers, compute_pixel_shares, count_by_histogram


@pytest.mark.parametrize(("p", "l"), [(4, 500), (1, 10), (30, 100)])
def test_risk_gap_caption_matches_histogram(p, l):
    samples, q = (
        np.reshape(h.echant(600_000, G, S, rng=make_rng(0, "gap")), (3, 200, -1)),
        compute_pixel_shares(G, S, p),
    )
    gaps = []
    for k in range(200):
        plus, minus = count_by_histogram(*samples[:, k, :l], p)
        gaps.append(abs(np.where(plus >= minus, 1 - q, q).mean() - np.minimum(plus, minus).sum() / l))
    one, union = (math.sqrt(math.log(40 * count) / (2 * l)) for count in (1, 2 ** (p * p)))
    text = explorers.risk_gap().compute_caption(p=p, l=l)
    assert_caption_numbers(text, p, l, 95, np.quantile(gaps, 0.95), 95, one, union, tolerance=1e-4)


@pytest.mark.parametrize(("eta", "eps", "m"), [(0.05, 0.02, 4_612), (0.1, 0.05, 600), (0.001, 0.2, 96)])
def test_size_of_test_caption_matches_binomial_sum(eta, eps, m):
    outcome_count = sum(
        math.comb(m, k) for k in range(m + 1) if abs(2 * k - m) * 100 > 2 * m * round(100 * eps)
    )
    assert_caption_numbers(
        explorers.size_of_test().compute_caption(eta=eta, eps=eps),
        eta,
        eps,
        float(f"{m:.2g}"),
        outcome_count / 2**m,
        tolerance=0,
    )


def test_size_of_test_caption_omits_answer_to_question_6b():
    caption = explorers.size_of_test().compute_caption(eta=0.05, eps=0.02)
    assert str(h.m0(0.05, 0.02)) not in caption.replace(",", "")
