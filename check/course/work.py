"""A student's work on one exercise, and its stub: a file, or for a whole program a folder.

All of this follows from the names of files, so that `update` need not load a chapter.
"""

import os
import re
from pathlib import Path

from check.course import bundle, editions
from check.course.source import UnreadableSource, read_source
from check.locking import unused_path

#: The suffix of a whole program's stub in `.course/`, where its files are joined into one.
PROGRAM_SUFFIX = ".program"

_PRISTINE = re.compile(r"[^/]+/exercises/\.course/[^/]+\.(cu|py|program)")


def is_pristine(relative: str) -> bool:
    return _PRISTINE.fullmatch(relative) is not None


def stubs_in(root: Path) -> list[Path]:
    """Where the stubs of all its chapters are kept."""
    paths = root.glob("*/exercises/.course/*")
    return [path for path in paths if is_pristine(path.relative_to(root).as_posix())]


def place_of(pristine: Path) -> Path:
    """The file or folder in which the student works."""
    return pristine.parents[1] / pristine.name.removesuffix(PROGRAM_SUFFIX)


def as_files(pristine: Path, text: str) -> dict[Path, bytes]:
    """The student's files, if they held this stub or solution."""
    place = place_of(pristine)
    if pristine.suffix != PROGRAM_SUFFIX:
        return {place: text.encode()}
    return {place / name: content.encode() for name, content in bundle.split(text).items()}


def saved_files(place: Path) -> list[Path]:
    """The files that make up the work. In a folder, the search stops just past the limit."""
    if place.suffix:
        return [place] if place.is_file() else []
    found: list[Path] = []
    for parent, folders, names in os.walk(place):
        folders[:] = sorted(name for name in folders if not bundle.is_passed_over(name))
        paths = (Path(parent, name) for name in sorted(names))
        found += [path for path in paths if bundle.is_source(path.relative_to(place).as_posix())]
        if len(found) > bundle.MAX_FILES:
            break
    return found


def snapshot(place: Path) -> bytes:
    """Bytes that change whenever the work does: a file's content, or a folder's with the names."""
    paths = saved_files(place)
    names = [] if place.suffix else [os.fsencode(path.relative_to(place)) for path in paths]
    return b"\0".join([*names, *(path.read_bytes() for path in paths)])


def read_work(place: Path) -> str:
    """The work as the one text that the judge takes."""
    if place.suffix:
        return read_source(place)
    if not (paths := saved_files(place)):
        raise UnreadableSource(f"there is no source file in the folder {place.name}")
    return bundle.join({path.relative_to(place).as_posix(): read_source(path) for path in paths})


def known_stubs(pristine: Path) -> set[str]:
    """The fingerprints of the exercise's stub, and of every stub that it has had."""
    relative = place_of(pristine).relative_to(pristine.parents[3]).as_posix()
    known = set(editions.first_release().get(relative, ()))
    if pristine.is_file():
        known.add(editions.stub_fingerprint(read_source(pristine)))
    if earlier_path(pristine).is_file():
        known.update(editions.earlier_stubs(read_source(earlier_path(pristine))))
    return known


def earlier_path(pristine: Path) -> Path:
    return pristine.with_suffix(".earlier")


def backup(place: Path) -> tuple[Path, dict[Path, bytes]]:
    """An unused name in `.workbook/backups/`, and the files to write for a copy of the work."""
    folder = place.parents[2] / ".workbook" / "backups" / place.parents[1].name
    copy = unused_path(folder / place.name)
    return copy, {copy / path.relative_to(place): path.read_bytes() for path in saved_files(place)}
