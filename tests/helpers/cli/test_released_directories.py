"""Course directories made by the real command of each release."""

import tarfile

import nbformat
import pytest

from helpers._cli.cells import Check
from helpers._cli.content import read_course_file
from helpers._cli.course import list_course_files
from helpers._cli.progress import CheckState, read_check_states
from tools.execution import execute_notebook

from .support import (
    COMMAND,
    EXPERIMENT,
    ROOT,
    WORKSHEET,
    append_text,
    list_visible_files,
    read_all_files,
    run_process,
    simulate_run_and_save,
)

pytestmark = pytest.mark.slow
VERSIONS = {"21da78e": "0.1.0", "ea32598": "0.2.0", "533c958": "0.2.1"}


@pytest.fixture(scope="module", params=VERSIONS)
def release(request, tmp_path_factory):
    """The source tree of a release, with the metadata of an installed package."""
    root = tmp_path_factory.mktemp("releases") / request.param
    run_process("git", "archive", "--output", root.with_suffix(".tar"), request.param, cwd=ROOT)
    with tarfile.open(root.with_suffix(".tar")) as archive:
        archive.extractall(root)
    metadata_directory = root / f"risk_notebooks-{VERSIONS[request.param]}.dist-info"
    metadata_directory.mkdir()
    (metadata_directory / "METADATA").write_text(
        f"Name: risk-notebooks\nVersion: {VERSIONS[request.param]}\n"
    )
    return root


@pytest.mark.parametrize("options", [[], ["--worksheets-only"]])
def test_sync_upgrades_released_directory(release, directory, run_copy, options):
    run_process(*COMMAND, directory, "--copy-only", *options, cwd=release)
    released = read_all_files(directory)
    for path in directory.rglob("*.ipynb"):
        simulate_run_and_save(path)
    append_text(directory / WORKSHEET, " My answer.")
    old_paths, before = list_visible_files(directory), read_all_files(directory)

    run_copy()

    after, worksheets_only = read_all_files(directory), bool(options)
    assert list_visible_files(directory) == sorted({*old_paths, *list_course_files(worksheets_only)})
    for path in old_paths:
        if path == WORKSHEET or release.name == "21da78e":  # version 0.1 wrote no manifest
            assert after[path] == before[path]
        elif (content := read_course_file(path, worksheets_only)) != released[path]:
            assert after[path] == content
            assert after[path.with_name(f".{path.name}.previous")] == before[path]
    run_copy()
    assert read_all_files(directory) == after


def test_read_check_states_reads_released_verdicts(release, tmp_path):
    sources = [
        "import helpers; from helpers import check; print(helpers.__file__)",
        "def class_size(p): return 2 ** (p * p)\ncheck(class_size)",
        "def m0(eta, eps): return 1\ncheck(m0)",
        "def best_risk(q): raise NotImplementedError\ncheck(best_risk)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    executed = execute_notebook(notebook, release)
    assert executed.cells[0].outputs[0].text.startswith(str(release))
    nbformat.write(executed, tmp_path / "saved.ipynb")
    assert read_check_states(tmp_path / "saved.ipynb") == {
        Check("class_size", False): CheckState.PASSED,
        Check("m0", False): CheckState.FAILED,
        Check("best_risk", False): CheckState.NOT_TRIED,
    }
    assert list(read_check_states(release / EXPERIMENT).values()) == [CheckState.PASSED] * 5
