"""Finds the cause behind a symptom, by seeing which other cases fail.

One case seldom tells. A write past the end may be a bad index or a missing guard, but only the
missing guard goes away when the blocks fit the data exactly.
"""

import dataclasses
import math
from collections.abc import Callable, Sequence

from check.declare.cases import Case
from check.declare.exercise import Exercise
from check.judge.activity import Activity
from check.judge.diagnoses import ADVICE, Diagnosis, diagnose
from check.judge.difference import Difference
from check.judge.verdict import Failure
from check.recording.record import total

Trial = Callable[[Case], Failure | None]

_STRAY = ("past-end", "before-start", "written-twice", "global-race", "not-atomic", "pitch-ignored")
_SHORT = ("bad-launch", "nothing-written", "first-block-only", "unwritten")
_GARBLED = ("wrong-values", "border", "tile-seams", "shifted", "transposed", "uninitialized")
_TELLING_ELEMENTS = 900


def real_cause(smallest: Failure, cases: Sequence[Case], trial: Trial) -> Failure:
    """The failure on the smallest case, with the best diagnosis and picture that any case gives."""
    failure = _clearest(smallest, cases, trial) if _is_pattern(smallest) else smallest
    name = failure.diagnosis.name
    typical = [case for case in cases if case.typical and not case.measured]
    if name in (*_STRAY, *_SHORT, *_GARBLED) and _only_squares_pass(typical, trial):
        failure = _renamed(failure, "sides-swapped", "it is right only when the sides are equal")
    elif name in _SHORT and failure.difference and _grid_is_turned(failure.difference):
        failure = _renamed(failure, "sides-swapped", "the grid's x is sized by the image's height")
    elif name in (*_STRAY, *_SHORT, *_GARBLED) and _only_exact_fits_pass(typical, trial):
        if name in _STRAY:
            failure = _renamed(failure, "missing-guard", "threads beyond the data are not stopped")
        elif name in _SHORT:
            failure = _renamed(failure, "rounded-down", "the last, partial block is left out")
        elif name == "wrong-values":
            failure = _renamed(
                failure, "partial-block", "it is right only when the blocks are full"
            )
    difference = failure.difference
    if difference is None or difference.case.elements < _TELLING_ELEMENTS:
        difference = _any_difference(cases, trial) or difference
    if failure.case is not smallest.case and (shown := failure.difference):
        detail = failure.diagnosis.detail.replace(shown.summary(), shown.summary("a larger case"))
        failure = failure.reworded(detail=detail)
    return dataclasses.replace(smallest, diagnosis=failure.diagnosis, difference=difference)


def not_shared(exercise: Exercise, activity: Activity) -> Diagnosis | None:
    """For a wrong result: the threads wait for each other, as if for a tile that they share."""
    counts = total(launch.counts for launch in activity.launches)
    needed = any("shared_loads" in each.counts for each in exercise.budgets)
    if needed and counts["barriers"] and not counts["shared_loads"] + counts["shared_stores"]:
        return diagnose("not-shared", "the threads meet at a barrier, but share no memory")
    return None


def _is_pattern(failure: Failure) -> bool:
    """Whether the diagnosis comes from the result alone, and not from a report."""
    difference = failure.difference
    return difference is not None and failure.diagnosis.detail == difference.summary()


def _by_clarity(cases: Sequence[Case]) -> list[Case]:
    """Large enough to show a pattern, with a partial block, and as few long thin ones as can be."""
    return sorted(
        cases,
        key=lambda case: (
            case.elements < _TELLING_ELEMENTS or min(case.sizes) < 4,
            case.seeded or case.content.startswith("all "),
            case.measured,
            not case.typical,
            case.fits_blocks,
            -min(case.sizes),
        ),
    )


def _clearest(smallest: Failure, cases: Sequence[Case], trial: Trial) -> Failure:
    failure = next(filter(None, map(trial, _by_clarity(cases))), smallest)
    for photograph in (case for case in cases if case.content == "photograph"):
        pictured = trial(photograph)
        if pictured and pictured.diagnosis.name == failure.diagnosis.name:
            return pictured
    return failure


def _any_difference(cases: Sequence[Case], trial: Trial) -> Difference | None:
    """A race or an unwritten read lets the program finish, and its damage can be shown."""
    pictured = [case for case in cases if case.content == "photograph"] or _by_clarity(cases)
    failure = trial(pictured[0])
    return failure.difference if failure else None


def _only_exact_fits_pass(cases: Sequence[Case], trial: Trial) -> bool:
    exact = [case for case in cases if case.fits_blocks]
    largest = max((case.elements for case in exact), default=0)
    others = [case for case in cases if not case.fits_blocks and case.elements < largest]
    return not any(map(trial, exact)) and any(map(trial, others))


def _only_squares_pass(cases: Sequence[Case], trial: Trial) -> bool:
    squares = [case for case in cases if len(case.sizes) > 1 and len(set(case.sizes)) == 1]
    if all(case.fits_blocks or case.elements == 1 for case in squares):
        return False
    longest = max(case.sizes[0] for case in squares)
    others = [case for case in cases if min(case.sizes) < max(case.sizes) <= longest]
    return not any(map(trial, squares)) and any(map(trial, others))


def _grid_is_turned(d: Difference) -> bool:
    """With blocks that are not square, a grid with its sides exchanged fails on squares too."""
    height, width, _ = d.plane(d.wrong).shape
    if not (d.grid and d.block) or d.case.sizes != (width, height):
        return False

    def covering(x: int, y: int, block: tuple[int, ...]) -> tuple[int, int]:
        return math.ceil(x / block[0]), math.ceil(y / block[1])

    right = covering(width, height, d.block)
    return d.grid[:2] != right and d.grid[:2] in (right[::-1], covering(height, width, d.block))


def _renamed(failure: Failure, name: str, message: str) -> Failure:
    """Keeps the symptom as the detail, less the advice that went with it."""
    symptom = failure.diagnosis
    detail = symptom.detail if _is_pattern(failure) else f"{symptom.message}\n{symptom.evidence}"
    return failure.reworded(name=name, message=message, help=ADVICE[name], detail=detail.rstrip())
