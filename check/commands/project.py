"""Build a project of chapter 11 from your stages, and run it on a photograph.

It runs on the GPU if there is one, and otherwise on every core of the CPU, with no checks.
With a NAME alone, it lists that project's settings and limits.
"""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

from check import WorkbookError
from check.machine import backend
from check.student import progress, projects, selection


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s NAME [--solutions] [IN OUT [SETTING=VALUE...]]"
    parser.add_argument("name", metavar="NAME", help="the project, such as canny")
    parser.add_argument("--solutions", action="store_true", help="use the solutions' stages")
    parser.add_argument(
        "words",
        nargs=argparse.REMAINDER,
        metavar="IN OUT",
        help="a PNG, JPEG or Netpbm image, the one to write, and any settings, such as sigma=3",
    )


def run(arguments: argparse.Namespace) -> int:
    words = [word for word in arguments.words if word != "--solutions"]
    solutions = arguments.solutions or words != arguments.words
    project = projects.find(arguments.course, arguments.name)
    wants_help = not words or bool({"-h", "--help"} & set(words))
    if not wants_help and len(words) < 2:
        raise WorkbookError(f"name the picture to write too: {project.name} IN OUT")
    if not wants_help and not Path(words[0]).exists():
        raise WorkbookError(f"{words[0]}: no such file")

    if not solutions:
        _require_written(project)
    elif not all(task.master.exists() for task in project.stages):
        raise WorkbookError("this copy of the workbook has no solutions; drop --solutions")
    program = projects.program(project, solutions)
    quiet = os.environ | {"SIMCC_QUIET": "1"}
    if wants_help:
        typed = f"./workbook project {project.name}"
        return subprocess.call([typed, "--help"], executable=program, env=quiet)

    chosen = backend.choose()
    place = f"the {chosen.devices[0].name}" if chosen.devices else "the CPU, with no checks"
    print(f"Running on {place}.", file=sys.stderr)
    status = subprocess.call([program, *words], env=quiet)
    if status < 0:
        raise WorkbookError(
            f"{project.name} ended: {signal.strsignal(-status)}; "
            f"./workbook check {project.name} looks for a mistake in its stages"
        )
    return status


def _require_written(project: projects.Project) -> None:
    """A stage that is known to fail still runs, since its picture may show what is wrong."""
    statuses = progress.known_statuses(list(project.stages))
    if missing := [task for task in project.stages if statuses[task.exercise.id] == "todo"]:
        lines = [f"{project.name} needs stages that are not written yet:"]
        lines += [f"  {selection.label(task)}, in {task.relative}" for task in missing]
        if all(task.master.exists() for task in project.stages):
            lines.append("To see what it will do, add --solutions.")
        raise WorkbookError("\n".join(lines))
    for task in project.stages:
        if statuses[task.exercise.id] != "passed":
            advice = f"./workbook check {task.exercise.id}"
            print(f"note: {selection.label(task)} has not passed yet: {advice}", file=sys.stderr)
