"""The version, in each form of the source tree."""

import os
import runpy
import shutil
import zipfile

import pytest
from packaging.version import Version

from helpers._cli.version import RELEASE

from .support import ROOT, run_process

MODULE = "helpers/_cli/version.py"


def commit_at(repository, time):
    identity = "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgSign=false"
    command = "git", *identity, "commit", "--allow-empty", "--message", "Test"
    run_process(*command, cwd=repository, env=os.environ | {"GIT_COMMITTER_DATE": time})


def call_in_tree(root, function_name="compute_source_version"):
    return runpy.run_path(str(root / MODULE))[function_name]()


@pytest.fixture
def repository(tmp_path):
    root = tmp_path / "repository"
    (root / MODULE).parent.mkdir(parents=True)
    for name in (MODULE, ".gitattributes"):
        shutil.copy(ROOT / name, root / name)
    run_process("git", "init", cwd=root)
    run_process("git", "add", ".", cwd=root)
    commit_at(root, "2027-01-09T23:59:59+01:00")
    return root


def test_version_increases_with_each_commit_without_reinstalling(repository):
    first = call_in_tree(repository, "get_version")
    commit_at(repository, "2027-01-09T20:00:00-03:00")  # one second later, in another time zone
    second = call_in_tree(repository, "get_version")
    assert (first, second) == (f"{RELEASE}.post20270109225959", f"{RELEASE}.post20270109230000")
    assert Version("0.2.1") < Version(first) < Version(second)


def test_version_is_equal_in_shallow_clone_and_archive(repository, tmp_path):
    commit_at(repository, "2027-02-01T00:00:00Z")
    run_process("git", "clone", "--depth=1", repository.as_uri(), tmp_path / "shallow")
    run_process("git", "archive", "--output", tmp_path / "source.zip", "HEAD", cwd=repository)
    with zipfile.ZipFile(tmp_path / "source.zip") as archive:
        archive.extractall(tmp_path / "archive")
    versions = {call_in_tree(tmp_path / name) for name in ("repository", "shallow", "archive")}
    assert versions == {f"{RELEASE}.post20270201000000"}


def test_version_ignores_enclosing_repository(repository):
    shutil.copytree(repository / "helpers", repository / "copy" / "helpers")
    assert call_in_tree(repository / "copy") == RELEASE


def test_version_is_release_when_git_is_missing(repository, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert call_in_tree(repository) == RELEASE
