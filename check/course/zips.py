"""Writes zips, each with a comment that says its kind, so that it replaces only its like."""

import contextlib
import io
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path

from check import WorkbookError

COURSE = b"CUDA Workbook"
ANSWERS = b"CUDA Workbook answers"

_TIMESTAMP = (2000, 1, 1, 0, 0, 0)  # so that the same files make the same zip


def zipped(files: Mapping[str, bytes], kind: bytes) -> bytes:
    """A file that starts with #! is made executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.comment = kind
        for name, content in sorted(files.items()):
            info = zipfile.ZipInfo(name, _TIMESTAMP)
            mode = 0o755 if content.startswith(b"#!") else 0o644
            info.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def require_replaceable(path: Path, kind: bytes, holding: str | None = None) -> bool:
    """Returns whether someone has added or changed a file in it since it was written."""
    if not path.exists():
        return False
    with contextlib.suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(path) as archive:
        if archive.comment == kind and holding in (None, *archive.namelist()):
            return any(entry.date_time != _TIMESTAMP for entry in archive.infolist())
    raise WorkbookError(f"{path} exists, and this command did not write it: choose another name")
