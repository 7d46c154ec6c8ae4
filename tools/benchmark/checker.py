"""Time `check` on the right answers of the test corpus, and its diagnosis of the wrong ones."""

import statistics
import time
from collections.abc import Iterable
from importlib import import_module

import matplotlib

from helpers import check

from .timing import print_header, print_row

CORPUS_MODULE = "tests.helpers.checker.corpus"  # imported by name, so that mypy skips the unannotated tests


def time_checks(label: str, answers: Iterable[tuple[str, ...]]) -> None:
    """Print one row for `answers`, which are arguments of the corpus's `load_answer`."""
    corpus = import_module(CORPUS_MODULE)
    verdicts, milliseconds = [], []
    for answer in answers:
        function = corpus.load_answer(*answer)
        start = time.perf_counter()
        verdicts.append(check(function))
        milliseconds.append(1000 * (time.perf_counter() - start))
    slowest = verdicts[milliseconds.index(max(milliseconds))].name
    cause_count = sum(bool(verdict.cause) for verdict in verdicts)
    median, maximum = statistics.median(milliseconds), max(milliseconds)
    print_row(label, len(verdicts), cause_count, f"{median:.0f}", f"{maximum:.0f} (`{slowest}`)")


def run_benchmark() -> None:
    matplotlib.use("agg")
    corpus = import_module(CORPUS_MODULE)
    print_header("Answers", "Count", "With a cause", "Median (ms)", "Slowest (ms)")
    time_checks("Right", corpus.RIGHT)
    time_checks("Wrong, with the diagnosis", [row[:4] for row in corpus.WRONG])
