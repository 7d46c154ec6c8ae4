"""Keep an edited function from doing harm that the monitor cannot interrupt.

An edit can make a list that contains itself, which NumPy expands until the memory is full, or a huge power.
"""

import ast
import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import CodeType, ModuleType
from typing import Any

import psutil

from ..runtime.monitor import MAX_MEMORY_BYTES

GUARD_VARIABLE = "__guard__"
MAX_INTEGER_BITS = 20_000
MAX_ARRAY_SIZE_BITS = 20  # a larger power of an integer is rejected unless it is too large to allocate
MIN_UNALLOCATABLE_BITS = 48
MAX_LIST_DEPTH, MAX_LIST_LENGTH = 4, 100_000
SIDE_EFFECT_MODULES = {"nt", "os", "pathlib", "posix", "shutil", "socket", "subprocess", "urllib"}
SIDE_EFFECT_NAMES = {
    "breakpoint",
    "eval",
    "exec",
    "open",
    "save",
    "savefig",
    "savetxt",
    "set_trace",
    "to_csv",
    "unlink",
    "write",
    "write_text",
}
STORE_STATEMENT = re.compile(
    r"^ +\(?(\w+)(?=\)?(?:\[.*\])?\)?\.(?:append|extend|insert)\(|\[.*\] \S?= | [+*]= ).*[^:]$", re.MULTILINE
)


def has_side_effects(trees: Iterable[ast.AST], global_values: Iterable[Any]) -> bool:
    """Return whether the code names anything that writes files, starts processes or uses the network."""
    fields = "id", "attr", "name", "module"
    names = {getattr(node, field, None) for tree in trees for node in ast.walk(tree) for field in fields}
    for value in global_values:
        module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
        names.add(str(module).partition(".")[0])
    return bool(names & (SIDE_EFFECT_NAMES | SIDE_EFFECT_MODULES))


def compile_guarded(source: str) -> CodeType:
    """Return the code of the function that `source`, in normal form, defines. It reads GUARD_VARIABLE."""
    # `**` groups from the right, so in `a ** guard ** b` the guard receives both operands.
    source = source.replace(" ** ", f" ** {GUARD_VARIABLE} ** ")
    source = STORE_STATEMENT.sub(lambda match: f"{match[0]}; {GUARD_VARIABLE}.limit_list({match[1]})", source)
    return next(filter(inspect.iscode, compile(source, "<edit>", "exec").co_consts))


class Guard:
    __array_ufunc__ = None  # makes `array ** guard` call __rpow__

    def __init__(self, exponent: Any = None) -> None:
        self._exponent = exponent

    def __pow__(self, exponent: Any) -> Guard:
        return Guard(exponent)

    def __rpow__(self, base: Any) -> Any:
        exponent = self._exponent
        if isinstance(base, int) and isinstance(exponent, int) and abs(base) > 1:
            bit_count = (base.bit_length() - 1) * exponent
            is_array_size = base > 2 and MAX_ARRAY_SIZE_BITS <= bit_count < MIN_UNALLOCATABLE_BITS
            if is_array_size or bit_count > MAX_INTEGER_BITS:
                raise OverflowError(f"the power has {bit_count} bits")
        return base**exponent

    def limit_list(self, value: Any, depth: int = 0) -> None:
        if type(value) is list:
            if depth > MAX_LIST_DEPTH or len(value) > MAX_LIST_LENGTH:
                raise OverflowError(f"the list has depth {depth} and length {len(value)}")
            if list in map(type, value):
                for item in value:
                    self.limit_list(item, depth + 1)


@contextmanager
def limit_allocations() -> Iterator[None]:
    """Make an allocation past MAX_MEMORY_BYTES raise MemoryError. Only Linux enforces such a limit."""
    if sys.platform != "linux":
        yield
        return
    process = psutil.Process()
    soft, hard = process.rlimit(psutil.RLIMIT_DATA)
    limit = process.memory_info().data + MAX_MEMORY_BYTES
    process.rlimit(psutil.RLIMIT_DATA, (limit if soft == psutil.RLIM_INFINITY else min(limit, soft), hard))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_DATA, (soft, hard))
