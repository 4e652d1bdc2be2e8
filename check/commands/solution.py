"""Print an exercise's solution. Your own file is left as it is."""

import argparse
from pathlib import Path

from check import WorkbookError, terminal
from check.course import work
from check.course.task import Task
from check.locking import write_whole
from check.student import standing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help="the exercise (default: the next one)")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write it there, as a student would hand it in"
    )


def run(arguments: argparse.Namespace) -> int:
    task = standing.named_or_upcoming(arguments.course, arguments.id)
    if not task.master.exists():
        raise WorkbookError(
            f"this copy of the workbook has no solutions; try ./workbook hint {task.exercise.id}"
        )
    if arguments.out:
        _write(task, arguments.out)
    else:
        terminal.show_source(task.solution(), task.master.name)
    return 0


def _write(task: Task, folder: Path) -> None:
    own = work.as_files(task.pristine, task.solution()).items()
    files = {folder / path.relative_to(task.root): content for path, content in own}
    for path, content in files.items():
        if path.exists() and path.read_bytes() != content:
            raise WorkbookError(f"{path} exists, and holds something else: choose another folder")
    for path, content in files.items():
        write_whole(path, content)
        print(f"wrote {path}")
