"""An exercise together with the places of its files."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from check.course import bundle, editions, links, work
from check.course.answers import Answer, parse_answers
from check.course.master import MasterError, read_master
from check.course.source import UnreadableSource, read_source

if TYPE_CHECKING:
    from check.declare.exercise import Exercise

HINTS_VERSION = 1


@dataclass(frozen=True)
class Task:
    exercise: "Exercise"
    #: The chapter's folder.
    folder: Path

    @property
    def root(self) -> Path:
        """The root of the course that holds its chapter."""
        return self.folder.parent

    @property
    def state(self) -> Path:
        """Progress, pictures, kept programs and backups. Git and `make clean` leave it alone."""
        return self.root / ".workbook"

    @property
    def path(self) -> Path:
        """The file that the student edits, or for a whole program the folder."""
        return work.place_of(self.pristine)

    @property
    def relative(self) -> str:
        """The student's file as seen from its root."""
        return self.path.relative_to(self.root).as_posix()

    @property
    def pristine(self) -> Path:
        """Where the stub is kept."""
        path = self.folder / "exercises" / ".course" / self.exercise.file_name
        return path.with_suffix(work.PROGRAM_SUFFIX) if self.exercise.is_program else path

    @property
    def hints_path(self) -> Path:
        return self.pristine.with_suffix(".hints.json")

    @property
    def master(self) -> Path:
        """Absent from a handout, like everything else in solutions/."""
        return self.root / "solutions" / self.folder.name / self.exercise.file_name

    @property
    def answers_path(self) -> Path:
        return self.master.with_suffix(".answers")

    def declaration(self) -> bytes:
        """The chapter's verify.py and its parts. What a verdict rests on changes with them."""
        return b"".join(path.read_bytes() for path in sorted(self.folder.glob("verify*.py")))

    def hints(self) -> list[str]:
        stored = json.loads(self._generated(self.hints_path))
        if stored.get("version") != HINTS_VERSION:
            raise MasterError(f"{self.hints_path} is of another version: run ./workbook stubs")
        return list(stored["hints"])

    def solution(self) -> str:
        """The master without its markers and hints."""
        return read_master(self.master).solution

    def answers(self) -> tuple[Answer, ...]:
        """The known answers, which a private exercise need not have."""
        path = self.answers_path
        return parse_answers(read_source(path), path.name) if path.exists() else ()

    def stub(self) -> str:
        return self._generated(self.pristine)

    def answer(self) -> str:
        """The student's work, as the one text that the judge takes."""
        return work.read_work(self.path)

    def in_order(self, text: str) -> str:
        """A whole program's text with its files in the order of their names. Any other as it is."""
        return bundle.join(bundle.split(text)) if self.exercise.is_program else text

    def is_stub(self, text: str) -> bool:
        """Whether `text` is the stub of any release, give or take the spacing."""
        try:
            return editions.stub_fingerprint(self.in_order(text)) in work.known_stubs(self.pristine)
        except UnreadableSource:
            return False

    def untouched(self) -> bool:
        try:
            return self.is_stub(self.answer())
        except UnreadableSource:
            return False

    def _generated(self, path: Path) -> str:
        if not path.exists():
            links.require_whole(path)
            mend = "./workbook stubs writes it" if self.master.exists() else "update your copy"
            raise MasterError(f"{path} is missing: {mend}")
        return read_source(path)
