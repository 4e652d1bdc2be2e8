"""Tries an answer at real sizes, which the checking simulator would take too long over."""

import contextlib
import dataclasses
import functools
import math
from collections.abc import Sequence
from concurrent.futures import Executor

from check.declare.cases import Case
from check.declare.exercise import Exercise
from check.judge import faults
from check.judge.attempt import Attempt
from check.judge.checked import CheckedProgram
from check.judge.compiler import build, fast_compiler
from check.judge.diagnoses import ADVICE, Diagnosis, diagnose
from check.judge.patterns import launch_text
from check.judge.process import MEGABYTE, Limits
from check.judge.running import Runner
from check.judge.unchecked import judge_run
from check.judge.verdict import Failure, MachineFault

_LIMITS = Limits(cpu_seconds=30)
#: With one worker the blocks run in one order, so that no verdict depends on scheduling.
_ONE_WORKER = {"SIMCC_THREADS": "1"}
#: A failure is shown on the first case that has it, of those this many times smaller.
_SHRINKINGS = (256, 64, 16, 4)
#: Symptoms that a checked run may trace to a line.
_VAGUE = ("wrong-values", "off-by-one", "crash", "cuda-error", "endless-loop", "exited-early")
#: The checks keep many bytes for each one of the data, and a grading service has little memory.
_TRACING_BYTES = 400 * MEGABYTE
_TOO_SLOW = ("endless-loop", "out-of-memory")
_ROUNDING = (
    "that suggests rounding: a float keeps about 7 digits, so if you use one, see whether large "
    "numbers need a double or a wide integer"
)


@functools.lru_cache(maxsize=1)
def large_cases(exercise: Exercise) -> tuple[Case, ...]:
    """They are the same for every seed, so those of the last exercise are kept."""
    return tuple(map(exercise.cases.make_large, exercise.cases.large))


def are_wanted(attempt: Attempt) -> bool:
    return attempt.settings.large and bool(attempt.exercise.cases.large)


class FastProgram:
    """The answer under `simcc --fast`. It and its references are made beside the checked runs."""

    def __init__(self, attempt: Attempt, pool: Executor) -> None:
        self._runner = Runner(attempt, fast_compiler(attempt.settings.simcc), _LIMITS)
        self._built = pool.submit(build, attempt, self._runner.compiler)
        self._referred = pool.submit(_work_out_references, attempt.exercise)

    def failure(self) -> Failure | None:
        built = self._built.result()
        self._referred.result()
        return Failure(built) if isinstance(built, Diagnosis) else examine(self._runner)


def _work_out_references(exercise: Exercise) -> None:
    for case in large_cases(exercise):
        exercise.expected(case)


def examine(runner: Runner, is_simulated: bool = True) -> Failure | None:
    """`is_simulated` says whether the attempt has a checked program, to explain a failure with."""
    attempt = runner.attempt
    failure = _try(runner, large_cases(attempt.exercise))
    if not (failure and failure.case and attempt.settings.explain):
        return failure and reworded(failure)
    if failure.diagnosis.name not in _TOO_SLOW:
        cases, failed = attempt.exercise.cases, failure.case
        smaller = (cases.shrunk(failed, times) for times in _SHRINKINGS)
        tried = (_try(runner, [each]) for each in smaller if _is_between(attempt, each, failed))
        failure = next(filter(None, tried), failure)
    # A GPU gives only symptoms, even of a launch that it refused.
    if is_simulated and (failure.diagnosis.name in _VAGUE or not runner.compiler.is_simcc):
        failure = _traced(attempt, failure)
    return reworded(failure)


def _is_between(attempt: Attempt, case: Case, failed: Case) -> bool:
    """Whether it is smaller than the failed case, and still longer than any checked one."""
    longest = max(max(each.sizes) for each in attempt.cases)
    return case.elements < failed.elements and max(case.sizes) > longest


def _try(runner: Runner, cases: Sequence[Case]) -> Failure | None:
    return judge_run(runner, runner.run([f"./{runner.compiler.name}"], cases, _ONE_WORKER))


def _traced(attempt: Attempt, failure: Failure) -> Failure:
    """With the checking simulator's report on that case, if it gets to one within its limits."""
    assert failure.case
    with contextlib.suppress(MachineFault):
        run = CheckedProgram(attempt, _TRACING_BYTES).run([failure.case])
        error = run.record and faults.reported_error(attempt, run.record, not run.is_complete)
        # So large a case can outlast the simulator's patience with no loop being endless.
        if error and (error.name != "endless-loop" or failure.diagnosis.name == error.name):
            return dataclasses.replace(failure, diagnosis=error)
    return failure


def _looks_short(grid: tuple[int, ...], block: tuple[int, ...], case: Case) -> bool:
    """Whether there are fewer threads than elements, and not just one for each row or column."""
    threads = math.prod(grid + block)
    fits_a_side = any(side <= threads < side + math.prod(block) for side in case.sizes)
    return threads < case.elements and not fits_a_side


def reworded(failure: Failure) -> Failure:
    """The usual advice is about mistakes that a small case would have shown."""
    found, d = failure.diagnosis, failure.difference
    if found.name == "off-by-one" and d and d.expected.max() > 1:  # in a mask, every error is 1
        message = f"it is right on the small cases, and on a large one {found.message}"
        found = Diagnosis("outgrown", message, _ROUNDING, found.detail)
    elif found.name in ("wrong-values", "off-by-one"):
        detail = found.detail
        if d and d.grid and d.block and _looks_short(d.grid, d.block, d.case):
            launch, threads = launch_text(d.grid, d.block), math.prod(d.grid + d.block)
            detail += (
                f"\nThe launch {launch} has {threads:,} threads for {d.case.elements:,} elements."
            )
        found = diagnose(
            "outgrown", "it is right on the small cases, and wrong on a large one", detail
        )
    elif found.name == "unwritten":
        advice = "it is right on the small cases: let the grid grow with the data, or loop over it"
        found = dataclasses.replace(found, help=advice)
    elif found.name in ("crash", "endless-loop") and found.line is None:
        found = dataclasses.replace(found, help=ADVICE["outgrown"])
    return dataclasses.replace(failure, diagnosis=found)
