import pytest

from helpers.checker.diagnosis import causes


@pytest.fixture
def unlimited_diagnosis(monkeypatch):
    """Let the search finish, so that its result does not depend on the machine's speed."""
    monkeypatch.setattr(causes, "DIAGNOSIS_SECONDS", 600)


@pytest.fixture
def no_search(monkeypatch, unlimited_diagnosis):
    """Skip the search for edits, which takes most of a diagnosis's time."""
    monkeypatch.setattr(causes, "search_repairs", lambda *_: [])
