"""Shrinking, crashes and global variables. test_exercises.py checks the mistake_id of each wrong answer."""

import pytest

from helpers import check

from ..corpus import RIGHT, load_answer, run_cell

pytestmark = pytest.mark.usefixtures("no_search")


def test_check_shrinks_failing_input():
    verdict = check(load_answer("intens", old=".sum(axis=-1)", new=".max(axis=-1)"))
    assert (len(verdict.arguments["X1"]), len(verdict.arguments["s"])) == (1, 2)
    assert (verdict.expected, verdict.got) == ([1], [-1])


def test_check_locates_crash_in_helper():
    verdict = check(load_answer("estens", old="(x * p)", new="(x * q)"))
    assert isinstance(verdict.error, NameError)
    assert "x * q" in verdict.line.line and verdict.line.name == "cell"


def test_check_names_global_and_its_replacement():
    verdict = check(load_answer("testens", old="len(B)", new="p"))
    assert verdict.reads == ("p",) and "p in place of len(B)" in verdict.cause


def test_check_calls_broken_estens_once_for_testens():
    calls = []
    namespace = run_cell(RIGHT["testens", "arrays"].replace("!= labels", "== labels"))
    namespace["estens"] = lambda *arguments: calls.append(arguments)
    assert check(namespace["testens"]).mistake_id == "accuracy"
    assert len(calls) == 1


def test_check_gives_testens_dtype_of_students_votes():
    assert check(load_answer("testens", old="2 * B[cell(U", new="2 - 2 * ~B[cell(U"))


@pytest.mark.parametrize(
    ("line", "mistake_id"),
    [
        ("if u > 0: pass", "array_as_condition"),
        ("while u: pass", "array_as_condition"),
        ("u > 0 and delta", "array_as_condition"),
        ("not u", "array_as_condition"),
        ("[x for x in u if u > 0]", "array_as_condition"),
        ("if u + np.ones(3) > 0: pass", ""),  # a ValueError too, but from the shapes
        ("delta /= len(u) - 2; u = 1 / 0.0", "division_by_zero"),
        ("u = u ^ 2", "xor_as_power"),
        ("huber(u, delta)", "infinite_recursion"),
        ("math.exp(None)", ""),
    ],
)
def test_check_explains_exception_from_operands(line, mistake_id):
    verdict = check(run_cell(f"def huber(u, delta):\n    u = np.array([1.0, 2.0])\n    {line}")["huber"])
    assert verdict.error and verdict.mistake_id == mistake_id
