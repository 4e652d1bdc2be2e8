"""Packs a student's answers into the zip that `grade` reads."""

from collections.abc import Sequence
from pathlib import Path

from check import WorkbookError
from check.course import bundle, links, work, zips
from check.course.catalog import Course
from check.course.source import UnreadableSource
from check.course.task import Task
from check.locking import unused_path, write_whole


def is_answered(task: Task) -> bool:
    links.require_whole(task.path)
    return bool(work.saved_files(task.path)) and not task.untouched()


def strays(course: Course, tasks: Sequence[Task]) -> list[Path]:
    """Sources that lie among the exercises and are none, such as an answer under a new name."""
    found, places = [], {task.path for task in course.tasks()}
    for folder in sorted({task.path.parent for task in tasks}):
        sources = (p for p in folder.glob("*") if bundle.is_source(p.name) or p.suffix == ".py")
        found += sorted(set(sources) - places)
    return found


def pack(tasks: Sequence[Task], path: Path, state: Path) -> Path | None:
    """Writes the files as they were saved. Returns where a different, earlier zip was kept."""
    files = {}
    for task in tasks:
        try:
            task.answer()
        except UnreadableSource as error:
            raise WorkbookError(f"{task.relative} could not be graded: {error}") from None
        for saved in work.saved_files(task.path):
            files[saved.relative_to(task.root).as_posix()] = saved.read_bytes()

    links.require_whole(path)
    zips.require_replaceable(path, zips.ANSWERS)
    content, earlier = zips.zipped(files, zips.ANSWERS), None
    if path.exists() and path.read_bytes() != content:
        earlier = unused_path(state / "backups" / path.name)
        write_whole(earlier, path.read_bytes())
    write_whole(path.resolve(), content)
    return earlier
