"""Load the answers in `solutions/`, and run them as notebook cells."""

import ast
import linecache
import pkgutil
from importlib import import_module
from itertools import count

from helpers.checker.catalog import load_exercises

from . import solutions

# What a worksheet holds by the time of a check: imports, a generator, and the variables of earlier cells.
SETUP_CELL = """
import math, random, time
import matplotlib.pyplot as plt
import numpy as np
import helpers
from helpers import costs, drawing
rng = np.random.default_rng(7)
n, a, l, p, m = 4, 0.15, 500, 10, 1000
g, s = helpers.ensalea(n, a, rng=1)
X1, X2, Y = helpers.echant(l, g, s, rng=1)
"""
MODULES = [
    import_module(f"{solutions.__name__}.{info.name}") for info in pkgutil.iter_modules(solutions.__path__)
]
RIGHT = {
    (node.name, style): source
    for module in MODULES
    for style, source in module.RIGHT.items()
    for node in ast.parse(source).body
    if isinstance(node, ast.FunctionDef) and node.name in load_exercises()
}
WRONG = [row for module in MODULES for row in module.WRONG]
EQUIVALENCE = {name: test for module in MODULES for name, test in getattr(module, "EQUIVALENCE", {}).items()}
CASE_GENERATORS = {name: exercise.generate_case for name, exercise in load_exercises().items()} | {
    name: generator
    for module in MODULES
    for name, generator in getattr(module, "CASE_GENERATORS", {}).items()
}
CELL_NUMBERS = count()


def run_cell(source, namespace=None):
    """Return the variables of a notebook that has run `source`, after SETUP_CELL if it is new."""
    if namespace is None:
        namespace = run_cell(SETUP_CELL, {"__name__": "__main__"})
    filename = f"<cell {next(CELL_NUMBERS)}>"
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    exec(compile(source, filename, "exec"), namespace)
    return namespace


def load_answer(name, style="arrays", old="", new=""):
    """Return the right answer `name`, with `new` in place of `old` in its notebook."""
    assert old in RIGHT[name, style]
    return run_cell(RIGHT[name, style].replace(old, new))[name]
