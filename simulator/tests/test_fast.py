"""Under --fast a program gives the same results, on every core, and nothing is checked."""

from pathlib import Path

import pytest

from simulator.tests.conformance.record import libraries
from simulator.tests.test_conformance import PLAIN, PROGRAMS, assert_as_recorded

HERE = Path(__file__).parent
NOTICE = "simcc: this program was built with --fast, so nothing is checked\n"
CROWDED = {"SIMCC_THREADS": "4", "SIMCC_QUIET": "1"}


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAIN)
def test_a_conformance_program_prints_its_recording(sim, compiler, name):
    """test_conformance.py searches the same sources for errors."""
    sources, flags = PROGRAMS[name], ("--fast", "--known-good", "-ccbin", compiler)
    run = sim.run(*sources, *libraries(sources), *flags, env=CROWDED)

    assert {report["cause"] for report in run.reports} <= {"direction"}
    assert_as_recorded(name, run.stdout)


def test_threads_that_wait_for_each_other_get_through(sim, compiler):
    run = sim.run(HERE / "innocent/orderings.cu", "--fast", "-ccbin", compiler, env=CROWDED)

    assert (run.status, run.stderr) == (0, "")


def test_atomics_are_real_and_lines_stay_whole_and_in_order(sim):
    source = """
        #include <stdio.h>
        __device__ unsigned long long total;
        __global__ void count() {
            __shared__ int own;
            if (threadIdx.x == 0) own = 0;
            __syncthreads();
            atomicAdd(&own, 1);
            for (int i = 0; i < 50; i++) atomicAdd(&total, 1ull);
            __syncthreads();
            if (threadIdx.x == 0) printf("block %d", blockIdx.x), printf(" has %d\\n", own);
        }
        int main() {
            unsigned long long sum;
            count<<<500, 64>>>();
            cudaMemcpyFromSymbol(&sum, total, sizeof sum);
            printf("%llu\\n", sum);
        }
    """
    run = sim.run(source, "--fast", env={"SIMCC_THREADS": "4"})

    assert run.stdout == "".join(f"block {n} has 64\n" for n in range(500)) + "1600000\n"
    assert (run.status, run.stderr) == (0, NOTICE)


def test_a_race_goes_unseen_but_a_failed_launch_does_not(sim):
    racy = sim.run(HERE / "mistakes/no_barrier.cu", "--fast")
    refused = sim.run(HERE / "mistakes/block_too_large.cu", "--fast")

    assert (racy.status, racy.stderr) == (0, NOTICE)
    assert [report["cause"] for report in refused.reports] == ["block-too-large"]


def test_it_refuses_what_a_checked_build_refuses(sim):
    built = sim.compile(
        "int one() { return 1; }\n__global__ void k(int *a) { *a = one(); }", "--fast"
    )

    assert built.returncode == 1 and built.stderr.startswith("program.cu:2")


def test_objects_of_both_kinds_are_refused_together(sim):
    sim.command("-c", "--fast", sim.write("part.cu", "__global__ void idle() {}"))
    run = sim.run("int main() {}", "part.o")

    assert run.status == 1 and "some without" in run.stderr
