"""The captions of the grid's explorers, against routes that share only the random draws with them."""

import math

import numpy as np
import pytest

import helpers as h
from helpers import explorers
from helpers.explorers.learning import _generate_sample

from .support import G, S, assert_caption_numbers, compute_pixel_shares, count_by_histogram


def generate_samples(g, s, l, noise, seed):
    A = tuple(map(tuple, g)), tuple(s)
    return _generate_sample(A, l, noise, seed, "train"), _generate_sample(A, 4_612, noise, seed, "test")


def test_generate_sample_is_nested_in_size_and_flips_at_noise_rate():
    (small, _), (large, test), (noisy, _) = (
        generate_samples(G, S, *x, 0) for x in [(500, 0), (10**4, 0), (10**4, 0.2)]
    )
    assert np.array_equal(np.array(large)[:, :500], small) and not np.isin(test[0], large[0]).any()
    assert np.array_equal(large[2], h.intens(*large[:2], G, S))
    assert np.mean(noisy[2] != large[2]) == pytest.approx(0.2, abs=5 * math.sqrt(0.2 * 0.8 / 10**4))


@pytest.mark.parametrize(("p", "l", "seed"), [(10, 500, 0), (2, 10, 1), (60, 3_000, 2)])
def test_first_picture_caption_matches_histogram(p, l, seed):
    plus, minus = count_by_histogram(*generate_samples(G, S, l, 0, seed)[0], p)
    area = np.abs((plus >= minus) - compute_pixel_shares(G, S, p)).mean()
    error_count = minus[plus >= minus].sum() + plus[plus < minus].sum()
    text = explorers.first_picture().compute_caption(p=p, l=l, new_sample=seed)
    assert_caption_numbers(
        text,
        error_count,
        l,
        *[1_000] * (l > 1_000),
        100 * area,
        np.sum(plus + minus == 0),
        p * p,
        tolerance=0.01,
    )
    assert "risk" not in text


@pytest.mark.parametrize(
    ("name", "p", "l", "more"),
    [
        ("experiment", 10, 500, {}),
        ("experiment", 25, 100, {"ties": False}),
        ("experiment", 60, 10_000, {"n": 2, "a": 0.45}),
        ("label_noise", 15, 1_000, {"noise": 0.15}),
        ("label_noise", 4, 50, {"noise": 0.4}),
    ],
)
def test_experiment_caption_matches_histogram(name, p, l, more):
    n, noise = more.get("n", 4), more.get("noise", 0)
    g, s = G[:n], S[:n] * (more.get("a", 0.3) / 0.3)
    train, test = generate_samples(g, s, l, noise, 3)

    def compute_votes(p):
        return (np.greater_equal if more.get("ties", True) else np.greater)(*count_by_histogram(*train, p))

    def compute_error_rate(sample):
        plus, minus = count_by_histogram(*sample, p)
        return np.where(compute_votes(p), minus, plus).sum() / len(sample[0])

    q = compute_pixel_shares(g, s, p) * (1 - noise) + (1 - compute_pixel_shares(g, s, p)) * noise
    risks = (
        compute_error_rate(train),
        compute_error_rate(test),
        np.where(compute_votes(p), 1 - q, q).mean(),
        np.minimum(q, 1 - q).mean(),
    )
    best_p = min(
        range(2, 61), key=lambda p: h.population_risk(compute_votes(p), g, s)
    )  # noise keeps their order
    text = getattr(explorers, name)().compute_caption(p=p, l=l, new_sample=3, **more)
    assert_caption_numbers(
        text,
        p,
        l,
        *[1_000] * (l > 1_000),
        np.sum(sum(count_by_histogram(*train, p)) == 0),
        p * p,
        best_p,
        *[noise] * bool(noise),
        *risks,
        tolerance=1e-4,
    )


def test_label_noise_names_no_best_p_at_rate_one_half():
    assert "the same for every p" in explorers.label_noise().compute_caption(noise=0.5)


def test_experiment_accepts_set_outside_slider_ranges():
    g, s = h.ensalea(30, 0.037, rng=1)
    experiment = explorers.experiment(g, s, 0.037)
    assert (experiment.values["n"], experiment.values["a"]) == (30, 0.037)
    assert f"grid {h.best_risk(h.shares(g, s, 10)):.3f}" in experiment.compute_caption()
