"""Some distributions fortify the C library's calls in all code, and so in the runtime too."""

import subprocess
from pathlib import Path

import pytest

from simulator.tests.test_conformance import PLAIN, assert_conforms

pytestmark = pytest.mark.slow

FORTIFY = "-D_FORTIFY_SOURCE=3"


@pytest.fixture(scope="module")
def fortified_simcc(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fortified")
    source = Path(__file__).parents[1]
    flags = f"-DCMAKE_C_FLAGS=-O2 -U_FORTIFY_SOURCE {FORTIFY}"
    subprocess.run(["cmake", "-S", source, "-B", folder, flags], check=True)
    subprocess.run(["cmake", "--build", folder, "--parallel", "2"], check=True)
    return folder / "simcc"


@pytest.mark.parametrize("name", PLAIN)
def test_fortified_runtime_and_program(sim, fortified_simcc, name):
    assert_conforms(type(sim)(fortified_simcc, sim.folder), name, "-O2", FORTIFY)
