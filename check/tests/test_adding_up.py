"""New submissions join the class that --out holds, and nothing that was there is lost."""

import contextlib
import itertools
import json
import random
import shutil
from pathlib import Path

import pytest

from check import ROOT, WorkbookError
from check.grading.marks import sheets
from check.grading.store import Job, Store
from check.tests.classes import gradebook, write_files
from check.tests.played import ONE, POINTS, TWO, PlayedClass
from check.tests.test_submissions import unstated

pytestmark = pytest.mark.needs("ch12_kernels")

WEEK = {f"ada/{ONE}": "right", f"ada/{TWO}": "wrong", f"bo/{ONE}": "right b"}


@pytest.fixture
def course(tmp_path):
    played = PlayedClass(tmp_path)
    assert played.grade("week", WEEK, POINTS) == {"ada": ["4", "0", "4"], "bo": ["4", "0", "4"]}
    assert played.summary.changes is None
    return played


def test_late_work_replaces_its_own_files_and_the_scheme_stays(course):
    seed = course.store.plan().scheme.seed
    grades = course.grade("late", {f"ada/{TWO}": "right", f"cy/{TWO}": "right"})
    assert grades == {"ada": ["4", "6", "10"], "bo": ["4", "0", "4"], "cy": ["0", "6", "6"]}
    assert course.summary.changes == [
        "ada: 1.2 brighten from 0 to 6, total from 4 to 10",
        "cy: new in the class, with 6",
    ]
    assert len(list(course.out.glob("feedback/*"))) == 3 and course.store.plan().scheme.seed == seed
    assert b'"ada",4,0,4' in (course.out / ".grading/history/grades-1.csv").read_bytes()
    assert course.grade() == grades and course.summary.changes == []


RESULTS = ("feedback/ada.html", "grades.csv", "junit.xml", "summary.html")


@pytest.mark.parametrize("name", RESULTS)
def test_an_edited_result_is_set_aside_once(course, name):
    path = course.out / name
    path.write_bytes(edited := path.read_bytes() + b"See me.")
    kept = path.with_stem(f"{path.stem}.edited-1")

    course.grade("late", {f"ada/{TWO}": "right"})
    assert f"is now {kept.name}" in (course.out / "summary.html").read_text()
    course.grade()

    assert list(course.out.rglob("*edited*")) == [kept] and kept.read_bytes() == edited
    assert b"See me." not in path.read_bytes() and "edited" not in course.said


def test_of_the_pages_that_are_not_due_only_gradings_own_are_removed(course):
    own = {"feedback/index.html": "mine", "feedback/sent.html": course.page("bo")}
    write_files(course.out, own | {"similar.html": "mine"})

    course.grade(None, None, None, None, "--remove", "bo")

    assert {path.stem for path in course.out.glob("feedback/*")} == {"ada", "index", "sent"}
    assert (course.out / "similar.html").read_text() == "mine"


def test_results_that_release_1_wrote_are_copied_before_they_are_replaced(course):
    (course.out / ".grading/written.txt").unlink()
    edited = {name: (course.out / name).read_bytes() + b"See me." for name in RESULTS}
    write_files(course.out, edited | {"feedback/index.html": "mine"})

    course.grade(None, None, None, None, "--remove", "bo")

    copies = course.out / ".grading/history/results"
    assert ".grading/history/results" in course.said
    assert (course.out / "grades.edited-1.csv").read_bytes() == edited.pop("grades.csv")
    assert {name: (copies / name).read_bytes() for name in edited} == edited
    assert {path.stem for path in course.out.glob("feedback/*")} == {"ada", "index"}


def test_the_first_submissions_again_do_not_undo_the_late_work(course):
    grades = course.grade("late", {f"ada/{TWO}": "right"})
    assert course.grade("week") == grades and f"the newer {TWO} from late stays" in course.said
    assert course.grade("week", {f"ada/{ONE}": "wrong"})["ada"] == ["0", "6", "6"]
    assert course.grade("back", {f"ada/{TWO}": "wrong"})["ada"] == ["0", "0", "0"]


def test_nor_do_they_once_the_terms_folder_has_moved(course):
    grades = course.grade("late", {f"ada/{TWO}": "right"})
    moved = PlayedClass(course.folder / "moved")
    moved.folder.mkdir()
    for name in ("week", "late", "out"):
        (course.folder / name).rename(moved.folder / name)

    assert moved.grade("week") == grades and f"the newer {TWO} from late stays" in moved.said


def test_a_namesake_of_submissions_that_are_still_there_is_new(course):
    course.grade("late", {f"ada/{TWO}": "right"})
    assert course.grade("back/week", {f"ada/{TWO}": "wrong"})["ada"] == ["4", "0", "4"]


def test_neither_a_stub_nor_a_damaged_zip_replaces_an_answer(course):
    stub = (ROOT / "ch12_kernels/exercises/.course" / ONE).read_text()
    grades = course.grade("late", {f"ada/{ONE}": stub, f"ada/{TWO}": "right", "bo.zip": "torn"})
    assert grades == {"ada": ["4", "6", "10"], "bo": ["4", "review", "4 + review"]}
    assert "is the stub, so the earlier answer stays" in course.said


def test_a_new_scheme_finds_the_files_that_the_old_one_left_out(tmp_path):
    played = PlayedClass(tmp_path)
    played.grade("week", {f"ada/{ONE}": "right", f"ada/{TWO}": "right"}, "[points]\n1.1 = 1")
    assert played.grade(scheme=POINTS) == {"ada": ["4", "6", "10"]}
    write_files(tmp_path, {"hw.toml": "[points]\n1.1 = 9"})
    assert played.grade()["ada"][-1] == "10" and "hw.toml has changed" in played.said


@pytest.mark.parametrize("settling", ["--confirm", "a new mark"])
def test_a_hand_mark_counts_and_is_flagged_once_its_file_has_changed(course, settling):
    marked = f'{POINTS}[reviewed.ada]\n"1.2" = 3\n[reviewed.bo]\n"1.2" = 1'
    assert course.grade(scheme=marked)["ada"] == ["4", "3", "7"] and "hand" not in course.said
    course.grade("late", {f"ada/{TWO}": "right", f"bo/{ONE}": "right again"})
    assert course.grade()["ada"] == ["4", "3", "7"]
    assert course.said.count("hand mark") == 1 and "ada: the hand mark for 1.2" in course.said
    assert "hand mark for" not in course.page("ada")
    if settling == "--confirm":
        course.grade(None, None, None, None, "--confirm")
    else:
        course.grade(scheme=marked.replace("= 3", "= 5"))
    course.grade()
    assert "hand mark" not in course.said


def test_a_mistaken_scheme_leaves_the_class_as_it_was(course):
    before = (course.out / ".grading/class.jsonl").read_bytes()
    with pytest.raises(
        WorkbookError, match="names adda, who is not in the class; did you mean ada"
    ):
        course.grade("late", {f"ada/{ONE}": "wrong"}, f'{POINTS}[reviewed.adda]\n"1.1" = 1')
    assert (course.out / ".grading/class.jsonl").read_bytes() == before


def test_a_student_is_known_again_by_id_or_by_the_same_name_but_not_by_a_like_one(tmp_path):
    played = PlayedClass(tmp_path)
    files = {
        f"{name}_9{n}_{ONE}": "right" for n, name in enumerate(("kingada_1", "liwei_2", "bo_3"))
    }
    played.grade("week", files, POINTS)
    late = {f"lovelaceada_1_99_{TWO}": "right", f"Wei Li/{TWO}": "right", f"Bo/{TWO}": "right"}
    totals = {name: cells[-1] for name, cells in played.grade("late", late).items()}
    assert totals == {"kingada (1)": "10", "liwei (2)": "4", "Wei Li": "6", "bo (3)": "10"}
    assert "Bo is taken to be the same student as bo (3)" in played.said


def test_naming_the_encoding_renames_a_student_and_adds_none(tmp_path):
    played = PlayedClass(tmp_path)
    files = unstated("김민준".encode("cp949"), b"bo")
    write_files(tmp_path, files)
    assert "#김민준#" not in played.grade("all.zip", None, POINTS)
    assert list(played.grade("all.zip", None, None, None, "--encoding", "cp949")) == [
        "#bo#",
        "#김민준#",
    ]
    assert list(played.grade("all.zip")) == ["#bo#", "#김민준#"]


def test_whatever_the_order_each_student_has_the_last_file_that_they_sent(tmp_path):
    played, generator, latest, sent = PlayedClass(tmp_path), random.Random(3), {}, []
    for number in range(12):
        if sent and generator.random() < 0.3:
            grades = played.grade(generator.choice(sent))
        else:
            paths = generator.sample([f"{s}/{name}" for s in "abc" for name in (ONE, TWO)], 2)
            files = {path: f"{generator.choice(['right', 'wrong'])} {number}" for path in paths}
            sent.append(f"batch {number}")
            latest |= files
            grades = played.grade(sent[-1], files, POINTS)
        for student, cells in grades.items():
            right = [latest.get(f"{student}/{name}", "").startswith("right") for name in (ONE, TWO)]
            assert cells[:2] == [str(4 * right[0]), str(6 * right[1])]
        assert set(grades) == {path[0] for path in latest}


def test_a_damaged_copy_of_an_answer_is_not_judged(course):
    digest = next(course.store.students()).files["1.1"].digest
    course.store.source_path(digest).write_text("")
    with pytest.raises(WorkbookError, match="is damaged"):
        course.store.source(digest)
    assert course.grade("week")["ada"][0] == "4"


def version_1(folder, diagnosis):
    """A class as release 1.0 stored it, with a late student who has a hand mark."""
    played = PlayedClass(folder)
    played.grade(
        "week", {f"ada_7_70_{ONE}": "wrong", f"ada_7_71_{TWO}": "right"}, "[points]\n1.1 = 4"
    )
    digest = next(played.store.students()).files["1.1"].digest
    scheme = {"points": {"1.1": 4.0}, "seed": played.store.plan().scheme.seed, "reviewed": {}}
    student = {"name": "ada (7)", "files": {"1.1": [digest, ONE]}, "settled": {}}
    lines = [
        {"scheme": scheme, "secrets": [str(folder / "week")], "notes": []},
        {**student, "notes": ["Canvas marked it late"]},
    ]
    ruling = {"status": "failed", "diagnosis": diagnosis, "lines": [], "line": None, "seconds": 0}
    verdict = played.store.verdicts().picture(Job("1.1", digest)).with_suffix(".json")
    verdict.write_text(json.dumps({"version": 1, **ruling}))
    text = "".join(json.dumps({"version": 1, **line}) + "\n" for line in lines)
    (played.out / ".grading/class.jsonl").write_text(text)
    return played


@pytest.mark.parametrize(("diagnosis", "points"), [("stale-state", None), ("border", 0)])
def test_a_zero_that_version_1_may_have_got_from_a_full_disk_is_no_mark(
    tmp_path, diagnosis, points
):
    played = version_1(tmp_path, diagnosis)
    (sheet,) = sheets(Store(played.out, played.course))
    assert sheet.marks[0].points == points and sheet.marks[0].is_late


def test_what_version_1_did_not_take_is_no_zero_under_a_wider_scheme(tmp_path):
    played = version_1(tmp_path, "border")
    assert played.grade(scheme=POINTS) == {"ada (7)": ["0", "review", "0 + review"]}
    assert played.grade("late", {f"ada_7_80_{ONE}": "right"})["ada (7)"][:2] == ["4", "review"]
    assert played.grade("week") == {"ada (7)": ["4", "6", "10"]}


def test_starting_over_keeps_a_copy_that_can_be_graded_on(course, workbook):
    late = write_files(course.folder / "late", {"cy/notes.txt": ""})
    options = ("--start-over", "--sandbox", "none", "--scheme", course.folder / "hw.toml")
    run = workbook("grade", late, "--out", course.out, *options)
    assert "earlier-1" in run.stdout and "ada: no longer in the class, and had 4" in run.stdout
    assert list(gradebook(course.out)) == ["cy"]
    (course.out / "earlier-1/grades.csv").unlink()
    assert workbook("grade", "--out", course.out / "earlier-1", "--merge").returncode == 0
    assert gradebook(course.out / "earlier-1")["ada"] == ["4", "0", "4"]


def test_stopped_at_any_write_a_run_ends_the_same_when_it_is_repeated(course, monkeypatch):
    late = {f"ada/{TWO}": "right", f"cy/{ONE}": "right c"}
    shutil.copytree(course.out, course.folder / "before")
    grades, changes = course.grade("late", late), course.summary.changes
    replace = Path.replace
    for last in itertools.count(1):
        shutil.rmtree(course.out)
        shutil.copytree(course.folder / "before", course.out)
        count = itertools.count(1)

        def stopping(path, target, count=count, last=last):
            if next(count) == last:
                raise KeyboardInterrupt
            return replace(path, target)

        with monkeypatch.context() as patch, contextlib.suppress(KeyboardInterrupt):
            patch.setattr(Path, "replace", stopping)
            course.grade("late")
            break
        assert (course.grade("late"), course.summary.changes) == (grades, changes)
        assert not list(course.out.glob("*edited*"))
    assert last > 10
