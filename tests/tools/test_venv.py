import ast
import subprocess
import sys
from pathlib import Path

import pytest

from tools import venv


def test_main_rejects_old_python_before_creating_anything(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(venv, "MINIMUM_VERSION", (99, 0))
    with pytest.raises(SystemExit, match="(?s)needs Python 3.15 or later.*uv run risk-notebooks"):
        venv.main()
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("file_name", ["__init__.py", "venv.py"])
def test_old_python_can_parse_module(file_name):
    assert ast.parse(Path(venv.__file__).with_name(file_name).read_text(), feature_version=(3, 7)).body


@pytest.mark.parametrize(
    ("config", "is_cleared"),
    [
        ("home = /usr/bin\nversion = 3.11.4\n", True),
        (f"home = /usr/bin\nversion = {sys.version.split()[0]}\n", False),
        (f"version_info = 3.{sys.version_info.minor}\n", False),  # as uv writes it
    ],
)
def test_main_clears_only_environment_of_other_version(tmp_path, monkeypatch, config, is_cleared):
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "pyvenv.cfg").write_text(config)
    monkeypatch.setattr(subprocess, "call", lambda command: command)
    with pytest.raises(SystemExit) as exit_info:
        venv.main()
    assert ("--clear" in exit_info.value.code) == is_cleared
