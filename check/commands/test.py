"""Run the project's own tests. This is what `make test` runs.

They pass whatever has been done to the files in exercises/.
"""

import argparse
from pathlib import Path

from check import WorkbookError
from check.machine import build
from check.maintain import suites

NEEDS = ("numpy", "charset-normalizer", "pytest")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("part", nargs="?", help="only this folder's tests")
    parser.add_argument("--slow", action="store_true", help="run the slow suites instead")
    parser.add_argument("--source", type=Path, help="a chapter to test alone")
    parser.add_argument(
        "--strict", action="store_true", help="fail on any skip but one for lack of a GPU"
    )
    parser.epilog = "Arguments after -- go to CTest."
    parser.set_defaults(passed_on=[])


def run(arguments: argparse.Namespace) -> int:
    options = ["--output-on-failure", *arguments.passed_on]
    configuration = suites.SLOW if arguments.slow else suites.PROJECT
    current = build.current((arguments.source or arguments.course.home).resolve())
    status, reasons = suites.run(current, configuration, options, arguments.part)
    avoidable = [reason for reason in reasons if "GPU" not in reason]
    if arguments.strict and avoidable:
        raise WorkbookError("--strict allows no skip for: " + "; ".join(avoidable))
    return status
