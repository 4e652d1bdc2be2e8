"""Correct programs print on the simulator what they printed on an H100, and draw no report."""

import subprocess

import pytest

from simulator.tests.conformance.record import RECORDINGS, libraries, output_on_gpu, programs

pytestmark = pytest.mark.divisible

PROGRAMS = programs()
# These take seconds to build, so test_cccl.py gives them to the simulator in fewer ways.
WITH_CCCL = ("cub_blocks", "libcudacxx", "thrust_algorithms", "thrust_memory")
PLAIN = [name for name in PROGRAMS if name not in WITH_CCCL]
# The limits of the card, the places of a fragment's elements and the texture unit's rounding.
NEED_AN_H100 = {"device", "limits_and_codes", "tensor_cores", "texture_modes", "whole_grid"}
# CUDA's major versions differ in the errors that they return.
NEED_CUDA_13 = {"errors", "copy_directions", "texture_memory", "limits_and_codes"}
NEED_CUDA_13 |= {"cublas_products", "cublas_vectors", "surfaces", *WITH_CCCL}
NEED_CUDA_13 |= {"children", "graphs", "whole_grid"}


def same_word(word, recorded):
    if word.startswith("~") and recorded.startswith("~"):
        return float(word[1:]) == pytest.approx(float(recorded[1:]), rel=1e-5, abs=1e-6)
    return word == recorded


def same_line(line, recorded):
    words, expected = line.split(" "), recorded.split(" ")
    return len(words) == len(expected) and all(map(same_word, words, expected))


def assert_as_recorded(name, output):
    lines, recorded = output.splitlines(), (RECORDINGS / f"{name}.txt").read_text().splitlines()
    unlike = [
        f"printed:  {line}\nrecorded: {expected}"
        for line, expected in zip(lines, recorded, strict=False)
        if not same_line(line, expected)
    ]
    assert not unlike, "\n".join(unlike)
    assert len(lines) == len(recorded)


def assert_conforms(sim, name, *flags):
    run = sim.run(*PROGRAMS[name], *libraries(PROGRAMS[name]), *flags)
    if name == "copy_directions":
        # An H100 carries out some copies whose direction is wrong, and CUDA promises nothing.
        assert {(report["kind"], report["cause"]) for report in run.reports} == {
            ("copy", "direction")
        }
    else:
        assert (run.stderr, run.reports, run.status) == ("", [], 0)
    assert_as_recorded(name, run.stdout)


@pytest.mark.parametrize("name", PLAIN)
def test_simulator_prints_the_recording(sim, compiler, name):
    assert_conforms(sim, name, "-ccbin", compiler)


@pytest.mark.parametrize(
    "name", [*PLAIN, *(pytest.param(name, marks=pytest.mark.slow) for name in WITH_CCCL)]
)
def test_gpu_prints_the_recording(gpu, name):
    capability = gpu.devices[0].capability
    if capability < (8, 0) or (name in NEED_AN_H100 and capability != (9, 0)):
        pytest.skip("was recorded on an H100, and this card may differ")
    version = subprocess.run([gpu.nvcc, "--version"], capture_output=True, text=True).stdout
    if name in NEED_CUDA_13 and "release 13." not in version:
        pytest.skip("was recorded with CUDA 13")
    assert_as_recorded(name, output_on_gpu(PROGRAMS[name], (gpu.nvcc, *gpu.flags)))


def test_only_marked_numbers_may_differ():
    assert same_line("sinf(x): ~0.5000001", "sinf(x): ~0.5")
    assert not same_line("sinf(x): ~0.5001", "sinf(x): ~0.5")
    assert not same_line("sinf(x): ~nan", "sinf(x): ~0.5")
    assert not same_line("floorf(x): 0.5000001", "floorf(x): 0.5")
    assert not same_line("sums: 1 2", "sums: 1")


def test_managed_memory_on_the_simulator_alone(sim, compiler):
    """The H100 that made the recordings had no managed memory, so these values are worked out."""
    source = """
        #include <stdio.h>
        struct List { int length; int *items; };
        __managed__ int total = 100;
        __global__ void add_up(List *list) {
            if (threadIdx.x < list->length) atomicAdd(&total, list->items[threadIdx.x] *= 2);
        }
        int main() {
            List *list;
            cudaMallocManaged(&list, sizeof *list);
            cudaMallocManaged(&list->items, 4 * sizeof(int));
            list->length = 4;
            for (int i = 0; i < 4; i++) list->items[i] = i + 1;
            cudaMemLocation device = {cudaMemLocationTypeDevice, 0};
            cudaMemPrefetchAsync(list->items, 4 * sizeof(int), device, 0);
            add_up<<<1, 32>>>(list);
            cudaDeviceSynchronize();
            total += 1;
            cudaMemset(list->items, 0, sizeof(int));
            cudaDeviceSynchronize();
            cudaPointerAttributes attributes;
            cudaPointerGetAttributes(&attributes, list);
            printf("%d %d %d %d\\n", total, list->items[0], list->items[3], attributes.type);
            cudaFree(list->items);
            return cudaFree(list);
        }
    """
    run = sim.run(source, "-ccbin", compiler)
    assert (run.stdout, run.stderr, run.status) == ("121 0 8 3\n", "", 0)
