"""Older and newer cards. Nothing here runs on one: it compiles for them, with real toolkits."""

import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby

import pytest

from check import ROOT
from check.course.catalog import PUBLIC
from check.judge import judge, local_settings
from check.machine import backend, environment, image_libraries
from check.machine.backend import Device, Driver, Toolkit
from check.machine.build import cores

GTX_1080 = Device("GTX 1080", (6, 1))
T4 = Device("T4", (7, 5))
RTX_5090 = Device("RTX 5090", (12, 0))
CUDA_12 = Toolkit("nvcc", (12, 9), ((6, 1), (7, 5), (12, 0)))
CUDA_13 = Toolkit("nvcc", (13, 0), ((7, 5), (12, 0)))

NEED_TENSOR_CORES = {ROOT / "solutions/performance/08_wmma.cu"}
INCLUDE = re.compile(r"(?m)^#include .*")


@pytest.fixture(scope="module")
def cuda_12(conda):
    nvcc = conda("cuda-version=12.*", "cuda-nvcc-impl", "cuda-cudart-dev") / "bin" / "nvcc"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUDACXX", str(nvcc))
        return backend.find_toolkit()


@pytest.fixture(scope="module")
def cuda_13():
    toolkit = backend.find_toolkit()
    if not toolkit or toolkit.version[0] != 13:
        pytest.skip("needs nvcc 13")
    return toolkit


def machine(toolkit, *cards):
    return backend.decide("auto", toolkit, Driver((13, 0), cards))


def joined(masters):
    """One source, in which each file has a namespace and macros of its own."""
    includes, bodies = {}, []
    for number, master in enumerate(masters):
        text = master.read_text()
        for line in INCLUDE.findall(text):
            includes[line.replace('"', f'"{master.parent}/', 1)] = None
        bodies += [
            f"namespace master_{number} {{",
            f'#line 1 "{master}"',
            INCLUDE.sub("", text),
            "}",
        ]
        bodies += [f"#undef {name}" for name in re.findall(r"(?m)^#define (\w+)", text)]
    return "\n".join([*includes, *bodies, ""])


def sources(folder):
    """The worked programs, and the solutions in CUDA C. Most of nvcc's time goes to its headers,
    so the files of a folder share one file in `folder` where they can."""
    files = [path for each in PUBLIC.chapters() for path in sorted(each.folder.glob("*.cu"))]
    files += [task.master for task in PUBLIC.tasks() if task.master.suffix == ".cu"]
    files = [path for path in files if path.is_file()]
    found = list(filter(stands_alone, files))
    others = (path for path in files if path not in found)
    for number, (parent, paths) in enumerate(groupby(others, lambda path: path.parent)):
        found.append(folder / f"{number}_{parent.name}.cu")
        found[-1].write_text(joined(paths))
    return found


def stands_alone(path):
    """The ladders' headers repeat each other's names."""
    is_ladder = path.name.endswith("_ladder.cu")
    return is_ladder or path in NEED_TENSOR_CORES or path in PUBLIC.linked_files()


def refused(gpu, files, folder):
    """nvcc's complaint about each file that it does not compile for all the cards at once."""
    macros = [flag for flag in image_libraries.flags() if flag.startswith("-D")]
    linked = PUBLIC.linked_files()

    def complaint(file):
        output = folder / f"{file.parent.name}-{file.stem}.fatbin"
        command = [gpu.nvcc, "-fatbin", *gpu.flags, *macros, "-o", output, file]
        command += ["-rdc=true"] * (file in linked)
        run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        return run.stderr if run.returncode else ""

    with ThreadPoolExecutor(cores()) as pool:
        complaints = zip(files, pool.map(complaint, files), strict=True)
        return {file: text for file, text in complaints if text}


@pytest.mark.slow
def test_cuda_12_compiles_for_a_t4_beside_a_gtx_1080(cuda_12, tmp_path):
    gpu, files = machine(cuda_12, T4, GTX_1080), sources(tmp_path)
    assert [flag.rpartition("=")[2] for flag in gpu.flags] == ["sm_61", "sm_75"]
    failed = refused(gpu, files, tmp_path)
    assert failed.keys() == NEED_TENSOR_CORES & set(files), failed
    again = [
        *failed,
        *(file for file in files if "__CUDA_ARCH_LIST__" in file.read_text()),
    ]
    assert refused(machine(cuda_12, T4), again, tmp_path) == {}


@pytest.mark.slow
def test_cuda_13_compiles_for_an_rtx_5090_beside_a_t4(cuda_13, tmp_path):
    gpu = machine(cuda_13, RTX_5090, T4)
    assert [flag.rpartition("=")[2] for flag in gpu.flags] == ["sm_120", "sm_75"]
    assert refused(gpu, sources(tmp_path), tmp_path) == {}


def verdict_on(gpu, id, change=lambda text: text):
    [task] = [task for task in PUBLIC.tasks() if task.exercise.id == id]
    return judge(task, change(task.solution()), local_settings(gpu=gpu, large=False))


@pytest.mark.slow
@pytest.mark.needs("solutions")
def test_wmma_on_a_gtx_1080_is_judged_on_the_simulator(cuda_12):
    gpu = machine(cuda_12, GTX_1080)
    verdict = verdict_on(gpu, "8.8")
    assert (verdict.status, verdict.judged_by) == ("passed", ("simulator",))
    assert "note: not run on the GPU: it uses features that the GTX 1080 lacks" in verdict.warnings

    for_no_card = "#ifndef __SIMCC__\n#error refused\n#endif\n"
    verdict = verdict_on(gpu, "8.8", lambda text: for_no_card + text)
    assert verdict.status == "failed"


@pytest.mark.slow
@pytest.mark.needs("solutions")
def test_triton_on_a_t4_is_judged_on_its_interpreter():
    if reason := environment.missing_framework(["triton"]):
        pytest.skip(reason)
    verdict = verdict_on(machine(CUDA_13, T4), "5.10")
    assert (verdict.status, verdict.judged_by) == ("passed", ("triton simulator",))
    assert "triton needs a GPU of capability 8.0, and the T4 has 7.5" in verdict.warnings[0]


def test_a_second_card_that_the_toolkit_has_dropped_is_left_out():
    gpu = machine(CUDA_13, RTX_5090, GTX_1080)
    assert (gpu.name, gpu.devices) == ("gpu", (RTX_5090,))
    assert gpu.flags == ("-gencode=arch=compute_120,code=sm_120",)


@pytest.mark.parametrize(
    ("toolkit", "driver", "package"),
    [
        (None, None, "cupy-cuda13x"),
        (CUDA_13, Driver((13, 0), (T4,)), "cupy-cuda13x"),
        (CUDA_12, Driver((13, 0), (T4,)), "cupy-cuda12x"),
        (None, Driver((12, 4), (T4,)), "cupy-cuda12x"),
        (None, Driver((13, 0), (GTX_1080,)), "cupy-cuda12x"),
    ],
)
def test_the_cupy_that_we_name_follows_cuda(monkeypatch, toolkit, driver, package):
    monkeypatch.setattr(backend, "cuda_major", lambda: backend.major_for(toolkit, driver))
    assert environment.install_command("cupy").endswith(package)


@pytest.mark.slow
def test_doctor_names_the_cupy_for_a_real_cuda_12(cuda_12, workbook, monkeypatch):
    if not environment.missing_framework(["cupy"]):
        pytest.skip("CuPy is installed, so this machine has a GPU")
    monkeypatch.setenv("CUDACXX", cuda_12.nvcc)
    assert "cupy-cuda12x" in workbook("doctor").stdout
