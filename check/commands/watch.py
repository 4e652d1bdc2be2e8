"""Judge each exercise as you save it, and move on when it passes.

Type h and Enter for a hint, or q and Enter to leave. Ctrl-C leaves too.
"""

import argparse
import os
import select
import sys

from check import WorkbookError, terminal
from check.course.task import Task
from check.judge import local_settings
from check.student import checking, display, selection, standing
from check.student.saves import SaveWatcher


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help=f"{selection.HELP} (default: all)")


def run(arguments: argparse.Namespace) -> int:
    tasks = selection.select(arguments.course, arguments.ids)
    watcher = SaveWatcher([task.path for task in tasks])
    statuses = standing.statuses(tasks)
    current = standing.upcoming(tasks, statuses) or tasks[-1]
    due = [current]
    while (key := _typed()) != "q":
        if due:
            terminal.clear()
            for task in due:
                current = _judge(task, tasks, statuses)
        elif key == "h":
            display.show_hints(current)
        if due or key == "h":
            keys = "h for a hint or q to leave, then Enter" if _at_keyboard() else "Ctrl-C to leave"
            terminal.say((f"\nWatching for saves. Type {keys}.", "dim"))
        saved = watcher.wait()
        due = [task for task in tasks if task.path in saved]
    return 0


def _judge(task: Task, tasks: list[Task], statuses: dict[str, str]) -> Task:
    """Shows the verdict on one exercise, and returns the one to work on now."""
    try:
        [verdict] = checking.check([task], local_settings(timed=True))
    except WorkbookError as error:  # a fault of the machine, which may be gone by the next save
        print(f"workbook: {error}")
        return task
    display.show_verdict(task, verdict)
    statuses[verdict.id] = verdict.status
    if verdict.status in ("failed", "todo"):
        return task

    print(f"\n{list(statuses.values()).count('passed')} of {len(tasks)} passed.")
    place = tasks.index(task)
    following = standing.upcoming(tasks[place:] + tasks[:place], statuses)
    if following:
        display.show_next(following)
    return following or task


def _typed() -> str:
    """The first letter of a line, if one has been typed."""
    if _at_keyboard() and select.select([sys.stdin], [], [], 0)[0]:
        line = os.read(sys.stdin.fileno(), 1024).decode(errors="replace")
        return line.strip().lower()[:1] if line else "q"
    return ""


def _at_keyboard() -> bool:
    """False in a pipe, and in a background job, which reading would stop."""
    try:
        return os.tcgetpgrp(0) == os.getpgrp()
    except OSError:
        return False
