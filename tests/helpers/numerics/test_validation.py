"""Input as users write it gives the right value, or an error that names the cause."""

import math

import numpy as np
import pandas as pd
import pytest

import helpers as h
from helpers import bounds, costs, laws
from tests.helpers.reference import parametrize_table_type


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: h.partition_vote([0.1], [-1], 1), "Y must hold only 0 and 1"),
        (lambda: h.partition_mean([0.1], [1], 0), "h must be positive"),
        (lambda: h.partition_mean([1], [1], 1e-30), "h = 1e-30 is too small"),
        (lambda: h.partition_mean([0.1, 0.2], [1], 1), "X must have one row for each label"),
        (lambda: h.partition_mean([[0, 0]], [1], 1)([1, 2, 3]), "x must have 2 coordinates"),
        (lambda: laws.finite_law([0.5, 0.6], [0, 1]), "weights must add up to 1"),
        (lambda: costs.asymmetric(0, 0), r"w0 \+ w1 must be positive"),
        (lambda: h.flip_labels([0, 1], 0.1), "Y must hold the labels"),
    ],
)
def test_partition_and_laws_reject_invalid_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@parametrize_table_type
def test_single_column_table_equals_column(homes):
    assert costs.quadratic(homes["price"], homes[["price"]]).tolist() == [0] * 932
    h.assert_equal("one column", flat=homes["price"], table=homes[["price"]])
    rule = h.partition_mean(homes[["sqft"]], homes[["price"]], 500)
    assert np.array_equal(rule(homes["sqft"]), rule(homes[["sqft"]]))


@pytest.mark.parametrize(
    "call",
    [
        costs.quadratic,
        costs.asymmetric(1, 2),
        lambda x, y: h.partition_mean(x, y, 0.5),
        lambda x, y: h.partition_vote(x.to_frame(), y, 0.5),
        lambda x, y: h.estens(x, x, 2 * y - 1, 2),
        lambda x, y: h.risk_curves((x, y, [1, 1]), (x, x, [1, 1]), [2]),
        lambda x, y: h.intens(x, y, *h.example_set()),
        lambda x, y: h.shares(pd.concat([x, x], axis=1), y + 1, 2),
        lambda x, y: h.assert_equal("", first=x, second=y),
        lambda x, y: bounds.miss_probability(x + 1, y, 0.1),
        laws.finite_law,
    ],
)
def test_different_pandas_indexes_raise(call):
    column = pd.Series([0, 1])
    with pytest.raises(ValueError, match="different pandas indexes"):
        call(column, column[::-1])


@pytest.mark.parametrize("call", [costs.absolute, lambda x, y: h.intens(x, y, *h.example_set())])
def test_column_against_flat_array_raises(call):
    x = np.linspace(0, 1, 5)
    with pytest.raises(ValueError, match="flatten the column"):
        call(x, x[:, None])
    assert call(x[None, :], x[:, None]).shape == (5, 5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: laws.BinaryLaw(math.sin).sample(3), "eta must work on a whole array"),
        (lambda: laws.BinaryLaw([0.1, 0.2, 0.3]).sample(3), "eta must be a function"),
        (lambda: laws.BinaryLaw(1.5).sample(3), r"eta\(x\) must lie in \[0, 1\]"),
        (lambda: laws.LINE.risk(lambda x: x[:5]), "f must be a function that gives one value"),
        (lambda: h.shares_by_p(*h.example_set(), range(1, 1001)), "cells in the grids of ps .* the limit"),
    ],
)
def test_function_arguments_reject_invalid_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("shapes", [((3, 1), (2,)), ((2,), (3, 1)), ((3, 1, 1), (3,)), ((4, 3, 1), (4, 3))])
def test_implicit_outer_product_raises(shapes):
    with pytest.raises(ValueError, match="prediction and truth"):
        costs.quadratic(*map(np.zeros, shapes))


def test_parameters_of_different_lengths_form_a_table():
    assert bounds.miss_probability([[10], [20]], [0.1, 0.2, 0.3], 0.1).shape == (2, 3)
    assert h.intens([[0.1], [0.2]], [0.1, 0.2, 0.3], *h.example_set()).shape == (2, 3)
