"""Write an autograder to upload to Gradescope."""

import argparse
from pathlib import Path

from check import WorkbookError
from check.grading import gradescope, handout
from check.grading.marks import plain
from check.grading.scheme import read_scheme
from check.student.selection import label


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("zip", type=Path, metavar="OUT.zip")
    parser.add_argument(
        "--scheme",
        type=Path,
        metavar="FILE.toml",
        help="the exercises, their points and the seed (default: all, at one point each)",
    )
    parser.add_argument(
        "--minutes",
        type=int,
        default=gradescope.USUAL_MINUTES,
        choices=range(1, 41),
        metavar="N",
        help="the assignment's timeout in Gradescope, up to 40 (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    scheme = gradescope.seeded(read_scheme(arguments.course, arguments.scheme))
    maximum = 0.0
    tasks = scheme.tasks(arguments.course)
    for task in tasks:
        if task.exercise.needs_gpu:
            print(f"{label(task)} needs a GPU, so it is in no one's maximum.")
        else:
            maximum += scheme.points[task.exercise.id]
    if not maximum:
        raise WorkbookError("none of these exercises can run on Gradescope")
    minutes = max(arguments.minutes, gradescope.minutes_needed(tasks))
    handout.write_zip(arguments.zip, gradescope.bundle(arguments.course, scheme, minutes))
    print(f"Wrote {arguments.zip}. Keep it from students: it holds the seed, {scheme.seed}.")
    print(f"In Gradescope, set the autograder's points to {plain(maximum)}.")
    print("Choose the base image Ubuntu 22.04, or a later Ubuntu.")
    if (megabytes := gradescope.megabytes_needed(tasks)) > gradescope.USUAL_MEGABYTES:
        print(f"In the Autograder Settings, raise the memory to {megabytes} MB or more.")
    if minutes > gradescope.USUAL_MINUTES:
        print(f"In the Autograder Settings, raise the timeout to {minutes} minutes or more.")
    if scheme.items or scheme.penalty is not None:
        print("[items] and [late] are left out: use Gradescope's own rubric and late policy.")
    return 0
