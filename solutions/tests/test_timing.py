"""On a GPU, each timed exercise gives a time for the answer, the solution and the library."""

import re

import pytest

from check import ROOT
from check.course.catalog import PUBLIC
from check.judge import judge, local_settings, timing
from check.judge.attempt import Attempt
from check.machine import backend
from check.machine.backend import Device, Driver

pytestmark = [pytest.mark.slow, pytest.mark.divisible]

TIMED = [task for task in PUBLIC.tasks() if task.exercise.timed]


@pytest.mark.parametrize("task", TIMED, ids=lambda task: task.exercise.id)
def test_every_entrant_is_right_and_timed(task, gpu):
    verdict = judge(task, task.solution(), local_settings(timed=True))
    print(*verdict.times, sep="\n")
    assert verdict.status == "passed", verdict.diagnosis

    library = task.exercise.timed.library
    timed = re.findall(r"(?m)^  (.+?) +\d+\.\d+ ms$", "\n".join(verdict.times))
    assert timed == ["yours", "the solution", *([library.name] if library else [])]


def test_a_library_that_no_answer_may_call_is_built_for_the_comparison(tmp_path):
    """It needs the toolkit alone: with no card the entrants are built, and then do not finish."""
    if not (toolkit := backend.find_toolkit()):
        pytest.skip("needs nvcc")
    [task] = [task for task in TIMED if task.exercise.id == "8.1"]
    described = backend.decide("auto", toolkit, Driver((13, 0), (Device("T4", (7, 5)),)))
    (tmp_path / "common").symlink_to(ROOT / "common")
    settings = local_settings(timed=True, gpu=described)

    *_, last = timing.compare(Attempt(task, settings, tmp_path, task.solution(), 1, ()))

    assert last.split()[0] == "cuBLAS" and "does not build" not in last
