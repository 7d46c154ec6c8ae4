"""The package as pip installs it."""

import os
import shutil
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from helpers._cli.course import list_course_files
from helpers._cli.version import get_version

from .support import EXPERIMENT, ROOT, WORKSHEET, list_visible_files, run_process

pytestmark = pytest.mark.slow


def test_distributions_hold_no_private_or_unlisted_notebook(tmp_path):
    for name in ("helpers", "notebooks", "docs"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "hatch_build.py", "risk_notebooks_nbval.py"):
        shutil.copy(ROOT / name, tmp_path)
    private_worksheet = WORKSHEET.with_name("exam.ipynb")
    for path in (private_worksheet, EXPERIMENT.with_name("exam.ipynb"), EXPERIMENT.with_name("draft.ipynb")):
        shutil.copy(ROOT / WORKSHEET, tmp_path / path)
    with (tmp_path / "helpers" / "contents.txt").open("a") as contents:
        contents.write("exam.ipynb\n")

    run_process(sys.executable, "-m", "hatchling", "build", cwd=tmp_path)

    [wheel_path], [sdist_path] = tmp_path.glob("dist/*.whl"), tmp_path.glob("dist/*.tar.gz")
    expected = {private_worksheet, *(path for path in list_course_files(False) if path.suffix == ".ipynb")}
    with zipfile.ZipFile(wheel_path) as wheel, tarfile.open(sdist_path) as sdist:
        for names, prefix_length in ((wheel.namelist(), 2), (sdist.getnames(), 1)):
            assert {Path(*name.split("/")[prefix_length:]) for name in names if ".ipynb" in name} == expected


def test_package_installed_from_git_runs_experiment(tmp_path, directory):
    # The package goes in its own directory, ahead of the clone. Its dependencies are already installed.
    site = tmp_path / "site"
    run_process(sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, f"git+{ROOT.as_uri()}")
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    code = "import helpers; print(helpers.load_spam().size, helpers)"
    assert str(site) in run_process(sys.executable, "-c", code, **options)

    executable = shutil.which("risk-notebooks", path=site / "bin")
    assert run_process(executable, "--version", **options).strip() == get_version()
    run_process(executable, directory, "--copy-only", **options)
    assert list_visible_files(directory) == list_course_files(False)
    nbval = sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", EXPERIMENT
    run_process(*nbval, **options | {"cwd": directory})


def test_uv_resolves_project():
    """`uv run` first resolves every extra for every platform, so a conflict anywhere stops a student."""
    uv = pytest.importorskip("uv", reason="needs the extra `dev`")
    run_process(uv.find_uv_bin(), "lock", "--dry-run", "--python", sys.executable, cwd=ROOT)
