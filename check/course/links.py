"""A link to a drive or a synced folder that is away must not pass for work that was never done."""

import os
from pathlib import Path

from check import WorkbookError


def broken(path: Path) -> str | None:
    """Says which link on the way to `path` leads nowhere."""
    for each in (path, *path.parents):
        if os.path.islink(each) and not os.path.exists(each):  # noqa: PTH110, PTH114 (never raise)
            cure = "bring that back, or remove the link"
            return f"{each} is a link to {each.readlink()}, which is missing: {cure}"
    return None


def require_whole(path: Path) -> None:
    if complaint := broken(path):
        raise WorkbookError(complaint)
