"""Keep a check from changing the notebook's variables, random states, figures and output."""

import copy
import inspect
import random
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TextIO
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
lazy from IPython.utils.capture import capture_output

from .introspection import Function, find_globals, get_namespace

GLOBAL_SEED = 0


@contextmanager
def isolate_execution(
    function: Function, capture_text: Callable[[str], bool]
) -> Iterator[Callable[[], None]]:
    """Give `function` copies of the notebook's data. Yield a function that closes the figures that it opens.

    `capture_text` receives what is written to stdout and stderr, and returns False to let it through.
    """
    copies, shared_objects = {}, {id(generator): generator for generator in _find_generators(function)}
    for name, value in find_globals(function).items():
        if not callable(value):
            with suppress(Exception):  # a module or an open file cannot be copied
                copies[name] = copy.deepcopy(value, shared_objects)
    with ExitStack() as stack:
        close_figures = stack.enter_context(_isolate_figures())
        stack.enter_context(patch.dict(get_namespace(function), copies))
        stack.enter_context(_intercept_writes(sys.stdout, capture_text))
        stack.enter_context(_intercept_writes(sys.stderr, capture_text))
        if "IPython" in sys.modules:
            stack.enter_context(capture_output(stdout=False, stderr=False))
        stack.enter_context(warnings.catch_warnings(action="ignore"))
        stack.enter_context(np.errstate(all="ignore"))
        stack.enter_context(preserve_rng_state(function))
        np.random.seed(GLOBAL_SEED)  # noqa: NPY002 (an answer may use the legacy functions)
        random.seed(GLOBAL_SEED)
        yield close_figures


@contextmanager
def preserve_rng_state(function: Function) -> Iterator[None]:
    """Restore, on exit, each random generator that `function` can reach."""
    generators: list[Any] = [np.random, random, *_find_generators(function)]
    with ExitStack() as stack:
        for generator in generators:
            if isinstance(generator, np.random.Generator):
                stack.callback(setattr, generator.bit_generator, "state", generator.bit_generator.state)
            elif hasattr(generator, "get_state"):
                stack.callback(generator.set_state, generator.get_state())
            else:
                stack.callback(generator.setstate, generator.getstate())
        yield


def _find_generators(function: Function) -> list[Any]:
    values = list(get_namespace(function).values())
    for callee in filter(inspect.isfunction, [function, *find_globals(function).values()]):
        values += [*(callee.__defaults__ or ()), *(callee.__kwdefaults__ or {}).values()]
    generator_types = np.random.Generator, np.random.RandomState, random.Random
    return [v for v in values if isinstance(v, generator_types) and not isinstance(v, random.SystemRandom)]


def _intercept_writes(stream: TextIO, capture_text: Callable[[str], bool]) -> Any:
    """Patch the stream's method, not `sys.stdout`: pdb and logging hold on to the stream that they found."""
    write = stream.write
    return patch.object(stream, "write", lambda text: len(text) if capture_text(text) else write(text))


@contextmanager
def _isolate_figures() -> Iterator[Callable[[], None]]:
    close = plt.close
    if existing := set(plt.get_fignums()):
        current_figure = plt.gcf()
    close(plt.figure())  # a kernel's first figure changes rcParams, and those changes must outlast the check

    def close_new_figures(*_: Any, **__: Any) -> None:
        for number in set(plt.get_fignums()) - existing:
            close(number)

    def replace_figures(*_: Any, **__: Any) -> None:
        """Close the new figures. An empty one then hides the notebook's current figure from `plt.plot`."""
        numbers = set(plt.get_fignums()) - existing
        if existing and len(numbers) == 1 and not plt.gcf().axes and plt.gcf() is not current_figure:
            return
        close_new_figures()
        if existing:
            plt.figure()

    with (
        plt.rc_context(),
        patch.multiple(plt, close=replace_figures, show=replace_figures, pause=replace_figures),
    ):
        replace_figures()
        try:
            yield replace_figures
        finally:
            close_new_figures()
            if existing:
                plt.figure(current_figure)
