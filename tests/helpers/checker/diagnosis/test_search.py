"""The search for edits: what it finds, and what it must not do."""

import psutil
import pytest

from helpers import check
from helpers.checker import Exercise
from helpers.checker.diagnosis import causes
from helpers.checker.diagnosis.guards import GUARD_VARIABLE, Guard, compile_guarded

from ..corpus import load_answer, run_cell

pytestmark = pytest.mark.usefixtures("unlimited_diagnosis")

WRONG_M0 = "def m0(eta, eps):\n    return math.ceil(math.log(2 / eta) / (2 + eps**2))"


def check_source(source, name="m0"):
    return check(run_cell(source)[name])


@pytest.mark.parametrize(
    ("source", "line_number"),
    [
        (WRONG_M0, 2),
        (f"@np.vectorize\n{WRONG_M0}", 3),
        (f"import functools\n@functools.cache\n{WRONG_M0}", 4),
        ("\nm0 = lambda η, ε: math.ceil(math.log(2 / η) / (2 + ε**2))", 2),
        (
            'def m0(eta: float, eps=0.1):\n    """Doc\n    string."""\n    print(f"{eta!r}")\n'
            "    return math.ceil(  # comment\n        math.log(2 / eta)\n        / (2 + eps**2)\n    )",
            7,
        ),
        (
            "def scale(eps):\n    return 2 + eps**2\n"
            "def m0(eta, eps):\n    return math.ceil(math.log(2 / eta) / scale(eps))",
            2,
        ),
        (
            "def m0(eta, eps):\n    m = 1\n    while 2 * math.exp(-m * eps**2) > eta and m < 500:\n"
            "        m += 1\n    return m",
            None,
        ),
    ],
)
def test_search_reports_original_line(source, line_number):
    verdict = check_source(source)
    assert [line.lineno for line in verdict.suspect_lines] == ([line_number] if line_number else [])
    assert (f"line {line_number}" in verdict.cause) == bool(line_number)


def test_search_lists_every_line_that_repairs():
    verdict = check_source(
        "def m0(eta, eps):\n    m = math.log(eta / 2) / (2 * eps**2)\n    return math.ceil(m)"
    )
    assert (verdict.mistake_id, [line.lineno for line in verdict.suspect_lines]) == ("edit_ambiguous", [2, 3])


def test_search_reports_nothing_for_mistakes_on_two_lines():
    source = "def mean_counts(l, p, q):\n    plus = l + q / p**2\n    minus = l * (1 + q) / p**2\n"
    source += "    return plus, minus"
    verdict = check_source(source, "mean_counts")
    assert (verdict.cause, verdict.suspect_lines) == ("", ()) and verdict.advice


def test_search_rejects_edit_that_fails_fresh_cases():
    function = run_cell("def cube(x): return 3 * x + 7")["cube"]
    exercise = Exercise(lambda x: x**3 - 5 * x, [(0,)], name="cube")
    assert check(function, exercise).suspect_lines
    exercise = Exercise(
        exercise.reference, exercise.cases, name="cube", generate_case=lambda rng: (rng.random(),)
    )
    assert not check(function, exercise).suspect_lines


def test_search_ignores_failure_that_is_not_repeatable():
    source = "calls = (k for k in range(10**6))\ndef class_size(p):\n"
    source += "    return 2 ** (p * p) + (next(calls) % 50 == 0)"
    verdict = check_source(source, "class_size")
    assert not verdict and verdict.suspect_lines == ()


def test_search_stops_at_deadline(monkeypatch):
    monkeypatch.setattr(causes, "DIAGNOSIS_SECONDS", 0)
    assert check_source(WRONG_M0).cause == ""


def test_search_needs_source():
    namespace = run_cell("")
    exec(WRONG_M0, namespace)
    verdict = check(namespace["m0"])
    assert verdict.cause == "" and verdict.reproduction


def test_search_does_not_blame_line_for_missing_import():
    verdict = check_source("del np\ndef best_risk(q):\n    return np.minimum(q, 1 - q).mean()", "best_risk")
    assert (verdict.mistake_id, verdict.suspect_lines) == ("undefined_name", ())


@pytest.mark.parametrize("deletion", ["os.remove(path)", "delete(path)", "path.unlink()"])
def test_search_skips_code_with_side_effects(deletion, tmp_path):
    path = tmp_path / "notes.txt"
    path.touch()
    source = WRONG_M0.replace("    return", f"    if eta > 1: {deletion}\n    return")
    namespace = run_cell(f"import os\nfrom os import remove as delete\n{source}")
    namespace["path"] = path if "unlink" in deletion else str(path)
    assert check(namespace["m0"]).suspect_lines == () and path.exists()


def test_search_clears_cached_results_of_edits():
    function = run_cell(f"import functools\n@functools.cache\n{WRONG_M0}")["m0"]
    check(function)
    assert function(0.1, 0.1) == function.__wrapped__(0.1, 0.1)


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_DATA"), reason="Linux only")
def test_search_restores_memory_limit():
    before = psutil.Process().rlimit(psutil.RLIMIT_DATA)
    assert check(load_answer("best_risk", old="1 - q", new="1 + q")).suspect_lines
    assert psutil.Process().rlimit(psutil.RLIMIT_DATA) == before


@pytest.mark.parametrize(
    "line",
    [
        "rows.append(rows)",
        "(rows).append((rows))",
        "rows[0] = rows",
        "rows[0].append(rows)",
        "rows += [rows]",
        "rows *= 10 ** 5 + 1",
        "x = 3 ** 100000",
        "x = 3000 ** 3",
    ],
)
def test_compile_guarded_rejects_explosive_statement(line):
    code = compile_guarded(f"def edited():\n    rows = [[]]\n    {line}")
    with pytest.raises(OverflowError):
        eval(code, {GUARD_VARIABLE: Guard()})
