"""Examines an exercise in CUDA C on the simulator."""

import dataclasses
import functools
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from check.declare.cases import Case
from check.declare.exercise import LARGE_GROUP
from check.judge import large
from check.judge.activity import measure
from check.judge.attempt import Attempt
from check.judge.causes import real_cause
from check.judge.checked import CheckedProgram
from check.judge.compiler import build
from check.judge.diagnoses import EVASIONS, Diagnosis, diagnose
from check.judge.host_work import host_did_the_work
from check.judge.outgrowing import outgrowing_case
from check.judge.technique import missed_budget
from check.judge.verdict import SKIPS, Examination, Failure

_SMALL_ELEMENTS = 1100
#: So much on a small case may be millions of lines on a large one, for which a GPU is too slow.
_MUCH_PRINTING = 2000
_JUDGED_BY = ("simulator",)

#: Too slow to bring about again, or else the same on any case.
_FINAL = ("endless-loop", "output-flood", "out-of-memory", "forbidden-call", *SKIPS)


def examine(attempt: Attempt) -> Examination:
    checked = CheckedProgram(attempt)
    program = build(attempt, checked.runner.compiler)
    if isinstance(program, Diagnosis):
        return Examination(Failure(program), _JUDGED_BY)
    with ThreadPoolExecutor() as pool:
        found = _examine_built(attempt, checked, pool)
    failure = found.failure
    small = [case for case in attempt.cases if case.elements <= _SMALL_ELEMENTS]
    usual = small[-1] if small and attempt.settings.keep_typical else attempt.cases[0]
    return dataclasses.replace(
        found,
        judged_by=_JUDGED_BY,
        warnings=() if failure else tuple(checked.warnings.values()),
        command=checked.runner.keep(program.name, (failure and failure.case) or usual),
    )


def _examine_built(
    attempt: Attempt, checked: CheckedProgram, pool: ThreadPoolExecutor
) -> Examination:
    """Cases run many to a process while they pass, and one to a process to explain a failure."""
    settings, exercise = attempt.settings, attempt.exercise
    fast = functools.cache(lambda: large.FastProgram(attempt, pool))
    runs_fast = large.are_wanted(attempt) and not settings.has_gpu
    for batch in _batches(attempt.cases):
        if failure := checked.failure(batch):
            explained = _explain(attempt, checked, failure, batch) if settings.explain else failure
            earns = settings.partial and explained.diagnosis.name not in (*EVASIONS, *SKIPS)
            return Examination(explained, groups=_right_groups(attempt, checked) if earns else ())
        if runs_fast:  # most wrong answers have failed by now, so its work is seldom wasted
            fast()

    if failure := _needs_block_order(attempt, checked) or _needs_absent_lanes(attempt, checked):
        return Examination(failure)
    measured = next(case for case in attempt.cases if case.measured)
    figures = tuple(measure(b, checked.activities[measured], measured) for b in exercise.budgets)
    missed = missed_budget(checked, measured, figures)
    if missed and not settings.partial:
        return Examination(missed, measurements=figures)
    prints_much = checked.most_printed > _MUCH_PRINTING
    tries_large = runs_fast or (large.are_wanted(attempt) and bool(missed or prints_much))
    if tries_large:
        outgrown = fast().failure()
    else:
        outgrown = None if large.are_wanted(attempt) else _outgrown(attempt, checked, measured)
    is_only_over = bool(missed and not outgrown)
    groups = tuple(name for name in exercise.group_names if is_only_over or name != LARGE_GROUP)
    return Examination(
        missed or outgrown,
        measurements=figures,
        over_budget=is_only_over,
        groups=groups,
        tried_large=tries_large,
    )


def _batches(cases: Sequence[Case]) -> Iterator[list[Case]]:
    others = [case for case in cases if not case.measured]
    small = [case for case in others if case.elements <= _SMALL_ELEMENTS]
    medium = [case for case in others if case.elements > _SMALL_ELEMENTS]
    return filter(None, (small, medium, [case for case in cases if case.measured]))


def _needs_block_order(attempt: Attempt, checked: CheckedProgram) -> Failure | None:
    """Atomics never race, yet their result can rest on the first block running first.

    A block that waits for an earlier one hangs in this order. GPUs allow that, so it is let off.
    """
    others = [case for case in attempt.cases if not (case.measured or case.seeded)]
    failure = checked.failure(others[-1:], switches={"SIMCC_REVERSE": "1"}) if others else None
    if failure is None or failure.by_rule or failure.diagnosis.name in _FINAL:
        return None
    message = "it is right only when the blocks run in order, from the first to the last"
    return _traced_to("block-order", message, failure)


def _needs_absent_lanes(attempt: Attempt, checked: CheckedProgram) -> Failure | None:
    """What such a lane gives a shuffle is undefined, and harmless only if it is thrown away."""
    lines = [line for cause, line in checked.warnings if cause == "absent-lane"]
    for batch in _batches(attempt.cases) if lines else ():
        if failure := checked.failure(batch, switches={"SIMCC_SPOIL": "absent_lanes"}):
            message = "the result depends on a shuffle from a lane that takes no part in it"
            return Failure(diagnose("absent-lane", message, line=lines[0]), failure.case)
    return None


def _traced_to(name: str, message: str, failure: Failure) -> Failure:
    symptom = failure.diagnosis
    detail = f"{symptom.message}\n{symptom.evidence}".rstrip()
    return dataclasses.replace(failure, diagnosis=diagnose(name, message, detail, symptom.line))


def _outgrown(attempt: Attempt, checked: CheckedProgram, measured: Case) -> Failure | None:
    """With no large cases, one more is made if the launch suits the others only by luck."""
    launches = [checked.activities[case].main_launch for case in attempt.cases]
    first, last = next(filter(None, launches), None), checked.activities[measured].main_launch
    case = first and last and outgrowing_case(attempt.exercise, measured, first, last)
    return checked.failure([case]) if case else None


def _explain(
    attempt: Attempt, checked: CheckedProgram, failure: Failure, batch: Sequence[Case]
) -> Failure:
    name = failure.diagnosis.name
    if name in _FINAL or (failure.by_rule and name in EVASIONS):
        return failure

    @functools.cache
    def alone(case: Case) -> Failure | None:
        is_known = [case] == batch
        return failure if is_known else checked.failure([case], everywhere=failure.by_rule)

    smallest = failure if failure.by_rule else next(filter(None, map(alone, batch)), None)
    if smallest is None:
        message = "each case passes alone, but not when the function is called again"
        return _traced_to("stale-state", message, failure)
    return real_cause(smallest, attempt.cases, alone)


def _right_groups(attempt: Attempt, checked: CheckedProgram) -> tuple[str, ...]:
    """Those whose results are all right, with the largest of them computed by kernels."""
    exercise = attempt.exercise

    def is_right(name: str) -> bool:
        cases = [case for case in attempt.cases if exercise.is_in_group(case, name)]
        if not cases or any(map(checked.failure, _batches(cases))):
            return False
        return not host_did_the_work(exercise, checked.activities[cases[-1]])

    return tuple(filter(is_right, exercise.group_names))
