"""Lays out a job for the child, runs it, and reads back what each call did."""

import dataclasses
import json
import secrets
import shutil
import signal
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from check.declare.arrays import RETURNED, Input
from check.declare.cases import Case
from check.declare.framework import Framework, layout_of
from check.declare.tolerance import Array
from check.judge.attempt import Attempt
from check.judge.diagnoses import Diagnosis, diagnose
from check.judge.process import MEGABYTE, Finished, Limits, is_plain_file
from check.judge.running import limit_exceeded
from check.judge.verdict import Unavailable
from check.machine.environment import install_command

_CHILD = "workbook_child"
_NO_CACHES = shutil.ignore_patterns("__pycache__")
_COUNTS = ("launches", "storing_blocks", "storing_threads", "uploads", "downloads")

#: These end the run, so that no later case has a result.
FINAL = (
    *("compile-error", "signature", "endless-loop", "output-flood", "out-of-memory"),
    *("forbidden-call", "exited-early", "crash"),
)
_FAULTS = (*FINAL, "exception", "past-end", "bad-launch", "block-too-large", "wrong-result-type")

# Importing a framework and compiling with it take seconds. A simulated call has its own timer.
_LIMITS = Limits(cpu_seconds=30, idle_seconds=60, memory_bytes=8192 * MEGABYTE)
_BUILDING_LIMITS = dataclasses.replace(_LIMITS, cpu_seconds=120)


@dataclass(frozen=True)
class PythonCall:
    case: Case
    #: Why the call has no results, if it has none.
    fault: Diagnosis | None = None
    printed: str = ""
    before: Mapping[str, Array] = field(default_factory=dict)
    after: Mapping[str, Array] = field(default_factory=dict)
    launches: int = 0
    storing_blocks: int = 0
    storing_threads: int = 0
    uploads: int = 0
    downloads: int = 0
    passed_double: bool = False
    #: Whether kernels made the results from the inputs.
    computed: bool = False


@dataclass(frozen=True)
class ChildJob:
    attempt: Attempt
    framework: Framework
    simulated: bool

    @property
    def is_watched(self) -> bool:
        """Whether this run sees launches. If not, a simulator has judged the way of working."""
        return self.simulated or self.framework.name == "cupy"

    @property
    def _exchange(self) -> str:
        return "simulated-calls" if self.simulated else "gpu-calls"

    def run(self) -> list[PythonCall]:
        """The calls in the order of the cases. If there are fewer, the last says why."""
        attempt, marker = self.attempt, secrets.token_hex(8)
        # An earlier run could have left links in these places, to have us write outside the folder.
        for name in (attempt.task.folder.name, _CHILD, self._exchange):
            _remove(attempt.folder / name)
        job = self._lay_out(attempt.folder, attempt.cases, marker)
        limits = attempt.limited(_BUILDING_LIMITS if self.framework.caller else _LIMITS)
        command = self._command(attempt.folder, job)
        finished = attempt.run(command, limits=limits, progress=job.with_name("progress"))
        if marker not in finished.output:
            cause = (finished.output.strip().splitlines() or ["it says nothing"])[-1][:300]
            name = self.framework.name
            raise Unavailable(f"{name} does not start ({cause}); try: {install_command(name)}")

        calls = []
        for index, case in enumerate(attempt.cases):
            printed = finished.output.partition(f"{marker} {index}\n")[2].partition(marker)[0]
            call = self._read(job.parent, index, case) or PythonCall(
                case, _ending(finished, limits)
            )
            calls.append(dataclasses.replace(call, printed=printed.strip("\n")))
            if call.fault and call.fault.name in FINAL:
                break
        if not finished.succeeded and not calls[-1].fault:
            calls[-1] = dataclasses.replace(calls[-1], fault=_ending(finished, limits))
        return calls

    def keep(self, case: Case) -> tuple[str, ...]:
        """Lays one case out in Settings.keep, and gives the command that runs it."""
        folder = self.attempt.settings.keep
        if folder is None:
            return ()
        return self._command(folder, self._lay_out(folder, [case], marker=None))

    def _command(self, folder: Path, job: Path) -> tuple[str, ...]:
        simulated = str(int(self.simulated))
        variables = {
            "NUMBA_ENABLE_CUDASIM": simulated,
            "TRITON_INTERPRET": simulated,
            "OMP_NUM_THREADS": "1",
            "TORCH_EXTENSIONS_DIR": str(folder / "extensions"),
        }
        if self.attempt.settings.wrap:  # a sandbox has no home to keep compiled kernels in
            variables |= dict.fromkeys(("CUPY_CACHE_DIR", "TRITON_CACHE_DIR"), str(job.parent))
        start = f"import sys; sys.path[0] = sys.argv[1]; import {_CHILD}.run as r; r.main()"
        settings = map("=".join, variables.items())
        return ("env", *settings, sys.executable, "-c", start, str(folder), str(job))

    def _lay_out(self, folder: Path, cases: Sequence[Case], marker: str | None) -> Path:
        """Copies in what the child needs, which no reference is part of. Returns the job's file."""
        task, exercise = self.attempt.task, self.attempt.exercise
        source = folder / task.relative
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text(self.attempt.text, encoding="utf-8")
        _copy(Path(__file__).with_name("child"), folder / _CHILD)
        for name in self.framework.uses:
            _copy(task.folder / name, source.parent.parent / name)

        exchange = folder / self._exchange
        shutil.rmtree(exchange, ignore_errors=True)
        exchange.mkdir(exist_ok=True)
        for index, case in enumerate(cases):
            arrays: dict[str, Any] = self._given(case)
            np.savez(exchange / f"{index}.given.npz", **arrays)
        inputs = [array.name for array in exercise.arrays if isinstance(array, Input)]
        parameters = inputs if self.framework.caller else [p.name for p in exercise.parameters]
        scalars = [name for name in parameters if exercise.array(name) is None]
        job = {
            "framework": self.framework.name,
            "simulated": self.simulated,
            "marker": marker,
            "source": str(source),
            "function": exercise.parsed.function,
            "caller": self.framework.caller,
            "parameters": parameters,
            "results": [array.name for array in exercise.results],
            "on_host": [array.name for array in exercise.arrays if array.memory == "host"],
            "cases": [
                {"layout": layout_of(case), "scalars": {n: case.values[n] for n in scalars}}
                for case in cases
            ],
        }
        (exchange / "job.json").write_text(json.dumps(job), encoding="utf-8")
        return exchange / "job.json"

    def _given(self, case: Case) -> dict[str, Array]:
        """The inputs, and NaN in the shape of each output that the function receives."""
        exercise = self.attempt.exercise
        inputs = (array for array in exercise.arrays if isinstance(array, Input))
        given = {array.name: exercise.given(array, case) for array in inputs}
        if not self.framework.caller and exercise.array(RETURNED) is None:
            given |= {name: np.full_like(a, np.nan) for name, a in exercise.expected(case).items()}
        return given

    def _read(self, exchange: Path, index: int, case: Case) -> PythonCall | None:
        """None unless the child finished the case. The student's code could write these files."""
        report_path, after_path = exchange / f"{index}.json", exchange / f"{index}.after.npy"
        try:
            report = json.loads(report_path.read_bytes() if is_plain_file(report_path) else "")
            seen: dict[str, Any] = {name: int(report[name]) for name in _COUNTS}
            seen |= {name: bool(report.get(name)) for name in ("passed_double", "computed")}
            if fault := report.get("fault"):
                message = self.attempt.tidy(str(fault["message"]))
                return PythonCall(case, _fault(fault["name"], message, fault["line"]), **seen)
            if not is_plain_file(after_path):
                return None
            before = self._given(case)
            with after_path.open("rb") as file:
                names = dict.fromkeys([*before, *(a.name for a in self.attempt.exercise.results)])
                after = {name: np.lib.format.read_array(file) for name in names}
            return PythonCall(case, before=before, after=after, **seen)
        except (OSError, ValueError, TypeError, KeyError, OverflowError, MemoryError):
            return None


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _copy(source: Path, target: Path) -> None:
    if source.is_dir():
        shutil.copytree(source, target, ignore=_NO_CACHES, dirs_exist_ok=True)
    else:
        shutil.copyfile(source, target)


def _fault(name: str, message: str, line: int | None) -> Diagnosis:
    if name not in _FAULTS:
        raise ValueError(name)
    first, _, rest = message.strip().partition("\n")
    return diagnose(name, first[:300], rest[-2000:], None if line is None else int(line))


def _ending(finished: Finished, limits: Limits) -> Diagnosis:
    if exceeded := limit_exceeded(finished, limits):
        return exceeded
    if finished.status < 0:
        return diagnose("crash", f"Python crashed: {signal.strsignal(-finished.status)}")
    return diagnose("exited-early", f"Python exited with status {finished.status}")
