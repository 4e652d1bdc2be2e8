"""Write the student's copy of the workbook: a zip with no solutions in it.

A student who holds an earlier one gives the new one to ./workbook update.
"""

import argparse
import dataclasses
from pathlib import Path

from check import WorkbookError
from check.course import editions
from check.course.catalog import Course
from check.course.clashes import FIRST_PRIVATE
from check.declare import Chapter
from check.grading import handout
from check.grading.scheme import read_scheme

_FOLDER = "cuda-workbook"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("zip", type=Path, metavar="OUT.zip")
    parser.add_argument(
        "--chapters", nargs="+", default=[], metavar="N", help="numbers or folders (default: all)"
    )
    parser.add_argument(
        "--classroom",
        action="store_true",
        help="add a GitHub Actions workflow that grades each push",
    )
    parser.add_argument(
        "--scheme", type=Path, metavar="FILE.toml", help="that workflow's points, without the seed"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.scheme and not arguments.classroom:
        raise WorkbookError("--scheme sets the points of a workflow, so it needs --classroom")
    chapters = handout.chapters_named(arguments.course, arguments.chapters)
    handout.refuse_stale_stubs(arguments.course, chapters)
    private = [chapter for chapter in chapters if chapter.number >= FIRST_PRIVATE]
    for chapter in private:
        handout.try_as_a_student(chapter)
    files = handout.student_files(chapters)
    if arguments.classroom:
        files |= _workflow(arguments.course, arguments.scheme, chapters)
    files[editions.MANIFEST] = handout.manifest(arguments.course, files)
    handout.write_zip(arguments.zip, {f"{_FOLDER}/{name}": files[name] for name in files})
    numbers = ", ".join(str(chapter.number) for chapter in chapters)
    exercises = sum(len(chapter.exercises) for chapter in chapters)
    print(f"Wrote {arguments.zip}: {exercises} exercises and no solutions. Chapters: {numbers}.")
    for chapter in private:
        print(f"Hidden passages left out of {chapter.name}: {handout.hidden_passages(chapter)}")
    return 0


def _workflow(
    course: Course, scheme_path: Path | None, chapters: list[Chapter]
) -> dict[str, bytes]:
    scheme = read_scheme(course, scheme_path)
    included = {exercise.id for chapter in chapters for exercise in chapter.exercises}
    if scheme_path and (absent := [each for each in scheme.points if each not in included]):
        raise WorkbookError(f"{scheme_path} gives points for {absent[0]}, which is not handed out")
    points = {each: value for each, value in scheme.points.items() if each in included}
    public = dataclasses.replace(scheme, points=points, seed=None)
    return {
        ".github/workflows/classroom.yml": (handout.TEMPLATES / "classroom.yml").read_bytes(),
        ".github/scheme.toml": public.as_toml().encode(),
    }
