"""Locate a mistake: search for small edits with which the function passes, on fresh cases too.

The repaired source never leaves this module. Only its line and the kind of edit do.
"""

import ast
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import product
from types import CodeType
from typing import Any
from unittest.mock import patch

import numpy as np

from ..exercise import Exercise, Test
from ..grading import CaseTest, build_fresh_tests, build_main_tests, find_failure
from ..runtime.introspection import find_globals, get_namespace, unwrap_function
from ..runtime.runner import Runner
from . import expression_edits as expressions
from .fragments import FRAGMENTS_VARIABLE, compile_fragments, insert_fragments
from .guards import GUARD_VARIABLE, Guard, compile_guarded, has_side_effects, limit_allocations
from .repairs import Repair
from .source import Edit, FunctionSource
from .statement_edits import (
    edit_statement,
    insert_assignment,
    insert_condition,
    move_statement,
    reset_variable,
)

FRESH_CASE_COUNT = 20
REPEAT_COUNT = 6  # of the failing test, since the function may be random
MAX_SUSPECT_LINES = 3
MIN_STEP_LIMIT, STEP_LIMIT_FACTOR = 20_000, 20  # an edit may make a loop endless

type EditGenerator = Callable[[FunctionSource, ast.stmt], Iterator[Edit]]
type Replacer = Callable[[FunctionSource, ast.expr], expressions.Replacements]


def search_repairs(runner: Runner, exercise: Exercise, failing_test: Test) -> list[Repair]:
    """Return the repairs of the first tier of edits that has any, on MAX_SUSPECT_LINES lines at most."""
    sources = _load_sources(runner, exercise)
    namespace = get_namespace(runner.function)
    fragments = compile_fragments(exercise.reference, exercise.parameters)
    variables = {"np": np, "math": math, FRAGMENTS_VARIABLE: fragments, GUARD_VARIABLE: Guard()}
    with patch.dict(namespace, variables | namespace), limit_allocations():
        if (
            not sources
            or (test := _find_repeatable_test(runner, [failing_test, *build_main_tests(exercise)])) is None
        ):
            return []
        search = _Search(runner, exercise, test)
        statements = [(source, statement) for source in sources for statement in source.statements]
        groups = [statements]
        if isinstance(test, CaseTest) and test.result_index:
            # The earlier results are right on every case, so their statements are the last to suspect.
            later = sources[0].list_statements_after_results(test.result_index)
            groups.insert(0, [(source, s) for source, s in statements if s in later])
        for group, tier in product(groups, _list_tiers(sources[0], len(fragments), len(exercise.parameters))):
            edits = (
                (source, edit) for generate in tier for source, s in group for edit in generate(source, s)
            )
            if repairs := search.collect_repairs(edits):
                return repairs
    return []


def _find_repeatable_test(runner: Runner, tests: list[Test]) -> Test | None:
    """Return a test that fails every time. Otherwise, an edit that changes nothing could pass by chance."""
    return next(
        (test for test in tests if all(find_failure(runner, [test]) for _ in range(REPEAT_COUNT))), None
    )


def _list_tiers(main: FunctionSource, fragment_count: int, parameter_count: int) -> list[list[EditGenerator]]:
    """Return the generators of edits, the smallest edits first."""
    substitutions: list[Replacer] = [
        expressions.replace_operators,
        expressions.replace_constant,
        expressions.replace_function,
        expressions.swap_operands,
        expressions.regroup_operands,
        expressions.remove_operation,
        expressions.edit_arguments,
        expressions.replace_variable,
        partial(expressions.wrap_value, expressions.COMMON_WRAPPERS),
    ]
    insertions: list[Replacer] = [
        partial(expressions.wrap_value, expressions.OTHER_WRAPPERS),
        expressions.recombine_operands,
        expressions.extend_condition,
        expressions.replace_value,
    ]

    def insert_into_main(source: FunctionSource, statement: ast.stmt) -> Iterator[Edit]:
        if source is main:  # a helper function does not have the exercise's arguments
            yield from insert_fragments(source, statement, fragment_count, parameter_count)

    return [
        [edit_statement, move_statement, *(partial(_edit_each, replacer) for replacer in substitutions)],
        [
            reset_variable,
            *(partial(_edit_each, replacer) for replacer in insertions),
            *(partial(_edit_repeats, replacer) for replacer in substitutions),
            partial(_edit_each, expressions.multiply_by_variable),
        ],
        [insert_condition, insert_assignment, partial(_edit_each, expressions.combine_with_variable)],
        [insert_into_main, partial(_edit_each, expressions.combine_with_formula)],
    ]


def _edit_each(replacer: Replacer, source: FunctionSource, statement: ast.stmt) -> Iterator[Edit]:
    for node in source.walk_expressions(statement):
        for kind, text in replacer(source, node):
            yield Edit(kind, node, source.replace_node(node, f"({text})"))


def _edit_repeats(replacer: Replacer, source: FunctionSource, statement: ast.stmt) -> Iterator[Edit]:
    """Apply one replacement to every copy of an expression in the statement."""
    copies: dict[str, list[ast.expr]] = {}
    for node in source.walk_expressions(statement):
        copies.setdefault(source.get_text(node), []).append(node)
    for nodes in copies.values():
        for kind, text in replacer(source, nodes[0]) if len(nodes) > 1 else ():
            edited = source.rewrite_node(statement, dict.fromkeys(nodes, f"({text})"))
            yield Edit(kind, nodes[0], source.replace_node(statement, edited))


def _load_sources(runner: Runner, exercise: Exercise) -> list[FunctionSource]:
    """Return the function and its helpers. Its dependencies have passed their own checks."""
    namespace, variables = get_namespace(runner.function), find_globals(runner.function)
    functions = {
        name: unwrap_function(v)
        for name, v in variables.items()
        if callable(v) and get_namespace(v) is namespace
    }
    functions = {exercise.name: unwrap_function(runner.function)} | functions
    sources = {name: FunctionSource.load(function) for name, function in functions.items()}
    trees = [source.tree for source in sources.values() if source]
    if sources[exercise.name] is None or has_side_effects(trees, variables.values()):
        return []
    dependencies = {item if isinstance(item, str) else item.name for item in exercise.dependencies}
    return [source for name, source in sources.items() if source and name not in dependencies]


class _Search:
    """Runs the tests on edited code."""

    def __init__(self, runner: Runner, exercise: Exercise, failing_test: Test) -> None:
        self._runner = runner
        self._max_steps = max(MIN_STEP_LIMIT, STEP_LIMIT_FACTOR * runner.monitor.step_count)
        self._other_tests: list[Test] = [
            *build_main_tests(exercise),
            *build_fresh_tests(exercise, FRESH_CASE_COUNT),
        ]
        # A property may draw large samples: the first test, which is small, rejects most edits sooner.
        first_tests = [] if isinstance(failing_test, CaseTest) else self._other_tests[:1]
        self._screening_tests = first_tests + [failing_test] * REPEAT_COUNT
        self._tried_sources: set[tuple[FunctionSource, str]] = set()
        functions = [runner.function, *find_globals(runner.function).values()]
        self._cached_functions: list[Any] = [
            function for function in functions if hasattr(function, "cache_clear")
        ]

    def collect_repairs(self, edits: Iterator[tuple[FunctionSource, Edit]]) -> list[Repair]:
        repairs: list[Repair] = []
        for source, edit in edits:
            if self._runner.monitor.is_past_deadline():
                break
            code = source.function.__code__
            repair = Repair(edit.kind, code.co_filename, source.original_lines[edit.node], code.co_name)
            if repair not in repairs and self.is_repair(source, edit):
                repairs.append(repair)
                if len({other[1:] for other in repairs}) == MAX_SUSPECT_LINES:
                    break
        return repairs

    def is_repair(self, source: FunctionSource, edit: Edit) -> bool:
        if (source, edit.source) in self._tried_sources:
            return False
        self._tried_sources.add((source, edit.source))
        try:
            code = compile_guarded(edit.source)
        except SyntaxError:
            return False
        with self._install(source, code):
            with self._runner.monitor.limit(max_steps=self._max_steps):
                if find_failure(self._runner, self._screening_tests):
                    return False
            if (failure := find_failure(self._runner, self._other_tests)) is None:
                return True
        # A test that rejects one wrong edit is the likeliest to reject the next.
        self._other_tests.sort(key=lambda test: test is not failure.test)
        return False

    @contextmanager
    def _install(self, source: FunctionSource, code: CodeType) -> Iterator[None]:
        """Swap the code object, so that decorators, defaults and callers see the edit."""
        original = source.function.__code__
        try:
            self._set_code(source, code)
            yield
        finally:
            self._set_code(source, original)

    def _set_code(self, source: FunctionSource, code: CodeType) -> None:
        source.function.__code__ = code
        for function in self._cached_functions:
            function.cache_clear()
