"""Time the sweep over p against histogram libraries, the sheet's functions, and the imports."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import count

import boost_histogram
import fast_histogram
import numpy as np

import helpers
from helpers._numerics.validation import Array, Sample
from helpers._numerics.voting import compute_votes

from .timing import print_header, print_row, time_interleaved

G, S = helpers.example_set()
PS, UNIT_SQUARE = range(2, 61), [[0, 1], [0, 1]]


def _fill_boost_histogram(x1: Array, x2: Array, y: Array, p: int) -> Array:
    axis = boost_histogram.axis.Regular(p, 0, 1, underflow=False, overflow=False)
    return boost_histogram.Histogram(axis, axis).fill(x1, x2, weight=y).values()


# Each baseline gets the shortcut of `risk_curves`: one histogram for each sample, weighted by the label.
BASELINES: dict[str, Callable[..., Array]] = {
    "np.histogram2d": lambda x1, x2, y, p: np.histogram2d(x1, x2, p, UNIT_SQUARE, weights=y)[0],
    "fast-histogram": lambda x1, x2, y, p: fast_histogram.histogram2d(x1, x2, p, UNIT_SQUARE, weights=y),
    "boost-histogram": _fill_boost_histogram,
}


def _compute_baseline_curves(histogram: Callable[..., Array], *samples: Sample) -> Array:
    weighted = [(x1, x2, y.astype(float)) for x1, x2, y in samples]
    positive_counts, sizes = np.array([(np.sum(y > 0), len(y)) for _, _, y in samples]).T
    error_counts = []
    for p in PS:
        label_sums = [histogram(*sample, p) for sample in weighted]
        votes = compute_votes(label_sums[0])
        error_counts.append(positive_counts - [sums[votes].sum() for sums in label_sums])
    return (np.array(error_counts) / sizes).T


def run_sweep_benchmark() -> None:
    print_header("l", "`risk_curves`", *BASELINES)
    for l in 100, 10_000, 1_000_000:
        samples = helpers.echant(l, G, S, rng=1), helpers.echant(4612, G, S, rng=2)
        sweep = partial(helpers.risk_curves, *samples, PS)
        baselines = [partial(_compute_baseline_curves, function, *samples) for function in BASELINES.values()]
        for baseline in baselines:
            np.testing.assert_allclose(baseline(), sweep())
        sweep_ms, *baseline_ms = time_interleaved(sweep, *baselines)
        print_row(f"{l:,}", f"{sweep_ms:.1f} ms", *(f"{x:.1f} ms ({x / sweep_ms:.1f}×)" for x in baseline_ms))


def run_function_benchmark() -> None:
    q = helpers.shares(G, S, 60)
    widths = (S + k * 1e-9 for k in count(1))  # a new set at each call, or its outline would be cached
    print_header("Call, with p = 60", "l = 10,000", "l = 1,000,000")
    calls: dict[str, Callable[[Sample], object]] = {
        "`echant`": lambda train: helpers.echant(len(train[0]), G, S),
        "`estens`": lambda train: helpers.estens(*train, 60),
        "`population_risk`, whatever l": lambda _: helpers.population_risk(np.eye(60), G, next(widths)),
        "`mean_risks`": lambda train: helpers.mean_risks(q, len(train[0])),
    }
    samples = [helpers.echant(l, G, S, rng=1) for l in (10_000, 1_000_000)]
    for name, call in calls.items():
        durations = time_interleaved(*(partial(call, train) for train in samples))
        print_row(name, *(f"{x:.1f} ms" for x in durations))

    print_header("In a fresh Python", "Time")
    for statement in "import helpers", "from helpers import explorers":
        script = f"import time; t = time.perf_counter(); {statement}; print(time.perf_counter() - t)"
        seconds = [float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(5)]
        print_row(f"`{statement}`", f"{1000 * np.median(seconds):.0f} ms")
