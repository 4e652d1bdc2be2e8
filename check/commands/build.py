"""Build the worked programs. This is what `make` runs.

The programs are built in build/sim or build/gpu, and linked into the folder that was built.
"""

import argparse
import os
import shlex
from pathlib import Path

from check.course.catalog import Course
from check.machine import backend, build, direct_build

NEEDS = ()

# `make clean` knows these scripts by their second line.
_STAND_IN = b"#!/bin/sh\n# In place of a symbolic link\n"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", nargs="?", default="all", help="a chapter's folder, or a program")
    parser.add_argument("--source", type=Path, help="a chapter to build alone")


def run(arguments: argparse.Namespace) -> int:
    print(backend.choose())
    current = build.current((arguments.source or arguments.course.home).resolve())
    target = arguments.target
    built = _build_private(arguments.course, current, target)
    if built and target != "all":
        return 0
    if current.backend == "sim" or target in ("all", "simcc"):
        current.simcc()  # first and quietly, so that the student sees only the programs
    is_program = target not in ("all", "simcc") and not (arguments.course.home / target).is_dir()
    current.make([f"{target}_program" if is_program else target], show=True)
    _link_programs(current)
    return int(is_program and not (current.folder / target).exists())  # it lacked Thrust's headers


def _build_private(course: Course, current: build.Build, target: str) -> bool:
    """Builds the worked programs of the private chapters, and says if the target named any."""
    sources = [
        source
        for root in course.private
        for declaration in sorted(root.glob("*/verify.py"))
        for source in sorted(declaration.parent.glob("*.cu"))
        if target in ("all", source.parent.name, source.stem)
    ]
    for source in sources:
        print(f"Built {direct_build.for_chapter(current, source.parent).program(source.stem)}")
    return bool(sources)


def _link_programs(current: build.Build) -> None:
    """Points every link at this back end, so that no program of the other one runs by mistake."""
    for name in (current.folder / "programs.txt").read_text().split():
        link, program = current.source / name, current.folder / name
        if link.is_symlink() or _is_stand_in(link):
            link.unlink(missing_ok=True)
        if not program.exists():
            continue
        if link.exists():
            print(f"note: ./{name} is a file of your own and was kept; the new one is {program}")
        elif program.is_relative_to(current.source):
            _link(link, program.relative_to(current.source))
        else:
            _link(link, program)


def _link(link: Path, target: Path) -> None:
    try:
        link.symlink_to(target)
    except FileExistsError:  # another make was first
        pass
    except OSError:  # exFAT, and some shared folders
        place = ("" if target.is_absolute() else '"${0%/*}"/') + shlex.quote(str(target))
        link.touch(0o777)
        link.write_bytes(_STAND_IN + os.fsencode(f'exec {place} "$@"\n'))


def _is_stand_in(path: Path) -> bool:
    return path.is_file() and path.read_bytes().startswith(_STAND_IN)
