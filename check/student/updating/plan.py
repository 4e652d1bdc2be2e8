"""Decides what an update does with each file, and puts that into words. It writes nothing."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from check import WorkbookError
from check.course import editions, links, work
from check.course.editions import Known, Manifest, fingerprint, part_of
from check.course.source import UnreadableSource, decode_source, read_source
from check.locking import unused_path
from check.student.updating import journal

#: Where the new version of an edited file is put, for the student to compare.
INCOMING = ".workbook/incoming"

# Old files of these do not work with new ones, so they are updated whole or not at all.
_TOOLS = ("check", "simulator")
_EXERCISE = re.compile(r"[^/]+/exercises/(?!\.course/).*")
_HEADING = re.compile(r"^\s*(?://|#|\"\"\")\s*(\d+\.\d+)\s", re.MULTILINE)
_DIFF_LINES = 16
_LISTED = 5


@dataclass(frozen=True)
class Edition:
    """The course as it should now be, and what is known of how it was."""

    files: Mapping[str, bytes]
    #: What the student was given before. A file that is none of this has been edited.
    before: Known
    #: The files that are no longer part of the course.
    withdrawn: frozenset[str]
    #: What to record for the next update. Git keeps a record of its own.
    manifest: Manifest | None = None
    notes: tuple[str, ...] = ()


@dataclass
class UpdatePlan:
    root: Path
    edition: Edition
    #: Whether an edited file, other than an exercise, gives way to the new one after a backup.
    set_aside: bool = False
    steps: list[journal.Step] = field(default_factory=list)
    #: What to say of the exercises that are replaced, of those that are kept, and of other files.
    replaced: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    others: list[str] = field(default_factory=list)
    #: Files that are edited here and changed there.
    conflicts: list[str] = field(default_factory=list)

    def write(self, path: Path, content: bytes | None, was: str | None = None) -> None:
        """`was` is the file's state from before it was judged, so that a later save survives."""
        name = path.relative_to(self.root).as_posix()
        self.steps.append(journal.Step(name, was or journal.state(path), content))


def make(root: Path, edition: Edition, set_aside: bool = False) -> UpdatePlan:
    plan = UpdatePlan(root, edition, set_aside)
    # The launcher goes first, because it is what finishes an interrupted update.
    names = sorted(
        {*edition.files, *edition.withdrawn}, key=lambda name: (name != "workbook", name)
    )
    for name in names:
        if complaint := links.broken(root / name):
            raise WorkbookError(f"nothing was updated, because {complaint}")
        if work.is_pristine(name):
            _plan_exercise(plan, name)
        if not _EXERCISE.fullmatch(name):
            _plan_file(plan, name)
    if tools := [name for name in plan.conflicts if part_of(name) in _TOOLS]:
        listed = ", ".join(tools[:_LISTED]) + (", ..." if tools[_LISTED:] else "")
        raise WorkbookError(
            f"nothing was updated, because the checker is not as it was handed out: {listed}\n"
            "With --set-aside, your versions are moved to .workbook/backups/ to make way."
        )
    recorded = root / editions.MANIFEST
    if edition.manifest and _content(recorded) != edition.manifest.encode():
        plan.write(recorded, edition.manifest.encode())
    return plan


def report(plan: UpdatePlan) -> list[str]:
    changed = [step for step in plan.steps if not step.path.startswith((".workbook/", ".handout"))]
    added = (step.path for step in changed if step.was == journal.ABSENT)
    chapters = [part_of(name) for name in added if re.fullmatch(r"[^/]+/verify\.py", name)]
    declared = (step.path for step in changed if re.fullmatch(r"[^/]+/verify.*\.py", step.path))
    rejudged = sorted(set(map(part_of, declared)) - set(chapters))
    lines = [f"New chapter: {name}" for name in chapters]
    lines += [*sorted(plan.replaced, key=_numbers), *plan.kept, *plan.others]
    if rejudged:
        lines.append(f"The checks of {', '.join(rejudged)} changed; ./workbook judges them again.")
    count = f"{len(changed):,} file{'s' * (len(changed) != 1)}"
    ending = f"Updated {count}. All of your work is kept." if changed else "Already up to date."
    return [*lines, *plan.edition.notes, ending]


def _numbers(line: str) -> list[int]:
    """Puts 4.9 before 4.10."""
    return [int(digits) for digits in re.findall(r"\d+", line)]


def _plan_file(plan: UpdatePlan, name: str) -> None:
    path, new = plan.root / name, plan.edition.files.get(name)
    before = plan.edition.before.get(name, ())
    if (was := journal.state(path)) == journal.ABSENT:
        if new is not None:
            plan.write(path, new, was)
        return
    here = _content(path)
    if here is not None and new is not None and fingerprint(here) == fingerprint(new):
        return
    if here is not None and (fingerprint(here) in before or "/exercises/.course/" in name):
        if fingerprint(here) not in before:
            plan.write(unused_path(plan.root / ".workbook" / "backups" / name), here)
        plan.write(path, new, was)
    elif here is not None and plan.set_aside:
        copy = unused_path(plan.root / ".workbook" / "backups" / name)
        plan.write(copy, here)
        plan.write(path, new, was)
        plan.others.append(f"Set aside your {name} as {copy.relative_to(plan.root)}")
    elif new is None:
        plan.conflicts.append(name)
        plan.others.append(f"Kept your {name}, which is no longer part of the course.")
    elif fingerprint(new) not in before:
        plan.conflicts.append(name)
        plan.write(plan.root / INCOMING / name, new)
        plan.others.append(f"Kept your {name}; the new one is {INCOMING}/{name}")


def _plan_exercise(plan: UpdatePlan, name: str) -> None:
    """A whole program's folder is replaced whole or kept whole."""
    pristine, content = plan.root / name, plan.edition.files.get(name)
    place = work.place_of(pristine)
    old = read_source(pristine) if pristine.is_file() else None
    new = None if content is None else decode_source(content, name)
    if old is None and new is None:
        return
    label = _label(place.relative_to(plan.root), new or old or "")
    saved = {path: journal.state(path) for path in work.saved_files(place)}
    is_missing = not saved and (place.is_dir() or journal.state(place) == journal.ABSENT)
    if not (is_missing or _fingerprint(place) in _stubs(plan, name, new)):
        plan.kept += _about_kept_work(label, old, new)
        return

    wanted = {} if new is None else work.as_files(pristine, new)
    here = {path: path.read_bytes() for path in saved}
    if new is not None and _fingerprint(place) == editions.stub_fingerprint(new):
        return
    if here and (old is None or here != work.as_files(pristine, old)):
        # It is a stub but for its spacing, and even that could be someone's work.
        for copy, kept in work.backup(place)[1].items():
            plan.write(copy, kept)
    for path in sorted({*here, *wanted}):
        plan.write(path, wanted.get(path), saved.get(path, journal.ABSENT))
    word = "withdrawn" if new is None else "new" if old is None else "changed"
    plan.replaced.append(f"{'restored' if is_missing and old == new else word:10}{label}")


def _stubs(plan: UpdatePlan, name: str, new: str | None) -> set[str]:
    """The fingerprints of the exercise's stubs, as this copy and the new edition know them."""
    known = work.known_stubs(plan.root / name)
    earlier = plan.edition.files.get(work.earlier_path(Path(name)).as_posix(), b"")
    known.update(editions.earlier_stubs(earlier.decode(errors="replace")))
    return known if new is None else known | {editions.stub_fingerprint(new)}


def _fingerprint(place: Path) -> str | None:
    try:
        return editions.stub_fingerprint(work.read_work(place))
    except UnreadableSource:
        return None


def _about_kept_work(label: str, old: str | None, new: str | None) -> list[str]:
    if new is None:
        return [f"withdrawn {label}: your work is kept"]
    if old is None:
        return [f"new       {label}: a file of yours has that name, and is kept"]
    if old.split() == new.split():
        return []
    difference = difflib.unified_diff(old.splitlines(), new.splitlines(), n=0, lineterm="")
    lines = [line for line in list(difference)[2:] if not line.startswith("@@")]
    if lines[_DIFF_LINES:]:
        lines[_DIFF_LINES:] = ["... the whole new stub is in exercises/.course/"]
    heading = f"changed   {label}: your work is kept. The task changed so:"
    return [heading, *(f"{'':12}{line}" for line in lines)]


def _label(place: Path, stub: str) -> str:
    heading = _HEADING.search(stub)
    return f"{heading[1]} {place}" if heading else str(place)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
