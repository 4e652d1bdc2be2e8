"""Lays new submissions over the class: a file replaces the earlier one, and all else stays."""

import dataclasses
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from check.grading.naming import misreadings
from check.grading.register import Seating, bare_name, squeezed
from check.grading.store import HandedIn, Plan, Store, Student


def joined(
    store: Store,
    plan: Plan,
    earlier: Sequence[Student],
    arrivals: Sequence[Student],
    encodings: Sequence[str],
) -> tuple[list[Student], list[str], list[str]]:
    """The whole class, the arrivals' names in it, and notes on how it came together."""
    members = {student.name: student for student in earlier}
    names = {student.name for student in arrivals}
    # Only someone who is absent from these submissions can be in them under another name.
    absent = [student for student in earlier if student.name not in names]
    seating = Seating(plan.roster)
    arrived: list[str] = []
    notes: list[str] = []
    for new in arrivals:
        old = members.get(new.name)
        if not old and (found := _known_as(new, absent, seating, encodings)):
            old, name = found
            absent.remove(old)
            del members[old.name]
            notes.append(f"{new.name} is taken to be the same student as {old.name}")
            new = dataclasses.replace(new, name=name)
        members[new.name] = _laid_over(store, old, new, notes) if old else new
        arrived.append(new.name)
    return (
        sorted(members.values(), key=lambda each: (each.name.casefold(), each.name)),
        arrived,
        notes,
    )


def _known_as(
    new: Student, absent: Sequence[Student], seating: Seating, encodings: Sequence[str]
) -> tuple[Student, str] | None:
    """The one earlier student whom this must be, and the name that they have from now on.

    Without a roster the order of the words counts, since Li Wei and Wei Li may be two people.
    """
    garbled = {name for encoding in encodings for name in misreadings(new.name, encoding)}
    seats = seating.possible(new)
    tests: tuple[Callable[[Student], object], ...] = (
        lambda old: old.name in garbled and old.seen.keys() & new.seen.keys(),
        lambda old: new.account and old.account == new.account,
        lambda old: len(seats) == 1 and seating.possible(old) == seats,
        lambda old: not (old.account and new.account) and _key(old) == _key(new) != "",
    )
    for test in tests:
        if len(found := list(filter(test, absent))) == 1:
            return found[0], new.name if test is tests[0] else found[0].name
    return None


def _key(student: Student) -> str:
    return squeezed(bare_name(student))


def _laid_over(store: Store, old: Student, new: Student, notes: list[str]) -> Student:
    """Only what has changed at its origin is taken, so that reading the first submissions again
    does not undo the late work."""
    (origin,) = new.seen
    before = old.seen.get(origin) or _seen_before_a_move(old, origin)
    # A ruling without a file comes from version 1. Reading its origin again supersedes it.
    files = {
        exercise: each
        for exercise, each in old.files.items()
        if each.digest or not (each.origin == origin or new.doubts)
    }
    for exercise, arrived in new.files.items():
        kept = files.get(exercise)
        if not (kept and kept.digest):
            files[exercise] = arrived
        elif kept.digest == arrived.digest:  # sending it again does not make it late
            files[exercise] = dataclasses.replace(kept, is_late=kept.is_late and arrived.is_late)
        elif _is_stub(store, exercise, arrived):
            if before.get(exercise) != arrived.digest and not _is_stub(store, exercise, kept):
                notes.append(f"{new.name}: {arrived.path} is the stub, so the earlier answer stays")
        elif before.get(exercise) == arrived.digest:
            notes.append(f"{new.name}: the newer {kept.path} from {Path(kept.origin).name} stays")
        else:
            files[exercise] = arrived
    return dataclasses.replace(
        new,
        files=files,
        notes={**old.notes, **new.notes},
        doubts={**new.doubts, **{key: each for key, each in old.doubts.items() if key != origin}},
        account=old.account or new.account,
        attachment=max(filter(None, (old.attachment, new.attachment)), default=None),
        seen={**old.seen, **new.seen},
    )


def _seen_before_a_move(old: Student, origin: str) -> Mapping[str, str]:
    """Submissions that are gone from their path are taken to be these, if the name is the same."""
    namesakes = (each for each in reversed([*old.seen]) if Path(each).name == Path(origin).name)
    return next((old.seen[each] for each in namesakes if not os.path.lexists(each)), {})


def _is_stub(store: Store, exercise: str, file: HandedIn) -> bool:
    tasks = [task for task in store.course.tasks() if task.exercise.id == exercise]
    return not file.settled and tasks[0].is_stub(store.source(file.digest))
