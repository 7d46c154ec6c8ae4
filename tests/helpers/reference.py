"""Loops that follow the sheet word for word, and inputs that several test modules share."""

import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import strategies as st

import helpers as h

RECORDS = h.load_homes()
TABLE = pd.DataFrame(RECORDS)
parametrize_table_type = pytest.mark.parametrize("homes", [RECORDS, TABLE], ids=["records", "pandas"])

edge_coordinates = st.integers(1, 60).flatmap(lambda p: st.integers(0, p).map(lambda k: k / p))
coordinates = st.floats(0, 1) | edge_coordinates | edge_coordinates.map(lambda x: math.nextafter(x, 0))
sample_rows = st.lists(st.tuples(coordinates, coordinates, st.sampled_from([-1, 1])), min_size=1, max_size=30)


def find_cell(x1, x2, p):
    return tuple(sum(k / p <= x for k in range(1, p)) for x in (x1, x2))


def fit_votes(rows, p, positive_ties=True):
    label_sums = np.zeros((p, p))
    for x1, x2, y in rows:
        label_sums[find_cell(x1, x2, p)] += y
    return label_sums >= 0 if positive_ties else label_sums > 0


def compute_error_rate(B, rows):
    return np.mean([B[find_cell(x1, x2, len(B))] != (y == 1) for x1, x2, y in rows])
