"""Builds the student's file and the driver into a program, with simcc or with nvcc."""

import contextlib
import hashlib
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from check.judge import call
from check.judge.attempt import Attempt
from check.judge.diagnoses import Diagnosis, diagnose
from check.judge.forbidden import forbidden_function
from check.judge.problems import MACHINE_CAUSES, Problem, read_errors, root_cause
from check.judge.process import MEGABYTE, Finished, Limits, is_plain_file
from check.judge.verdict import MachineFault
from check.locking import locked, write_whole
from check.machine.backend import Backend

_DRIVER = Path(__file__).with_name("driver.cu")
_LIMITS = Limits(cpu_seconds=30, idle_seconds=60, memory_bytes=1024 * MEGABYTE)
_SHOWN_LINES = 30


@dataclass(frozen=True)
class Compiler:
    #: Also the name of the program that it builds.
    name: str
    path: Path
    flags: tuple[str, ...] = ()
    link_flags: tuple[str, ...] = ()
    #: Whether it gives its problems as fields. What nvcc says is only text to show.
    is_simcc: bool = True
    #: It builds the course's own call of a library, which may use what no answer may.
    is_for_library: bool = False


@dataclass(frozen=True)
class Compiled:
    finished: Finished
    #: None if the compiler left no list of them.
    errors: tuple[Problem, ...] | None

    @property
    def succeeded(self) -> bool:
        return self.finished.succeeded


@dataclass(frozen=True)
class Executable:
    name: str
    #: The functions that the student's code needs from outside.
    symbols: tuple[str, ...]


def simulator_compiler(simcc: Path) -> Compiler:
    return Compiler("simulated", simcc)


def fast_compiler(simcc: Path) -> Compiler:
    """For a file that has built with the checks, and so need not be searched for errors again."""
    return Compiler("fast", simcc, ("--fast", "--known-good"))


def gpu_compiler(gpu: Backend, *more: str) -> Compiler:
    # Thrust and CUB mark their calls for the profiler, which takes dlopen and getenv.
    flags = (*gpu.flags, "-lineinfo", "--extended-lambda", "-DNVTX_DISABLE", *more)
    wrapped = ("-Xlinker", "--wrap=__cudaPushCallConfiguration")
    return Compiler("gpu", Path(gpu.nvcc), flags, wrapped, is_simcc=False)


def build(attempt: Attempt, compiler: Compiler) -> Executable | Diagnosis:
    """The program, or why the student's file does not make one."""
    _place_driver(attempt, compiler)
    source = call.call_source(attempt.exercise, attempt.task.relative)
    write_whole(attempt.folder / call.FILE_NAME, source.encode())
    compiled_file = f"{compiler.name}.o"
    compiled = compile_file(attempt, compiler, call.FILE_NAME, compiled_file)
    if not compiled.succeeded:
        return rejection(attempt, compiler, compiled)

    symbols = outside_symbols(attempt, compiled_file)
    if isinstance(symbols, Diagnosis):
        return symbols
    if not compiler.is_for_library and (forbidden := forbidden_function(symbols)):
        return forbidden

    linked = _link(attempt, compiler, compiled_file, compiler.name)
    if not linked.succeeded:
        return rejection(attempt, compiler, linked)
    return Executable(compiler.name, symbols)


def outside_symbols(attempt: Attempt, compiled_file: str) -> tuple[str, ...] | Diagnosis:
    # Left to guess the format, nm loads each compiler's plugin, and takes ten times as long.
    listed = attempt.run(["nm", "-u", "--target=elf64-little", compiled_file], limits=_LIMITS)
    if not listed.succeeded:
        raise MachineFault(f"nm, from binutils, failed: {listed.output.strip()}")
    if listed.is_cut:
        return diagnose("forbidden-call", "it uses more outside functions than can be checked")
    return tuple(line.split()[-1] for line in listed.output.splitlines() if line.strip())


def build_control(attempt: Attempt, compiler: Compiler, kernels: str = "", body: str = "") -> str:
    """Builds code of our own in place of the student's. If that fails, the machine is at fault."""
    _place_driver(attempt, compiler)
    source = f'{kernels}\nextern "C" void workbook_call(void **) {{ {body} }}\n'
    write_whole(attempt.folder / "control.cu", source.encode())
    built = compile_file(attempt, compiler, "control.cu", "control.o")
    if built.succeeded:
        built = _link(attempt, compiler, "control.o", "control")
    if not built.succeeded:
        said = built.finished.output
        raise MachineFault(f"{compiler.path} cannot build a correct file:\n{said}")
    return "control"


def run_compiler(attempt: Attempt, compiler: Compiler, arguments: Sequence[str]) -> Compiled:
    problems = attempt.folder / f"{compiler.name}-problems.json"
    problems.unlink(missing_ok=True)
    variables = {"LC_ALL": "C", "SIMCC_DIAGNOSTICS": problems.name}
    finished = attempt.run([str(compiler.path), *compiler.flags, *arguments], variables, _LIMITS)
    return Compiled(finished, read_errors(problems) if is_plain_file(problems) else None)


def rejection(attempt: Attempt, compiler: Compiler, failed: Compiled) -> Diagnosis:
    """Why a build failed. With no error in the student's file, the machine is tried first."""
    finished, errors = failed.finished, failed.errors or ()
    detail = _readable(finished.output)
    is_broken = failed.errors is None or any(each.cause in MACHINE_CAUSES for each in errors)
    if compiler.is_simcc and is_broken and not finished.exceeded:
        raise MachineFault(f"{compiler.path} could not finish:\n{detail}")
    if not any(attempt.owns(file) for each in errors for file, _ in each.places):
        build_control(attempt, compiler)
    if finished.exceeded:
        message = f"the compiler was stopped at its limit on {finished.exceeded}"
        return diagnose("compile-error", message, detail)
    if errors:
        return root_cause(attempt, errors, detail)
    return diagnose("compile-error", "the file does not build", detail)


def compile_file(attempt: Attempt, compiler: Compiler, source: str, target: str) -> Compiled:
    # A program that is kept outlives the folder, so it names its source from the workbook's root.
    kept = ["-g", "-Xcompiler", f"-fdebug-prefix-map={attempt.folder}=."]
    debugging = kept if attempt.settings.keep else []
    return run_compiler(attempt, compiler, [*debugging, "-c", source, "-o", target])


def _link(attempt: Attempt, compiler: Compiler, source: str, target: str) -> Compiled:
    objects = (source, _driver_object(compiler))
    return run_compiler(attempt, compiler, [*compiler.link_flags, *objects, "-o", target])


def _driver_object(compiler: Compiler) -> str:
    return f"{compiler.name}-driver.o"


def _place_driver(attempt: Attempt, compiler: Compiler) -> None:
    """Puts the driver in the folder. It is compiled once, and kept beside simcc if that can be."""
    target = attempt.folder / _driver_object(compiler)
    target.unlink(missing_ok=True)
    cached = attempt.settings.simcc.parent / "judge" / f"{_fingerprint(compiler)}.o"
    with contextlib.ExitStack() as stack:
        if not cached.exists():
            with contextlib.suppress(OSError):
                stack.enter_context(locked(cached.with_name("lock")))
        if cached.exists():
            shutil.copyfile(cached, target)
            return
        write_whole(attempt.folder / _DRIVER.name, _DRIVER.read_bytes())
        built = compile_file(attempt, compiler, _DRIVER.name, target.name)
        if not built.succeeded:
            said = built.finished.output
            raise MachineFault(f"{compiler.path} cannot build the driver:\n{said}")
        with contextlib.suppress(OSError):
            write_whole(cached, target.read_bytes())


def _fingerprint(compiler: Compiler) -> str:
    digest = hashlib.sha256(_DRIVER.read_bytes() + repr(compiler).encode())
    for path in (compiler.path, *sorted((compiler.path.parent / "lib" / "simcc").rglob("*"))):
        digest.update(os.fsencode(f"{path} {path.stat().st_mtime_ns}"))
    return digest.hexdigest()[:20]


def _readable(output: str) -> str:
    """The start of a compiler's output, without the lines about the file that we put around it."""
    lines = [line for line in output.splitlines() if f"{call.FILE_NAME}:" not in line]
    return "\n".join(line[:300] for line in lines[:_SHOWN_LINES])
