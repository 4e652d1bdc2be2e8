"""Lists the tests of each CTest configuration, and runs CTest on them."""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from check import ROOT, SKIP_STATUS, WorkbookError
from check.course import catalog
from check.course.catalog import Course
from check.declare import Chapter
from check.locking import write_whole
from check.machine import backend, environment, gpus
from check.machine.build import Build, cores
from check.maintain import skips

PROJECT, SLOW, STUDENT = "Project", "Slow", "Student"

_PYTEST_RAN_NOTHING = 5
_TIME_LIMIT_SECONDS = 1800
_MOST_WORKERS = 8
# The fixture `compiler` gives a test a slow case, for clang++.
_SOME_SLOW = re.compile(r"mark\.slow|def test_\w+\([^)]*\bcompiler\b")


@dataclass(frozen=True)
class Test:
    name: str
    labels: tuple[str, ...]
    arguments: tuple[str, ...]  # of Python
    skip_status: int = SKIP_STATUS
    takes_a_gpu: bool = False  # where there is one
    processors: int = 1


def tests(course: Course, configuration: str, source: Path) -> list[Test]:
    """The tests of the whole course, or of one chapter if `source` is its folder."""
    if configuration == SLOW:
        return list(_python_tests(source, slow=True))
    chapters = course.chapters() if source in course.roots else [catalog.load(source)]
    found = [test for chapter in chapters for test in _program_tests(chapter)]
    if configuration == PROJECT:
        return [*_python_tests(source, slow=False), *_absent_solutions(source), *found]
    return found + [test for chapter in chapters for test in _exercise_tests(chapter)]


def as_cmake(listed: Sequence[Test], build: Build) -> Iterator[str]:
    """With GPUs, it also describes them to CTest, which then spreads the tests over them."""
    chosen = backend.choose()
    if chosen.devices:
        resources = build.folder / "gpus.json"
        write_whole(resources, gpus.resource_file(chosen, cores()))
        yield f"set(CTEST_RESOURCE_SPEC_FILE {_quoted(resources)})"
    yield from (_declaration(test, build, bool(chosen.devices)) for test in listed)


def _declaration(test: Test, build: Build, has_gpu: bool) -> str:
    variables = (
        f"WORKBOOK_BUILD={build.folder}",
        f"WORKBOOK_BACKEND={build.backend}",
        "PYTHONDONTWRITEBYTECODE=",  # or hundreds of processes would each compile check/ anew
    )
    properties = {
        "LABELS": ";".join(test.labels),
        "SKIP_RETURN_CODE": test.skip_status,
        "PROCESSORS": test.processors,
        "TIMEOUT": _TIME_LIMIT_SECONDS,
        "WORKING_DIRECTORY": ROOT,
        "ENVIRONMENT": ";".join(variables),
    }
    if has_gpu and test.takes_a_gpu:
        properties["RESOURCE_GROUPS"] = gpus.RESOURCE_GROUP
    command = " ".join(map(_quoted, (test.name, sys.executable, *test.arguments)))
    settings = " ".join(f"{name} {_quoted(value)}" for name, value in properties.items())
    return f"add_test({command})\nset_tests_properties({_quoted(test.name)} PROPERTIES {settings})"


def run(
    build: Build, configuration: str, options: Sequence[str], part: str | None = None
) -> tuple[int, list[str]]:
    """Runs CTest in parallel and lists its skips. Returns its status and the reasons for them."""
    print(backend.choose())
    try:
        build.make(["simcc" if part else "all"])  # one part's tests build the few that they need
    except WorkbookError:
        build.simcc()  # a program that does not compile fails its own test, and no other
    with tempfile.NamedTemporaryFile() as notes:
        variables = {skips.VARIABLE: notes.name, "WORKBOOK_PYTHON": sys.executable}
        command = ["ctest", "-C", configuration, "-j", str(cores()), "--no-tests=error", *options]
        command += ["-L", f"^{re.escape(part)}$"] if part else []
        status = subprocess.call(command, cwd=build.folder, env=os.environ | variables)
        skipped = skips.read_skips(Path(notes.name))
    for reason, names in skipped.items():
        print(f"\nSkipped ({reason}):\n  " + "\n  ".join(names))
    return status, list(skipped)


def _program_tests(chapter: Chapter) -> Iterator[Test]:
    for program in chapter.programs:
        arguments = ("workbook", "verify", chapter.name, program.name)
        yield Test(program.name, (chapter.name, "program"), arguments, takes_a_gpu=True)


def _exercise_tests(chapter: Chapter) -> Iterator[Test]:
    for exercise in chapter.exercises:
        arguments = ("workbook", "ctest", "--judge", exercise.id)
        yield Test(
            f"{exercise.id}_{exercise.name}",
            (chapter.name, "exercise"),
            arguments,
            takes_a_gpu=True,
        )


def _absent_solutions(source: Path) -> Iterator[Test]:
    """In a handout the tests of the solutions are gone with them. This one skips in their place."""
    if source == ROOT and not (ROOT / "solutions").is_dir():
        yield Test("solutions", ("solutions",), ("workbook", "check", "--solutions", "--ctest"))


def _python_tests(source: Path, slow: bool) -> Iterator[Test]:
    pattern = "*/tests/**/test_*.py" if source == ROOT else "tests/**/test_*.py"
    for path in sorted(source.glob(pattern)):
        text = path.read_text(encoding="utf-8")
        all_slow = re.search(r"^pytestmark = .*mark\.slow", text, re.MULTILINE)
        if _SOME_SLOW.search(text) if slow else not all_slow:
            file = path.relative_to(ROOT)
            marks = "slow" if slow else "not slow"
            arguments = ("-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", marks, str(file))
            is_divided = "mark.divisible" in text and environment.has("xdist")
            workers = min(cores(), _MOST_WORKERS) if is_divided else 1
            whole = (*arguments, "-n", str(workers)) if workers > 1 else arguments
            yield Test(str(file), (file.parts[0],), whole, _PYTEST_RAN_NOTHING, processors=workers)


def _quoted(value: object) -> str:
    return f"[==[{value}]==]"
