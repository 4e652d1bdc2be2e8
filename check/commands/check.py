"""Judge exercises, and say why a wrong one is wrong.

The exit status is 0 only if none failed or is still to do.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from check import SKIP_STATUS
from check.course.task import Task
from check.judge import Verdict, local_settings
from check.maintain.skips import note_skip
from check.student import checking, display, selection


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help=f"{selection.HELP} (default: all)")
    parser.add_argument(
        "--solutions", action="store_true", help="judge the solutions in place of your files"
    )
    parser.add_argument("--json", action="store_true", help="print the verdicts as a JSON list")
    parser.add_argument("--seed", type=int, help="repeat the random cases of an earlier check")
    parser.add_argument(
        "--ctest", action="store_true", help=f"exit with {SKIP_STATUS} if all were skipped"
    )


def run(arguments: argparse.Namespace) -> int:
    tasks = selection.select(arguments.course, arguments.ids)
    verdicts = []
    for task, verdict in zip(tasks, _verdicts(tasks, arguments), strict=True):
        verdicts.append(verdict)
        if not arguments.json:
            display.show_verdict(task, verdict, brief=len(tasks) > 1)
        if verdict.status == "skipped" and verdict.diagnosis:
            note_skip(selection.label(task), verdict.diagnosis.message)

    totals = Counter(verdict.status for verdict in verdicts)
    if arguments.json:
        print(json.dumps([_as_json(verdict) for verdict in verdicts], indent=2))
    elif len(tasks) > 1:
        print("\n" + ", ".join(f"{count} {status}" for status, count in totals.most_common()))
    if arguments.ctest and set(totals) == {"skipped"}:
        return SKIP_STATUS
    return int("failed" in totals or "todo" in totals)


def _verdicts(tasks: Sequence[Task], arguments: argparse.Namespace) -> Iterator[Verdict]:
    # A fix exercise that is asked for is run even if untouched, to show its symptom.
    stubs = "fix" if arguments.ids else "none"
    timed = bool(arguments.ids) and not (arguments.json or arguments.ctest)
    how = local_settings(seed=arguments.seed, stubs=stubs, timed=timed)
    return (checking.check_solutions if arguments.solutions else checking.check)(tasks, how)


def _as_json(verdict: Verdict) -> dict[str, Any]:
    diagnosis = verdict.diagnosis
    return {
        "id": verdict.id,
        "path": verdict.path,
        "status": verdict.status,
        "diagnosis": f"{diagnosis.name}: {diagnosis.message}" if diagnosis else None,
    }
