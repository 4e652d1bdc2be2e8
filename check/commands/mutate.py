"""Make small mistakes in each solution, and check that the judge fails every one.

Comparisons, constants and operators are changed, x is put for y, and guards, barriers and atomics
are dropped. A mutant that passes needs stronger cases, or else an `equivalent` entry in the
exercise's answers. An interrupted run goes on where it stopped.
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from check.course.task import Task
from check.judge import INTERRUPTED, local_settings
from check.machine import build
from check.maintain.mutation import Ledger, Tally, mutate
from check.student import selection


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ids", nargs="*", metavar="ID", help=selection.HELP)
    parser.add_argument("--fresh", action="store_true", help="forget the earlier outcomes")
    parser.add_argument("--jobs", "-j", type=int, default=build.cores(), help="mutants at a time")
    parser.add_argument(
        "--ledger", type=Path, help="where outcomes are kept (default: build/mutation)"
    )


def run(arguments: argparse.Namespace) -> int:
    tasks = selection.select(arguments.course, arguments.ids)
    if not arguments.course.has_solutions:
        print("Skipped: this copy of the workbook has no solutions/ to mutate.")
        return 0
    settings = local_settings(seed=0, explain=False, stubs="all")
    tallies = []
    pool = ThreadPoolExecutor(max(1, arguments.jobs))
    try:
        for task in tasks:
            folder = arguments.ledger or task.root / "build" / "mutation"
            ledger = Ledger(folder / f"{task.exercise.id}.json", task, arguments.fresh)
            tallies.append(mutate(task, settings, ledger, pool))
            _show(task, tallies[-1])
    finally:
        INTERRUPTED.set()
        pool.shutdown(cancel_futures=True)
    print(f"In all: {_figures(tallies)}")
    return 1 if any(tally.survivors for tally in tallies) else 0


def _figures(tallies: list[Tally]) -> str:
    figures = {
        "killed": sum(each.killed for each in tallies),
        "did not compile": sum(each.not_built for each in tallies),
        "equivalent": sum(each.equivalent for each in tallies),
        "survived": sum(len(each.survivors) for each in tallies),
    }
    parts = ", ".join(f"{count:,} {name}" for name, count in figures.items())
    return f"{sum(figures.values()):,} mutants: {parts}"


def _show(task: Task, tally: Tally) -> None:
    said = f"skipped: {tally.skipped}" if tally.skipped else _figures([tally])
    print(f"{selection.label(task)}: {said}")
    solution = task.solution()
    for mutant in tally.survivors:
        print(f"survived, at line {mutant.line(solution)} of the solution:")
        print("\n".join(mutant.as_edit(solution)))
    for entry in tally.needless:
        print(f"note: {entry.place} excuses no mutant")
