import zipfile
from pathlib import Path

import pytest

from helpers._cli.version import compute_source_version
from tools.build import ROOT

wheel = pytest.importorskip("tools.wheel", reason="needs the extra `site`")


def test_build_wheel_holds_only_given_course_files(tmp_path):
    file_name = wheel.build_wheel(ROOT, {Path("notebooks", "worksheets", "a.ipynb"): b"{}"}, tmp_path)
    assert file_name == f"risk_notebooks-{compute_source_version()}-py3-none-any.whl"
    with zipfile.ZipFile(tmp_path / file_name) as archive:
        names = archive.namelist()
    assert [name for name in names if ".ipynb" in name] == ["helpers/course/notebooks/worksheets/a.ipynb"]
    assert "helpers/command.py" in names
    for suffix in "drawing/labextension", "share/jupyter/labextensions/risk-notebooks":
        assert any(name.endswith(f"{suffix}/static/figure.css") for name in names), suffix
