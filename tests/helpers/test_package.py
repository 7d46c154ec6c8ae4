"""The public names and the import structure of `helpers`."""

import ast
import graphlib
import pydoc
import subprocess
import sys
from pathlib import Path

import pytest

import helpers as h


def test_import_is_lazy_and_preserves_rcparams():
    code = """import sys, helpers
assert not {"matplotlib", "ipywidgets", "pandas", "scipy", "sklearn", "unittest.mock"} & set(sys.modules)
import matplotlib
before = {key: matplotlib.rcParams[key] for key in matplotlib.rcParamsDefault if key != "backend"}
from helpers import drawing
assert "ipywidgets" not in sys.modules
from helpers import explorers
assert before == {key: matplotlib.rcParams[key] for key in before}
assert "matplotlib.pyplot" not in sys.modules"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_help_lists_public_names():
    assert "estens(" in pydoc.plain(pydoc.render_doc(h))
    assert {"intens", "check", "costs"} <= set(h.__all__) and not {"data", "risks"} & set(h.__all__)


def list_relative_imports(path):
    """Return the files that `path` imports, at module level, lazily or inside a function."""
    targets = []
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                candidates = [
                    x
                    for stem in (base / alias.name, base)
                    for x in (stem.with_suffix(".py"), stem / "__init__.py")
                ]
                targets.append(next(filter(Path.is_file, candidates)))
    return targets


@pytest.mark.parametrize("package", ["helpers", "tools"])
def test_imports_have_no_cycle(package):
    modules = (Path(h.__file__).parents[1] / package).rglob("*.py")
    graph = {path: list_relative_imports(path) for path in modules}
    assert any(graph.values())
    graphlib.TopologicalSorter(graph).prepare()  # raises CycleError
