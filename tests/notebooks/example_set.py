"""The set of notebook 06, with batched samples and exhaustive lists of classifiers."""

from itertools import product

import numpy as np

import helpers

BUMPS = helpers.example_set()
GRID_SIZES = range(2, 61)


def list_classifiers(p):
    """Return all of F_p, with shape (2 ** p², p, p)."""
    return np.array(list(product([0, 1], repeat=p * p))).reshape(-1, p, p)


def draw_samples(sample_count, l, seed=0):
    """Return X1, X2 and Y, with one sample of `l` points in each row."""
    return [column.reshape(sample_count, l) for column in helpers.echant(sample_count * l, *BUMPS, rng=seed)]


def compute_error_rates(B, X1, X2, Y):
    """Return the error rate of each classifier in `B` on each sample."""
    p = B.shape[-1]
    return np.mean(B[..., (X1 * p).astype(int), (X2 * p).astype(int)] != (Y == 1), axis=-1)
