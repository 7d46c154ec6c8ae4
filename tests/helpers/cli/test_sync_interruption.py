"""After any interruption, a second run ends in the state of an uninterrupted one, hidden files included."""

import errno
import itertools
import os
import shutil
from contextlib import suppress

import pytest
from nbformat.v4 import new_output

from helpers._cli.sync import Outcome, sync_course

from .support import (
    EXPERIMENT,
    PAGE,
    START,
    START_WORKSHEET,
    WORKSHEET,
    append_text,
    edit_notebook,
    is_same_file,
    read_all_files,
    simulate_run_and_save,
)


def run_interrupted_sync(directory, worksheets_only, failure, failing_index):
    """Fail at that call of `os.fsync` or `os.replace`. Return whether the sync made so many calls."""
    call_indexes, failed_calls = itertools.count(), []

    def wrap(function):
        def fail_or_call(*arguments):
            index = next(call_indexes)
            if index == failing_index or (failure == "disk full" and index > failing_index):
                failed_calls.append(index)
                raise OSError(errno.ENOSPC, "Full") if failure.startswith("disk") else KeyboardInterrupt
            if function is not None:
                function(*arguments)

        return fail_or_call

    with pytest.MonkeyPatch.context() as patch, suppress(KeyboardInterrupt, OSError):
        patch.setattr(os, "fsync", wrap(None))
        patch.setattr(os, "replace", wrap(os.replace))
        if failure == "killed":  # no `finally` block removes the temporary file
            patch.setattr(os, "unlink", lambda _: None)
        sync_course(directory, worksheets_only)
    return bool(failed_calls)


def prepare_upgrade(package, directory, worksheets_only):
    """Make a directory that has a run notebook and an edited one, then correct the package."""
    sync_course(directory, worksheets_only)
    for path in directory.rglob("*.ipynb"):
        simulate_run_and_save(path)
    append_text(directory / WORKSHEET, " My answer.")
    for path in (EXPERIMENT, WORKSHEET):
        append_text(package / path)
    for path in (START, START_WORKSHEET):
        with edit_notebook(package / path) as notebook:
            notebook.cells[1].outputs = [new_output("stream", text="only an output is corrected")]
    (package / PAGE).write_text("Corrected")


@pytest.mark.parametrize("worksheets_only", [False, True])
@pytest.mark.parametrize("is_upgrade", [False, True])
@pytest.mark.parametrize("failure", ["Ctrl+C", "killed", "disk full", "disk full for one file"])
def test_second_sync_completes_interrupted_one(package, tmp_path, failure, is_upgrade, worksheets_only):
    initial = tmp_path / "initial"
    initial.mkdir()
    if is_upgrade:
        prepare_upgrade(package, initial, worksheets_only)
    expected = shutil.copytree(initial, tmp_path / "expected")
    sync_course(expected, worksheets_only)

    for failing_index in itertools.count():
        directory = shutil.copytree(initial, tmp_path / str(failing_index))
        if not run_interrupted_sync(directory, worksheets_only, failure, failing_index):
            break
        sync_course(directory, worksheets_only)
        assert read_all_files(directory) == read_all_files(expected), failing_index
    assert failing_index >= 10


def test_sync_updates_file_from_interrupted_run_of_older_package(package, directory):
    assert run_interrupted_sync(directory, False, "Ctrl+C", failing_index=8)
    assert (directory / START).exists()
    append_text(package / START)
    assert sync_course(directory, False).outcomes[START] is Outcome.UPDATED
    assert is_same_file(package, directory, START)


def test_main_explains_interruption(package, run_copy, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(SystemExit, match="Interrupted. Run the same command again"):
        run_copy()
