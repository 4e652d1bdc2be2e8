"""Takes the exercise files out of what one student handed in, and nothing else."""

import dataclasses
import functools
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

from check.course import bundle
from check.course.catalog import Course
from check.course.source import MAX_SOURCE_BYTES, UnreadableSource, decode_source
from check.course.task import Task
from check.grading.entries import Entry, Refused, leads_outside, opened_zip
from check.grading.naming import NameReader
from check.grading.programs import home_of, programs_among
from check.grading.recognition import exercises_named, has_programs, narrowed, own_files
from check.grading.uploads import Upload

MAX_ZIPS = 100
MAX_ZIP_DEPTH = 3
MAX_CANDIDATES = 1000

_OTHER_ARCHIVE = re.compile(r".*\.(rar|7z|tar|tgz|gz|bz2|xz|zst)", re.IGNORECASE)
# A copy of the workbook has the masters in one of these, and what was generated in the others.
_NOT_THE_STUDENTS = re.compile(r"(^|/)(solutions|build|cmake-build[^/]*|venv)/", re.IGNORECASE)
_SOURCE = re.compile(
    r".*\.(cu|cuh|c|cc|cpp|cxx|h|hpp|py|ipynb)(\.(txt|pdf|docx?|rtf))?", re.IGNORECASE
)
_IN_EXERCISES = re.compile(r"(^|/)exercises/[^/]+$", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    path: str
    #: None if it is not text, and then `doubt` says so.
    text: str | None
    #: Why it cannot simply be judged.
    doubt: str = ""


@dataclass
class Submission:
    course: Course
    names: NameReader
    #: The IDs of the exercises that are graded.
    wanted: Collection[str]
    #: By exercise ID. Files with the same text count as one.
    candidates: dict[str, list[Candidate]] = field(default_factory=lambda: defaultdict(list))
    #: What was not read, and why. It may have held any exercise.
    refusals: list[str] = field(default_factory=list)
    #: The paths of source files that answer no exercise.
    unmatched: list[str] = field(default_factory=list)
    #: By path: what may be part of a whole program.
    sources: dict[str, bytes] = field(default_factory=dict)
    zips_opened: int = 0
    files_read: int = 0

    def add(self, exercise: str, candidate: Candidate) -> None:
        others = self.candidates[exercise]
        if all(candidate.text != other.text for other in others):
            others.append(candidate)

    def read(self, entry: Entry) -> bytes:
        self.files_read += 1
        if self.files_read > MAX_CANDIDATES:
            raise Refused(f"more than {MAX_CANDIDATES:,} files could be answers")
        return entry.read(MAX_SOURCE_BYTES + 1)


def read_submission(
    course: Course, uploads: Sequence[Upload], names: NameReader, wanted: Collection[str]
) -> Submission:
    submission = Submission(course, names, wanted)
    for upload in uploads:
        try:
            entries = upload.entries()
            if not upload.is_folder and entries[0].is_link:
                raise Refused(f"the link {upload.name} leads outside its folder")
            _take(submission, entries, "", depth=0)
        except Refused as refusal:
            submission.refusals.append(str(refusal))
    _take_programs(submission)
    return submission


def _take_programs(submission: Submission) -> None:
    sources, used = submission.sources, set()
    for program in programs_among(submission.course, sources, submission.wanted):
        used |= set(program.paths)
        read = functools.partial(program.text, sources)
        for exercise, candidate in _as_answer(program.tasks, program.place, read):
            submission.add(exercise, candidate)
    submission.unmatched += [path for path in sources if path not in used]


def _take(submission: Submission, entries: Sequence[Entry], place: str, depth: int) -> None:
    """Adds the entries' exercise files: all of them, or none if it raises Refused."""
    for entry in entries:
        if leads_outside(entry.path):
            raise Refused(f"the entry {entry.path} leads outside its folder")
    is_clone = any(_IN_EXERCISES.search(entry.path) for entry in entries)
    by_path = {entry.path: entry for entry in entries}
    if is_clone:
        entries = _the_students(entries)

    found: list[tuple[str, Candidate]] = []
    for entry in entries:
        if entry.is_link:
            entry = _followed(entry, by_path)
        if entry.is_link:
            if (
                leads_outside(entry.destination())
                or exercises_named(submission.course, entry.path)[0]
            ):
                submission.refusals.append(f"the link {place}{entry.path} leads outside its folder")
        elif entry.is_zip and not is_clone:  # a zip left in a clone is the handout, or a backup
            _take_zip(submission, entry, place, depth + 1)
        elif _OTHER_ARCHIVE.fullmatch(entry.path) and not is_clone:
            submission.refusals.append(f"{place}{entry.path} is not a zip, and was not opened")
        else:
            found += _candidates(submission, entry, place, is_clone)
    linked = {place + entry.destination() for entry in entries if entry.is_link}
    submission.unmatched = [path for path in submission.unmatched if path not in linked]
    for exercise, candidate in found:
        submission.add(exercise, candidate)


def _the_students(entries: Sequence[Entry]) -> list[Entry]:
    """A folder that holds exercises/ is the student's own, even if it is called solutions."""
    homes = {_foreign_folder(each) for each in entries if _is_in_place(each)}
    return [each for each in entries if _foreign_folder(each) in ("", *homes)]


def _foreign_folder(entry: Entry) -> str:
    matches = list(_NOT_THE_STUDENTS.finditer(entry.path))
    return entry.path[: matches[-1].end()] if matches else ""


def _is_in_place(entry: Entry) -> bool:
    folder = _foreign_folder(entry).casefold()
    return bool(_IN_EXERCISES.search(entry.path)) and folder.endswith("solutions/")


def _followed(link: Entry, by_path: Mapping[str, Entry]) -> Entry:
    """The link with its target's content, if that is a file of the same submission."""
    target = by_path.get(link.destination())
    return dataclasses.replace(target, path=link.path) if target and not target.is_link else link


def _take_zip(submission: Submission, entry: Entry, place: str, depth: int) -> None:
    submission.zips_opened += 1
    if submission.zips_opened > MAX_ZIPS:
        raise Refused(f"there are more than {MAX_ZIPS} zips")
    try:
        if depth > MAX_ZIP_DEPTH:
            raise Refused(f"{entry.path} lies inside {MAX_ZIP_DEPTH} other zips")
        with opened_zip(entry, submission.names) as entries:
            try:
                _take(submission, entries, f"{place}{entry.path}/", depth)
            except Refused as refusal:
                raise Refused(f"{entry.path}: {refusal}") from None
    except Refused as refusal:
        submission.refusals.append(f"{place}{refusal}")


def _candidates(
    submission: Submission, entry: Entry, place: str, is_clone: bool
) -> list[tuple[str, Candidate]]:
    course, path = submission.course, place + entry.path
    tasks, is_numbered = exercises_named(course, entry.path)
    tasks = [task for task in tasks if not task.exercise.is_program]
    is_source = has_programs(course) and bundle.is_source(entry.path)
    if is_source and (not is_clone or "exercises" in entry.path.split("/")):
        # A program's own threshold.cu is no answer to the exercise of that name.
        is_answer = is_numbered or any(task.exercise.id in submission.wanted for task in tasks)
        if home_of(course, path) or not (tasks and (is_answer or is_clone)):
            submission.sources[path] = submission.read(entry)
            return []
    # In a clone, sharpen.cu is a worked program, not an answer to 04_sharpen.cu.
    if not tasks or (is_clone and not is_numbered and not _IN_EXERCISES.search(entry.path)):
        if _looks_like_an_answer(course, entry, is_clone):
            submission.unmatched.append(path)
        return []
    return _as_answer(tasks, path, functools.partial(decode_source, submission.read(entry), path))


def _as_answer(
    tasks: list[Task], path: str, read: Callable[[], str]
) -> list[tuple[str, Candidate]]:
    try:
        text = read()
    except UnreadableSource as error:
        return [(task.exercise.id, Candidate(path, None, str(error))) for task in tasks]
    ids = [task.exercise.id for task in narrowed(tasks, text)]
    doubt = f"{path} could answer {' or '.join(ids)}" if len(ids) > 1 else ""
    return [(each, Candidate(path, text, doubt)) for each in ids]


def _looks_like_an_answer(course: Course, entry: Entry, is_clone: bool) -> bool:
    """A clone is full of the workbook's own sources, which are nothing to remark on."""
    if is_clone and not _IN_EXERCISES.search(entry.path):
        return entry.name.casefold().endswith(".cu") and entry.name not in own_files(course)
    return bool(_SOURCE.fullmatch(entry.name))
