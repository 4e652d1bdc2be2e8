"""Runs the student's program on the checking simulator, and judges what a run shows."""

import dataclasses
from collections.abc import Mapping, Sequence

from check.declare.budgets import counting_switches
from check.declare.cases import Case
from check.judge import faults, rules, sizing
from check.judge.activity import Activity, activities
from check.judge.attempt import Attempt
from check.judge.causes import not_shared
from check.judge.compiler import simulator_compiler
from check.judge.diagnoses import Diagnosis, diagnose
from check.judge.exchange import Call
from check.judge.host_work import host_did_the_work
from check.judge.outputs import mismatch
from check.judge.process import Limits
from check.judge.running import Run, Runner, bad_ending
from check.judge.verdict import Failure
from check.recording.record import Record

_STEPS = 50_000_000


class CheckedProgram:
    """The program that `simulator_compiler` has built in the attempt's folder."""

    def __init__(self, attempt: Attempt, memory_bytes: int = Limits.memory_bytes) -> None:
        limits = Limits(cpu_seconds=attempt.exercise.rules.seconds, memory_bytes=memory_bytes)
        self.runner = Runner(attempt, simulator_compiler(attempt.settings.simcc), limits)
        #: What the simulator saw of each call that returned.
        self.activities: dict[Case, Activity] = {}
        self.warnings: dict[tuple[str, int | None], str] = {}
        #: The most characters that one run printed.
        self.most_printed = 0
        self._attempt, self._exercise = attempt, attempt.exercise

    def run(self, cases: Sequence[Case], switches: Mapping[str, str] | None = None) -> Run:
        environment = {"SIMCC_STEPS": str(_STEPS), **(switches or {})}
        return self.runner.run([f"./{self.runner.compiler.name}"], cases, environment)

    def failure(
        self,
        cases: Sequence[Case],
        everywhere: bool = False,
        switches: Mapping[str, str] | None = None,
    ) -> Failure | None:
        """Runs the cases in one process. `everywhere` holds each to the measured case's rules."""
        counting = counting_switches(self._exercise.budgets) if len(cases) == 1 else {}
        run = self.run(cases, {**counting, **(switches or {})})
        failure, printed = self._judge_run(run, everywhere), self._printed(run)
        self.most_printed = max(self.most_printed, len(printed))
        return failure and dataclasses.replace(failure, printed=printed)

    def _printed(self, run: Run) -> str:
        printed = run.finished.output
        for report in run.record.reports if run.record else ():
            printed = printed.replace(self._attempt.tidy(report.text), "")
        return printed.strip("\n")

    def _judge_run(self, run: Run, everywhere: bool) -> Failure | None:
        if exceeded := self.runner.exceeded(run):
            return Failure(exceeded, run.last)
        record = run.record
        seen = activities(record, [each.name for each in self._exercise.arrays]) if record else []
        self.runner.rule_out_scarcity(run)
        if record and (error := faults.reported_error(self._attempt, record, not run.is_complete)):
            return self._reported(error, run, seen)
        is_recorded = record and record.complete and len(seen) == len(run.cases)
        if not (record and is_recorded) or bad_ending(run):
            self.runner.rule_out_the_machine(run)
            unfinished = diagnose("exited-early", "the simulator's record is unfinished")
            return Failure(bad_ending(run) or unfinished, run.last)

        for call, activity in zip(run.calls, seen, strict=True):
            self.activities[call.case] = activity
            if failure := self._wrong_result(call, activity, record):
                return failure
            if broken := self._broken_rule(call, activity, record, everywhere):
                return Failure(broken, call.case, by_rule=True)
        for report in (each for each in record.reports if self._attempt.owns(each.file)):
            self.warnings[report.cause, report.line] = self._attempt.tidy(report.text).rstrip()
        return None

    def _reported(self, error: Diagnosis, run: Run, seen: list[Activity]) -> Failure:
        if seen and error.name in ("uninitialized", "not-cleared", "past-end"):
            error = sizing.counted_elements(self._exercise, seen[-1]) or error
        if seen and error.name == "copy-too-long":
            error = sizing.allocated_elements(self._exercise, seen[-1]) or error
        if seen and error.name == "uninitialized-local":
            error = not_shared(self._exercise, seen[-1]) or error
        wrong = self._mismatch(run.calls[-1], seen[-1]) if run.is_complete and seen else None
        return Failure(error, run.last, wrong.difference if wrong else None)

    def _mismatch(self, call: Call, activity: Activity) -> Failure | None:
        return mismatch(self._exercise, call.case, call.after, call.before, activity.main_launch)

    def _wrong_result(self, call: Call, activity: Activity, record: Record) -> Failure | None:
        """What fails on any case: a wrong or lucky result, or an input that is no longer there."""
        exercise = self._exercise
        wrong = self._mismatch(call, activity)
        cause = sizing.uploaded_result(exercise, activity) if wrong else None
        if cause := cause or rules.input_changed(exercise, call, None):
            return Failure(cause, call.case)
        if wrong is None:
            luck = rules.right_by_luck(exercise, call, activity)
            return Failure(luck, call.case) if luck else None
        cause = (
            faults.absent_lane(self._attempt, record)
            or sizing.counted_elements(exercise, activity)
            or (None if activity.launches else diagnose("no-kernel", "no kernel was launched"))
            or not_shared(exercise, activity)
        )
        if wrong.difference and not cause:
            cause = sizing.wrote_padding(exercise, wrong.difference, activity)
        return dataclasses.replace(wrong, diagnosis=cause) if cause else wrong

    def _broken_rule(
        self, call: Call, activity: Activity, record: Record, everywhere: bool
    ) -> Diagnosis | None:
        """What can fail a right result. Only a launch that the caller chooses is seen elsewhere."""
        exercise, case, every_call = self._exercise, call.case, self.activities.values()
        if not (case.measured or everywhere):
            return rules.wrong_launch_shape(exercise, case, activity) if case.varied else None
        return (
            faults.absent_lane(self._attempt, record)
            or (host_did_the_work(exercise, activity) if case.measured else None)
            or rules.input_changed(exercise, call, activity)
            or rules.wrong_last_writer(exercise, call, activity)
            or faults.written_twice(self._attempt, record)
            or rules.wrong_launch_shape(exercise, case, activity)
            or (rules.not_parallel(exercise, case, activity, every_call) if case.measured else None)
        )
