"""Run any CUDA file on the simulator, or an exercise on its smallest failing case.

Standard output is the program's alone; reports and counts go to standard error. For a file, the
exit status is the program's. For an exercise, a program is left behind for gdb or ncu.
"""

import argparse
import contextlib
import json
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from check import WorkbookError
from check.course import bundle, work
from check.course.catalog import Course
from check.locking import write_whole
from check.machine import build, cccl, direct_build, environment, image_libraries
from check.recording import analysis, counts, lessons, record, trace

NEEDS = ()

_SOURCE_SUFFIXES = (*bundle.COMPILED, ".o")
_COMPILER_FLAGS = {"I": "a folder of headers", "D": "a macro to define", "l": "a library to link"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="source files, or an exercise's ID"
    )
    parser.add_argument(
        "--fast", action="store_true", help="optimize, use every core, and check nothing"
    )
    parser.add_argument(
        "--counts", action="store_true", help="profile each kernel, and say what would make it slow"
    )
    parser.add_argument(
        "--json",
        action="store_true",
        help="print the counts as JSON, and move the program's output to standard error",
    )
    parser.add_argument(
        "--trace",
        type=Path,
        metavar="OUT.html",
        help="write a page that shows which thread read and wrote which element",
    )
    parser.add_argument(
        "--blocks",
        action="append",
        default=[],
        type=trace.block_index,
        metavar="X,Y,Z",
        help="a block to trace; may be repeated (default: all of a small launch, some of a large)",
    )
    for letter, meaning in _COMPILER_FLAGS.items():
        parser.add_argument(f"-{letter}", action="append", default=[], metavar="X", help=meaning)
    parser.add_argument("-g", action="store_true", help="describe the variables, for gdb")
    parser.add_argument("-o", type=Path, metavar="NAME", help="keep the program under this name")
    parser.epilog = "Arguments after -- go to the program."
    parser.set_defaults(passed_on=[])


def run(arguments: argparse.Namespace) -> int:
    if arguments.fast and (arguments.counts or arguments.json or arguments.trace):
        raise WorkbookError(
            "--fast leaves out the checks that make counts and traces; "
            "drop it to use --counts, --json or --trace"
        )
    if arguments.trace:
        trace.check_target(arguments.trace)
        environment.provide(["charset-normalizer"], sys.argv[1:])  # the page quotes the source
    elif arguments.blocks:
        raise WorkbookError("--blocks chooses what --trace shows, so give --trace OUT.html too")
    if len(arguments.files) == 1 and _is_exercise(arguments.course, Path(arguments.files[0])):
        if arguments.fast:
            raise WorkbookError("an exercise is always checked; --fast is for a file with a main")
        if arguments.o:
            raise WorkbookError("an exercise's program is always kept for gdb; drop -o")
        return _run_exercise(arguments)
    for file in arguments.files:
        if not Path(file).is_file():
            raise WorkbookError(f"{file}: no such file")
    if arguments.o and arguments.o.exists() and not _is_program(arguments.o):
        raise WorkbookError(f"{arguments.o} exists and is not a program: choose another name")
    with tempfile.TemporaryDirectory(prefix="workbook-") as folder:
        program = Path(folder, Path(arguments.files[0]).stem)
        if status := _compile(arguments, program):
            return status
        if arguments.o:
            _keep(program, arguments)
        return _execute([str(program), *arguments.passed_on], arguments, Path.cwd())


def _is_program(path: Path) -> bool:
    """Not a library or an object either, which have a suffix."""
    if not path.is_file() or path.suffix in (".o", ".so"):
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _keep(program: Path, arguments: argparse.Namespace) -> None:
    """A link that `make` left is replaced, and not the worked program to which it leads."""
    write_whole(arguments.o, program.read_bytes())
    arguments.o.chmod(program.stat().st_mode)
    typed = arguments.o if arguments.o.parent.name else f"./{arguments.o}"
    command = shlex.join([str(typed), *arguments.passed_on])
    advice = f"To debug it: gdb --args {command}" if arguments.g else "With -g, gdb sees variables."
    print(f"Kept {typed}. {advice}", file=sys.stderr)


def _is_exercise(course: Course, path: Path) -> bool:
    """An exercise's own file has no main, so it too is run through the judge."""
    if path.is_file() and path.suffix:
        stubs = (each for root in course.roots for each in work.stubs_in(root))
        return path.resolve() in (work.place_of(stub).resolve() for stub in stubs)
    return path.suffix not in _SOURCE_SUFFIXES


def _run_exercise(arguments: argparse.Namespace) -> int:
    environment.provide(environment.FOR_JUDGING, sys.argv[1:])  # a plain file runs without them
    from check.student import debugging, selection

    task = selection.select_one(arguments.course, arguments.files[0])
    observed = bool(arguments.counts or arguments.json or arguments.trace)
    verdict = debugging.keep_program(task, observed=observed)
    command = debugging.safe_command(verdict)
    if command:
        diagnosis = verdict.diagnosis.message if verdict.diagnosis else ""
        _execute(command, arguments, task.root, diagnosis)
    elif observed:
        print("workbook: it must build and finish to be counted or traced", file=sys.stderr)
    with contextlib.redirect_stdout(sys.stderr):
        debugging.show(task, verdict)
    return int(verdict.status != "passed")


def _compile(arguments: argparse.Namespace, program: Path) -> int:
    command = [str(build.simcc()), *["--fast"] * arguments.fast, "-o", str(program)]
    command += ["-g"] * arguments.g + arguments.files
    command += [direct_build.COMMON_FLAG] if arguments.course.private else []
    for letter in _COMPILER_FLAGS:
        command += [f"-{letter}{value}" for value in getattr(arguments, letter)]
    done = cccl.compile_providing([*command, *image_libraries.flags()])
    for file in map(Path, arguments.files if done.returncode else ()):
        if file.suffix in bundle.COMPILED and b"\0" in file.read_bytes():
            raise WorkbookError(f"{file} has zero bytes in it, as UTF-16 does: save it as UTF-8")
    print(done.stdout + done.stderr, end="", file=sys.stderr)
    return done.returncode


def _execute(
    command: Sequence[str], arguments: argparse.Namespace, home: Path, diagnosis: str = ""
) -> int:
    counting = arguments.counts or arguments.json
    with tempfile.TemporaryDirectory(prefix="workbook-") as folder:
        path = Path(folder, "record.json")
        variables = {"SIMCC_COUNTS": "lines"} if counting else {}
        if arguments.trace:
            variables["SIMCC_TRACE"] = trace.setting(arguments.blocks)
        if variables:
            variables["SIMCC_RECORD"] = str(path)
        output = sys.stderr if arguments.json else None
        status = subprocess.call(command, cwd=home, env=os.environ | variables, stdout=output)
        written = record.read(path)
    if status < 0:
        print(f"workbook: the program ended: {signal.strsignal(-status)}", file=sys.stderr)
        status = 128 - status
    if variables and written is None:
        print("workbook: the program left nothing to count or trace", file=sys.stderr)
        return status or 1
    if written and counting:
        _show_counts(written, arguments)
    if written and arguments.trace:
        traced = trace.TracedRun(
            " ".join(arguments.files), home, arguments.blocks, written, diagnosis
        )
        trace.write(arguments.trace, traced)
        print(f"wrote {arguments.trace}", file=sys.stderr)
    return status


def _show_counts(written: record.Record, arguments: argparse.Namespace) -> None:
    found = analysis.analyze(written.events, written.complete)
    sections = lessons.by_kind(arguments.course.roots)
    if arguments.json:
        print(json.dumps(counts.as_json(found, sections), indent=2))
    elif not written.launches:
        print("workbook: no kernel was launched, so there is nothing to count", file=sys.stderr)
    else:
        print(*counts.as_text(found, sections), sep="\n", file=sys.stderr)
