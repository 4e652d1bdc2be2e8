"""Pack your answers into a zip to hand in, and say which of them pass.

Every exercise that you have edited is packed, whether it passes or not.
"""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from check import WorkbookError, terminal
from check.course.task import Task
from check.judge import local_settings
from check.student import checking, packing, selection
from check.student.display import near


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("zip", type=Path, metavar="OUT.zip")
    parser.add_argument("ids", nargs="*", metavar="ID", help=f"{selection.HELP} (default: all)")


def run(arguments: argparse.Namespace) -> int:
    if arguments.zip.suffix.lower() != ".zip":
        raise WorkbookError(
            f"name the zip first, as in: ./workbook submit answers.zip {arguments.zip}"
        )
    tasks = selection.select(arguments.course, arguments.ids)
    answered = [task for task in tasks if packing.is_answered(task)]
    for path in packing.strays(arguments.course, tasks):
        print(f"note: {near(path)} is not an exercise's file, so it is left out")
    if not answered:
        raise WorkbookError("there is nothing to hand in: none of these exercises has been edited")

    # The zip comes first, so that neither a broken compiler nor Ctrl-C keeps work from being sent.
    earlier = packing.pack(answered, arguments.zip, arguments.course.home / ".workbook")
    count = f"{len(answered)} answer{'s' * (len(answered) != 1)}"
    print(f"Wrote {arguments.zip} with {count}.")
    if earlier:
        print(f"The zip that it replaces is now {near(earlier)}")
    try:
        totals = _show_verdicts(answered)
    except WorkbookError as error:
        raise WorkbookError(f"the zip is whole, but could not be checked: {error}") from None
    if left := [task.exercise.id for task in tasks if task not in answered]:
        names = f": {', '.join(left)}" if arguments.ids else ""
        print(f"{len(left)} not started, and so not in the zip{names}")
    print(f"\n{totals['passed']} of the {count} in the zip passed. Now hand in {arguments.zip}.")
    return 0


def _show_verdicts(tasks: Sequence[Task]) -> Counter[str]:
    totals: Counter[str] = Counter()
    for task, verdict in zip(tasks, checking.check(tasks, local_settings()), strict=True):
        found = verdict.diagnosis
        reason = f": [{found.name}] {found.message}" if found else ""
        terminal.say(terminal.status(verdict.status), (selection.label(task), "bold"), reason)
        totals[verdict.status] += 1
    return totals
