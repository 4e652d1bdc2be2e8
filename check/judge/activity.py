"""What the simulator saw during one call of the student's function, and the counts of it."""

import math
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from check.declare.budgets import ELEMENTS, OPERATIONS, Budget
from check.declare.cases import Case, call_with
from check.judge.verdict import Measurement
from check.recording.record import (
    Allocation,
    Clock,
    Copy,
    Event,
    Launch,
    Marker,
    Record,
    Synchronize,
    has_finished,
    total,
)

#: A launch or a copy that is this much smaller than the largest is a token, and overlaps nothing.
_TOKEN_RATIO = 16
#: The launches that one copy can be said to overlap.
_LAUNCHES_PER_COPY = 2


@dataclass(frozen=True)
class Activity:
    events: tuple[Event, ...]
    #: The declared arrays when the function was called and when it returned, by name.
    before: dict[str, Allocation]
    after: dict[str, Allocation]
    #: The memory that the function allocated, as it was when freed or on return.
    allocated: tuple[Allocation, ...]
    #: All other memory: its variables, and what it kept from earlier calls.
    standing: tuple[Allocation, ...]
    #: What the host had waited for when the function returned.
    awaited: Clock = ()

    @property
    def launches(self) -> list[Launch]:
        return [event for event in self.events if isinstance(event, Launch)]

    @property
    def main_launch(self) -> Launch | None:
        return max(self.launches, key=lambda launch: launch.accesses, default=None)

    def copies(self, direction: str) -> list[Copy]:
        return [e for e in self.events if isinstance(e, Copy) and e.direction == direction]


def activities(record: Record, arrays: Collection[str]) -> list[Activity]:
    """One for each call, the last of which may have been cut short."""
    marks = [(at, each) for at, each in enumerate(record.events) if isinstance(each, Marker)]
    marks.append((len(record.events), Marker("end", record.allocations)))
    calls = list(zip(marks[::2], marks[1::2], strict=False))
    # IDs rise, so what a call allocated lies between its own arguments and the next call's.
    lasts = [max((each.id for each in called.allocations), default=0) for (_, called), _ in calls]
    result = []
    for index, ((start, called), (end, returned)) in enumerate(calls):
        live = {each.id: each for each in returned.allocations}
        before = {str(each.name): each for each in called.allocations if each.name in arrays}
        after = {name: live.get(each.id, each) for name, each in before.items()}
        following = calls[index + 1][0][1].allocations if index + 1 < len(calls) else ()
        limit = min((each.id for each in following if each.id not in live), default=math.inf)
        allocated = tuple(
            live.get(each.id, each)
            for each in record.allocations
            if lasts[index] < each.id < limit and each.kind not in ("symbol", "constant", "host")
        )
        counted = {each.id for each in (*before.values(), *allocated)}
        standing = tuple(each for each in returned.allocations if each.id not in counted)
        events = record.events[start + 1 : end]
        result.append(Activity(events, before, after, allocated, standing, returned.clock))
    return result


def measure(budget: Budget, activity: Activity, case: Case) -> Measurement:
    counts = _counts(activity, case)
    amount = sum(counts[name] for name in budget.counts)
    if budget.per is None:
        return Measurement(budget, amount)
    per = counts[budget.per] if isinstance(budget.per, str) else call_with(budget.per, case.values)
    return Measurement(budget, amount / per if per else math.inf if amount else 0)


def _counts(activity: Activity, case: Case) -> Counter[str]:
    launches = activity.launches
    uploads, downloads = activity.copies("host_to_device"), activity.copies("device_to_host")
    host_counts = {
        ELEMENTS: case.elements,
        "launches": len(launches),
        "thrust_launches": sum(map(is_thrusts, launches)),
        "threads": sum(math.prod(each.grid + each.block) for each in launches),
        "streams": len({each.stream for each in launches} - {0}),
        "default_stream_launches": sum(each.stream == 0 for each in launches),
        "overlapped_launches": _overlapped_launches(launches, uploads + downloads),
        "unfinished_launches": sum(not has_finished(each, activity.awaited) for each in launches),
        "synchronizations": sum(isinstance(each, Synchronize) for each in activity.events),
        "uploads": len(uploads),
        "uploaded_bytes": sum(each.bytes for each in uploads),
        "downloads": len(downloads),
        "downloaded_bytes": sum(each.bytes for each in downloads),
        "blocking_copies": sum(not _is_free_running(each) for each in uploads + downloads),
        "allocated_bytes": sum(each.bytes for each in activity.allocated),
        "leaked_bytes": sum(each.bytes for each in activity.allocated if not each.freed),
    }
    counted = (counts for each in launches for counts in (each.counts, each.profile.counts))
    counts = total([*counted, host_counts])
    counts["work"] = sum(counts[name] for name in OPERATIONS)
    return counts


def is_thrusts(launch: Launch) -> bool:
    return launch.kernel.startswith("thrust::")


def _is_free_running(copy: Copy) -> bool:
    return copy.asynchronous and copy.pinned


def _overlapped_launches(launches: list[Launch], copies: list[Copy]) -> int:
    """The launches that no stream, event or wait puts in order with some copy."""
    busiest = max((each.accesses for each in launches), default=0)
    longest = max((each.bytes for each in copies), default=0)
    real = [
        each for each in copies if _is_free_running(each) and each.bytes * _TOKEN_RATIO >= longest
    ]
    partners = [each for each in real for _ in range(_LAUNCHES_PER_COPY)]
    overlapped = 0
    for launch in (each for each in launches if each.accesses * _TOKEN_RATIO >= busiest):
        for copy in partners:
            if not (has_finished(copy, launch.clock) or has_finished(launch, copy.clock)):
                partners.remove(copy)
                overlapped += 1
                break
    return overlapped
