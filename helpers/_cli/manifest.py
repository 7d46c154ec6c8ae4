"""The file in a course directory that records what the command has copied there."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from packaging.version import Version

from .files import write_atomically

MANIFEST_NAME = ".risk-notebooks.json"


@dataclass
class FileHistory:
    """The versions of one file that the course has offered. The field names are the JSON keys."""

    offered: list[str] = field(default_factory=list)  # their fingerprints, the latest last
    digest: str | None = None  # the SHA-256 of the latest version's bytes, outputs included
    pending: list[str] = field(default_factory=list)  # the fingerprints that an unfinished run was to write


@dataclass
class Manifest:
    version: str
    worksheets_only: bool
    files: dict[str, FileHistory] = field(default_factory=dict)


def read_manifest(directory: Path) -> Manifest | None:
    """Return the manifest of `directory`, or None if it is missing or damaged."""
    try:
        stored = json.loads((directory / MANIFEST_NAME).read_bytes())
        files = {
            name: FileHistory(
                list(history["offered"]), history.get("digest"), list(history.get("pending", []))
            )
            for name, history in stored["files"].items()
        }
        return Manifest(str(Version(stored["version"])), stored["worksheets_only"], files)
    except FileNotFoundError, ValueError, LookupError, TypeError, AttributeError:
        return None


def write_manifest(directory: Path, manifest: Manifest) -> None:
    """Write `manifest` only if it has changed, so that an up-to-date directory may be read-only."""
    if read_manifest(directory) != manifest:
        write_atomically(directory / MANIFEST_NAME, json.dumps(asdict(manifest), indent=1).encode())
