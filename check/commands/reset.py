"""Put an exercise back as it was at the start, keeping a copy of your version."""

import argparse

from check.course import work
from check.course.task import Task
from check.locking import locked, write_whole
from check.student import selection
from check.student.display import near


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="+", metavar="ID", help=selection.HELP)


def run(arguments: argparse.Namespace) -> int:
    for task in selection.select(arguments.course, arguments.ids):
        with locked(task.state / "reset.lock"):
            print(f"{selection.label(task)}: {_reset(task)}")
    return 0


def _reset(task: Task) -> str:
    stub = work.as_files(task.pristine, task.stub())
    saved = {path: path.read_bytes() for path in work.saved_files(task.path)}
    if saved == stub:
        return "already as it was at the start"
    backup, copies = work.backup(task.path)
    for path, content in (copies | stub).items():
        write_whole(path, content)
    for path in saved.keys() - stub.keys():
        path.unlink()
    return f"reset; your version is in {near(backup)}" if saved else "restored"
