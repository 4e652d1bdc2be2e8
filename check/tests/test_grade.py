"""./workbook grade, with the real judge inside the real sandbox."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

from check import ROOT
from check.course.catalog import PUBLIC
from check.machine import environment
from check.student.selection import select_one
from check.tests.classes import (
    FIRST,
    SECOND,
    gradebook,
    require_bubblewrap,
    require_root,
    scheme_file,
    solarize_after,
    write_files,
    zipped,
)
from check.tests.copies import SOLARIZE, UNGUARDED

pytestmark = pytest.mark.needs("ch12_kernels")

SEED = 987654321
MARKUP = "<script>alert(1)</script>"
INVERTED = SOLARIZE.replace("in[i] >= level ? 255 - in[i] : in[i]", "255 - in[i]")


class Grader:
    def __init__(self, folder, files, points='"1.1" = 1'):
        require_bubblewrap()
        self.submissions = write_files(folder / "class", files)
        self.scheme = scheme_file(folder, points)
        self.out = folder / "my grades"

    def start(self, *options, within=(), **variables):
        command = [
            *within,
            sys.executable,
            ROOT / "workbook",
            "grade",
            self.submissions,
            "--out",
            self.out,
        ]
        return subprocess.Popen(
            [*command, "--scheme", self.scheme, *map(str, options)],
            env=os.environ | {"WORKBOOK_BACKEND": "sim"} | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, *options, status=0, **variables):
        process = self.start(*options, **variables)
        self.printed = process.communicate()[0]
        assert process.returncode == status and "Traceback" not in self.printed, self.printed
        return self

    def totals(self):
        return {name: cells[-1] for name, cells in gradebook(self.out).items()}

    def page(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text()

    def verdict_files(self):
        return {path: path.stat().st_mtime_ns for path in self.out.glob(".grading/*/*/*/*.json")}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


def in_front_of(program, script, folder):
    """Variables under which `program` is this shell script."""
    path = write_files(folder / "tools" / "bin", {program: f"#!/bin/sh\n{script}\n"}) / program
    path.chmod(0o755)
    return {"PATH": f"{path.parent}:{os.environ['PATH']}"}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    write_files(folder, {"class/ada/answer.h": SOLARIZE})
    printing = INVERTED.replace("    kernel<<<", f'    puts("{MARKUP}\\x01"); kernel<<<')
    files = {
        f"ada/{FIRST}": SOLARIZE,
        f"ada/{SECOND}": "",
        "李 Zoë.zip": zipped({"01_Solarize.cu": SOLARIZE.replace("\n", "\r\n").encode("utf-16")}),
        "=1+1/01_solarize.cu": f"// {MARKUP}\n{printing}",
        f"<b>forger/{FIRST}": UNGUARDED,
        "<b>forger/ch12_kernels/verify.py": "raise SystemExit(0)",
        "<b>forger/check/judge/__init__.py": "raise SystemExit(0)",
        "<b>forger/common/check.h": "#define kernel right",
        "<b>forger/.workbook/progress.json": '{"1.1": "passed"}',
        f"copier/{FIRST}": f'#include "{folder}/class/ada/answer.h"',
        f"ptx/{FIRST}": SOLARIZE.replace("return;", 'return; asm volatile("membar.gl;");'),
        f"stub/{FIRST}": (ROOT / "ch12_kernels/exercises/.course/01_solarize.cu").read_text(),
        "torn.zip": zipped({FIRST: SOLARIZE})[:99],
    }
    return Grader(folder, files, '"1.1" = 2.5\n"1.2" = 1').run("--seed", SEED)


def test_the_gradebook_is_what_excel_opens(graded):
    assert (graded.out / "grades.csv").read_bytes().decode().split("\r\n") == [
        '\ufeff"student","1.1 solarize","1.2 brighten","total"',
        '"<b>forger",0,0,0',
        '"\'=1+1",0,0,0',
        '"ada",2.5,0,2.5',
        '"copier",0,0,0',
        '"ptx","review",0,"0 + review"',
        '"stub",0,0,0',
        '"torn","review","review","0 + review"',
        '"李 Zoë",2.5,0,2.5',
        "",
    ]


def test_identical_files_are_judged_once(graded):
    assert "Distinct files: 7," in graded.printed and "Judged 7 of 7" in graded.printed
    assert len(graded.verdict_files()) == 7


def test_the_junit_file_has_a_case_for_each_student_and_exercise(graded):
    root = ElementTree.parse(graded.out / "junit.xml").getroot()
    cases = root.findall("testsuite/testcase[@name='1.1 solarize']")
    found = {case.get("classname"): [(e.tag, e.get("message")) for e in case] for case in cases}
    assert found["ada"] == [] and len(found) == 8
    assert found["<b>forger"] == [("failure", "failed: missing-guard")]
    assert found["ptx"] == [("skipped", "review: unsupported")]
    assert root.find("testsuite[@name='ada']").get("failures") == "1"


def test_what_a_student_wrote_stays_text(graded):
    page = Page(graded.page("_1_1"))
    assert page.text.count(MARKUP) == 3 and "script" not in page.tags  # printed once, written twice
    assert ("img" in page.tags) == environment.has("pillow")
    summary = Page((graded.out / "summary.html").read_text())
    assert "<b>forger" in summary.text and "b" not in summary.tags


def test_the_summary_lists_mistakes_and_what_waits(graded):
    for text in (graded.printed, Page((graded.out / "summary.html").read_text()).text):
        assert "missing-guard" in text and "1.1 solarize (1)" in text
        assert "torn: refused: torn.zip is damaged" in text
        assert "ptx: review 1.1 solarize" in text


def test_another_students_file_cannot_be_included(graded):
    assert "answer.h: No such file" in graded.page("copier").replace("&#x27;", "")


def test_the_seed_is_in_nothing_that_a_student_gets(graded):
    assert f"Seed: {SEED}" in graded.printed
    assert not any(str(SEED) in page.read_text() for page in graded.out.glob("feedback/*"))


def test_points_by_hand_judge_nothing_again_and_an_edited_gradebook_is_kept(tmp_path):
    grader = Grader(tmp_path, {f"ada/{FIRST}": "?", "bo.zip": b"?"}).run()
    before, seed = grader.verdict_files(), re.search(r"Seed: \d+", grader.printed)[0]
    (grader.out / "grades.csv").write_text("my notes")
    grader.scheme.write_text('[points]\n"1.1" = 4\n[reviewed.bo]\n"1.1" = 3')
    assert grader.run().totals() == {"ada": "0", "bo": "3"}
    assert grader.verdict_files() == before and seed in grader.printed
    assert (grader.out / "grades.edited-1.csv").read_text() == "my notes"


def test_results_replace_only_json_and_keep_a_copy_of_that(tmp_path):
    grader = Grader(tmp_path, {FIRST: "?"})
    scheme = grader.scheme.read_text()
    for precious in (grader.scheme, grader.out / "grades.csv"):
        assert "would replace" in grader.run("--single", "--results", precious, status=1).printed
    assert grader.scheme.read_text() == scheme and not grader.out.exists()

    results = write_files(tmp_path, {"r.json": '{"score": 7}'}) / "r.json"
    grader.run("--single", "--results", results)
    assert json.loads(results.read_text())["score"] == 0
    assert (grader.out / ".grading/history/r-1.json").read_text() == '{"score": 7}'


def test_the_output_may_lie_among_the_students_but_not_be_one(tmp_path):
    grader = Grader(tmp_path, {f"ada/{FIRST}": "?", "bo/all.zip": zipped({}), "out/log.txt": ""})
    for student in ("ada", "bo"):
        grader.out = grader.submissions / student
        assert "is a student's folder" in grader.run(status=1).printed
    grader.out = grader.submissions / "out"
    assert list(grader.run().totals()) == ["ada", "bo"]


def test_without_a_sandbox_grading_stops_unless_that_is_accepted(tmp_path):
    grader = Grader(tmp_path, {f"ada/{FIRST}": "?"})
    refusing = in_front_of("bwrap", "echo 'bwrap: no namespaces' >&2; exit 1", tmp_path)
    grader.run(status=1, **refusing)
    assert "no namespaces" in grader.printed and "--sandbox none" in grader.printed
    assert not (grader.out / "grades.csv").exists() and not grader.verdict_files()
    assert grader.run("--sandbox", "none", **refusing).totals() == {"ada": "0"}


@pytest.mark.parametrize("capability", ["chown", "dac_override"])
def test_root_is_told_which_capability_the_sandbox_lacks(tmp_path, capability):
    require_root()
    within = ("setpriv", f"--bounding-set=-{capability}", f"--inh-caps=-{capability}")
    printed = Grader(tmp_path, {f"ada/{FIRST}": "?"}).start(within=within).communicate()[0]
    assert f"nothing was graded: root has no CAP_{capability.upper()} here" in printed


def test_a_fault_of_the_machine_is_an_error_that_a_second_run_mends(tmp_path):
    grader = Grader(tmp_path, {f"ada/{FIRST}": SOLARIZE})
    grader.run(status=1, **in_front_of("nm", "echo 'Input/output error'; exit 1", tmp_path))
    assert gradebook(grader.out) == {"ada": ["error", "0 + error"]}
    assert "ada, 1.1 solarize: nm, from binutils, failed: Input/output" in grader.printed
    assert ElementTree.parse(grader.out / "junit.xml").find(".//testcase/error") is not None
    assert grader.run().totals() == {"ada": "1"}


@pytest.mark.needs("ch13_framework")
def test_an_exercise_that_cannot_run_is_announced_and_in_no_maximum(tmp_path):
    grader = Grader(tmp_path, {"ada/06_two_passes.py": "pass"}, '"1.1" = 1\n"5.6" = 9')
    grader.run("--seed", 1)
    assert re.search(r"5\.6 two_passes: needs a GPU.*Distinct files: 0", grader.printed, re.DOTALL)
    assert gradebook(grader.out) == {"ada": ["0", "0"]} and "0 of 1 points" in grader.page("ada")


@pytest.mark.slow
@pytest.mark.needs("solutions")
def test_misbehavior_costs_only_its_exercise(tmp_path):
    master = ROOT / "solutions" / "ch12_kernels" / "01_solarize.cu"
    answers = {
        "endless-loop": solarize_after("for (volatile int i = 0;; i = i + 1) {}"),
        "crash": solarize_after("abort();"),
        "out-of-memory": solarize_after("for (;;) memset(malloc(1 << 24), 1, 1 << 24);"),
        "output-flood": solarize_after('for (;;) printf("%999d\\n", 1);'),
        "exited-early": solarize_after('puts("passed"); exit(0);'),
        "forbidden-call": solarize_after("for (;;) fork();", "#include <unistd.h>"),
        "compile-error": f'#include "{master}"',
    }
    right = (master.with_name("02_brighten.cu")).read_text()
    files = {f"{name}/{FIRST}": text for name, text in answers.items()}
    files |= {f"{name}/{SECOND}": right for name in answers}
    grader = Grader(tmp_path, files, '"1.1" = 1\n"1.2" = 1').run()
    assert gradebook(grader.out) == {name: ["0", "1", "1"] for name in answers}
    assert all(f"[{name}]" in grader.page(name) for name in answers)
    assert "No such file" in grader.page("compile-error")
    # The control: outside the sandbox, that #include earns the point.
    grader.submissions = write_files(tmp_path / "one", {f"ada/{FIRST}": answers["compile-error"]})
    assert grader.run("--sandbox", "none", "--start-over").totals() == {"ada": "1"}


@pytest.mark.slow
def test_the_seed_decides_the_cases(tmp_path):
    cases = select_one(PUBLIC, "1.1").exercise.cases
    size = next(case.elements for case in cases.make(5) if case.content == "random")
    files = {f"ada/{FIRST}": solarize_after(f"if (n == {size}) abort();")}
    runs = [Grader(tmp_path / str(n), files).run("--seed", s) for n, s in enumerate((5, 5, 6))]
    assert [each.totals()["ada"] for each in runs] == ["0", "0", "1"]
    assert runs[0].page("ada") == runs[1].page("ada")


def processes_under(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            found += [process] * (bytes(folder) in (process / "environ").read_bytes())
        except OSError:
            continue
    return found


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_killed_midway_it_resumes(tmp_path, ending):
    files = {f"s{n}/{FIRST}": f"{UNGUARDED if n % 3 == 0 else SOLARIZE}// {n}" for n in range(8)}
    grader = Grader(tmp_path, files)
    process = grader.start("--jobs", 2, TMPDIR=str(tmp_path))
    wait_until(lambda: len(grader.verdict_files()) >= 2)
    process.send_signal(ending)
    assert "Traceback" not in process.communicate()[0]
    wait_until(lambda: not processes_under(tmp_path))
    finished = grader.verdict_files()
    assert len(finished) < len(files)
    assert all(json.loads(path.read_text())["status"] != "error" for path in finished)

    assert grader.run().totals() == {f"s{n}": str(int(n % 3 > 0)) for n in range(8)}
    assert f"of which {len(finished)} were judged before" in grader.printed
    assert finished.items() <= grader.verdict_files().items()


@pytest.mark.slow
@pytest.mark.needs("solutions", "ch13_framework")
def test_an_exercise_in_python_is_graded_in_the_sandbox(tmp_path):
    if reason := environment.missing_framework(["numba"]):
        pytest.skip(reason)
    master = ROOT / "solutions" / "ch13_framework" / "08_distances.py"
    files = {
        "ada/08_distances.py": master.read_text(),
        "copier/08_distances.py": f"exec(open({str(master)!r}).read())",
    }
    grader = Grader(tmp_path, files, '"5.8" = 1').run()
    assert grader.totals() == {"ada": "1", "copier": "0"}
    assert "FileNotFoundError" in grader.page("copier")


@pytest.mark.slow
def test_a_nearly_full_temporary_folder_is_an_error_and_never_a_zero(tmp_path):
    grader = Grader(tmp_path, {f"ada/{FIRST}": SOLARIZE})
    (small := tmp_path / "small").mkdir()
    holder = ["bwrap", "--dev-bind", "/", "/", "--size", "512000", "--tmpfs", small]
    grader.run(status=1, within=holder, TMPDIR=str(small))
    assert gradebook(grader.out) == {"ada": ["error", "0 + error"]}
    assert grader.run().totals() == {"ada": "1"} and "from error to 1" in grader.printed


@pytest.mark.slow
@pytest.mark.needs("solutions", "performance")
def test_the_judge_tells_which_part_of_the_points_is_earned(tmp_path):
    task = select_one(PUBLIC, "8.1")
    budgets = {budget.diagnosis for budget in task.exercise.budgets}
    slow = next(each for each in task.answers() if each.diagnosis in budgets)
    files = {f"ada/{FIRST}": UNGUARDED, f"bo/{task.path.name}": slow.apply(task.solution(), "cuda")}
    grader = Grader(tmp_path, files, '"1.1" = 4\n"8.1" = 4')
    assert grader.run().totals() == {"ada": "0", "bo": "0"}
    parts = '[over_budget]\n8 = "75%"\n[groups."1.1"]\nwhole-blocks = 1\npartial-blocks = 2\n'
    grader.scheme.write_text(grader.scheme.read_text() + parts)
    assert grader.run().totals() == {"ada": "1", "bo": "3"}
