"""Show how far you are, and what comes next. Plain ./workbook does the same."""

import argparse
from collections import Counter
from collections.abc import Mapping

from check import terminal
from check.declare import Chapter
from check.student import display, standing

_MARKS = {"passed": "#", "failed": "x", "todo": ".", "skipped": "-"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="list every exercise")


def run(arguments: argparse.Namespace) -> int:
    tasks = arguments.course.tasks()
    statuses = standing.statuses(tasks)
    chapters = arguments.course.chapters()

    rows = [[str(each.number), each.name, each.title] for each in chapters]
    heading, *lines = terminal.aligned([["#", "Folder", "Chapter"], *rows], "><<")
    width = max(map(len, [heading, *lines])) + 2
    marks_width = max((len(chapter.exercises) for chapter in chapters), default=0)
    terminal.say((f"{heading:{width}}{'Passed':{marks_width + 9}}Sections of the text", "bold"))
    for chapter, line in zip(chapters, lines, strict=True):
        tally = _tally(chapter, statuses, marks_width)
        terminal.say(f"{line:{width}}", *tally, ", ".join(chapter.sections))
        if arguments.all:
            _list_exercises(chapter, statuses)

    totals = Counter(statuses.values())
    legend = ", ".join(f"{totals[word]} {word} ({_MARKS[word]})" for word in _MARKS if totals[word])
    print(f"\n{len(tasks)} exercises: {legend}\n")
    if task := standing.upcoming(tasks, statuses):
        display.show_next(task)
        print(
            f"  check  ./workbook check {task.exercise.id}   (or, at each save: ./workbook watch)"
        )
    else:
        print("Every exercise that this machine can run has passed. Well done!")
    return 0


def _tally(chapter: Chapter, statuses: Mapping[str, str], width: int) -> list[terminal.Span]:
    own = [statuses[exercise.id] for exercise in chapter.exercises]
    marks = [(_MARKS[status], terminal.status_style(status)) for status in own]
    return [f"{own.count('passed'):2}/{len(own):<2}  ", *marks, " " * (width - len(own) + 2)]


def _list_exercises(chapter: Chapter, statuses: Mapping[str, str]) -> None:
    for exercise in chapter.exercises:
        status = terminal.status(statuses[exercise.id])
        terminal.say("   ", status, f"{exercise.id:5}{exercise.name} ({exercise.sort})")
