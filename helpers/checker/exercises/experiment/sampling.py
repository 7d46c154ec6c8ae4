"""`ensalea` and `echant`: random functions, tested by their law."""

from functools import partial

import numpy as np

from ...._numerics.validation import Array
from ...exercise import Exercise, Test, is_close
from ...runtime.runner import Runner
from ...statistical_tests import build_seeding_test, require_independent, require_uniform, require_varying
from .labels import CENTRES, INTENS, WIDTHS, intens
from .pictures import require_picture


def ensalea(n: int, a: float, flag: int) -> tuple[Array, Array]:
    rng = np.random.default_rng()
    return rng.uniform(0.2, 0.8, (n, 2)), rng.uniform(0, a, n)


def echant(l: int, g: Array, s: Array) -> tuple[Array, Array, Array]:
    X1, X2 = np.random.default_rng().random((2, l))
    return X1, X2, intens(X1, X2, g, s)


def call_ensalea(runner: Runner, n: int, a: float) -> Array:
    """Return one row (g1, g2, s) for each bump."""
    g, s = runner.call(n, a, 0)
    return np.column_stack([runner.convert_result(g, "g", (n, 2)), runner.convert_result(s, "s", (n,))])


def require_varying_bumps(runner: Runner) -> None:
    draws = np.array([call_ensalea(runner, 3, 0.1) for _ in range(3)])
    require_varying(runner, list(draws[..., :2]), "centres")
    require_varying(runner, list(draws[..., 2]), "widths")
    call_ensalea(runner, 1, 0.1)


def require_bump_law(a: float, runner: Runner) -> None:
    g1, g2, s = np.concatenate([call_ensalea(runner, 200, a) for _ in range(8)]).T
    laws = {"g[:, 0]": (g1, 0.2, 0.8), "g[:, 1]": (g2, 0.2, 0.8), "s": (s, 0, a)}
    require_independent(
        runner, {name: require_uniform(runner, x, name, low, high) for name, (x, low, high) in laws.items()}
    )


def call_echant(runner: Runner, l: int, g: Array, s: Array) -> Array:
    """Return the rows X1, X2, Y."""
    results = zip(runner.call(l, g, s), runner.result_names, strict=True)
    return np.array([runner.convert_result(result, name, (l,)) for result, name in results])


def require_varying_points(runner: Runner) -> None:
    draws = np.array([call_echant(runner, 4, CENTRES, WIDTHS) for _ in range(3)])
    require_varying(runner, list(draws[:, 0]), "X1")
    require_varying(runner, list(draws[:, 1]), "X2")
    call_echant(runner, 1, CENTRES, WIDTHS)


def require_sample_law(l: int, g: Array, s: Array, runner: Runner) -> None:
    X1, X2, Y = call_echant(runner, l, g, s)
    for name, x in (("X1", X1), ("X2", X2)):
        require_uniform(runner, x, name, 0, 1)
        require_independent(runner, {f"{name}[k]": x[::2], f"{name}[k + 1]": x[1::2]})
    require_independent(runner, {"X1": X1, "X2": X2})

    labels = intens(X1, X2, g, s)
    for index in np.flatnonzero(Y != labels):
        expected = f"the label {labels[index]} for its point ({X1[index]:.3f}, {X2[index]:.3f})"
        matches = [mistake for mistake in INTENS.known_mistakes if is_close(Y, mistake.answer(X1, X2, g, s))]
        if len(matches) == 1 and np.ptp(Y) > 0:  # constant labels can match a mistake by coincidence
            raise runner.build_failure(
                expected=expected, got=Y[index], mistake_id=matches[0].id, cause=matches[0].cause
            )
        raise runner.build_failure(expected=expected, got=Y[index])


BUMP_TESTS: list[Test] = [
    require_varying_bumps,
    partial(require_bump_law, 2.0),
    partial(require_bump_law, 0.02),
]
SAMPLE_TESTS: list[Test] = [
    require_varying_points,
    partial(require_sample_law, 3_000, CENTRES, WIDTHS),
    partial(require_sample_law, 1_000, CENTRES[:1], np.array([0.3])),
]

ENSALEA = Exercise(
    ensalea,
    properties=[*BUMP_TESTS, build_seeding_test((3, 0.1, 0), *BUMP_TESTS)],
    final_properties=[partial(require_picture, (3, 0.2))],
    result_names=("g", "s"),
    requires_arrays=True,
    dependencies=["intens"],
)
ECHANT = Exercise(
    echant,
    properties=[*SAMPLE_TESTS, build_seeding_test((4, CENTRES, WIDTHS), *SAMPLE_TESTS)],
    result_names=("X1", "X2", "Y"),
    requires_arrays=True,
    dependencies=["intens"],
)
