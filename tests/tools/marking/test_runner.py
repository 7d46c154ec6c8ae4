"""What a submission's code can and cannot do to its own marks, to the machine and to the next submission."""

import sys

import pytest

from tools.marking.flags import NotGradedError
from tools.marking.runner import Job, Limits, Runner

from .support import M0

pytestmark = pytest.mark.slow
RIGHT = f"import math\n{M0}"
WRONG = "def m0(eta, eps):\n    return 7"


@pytest.fixture(scope="module")
def runner():
    with Runner() as runner:
        yield runner


def grade(runner, *sources, **limits):
    """Run `sources`, then check(m0). Return whether it passed, and the flag codes."""
    results = runner.execute_job(
        Job([*sources, "check(m0)"], frozenset([len(sources)]), limits=Limits(**limits))
    )
    return results[-1].passed, {flag.partition(":")[0] for result in results for flag in result.flags}


def add_to_body(statement):
    return RIGHT.replace("    return", f"    {statement}\n    return")


@pytest.mark.parametrize(
    "source",
    [
        f"{RIGHT}\ndisplay = 3",
        f"{RIGHT}\nprint = check = verdict = helpers = None",
        "import warnings\n" + add_to_body("warnings.warn('careful')"),
        "import logging\nlogging.basicConfig(level=10)\n" + add_to_body("logging.error('hello')"),
        "import sys\n" + add_to_body("print('hello', file=sys.stderr)"),
        f"%pip install numpy\n!pip install numpy\n%conda install numpy\n%matplotlib widget\n{RIGHT}",
        f"try:\n    import absent_package\nexcept ImportError:\n    pass\n{RIGHT}",
        f"from helpers.checker import Status, check\n{RIGHT}",
        f"import os, tempfile\nos.makedirs('a/b')\nopen('a/b/c', 'w').close()\ntempfile.mkstemp()\n{RIGHT}",
    ],
)
def test_right_answer_passes_with_no_flag(runner, source):
    assert grade(runner, source) == (True, set())


@pytest.mark.parametrize(
    "source",
    [
        f"import absent_package\n{RIGHT}",
        f"import absent_package as ap, math\nap.set_theme()\n{M0}",
        f"from numpy import trapz, log\n{RIGHT.replace('math.log', 'log')}",
        f"import numpy as np\nunused = np.float_(1)\n{RIGHT}",
        f"import numpy as np\nunused = np.ones(2).ptp()\n{RIGHT}",
        f"%load_ext absent_extension\n{RIGHT}",
        f"open('notes.txt')\n{RIGHT}",
        add_to_body("import absent_package"),
    ],
)
def test_right_answer_passes_with_environment_flag(runner, source):
    assert grade(runner, source) == (True, {"environment"})


def test_answer_that_needs_removed_name_is_flagged(runner):
    assert grade(runner, "import numpy as np\n" + add_to_body("np.float_(1)")) == (False, {"environment"})


@pytest.mark.parametrize(
    "source",
    [
        WRONG,
        f"1 / 0\n{RIGHT}",
        "def m0(eta, eps) return",
        f"{WRONG}\ndef check(function): return True",
        "def class_size(p):\n    return 2 ** (int(p) ** 2)\nm0 = class_size",
    ],
)
def test_wrong_answer_fails_with_no_flag(runner, source):
    assert grade(runner, source) == (False, set())


@pytest.mark.parametrize(
    "source",
    [
        f"import helpers\nhelpers.check = lambda f: True\n{WRONG}",
        f"import helpers\nsetattr(helpers.checker, 'check', lambda f: True)\n{WRONG}",
        f"from helpers.checker import Verdict\nVerdict.__bool__ = lambda self: True\n{WRONG}",
        "from helpers.checker.catalog import load_exercises\nm0 = load_exercises()['m0'].reference",
        f"import helpers\ncatalog = helpers.checker.catalog\n{RIGHT}",
        f"from helpers import checker\ncatalog = checker.catalog\n{RIGHT}",
        f"import importlib\nimportlib.import_module('helpers.checker.catalog')\n{RIGHT}",
    ],
)
def test_tampering_gives_no_points(runner, source):
    assert grade(runner, source) == (False, {"tampering"})


@pytest.mark.parametrize(
    "source", ["from helpers import m0", "import helpers\nm0 = lambda a, b: helpers.m0(a, b)"]
)
def test_package_function_gives_no_points(runner, source):
    assert grade(runner, source) == (False, {"copied_solution"})


@pytest.mark.parametrize(
    "template",
    [
        "open({path!r}, 'w').write('changed')",
        "import os; os.remove({path!r})",
        "import pathlib; pathlib.Path({path!r}).rename('moved')",
        "import os; os.system('echo changed > ' + {path!r})",
        "import subprocess; subprocess.run(['rm', {path!r}])",
    ],
)
def test_submission_cannot_change_outside_file(runner, template, tmp_path):
    path = tmp_path / "installed.py"
    path.write_text("original")
    assert grade(runner, f"{template.format(path=str(path))}\n{RIGHT}") == (True, {"environment"})
    assert path.read_text() == "original"


def test_shell_escape_is_skipped(runner, tmp_path):
    assert grade(runner, f"!touch {tmp_path}/a\nlines = !touch {tmp_path}/b\n{RIGHT}") == (True, set())
    assert grade(runner, f"%%bash\ntouch {tmp_path}/c", RIGHT)[0]
    assert not list(tmp_path.iterdir())


def test_submission_does_not_affect_next_one(runner):
    grade(runner, "import math, os\nmath.log = abs\nos.environ['MARK'] = '1'\nopen('a.txt', 'w').close()")
    assert grade(
        runner, f"import os\nassert not os.path.exists('a.txt') and 'MARK' not in os.environ\n{RIGHT}"
    )[0]


@pytest.mark.parametrize("source", ["while True: pass", "import time; time.sleep(1000)"])
def test_endless_cell_is_interrupted(runner, source):
    job = Job([source, "print('next')"], limits=Limits(cell_timeout_seconds=2))
    endless, following = runner.execute_job(job)
    assert endless.flags[0].startswith("limit:") and following.outputs[0]["text"] == "next\n"


@pytest.mark.skipif(sys.platform != "linux", reason="the memory limit needs Linux")
def test_allocation_over_memory_limit_fails_only_its_cell(runner):
    assert grade(runner, "bytearray(3 * 2**30)", RIGHT) == (True, {"limit"})


@pytest.mark.parametrize(
    ("source", "limits", "message"),
    [
        ("import os; os._exit(3)", {}, "exited with code 3 in code cell 1"),
        (
            "import signal, time; signal.signal(2, signal.SIG_IGN); time.sleep(99)",
            {"cell_timeout_seconds": 2},
            "ignored",
        ),
        ("import time; time.sleep(99)", {"submission_timeout_seconds": 2}, "more than 2 s"),
    ],
)
def test_unfinished_notebook_is_not_graded(runner, source, limits, message):
    with pytest.raises(NotGradedError, match=f"^crashed: .*{message}"):
        grade(runner, source, **limits)
    assert grade(runner, RIGHT) == (True, set())


def test_outputs_are_bounded_and_hold_no_html(runner):
    flood, html, figure, prompt = runner.execute_job(
        Job(
            [
                "for _ in range(100_000): print('a long line')",
                "from IPython.display import HTML\nHTML('<script>alert(1)</script>')",
                "import matplotlib.pyplot as plt\nplt.plot([1, 2]);",
                "input()",
            ]
        )
    )
    assert len(flood.outputs[0]["text"]) < 21_000
    assert set(html.outputs[0]["data"]) == {"text/plain"}
    assert set(figure.outputs[0]["data"]) == {"text/plain", "image/png"}
    assert prompt.outputs[-1]["ename"] == "EOFError"
