"""List the files of a platform's download, inside its archives too. Nothing is extracted to disk."""

import io
import re
import tarfile
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any

from .flags import Flag
from .layout import compute_digest

MAX_FILE_BYTES = 100 * 2**20
MAX_ARCHIVE_DEPTH = 3
ARCHIVE_SUFFIX = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz|zst))$", re.IGNORECASE)
NOTEBOOK_SUFFIX = re.compile(r"(\.ipynb)+(\.(json|txt|bin))?$", re.IGNORECASE)
SYSTEM_NAME = re.compile(
    r"\.(DS_Store|_.*|ipynb_checkpoints|virtual_documents|git|venv|idea|vscode|localized|directory|Trash.*)"
    r"|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini|~\$.*|\.~.*|.*:Zone\.Identifier",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class DownloadedFile:
    parts: tuple[str, ...]  # from the archive directory, with each archive as one component
    modified_time: float  # of the file on disk that holds it
    content: bytes = b""  # only of a notebook
    error: str = ""  # a flag, if it is no notebook

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @cached_property
    def digest(self) -> str:
        return compute_digest(self.content)


def iterate_members(stream: IO[bytes], name: str) -> Iterator[tuple[str, Callable[[], IO[bytes]]]]:
    """Yield (path, opener) for each regular file of the archive `stream`."""
    if name.lower().endswith(".zip"):
        with zipfile.ZipFile(stream) as archive:
            for info in archive.infolist():
                if not info.is_dir():
                    yield info.filename, partial(archive.open, info)
    else:
        with tarfile.open(fileobj=stream) as tar:
            for member in tar:
                if member.isfile():
                    yield member.name, partial(tar.extractfile, member)  # type: ignore[misc]


def read_entry(
    parts: tuple[str, ...], open_entry: Callable[[], IO[Any]], modified_time: float, depth: int = 0
) -> Iterator[DownloadedFile]:
    """Yield the file at `parts`, or the files in it if it is an archive."""
    if any(map(SYSTEM_NAME.fullmatch, parts)):
        return
    parts = tuple(unicodedata.normalize("NFC", part) for part in parts)  # macOS decomposes accents
    create_file = partial(DownloadedFile, parts, modified_time)
    is_archive = ARCHIVE_SUFFIX.search(parts[-1]) and depth < MAX_ARCHIVE_DEPTH
    try:
        with open_entry() as stream:
            content = b"" if is_archive and depth == 0 else stream.read(MAX_FILE_BYTES + 1)
            if len(content) > MAX_FILE_BYTES:
                raise ValueError(f"it is larger than {MAX_FILE_BYTES // 2**20} MB")
            if is_archive:
                is_empty = True
                for name, open_member in iterate_members(io.BytesIO(content) if depth else stream, parts[-1]):
                    member_parts = [part for part in re.split(r"[/\\]", name) if part.strip(".")]
                    for file in read_entry((*parts, *member_parts), open_member, modified_time, depth + 1):
                        is_empty = False
                        yield file
                if is_empty:
                    raise ValueError("the archive is empty")
            elif NOTEBOOK_SUFFIX.search(parts[-1]) or (b'"cells"' in content and b'"nbformat"' in content):
                yield create_file(content)
            else:
                yield create_file(error=Flag.NOT_A_NOTEBOOK.describe("only a notebook can be marked"))
    except Exception as error:  # each archive format and each kind of damage raises its own type
        yield create_file(error=Flag.UNREADABLE.describe(str(error).partition("\n")[0]))


def read_download(archive_directory: Path) -> list[DownloadedFile]:
    """Return every file under `archive_directory` but the operating systems' own, sorted by path."""
    files = [
        file
        for path in archive_directory.rglob("*")
        if path.is_file()
        for file in read_entry(
            path.relative_to(archive_directory).parts, partial(path.open, "rb"), path.stat().st_mtime
        )
    ]
    return sorted(files, key=lambda file: file.parts)
