"""Judges a run that has few checks or none: under `simcc --fast`, or on a GPU."""

import dataclasses
import math

from check.judge import faults, rules
from check.judge.activity import activities
from check.judge.outputs import mismatch
from check.judge.running import Run, Runner, bad_ending
from check.judge.verdict import Failure


def judge_run(runner: Runner, run: Run) -> Failure | None:
    attempt = runner.attempt
    if exceeded := runner.exceeded(run):
        return Failure(exceeded, run.last)
    runner.rule_out_scarcity(run)
    error = run.record and faults.reported_error(attempt, run.record, not run.is_complete)
    seen = activities(run.record, ()) if run.record else []
    for index, call in enumerate(run.calls):
        if changed := rules.input_changed(attempt.exercise, call, None):
            return Failure(changed, call.case)
        launches = seen[index].launches if index < len(seen) else []
        launch = max(launches, key=lambda each: math.prod(each.grid + each.block), default=None)
        if wrong := mismatch(attempt.exercise, call.case, call.after, call.before, launch):
            return dataclasses.replace(wrong, diagnosis=error) if error else wrong
    if error:
        return Failure(error, run.last)
    if ending := bad_ending(run):
        runner.rule_out_the_machine(run)
        return Failure(ending, run.last, printed=run.finished.output)
    return None
