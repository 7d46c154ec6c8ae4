"""Change one token of a right answer: `check` must reject the mutant, unless it is still right.

Whether it is still right is decided without the exercise's cases: against the original, on random inputs.
`pytest tests/helpers/checker/test_mutants.py -m slow -s` tries every mutant and prints the counts.
"""

import ast
import copy
import io
import random
import tokenize
from collections import Counter

import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers import check
from helpers.checker.catalog import load_exercises

from .corpus import CASE_GENERATORS, EQUIVALENCE, RIGHT, run_cell

pytestmark = pytest.mark.filterwarnings("ignore")

EXERCISES = load_exercises()
FAMILIES = [
    *("+ - * /", "/ //", "* **", "+= -= *= =", "< <= > >= == !=", "& |", "and or", "min max sum", "sum mean"),
    *("minimum maximum", "floor ceil trunc", "log log2 log10 exp", "int round float abs", "zeros ones"),
]


def list_replacements(token, variables):
    if token.type == tokenize.NUMBER:
        x = ast.literal_eval(token.string)
        return {repr(y) for y in ((x + 1, x - 1) if isinstance(x, int) else (x + 0.1, x - 0.1, 0, 1))}
    families = [*map(str.split, FAMILIES), variables]
    others = {word for family in families if token.string in family for word in family}
    return (others | ({""} if token.string in ("-", "abs", "int") else set())) - {token.string}


def generate_mutants(source, name):
    """Yield (edited line, source) for each change of one token in the function `name`."""
    lines = source.splitlines(keepends=True)
    [node] = (node for node in ast.parse(source).body if getattr(node, "name", "") == name)
    variables = [parameter.arg for parameter in node.args.args]
    variables += [x.id for x in ast.walk(node) if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Store)]
    for token in tokenize.generate_tokens(
        io.StringIO("".join(lines[node.lineno : node.end_lineno])).readline
    ):
        index = node.lineno + token.start[0] - 1
        for text in sorted(list_replacements(token, variables)) if "# picture" not in token.line else ():
            line = lines[index][: token.start[1]] + text + lines[index][token.end[1] :]
            mutant = "".join([*lines[:index], line, *lines[index + 1 :]])
            try:
                compile(mutant, "mutant", "exec")
            except SyntaxError:
                continue
            yield line.strip(), mutant


def flatten_result(result):
    parts = result if isinstance(result, tuple | list) else [result]
    return np.concatenate([np.ravel(part) for part in parts]).astype(float)


def have_same_values(first, second, case):
    first, second = flatten_result(first), flatten_result(second)
    return first.shape == second.shape and np.allclose(first, second, rtol=1e-7, atol=0)


def is_equivalent(name, right, mutant):
    rng, compare = np.random.default_rng(1), EQUIVALENCE.get(name, have_same_values)
    for _ in range(5 if name in EQUIVALENCE else 200):
        case = CASE_GENERATORS[name](rng)
        try:
            if not compare(right(*copy.deepcopy(case)), mutant(*copy.deepcopy(case)), case):
                return False
        except Exception:
            return False
    return not plt.get_fignums()


def assert_mutants_rejected(name, sample_size=None):
    counts, survivors = Counter(), []
    sources = [source for (exercise_name, _), source in RIGHT.items() if exercise_name == name]
    mutants = [(source, *mutant) for source in sources for mutant in generate_mutants(source, name)]
    for source, line, mutant in random.Random(0).sample(
        mutants, min(sample_size or len(mutants), len(mutants))
    ):
        if not check(run_cell(mutant)[name], diagnose=False):
            counts["rejected"] += 1
        elif is_equivalent(name, run_cell(source)[name], run_cell(mutant)[name]):
            counts["equivalent"] += 1
        else:
            survivors.append(line)
    assert not survivors
    assert counts["rejected"] > counts["equivalent"]
    return counts


@pytest.mark.parametrize("name", EXERCISES)
def test_check_rejects_sampled_mutants(name):
    assert_mutants_rejected(name, sample_size=8)


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_check_rejects_every_mutant(name):
    print(name, dict(assert_mutants_rejected(name)))
