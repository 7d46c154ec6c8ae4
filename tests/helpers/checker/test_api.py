"""`check` and `check_number`: names, dependencies, borrowed answers, and a real kernel."""

import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

import helpers
from helpers import check, check_number
from helpers.checker import Status

from .corpus import RIGHT, SETUP_CELL, load_answer, run_cell

LABELS_LINE = "return np.where(f > 0.5, 1, -1)"


def test_import_helpers_defers_checker_modules():
    source = "import sys, helpers; print(*sorted(name for name in sys.modules if 'helpers.checker' in name))"
    output = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, check=True).stdout
    assert output.split() == ["helpers.checker", "helpers.checker.api"]


def test_check_suggests_closest_name():
    verdict = check(run_cell("def enslea(n, a, flag): pass")["enslea"])
    assert verdict.status is Status.UNKNOWN and "ensalea" in verdict.advice
    assert check_number("M0", 3).status is Status.UNKNOWN


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: check(helpers.m0(0.1, 0.1)), "function itself"),
        (lambda: check(max), "def or lambda"),
        (lambda: check(lambda: 0, "m0"), "must be an Exercise"),
        (lambda: check_number(12, "m0"), "name must come first"),
    ],
)
def test_check_rejects_wrong_argument_type(call, message):
    with pytest.raises(TypeError, match=message):
        call()


def test_check_finds_lambda_by_variable_name():
    verdict = check(run_cell("class_size = lambda p: 2 ** p")["class_size"])
    assert (verdict.mistake_id, verdict.reproduction) == ("p_cells", "class_size(2)")


@pytest.mark.parametrize("name", ["ensalea", "echant", "testens", "grid_curves"])
@pytest.mark.parametrize(
    ("new", "status"),
    [("return np.where(f > 0.5, -1, 1)", Status.WAITING), ("raise NotImplementedError", Status.UNWRITTEN)],
)
def test_check_blames_dependency(name, new, status):
    source = (
        RIGHT[name, "arrays"]
        .replace(LABELS_LINE, new)
        .replace("plt.scatter(*g.T)", "plt.plot(intens(*g.T, g, s))")
    )
    verdict = check(run_cell(source)[name])
    assert (verdict.status, verdict.needs, verdict.cause) == (status, "intens", "")


def test_check_blames_flat_intens_for_picture_on_meshgrid():
    source = RIGHT["ensalea", "seeded"].replace("f = 0", "f = np.zeros(len(X1))")
    source = source.replace(
        "drawing.show_set(g, s)", "plt.imshow(intens(*np.meshgrid([0, 1], [0, 1]), g, s))"
    )
    verdict = check(run_cell(source)["ensalea"])
    assert (verdict.status, verdict.needs) == (Status.WAITING, "intens")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("intens", "from helpers import intens"),
        ("intens", "def intens(X1, X2, g, s): return helpers.intens(X1, X2, g, s)"),
        ("intens", "other = helpers.intens\nintens = lambda *arguments: 1 * other(*arguments)"),
        ("ensalea", "def ensalea(n, a, flag=0): return getattr(helpers, 'ens' + 'alea')(n, a, flag)"),
        ("testens", "def testens(B, m, g, s): return helpers.testens(B, m, g, s)"),
        ("huber", "huber = costs.huber"),
        ("huber", "def huber(u, delta): return costs.huber(delta)(u, 0)"),
        ("best_risk", "def best_risk(q): return helpers.best_risk(q)"),
        ("m0", "def m0(eta, eps): return helpers.bounds.m0(eta, eps)"),
        ("cell_mean", "def cell_mean(X, Y, h, x): return helpers.partition_mean(X, Y, h)(x)"),
    ],
)
def test_check_detects_package_function(name, source):
    verdict = check(run_cell(source)[name])
    assert (bool(verdict), verdict.status, verdict.mistake_id) == (
        False,
        Status.BORROWED,
        "borrowed_package_function",
    )


@pytest.mark.parametrize(
    "source",
    [
        "m0 = notebook_06.m0",
        "def m0(eta, eps): return notebook_06.m0(eta, eps)",
        "def m0(eta, eps): return math.ceil(notebook_06.compute_size(eta, eps))",
    ],
)
def test_check_detects_reference_solution(source):
    verdict = check(run_cell(f"from helpers.checker.exercises import notebook_06\n{source}")["m0"])
    assert (verdict.status, verdict.mistake_id) == (Status.BORROWED, "borrowed_reference")


@pytest.mark.parametrize(
    "intens", ["from helpers import intens", "def intens(*x): return helpers.intens(*x)"]
)
def test_check_allows_other_package_functions(intens):
    assert check(run_cell(RIGHT["echant", "arrays"] + intens)["echant"])


def test_check_without_diagnosis_keeps_status():
    verdict = check(load_answer("m0", old="np.ceil", new="np.floor"), diagnose=False)
    assert (verdict.status, verdict.cause, verdict.reproduction) == (Status.WRONG, "", "m0(0.5, 0.5)")


@pytest.mark.slow
def test_check_in_kernel():
    cells = [
        SETUP_CELL + RIGHT["estens", "seeded"] + "from helpers import check",
        "check(estens)",
        "def ensalea(n, a, flag):\n    if flag: plt.plot([1]); plt.show()\n"
        "    return rng.uniform(0.2, 0.8, (n, 2)), rng.uniform(0, a, n)\ncheck(ensalea)",
        "plt.plot(s);",
        "from time import sleep\ndef m0(eta, eps):\n    sleep(1000)\ncheck(m0)",
        "def m0(eta, eps):\n    return input()\ncheck(m0)",
        "def huber(u, delta):\n    print('size', len(u))\n    return max(u, np.ones(2))\ncheck(huber)",
        "from helpers.checker.diagnosis import causes\ncauses.DIAGNOSIS_SECONDS = 600\n"
        "def best_risk(q):\n    return np.mean(np.minimum(q, 1 + q))\ncheck(best_risk)",
        "len(g)",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    NotebookClient(notebook, timeout=300).execute()
    [estens], [ensalea], [plot], *failures, [bump_count] = (cell.outputs for cell in notebook.cells[1:])
    assert estens.data["text/plain"] == "✓ estens: passes every check"
    assert estens.metadata["verdict"] == {
        "name": "estens",
        "status": "RIGHT",
        "kind": "function",
        "mistake_id": "",
    }
    assert ensalea.data["text/plain"] == "✓ ensalea: passes every check"
    assert "image/png" in plot.data
    mistake_ids = [output.metadata["verdict"]["mistake_id"] for [output] in failures]
    assert mistake_ids == ["timeout", "input_called", "array_as_scalar", "edit_operator"]
    assert "size 1" in failures[2][0].data["text/html"]
    assert bump_count.data["text/plain"] == "4"
