"""Write Python source that repeats a call on exactly the same arguments.

The source assigns no variable, so pasting it cannot overwrite the notebook's data.
"""

import ast
import copy
import inspect
import math
import pickle
import sys
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from .runtime.introspection import find_definition, find_direct_globals
from .verdict import Call

MAX_LINE_LENGTH = 80


def build_reproduction(function_name: str, call: Call) -> str:
    """Return imports, then the call. Return "" if an argument cannot be written as source."""
    writer = SourceWriter()
    try:
        positional = {name: writer.write_value(value) for name, value in call.positional.items()}
        keywords = [f"{name}={writer.write_value(value)}" for name, value in call.keywords.items()]
    except pickle.PicklingError, TypeError, AttributeError, RecursionError:
        return ""
    source = f"{function_name}({', '.join([*positional.values(), *keywords])})"
    if len(source) > MAX_LINE_LENGTH:
        lines = [f"    {text},  # {name}" for name, text in positional.items()]
        source = "\n".join([f"{function_name}(", *lines, *(f"    {text}," for text in keywords), ")"])
    return "\n".join([*sorted(writer.imports), *writer.definitions, source])


class SourceWriter:
    """Writes values as expressions, and collects the statements that must precede them."""

    def __init__(self) -> None:
        self.imports: set[str] = set()
        self.definitions: list[str] = []

    def write_value(self, value: Any) -> str:
        match value:
            case np.ndarray() | np.generic():
                return self._write_array(value)
            case float() if not math.isfinite(value):
                return f'float("{value}")'
            case None | int() | float() | str() | range():
                return repr(value)
            case list():
                return f"[{', '.join(map(self.write_value, value))}]"
            case tuple():
                return f"({', '.join(map(self.write_value, value))}{',' * (len(value) == 1)})"
            case dict():
                items = (f"{self.write_value(key)}: {self.write_value(item)}" for key, item in value.items())
                return f"{{{', '.join(items)}}}"
            case np.random.Generator() if (seed := _find_seed(value)) is not None:
                return f"{self._import_module(np)}.random.default_rng({seed})"
        if callable(value) and (source := self._write_import(value) or self._write_function(value)):
            return source
        return f"{self._import_module(pickle)}.loads({pickle.dumps(value)!r})"

    def _import_module(self, module: ModuleType, alias: str = "") -> str:
        """Record an import of `module`, and return the name that it binds."""
        package, _, name = module.__name__.rpartition(".")
        alias = alias or ("np" if module is np else name)
        statement = f"from {package} import {name}" if package else f"import {name}"
        self.imports.add(statement if alias == name else f"{statement} as {alias}")
        return alias

    def _write_array(self, value: Any) -> str:
        numpy, items = self._import_module(np), self.write_value(value.tolist())
        if isinstance(value, np.generic):
            return f"{numpy}.{type(value).__name__}({items})"
        inferred = np.array(value.tolist())
        dtype = "" if inferred.dtype == value.dtype else f', dtype="{value.dtype}"'
        reshape = "" if inferred.shape == value.shape else f".reshape{value.shape}"
        return f"{numpy}.array({items}{dtype}){reshape}"

    def _write_import(self, function: Any) -> str:
        """Return `module.name` for a function that the student can import, or else ""."""
        module_name, name = getattr(function, "__module__", None) or "", getattr(function, "__name__", "")
        module = sys.modules.get(module_name)
        is_private = module_name == "__main__" or module_name.startswith(f"{__package__}.")
        if module is None or is_private or getattr(module, name, None) is not function:
            return ""
        return f"{self._import_module(module)}.{name}"

    def _write_function(self, function: Any) -> str:
        """Return a lambda, or the name of a recorded definition. Free variables become default values."""
        if not isinstance(function, FunctionType) or (original := find_definition(function)) is None:
            return ""
        definition = copy.deepcopy(original)
        signature = definition.args
        for parameter in ast.walk(signature):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
        signature.defaults = [self._parse_value(value) for value in function.__defaults__ or ()]
        free_variables = find_direct_globals(function) | dict(inspect.getclosurevars(function).nonlocals)
        for name, value in free_variables.items():
            if isinstance(value, ModuleType):
                self._import_module(value, name)
            else:
                signature.kwonlyargs.append(ast.arg(name))
                signature.kw_defaults.append(self._parse_value(value))
        if isinstance(definition, ast.Lambda):
            return ast.unparse(definition)
        match definition.body:
            case [ast.Return(ast.expr() as body)] | [
                ast.Expr(ast.Constant()),
                ast.Return(ast.expr() as body),
            ]:
                return ast.unparse(ast.Lambda(signature, body))
        definition.name, definition.returns, definition.decorator_list = (
            f"example_{definition.name}",
            None,
            [],
        )
        self.definitions.append(ast.unparse(definition))
        return definition.name

    def _parse_value(self, value: Any) -> ast.expr:
        return ast.parse(self.write_value(value), mode="eval").body


def _find_seed(generator: np.random.Generator) -> int | None:
    """Return the seed of a generator that has not drawn since `default_rng(seed)`, or else None."""
    seed = getattr(generator.bit_generator.seed_seq, "entropy", None)
    is_unused = np.random.default_rng(seed).bit_generator.state == generator.bit_generator.state
    return seed if isinstance(seed, int) and is_unused else None
