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
from check.grading.register import register
from check.grading.store import Store, unused
from check.grading.summary import Summary
from check.locking import write_whole
from check.student.selection import label

GRADES, JUNIT, FEEDBACK, SUMMARY = "grades.csv", "junit.xml", "feedback", "summary.html"
GRADEBOOK, FEEDBACK_ZIP, SIMILAR = "gradebook.csv", "feedback.zip", "similar.html"

_WRITTEN = (GRADES, JUNIT, FEEDBACK, SUMMARY, GRADEBOOK, FEEDBACK_ZIP, SIMILAR)


def claim(store: Store) -> None:
    """Makes the output folder, unless that would replace files that grading did not write."""
    taken = [name for name in _WRITTEN if (store.out / name).exists()]
    if taken and not store.folder.is_dir():
        raise WorkbookError(f"{store.out} already has a {taken[0]}: choose another --out")
    for folder in (store.out, store.folder):  # they hold the grades and the seed
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def keep_a_copy(store: Store) -> Path:
    """Copies the class and its results to a folder that can be an --out of its own."""
    draft = store.out / ".earlier"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    for path in (store.out / name for name in (store.folder.name, *_WRITTEN)):
        if path.exists():
            (shutil.copytree if path.is_dir() else shutil.copy2)(path, draft / path.name)
    return draft.rename(unused(store.out, "earlier-{}"))


def left_out(store: Store) -> list[str]:
    reasons, tasks = store.survey().unavailable, store.tasks()
    return [f"{label(t)}: {reasons[t.exercise.id]}" for t in tasks if t.exercise.id in reasons]


def write_reports(store: Store, notes: Sequence[str], roster: Roster | None) -> Summary:
    """`roster` is one that this run was given. It is filled in whole, and a stored one in part."""
    plan = store.plan()
    members = register(plan, list(store.students()))
    summary = Summary(attention=[*notes, *_standing_notes(store)], unmatched=members.unmatched)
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
            write_whole(store.out / FEEDBACK / name, page := pages.feedback(sheet))
            rows += (
                [gradebook.row(sheet)] if rows else [gradebook.heading(sheet), gradebook.row(sheet)]
            )
            suites.write(junit.suite(sheet))
            summary.add(sheet, f"{FEEDBACK}/{name}")
            if filler:
                filler.add(sheet, page)
        suites.write(junit.CLOSING)
    drafts[JUNIT].replace(store.out / JUNIT)
    for old in (store.out / FEEDBACK).glob("*.html"):
        if old.name.casefold() not in taken:  # of a student who is no longer in the class
            old.replace(store.folder / old.name)

    grades, shown = gradebook.as_csv(rows), store.folder / GRADES
    if shown.exists():
        summary.changes = list(gradebook.changes(shown.read_bytes(), grades))
    _write_table(store, GRADES, grades, summary)
    _write_roster(store, filler, summary)
    (store.out / SIMILAR).unlink(missing_ok=True)  # it may be of files that have been replaced
    write_whole(store.out / SUMMARY, pages.class_summary(summary, left_out(store), plan.compares))
    return summary


def write_comparison(store: Store) -> similarity.Comparison:
    comparison = similarity.compare(store)
    write_whole(store.out / SIMILAR, pages.similar(comparison))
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


def _write_roster(store: Store, filler: Filler | None, summary: Summary) -> None:
    draft = store.folder / FEEDBACK_ZIP
    if filler:
        _write_table(store, GRADEBOOK, filler.as_csv(), summary)
        draft.replace(store.out / FEEDBACK_ZIP)
        summary.roster = [filler.report(), *filler.notes]
        return
    draft.unlink()
    if (store.folder / GRADEBOOK).exists():  # of the class before --start-over, which has a copy
        for path in (store.out / GRADEBOOK, store.out / FEEDBACK_ZIP, store.folder / GRADEBOOK):
            path.unlink(missing_ok=True)


def _write_table(store: Store, name: str, content: bytes, summary: Summary) -> None:
    """Sets the file aside first, and says where, if someone has changed it since it was written."""
    path, shown = store.out / name, store.folder / name
    ours = (content, shown.read_bytes() if shown.exists() else None)
    if path.exists() and path.read_bytes() not in ours:
        kept = path.replace(unused(store.out, f"{path.stem}.edited-{{}}.csv"))
        summary.attention.append(f"{name} had been edited; that version is now {kept.name}")
    write_whole(path, content)
    summary.tables[name] = content


def _page_names(student: str) -> Iterator[str]:
    """Names that every file system allows."""
    stem = re.sub(r"[^\w ().,'-]", "_", student).strip(" .-")[:60] or "student"
    stem = re.sub(r"(?i)^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", r"\1_", stem)  # Windows's devices
    yield f"{stem}.html"
    yield from (f"{stem} {number}.html" for number in itertools.count(2))
