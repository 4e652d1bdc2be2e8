"""Test the worked programs and your exercises with CTest. This is what `make grade` runs.

With --student, it tests that student's answers instead, in the sandbox.
"""

import argparse
import os
import sys
from pathlib import Path

from check import SKIP_STATUS
from check.grading import ctesting, sandbox
from check.machine import build, environment
from check.maintain import skips, suites
from check.student.selection import label, select_one


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--source", type=Path, help="a chapter to test alone")
    add("--student", type=Path, metavar="FOLDER", help="one student's folder or zip")
    add("--seed", help="decides the random cases")
    add("--sandbox", choices=sandbox.KINDS, help="for that student's code (default: bubblewrap)")
    add("--junit", type=Path, metavar="FILE.xml", help="write JUnit XML, with each diagnosis")
    for_ctest = parser.add_argument_group("what CTest itself runs").add_argument
    for_ctest("--list", metavar="CONFIGURATION", help="print that configuration's tests")
    for_ctest("--judge", metavar="ID", help="run the test of one exercise")
    parser.epilog = "Arguments after -- go to CTest."
    parser.set_defaults(passed_on=[])


def run(arguments: argparse.Namespace) -> int:
    given = {
        ctesting.STUDENT: arguments.student and str(arguments.student.resolve()),
        ctesting.SEED: arguments.seed,
        ctesting.SANDBOX: arguments.sandbox,
    }
    os.environ.update({name: value for name, value in given.items() if value})
    chosen = ctesting.choices()
    if arguments.judge:
        return _judge(arguments, chosen)
    current = build.current((arguments.source or arguments.course.home).resolve())
    if arguments.list is None:
        return _run_ctest(arguments, current, chosen)

    if arguments.list in (suites.PROJECT, suites.SLOW):
        environment.provide((*environment.FOR_JUDGING, "pytest"), sys.argv[1:])
    listed = suites.tests(arguments.course, arguments.list, current.source)
    if chosen.student:  # the worked programs are not theirs
        listed = [test for test in listed if "exercise" in test.labels]
    print(*suites.as_cmake(listed, current), sep="\n")
    return 0


def _judge(arguments: argparse.Namespace, chosen: ctesting.Choices) -> int:
    task = select_one(arguments.course, arguments.judge)
    ending = ctesting.run_test(arguments.course, task, chosen)
    print(*ending.lines, sep="\n")
    if ending.status == SKIP_STATUS:
        skips.note_skip(label(task), ending.lines[0])
    return ending.status


def _run_ctest(
    arguments: argparse.Namespace, current: build.Build, chosen: ctesting.Choices
) -> int:
    options = list(arguments.passed_on)
    if arguments.junit:
        options += ["--output-junit", str(arguments.junit.resolve())]
    status, _ = suites.run(current, suites.STUDENT, options)
    for at in (at for at, option in enumerate(options[:-1]) if option == "--output-junit"):
        if (junit := current.folder / options[at + 1]).is_file():
            ctesting.add_diagnoses(junit)
    if status:
        advice = "add -- --output-on-failure" if chosen.student else "./workbook check ID"
        print(f"\nTo see why an exercise fails: {advice}")
    return status
