"""Run a chapter's worked programs and compare them with NumPy's golden files.

`python3 CHAPTER/verify.py [PROGRAM [FILE]]` is the same command.
"""

import argparse
import textwrap
from pathlib import Path

from check import SKIP_STATUS, WorkbookError, terminal
from check.course import catalog, golden
from check.declare import Chapter, Program
from check.judge.verification import Verification, verify, verify_file
from check.machine import build, direct_build
from check.maintain.skips import note_skip


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("chapter", type=Path, help="a chapter's folder, or its verify.py")
    parser.add_argument("program", nargs="?", help="only this program")
    parser.add_argument("file", nargs="?", type=Path, help="judge this file, and run nothing")
    parser.add_argument(
        "--write-golden", action="store_true", help="write golden/ from the NumPy references"
    )


def run(arguments: argparse.Namespace) -> int:
    chapter = _chapter(arguments.course, arguments.chapter)
    if arguments.write_golden:
        for path in golden.write(chapter):
            print(f"wrote {chapter.name}/golden/{path.name} ({path.stat().st_size:,} bytes)")
        return 0

    statuses = set()
    for program in _programs(chapter, arguments.program):
        if arguments.file:
            verification = verify_file(chapter, program, arguments.file)
        else:
            current = direct_build.for_chapter(build.current(arguments.course.home), chapter.folder)
            verification = verify(chapter, program, current)
        _show(program, verification)
        statuses.add(verification.status)
    return SKIP_STATUS if statuses == {"skipped"} else int("failed" in statuses)


def _chapter(course: catalog.Course, path: Path) -> Chapter:
    given = path.parent if path.name == "verify.py" else path
    for folder in (given, *(root / given for root in course.private)):
        if (folder / "verify.py").is_file():
            return catalog.load(folder.resolve())
    raise WorkbookError(f"{path} is not a chapter: it has no verify.py")


def _programs(chapter: Chapter, name: str | None) -> list[Program]:
    if name is None:
        return list(chapter.programs)
    if found := [program for program in chapter.programs if program.name == Path(name).stem]:
        return found
    known = ", ".join(program.name for program in chapter.programs)
    raise WorkbookError(f"{chapter.name} has no program {name}; it has {known}")


def _show(program: Program, verification: Verification) -> None:
    first, _, rest = verification.detail.partition("\n")
    terminal.say(terminal.status(verification.status), (program.name, "bold"), f": {first}")
    if rest:
        print(textwrap.indent(rest, " " * 8))
    if verification.status == "skipped":
        note_skip(program.name, verification.detail)
