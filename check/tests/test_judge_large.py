"""Mistakes that show only at real sizes fail there, and are explained."""

import numpy as np
import pytest

from check.declare import LARGE_VECTORS, THIN_IMAGES, image_cases, vector_cases
from check.judge import MachineFault
from check.machine.backend import Backend, Device
from check.tests import specimens as s
from check.tests.judged import assert_outcome, verdict_on

slow = pytest.mark.slow

HALVE = s.HALVE.declaring(cases=image_cases(large=THIN_IMAGES))
STRIPES = s.STRIPES.declaring(cases=vector_cases(large=[(1_000_003,)]))
NARROW_GRID = ("(width + 15) / 16", "32")


def test_a_fixed_side_fails_on_a_smaller_case_than_the_declared_one():
    verdict = verdict_on(HALVE, NARROW_GRID, partial=True)
    assert_outcome(verdict, "unwritten")
    assert verdict.case == "938×5, noise"
    assert verdict.groups == ("small", "random", "whole-blocks", "partial-blocks")


@slow
def test_the_large_cases_can_be_left_out():
    assert_outcome(verdict_on(HALVE, NARROW_GRID, large=False), "passed")


@slow
@pytest.mark.parametrize(
    ("specimen", "outcome", "edit"),
    [
        (HALVE, "passed", ("/ 2;", '/ 2; printf("%400d\\n", x);')),
        (STRIPES, "block-too-large", ("<<<...>>>", "<<<256, n / 256 + 1>>>")),
        (STRIPES, "outgrown", ("i % 7", "(int)(i * 4096u) / 4096 % 7")),
        (
            STRIPES,
            "local-bounds",
            (
                "out[i] =",
                "char seen[70]; seen[i / 1000] = 1; out[i] = (i < 70000) * seen[i / 1000] *",
            ),
        ),
        (STRIPES, "past-end", ("out[i]", "out[i < 100000 ? i : i * 64]")),
        (
            STRIPES,
            "global-race",
            ("i % 7", "i < 100000 ? i % 7 : out[i + 7 * 256 < n ? i + 7 * 256 : 0]"),
        ),
    ],
    ids=["printf", "a launch", "an overflow", "a local array", "a crash", "a race"],
)
def test_the_outcome_at_a_large_size(specimen, outcome, edit):
    verdict = verdict_on(specimen, edit)
    assert_outcome(verdict, outcome)
    assert bool(verdict.diagnosis and verdict.diagnosis.line) == (
        outcome not in ("passed", "outgrown")
    )


@slow
@pytest.mark.parametrize(("error", "words"), [(1, "suggests rounding"), (2, "is not known")])
def test_rounding_is_suggested_only_for_errors_of_one(error, words):
    verdict = verdict_on(STRIPES, ("i % 7", f"(i + (i == 700000) * {error}) % 7"))
    assert_outcome(verdict, "outgrown")
    assert words in verdict.diagnosis.help


def test_a_large_case_is_called_noise_only_if_it_is():
    cases = vector_cases(large=[(9,), {"n": 9, "image": lambda n: np.zeros(n, np.uint8)}])
    names = [cases.make_large(each).name for each in cases.large]
    assert names == ["n = 9, noise", "n = 9, specially made"]


@slow
def test_an_answer_whose_result_rests_on_the_order_of_blocks_gets_one_verdict():
    edit = ("i % 7", "i < 100000 ? i % 7 : out[i - 7 * 256]")
    assert len({verdict_on(STRIPES, edit, explain=False).status for _ in range(3)}) == 1


@slow
def test_no_expected_output_of_a_large_case_is_in_reach():
    exercise = HALVE.task.exercise
    image = exercise.cases.make_large(exercise.cases.large[0]).values["image"]
    files = []

    def wrap(command, folder):
        if "./fast" in command:
            files.extend(path.read_bytes() for path in folder.rglob("*") if path.is_file())
        return command

    assert_outcome(verdict_on(HALVE, wrap=wrap), "passed")
    assert any(image.tobytes() in content for content in files)
    assert not any((image // 2).tobytes() in content for content in files)


@slow
def test_too_little_memory_for_the_large_cases_is_no_verdict():
    wide = s.ON_HOST.declaring(cases=vector_cases(dtype=np.float32, large=[(25_000_000,)]))
    with pytest.raises(MachineFault, match="too few for the large cases"):
        verdict_on(wide, memory=250 << 20)


@slow
def test_on_a_gpu_the_large_cases_run_there(gpu):
    stripes = s.STRIPES.declaring(cases=vector_cases(large=LARGE_VECTORS))
    assert_outcome(verdict_on(stripes, gpu=gpu), "passed")
    verdict = verdict_on(stripes, ("(n + 255) / 256", "min((n + 255) / 256, 4096)"), gpu=gpu)
    assert_outcome(verdict, "unwritten")
    assert verdict.diagnosis.message.startswith("on the GPU")


@slow
def test_an_answer_that_prints_much_gets_its_large_cases_on_the_simulator():
    """The card is only described. The failure comes before it would be needed."""
    card = Backend("gpu", "", "nvcc", (), (Device("T4", (7, 5)),))
    printing = ("out[i] = i % 7;", 'out[i] = i % 7; if (i % 9 == 0) printf("%d\\n", i);')
    short = ("(n + 255) / 256", "min((n + 255) / 256, 1024)")
    verdict = verdict_on(STRIPES, printing, short, gpu=card)
    assert_outcome(verdict, "unwritten")
    assert verdict.judged_by == ("simulator",)
