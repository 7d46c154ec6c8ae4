"""Inspect a function: its source, and the notebook's variables that it reads."""

import ast
import inspect
import linecache
from collections.abc import Callable, Iterator
from functools import lru_cache
from types import CellType, CodeType, FunctionType
from typing import Any

import numpy as np

type Function = Callable[..., Any]


def unwrap_function(function: Function) -> Any:
    """Return `function` without its decorators, such as np.vectorize."""
    return inspect.unwrap(function.pyfunc if isinstance(function, np.vectorize) else function)


def get_namespace(function: Function) -> dict[str, Any]:
    return getattr(unwrap_function(function), "__globals__", {})


def find_direct_globals(function: Function) -> dict[str, Any]:
    """Return the global variables that `function` reads, its nested functions included."""
    namespace, names = get_namespace(function), set[str]()
    for code in _walk_code(unwrap_function(function).__code__):
        # getclosurevars needs a function, and does not descend into nested code.
        wrapper = FunctionType(code, namespace, closure=tuple(CellType(None) for _ in code.co_freevars))
        names.update(inspect.getclosurevars(wrapper).globals)
    return {name: namespace[name] for name in sorted(names)}


def find_globals(function: Function) -> dict[str, Any]:
    """Return the global variables that `function` reads, itself or through the notebook's other functions."""
    namespace, variables, pending = get_namespace(function), dict[str, Any](), [function]
    while pending:
        for name, value in find_direct_globals(pending.pop()).items():
            if name not in variables:
                variables[name] = value
                if callable(value) and get_namespace(value) is namespace:
                    pending.append(value)
    return variables


def _walk_code(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in filter(inspect.iscode, code.co_consts):
        yield from _walk_code(constant)


def parse_file(filename: str) -> ast.Module:
    """Return the shared syntax tree of a file or cell. It is empty if the source is unavailable."""
    return _parse_source("".join(linecache.getlines(filename)))


@lru_cache(maxsize=32)
def _parse_source(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:  # the file was edited after it was imported
        return ast.Module([], [])


def find_definition(function: Function) -> ast.FunctionDef | ast.Lambda | None:
    """Return the node that defines `function`, or None if its source is unavailable or ambiguous."""
    code = unwrap_function(function).__code__
    matches: list[ast.FunctionDef | ast.Lambda] = []
    for node in ast.walk(parse_file(code.co_filename)):
        if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
            first_line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            if first_line == code.co_firstlineno:
                matches.append(node)
        elif (
            isinstance(node, ast.Lambda) and code.co_name == "<lambda>" and node.lineno == code.co_firstlineno
        ):
            matches += [node] if get_span(node.body) in code.co_positions() else []
    return matches[0] if len(matches) == 1 else None


def get_span(node: ast.expr | ast.stmt) -> tuple[int, int | None, int, int | None]:
    """Return the position of `node`, in the order of `CodeType.co_positions`."""
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset


def find_unused_parameters(function: Function) -> list[str]:
    """Return the parameters that `function` never reads, or that it overwrites before reading them."""
    if (definition := find_definition(function)) is None:
        return []
    read, overwritten = set[str](), set[str]()
    for statement in definition.body if isinstance(definition, ast.FunctionDef) else [definition.body]:
        for node in ast.walk(statement):
            match node:
                case ast.Name(name, ast.Load()) | ast.AugAssign(ast.Name(name)) if name not in overwritten:
                    read.add(name)
        if isinstance(statement, ast.Assign):
            names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
            overwritten.update(node.id for node in names if isinstance(node.ctx, ast.Store))
    return [parameter.arg for parameter in definition.args.args if parameter.arg not in read]
