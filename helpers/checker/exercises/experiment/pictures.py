"""The property of the sheet's `flag` argument."""

from dataclasses import replace
from typing import Any

from ...exercise import Case
from ...runtime.isolation import preserve_rng_state
from ...runtime.monitor import Event
from ...runtime.runner import Runner, is_identical
from ...verdict import CheckFailure


def require_picture(case: Case, runner: Runner) -> None:
    """Fail unless flag=1 draws, flag=0 does not, and both return the same from the same random numbers."""
    is_positional = "flag" in runner.parameters
    if not is_positional and "flag" not in runner.signature.parameters:
        runner.call(*case)
        cause = "Your function has no argument flag. The question asks for a picture when flag is 1."
        raise runner.build_failure(mistake_id="missing_flag", cause=cause)

    def replay_call(flag: int) -> Any:
        try:
            with preserve_rng_state(runner.function):
                result = runner.call(*case, flag) if is_positional else runner.call(*case, flag=flag)
        except CheckFailure as failure:
            if not (flag and failure.verdict.error):
                raise
            cause = "Your function is right with flag=0. It fails only in the lines that draw the picture."
            raise CheckFailure(replace(failure.verdict, mistake_id="picture_crash", cause=cause)) from None
        if flag and Event.DRAWING not in runner.monitor.events:
            raise runner.build_failure(mistake_id="missing_picture", cause="With flag=1 you draw nothing.")
        if not flag and Event.DRAWING in runner.monitor.events:
            raise runner.build_failure(
                mistake_id="unexpected_picture", cause="With flag=0 you draw a picture too."
            )
        return result

    first, second, with_picture = replay_call(0), replay_call(0), replay_call(1)
    if is_identical(first, second) and not is_identical(first, with_picture):
        cause = "Your flag=1 changes the result."
        raise runner.build_failure(
            expected=first, got=with_picture, mistake_id="flag_changes_result", cause=cause
        )
