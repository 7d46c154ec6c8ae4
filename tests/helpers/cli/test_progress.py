"""`risk-notebooks DIRECTORY --progress`."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from helpers._cli.cells import Check
from helpers._cli.progress import CheckState, read_check_states
from helpers.command import main
from tools.execution import execute_notebook

from .support import WORKSHEET, read_all_files


def make_check_cell(source, name, status):
    verdict = new_output(
        "display_data", {"text/plain": ""}, metadata={"verdict": {"name": name, "status": status}}
    )
    return new_code_cell(source, outputs=[verdict])


def write_worksheet(directory, *cells, name=WORKSHEET.name):
    path = directory / WORKSHEET.with_name(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def test_progress_reports_real_verdicts_without_running_or_writing(directory, tmp_path, capsys):
    sources = [
        "from helpers import check, check_number",
        "def class_size(p): return 2 ** (p * p)\ncheck(class_size)",
        "def m0(eta, eps): return 1\ncheck(m0)",
        "check_number('m0', 4612)",
        "def best_risk(q): raise NotImplementedError\ncheck(best_risk)",
    ]
    cells = execute_notebook(new_notebook(cells=list(map(new_code_cell, sources))), tmp_path).cells
    side_effect = f"open({str(directory / 'executed')!r}, 'w')\ncheck(mean_counts)"
    write_worksheet(directory, *cells, new_code_cell(side_effect))
    before = read_all_files(directory)

    main([str(directory), "--progress"])

    assert read_all_files(directory) == before
    assert capsys.readouterr().out.splitlines()[:4] == [
        f"{WORKSHEET.name}: 2 passed, 1 failed, 2 not tried",
        '  passed:    class_size, "m0"',
        "  failed:    m0",
        "  not tried: best_risk, mean_counts",
    ]


@pytest.mark.parametrize(
    ("statuses", "expected"),
    [
        (["WRONG", "RIGHT"], CheckState.PASSED),
        (["RIGHT", "STOPPED"], CheckState.FAILED),
        (["RIGHT", "UNWRITTEN"], CheckState.PASSED),
        (["BORROWED"], CheckState.FAILED),
    ],
)
def test_read_check_states_uses_last_tried_call(directory, statuses, expected):
    path = write_worksheet(directory, *(make_check_cell("check(m0)", "m0", status) for status in statuses))
    assert read_check_states(path) == {Check("m0", False): expected}


def test_read_check_states_attributes_verdict_to_displayed_call(directory):
    path = write_worksheet(
        directory,
        make_check_cell("%time check(intens)\ncheck(echant)\ncheck(m0)", "m0", "RIGHT"),
        make_check_cell("check_number(AREA, area)", "area of the disc", "WRONG"),
        make_check_cell("# check(huber)", "huber", "RIGHT"),
    )
    assert read_check_states(path) == {
        Check("echant", False): CheckState.NOT_TRIED,
        Check("m0", False): CheckState.PASSED,
        Check("AREA", True): CheckState.FAILED,
    }


def test_read_check_states_accepts_file_saved_on_windows(directory):
    path = write_worksheet(directory, make_check_cell("check(m0)", "m0", "RIGHT"))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert read_check_states(path) == {Check("m0", False): CheckState.PASSED}


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b"{}", b'{"cells": [1]}', b'{"cells": [{'])
def test_progress_names_damaged_file_and_continues(directory, capsys, content):
    write_worksheet(directory, name="06.ipynb").write_bytes(content)
    write_worksheet(directory, make_check_cell("check(m0)", "m0", "RIGHT"), name="07 mine.ipynb")
    write_worksheet(directory, name="._07 mine.ipynb").write_bytes(content)
    with pytest.raises(SystemExit, match="1"):
        main([str(directory), "--progress"])
    output = capsys.readouterr().out
    assert output.startswith("06.ipynb: cannot be read") and output.count("cannot be read") == 1
    assert "07 mine.ipynb: 1 passed" in output and "Total: 1 passed, 0 failed, 0 not tried" in output


def test_progress_rejects_other_directory(directory):
    with pytest.raises(SystemExit, match="is not a course directory"):
        main([str(directory), "--progress"])
    assert not directory.exists()
