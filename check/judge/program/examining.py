"""Takes a whole program through its cases, rules and budgets, and then to a GPU if there is one."""

import dataclasses
import functools
import shlex
from collections.abc import Sequence

from check.declare.budgets import counting_switches
from check.declare.cases import Case
from check.declare.exercise import LARGE_GROUP
from check.declare.whole_program import STDIN, WholeProgram
from check.judge import faults, hardware, large, rules
from check.judge.activity import measure
from check.judge.attempt import Attempt
from check.judge.causes import real_cause
from check.judge.compiler import fast_compiler, gpu_compiler, simulator_compiler
from check.judge.diagnoses import ADVICE, EVASIONS, Diagnosis, diagnose
from check.judge.process import MEGABYTE, Limits
from check.judge.program.building import build, place_sources
from check.judge.program.trials import BuiltProgram, Trial
from check.judge.verdict import SKIPS, Examination, Failure, Measurement

# Unchecked runs take the large cases, and starting CUDA takes seconds on a busy machine.
_FAST_LIMITS = Limits(cpu_seconds=30, output_bytes=256 * MEGABYTE)
_GPU_LIMITS = dataclasses.replace(_FAST_LIMITS, idle_seconds=30, memory_bytes=8192 * MEGABYTE)

#: Too slow to bring about again, or else the same on any case.
_FINAL = ("endless-loop", "output-flood", "out-of-memory", *EVASIONS, *SKIPS)


def examine(attempt: Attempt) -> Examination:
    exercise = attempt.exercise
    assert isinstance(exercise, WholeProgram)
    if refusal := place_sources(attempt):
        return Examination(Failure(refusal))
    found = _Simulation(attempt, exercise).examine()
    is_open = not found.failure or found.failure.diagnosis.name == "unsupported"
    if is_open and attempt.settings.has_gpu:
        found = _on_gpu(attempt, exercise, found)
    return dataclasses.replace(found, failure=found.failure and _as_run(exercise, found.failure))


class _Simulation:
    def __init__(self, attempt: Attempt, exercise: WholeProgram) -> None:
        self._attempt, self._exercise, self._settings = attempt, exercise, attempt.settings
        compiler, seconds = simulator_compiler(attempt.settings.simcc), exercise.rules.seconds
        self._program = BuiltProgram(attempt, exercise, compiler, Limits(cpu_seconds=seconds))
        self._measured = next(case for case in attempt.cases if case.measured)
        self._trial = functools.cache(self._run)

    def examine(self) -> Examination:
        if rejected := build(self._attempt, self._program.compiler):
            return Examination(Failure(rejected), ("simulator",))
        found, cases = self._examine_built(), self._attempt.cases
        usual = cases[len(cases) // 2 if self._settings.keep_typical else 0]
        shown = (found.failure and found.failure.case) or usual
        return dataclasses.replace(
            found, judged_by=("simulator",), command=self._program.keep(shown)
        )

    def _examine_built(self) -> Examination:
        settings, cases = self._settings, self._attempt.cases
        if failure := next(filter(None, map(self._failure, cases)), None):
            is_final = failure.diagnosis.name in _FINAL
            if settings.explain and not is_final:
                failure = real_cause(self._checked_guess(failure), cases, self._failure)
            earns = settings.partial and failure.diagnosis.name not in SKIPS
            return Examination(failure, groups=self._right_groups() if earns else ())
        if broken := self._broken_rule():
            return Examination(Failure(broken, self._measured, by_rule=True))

        activity = self._trial(self._measured).activity
        figures = tuple(measure(each, activity, self._measured) for each in self._exercise.budgets)
        missed = self._missed_budget(figures)
        goes_on = settings.partial if missed else not settings.has_gpu
        outgrown = _fast_failure(self._attempt, self._exercise) if goes_on else None
        is_only_over = bool(missed and not outgrown)
        return Examination(
            missed or outgrown,
            measurements=figures,
            warnings=self._warnings(),
            over_budget=is_only_over,
            groups=tuple(g for g in self._exercise.group_names if is_only_over or g != LARGE_GROUP),
        )

    def _run(self, case: Case) -> Trial:
        counting = counting_switches(self._exercise.budgets) if case.measured else None
        return self._program.judge(case, counting)

    def _failure(self, case: Case) -> Failure | None:
        return self._trial(case).failure

    def _checked_guess(self, failure: Failure) -> Failure:
        """A tiny buffer can look as if it were sized in elements, but then no case would pass."""
        is_guess = failure.diagnosis.name == "elements-for-bytes"
        if not is_guess or all(map(self._failure, self._attempt.cases)):
            return failure
        detail = failure.diagnosis.evidence
        return failure.reworded(name="past-end", help=ADVICE["past-end"], detail=detail)

    def _broken_rule(self) -> Diagnosis | None:
        exercise, case, trial = self._exercise, self._measured, self._trial(self._measured)
        every_call = (self._trial(each).activity for each in self._attempt.cases)
        assert trial.record
        return (
            self._evasion(self._attempt.cases)
            or faults.absent_lane(self._attempt, trial.record)
            or rules.wrong_launch_shape(exercise, case, trial.activity)
            or rules.not_parallel(exercise, case, trial.activity, every_call)
        )

    def _evasion(self, cases: Sequence[Case]) -> Diagnosis | None:
        """The host may read, write and check all it likes, but the output must need the kernels."""
        if not any(self._trial(case).activity.launches for case in cases):
            return diagnose("no-kernel", "no kernel was launched")
        if self._is_right_without("kernels", cases):
            message = "the output is just as right when the kernels are made to do nothing"
            return Diagnosis("host-computed", message, "write out what the kernels computed")
        return None

    def _is_right_without(self, route: str, cases: Sequence[Case]) -> bool:
        """Largest first, since an honest program is seldom right there by chance."""
        spoiled = (self._program.run(case, {"SIMCC_SPOIL": route}) for case in reversed(cases))
        return all(trial.is_right for trial in spoiled)

    def _missed_budget(self, figures: Sequence[Measurement]) -> Failure | None:
        for each in figures:
            if not each.is_met:
                return Failure(each.complaint, self._measured, by_rule=True)
        for budget in (each.budget for each in figures):
            if budget.route and self._is_right_without(budget.route, self._attempt.cases):
                counted = " and ".join(budget.counts).replace("_", " ")
                message = f"the result is right, but does not depend on its {counted}"
                unused = Diagnosis(budget.diagnosis, message, budget.advice)
                return Failure(unused, self._measured, by_rule=True)
        return None

    def _right_groups(self) -> tuple[str, ...]:
        def is_right(name: str) -> bool:
            cases = [c for c in self._attempt.cases if self._exercise.is_in_group(c, name)]
            return bool(cases) and not any(map(self._failure, cases)) and not self._evasion(cases)

        return tuple(filter(is_right, self._exercise.group_names))

    def _warnings(self) -> tuple[str, ...]:
        records = filter(None, (self._trial(case).record for case in self._attempt.cases))
        own = (each for r in records for each in r.reports if self._attempt.owns(each.file))
        texts = {(each.cause, each.file, each.line): each.text for each in own}
        return tuple(self._attempt.tidy(text).rstrip() for text in texts.values())


def _on_gpu(attempt: Attempt, exercise: WholeProgram, simulated: Examination) -> Examination:
    """Where the simulator lacked something, a GPU can fail the program, but not pass it."""
    gpu = attempt.settings.gpu
    assert gpu
    program = BuiltProgram(attempt, exercise, gpu_compiler(gpu, "-rdc=true"), _GPU_LIMITS)
    more = large.large_cases(exercise) if large.are_wanted(attempt) else ()
    failure = _unchecked_failure(program, (*attempt.cases, *more))
    is_unbuilt = failure is not None and failure.case is None
    if note := is_unbuilt and hardware.card_too_old(gpu, lambda newer: not build(attempt, newer)):
        failure = simulated.failure or _fast_failure(attempt, exercise)
        return dataclasses.replace(simulated, failure=failure, warnings=(*simulated.warnings, note))
    found = dataclasses.replace(simulated, judged_by=(*simulated.judged_by, "GPU"))
    if failure:
        groups = found.groups if failure.case and failure.case.is_large else ()
        return dataclasses.replace(found, failure=hardware.on_gpu(failure), groups=groups)
    if lacking := simulated.failure:
        doubt = "only the simulator can check that parallel kernels did the work"
        message = f"{lacking.diagnosis.message}. Its results are right on the GPU, but {doubt}"
        undecided = lacking.reworded(message=message, help="write it without that")
        return dataclasses.replace(found, failure=undecided)
    return found


def _fast_failure(attempt: Attempt, exercise: WholeProgram) -> Failure | None:
    """Runs the large cases under `simcc --fast`, if they are wanted."""
    if not large.are_wanted(attempt):
        return None
    program = BuiltProgram(attempt, exercise, fast_compiler(attempt.settings.simcc), _FAST_LIMITS)
    return _unchecked_failure(program, large.large_cases(exercise))


def _unchecked_failure(program: BuiltProgram, cases: Sequence[Case]) -> Failure | None:
    if rejected := build(program.attempt, program.compiler):
        return Failure(rejected)
    failure = next(filter(None, (program.judge(case).failure for case in cases)), None)
    return (
        large.reworded(failure) if failure and failure.case and failure.case.is_large else failure
    )


def _as_run(exercise: WholeProgram, failure: Failure) -> Failure:
    """Adds the command line, which the student's own tries may not have matched."""
    if failure.case is None or failure.by_rule:
        return failure
    command = shlex.join([f"./{exercise.name}", *exercise.command_line(failure.case)])
    typed = f" < {STDIN}" if exercise.array(STDIN) else ""
    note = f"note: it was run as {command}{typed}; ./workbook run {exercise.id} keeps those files"
    return failure.reworded(detail=f"{failure.diagnosis.detail}\n{note}".strip("\n"))
