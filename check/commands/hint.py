"""Show the next hint for an exercise.

Hints go from a nudge to nearly the answer. Each call shows one more.
"""

import argparse

from check.student import display, standing


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", nargs="?", metavar="ID", help="the exercise (default: the next one)")
    parser.add_argument("--all", action="store_true", help="show every hint at once")


def run(arguments: argparse.Namespace) -> int:
    display.show_hints(standing.named_or_upcoming(arguments.course, arguments.id), arguments.all)
    return 0
