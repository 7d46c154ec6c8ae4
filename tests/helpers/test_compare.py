"""The notebooks' numeric assertions."""

import numpy as np
import pytest

import helpers as h
from tests.helpers.reference import RECORDS


@pytest.mark.parametrize(
    "call",
    [
        lambda: h.assert_equal("same mean, other order", a=range(20), b=range(19, -1, -1)),
        lambda: h.assert_at_most("one entry", a=[0, 2], b=[5, 1]),
        lambda: h.assert_mean("six standard errors", 0.06, np.resize([-1, 1], 10_000)),
        lambda: h.assert_mean("an event that never came", 0.1, np.zeros(1_000, bool)),
    ],
)
def test_assertions_fail_on_false_claim(call):
    with pytest.raises(AssertionError):
        call()


def test_assertions_use_relative_tolerance():
    price = RECORDS["price"].astype(float)
    routes = {"direct": price.var(), "moments": np.mean(price**2) - price.mean() ** 2}
    h.assert_equal("variance", **routes)
    h.assert_at_most("variance", first=routes["direct"] + 1e-4, second=routes["moments"])
    h.assert_mean("a constant", 1e11 / 3, np.full(1_000, 1e11 / 3))
    with pytest.raises(AssertionError, match=r"a 17180000000 \| b 17180001000"):
        h.assert_equal("large", a=1.718e10, b=1.7180001e10)
    with pytest.raises(AssertionError, match=r"1 of 2 case.* a 1e-10 \| b 5e-10"):
        h.assert_equal("small", a=[1e10, 1e-10], b=[1e10, 5e-10])
