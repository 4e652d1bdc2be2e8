"""Put an exercise back as it was at the start, keeping a copy of your version."""

import argparse
from pathlib import Path

from check.course import links, work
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
    links.require_whole(task.path)
    stub = work.as_files(task.pristine, task.stub())
    saved = {path: path.read_bytes() for path in work.saved_files(task.path)}
    if saved == stub:
        return "already as it was at the start"
    backup, copies = work.backup(task.path)
    for link in filter(Path.is_symlink, stub):
        print(f"note: {link.name} is no longer a link to {link.readlink()}, which stays as it is")
    for path, content in (copies | stub).items():
        write_whole(path, content)
    for path in saved.keys() - stub.keys():
        path.unlink()
    return f"reset; your version is in {near(backup)}" if saved else "restored"
