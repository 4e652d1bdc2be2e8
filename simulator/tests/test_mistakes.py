"""Each program in mistakes/ gets exactly the report it expects, and none once it is corrected.

The first line gives the kind, the cause and, for a warning, that word. `// <- here` marks each line
that the report must name, and each `// fix: OLD => NEW` is one step of the correction.
"""

import re
from pathlib import Path

import pytest

MISTAKES = sorted((Path(__file__).parent / "mistakes").glob("*.cu"))
IMPATIENT = {"SIMCC_STEPS": "3000000"}
MANUAL = Path(__file__).parents[2] / "docs/simulator.md"

pytestmark = pytest.mark.divisible


def each_mistake(*marks):
    """With g++, and every third with clang++ too, which takes three times as long."""
    cases = [pytest.param("g++", path, marks=marks, id=path.stem) for path in MISTAKES]
    cases += [
        pytest.param("clang++", path, marks=pytest.mark.slow, id=f"{path.stem}-clang++")
        for path in MISTAKES[::3]
    ]
    return pytest.mark.parametrize(("compiler", "path"), cases, indirect=["compiler"])


def corrected(text):
    program, *fixes = text.split("\n// fix: ")
    assert fixes
    for fix in fixes:
        old, new = re.split(" => ?", fix.rstrip("\n"))
        assert program.count(old) == 1, old
        program = program.replace(old, new)
    return program


@each_mistake()
def test_a_mistake_gets_its_report_at_its_lines(sim, compiler, path):
    lines = path.read_text().splitlines()
    kind, cause, *warning = lines[0].removeprefix("// expect: ").split()
    severity = "warning" if warning else "error"

    run = sim.run(path, "-ccbin", compiler, env=IMPATIENT)

    found = [(report["severity"], report["kind"], report["cause"]) for report in run.reports]
    assert found == [(severity, kind, cause)], run.stderr
    assert (run.status == 0) == bool(warning)
    assert re.search(rf"{path.name}:\d+: {severity}: \[{kind}\] .+\n +\d+ \| ", run.stderr)
    assert "\nhelp: " in run.stderr
    for quoted in re.findall(f"`{path.name}`: `(.+)`", MANUAL.read_text()):
        assert quoted in run.stderr
    marked = {number for number, line in enumerate(lines, 1) if line.endswith("// <- here")}
    assert marked <= {int(number) for number in re.findall(rf"{path.name}:(\d+)", run.stderr)}


@each_mistake(pytest.mark.slow)
def test_the_corrected_program_runs_in_silence(sim, compiler, path):
    run = sim.run(corrected(path.read_text()), "-ccbin", compiler, env=IMPATIENT)

    assert (run.status, run.stderr) == (0, "")


@pytest.mark.parametrize(("stride", "is_one_warp"), [(1, True), (32, False)])
def test_syncwarp_is_offered_only_for_a_race_within_a_warp(sim, stride, is_one_warp):
    program = f"""
        __global__ void add() {{
            __shared__ int part[96];
            int t = threadIdx.x;
            part[t] = t;
            __syncthreads();
            if (t < 2 * {stride}) part[t] += part[t + {stride}];
        }}
        int main() {{ add<<<1, 96>>>(); cudaDeviceSynchronize(); }}"""

    [report] = sim.run(program).reports

    assert ("__syncwarp()" in report["help"]) == is_one_warp
    assert "in the same step" in report["help"]


@pytest.mark.parametrize(("signaler", "would_help"), [(0, True), (1, False)])
def test_a_wider_fence_is_offered_only_if_the_storing_thread_signals(sim, signaler, would_help):
    program = f"""
        __device__ int data, copy, flag;
        __global__ void pass() {{
            if (blockIdx.x == 0) {{
                data = 1;
                __threadfence_block();
            }}
            if (blockIdx.x == {signaler}) atomicExch(&flag, 1);
            if (blockIdx.x == 2 && atomicAdd(&flag, 0)) copy = data;
        }}
        int main() {{ pass<<<3, 1>>>(); cudaDeviceSynchronize(); }}"""

    [report] = sim.run(program).reports

    assert ("__threadfence_block()" in report["help"]) == would_help
    assert (sim.run(program.replace("fence_block", "fence")).reports == []) == would_help
