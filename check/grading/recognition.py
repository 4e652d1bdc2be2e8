"""Tells which exercise a submitted file answers, however it was renamed on its way."""

import functools
import re
import unicodedata

from check import ROOT
from check.course.catalog import Course
from check.course.task import Task

# What browsers, file managers and Canvas add to a name that is taken, and what Notepad appends.
_FILE = re.compile(
    r"(?:(?:.*_)?(?P<number>\d\d?)_)?(?P<name>[a-z]\w*?)(?:_?\(\d+\)|_\d+|_copy|_副本)*"
    r"(?P<suffix>\.cu|\.py)(?:\.txt)?"
)
# From the ninth upload of one name on, Canvas adds this in place of a number.
_UUID = re.compile(r"-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


def exercises_named(course: Course, path: str) -> tuple[list[Task], bool]:
    """The exercises that a file of this name could be, and whether the name has their number."""
    *folders, name = unicodedata.normalize("NFKC", path).casefold().split("/")
    match = _FILE.fullmatch(re.sub(r"[\s_-]+", "_", _UUID.sub("", name)))
    if not match:
        return [], False
    tasks = _by_name(course).get(match["name"] + match["suffix"], [])
    numbered = [task for task in tasks if _number(task) == int(match["number"] or -1)]
    tasks = numbered or tasks
    return [task for task in tasks if task.folder.name in folders] or tasks, bool(numbered)


def narrowed(tasks: list[Task], text: str) -> list[Task]:
    """Of exercises with one name, the one whose ID heads the file, as it does the stub."""
    heading = re.match(r"\s*(?://|#|\"\"\")\s*(\d+\.\d+)", text)
    return [task for task in tasks if heading and task.exercise.id == heading[1]] or tasks


def without_copy_number(name: str) -> str:
    return re.sub(r"(-\d| ?\(\d+\))(?=\.\w+$)", "", _UUID.sub("", name))


@functools.cache
def has_programs(course: Course) -> bool:
    return any(task.exercise.is_program for task in course.tasks())


@functools.cache
def own_files(course: Course) -> set[str]:
    """The names of the CUDA files in a copy of the workbook, such as its worked programs."""
    parts = [ROOT / name for name in ("check", "common", "docs", "simulator")]
    folders = [*parts, *(chapter.folder for chapter in course.chapters())]
    return {path.name for folder in folders for path in folder.rglob("*.cu")}


def _number(task: Task) -> int:
    return int(task.exercise.id.partition(".")[2])


@functools.cache
def _by_name(course: Course) -> dict[str, list[Task]]:
    tasks: dict[str, list[Task]] = {}
    for task in course.tasks():
        tasks.setdefault(task.exercise.name + (task.path.suffix or ".cu"), []).append(task)
    return tasks
