import pytest

from helpers.checker.runtime.introspection import find_globals, find_unused_parameters

from ..corpus import run_cell


@pytest.mark.parametrize(
    ("body", "unused"),
    [
        ("return x + y", []),
        ("z = 1; return x * y * z", []),  # Python fuses a store and a load into one instruction
        ("return [x for _ in range(3)]", ["y"]),
        ("return lambda: y", ["x"]),
        ("x = 1; return x + y", ["x"]),
        ("x = x + 1; y += 1; return 0", []),
        ("x[0] = 1; y.size = x; return 0", []),
        ("z = [0]; z[x] = 1; return x + y", []),
    ],
)
def test_find_unused_parameters(body, unused):
    assert find_unused_parameters(run_cell(f"def answer(x, y): {body}")["answer"]) == unused


def test_find_globals_follows_helpers_and_ignores_attributes():
    namespace = run_cell("def helper(): return lambda: m\ndef answer(x, l): return helper()() + x.g + l + n")
    assert find_globals(namespace["answer"]).keys() == {"helper", "m", "n"}
