"""Limits on time and memory, captured output, and the debugger."""

import builtins
import subprocess
import sys
import threading

import pytest

from helpers import check
from helpers.checker import Status
from helpers.checker.runtime import monitor

from ..corpus import RIGHT, run_cell


def check_class_size(*lines):
    return check(run_cell("\n    ".join(["def class_size(p):", *lines]))["class_size"])


@pytest.mark.parametrize(
    "lines",
    [
        ["while True: pass"],
        ["while p: print(p)"],
        ["time.sleep(1000)"],
        ["from time import sleep", "sleep(1000)"],
        ["while True: time.sleep(0.01)"],
        ["while True:", "    try: np.sort(np.ones(10**5))", "    except: pass"],
        ["while True:", "    try:", "        while True: pass", "    except BaseException: pass"],
        ["count = lambda k: k and count(k - 1) + count(k - 1)", "count(99)"],
    ],
)
def test_check_stops_endless_call_in_any_thread(lines, monkeypatch):
    monkeypatch.setattr(monitor, "TIMEOUT_SECONDS", 0.1)
    verdicts = []
    thread = threading.Thread(target=lambda: verdicts.append(check_class_size(*lines)), daemon=True)
    thread.start()
    thread.join(120)
    [verdict] = verdicts
    assert (verdict.status, verdict.mistake_id, verdict.arguments) == (Status.STOPPED, "timeout", {"p": 1})
    assert verdict.line.line in map(str.strip, lines)


def test_check_stops_loop_that_only_waits(monkeypatch):
    monkeypatch.setattr(monitor, "WALL_TIMEOUT_SECONDS", 0.1)
    assert (
        check_class_size("import threading", "while True: threading.Event().wait(0.05)").mistake_id
        == "timeout"
    )


def test_check_stops_growing_list(monkeypatch):
    monkeypatch.setattr(monitor, "MAX_MEMORY_BYTES", 20 * 2**20)
    verdict = check_class_size(
        "rows = []", "for _ in range(300): rows.append(np.ones(10**5)); time.sleep(0.001)"
    )
    assert (verdict.status, verdict.mistake_id) == (Status.STOPPED, "memory_limit")


@pytest.mark.parametrize("items", ["itertools.product([0, 1], repeat=p * p)", "range(2 ** (p * p))"])
def test_check_stops_enumeration_before_large_case(items):
    verdict = check_class_size("import itertools", "assert p < 5", f"return len(list({items}))")
    assert (verdict.status, verdict.mistake_id, verdict.arguments) == (
        Status.STOPPED,
        "memory_limit",
        {"p": 4},
    )


def test_check_stops_list_that_contains_itself():
    verdict = check_class_size("rows = []", "for _ in range(2): rows.append(rows)", "return 2")
    assert (verdict.status, verdict.mistake_id) == (Status.STOPPED, "memory_limit")


def test_check_refuses_input():
    verdict = check_class_size("ask = input", "return int(ask('p? '))")
    assert (verdict.status, verdict.mistake_id) == (Status.STOPPED, "input_called")


def test_check_shows_output_of_failing_call_only(capsys):
    verdict = check_class_size("print('p is', p)", "return 2 ** p")
    assert verdict.output == "p is 2\n" and capsys.readouterr().out == ""


@pytest.mark.parametrize("line", ["for k in range(10**4): print(k)", "print('x' * 10**6)"])
def test_check_truncates_output(line, no_search):
    output = check_class_size(line, "return 0").output
    assert output.endswith("(truncated)") and len(output) < 700 and output.count("\n") <= 12


def test_check_lets_debugger_write_and_wait(monkeypatch, capsys):
    commands = iter(["p 40 + p", "q"])
    monkeypatch.setattr(monitor, "WALL_TIMEOUT_SECONDS", 0.1)
    monkeypatch.setattr(builtins, "input", lambda _: threading.Event().wait(0.2) or next(commands))
    verdict = check_class_size("import pdb", "pdb.Pdb().set_trace()", "return 2")
    assert "41" in capsys.readouterr().out
    assert (verdict.status, verdict.mistake_id) == (Status.STOPPED, "debugger_quit")


@pytest.mark.parametrize(("commands", "outcome"), [("q\ny\n", "STOPPED debugger_quit"), ("c\n", "WRONG")])
def test_check_with_debugger_in_script(commands, outcome, tmp_path):
    script = tmp_path / "answer.py"
    script.write_text(
        "from helpers import check\ndef class_size(p):\n    breakpoint()\n    return 0\n"
        "verdict = check(class_size)\nprint(verdict.status.name, verdict.mistake_id)"
    )
    result = subprocess.run(
        [sys.executable, script], input=commands, capture_output=True, text=True, check=True
    )
    assert result.stdout.strip().endswith(outcome) and result.stdout.count("(Pdb)") == 1


def test_check_does_not_take_student_function_for_drawing():
    source = RIGHT["ensalea", "arrays"].replace("    g, s = 0.2", "    add_line()\n    g, s = 0.2")
    assert "add_line" in source and check(run_cell(source + "def add_line(): pass")["ensalea"])


def test_check_releases_tool_id_after_keyboard_interrupt():
    with pytest.raises(KeyboardInterrupt):
        check_class_size("raise KeyboardInterrupt")
    assert [sys.monitoring.get_tool(tool_id) for tool_id in monitor.UNRESERVED_TOOL_IDS] == [None, None]
