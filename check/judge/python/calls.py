"""Judges one call of a Python function, from its results and from what the child saw it do."""

import dataclasses

from check.declare.arrays import Input
from check.judge.diagnoses import Diagnosis, diagnose
from check.judge.outputs import mismatch
from check.judge.python.job import ChildJob, PythonCall
from check.judge.verdict import Failure, Measurement


def judge_call(job: ChildJob, call: PythonCall) -> Failure | None:
    broken = call.fault or _broken_contract(job, call)
    failure = Failure(broken, call.case) if broken else _wrong_values(job, call)
    if not failure and job.is_watched and call.case.measured:
        broken = _wrong_technique(job, call)
        failure = Failure(broken, call.case, by_rule=True) if broken else None
    return dataclasses.replace(failure, printed=call.printed) if failure else None


def measurements(job: ChildJob, call: PythonCall) -> tuple[Measurement, ...]:
    """A Python exercise can have budgets on these three totals."""
    counts = {"launches": call.launches, "uploads": call.uploads, "downloads": call.downloads}
    budgets = job.attempt.exercise.budgets
    return tuple(Measurement(each, sum(counts[name] for name in each.counts)) for each in budgets)


def _broken_contract(job: ChildJob, call: PythonCall) -> Diagnosis | None:
    exercise = job.attempt.exercise
    for name in (array.name for array in exercise.arrays if isinstance(array, Input)):
        if call.after[name].tobytes() != call.before[name].tobytes():
            return diagnose("input-changed", f"`{name}` is an input, and was changed")
    if job.is_watched and not call.launches and call.case.measured:
        return diagnose("no-kernel", "no kernel was launched")
    if exercise.language == "cuda":
        return None
    for name, expected in exercise.expected(call.case).items():
        actual = call.after[name]
        if (actual.dtype, actual.shape) != (expected.dtype, expected.shape):
            message = (
                f"the result is {actual.dtype} of shape {actual.shape}, "
                f"and should be {expected.dtype} of shape {expected.shape}"
            )
            return diagnose("wrong-result-type", message)
    return None


def _wrong_values(job: ChildJob, call: PythonCall) -> Failure | None:
    exercise = job.attempt.exercise
    given = all(result.name in call.before for result in exercise.results)
    failure = mismatch(exercise, call.case, call.after, call.before if given else None)
    if failure and job.is_watched and not call.launches:
        return Failure(diagnose("no-kernel", "no kernel was launched"), call.case)
    if failure and call.passed_double:
        message = "the kernel was passed a Python float, which has 64 bits"
        detail = f"{failure.diagnosis.detail} The kernel read half of those bits as a float."
        return dataclasses.replace(failure, diagnosis=diagnose("scalar-type", message, detail))
    return failure


def _wrong_technique(job: ChildJob, call: PythonCall) -> Diagnosis | None:
    if not call.computed:
        message = "the result, or a part of the work toward it, was not computed by the kernels"
        return diagnose("host-computed", message)
    rules, blocks, threads = job.attempt.exercise.rules, call.storing_blocks, call.storing_threads
    if job.simulated and (blocks < rules.min_blocks or threads < rules.min_threads):
        workers = f"{threads:,} thread{'s' * (threads != 1)} of {blocks} block{'s' * (blocks != 1)}"
        workers = "one program" if job.framework.name == "triton" else workers
        return diagnose("not-parallel", f"every result is stored by {workers}")
    return next((each.complaint for each in measurements(job, call) if not each.is_met), None)
