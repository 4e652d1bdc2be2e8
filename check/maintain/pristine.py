"""Copies the workbook as it was handed out: with nothing built, and every exercise a stub."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from check import ROOT
from check.course.editions import MANIFEST

# The last is bytecode that another process is still writing, and is about to rename.
_LEFT_OUT = shutil.ignore_patterns(
    "build", ".venv", ".git", ".workbook", ".*_cache", ".hypothesis", "*.pyc.*"
)


def files(root: Path = ROOT) -> dict[str, bytes]:
    """What `init` writes, by path: all that is source in the workbook at `root`."""
    found = {}
    for parent, folders, names in os.walk(root):
        left_out = {"__pycache__", MANIFEST, *_LEFT_OUT(parent, [*folders, *names])}
        folders[:] = sorted(set(folders) - left_out)
        for path in (Path(parent, name) for name in sorted(set(names) - left_out)):
            stub = path.parent / ".course" / path.name
            if not path.is_symlink():
                content = (stub if stub.is_file() else path).read_bytes()
                found[path.relative_to(root).as_posix()] = content
    return found


def copy(root: Path, names: Iterable[str] | None = None) -> Path:
    """Copies those files and folders, or all, into `root`, and returns it."""
    if names is None:
        everything = [path.name for path in ROOT.iterdir()]
        names = set(everything) - _LEFT_OUT(ROOT, everything)
    for name in names:
        source, target = ROOT / name, root / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target, symlinks=True, ignore=_LEFT_OUT)
        elif source.is_file() and not source.is_symlink():
            shutil.copy2(source, target)
    for stub in root.glob("*/exercises/.course/*.[cp][uy]"):
        shutil.copy(stub, stub.parent.parent)
    return root
