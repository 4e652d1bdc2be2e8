"""The rules on how the work is done: in parallel, in the right shape, with inputs left alone."""

import dataclasses
import math
from collections.abc import Iterable

from check.declare.arrays import RETURNED, Accumulator, Buffer, InPlace, Input, Output
from check.declare.cases import Case
from check.declare.exercise import Exercise
from check.judge.activity import Activity, is_thrusts
from check.judge.diagnoses import Diagnosis, diagnose
from check.judge.exchange import Call
from check.recording.record import Launch

#: A launch whose busiest thread makes more than this share of its accesses is as good as serial.
_LARGEST_SHARE = 1 / 32
#: A memset or a copy may lay an output's background, if kernels write this share of it.
_LEAST_DRAWN = 1 / 8


def input_changed(exercise: Exercise, call: Call, activity: Activity | None) -> Diagnosis | None:
    written = {each for launch in activity.launches for each in launch.written} if activity else ()
    for name in (array.name for array in exercise.arrays if isinstance(array, Input)):
        if name in call.after and call.after[name].tobytes() != call.before[name].tobytes():
            return diagnose("input-changed", f"`{name}` is an input, and was changed")
        if activity and name in activity.before and activity.before[name].id in written:
            return diagnose("input-changed", f"`{name}` is an input, and a kernel writes to it")
    return None


def _in_memory(exercise: Exercise, call: Call) -> list[Buffer]:
    """The results that have an allocation, which a return value and an empty list have not."""
    return [
        each for each in exercise.results if each.name != RETURNED and call.after[each.name].size
    ]


def right_by_luck(exercise: Exercise, call: Call, activity: Activity) -> Diagnosis | None:
    """For results whose values are right: part of one is what fresh memory happened to hold."""
    for array in _in_memory(exercise, call):
        writers = activity.after[array.name].last_writer
        if sum(writers.values()) - writers["none"] < call.after[array.name].nbytes:
            name = "not-cleared" if isinstance(array, Accumulator) else "unwritten"
            return diagnose(name, f"part of `{array.name}` was never written")
    return None


def wrong_last_writer(exercise: Exercise, call: Call, activity: Activity) -> Diagnosis | None:
    """For results whose values are right: kernels must have made them, and kept to their rows."""
    for array in _in_memory(exercise, call):
        before, after = call.before[array.name], call.after[array.name]
        drawn = activity.after[array.name].last_writer["kernel"]
        if array.pitch and drawn > after.nbytes:
            return diagnose("pitch-ignored", f"a kernel writes past the rows of `{array.name}`")
        if isinstance(array, Output):
            is_the_hosts = drawn < after.nbytes * _LEAST_DRAWN
        elif isinstance(array, InPlace):
            is_the_hosts = not drawn and after.tobytes() != before.tobytes()
        else:
            looked = activity.copies("device_to_host") and not exercise.rules.download_bytes
            is_the_hosts = not drawn and bool(looked)
        if is_the_hosts:
            message = f"the values are right, but kernels wrote {drawn:,} of the {after.nbytes:,} "
            return diagnose("host-computed", f"{message}bytes of `{array.name}`")
    return None


def wrong_launch_shape(exercise: Exercise, case: Case, activity: Activity) -> Diagnosis | None:
    # On a small case, a launch that only clears a result can outweigh the real one.
    main = activity.main_launch
    launches = [main] if case.measured and main else activity.launches
    demands = (
        (exercise.rules.block, "threads a block", [math.prod(each.block) for each in launches]),
        (exercise.rules.grid, "blocks", [math.prod(each.grid) for each in launches]),
    )
    for demand, unit, used in demands:
        wanted = case.values[demand] if isinstance(demand, str) else demand
        if wanted is not None and used and wanted not in used:
            return diagnose("launch-shape", f"the launch has {used[-1]} {unit}, not {wanted}")
    return None


def not_parallel(
    exercise: Exercise, case: Case, activity: Activity, every_call: Iterable[Activity]
) -> Diagnosis | None:
    """Narrow launches may do a little, such as a reduction's last step, but not the bulk.

    A grid that grows with the data is let off with two blocks: it would have many on a real image.
    """
    grid_grows = len({main.grid for each in every_call if (main := each.main_launch)}) > 1
    min_blocks = min(exercise.rules.min_blocks, 2) if grid_grows else exercise.rules.min_blocks
    results = (activity.before.get(each.name) for each in exercise.results)
    images = {each.id for each in results if each and each.bytes >= case.elements}
    own = [launch for launch in activity.launches if not (exercise.thrust and is_thrusts(launch))]
    workers = [(launch, _workers(launch, images)) for launch in own]
    narrow = [launch for launch, some in workers if _is_narrow(exercise, launch, some, min_blocks)]
    everything = sum(launch.accesses for launch in activity.launches)
    if 2 * sum(launch.accesses for launch in narrow) < min(case.elements, everything) or not narrow:
        return None
    launch = max(narrow, key=lambda each: each.accesses)
    blocks, threads = _workers(launch, images)
    message = (
        f"{launch.kernel} does its work in {threads:,} thread{'s' * (threads != 1)} of "
        f"{blocks:,} block{'s' * (blocks != 1)}, and one thread makes "
        f"{launch.busiest_thread_accesses:,} of its {launch.accesses:,} memory accesses"
    )
    found = diagnose("not-parallel", message, line=launch.line)
    # If that also breaks a budget of depth, the budget knows the way out for this exercise.
    depths = (each for each in exercise.budgets if each.counts == ("depth",) and not each.per)
    advice = (each.advice for each in depths if launch.busiest_thread_accesses > each.limit)
    return dataclasses.replace(found, help=next(advice, found.help))


def _workers(launch: Launch, images: set[int]) -> tuple[int, int]:
    """Blocks and threads. Where the result is a whole image, a block that only reads does none."""
    threads = max(launch.storing_threads, launch.loading_threads)
    if images.intersection(launch.written):
        return launch.storing_blocks, min(threads, launch.storing_blocks * math.prod(launch.block))
    return max(launch.storing_blocks, launch.loading_blocks), threads


def _is_narrow(
    exercise: Exercise, launch: Launch, workers: tuple[int, int], min_blocks: int
) -> bool:
    rules = exercise.rules
    blocks, threads = workers
    if rules.grid is None and (blocks < min_blocks or threads < rules.min_threads):
        return True
    return launch.busiest_thread_accesses > launch.accesses * _LARGEST_SHARE
