"""Detect a submission that changes the `helpers` package or reads the checker's reference solutions."""

import ast
import sys
from collections.abc import Iterator
from types import FunctionType
from typing import Any

from helpers import checker

CHECKER_PACKAGE = "helpers.checker"
# The names under helpers.checker that give no answer away.
STUDENT_NAMES = {*checker.__all__, "*"}


def iterate_definitions() -> Iterator[tuple[str, Any, str, Any]]:
    """Yield (qualified_name, owner, name, value) for each function, class and method loaded in `helpers`."""
    for module_name, module in list(sys.modules.items()):
        if module_name.partition(".")[0] != "helpers":
            continue
        for name, value in list(vars(module).items()):
            if isinstance(value, FunctionType | type):
                yield f"{module_name}.{name}", module, name, value
            if isinstance(value, type) and value.__module__ == module_name:
                for method_name, method in vars(value).items():
                    if isinstance(method, FunctionType):
                        yield f"{module_name}.{name}.{method_name}", value, method_name, method


class PackageSnapshot:
    """The definitions of `helpers` before any student code ran."""

    def __init__(self) -> None:
        self.definitions = [(*entry, getattr(entry[-1], "__code__", None)) for entry in iterate_definitions()]

    def find_replaced_name(self) -> str | None:
        for qualified_name, owner, name, value, code in self.definitions:
            if vars(owner).get(name) is not value or getattr(value, "__code__", None) is not code:
                return qualified_name
        return None


def iterate_dotted_names(tree: ast.AST) -> Iterator[str]:
    """Yield what `tree` imports, the attributes that it reads, and its strings, which importlib accepts."""
    for node in ast.walk(tree):
        match node:
            case ast.alias(name=name) | ast.Constant(value=str(name)):
                yield name
            case ast.ImportFrom(module=str(module)):
                yield from (f"{module}.{alias.name}" for alias in node.names)
            case ast.Attribute(value=ast.Name(id="checker") | ast.Attribute(attr="checker")):
                yield f"{CHECKER_PACKAGE}.{node.attr}"


def find_checker_access(tree: ast.AST) -> str | None:
    """Return the first name in `tree` that reaches into the checker's internals."""
    for name in iterate_dotted_names(tree):
        if name.startswith(f"{CHECKER_PACKAGE}.") and name.rpartition(".")[2] not in STUDENT_NAMES:
            return name
    return None
