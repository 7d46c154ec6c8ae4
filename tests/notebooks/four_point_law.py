"""The four-point law of notebooks 01 to 05, and risks computed from their definition."""

from itertools import product

import numpy as np

from helpers import costs, laws

PROBABILITIES, ETA = np.array([0.1, 0.2, 0.3, 0.4]), np.array([0.1, 0.4, 0.5, 0.8])
FOUR_POINT_LAW = laws.finite_law(PROBABILITIES, ETA)
CLASSIFIERS = np.array(list(product([0, 1], repeat=4)))


def compute_risks(predictors, cost=costs.zero_one, law=FOUR_POINT_LAW):
    """Return the risk of each predictor. The last axis of `predictors` holds its values at x = 0, 1, …"""
    values = np.asarray(predictors)
    return sum(probability * cost(values[..., x], y) for (x, y), probability in law.items())
