"""Say what is installed, what is mismatched, and the command that mends it.

If it finds no problem, it judges a small answer as proof. The exit status is 1 if there is one.
Something marked absent can be done without.
"""

import argparse
import sys
import textwrap

from check import terminal
from check.machine import backend, environment, health

NEEDS = ()

_INDENT = " " * 27


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--trial", action="store_true", help="only judge the small answer")


def run(arguments: argparse.Namespace) -> int:
    if arguments.trial:
        environment.provide(environment.FOR_JUDGING, sys.argv[1:])
        from check.student import trial

        print(trial.judge_two_answers())
        return 0

    problems = sum(map(_show, health.examine()))
    if not problems:
        print("\nJudging a small answer. The first time, that builds the simulator.", flush=True)
        problems += _show(health.trial())
    print(f"\n{backend.choose()}")
    print(f"Problems found: {problems}." if problems else "No problems found.")
    return int(problems > 0)


def _show(finding: health.Finding) -> bool:
    """Returns whether it is a problem."""
    first, _, rest = finding.detail.partition("\n")
    terminal.say(terminal.status(finding.status), f"{finding.subject:19}{first}")
    if rest:
        print(textwrap.indent(rest, _INDENT))
    if finding.remedy:
        terminal.say(_INDENT, (f"-> {finding.remedy}", "bold"))
    return finding.status == "problem"
