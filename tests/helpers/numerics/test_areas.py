"""The shares of the cells, against closed forms, quadrature, polygon clipping and pixel counts."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

import helpers as h
from helpers._numerics import areas, contour

RADIUS_PER_WIDTH = math.sqrt(2 * math.log(2))
round_values = st.integers(0, 20).map(lambda k: k / 20)
grid_sizes = st.sampled_from([1, 2, 4, 5, 10, 20]) | st.integers(1, 12)


@pytest.mark.parametrize("p", [1, 7, 60, 1000])
def test_population_risk_single_bump_matches_disc_area(p):
    assert h.population_risk(np.zeros((p, p)), [0.5, 0.5], 0.2) == approx(0.174207, abs=1e-5)


def test_shares_lattice_of_small_discs():
    g = (15 * np.array(list(product(range(31), repeat=2))) + 20) / 512
    assert h.shares(g, np.full(961, 0.002), 1).item() == approx(961 * np.pi * 4e-6 * 2 * np.log(2), abs=1e-4)


@pytest.mark.parametrize("s", [0.06, 0.0600166, 0.06004])
def test_population_risk_straight_bar(s):
    # Close bumps in a row add up to a ridge of height s·√(2π)/spacing.
    g = [[0.5, y] for y in np.linspace(-0.3, 1.3, 33)]
    width = 2 * s * np.sqrt(2 * np.log(2 * s * np.sqrt(2 * np.pi) / 0.05))
    assert h.population_risk([[0]], g, [s] * 33) == approx(width, abs=1e-5)


def test_shares_subpixel_bumps():
    g = np.array(list(product(np.linspace(0.11, 0.9, 30), repeat=2)))
    assert h.shares(g, np.full(900, 5e-4), 1).item() == approx(900 * np.pi * 25e-8 * 2 * np.log(2), abs=2e-5)


@given(st.integers(1, 12), st.floats(0.01, 0.6), st.integers(0, 999), st.integers(1, 9))
def test_shares_random_set_matches_pixel_count(n, a, seed, p):
    g, s = h.ensalea(n, a, rng=seed)
    x = (np.arange(40 * p) + 0.5) / (40 * p)
    counted = (h.intens(x[:, None], x[None, :], g, s) == 1).reshape(p, 40, p, 40).mean(axis=(1, 3))
    q, finer = h.shares_by_p(g, s, [p, 3 * p])
    assert q == approx(counted, abs=1 / 40)  # one row of pixels
    assert finer.reshape(p, 3, p, 3).mean(axis=(1, 3)) == approx(q, abs=1e-7)


def test_shares_ring_full_and_empty_sets():
    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    ring = h.shares(0.5 + 0.33 * np.column_stack([np.cos(angles), np.sin(angles)]), [0.06] * 20, 21)
    assert (ring[10, 10], ring[10, 3], ring[0, 0]) == (0, 1, 0)
    assert h.shares([0.5, 0.5], 50, 3).tolist() == [[1] * 3] * 3
    assert h.shares([9, 9], 0.1, 3).tolist() == [[0] * 3] * 3


def integrate_disc_shares(centre, radius, p):
    """Integrate the length of the disc's vertical chords within each cell, by the midpoint rule."""
    x = (np.arange(40_000 // p * p) + 0.5) / (40_000 // p * p)
    half_chord = np.sqrt(np.maximum(radius**2 - (x - centre[0]) ** 2, 0))[:, None]
    heights = np.clip(np.arange(p + 1) / p, centre[1] - half_chord, centre[1] + half_chord)
    return p * np.diff(heights).reshape(p, -1, p).mean(axis=1)


def clip_polygon_area(vertices, bounds):
    """Clip a polygon to a box by Sutherland and Hodgman's method in exact arithmetic. Return its area."""
    for axis, sign, limit in bounds:
        clipped = []
        for a, b in zip(vertices, vertices[1:] + vertices[:1], strict=True):
            depth_a, depth_b = sign * (a[axis] - limit), sign * (b[axis] - limit)
            if depth_a >= 0:
                clipped.append(a)
            if depth_a * depth_b < 0:
                clipped.append(
                    [u + (v - u) * depth_a / (depth_a - depth_b) for u, v in zip(a, b, strict=True)]
                )
        vertices = clipped
    sides = zip(vertices, vertices[1:] + vertices[:1], strict=True)
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in sides) / 2


def test_population_risk_disc_tangent_to_grid_lines():
    risk = h.population_risk([[1, 0], [0, 0]], [[0.3, 0.3]], [0.2 / RADIUS_PER_WIDTH])
    assert risk == approx(1 / 4 - 0.04 * math.pi, abs=1e-5)


@settings(max_examples=200)
@given(st.tuples(round_values, round_values), round_values.filter(bool) | st.floats(0.01, 1), grid_sizes)
@example((0.5, 0.5), 0.3, 5)  # tangent to four lines
@example((0.5, 0.5), 0.5, 10)  # tangent to the border, and through the corners (0.8, 0.9) and (0.9, 0.8)
@example((0, 0), 1, 5)
@example((0.5, -40), 40.4, 5)
def test_shares_disc_matches_quadrature(centre, radius, p):
    errors = h.shares(centre, radius / RADIUS_PER_WIDTH, p) - integrate_disc_shares(centre, radius, p)
    assert abs(errors).mean() < 2e-5  # this bounds the error of the risk of every B


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), min_size=3, max_size=3),
    st.lists(st.integers(0, 10), min_size=4, max_size=4),
    st.lists(st.sampled_from([1, 2, 3, 4, 5, 10]), min_size=1, max_size=3),
)
def test_flat_shares_polygons_on_grid_lines_match_clipping(corners, rectangle, ps):
    """A triangle in the lower half and a rectangle in the upper half, with vertices on round coordinates."""
    left, right = sorted(Fraction(k, 10) for k in rectangle[:2])
    bottom, top = sorted(Fraction(10 + k, 20) for k in rectangle[2:])
    triangle = [(Fraction(i, 20), Fraction(j, 40)) for i, j in corners]
    if clip_polygon_area(triangle, []) < 0:
        triangle.reverse()
    polygons = [triangle, [(left, bottom), (right, bottom), (right, top), (left, top)]]
    vertices = np.array([vertex for polygon in polygons for vertex in [*polygon, polygon[0]]], float)
    codes = np.array([1, 2, 2, 79, 1, 2, 2, 2, 79])

    expected = []
    for p in ps:
        for i, j in product(range(p), repeat=2):
            box = [
                (axis, 1 - 2 * far, Fraction(k + far, p)) for axis, k in enumerate((i, j)) for far in (0, 1)
            ]
            expected.append(float(p * p * sum(clip_polygon_area(polygon, box) for polygon in polygons)))
    assert areas.compute_flat_shares((vertices, codes), ps) == approx(expected, abs=1e-7)


@given(st.lists(st.tuples(round_values, round_values, round_values.filter(bool)), min_size=1, max_size=5))
def test_evaluate_bumps_on_grid_matches_formula(bumps):
    x, table = np.arange(6) / 5, np.array(bumps)
    expected = [
        [sum(math.exp(-((u - g1) ** 2 + (v - g2) ** 2) / (2 * s * s)) for g1, g2, s in bumps) for v in x]
        for u in x
    ]
    assert areas.evaluate_bumps_on_grid(x, table[:, :2], table[:, 2]) == approx(np.array(expected))


@settings(max_examples=200)
@given(st.lists(st.sampled_from([0, 0.25, 0.5, 0.75, 1]), min_size=25, max_size=25))
def test_trace_contour_encloses_exactly_the_nodes_above_level(values):
    """Values equal to the level, saddles, holes and the border all occur on so small a grid."""
    x, f = np.arange(5) / 4, np.reshape(values, (5, 5))
    vertices, codes = contour.trace_contour(x, f, 0.5)
    nodes = np.add.outer(x, 1j * x) * (1 - 2e-3) + 1e-3 * (1 + 1j)  # moved off the border
    offsets = vertices @ [1, 1j] - nodes[..., None]
    angles = np.angle(offsets[..., 1:] * offsets[..., :-1].conj()) * (codes[1:] != contour.MOVETO)
    winding_numbers = np.rint(angles.sum(axis=-1) / (2 * np.pi))
    assert np.array_equal(winding_numbers[f != 0.5], f[f != 0.5] > 0.5)
