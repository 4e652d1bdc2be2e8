"""Measures what one submission of right answers costs the Gradescope autograder.

python3 -m check.maintain.timings.autograder [ID...]
"""

import argparse
import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from check import ROOT
from check.course.catalog import PUBLIC
from check.course.task import Task
from check.grading import gradescope
from check.grading.scheme import Scheme
from check.judge.process import children
from check.locking import write_whole
from check.student.selection import select


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="ID", help="the exercises (default: all)")
    tasks = [
        task for task in select(PUBLIC, parser.parse_args().ids) if not task.exercise.needs_gpu
    ]
    kinds: dict[str, list[Task]] = {}
    for task in tasks:
        kinds.setdefault(", ".join(gradescope.frameworks([task])) or "CUDA C", []).append(task)
    holds = [_measure(kind, each) for kind, each in kinds.items()]
    return int(not all(holds))


def _measure(kind: str, tasks: Sequence[Task]) -> bool:
    """Prints a line, and tells whether the bundle's estimates hold."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for task in tasks:
            write_whole(folder / "ada" / task.relative, task.solution().encode())
        scheme = Scheme({task.exercise.id: 1 for task in tasks}, seed=1)
        write_whole(folder / "scheme.toml", scheme.as_toml().encode())
        memory = gradescope.megabytes_for_an_answer(tasks)
        options = f"ada --single --jobs 1 --scheme scheme.toml --out out --memory {memory}"
        seconds, megabytes = _cost(
            [sys.executable, str(ROOT / "workbook"), "grade", *options.split()], folder
        )
        total = (folder / "out" / "grades.csv").read_text(encoding="utf-8").split(",")[-1].strip()
    allowed = gradescope.megabytes_needed(tasks), gradescope.minutes_needed(tasks)
    print(
        f"{kind}: {total} of {len(tasks)} passed in {seconds:.0f} s of CPU time, with at most "
        f"{megabytes:.0f} MB. The bundle asks for {allowed[0]} MB and {allowed[1]} minutes.",
        flush=True,
    )
    return total == str(len(tasks)) and megabytes <= allowed[0] and seconds <= allowed[1] * 30


def _cost(command: Sequence[str], folder: Path) -> tuple[float, float]:
    """Its CPU time, and the most memory that all of its processes held at one time."""
    before, peak = os.times(), 0.0
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, _megabytes(process.pid))
            time.sleep(0.02)
    return sum(os.times()[2:4]) - sum(before[2:4]), peak


def _megabytes(pid: int) -> float:
    """With its descendants. A page that several processes share is divided among them."""
    total = 0.0
    with contextlib.suppress(OSError, IndexError):  # it has just ended
        rollup = Path(f"/proc/{pid}/smaps_rollup").read_text()
        total = int(rollup.split("Pss:")[1].split()[0]) / 1024
        total += sum(map(_megabytes, children(pid)))
    return total


if __name__ == "__main__":
    sys.exit(main())
