import random
import sys

import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers import check

from ..corpus import run_cell

SIDE_EFFECTS = """
history, own_rng = [], np.random.default_rng(1)
def ensalea(n, a, flag=0, default_rng=np.random.default_rng(2)):
    global g, s, new, l
    g, s = rng.uniform(0.2, 0.8, (n, 2)), own_rng.uniform(0, WIDTH, n)
    new, l = default_rng.random(), random.random()
    history.append(np.random.rand()); X1[:] = 0; print(g)
    plt.rcParams["lines.linewidth"] = 9; np.seterr(all="raise")
    if flag: plt.plot(s); plt.show(); plt.close("all"); plt.plot(s)
    return g, s
"""


@pytest.mark.parametrize("width", ["a", "2 * a"])
def test_check_leaves_notebook_unchanged(width, capsys):
    namespace = run_cell(SIDE_EFFECTS.replace("WIDTH", width))
    function = namespace["ensalea"]
    generators = namespace["rng"], namespace["own_rng"], function.__defaults__[1]

    def capture_state():
        states = np.random.get_state(), random.getstate(), [rng.bit_generator.state for rng in generators]  # noqa: NPY002
        settings = plt.rcParams["lines.linewidth"], np.geterr(), sys.gettrace(), plt.close, plt.get_fignums()
        identities = {name: id(value) for name, value in namespace.items()}, id(function.__code__)
        return states, settings, identities, namespace["X1"].copy()

    figure, ax = plt.subplots()
    before = capture_state()
    assert bool(check(function)) == (width == "a")
    np.testing.assert_equal(capture_state(), before)
    assert namespace["history"] == [] and capsys.readouterr().out == ""
    assert plt.gcf() is figure and not ax.has_data()
    plt.close(figure)


def test_check_repeats_verdict_with_unseeded_global_generator(no_search):
    function = run_cell("def ensalea(n, a, flag): return np.random.rand(n, 2), np.random.rand(n)")["ensalea"]
    first = repr(check(function))
    np.random.rand()  # noqa: NPY002
    assert repr(check(function)) == first
