"""Discover the course's exercises in the modules `exercises/notebook_*.py`."""

import pkgutil
from functools import cache
from importlib import import_module
from typing import Any

from . import exercises
from .exercise import Exercise, NumberExercise


@cache
def load_exercises() -> frozendict[str, Exercise]:
    """Return the coding exercises by name."""
    return _load_definitions("EXERCISES")


@cache
def load_numbers() -> frozendict[str, NumberExercise]:
    """Return the numeric exercises by name."""
    return _load_definitions("NUMBERS")


def _load_definitions(attribute: str) -> frozendict[str, Any]:
    definitions = {}
    for module in pkgutil.iter_modules(exercises.__path__):
        if module.name.startswith("notebook_"):
            for definition in getattr(import_module(f"{exercises.__name__}.{module.name}"), attribute, ()):
                if definition.name in definitions:
                    raise ValueError(f"{module.name}.{attribute} repeats the name {definition.name!r}")
                definitions[definition.name] = definition
    return frozendict(definitions)
