"""Times a passing answer on the GPU, beside the solution and a library. It decides nothing."""

import dataclasses
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from check.declare.cases import Case
from check.judge.attempt import Attempt
from check.judge.compiler import Executable, build, gpu_compiler
from check.judge.outputs import mismatch
from check.judge.process import MEGABYTE, Limits
from check.judge.running import Runner
from check.machine.backend import Backend

_STOPWATCH = Path(__file__).with_name("stopwatch.cuh")
_LIMITS = Limits(cpu_seconds=20, idle_seconds=30, memory_bytes=8192 * MEGABYTE)


@dataclass(frozen=True)
class _Entrant:
    name: str
    text: str
    links: tuple[str, ...] = ()


def compare(attempt: Attempt) -> tuple[str, ...]:
    """Lines for the verdict: the size and the GPU, then a time or an excuse for each entrant."""
    task, timed, gpu = attempt.task, attempt.exercise.timed, attempt.settings.gpu
    if not (attempt.settings.timed and timed and gpu and gpu.devices):
        return ()
    entrants = [_Entrant("yours", attempt.text)]
    if task.master.exists():  # a handout has no solutions
        entrants.append(_Entrant("the solution", task.solution()))
    if library := timed.library:
        source = f'#include "{task.folder / library.source}"\n'
        entrants.append(_Entrant(library.name, source, library.links))

    runners = [_runner(attempt, entrant, index, gpu) for index, entrant in enumerate(entrants)]
    with ThreadPoolExecutor() as pool:
        programs = list(pool.map(lambda each: build(each.attempt, each.compiler), runners))
    case = attempt.exercise.cases.typical(timed.sizes)
    lines = [f"times on the {gpu.devices[0].name}, at {case.name}:"]
    for entrant, runner, program in zip(entrants, runners, programs, strict=True):
        built = isinstance(program, Executable)
        said = _time(runner, case) if built else "left out: it does not build here"
        lines.append(f"  {entrant.name:14}{said}")
    return tuple(lines)


def _runner(attempt: Attempt, entrant: _Entrant, index: int, gpu: Backend) -> Runner:
    """Gives the entrant a folder, and glue that sends the driver's call through the stopwatch."""
    exercise, function = attempt.exercise, attempt.exercise.parsed.function
    call = f"#define {function}(...) workbook_stopwatch([&] {{ {function}(__VA_ARGS__); }})"
    glue = "\n".join([exercise.glue, _STOPWATCH.read_text(), call])
    task = dataclasses.replace(attempt.task, exercise=dataclasses.replace(exercise, glue=glue))
    folder = attempt.folder / f"timed{index}"
    own = dataclasses.replace(attempt, task=task, folder=folder, text=entrant.text)
    own.source.parent.mkdir(parents=True)
    own.source.write_text(entrant.text, encoding="utf-8")
    (folder / "common").symlink_to(attempt.folder / "common")

    compiler = gpu_compiler(gpu)
    libraries = Path(gpu.nvcc).resolve().parents[1] / "lib64"
    links = (*(f"-l{name}" for name in entrant.links), f"-Xlinker=-rpath,{libraries}")
    linking = dataclasses.replace(
        compiler, link_flags=compiler.link_flags + links, is_for_library=bool(entrant.links)
    )
    return Runner(own, linking, _LIMITS)


def _time(runner: Runner, case: Case) -> str:
    run = runner.run([f"./{runner.compiler.name}"], [case])
    said = re.findall(r"(?m)^stopwatch: (\d+\.\d+)$", run.finished.output)
    if not (said and run.is_complete):
        return "not timed: it did not finish at this size"
    call = run.calls[0]
    if mismatch(runner.attempt.exercise, case, call.after, call.before):
        return "not timed: its result is wrong at this size"
    return f"{float(said[-1]):.3f} ms"
