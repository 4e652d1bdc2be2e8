"""One source file under judgment: its private folder, its cases, and how commands run there."""

import os
import shutil
import signal
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from check.course.task import Task
from check.declare.cases import Case
from check.declare.exercise import Exercise
from check.judge.process import MEGABYTE, Finished, Limits, run_limited
from check.judge.verdict import MachineFault
from check.machine.backend import Backend

#: Given a command and the one folder that it may write, gives the command that runs it confined.
Wrap = Callable[[Sequence[str], Path], Sequence[str]]
#: A file and a line.
Place = tuple[str | None, int | None]

# A sandbox that fails to start exits just as a failing command does, but does not print this.
_ENTERED = "inside the sandbox"
# No mistake in a program brings these on it. The kernel, a scheduler or a person sends them.
_FROM_OUTSIDE = (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGHUP)
#: More than a compiler or the simulator writes to disk for an ordinary answer.
_WORKING_ROOM = 16 * MEGABYTE


@dataclass(frozen=True)
class Settings:
    simcc: Path
    #: If this back end has devices, the GPU judges as well as the simulator.
    gpu: Backend | None = None
    #: Decides the random cases. None draws a fresh one, which the verdict gives.
    seed: int | None = None
    #: Where to write the difference picture, if there is one.
    picture: Path | None = None
    #: A folder in which to leave the program and the failing case, for a debugger.
    keep: Path | None = None
    #: With no failing case, keep the largest small one, which shows more than the smallest.
    keep_typical: bool = False
    #: Confines every compiler and program that sees the student's code.
    wrap: Wrap | None = None
    #: Variables for those commands, such as CUDA_VISIBLE_DEVICES.
    environment: Mapping[str, str] = field(default_factory=dict)
    #: Which untouched stubs to run for their symptom. Their status is `todo` in any case.
    stubs: Literal["fix", "all", "none"] = "fix"
    #: False stops at the first failure, without seeking the smallest case or the real cause.
    explain: bool = True
    #: Whether to time a passing answer on the GPU, where its exercise asks for that.
    timed: bool = False
    #: Whether to run the exercise's large cases, once the others have passed.
    large: bool = True
    #: Whether to go on after a failure, to find what partial marks rest on.
    partial: bool = False
    #: The most memory that a command may take, in bytes, where that is below the judge's limits.
    memory: int | None = None

    @property
    def has_gpu(self) -> bool:
        return bool(self.gpu and self.gpu.devices)


@dataclass(frozen=True)
class Attempt:
    task: Task
    settings: Settings
    folder: Path
    text: str
    seed: int
    cases: tuple[Case, ...]

    @property
    def exercise(self) -> Exercise:
        return self.task.exercise

    @property
    def source(self) -> Path:
        """The clean copy. The folder mirrors the repository, so messages name the real file."""
        return self.folder / self.task.relative

    def with_settings(self, **changes: Any) -> "Attempt":
        return replace(self, settings=replace(self.settings, **changes))

    def owns(self, file: str | None) -> bool:
        """Whether a compiler or the simulator means the student's code by this name."""
        if self.exercise.is_program:
            return file is not None and self._within(file) is not None
        return file is not None and file.endswith(self.source.name)

    def own_place(self, places: Iterable[Place]) -> Place:
        """The first of these that is the student's. The file is given only if they have several."""
        file, line = next((place for place in places if self.owns(place[0])), (None, None))
        return self._within(file) if file and self.exercise.is_program else None, line

    def _within(self, file: str) -> str | None:
        """The name from the course's root, if the file lies in a whole program's folder."""
        path = Path(os.path.normpath(self.folder / file))
        return str(path.relative_to(self.folder)) if self.source in path.parents else None

    def limited(self, limits: Limits) -> Limits:
        most = min(limits.memory_bytes, self.settings.memory or limits.memory_bytes)
        return replace(limits, memory_bytes=most)

    def run(
        self,
        command: Sequence[str],
        environment: Mapping[str, str] | None = None,
        limits: Limits | None = None,
        progress: Path | None = None,
    ) -> Finished:
        """Runs a command in the folder, confined and limited."""
        variables = {"TMPDIR": str(self.folder), **self.settings.environment, **(environment or {})}
        whole: Sequence[str] = ["env", *map("=".join, variables.items()), *command]
        if self.settings.wrap:
            entering = ["sh", "-c", f'echo {_ENTERED}; exec "$@"', "sh"]
            whole = self.settings.wrap([*entering, *whole], self.folder)
        finished = run_limited(whole, self.folder, self.limited(limits or Limits()), progress)
        if not (finished.succeeded or finished.exceeded):
            self._rule_out_interference(finished)
        output = finished.output
        if self.settings.wrap:
            complaint, entered, output = output.partition(f"{_ENTERED}\n")
            if not entered:
                raise MachineFault(f"the sandbox did not start: {complaint.strip()[:300]}")
        return replace(finished, output=self.tidy(output))

    def _rule_out_interference(self, failed: Finished) -> None:
        if failed.status in _FROM_OUTSIDE:
            raise MachineFault("something killed the program; the machine may be out of memory")
        if shutil.disk_usage(self.folder).free < MEGABYTE:
            raise self._no_room("the disk is full")

    def require_room(self) -> None:
        """A write that fails can look like any mistake, so no failure stands on a full disk."""
        try:
            with tempfile.TemporaryFile(dir=self.folder) as file:
                os.posix_fallocate(file.fileno(), 0, _WORKING_ROOM)  # meets a quota, too
        except OSError as error:
            raise self._no_room(error.strerror) from error

    def _no_room(self, reason: str | None) -> MachineFault:
        advice = "make room there, or point TMPDIR at another folder"
        return MachineFault(f"{self.folder.parent} is too full to work in ({reason}): {advice}")

    def tidy(self, text: str) -> str:
        """The text without the private folder's name, which means nothing to the student."""
        return text.replace(f"{self.folder}/./", "").replace(f"{self.folder}/", "")
