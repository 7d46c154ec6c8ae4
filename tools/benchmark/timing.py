"""Time calls side by side, and print the results as Markdown tables."""

import time
import timeit
from collections.abc import Callable

import numpy as np


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print_row(*["---"] * len(names))


def time_interleaved(*calls: Callable[[], object]) -> list[float]:
    """The median milliseconds of each call. They take turns, five times and for two seconds at least."""
    times: list[list[float]] = []
    end = time.perf_counter() + 2
    while len(times) < 5 or time.perf_counter() < end:
        times.append([timeit.timeit(call, number=1) for call in calls])
    return (1000 * np.median(times, axis=0)).tolist()
