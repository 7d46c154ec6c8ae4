"""Detect edits: a file's fingerprint changes when a person edits it, and not when a front end saves it."""

import json
from hashlib import sha256
from typing import Any

# The cell metadata that an author sets. Front ends add other keys when a notebook is only opened or run.
# Course directories store fingerprints: a change to this set or to the serialization invalidates them.
AUTHORED_METADATA = {"alt", "points", "slideshow", "tags", "worksheet"}
DEFAULT_METADATA = {"slideshow": {"slide_type": ""}, "tags": []}  # JupyterLab writes these explicitly
# The notebook metadata in which `tools.build` stores the fingerprint of each worksheet that it generates.
GENERATED_KEY = "generated_fingerprint"


def _extract_authored_fields(cell: dict[str, Any]) -> tuple[str, str, dict[str, Any]]:
    metadata = {
        key: value
        for key, value in cell["metadata"].items()
        if key in AUTHORED_METADATA and value != DEFAULT_METADATA.get(key)
    }
    source = "".join(cell["source"]).replace("\r\n", "\n")
    return cell["cell_type"], source, metadata | cell.get("attachments", {})


def compute_fingerprint(content: bytes) -> str:
    """Return a digest of a notebook's authored fields, or of all the text of any other file."""
    try:
        cells = [
            _extract_authored_fields(cell) for cell in json.loads(content)["cells"] if any(cell["source"])
        ]
        content = json.dumps([cells, {}], sort_keys=True).encode()  # {} is the notebook's authored metadata
    except ValueError, LookupError, TypeError, AttributeError:  # a Markdown page, or a damaged notebook
        content = content.replace(b"\r\n", b"\n")
    return sha256(content).hexdigest()


def is_unedited_worksheet(content: bytes) -> bool:
    """Return whether `content` is a worksheet that nobody has edited since `tools.build` generated it."""
    try:
        return json.loads(content)["metadata"][GENERATED_KEY] == compute_fingerprint(content)
    except ValueError, LookupError, TypeError:
        return False
