"""The student's copy, and the workflow that it can carry."""

import os
import shlex
import zipfile

import pytest

from check import ROOT
from check.course.catalog import PUBLIC
from check.tests.classes import (
    FIRST,
    SECOND,
    require,
    require_bubblewrap,
    scheme_file,
    unpacked,
    write_files,
)
from check.tests.copies import SOLARIZE, FirstChapter, copy_of, shell

pytestmark = pytest.mark.needs("ch12_kernels", "solutions")


def contents(archive):
    with zipfile.ZipFile(archive) as opened:
        return {name.partition("/")[2]: opened.read(name) for name in opened.namelist()}


@pytest.fixture
def hand_out(workbook, tmp_path):
    def run(*options, root=ROOT):
        done = workbook("handout", tmp_path / "handout.zip", *options, root=root)
        assert done.returncode == 0, done.stderr
        return tmp_path / "handout.zip"

    return run


@pytest.mark.needs(".git")
def test_it_is_the_repository_without_solutions(hand_out):
    require("git")
    tracked = shell(ROOT, "git ls-files").splitlines()
    files = contents(hand_out())
    kept_back = {name.split("/")[0] for name in tracked if name not in files}
    assert {"solutions"} <= kept_back <= {"solutions", ".ci", ".github"}
    assert not [name for name in files if name.startswith("solutions/") or ".answers" in name]
    text = b"".join(content for name, content in files.items() if not name.endswith(".npy"))
    for task in PUBLIC.tasks():
        assert files[task.relative] == task.pristine.read_bytes()
        assert task.solution().encode() not in text


def test_what_the_instructor_left_in_the_folder_stays_there(hand_out, tmp_path):
    left = (FIRST, "grades/grades.csv", "hw1.toml", "ch12_kernels/hw1.toml", "class/ada/a.cu")
    left += ("ch12_kernels/exercises/01_solarize.cu.orig", "ch12_kernels/exercises/mine.cu")
    root = write_files(copy_of(tmp_path), dict.fromkeys(left, f"left here {os.getpid()}"))
    files = contents(hand_out("--chapters", "1", root=root))
    assert not any(f"left here {os.getpid()}".encode() in content for content in files.values())
    assert [name for name in files if name.endswith("/verify.py") and "check/" not in name] == [
        "ch12_kernels/verify.py"
    ]


def test_it_refuses_a_stub_that_is_older_than_its_master(workbook, tmp_path):
    root = FirstChapter(tmp_path).root
    master = root / "solutions" / "ch12_kernels" / "02_brighten.cu"
    master.write_text(f"// Mended.\n{master.read_text()}")
    refused = workbook("handout", tmp_path / "a.zip", root=root)
    assert "1.2 are older than the master" in refused.stderr and not (tmp_path / "a.zip").exists()
    workbook("stubs", root=root)
    for name in ("a.zip", "b.zip"):
        assert workbook("handout", tmp_path / name, root=root).returncode == 0
    assert contents(tmp_path / "a.zip")[SECOND].startswith(b"// Mended.")
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()


def test_it_names_a_wrong_chapter_and_replaces_no_one_elses_file(workbook, tmp_path):
    thesis = write_files(tmp_path, {"thesis.zip": "years of work"}) / "thesis.zip"
    assert "choose another name" in workbook("handout", thesis).stderr
    assert thesis.read_text() == "years of work"
    assert "no chapter 12" in workbook("handout", tmp_path / "a.zip", "--chapters", "12").stderr


def test_a_handout_that_was_added_to_is_kept_and_no_autograder_replaces_one(workbook, tmp_path):
    path, scheme = tmp_path / "a.zip", scheme_file(tmp_path)
    workbook("handout", path, "--chapters", "1")
    written = path.read_bytes()
    assert "did not write it" in workbook("gradescope", path, "--scheme", scheme).stderr
    assert "edited" not in workbook("handout", path, "--chapters", "1").stdout
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("syllabus.txt", "mine")
    added_to = path.read_bytes()

    assert "is now a.edited-1.zip" in workbook("handout", path, "--chapters", "1").stdout
    assert (path.read_bytes(), (tmp_path / "a.edited-1.zip").read_bytes()) == (written, added_to)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("chapters", "left_out"),
    [((), "^(simulator|common|check|setup)/"), (("--chapters", "2"), "^simulator/")],
    ids=["whole", "one chapter"],
)
def test_unpacked_it_builds_checks_and_passes_its_own_tests(hand_out, tmp_path, chapters, left_out):
    """The tests that are left out use only files that are the same here, where they also run."""
    root = unpacked(hand_out(*chapters), tmp_path / "Zoë's course (1)") / "cuda-workbook"
    assert "Back end: sim" in shell(root, "make ch12_hierarchy && ./whoami")
    assert shell(root, "./workbook check 2.2", status=1).startswith("todo")
    assert "Hint 1" in shell(root, "./workbook hint 2.2")
    printed = shell(root, f"./workbook test -- -E '{left_out}'")
    assert "100% tests passed" in printed and "has no solutions" in printed


@pytest.mark.slow
def test_the_workflow_passes_actionlint_and_its_steps_report_the_points(hand_out, tmp_path):
    require("actionlint", "jq")
    require_bubblewrap()
    yaml = pytest.importorskip("yaml")
    scheme = scheme_file(tmp_path, '"1.1" = 3\n"1.2" = 2')
    scheme.write_text(f"seed = 1357\n{scheme.read_text()}")
    archive = hand_out("--chapters", "1", "--classroom", "--scheme", scheme)
    assert b"1357" not in contents(archive)[".github/scheme.toml"]
    root = unpacked(archive, tmp_path / "repository") / "cuda-workbook"
    shell(root, "actionlint .github/workflows/classroom.yml")

    write_files(root, {FIRST: SOLARIZE})
    (job,) = yaml.safe_load((root / ".github/workflows/classroom.yml").read_text())["jobs"].values()

    def step(name):
        (script,) = (each["run"] for each in job["steps"] if each.get("name") == name)
        return shlex.join(["bash", "-ec", script])

    runner = {"RUNNER_TEMP": str(tmp_path), "GITHUB_STEP_SUMMARY": str(tmp_path / "summary.md")}
    shell(root, step("Grade"), **runner)
    assert "complete::Points 3/5" in shell(root, step("Report the points"), status=1, **runner)
    assert (tmp_path / "summary.md").read_text() == "- 1.1 solarize: passed\n- 1.2 brighten: todo\n"
    assert list((tmp_path / "grades" / "feedback").glob("*.html"))
