"""Runs a built program on some cases, and says what is wrong with the way that it ended."""

import resource
import signal
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from check.declare.cases import Case
from check.judge.attempt import Attempt
from check.judge.compiler import Compiler, build_control
from check.judge.diagnoses import Diagnosis, diagnose
from check.judge.exchange import Call, Exchange
from check.judge.process import MEGABYTE, Finished, Limits, is_plain_file
from check.judge.verdict import MachineFault
from check.locking import write_whole
from check.recording import record as records
from check.recording.record import Record

_CASES, _RESULTS, _ENDING, _RECORD = "cases.bin", "results.bin", "results.bin.ending", "record.json"
#: The exit status with which driver.cu gives up.
_DRIVER_FAILED = 70
# Values of cudaError_t
_NO_MEMORY, _ASSERTION = 2, 710
_DEVICE_TROUBLE = (_NO_MEMORY, 46, 214)  # the others: busy or unavailable, and an ECC error
_MEMORY_LIMITS = (resource.RLIMIT_AS, resource.RLIMIT_DATA)
_ISOLATED = {"SIMCC_RECORD": _RECORD, "SIMCC_DEVICES": "1", "SIMCC_QUIET": "1"}
#: The simulator's switches, which the judge sets itself or not at all.
_UNSET = (
    "SIMCC_TRACE",
    "SIMCC_COUNTS",
    "SIMCC_SPOIL",
    "SIMCC_RESIDENT",
    "SIMCC_REVERSE",
    "WORKBOOK_SILENT",
)


@dataclass(frozen=True)
class CudaError:
    """The error on which a program ended."""

    #: Whether the driver's own call failed. If not, the student's function exited.
    in_driver: bool
    code: int
    text: str


@dataclass(frozen=True)
class Run:
    cases: tuple[Case, ...]
    calls: tuple[Call, ...]
    #: The case that had been handed to the student's function when the program ended.
    interrupted: Case | None
    finished: Finished
    error: CudaError | None
    #: None on a GPU, and if the simulator did not finish writing one.
    record: Record | None

    @property
    def is_complete(self) -> bool:
        return len(self.calls) == len(self.cases)

    @property
    def last(self) -> Case:
        """The case at which it stopped."""
        return self.cases[min(len(self.calls), len(self.cases) - 1)]


@dataclass(frozen=True)
class Runner:
    attempt: Attempt
    compiler: Compiler
    limits: Limits

    def run(
        self,
        command: Sequence[str],
        cases: Sequence[Case],
        environment: Mapping[str, str] | None = None,
    ) -> Run:
        folder = self.attempt.folder
        exchange = Exchange(self.attempt.exercise, cases)
        exchange.write(folder / _CASES)
        results, ending, record = (folder / name for name in (_RESULTS, _ENDING, _RECORD))
        for path in (results, ending, record):
            path.unlink(missing_ok=True)
        variables = _ISOLATED | dict(environment or {})
        variables |= {"WORKBOOK_SILENT": "1"} if cases[0].is_large else {}
        unset = [f"-u{name}" for name in _UNSET if name not in variables]
        whole = ["env", *unset, *command, _CASES, _RESULTS]
        finished = self.attempt.run(whole, variables, self.limits, results)
        (folder / _CASES).unlink(missing_ok=True)  # a temporary folder may take up memory
        calls, interrupted = exchange.decode(
            results.read_bytes() if is_plain_file(results) else b""
        )
        recorded = records.read(record) if is_plain_file(record) else None
        return Run(tuple(cases), calls, interrupted, finished, _read_ending(ending), recorded)

    def exceeded(self, run: Run) -> Diagnosis | None:
        limits = self.attempt.limited(self.limits)
        if run.finished.exceeded == "memory" and run.last.is_large and limits != self.limits:
            megabytes = limits.memory_bytes // MEGABYTE
            raise MachineFault(f"{megabytes:,} MB of memory are too few for the large cases")
        return limit_exceeded(run.finished, limits)

    def rule_out_the_machine(self, run: Run) -> None:
        """If a run may have ended outside the student's function, tries it with an empty one."""
        if run.interrupted and run.finished.status != _DRIVER_FAILED:
            return
        control = self.run([f"./{build_control(self.attempt, self.compiler)}"], run.cases)
        is_recorded = control.record or not self.compiler.is_simcc
        if not (control.is_complete and control.finished.succeeded and is_recorded):
            raise MachineFault(f"a correct program cannot run here:\n{control.finished.output}")

    def rule_out_scarcity(self, run: Run) -> None:
        """The cases need little memory, so a full GPU is full of someone else's work."""
        if run.error is None:
            return
        trouble: tuple[int, ...] = _DEVICE_TROUBLE
        if self.compiler.is_simcc:
            limits = {resource.getrlimit(each)[0] for each in _MEMORY_LIMITS}
            trouble = () if limits == {resource.RLIM_INFINITY} else (_NO_MEMORY,)
        if run.error.code in trouble:
            raise MachineFault(f"this machine could not run it: {run.error.text}")

    def keep(self, program: str, case: Case) -> tuple[str, ...]:
        """Copies the program and one case to Settings.keep, and gives the command that runs it."""
        folder = self.attempt.settings.keep
        if folder is None:
            return ()
        Exchange(self.attempt.exercise, [case]).write(folder / _CASES)
        write_whole(folder / program, (self.attempt.folder / program).read_bytes())
        (folder / program).chmod(0o755)
        return tuple(str(folder / name) for name in (program, _CASES, _RESULTS))


def _read_ending(path: Path) -> CudaError | None:
    try:
        finder, code, text = (path.read_text() if is_plain_file(path) else "").split("\n")
        return CudaError(finder == "driver", int(code), text[:300])
    except ValueError:
        return None


def limit_exceeded(finished: Finished, limits: Limits) -> Diagnosis | None:
    match finished.exceeded:
        case "time":
            seconds = f"{limits.cpu_seconds:g} s"
            return diagnose("endless-loop", f"it was still running after {seconds} of CPU time")
        case "idle":
            return diagnose("endless-loop", f"it waited {limits.idle_seconds:g} s for nothing")
        case "memory":
            megabytes = limits.memory_bytes // MEGABYTE
            return diagnose("out-of-memory", f"it took more than {megabytes:,} MB of memory")
        case "output":
            megabytes = limits.output_bytes // MEGABYTE
            return diagnose("output-flood", f"it printed more than {megabytes} MB")
        case "files":
            megabytes = limits.file_bytes // MEGABYTE
            return diagnose("output-flood", f"it wrote more than {megabytes:,} MB of files")
        case "processes":
            return diagnose("forbidden-call", f"it started over {limits.processes} processes")
    return None


def bad_ending(run: Run) -> Diagnosis | None:
    """Why the program did not get through its cases and exit with 0, if it did not."""
    status = run.finished.status
    if status < 0:
        return diagnose("crash", f"the program crashed: {signal.strsignal(-status)}")
    if status == 0 and run.is_complete:
        return None
    if run.error and run.error.code == _ASSERTION:
        return diagnose("assertion", "an assertion failed in a kernel")
    if run.error and run.error.in_driver:
        message = f"after the function returned, CUDA reported: {run.error.text}"
        return diagnose("cuda-error", message)
    last_line = (run.finished.output.strip().splitlines() or [""])[-1][:300]
    return diagnose("exited-early", f"the program exited with status {status}", last_line)
