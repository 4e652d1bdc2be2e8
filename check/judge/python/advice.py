"""Python's wording of the advice for the diagnoses that CUDA C can get too."""

import dataclasses

from check.judge.diagnoses import Diagnosis

_REWORDED = {
    "crash": "./workbook run ID repeats it, and prints the command",
    "no-kernel": "do the work in the kernel that the task names, and launch it",
    "bad-launch": "check the grid and the block of the launch",
    "rounded-down": "round the count up, as in (n + size - 1) // size, and guard the spare threads",
    "missing-guard": "the launch is rounded up, so some of it falls outside the data: compare each "
    "coordinate with its own size (in Triton, give every load and store that mask)",
    "sides-swapped": "a shape is (rows, columns), but a grid is (x, y): use each axis for the same "
    "side in the grid, the guard and the index",
    "wrong-values": "work out that element by hand, and print what the kernel computes for it",
    "output-flood": "print from one thread only, and outside any loop",
}


def reworded(diagnosis: Diagnosis) -> Diagnosis:
    """The same diagnosis, without advice that speaks CUDA C."""
    return dataclasses.replace(diagnosis, help=_REWORDED.get(diagnosis.name, diagnosis.help))
