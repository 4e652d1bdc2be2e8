"""Examines an exercise inside a Python framework: on its simulator, and on any GPU."""

import dataclasses

from check.declare.cases import Case
from check.declare.framework import layout_of
from check.judge import large
from check.judge.attempt import Attempt
from check.judge.causes import real_cause
from check.judge.diagnoses import EVASIONS, diagnose
from check.judge.python.advice import reworded
from check.judge.python.calls import judge_call, measurements
from check.judge.python.job import FINAL, ChildJob
from check.judge.verdict import Examination, Failure, Unavailable
from check.machine.backend import too_old_for
from check.machine.environment import install_command, missing_framework


def examine(attempt: Attempt) -> Examination:
    framework, gpu = attempt.exercise.python, attempt.settings.gpu
    assert framework is not None
    name, has_gpu = framework.name, bool(gpu and gpu.devices)
    subject = "running it in PyTorch " if framework.caller else ""
    if not (has_gpu or framework.simulated):
        install = install_command(name)
        raise Unavailable(f"{subject}needs a GPU, and {name}, which is installed with: {install}")
    if reason := missing_framework([name]):
        raise Unavailable(subject + reason)

    if not framework.simulated:
        return _examine(ChildJob(attempt, framework, simulated=False))
    found = _examine(ChildJob(attempt, framework, simulated=True))
    if found.failure or not (gpu and has_gpu):
        return found
    try:
        if reason := too_old_for(name, gpu.devices):
            raise Unavailable(reason)
        on_gpu = _examine(ChildJob(attempt, framework, simulated=False))
    except Unavailable as reason:
        return dataclasses.replace(found, warnings=(f"note: not run on the GPU: {reason}",))
    return dataclasses.replace(on_gpu, judged_by=found.judged_by + on_gpu.judged_by)


def _examine(job: ChildJob) -> Examination:
    attempt = job.attempt
    if large.are_wanted(attempt) and not job.simulated:  # the frameworks' simulators are too slow
        every = (*attempt.cases, *large.large_cases(attempt.exercise))
        job = dataclasses.replace(job, attempt=dataclasses.replace(attempt, cases=every))
    cases = job.attempt.cases
    calls = job.run()
    failures = {call.case: judge_call(job, call) for call in calls}
    failure = _explain(cases, failures)
    if failure and job.attempt.exercise.language == "python":
        failure = dataclasses.replace(failure, diagnosis=reworded(failure.diagnosis))
    measured = next((call for call in calls if call.case.measured and not call.fault), None)
    groups = _right_groups(job, failures)
    return Examination(
        failure,
        (f"{job.framework.name} {'simulator' if job.simulated else 'on the GPU'}",),
        measurements(job, measured) if measured and job.is_watched else (),
        command=job.keep(failure.case if failure and failure.case else cases[0]),
        over_budget=bool(failure) and groups == attempt.exercise.group_names,
        groups=groups,
    )


def _right_groups(job: ChildJob, failures: dict[Case, Failure | None]) -> tuple[str, ...]:
    """Budgets aside. A group with no case here, such as the large ones, goes with all the rest."""
    exercise, cases = job.attempt.exercise, job.attempt.cases
    if any(each and each.diagnosis.name in EVASIONS for each in failures.values()):
        return ()
    right = {case for case, failure in failures.items() if not failure or failure.by_rule}

    def is_right(name: str) -> bool:
        members = {case for case in cases if exercise.is_in_group(case, name)}
        return (members or set(cases)) <= right

    return tuple(filter(is_right, exercise.group_names))


def _explain(cases: tuple[Case, ...], failures: dict[Case, Failure | None]) -> Failure | None:
    """The failure on the smallest case, with the best diagnosis that the others give."""
    found = [failure for failure in failures.values() if failure]
    if not found or found[-1].diagnosis.name in FINAL:
        return found[-1] if found else None
    if found[0].case and found[0].case.is_large:
        return large.reworded(found[0])
    only_views = all(layout_of(case) != "contiguous" for case in failures if failures[case])
    if not only_views or found[0].difference is None:
        return real_cause(found[0], cases, failures.get)
    message = "it is right on contiguous arrays, and wrong on a view"
    strided = diagnose("strided-view", message, found[0].difference.summary())
    return dataclasses.replace(found[0], diagnosis=strided)
