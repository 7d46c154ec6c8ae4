import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from helpers._cli.files import write_atomically


def test_write_atomically_preserves_file_when_disk_is_full(tmp_path, monkeypatch):
    path = tmp_path / "new directory" / "file"
    write_atomically(path, b"old")

    def raise_disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", raise_disk_full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"
    assert list(path.parent.iterdir()) == [path]


def test_write_atomically_from_concurrent_threads(tmp_path):
    contents = [bytes([index]) * 100_000 for index in range(16)]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(write_atomically, [tmp_path / "file"] * 16, contents))
    assert (tmp_path / "file").read_bytes() in contents
