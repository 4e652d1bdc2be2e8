"""From a source file to its verdict, by whichever routes the exercise and the machine allow."""

import dataclasses
import importlib
import random
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from check import ROOT
from check.course.source import UnreadableSource, read_source
from check.course.task import Task
from check.declare.cases import Case
from check.declare.exercise import Exercise
from check.judge import hardware, program, simulated, timing
from check.judge.attempt import Attempt, Settings
from check.judge.diagnoses import diagnose
from check.judge.forbidden import forbidden_word
from check.judge.verdict import (
    SKIPS,
    Examination,
    Failure,
    MachineFault,
    Status,
    Unavailable,
    Verdict,
)
from check.machine import backend, build, cccl, environment

#: With no line to blame, these may come of a write that failed or of memory that ran short.
_UNEXPLAINED = (
    "exited-early",
    "exit-status",
    "stale-state",
    "crash",
    "cuda-error",
    "compile-error",
    "exception",
)


def local_settings(**changes: Any) -> Settings:
    """The settings for this machine. Unlike the judge, this may start CMake to build simcc."""
    return dataclasses.replace(Settings(build.simcc(), backend.choose()), **changes)


def judge(task: Task, source: Path | str | None, settings: Settings) -> Verdict:
    """Judges a file, or text itself, or with None the student's own file.

    Raises MachineFault if the machine cannot give a verdict. Safe to call from several threads.
    """
    exercise = task.exercise
    try:
        text = read_source(source) if isinstance(source, Path) else source
        text = task.answer() if text is None else text
    except UnreadableSource as error:
        return Verdict(exercise.id, task.relative, "failed", diagnose("unreadable", str(error)))
    is_stub = task.is_stub(text)
    if is_stub and settings.stubs not in ("all", exercise.sort) and settings.keep is None:
        return Verdict(exercise.id, task.relative, "todo")

    seed = random.SystemRandom().randrange(10**6) if settings.seed is None else settings.seed
    try:
        with tempfile.TemporaryDirectory(prefix="workbook-", ignore_cleanup_errors=True) as name:
            cases = exercise.cases.make(seed)
            attempt = Attempt(task, settings, Path(name).resolve(), text, seed, cases)
            found = _examine_soundly(attempt)
            times = () if found.failure else timing.compare(attempt)
        return dataclasses.replace(_verdict(task, settings, found, seed, is_stub), times=times)
    except (OSError, MemoryError) as error:
        raise MachineFault(f"cannot judge {exercise.id}: {error}") from error


def _examine_soundly(attempt: Attempt) -> Examination:
    """A failure stands if the machine has room, and if one that it could have caused repeats."""
    found = _examine(attempt)
    if found.failure is None:
        return found
    attempt.require_room()
    first = found.failure.diagnosis
    if first.name in _UNEXPLAINED and first.line is None:
        with tempfile.TemporaryDirectory(dir=attempt.folder) as name:
            again = _examine(dataclasses.replace(attempt, folder=Path(name))).failure
        if again is None:
            raise MachineFault(f"it failed once, and passed when tried again: {first.message}")
    return found


def _examine(attempt: Attempt) -> Examination:
    shutil.copytree(ROOT / "common", attempt.folder / "common", ignore=lambda *_: ["tests"])
    if attempt.exercise.is_program:
        return program.examine(attempt)
    attempt.source.parent.mkdir(parents=True)
    attempt.source.write_text(attempt.text, encoding="utf-8")
    found = _examine_cuda(attempt) if attempt.exercise.language == "cuda" else Examination()
    if found.failure or attempt.exercise.python is None:
        return found
    try:
        return _joined(found, importlib.import_module("check.judge.python").examine(attempt))
    except Unavailable as reason:
        if found.judged_by:
            return dataclasses.replace(found, warnings=(*found.warnings, f"note: {reason}"))
        return Examination(Failure(diagnose("unavailable", str(reason))))


def _examine_cuda(attempt: Attempt) -> Examination:
    if forbidden := forbidden_word(attempt.text):
        return Examination(Failure(forbidden))
    if attempt.exercise.thrust:
        why_not = cccl.missing if attempt.settings.wrap else cccl.provide
        if reason := why_not(attempt.settings.simcc):
            return Examination(Failure(diagnose("unavailable", reason)))
        attempt = _with_thrust(attempt)
    found = simulated.examine(attempt)
    gpu = attempt.settings.gpu
    if not (gpu and gpu.devices):
        return found
    if found.failure is None:
        if found.tried_large:
            attempt = attempt.with_settings(large=False)
        return _joined(found, hardware.examine(attempt, gpu, None))
    if found.failure.diagnosis.name == "unsupported":
        return hardware.examine(attempt, gpu, found.failure)
    return found


def _with_thrust(attempt: Attempt) -> Attempt:
    """Tells simcc where the headers are, since in a sandbox it could not search for them."""
    settings = attempt.settings
    variables = {**settings.environment, "SIMCC_CCCL": str(cccl.folder(settings.simcc))}
    return attempt.with_settings(environment=variables)


def _joined(first: Examination, second: Examination) -> Examination:
    failed = second.failure.case if second.failure else None
    return Examination(
        second.failure,
        first.judged_by + second.judged_by,
        first.measurements + second.measurements,
        first.warnings + second.warnings,
        second.command or first.command,
        second.over_budget,
        second.groups or (first.groups if failed and failed.is_large else ()),
    )


def _verdict(
    task: Task, settings: Settings, found: Examination, seed: int, is_stub: bool
) -> Verdict:
    failure = found.failure
    status: Status = "passed"
    if failure:
        status = "skipped" if failure.diagnosis.name in SKIPS else "failed"
    picture, notes = _picture(failure, settings.picture)
    groups = task.exercise.group_names
    if failure:
        groups = found.groups if settings.partial else ()
    return Verdict(
        task.exercise.id,
        task.relative,
        "todo" if is_stub else status,
        failure.diagnosis if failure else None,
        _describe(task.exercise, failure.case) if failure and failure.case else None,
        seed,
        picture,
        failure.printed if failure else "",
        found.judged_by,
        found.measurements,
        found.warnings + notes,
        found.command,
        by_rule=bool(failure and failure.by_rule),
        over_budget=found.over_budget and settings.partial,
        groups=groups,
    )


def _picture(failure: Failure | None, path: Path | None) -> tuple[Path | None, tuple[str, ...]]:
    """Draws the picture if there is one to draw, and removes that of an earlier verdict if not."""
    if path is None:
        return None, ()
    if not (failure and failure.difference and failure.difference.is_drawable):
        path.unlink(missing_ok=True)
        return None, ()
    if not environment.has("pillow"):
        command = environment.install_command("pictures")
        return None, (f"note: a picture of this needs Pillow: {command}",)
    from check.judge.picture import draw

    draw(failure.difference, path)
    return path, ()


def _describe(exercise: Exercise, case: Case) -> str:
    """The case's sizes and content, and the values of the function's other scalars."""
    names = (each.name for each in exercise.parameters if each.name in case.values)
    scalars = [name for name in names if np.ndim(case.values[name]) == 0]
    shown = [name for name in scalars if name not in (*exercise.cases.sides, "n")]
    return ", ".join([case.name, *(f"{name} = {case.values[name]}" for name in shown)])
