"""Each message on the troubleshooting page is one that is really printed."""

import re

import pytest

from check import ROOT
from check.machine import backend
from check.tests.copies import FirstChapter, as_typed

pytestmark = pytest.mark.slow


def table(heading):
    """For each row under a heading, the messages in each of its cells."""
    page = (ROOT / "docs" / "troubleshooting.md").read_text()
    section = page.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    rows = [line.split(" | ") for line in section.splitlines() if line.startswith("| `")]
    assert rows
    return [[re.findall("`(.*?)`", cell) for cell in row] for row in rows]


def messages(*headings):
    return [message for heading in headings for row in table(heading) for message in row[0]]


@pytest.fixture
def nvcc():
    return backend.find_nvcc() or pytest.skip("needs nvcc")


FAULTY_CODE = {
    "cannot call the host function": "int f() { return 1; } __global__ void k() { f(); }",
    "must return void": "__global__ int k() { return 1; }",
    "is called without <<< >>>": "__global__ void k() {} void f() { k(); }",
    "is launched, but is not a kernel": "void k() {} void f() { k<<<1, 1>>>(); }",
    "the size of a __shared__ array must be a constant": (
        "__global__ void k(int n) { __shared__ int t[n]; t[0] = 0; }"
    ),
    "is no longer part of CUDA": "texture<float, 2> t;",
    "[unsupported]": '__global__ void k() { asm("trap;"); }',
}


@pytest.mark.parametrize("row", table("Compiling a kernel"), ids=lambda row: row[0][0])
def test_the_two_compilers(simcc, nvcc, tmp_path, row):
    [ours], theirs = row[:2]
    (tmp_path / "a.cu").write_text(FAULTY_CODE[ours])
    assert ours in as_typed(tmp_path, f"'{simcc}' -c a.cu").stdout
    compiled = as_typed(tmp_path, f"'{nvcc}' -c a.cu")
    assert theirs[0] in compiled.stdout if theirs else compiled.returncode == 0


def test_cudas_errors_are_in_the_real_runtime(nvcc, tmp_path):
    (tmp_path / "a.cu").write_text(
        "#include <stdio.h>\n"
        "int main() { for (int e = 0; e < 1000; e++) puts(cudaGetErrorString((cudaError_t)e)); }"
    )
    real = as_typed(tmp_path, f"'{nvcc}' a.cu && ./a.out").stdout.splitlines()
    assert set(messages("CUDA's errors")) <= set(real)


MISTAKES = {
    "past the end of": "no_guard",
    "before the start of": "neighbor_before_start",
    "writes host memory": "host_pointer_in_kernel",
    "which is device memory": "device_pointer_on_host",
    "never ran": "block_too_large",
    "lands in the next row": "guard_on_total",
    "blocks run in any order": "barrier_across_blocks",
    "put __syncthreads() between the two lines": "no_barrier",
    "nothing has written": "halo_not_loaded",
    "waits at this barrier": "barrier_in_branch",
    "one update is lost": "plain_increment",
    "keeps waiting here": "spin_on_block",
    "the copy says": "copy_direction",
    "which is padding after": "pitch_ignored",
    "may still be": "read_before_wait",
}


@pytest.mark.parametrize("message", messages("The simulator's reports"))
def test_the_simulators_reports(workbook, message):
    assert (
        message in workbook("run", ROOT / f"simulator/tests/mistakes/{MISTAKES[message]}.cu").stderr
    )


INVERT = "simcc -o invert ch12_kernels/invert.cu && ./invert"
SLIPS = {
    "./checker: No such file or directory": "bash -c ./checker",
    "./workbook: Permission denied": "chmod -x workbook; bash -c ./workbook",
    "CMake is too old": (
        "echo '#!/bin/sh\necho cmake version 3.16.3' > cmake; chmod +x cmake; "
        'PATH="$PWD:$PATH" WORKBOOK_BUILD=fresh ./workbook build'
    ),
    "no exercise matches": "./workbook check 1.99",
    "names several exercises": "./workbook hint 1",
    "this copy of the workbook has no solutions": "rm -r solutions; ./workbook check --solutions",
    "exists and is not a trace": "echo mine > a.html; ./workbook run 1.1 --trace a.html",
    "is a link to": "ln -s /nowhere .workbook; ./workbook check 1.1",
    "has zero bytes in it": "iconv -t utf-16 ch12_kernels/invert.cu >a.cu; ./workbook run a.cu",
    "this program was built without": f"{INVERT} data/camera.pgm a.png",
    "it is not a PNG, JPEG or Netpbm image": f"{INVERT} workbook a.pgm",
    "the file is truncated": f"head -c 999 data/camera.pgm > a.pgm; {INVERT} a.pgm b.pgm",
    "its pixels were saved as text": f"sed 's/$/\\r/' data/camera.pgm >a.pgm; {INVERT} a.pgm b.pgm",
}


@pytest.mark.parametrize("message", messages("Building and setting up", "Commands and files"))
def test_the_commands_and_programs(simcc, tmp_path, message):
    """One that needs a machine with some fault is only looked for in the code that prints it."""
    if message in SLIPS:
        chapter = FirstChapter(tmp_path)
        variables = chapter.environment | {"PATH": f"{simcc.parent}:{chapter.environment['PATH']}"}
        assert message in as_typed(chapter.root, SLIPS[message], **variables).stdout
    else:
        patterns = (
            "Makefile",
            "setup/*.py",
            "workbook",
            "cmake/*",
            "common/*.h",
            "check/[!t]*/*.py",
        )
        assert any(message in path.read_text() for each in patterns for path in ROOT.glob(each))
