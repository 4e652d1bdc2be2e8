"""Examines an exercise in CUDA C on a GPU, after the simulator or in its place."""

import dataclasses
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from check.judge import large, simulated
from check.judge.attempt import Attempt
from check.judge.compiler import Compiler, Executable, build, build_control, gpu_compiler
from check.judge.diagnoses import Diagnosis, diagnose
from check.judge.process import MEGABYTE, Limits
from check.judge.running import Run, Runner
from check.judge.unchecked import judge_run
from check.judge.verdict import Examination, Failure
from check.machine.backend import Backend

# Starting CUDA takes seconds on a busy machine, and the driver maps much memory of its own.
_LIMITS = Limits(cpu_seconds=20, idle_seconds=30, memory_bytes=8192 * MEGABYTE)
_FOUND_STATUS = 99
_SIMULATED_CAPABILITY = (9, 0)
#: Starts each line of compute-sanitizer's own.
_MARGIN = "========="
#: The values of cudaError_t for an illegal or misaligned address, and for a failed launch.
_KERNEL_FAULTS = (700, 716, 717, 719)
_TOOLS = {
    "memcheck": "past-end",
    "racecheck": "missing-barrier",
    "initcheck": "uninitialized",
    "synccheck": "divergent-barrier",
}
_RACY_KERNEL = """
__global__ void racy(int *out) {
    __shared__ int tile[64];
    tile[threadIdx.x] = threadIdx.x;
    out[threadIdx.x] = tile[63 - threadIdx.x];
}"""
_RACY_CALL = "int *out; cudaMalloc(&out, 256); racy<<<1, 64>>>(out);"
_MOVES_DATA = re.compile(r"cudaMemcpy.*|cudaMallocManaged|cudaMallocHost|cudaHost.*|.*Managed.*")


def examine(attempt: Attempt, gpu: Backend, unsupported: Failure | None) -> Examination:
    """`unsupported` is the simulator's excuse, if compute-sanitizer must stand in for it."""
    compiler = gpu_compiler(gpu)
    program = build(attempt, compiler)
    if isinstance(program, Diagnosis):  # separate compilation is slower, and few files need it
        compiler = gpu_compiler(gpu, "-rdc=true")
        program = build(attempt, compiler)
    if isinstance(program, Diagnosis):
        if note := card_too_old(gpu, lambda newer: isinstance(build(attempt, newer), Executable)):
            return Examination(unsupported or _without_gpu(attempt), warnings=(note,))
        return Examination(on_gpu(Failure(program)), ("GPU",))
    runner = Runner(attempt, compiler, _LIMITS)
    run = runner.run([f"./{program.name}"], attempt.cases)
    failure = judge_run(runner, run)
    if not failure and large.are_wanted(attempt):
        failure = large.examine(runner, is_simulated=unsupported is None)
    judged_by: tuple[str, ...] = ("GPU",)
    if unsupported and not (failure and failure.diagnosis.name == "endless-loop"):
        sanitizer = _working_sanitizer(runner, gpu)
        if sanitizer:
            judged_by += ("compute-sanitizer",)
            failure = _sanitize(runner, sanitizer, program) or failure or _serial(attempt, run)
        doubt = _doubt(attempt, program, run) if sanitizer else "compute-sanitizer does not work"
        if doubt and not failure:
            said = unsupported.diagnosis
            message = f"{said.message}. Its results are right on the GPU, but {doubt}"
            undecided = dataclasses.replace(said, message=message, help="write it without that")
            return Examination(Failure(undecided), judged_by)
    shown = failure.case if failure and failure.case else attempt.cases[-1]
    command = runner.keep(program.name, shown)
    return Examination(on_gpu(failure) if failure else None, judged_by, command=command)


def card_too_old(gpu: Backend, builds: Callable[[Compiler], bool]) -> str | None:
    """A note, if what does not build for the oldest card builds for the one that is simulated."""
    oldest = min(gpu.devices, key=lambda device: device.capability)
    if oldest.capability >= _SIMULATED_CAPABILITY:
        return None
    newer = dataclasses.replace(gpu, flags=("-arch=sm_{}{}".format(*_SIMULATED_CAPABILITY),))
    note = f"note: not run on the GPU: it uses features that the {oldest.name} lacks"
    return note if builds(gpu_compiler(newer, "-rdc=true")) else None


def _without_gpu(attempt: Attempt) -> Failure | None:
    """The simulator has left the large cases to the GPU, and must run them after all."""
    return simulated.examine(attempt.with_settings(gpu=None)).failure


def on_gpu(failure: Failure) -> Failure:
    return failure.reworded(message=f"on the GPU, {failure.diagnosis.message}")


def _working_sanitizer(runner: Runner, gpu: Backend) -> str | None:
    """compute-sanitizer, if it finds a race that we planted. Its silence means nothing else."""
    name = "compute-sanitizer"
    sanitizer = shutil.which(Path(gpu.nvcc).resolve().with_name(name)) or shutil.which(name)
    if sanitizer is None:
        return None
    control = build_control(runner.attempt, runner.compiler, _RACY_KERNEL, _RACY_CALL)
    run = runner.run(_under(sanitizer, "racecheck", control), runner.attempt.cases[:1])
    return sanitizer if run.finished.status == _FOUND_STATUS else None


def _under(sanitizer: str, tool: str, program: str) -> list[str]:
    options = ["--tool", tool, "--error-exitcode", str(_FOUND_STATUS), "--print-limit", "1"]
    options += ["--report-api-errors", "no"] if tool == "memcheck" else []
    # The driver copies unwritten outputs on purpose.
    options += ["--check-api-memory-access", "no"] if tool == "initcheck" else []
    return [sanitizer, *options, "--show-backtrace", "no", f"./{program}"]


def _sanitize(runner: Runner, sanitizer: str, program: Executable) -> Failure | None:
    for tool, name in _TOOLS.items():
        run = runner.run(_under(sanitizer, tool, program.name), runner.attempt.cases)
        # A stray access also stops the kernel, and then the driver's exit status is the one given.
        is_stopped = tool == "memcheck" and run.error and run.error.code in _KERNEL_FAULTS
        if run.finished.status == _FOUND_STATUS or is_stopped:
            said = [line for line in run.finished.output.splitlines() if line.startswith(_MARGIN)]
            detail = "\n".join(line.removeprefix(_MARGIN) for line in said[1:12])
            return Failure(diagnose(name, f"compute-sanitizer's {tool} objects", detail))
        if failure := judge_run(runner, run):
            return failure
    return None


def _serial(attempt: Attempt, run: Run) -> Failure | None:
    call = next(call for call in run.calls if call.case.measured)
    most, demanded = call.blocks[1], attempt.exercise.rules
    if 0 < most < demanded.min_blocks and demanded.grid is None:
        return Failure(diagnose("not-parallel", f"no launch has over {most} blocks"), call.case)
    return None


def _doubt(attempt: Attempt, program: Executable, run: Run) -> str | None:
    """What only the simulator's record could have settled."""
    exercise = attempt.exercise
    if exercise.budgets or exercise.rules.block or exercise.rules.grid:
        return "only the simulator can check this exercise's budgets and launch"
    on_host = any(array.on_host for array in exercise.arrays)
    fewest = next((call.blocks[0] for call in run.calls if call.case.measured), 0)
    if (
        on_host
        or fewest < exercise.rules.min_blocks
        or any(map(_MOVES_DATA.match, program.symbols))
    ):
        return "only the simulator can check that parallel kernels did the work"
    return None
