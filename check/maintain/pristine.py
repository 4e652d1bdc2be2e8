"""Copies the workbook as it was handed out: with nothing built, and every exercise a stub.

A copy holds no symbolic links, so nothing that is done to it can reach anyone's own files.
"""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from check import ROOT
from check.course import work
from check.course.editions import MANIFEST

# The last is bytecode that another process is still writing, and is about to rename.
_NOT_SOURCE = shutil.ignore_patterns(
    "build", ".venv", ".git", ".workbook", ".*_cache", ".hypothesis", "*.pyc.*"
)


def files(root: Path = ROOT) -> dict[str, bytes]:
    """What `init` writes, by path: all that is source in the workbook at `root`."""
    answers, found = _answers_and_stubs(root)
    for parent, folders, names in os.walk(root, followlinks=True):
        left_out = {"__pycache__", MANIFEST, *_left_out(parent, [*folders, *names])}
        folders[:] = set(folders) - left_out
        paths = {Path(parent, name) for name in names if name not in left_out}
        found |= {path: path.read_bytes() for path in paths - answers}
    return {path.relative_to(root).as_posix(): found[path] for path in sorted(found)}


def copy(root: Path, names: Iterable[str] | None = None) -> Path:
    """Copies those files and folders, or all, into `root`, and returns it."""
    if names is None:
        everything = [path.name for path in ROOT.iterdir()]
        names = set(everything) - _NOT_SOURCE(ROOT, everything)
    for name in names:
        source, target = ROOT / name, root / name
        target.parent.mkdir(parents=True, exist_ok=True)
        if source.is_dir():
            shutil.copytree(source, target, ignore=_left_out)
        elif source.is_file() and not source.is_symlink():
            shutil.copy2(source, target)
    answers, stubs = _answers_and_stubs(root)
    for path in answers:
        path.unlink()
    for path, content in stubs.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return root


def _left_out(parent: str, names: list[str]) -> set[str]:
    """A linked folder of exercises is followed, since the stubs are in it."""
    links = {name for name in names if name != "exercises" and Path(parent, name).is_symlink()}
    return links | _NOT_SOURCE(parent, names)


def _answers_and_stubs(root: Path) -> tuple[set[Path], dict[Path, bytes]]:
    """The files of the exercises as they are now, and as they were handed out."""
    answers: set[Path] = set()
    stubs: dict[Path, bytes] = {}
    for stub in work.stubs_in(root):
        answers.update(work.saved_files(work.place_of(stub)))
        stubs |= work.as_files(stub, stub.read_bytes().decode())
    return answers, stubs
