"""Examines the machine: what is installed, what is mismatched, and the command that mends it."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from check import ROOT
from check.machine import backend, build, environment, image_libraries, prerequisites, surroundings
from check.machine.backend import Driver, Toolkit
from check.machine.prerequisites import dotted

_PACKAGES = {
    "numpy": ("dependencies", "judges every answer"),
    "charset-normalizer": ("dependencies", "reads a file however it was saved"),
    "pytest": ("test", "runs make test"),
    "rich": ("terminal", "adds color"),
    "watchfiles": ("terminal", "lets watch react sooner"),
    "pillow": ("pictures", "draws the pictures of a wrong answer"),
}
_FRAMEWORKS = ("cupy", "pycuda", "numba", "torch", "triton", "pydicom")
_TRIAL_LINES = 12


@dataclass(frozen=True)
class Finding:
    status: str  # "ok", "absent" for what can be done without, or "problem"
    subject: str
    detail: str
    remedy: str = ""


def examine() -> Iterator[Finding]:
    toolkit, driver = backend.find_toolkit(), backend.find_driver()
    yield from _tools()
    yield from _drive()
    yield from _image_libraries()
    yield from _packages()
    yield from _frameworks(driver)
    yield from cuda(toolkit, driver)
    if toolkit:
        yield host_compiler(toolkit)
    yield from gpu_build(ROOT / "build" / "gpu", toolkit, driver)


def cuda(toolkit: Toolkit | None, driver: Driver | None) -> Iterator[Finding]:
    if toolkit:
        yield Finding("ok", "nvcc", f"CUDA {dotted(toolkit.version)}, {toolkit.nvcc}")
    else:
        remedy = "install the CUDA Toolkit: https://developer.nvidia.com/cuda-downloads"
        has_device = driver and driver.devices
        yield Finding("absent", "nvcc", "only a GPU needs it", remedy if has_device else "")

    if driver is None or not (driver.devices or driver.error):
        yield Finding("absent", "GPU", "the simulator runs the course without one")
    elif driver.error:
        remedy = "reboot if the driver has just been updated; nvidia-smi tells more"
        yield Finding("problem", "driver", f"it did not start: {driver.error}", remedy)
    else:
        for device in driver.devices:
            detail = f"{device.name}, capability {dotted(device.capability)}"
            if toolkit and not toolkit.serves(device):
                detail += f": too old for CUDA {dotted(toolkit.version)}"
            yield Finding("ok", "GPU", detail)
        yield _driver_match(toolkit, driver)


def _driver_match(toolkit: Toolkit | None, driver: Driver) -> Finding:
    cause = toolkit and backend.obstacle(toolkit, driver)
    if not (toolkit and cause):
        return Finding("ok", "driver", f"runs CUDA up to {dotted(driver.version)}")
    if driver.version >= toolkit.version:
        return Finding("problem", "nvcc", cause, "install an older CUDA Toolkit, such as 12.9")
    remedy = (
        "update the driver (on Ubuntu: sudo ubuntu-drivers install), "
        f"or install CUDA Toolkit {dotted(driver.version)}"
    )
    return Finding("problem", "driver", cause, remedy)


def host_compiler(toolkit: Toolkit) -> Finding:
    run = backend.try_host_compiler(toolkit.nvcc)
    if run.returncode == 0:
        return Finding("ok", "host compiler", "nvcc accepts it")
    if newest := re.search(r"gcc versions later than (\d+)", run.stderr):
        compiler = f"g++-{newest[1]}"
        return Finding(
            "problem",
            "host compiler",
            f"too new for nvcc {dotted(toolkit.version)}, which takes g++ up to {newest[1]}",
            f"sudo apt install {compiler} && export NVCC_PREPEND_FLAGS='-ccbin {compiler}'",
        )
    said = next(iter(run.stderr.strip().splitlines()), f"exit status {run.returncode}")
    remedy = "export NVCC_PREPEND_FLAGS='-ccbin PATH', with the path of a g++ that nvcc supports"
    return Finding("problem", "host compiler", f"nvcc cannot use it: {said}", remedy)


def gpu_build(folder: Path, toolkit: Toolkit | None, driver: Driver | None) -> Iterator[Finding]:
    built_for = build.cached(folder, "WORKBOOK_ARCHITECTURE_FLAGS")
    if built_for is None or backend.obstacle(toolkit, driver):
        return
    needed = " ".join(backend.decide("gpu", toolkit, driver).flags)
    if set(needed.split()) <= set(built_for.split()):
        yield Finding("ok", "build/gpu", f"compiled for {_targets(built_for)}")
    else:
        detail = f"compiled for {_targets(built_for)}, but this GPU needs {_targets(needed)}"
        yield Finding("problem", "build/gpu", detail, "make")


def _targets(flags: str) -> str:
    return ", ".join(re.findall(r",code=(\w+)", flags)) or "nvcc's default architecture"


def _tools() -> Iterator[Finding]:
    yield Finding("ok", "Python", f"{sys.version.split()[0]}, {sys.executable}")
    for tool in prerequisites.FOR_BUILDING:
        subject = tool.description.removeprefix("a ")
        if fault := tool.fault():
            yield Finding("problem", subject, *fault)
        else:
            path = str(tool.find())
            yield Finding("ok", subject, f"{dotted(prerequisites.version_of(path))}, {path}")


def _drive() -> Iterator[Finding]:
    if not surroundings.runs_programs(ROOT) and "WORKBOOK_BUILD" not in os.environ:
        detail = f"{ROOT} is on a drive that is mounted noexec"
        yield Finding("problem", "folder", detail, "move the workbook to another drive")
    for chapter in sorted(path.parent for path in ROOT.glob("*/verify.py")):
        if not (chapter / ".." / "common").is_dir():
            detail = f"{chapter.name} is a link, so its programs cannot find ../common"
            yield Finding("problem", "folder", detail, "move it back, and link only its exercises/")


def _image_libraries() -> Iterator[Finding]:
    compiler, installed = prerequisites.CXX_COMPILER.find(), image_libraries.installed()
    for name, library in image_libraries.LIBRARIES.items() if compiler else ():
        if name in installed:
            yield Finding("ok", library.description, "installed")
            continue
        remedy = library.install_command()
        if (Path(str(compiler)).parents[1] / "conda-meta").is_dir():  # it sees none of the system's
            remedy = f"conda install {image_libraries.CONDA_PACKAGES[name]}"
        detail = "without it, programs cannot read or write that format"
        yield Finding("absent", library.description, detail, remedy)


def _packages() -> Iterator[Finding]:
    for package, (extra, purpose) in _PACKAGES.items():
        if (fault := environment.fault(package)) is None:
            yield Finding("ok", package, purpose)
        elif not environment.venv_faults([package]):
            yield Finding("ok", package, f"{purpose} (in .venv)")
        elif package in (*environment.FOR_JUDGING, "pytest"):
            yield Finding("absent", package, f"{fault}, so .venv is set up when it is needed")
        else:
            remedy = environment.install_command(extra)
            yield Finding("absent", package, f"{fault}; it {purpose}", remedy)


def _frameworks(driver: Driver | None) -> Iterator[Finding]:
    for name in _FRAMEWORKS:
        if environment.missing_framework([name]) is None:
            old_card = backend.too_old_for(name, driver.devices if driver else ())
            yield Finding("ok", name, f"simulated: {old_card}" if old_card else "installed")
        else:
            fault = (environment.outdated(name) or "only its exercises use it").partition(";")[0]
            yield Finding("absent", name, fault, environment.install_command(name))


def trial() -> Finding:
    """In a process of its own, as `check` is, so that even a crash is a finding."""
    command = [sys.executable, str(ROOT / "workbook"), "doctor", "--trial"]
    run = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if run.returncode == 0:
        return Finding("ok", "judging", run.stdout.strip())
    said = run.stderr.rpartition("workbook: ")[2].strip().splitlines()
    if len(said) > _TRIAL_LINES:
        said[1:] = ["...", *said[-_TRIAL_LINES:]]
    detail = "\n".join(said) or f"Python ended with status {run.returncode}"
    return Finding("problem", "judging", detail, "look for these words in docs/troubleshooting.md")
