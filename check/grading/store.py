"""What the steps of grading keep in DIR/.grading. Each file is written whole or not at all.

class.jsonl     the plan, then a line for each student
files/          every answer that was ever taken, by its digest
machine.json    the survey
verdicts/       a folder for each set of conditions, with a ruling for each answer
grades.csv      the grades as they were last shown
written.txt     which results grading wrote, for outputs.py
history/        each earlier class.jsonl and grades.csv
"""

import dataclasses
import functools
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from check import WorkbookError
from check.course.catalog import Course
from check.course.task import Task
from check.grading import upgrading
from check.grading.lms.roster import Roster
from check.grading.scheme import Scheme
from check.locking import unused_path, write_whole

VERSION = 2

#: `review` waits for a person, and `error` for another run. Neither is a number of points.
Status = Literal["passed", "failed", "todo", "missing", "review", "error"]


@dataclass(frozen=True)
class Ruling:
    status: Status
    diagnosis: str | None = None
    #: What the student would have read in the terminal.
    lines: Sequence[str] = ()
    #: The line of the student's file that is to blame.
    line: int | None = None
    #: Of CPU time.
    seconds: float = 0
    #: Whether it failed only by missing a budget.
    over_budget: bool = False
    #: The groups of cases that were all right. None if the judge stopped at the first failure.
    groups: Sequence[str] | None = None


@dataclass(frozen=True)
class HandedIn:
    """A student's present answer to one exercise."""

    digest: str
    #: Within the submission.
    path: str
    #: The folder or zip of submissions that brought it.
    origin: str
    #: By Canvas's word.
    is_late: bool = False
    #: Set if it is not one readable file, and so is not judged.
    settled: Ruling | None = None


@dataclass(frozen=True)
class Student:
    name: str
    #: By exercise ID.
    files: Mapping[str, HandedIn] = field(default_factory=dict)
    #: By origin: what was noticed in reading it.
    notes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: By origin: why it may hold answers that were not taken.
    doubts: Mapping[str, Ruling] = field(default_factory=dict)
    #: Their ID in Canvas or Moodle.
    account: str = ""
    #: The number and the name of the upload to which Canvas can attach feedback.
    attachment: tuple[int, str] | None = None
    #: By origin and exercise ID: the digest of what it held when it was last read.
    seen: Mapping[str, Mapping[str, str]] = field(default_factory=dict)

    @property
    def otherwise(self) -> Ruling:
        """The ruling on an exercise that has no file."""
        return next(iter(self.doubts.values()), Ruling("missing"))


@dataclass(frozen=True)
class Plan:
    scheme: Scheme
    #: Paths that submitted code must not see, besides the course and the output.
    secrets: Sequence[str] = ()
    #: By origin: what was noticed there that concerns no one student.
    notes: Mapping[str, Sequence[str]] = field(default_factory=dict)
    #: By student as the scheme names them, and exercise ID: the file that a hand mark was for.
    marked: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    scheme_file: str | None = None
    roster: Roster | None = None
    encoding: str | None = None
    compares: bool = False
    #: The roots of every course that it was graded with. They too are hidden.
    roots: Sequence[str] = ()


@dataclass(frozen=True)
class Survey:
    """What a verdict depends on, besides the file and the seed."""

    course: str  # a digest of the judge and the exercises
    has_gpu: bool
    sandbox: str
    #: The reason, by exercise ID, for each that cannot run.
    unavailable: Mapping[str, str]
    #: In bytes, if an answer may use less than the judge would allow.
    memory: int | None = None


@dataclass(frozen=True)
class Job:
    exercise: str
    digest: str


class Store:
    def __init__(self, out: Path, course: Course) -> None:
        self.course = course
        self.out = out.resolve()
        self.folder = self.out / ".grading"
        self._class = self.folder / "class.jsonl"
        self._survey = self.folder / "machine.json"

    @property
    def has_plan(self) -> bool:
        return self._class.exists()

    def write_plan(self, plan: Plan, students: Iterable[Student]) -> None:
        """The survey is of certain exercises, so it goes if they change."""
        if not (self.has_plan and self.plan().scheme.points.keys() == plan.scheme.points.keys()):
            self._survey.unlink(missing_ok=True)
        self.replace(self._class, b"".join([_encoded(plan), *map(_encoded, students)]))
        self.__dict__.pop("_plan", None)

    def replace(self, path: Path, content: bytes) -> None:
        """Writes a file, once its earlier content is safe in history/."""
        earlier = path.read_bytes() if path.exists() else content
        if earlier != content:
            write_whole(unused_path(self.folder / "history" / path.name, "-"), earlier)
        write_whole(path, content)

    def plan(self) -> Plan:
        return self._plan

    @functools.cached_property
    def _plan(self) -> Plan:
        if not self.has_plan:
            raise WorkbookError(f"{self.out} holds no class yet: name the SUBMISSIONS to grade")
        with self._class.open("rb") as file:
            version, fields = self._decoded(file.readline())
        fields = upgrading.plan(fields) if version == 1 else fields
        roster = Roster(**fields["roster"]) if fields.get("roster") else None
        return Plan(**{**fields, "scheme": Scheme(**fields["scheme"]), "roster": roster})

    def tasks(self) -> list[Task]:
        """The exercises that the scheme gives points for."""
        plan = self.plan()
        tasks = plan.scheme.tasks(self.course)
        if lacking := sorted(plan.scheme.points.keys() - {task.exercise.id for task in tasks}):
            others = [root for root in plan.roots if Path(root) not in self.course.roots]
            advice = f"add --course {others[-1]}" if others else "use the workbook that has it"
            raise WorkbookError(f"{self.out} grades {lacking[0]}, which is not here: {advice}")
        return tasks

    def students(self) -> Iterator[Student]:
        with self._class.open("rb") as file:
            file.readline()
            for version, fields in map(self._decoded, file):
                if version == 1:
                    fields = upgrading.student(fields, self.plan().secrets[0])
                yield _student(fields)

    def write_survey(self, survey: Survey) -> None:
        write_whole(self._survey, _encoded(survey))

    def survey(self) -> Survey:
        if not self._survey.exists():
            raise WorkbookError(f"{self.out} has not been prepared: run this with --prepare first")
        return Survey(**self._decoded(self._survey.read_bytes())[1])

    def add_source(self, text: str) -> str:
        content = text.encode()
        digest = digest_of(text)
        path = self.source_path(digest)
        if not path.exists() or path.read_bytes() != content:
            write_whole(path, content)
        return digest

    def source_path(self, digest: str) -> Path:
        return self.folder / "files" / digest

    def source(self, digest: str) -> str:
        """A copy that a failing disk has changed must not be judged as the student's."""
        text = self.source_path(digest).read_bytes().decode(errors="replace")
        if digest_of(text) != digest:
            raise WorkbookError(
                f"{self.source_path(digest)} is damaged: name the SUBMISSIONS again"
            )
        return text

    def verdicts(self) -> "Verdicts":
        """Those that were reached under today's conditions. Others stay, but are not used."""
        survey, scheme = self.survey(), self.plan().scheme
        conditions = (scheme.seed, survey.course, survey.has_gpu, survey.sandbox)
        limited = (*conditions, survey.memory) if survey.memory else conditions
        name = hashlib.sha256(repr(limited).encode()).hexdigest()[:16]
        return Verdicts(self.folder / "verdicts" / name, scheme)

    def _decoded(self, line: bytes) -> tuple[int, dict[str, Any]]:
        try:
            return _fields(line)
        except ValueError as error:
            raise WorkbookError(f"{self.folder} {error}: grade into a new folder") from None


@dataclass(frozen=True)
class Verdicts:
    folder: Path
    scheme: Scheme

    def get(self, job: Job) -> Ruling:
        try:
            version, fields = _fields(self._path(job).read_bytes())
            ruling = Ruling(**(upgrading.ruling(fields) if version == 1 else fields))
        except (OSError, ValueError, TypeError):
            return Ruling("error", lines=("it has not been judged yet",))
        needs_more = ruling.status == "failed" and ruling.groups is None
        if needs_more and self.scheme.gives_part(job.exercise):
            return Ruling("error", lines=("it has not been judged for part of the points yet",))
        return ruling

    def put(self, job: Job, ruling: Ruling) -> None:
        write_whole(self._path(job), _encoded(ruling))

    def picture(self, job: Job) -> Path:
        return self._path(job).with_suffix(".png")

    def _path(self, job: Job) -> Path:
        return self.folder / job.exercise / f"{job.digest}.json"


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _student(fields: dict[str, Any]) -> Student:
    files = {
        exercise: HandedIn(**{**each, "settled": each["settled"] and Ruling(**each["settled"])})
        for exercise, each in fields["files"].items()
    }
    attachment = fields.get("attachment") and tuple(fields["attachment"])
    doubts = {origin: Ruling(**each) for origin, each in fields["doubts"].items()}
    return Student(**{**fields, "files": files, "doubts": doubts, "attachment": attachment})


def _encoded(value: Ruling | Student | Plan | Survey) -> bytes:
    return json.dumps({"version": VERSION, **dataclasses.asdict(value)}).encode() + b"\n"


def _fields(line: bytes) -> tuple[int, dict[str, Any]]:
    try:
        fields = dict(json.loads(line))
    except (ValueError, TypeError):
        raise ValueError("is damaged") from None
    if (version := fields.pop("version", None)) not in range(1, VERSION + 1):
        raise ValueError(f"is of version {version}, and this workbook reads up to {VERSION}")
    return version, fields
