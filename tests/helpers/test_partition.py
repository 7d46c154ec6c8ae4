"""The cubic partition rule."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import helpers as h
from tests.helpers.reference import RECORDS, TABLE, parametrize_table_type


@given(st.data(), st.integers(1, 4), st.sampled_from(["1/10", "1/3", "1/49", "1/4", "7/10", "5/2"]))
def test_partition_rules_match_exact_fractions(data, d, step):
    step = Fraction(step)
    point = st.lists(st.integers(-9, 9).map(lambda k: k * step / 3), min_size=d, max_size=d)
    rows = data.draw(st.lists(st.tuples(point, st.integers(0, 1)), min_size=1, max_size=25))
    x = data.draw(point | st.just(rows[0][0]))
    near = [y for X, y in rows if [u // step for u in X] == [u // step for u in x]]

    sample, query = (np.array([X for X, _ in rows], float), [y for _, y in rows]), np.array([x], float)
    assert h.partition_mean(*sample, float(step))(query) == approx([np.mean(near) if near else 0])
    assert h.partition_vote(*sample, float(step))(query) == [2 * sum(near) > len(near)]
    assert h.partition_vote(*sample, float(step), ties=1)(query) == [2 * sum(near) >= len(near)]


def test_partition_mean_ten_dimensions():
    X, Y = np.random.default_rng(0).normal(size=(1_000, 10)), np.arange(1_000)
    assert np.array_equal(h.partition_mean(X, Y, 0.001)(X), Y)


@parametrize_table_type
def test_partition_mean_matches_columns_by_name(homes):
    rule = h.partition_mean(homes[["sqft", "beds"]], homes["price"], 500)
    expected = TABLE.groupby(TABLE.sqft // 500).price.transform("mean").to_numpy()  # all beds are below 500
    for x in homes[["beds", "sqft"]], homes, TABLE[["beds", "sqft"]], TABLE[["sqft", "beds"]].to_numpy():
        assert rule(x) == approx(expected)
    for one_home in TABLE[["beds", "sqft"]].iloc[3], RECORDS[["beds", "sqft"]][3]:
        assert rule(one_home) == approx(expected[3])
    with pytest.raises(ValueError, match="x must have the columns of X"):
        rule(homes[["sqft", "baths"]])


@pytest.mark.parametrize("training_columns", ["sqft", ["sqft"]])
def test_partition_mean_single_named_column(training_columns):
    rule = h.partition_mean(TABLE[training_columns], TABLE.price, 500)
    expected = rule(TABLE.sqft.to_numpy())
    for x in TABLE.sqft, TABLE, TABLE.sqft.rename(None), TABLE.sqft.rename(index=str):
        assert np.array_equal(rule(x), expected)
    assert rule(TABLE.rename(index=str).iloc[3]) == expected[3]
    for x in TABLE.beds, TABLE[["beds"]], RECORDS[["beds"]]:
        with pytest.raises(ValueError, match="x must have the columns of X"):
            rule(x)
