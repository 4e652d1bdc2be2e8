"""Generate the stubs and hints in each chapter from the masters in solutions/.

An exercise that holds a student's work is left as it is. With --course, only the private chapters
are written.
"""

import argparse

from check.course import catalog
from check.course.stubs import drifted, regenerate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if a file is out of date"
    )


def run(arguments: argparse.Namespace) -> int:
    if not arguments.course.has_solutions:
        print("Skipped: this copy of the workbook has no solutions/ to generate from.")
        return 0
    course = arguments.course
    for chapter in course.chapters():
        if chapter.folder.parent in course.private:
            catalog.try_out(chapter)
    tasks = [task for task in course.tasks() if task.root in (course.private or course.roots)]
    # A chapter that came in a handout has its stubs, and no masters.
    tasks = [task for task in tasks if task.master.parent.exists() or not task.pristine.exists()]
    if not arguments.check:
        for task in tasks:
            for path in regenerate(task):
                print(f"wrote {path.relative_to(task.root)}")
    stale = [path.relative_to(task.root) for task in tasks for path in drifted(task)]
    advice = "run ./workbook stubs" if arguments.check else "it was edited, so it was kept"
    for path in stale:
        print(f"{path} differs from its master: {advice}")
    return 1 if stale and arguments.check else 0
