"""The last step: writes the grades, the feedback, the class summary and the filled-in roster."""

import itertools
import re
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from check import WorkbookError
from check.grading import gradebook, junit, pages, similarity
from check.grading.lms.filling import Filler
from check.grading.lms.roster import Roster
from check.grading.marks import is_origin, sheets
from check.grading.outputs import (
    FEEDBACK,
    FEEDBACK_ZIP,
    GRADEBOOK,
    GRADES,
    JUNIT,
    NAMES,
    SIMILAR,
    SUMMARY,
    Outputs,
)
from check.grading.register import register
from check.grading.store import Store
from check.grading.summary import Summary
from check.locking import unused_path
from check.student.selection import label


def claim(store: Store) -> None:
    """Makes the output folder, unless that would replace files that grading did not write."""
    taken = [name for name in NAMES if (store.out / name).exists()]
    if taken and not store.folder.is_dir():
        raise WorkbookError(f"{store.out} already has a {taken[0]}: choose another --out")
    for folder in (store.out, store.folder):  # they hold the grades and the seed
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def keep_a_copy(store: Store) -> Path:
    """Copies the class and its results to a folder that can be an --out of its own."""
    draft = store.out / ".earlier"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    for path in (store.out / name for name in (store.folder.name, *NAMES)):
        if path.exists():
            (shutil.copytree if path.is_dir() else shutil.copy2)(path, draft / path.name)
    return draft.rename(unused_path(store.out / "earlier", "-"))


def left_out(store: Store) -> list[str]:
    reasons, tasks = store.survey().unavailable, store.tasks()
    return [f"{label(t)}: {reasons[t.exercise.id]}" for t in tasks if t.exercise.id in reasons]


def write_reports(store: Store, notes: Sequence[str], roster: Roster | None) -> Summary:
    """`roster` is one that this run was given. It is filled in whole, and a stored one in part."""
    plan = store.plan()
    members = register(plan, list(store.students()))
    summary = Summary(attention=[*notes, *_standing_notes(store)], unmatched=members.unmatched)
    outputs = Outputs(store, summary.attention)
    rows: list[gradebook.Row] = []
    taken: set[str] = set()
    drafts = {name: store.folder / name for name in (JUNIT, FEEDBACK_ZIP)}
    with drafts[JUNIT].open("wb") as suites, zipfile.ZipFile(drafts[FEEDBACK_ZIP], "w") as archive:
        roster = roster or plan.roster
        filler = Filler(roster, archive) if roster else None
        suites.write(junit.OPENING)
        for sheet in sheets(store, members):
            name = next(each for each in _page_names(sheet.student) if each.casefold() not in taken)
            taken.add(name.casefold())
            outputs.write(name, page := pages.feedback(sheet))
            rows += (
                [gradebook.row(sheet)] if rows else [gradebook.heading(sheet), gradebook.row(sheet)]
            )
            suites.write(junit.suite(sheet))
            summary.add(sheet, name)
            if filler:
                filler.add(sheet, page)
        suites.write(junit.CLOSING)
    outputs.move_in(JUNIT, drafts[JUNIT])
    for name in outputs.pages():
        if name.casefold() not in taken:  # of a student who is no longer in the class
            outputs.remove(name)

    grades, shown = gradebook.as_csv(rows), store.folder / GRADES
    if shown.exists():
        summary.changes = list(gradebook.changes(shown.read_bytes(), grades))
    summary.tables[GRADES] = grades
    _write_roster(store, outputs, filler, summary)
    for name, content in summary.tables.items():
        outputs.write(name, content)
    outputs.remove(SIMILAR)  # it may be of files that have been replaced
    outputs.set_aside_if_edited(SUMMARY)  # first, so that the new one says so
    outputs.write(SUMMARY, pages.class_summary(summary, left_out(store), plan.compares))
    return summary


def write_comparison(store: Store, notes: list[str]) -> similarity.Comparison:
    comparison = similarity.compare(store)
    Outputs(store, notes).write(SIMILAR, pages.similar(comparison))
    return comparison


def note_as_shown(store: Store, summary: Summary) -> None:
    """Until this is called, a run lists its changes against the same earlier grades."""
    for name, content in summary.tables.items():
        store.replace(store.folder / name, content)


def _standing_notes(store: Store) -> Iterator[str]:
    plan = store.plan()
    yield from (note for notes in plan.notes.values() for note in notes)
    for name in plan.scheme.late_submissions:
        if not any(is_origin(name, origin) for origin in plan.notes):
            yield f"[late] names the submissions {name}, but none of that name have been graded"


def _write_roster(store: Store, outputs: Outputs, filler: Filler | None, summary: Summary) -> None:
    draft = store.folder / FEEDBACK_ZIP
    if filler:
        summary.tables[GRADEBOOK] = filler.as_csv()
        outputs.move_in(FEEDBACK_ZIP, draft)
        summary.roster = [filler.report(), *filler.notes]
        return
    draft.unlink()
    if (store.folder / GRADEBOOK).exists():  # of the class before --start-over, which has a copy
        for path in (store.out / GRADEBOOK, store.out / FEEDBACK_ZIP, store.folder / GRADEBOOK):
            path.unlink(missing_ok=True)


def _page_names(student: str) -> Iterator[str]:
    """Names that every file system allows."""
    stem = re.sub(r"[^\w ().,'-]", "_", student).strip(" .-")[:60] or "student"
    stem = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", stem)  # Windows's devices
    yield f"{FEEDBACK}/{stem}.html"
    yield from (f"{FEEDBACK}/{stem} {number}.html" for number in itertools.count(2))
