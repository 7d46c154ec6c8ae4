"""The set A under the sliders n and a."""

import ast

import numpy as np
import pytest

import helpers as h
from helpers import explorers
from helpers.explorers.engine import ExplorerView

from .support import (
    G,
    assert_caption_numbers,
    compute_pixel_shares,
    get_input,
)


@pytest.mark.parametrize("values", [{}, {"n": 1, "a": 0.01}, {"n": 12, "a": 0.17, "new_set": 5}])
def test_bumps_caption_gives_area_and_pasteable_set(values):
    picker = explorers.bumps()
    picker.values |= values
    summary, line = picker.compute_caption(**values).splitlines()
    g, s, a = ast.literal_eval(line.removeprefix("g, s, a = "))
    chosen = picker.chosen()
    assert_caption_numbers(summary, len(s), a, compute_pixel_shares(*chosen[:2], 1).item(), tolerance=1e-4)
    np.testing.assert_allclose(g, chosen[0], atol=5e-4)
    np.testing.assert_allclose(s, chosen[1], rtol=5e-3)
    np.testing.assert_equal(explorers.bumps(g, s, a).chosen(), (g, s, chosen[2]))
    assert f"grid {h.best_risk(h.shares(g, s, 10)):.3f}" in explorers.experiment(g, s, a).compute_caption()


def test_chosen_follows_last_changed_view():
    picker = explorers.bumps()
    first, second = ExplorerView(picker), ExplorerView(picker)
    get_input(first, "n").value = 9
    assert len(picker.chosen()[1]) == 9
    get_input(second, "a").value = 0.2
    assert "n = 9, a = 0.3:" in first.caption.value and "n = 4, a = 0.2:" in second.caption.value
    assert (len(picker.chosen()[1]), picker.chosen()[2]) == (4, 0.2)


def test_bumps_n_appends_bump_and_a_scales_widths(bumps):
    picker = explorers.bumps(*bumps)
    np.testing.assert_equal(picker.chosen(), (*bumps, 0.3))
    view = ExplorerView(picker)
    get_input(view, "n").value, get_input(view, "a").value = 5, 0.6
    g, s, _ = picker.chosen()
    np.testing.assert_allclose(np.column_stack([g, s / 2])[:4], np.column_stack(bumps))
    view.inputs["new_set"].click()
    assert not np.allclose(picker.chosen()[0][:4], bumps[0])


def test_bumps_rejects_g_without_s():
    with pytest.raises(ValueError, match="s is missing"):
        explorers.bumps(G)
