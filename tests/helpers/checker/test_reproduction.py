"""Arguments beyond those of the course's exercises, which test_exercises.py covers."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra import numpy as numpy_strategies

from helpers import costs
from helpers.checker.reproduction import build_reproduction
from helpers.checker.verdict import Call

from .corpus import run_cell

SLOPE = 3


def paste_argument(value):
    """Return what the reproduction passes for `value`, in a notebook with no imports."""
    received = []
    run_cell(build_reproduction("answer", Call({"x": value}, {})), {"answer": received.append})
    return received[0]


def build_line(intercept):
    def line(x: float, scale=2) -> float:
        height = SLOPE * np.abs(x)
        return scale * height + intercept

    return line


@given(
    numpy_strategies.arrays(
        numpy_strategies.from_dtype(np.dtype(bool)).map(lambda wide: "float64" if wide else "float32")
        | numpy_strategies.integer_dtypes(endianness="=")
        | numpy_strategies.boolean_dtypes(),
        numpy_strategies.array_shapes(min_dims=0, min_side=0),
    )
)
def test_build_reproduction_round_trips_array(array):
    np.testing.assert_array_equal(paste_argument(array), array, strict=True)


@pytest.mark.parametrize(
    "value",
    [
        (1,),
        {(0, 1.5): [None, "it's"]},
        range(2, 9, 3),
        -np.inf,
        np.float32(0.1),
        Fraction(1, 3),
        costs.quadratic,
        np.sin,
    ],
)
def test_build_reproduction_round_trips_value(value):
    pasted = paste_argument(value)
    assert pasted == value and type(pasted) is type(value)


@pytest.mark.parametrize("function", [build_line(0.5), lambda x: SLOPE * np.sin(x)])
def test_build_reproduction_includes_free_variables(function):
    assert paste_argument(function)(-1.5) == function(-1.5)


@pytest.mark.parametrize("draw_count", [0, 3])
@pytest.mark.parametrize("bit_generator", [np.random.PCG64, np.random.MT19937])
def test_build_reproduction_keeps_generator_state(bit_generator, draw_count):
    rng = np.random.Generator(bit_generator(5))
    rng.random(draw_count)
    assert paste_argument(rng).random() == rng.random()


def test_build_reproduction_is_empty_for_unwritable_argument():
    assert build_reproduction("answer", Call({"x": (k for k in range(3))}, {})) == ""
