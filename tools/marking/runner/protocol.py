"""The messages between the grading process and the runner."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Limits:
    cell_timeout_seconds: int | None = 60
    submission_timeout_seconds: int = 600
    memory_limit_mb: int = 2048


@dataclass(frozen=True)
class Job:
    """One submission to execute."""

    sources: list[str]  # the code cells, in order
    check_indices: frozenset[int] = frozenset()  # the cells of `sources` that give points
    reference_sources: list[str] = field(default_factory=list)  # private homework: defines the exercises
    data_files: dict[str, bytes] = field(default_factory=dict)  # copied into the working directory
    limits: Limits = Limits()


@dataclass
class CellResult:
    outputs: list[dict[str, Any]] = field(default_factory=list)  # in nbformat's schema
    flags: list[str] = field(default_factory=list)
    passed: bool = False  # the verdict of a check cell
