"""Make a failing input small enough to work through on paper."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..grading import CaseTest, Failure, find_failure
from ..runtime.runner import Runner
from ..verdict import Verdict

MAX_DELETIONS_PER_SIZE = 40


def shrink_failure(runner: Runner, failure: Failure) -> Failure:
    """Delete rows, many at a time and then one by one, while the function fails in the same way."""
    if not isinstance(test := failure.test, CaseTest):
        return failure
    for group in test.exercise.row_groups:
        block_size = len(test.case[group[0]])
        while block_size := block_size // 2:
            start = 0
            while block_size < (row_count := len(test.case[group[0]])):
                if start >= min(row_count, MAX_DELETIONS_PER_SIZE * block_size):
                    break
                block = slice(start, start + block_size)
                case = tuple(
                    _delete_rows(value, block) if i in group else value for i, value in enumerate(test.case)
                )
                smaller_test = replace(test, case=case)
                other = find_failure(runner, [smaller_test])
                if other and _summarise_verdict(other.verdict) == _summarise_verdict(failure.verdict):
                    test, failure = smaller_test, other
                else:
                    start += block_size
    return failure


def _delete_rows(value: Any, block: slice) -> Any:
    if isinstance(value, np.ndarray):
        return np.delete(value, block, axis=0)
    return value[: block.start] + value[block.stop :]


def _summarise_verdict(verdict: Verdict) -> tuple[object, ...]:
    return verdict.status, verdict.mistake_id, type(verdict.error), verdict.line, type(verdict.got)
