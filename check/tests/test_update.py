"""update, from a handout and from a clone's upstream: what it brings, and what it keeps."""

import itertools
import os
import signal
import subprocess
import sys
import zipfile

import pytest

from check import ROOT, WorkbookError
from check.commands import main
from check.course import editions, zips
from check.student.updating import handout
from check.tests.classes import FIRST, SECOND, require, unpacked, write_files, zipped
from check.tests.copies import SOLARIZE, copy_of, shell

RELEASE = "1c26896"
ONE, TWO, PROGRAM = (f"a/exercises/{name}" for name in ("01_one.cu", "02_two.cu", "03_three"))


def exercise(path, stub):
    folder, _, name = path.rpartition("/")
    return {path: stub, f"{folder}/.course/{name}": stub}


def program(**files):
    joined = "".join(f"// FILE: {name}.cu\n{text}" for name, text in sorted(files.items()))
    own = {f"{PROGRAM}/{name}.cu": text for name, text in files.items()}
    return {"a/exercises/.course/03_three.program": joined, **own}


WEEK_1 = {
    **{"workbook": "#!1\n", "check/old/gone.py": "1\n", "check/tool.py": "1\n"},
    **{"a/verify.py": "1\n", "a/README.md": "1\n", "a/demo.cu": "1\n"},
    **exercise(ONE, "// 1.1 One\n// Add 1.\n"),
    **exercise(TWO, "// 1.2 Two\n// Add 2.\n"),
    **program(main="// 1.3 Three\n", old="int old;\n"),
}
WEEK_2 = {
    **{"workbook": "#!2\n", "check/tool.py": "2\n"},
    **{"a/verify.py": "2\n", "a/README.md": "2\n", "a/demo.cu": "1\n", "b/verify.py": "2\n"},
    **exercise(ONE, "// 1.1 One\n// Add 10.\n"),
    **exercise(TWO, "// 1.2 Two\n// Add 20.\n"),
    **exercise("b/exercises/01_new.py", "# 2.1 New\n"),
    **program(main="// 1.3 Three!\n", new="int new;\n"),
}
WORK = {ONE: "my answer\n", "a/README.md": "my notes\n", "a/demo.cu": "mine\n", "a/own.cu": "x\n"}


def with_manifest(files, made):
    encoded = {name: text.encode() for name, text in files.items()}
    return encoded | {editions.MANIFEST: editions.manifest_of(encoded, made).encode()}


def handed_out(folder, files, made):
    named = {f"cuda-workbook/{name}": text for name, text in with_manifest(files, made).items()}
    return write_files(folder, {f"{made}.zip": zipped(named)}) / f"{made}.zip"


def held(root):
    paths = (path.relative_to(root) for path in root.rglob("*") if path.is_file())
    own = {".git", ".workbook", "build", "__pycache__", editions.MANIFEST}
    return {
        str(p): (root / p).read_bytes().decode("latin-1") for p in paths if own.isdisjoint(p.parts)
    }


@pytest.fixture
def root(tmp_path):
    return write_files(tmp_path / "Zoë's copy", with_manifest(WEEK_1, 1))


@pytest.fixture
def update(capfd, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(root, *arguments, status=0):
        capfd.readouterr()
        assert main(["update", "--into", str(root), *map(str, arguments)]) == status
        return "".join(capfd.readouterr())

    return run


@pytest.mark.parametrize("as_folder", [False, True])
def test_it_brings_what_is_new_and_keeps_what_is_edited(root, update, tmp_path, as_folder):
    week_2 = handed_out(tmp_path, WEEK_2, 2)
    if as_folder:
        zipfile.ZipFile(week_2).extractall(week_2 := tmp_path / "week 2")
    said = update(write_files(root, WORK), week_2)
    assert held(root) == WEEK_2 | WORK
    assert not (root / "check/old").exists() and os.access(root / "workbook", os.X_OK)
    assert (root / ".workbook/incoming/a/README.md").read_text() == "2\n"
    assert [line.strip() for line in said.splitlines()[:-1]] == [
        "New chapter: b",
        f"changed   1.2 {TWO}",
        f"changed   1.3 {PROGRAM}",
        "new       2.1 b/exercises/01_new.py",
        f"changed   1.1 {ONE}: your work is kept. The task changed so:",
        *("-// Add 1.", "+// Add 10."),
        "Kept your a/README.md; the new one is .workbook/incoming/a/README.md",
        "The checks of a changed; ./workbook judges them again.",
    ]
    assert update(root, week_2) == "Already up to date.\n"


def test_how_a_file_was_saved_is_no_edit_but_a_copy_is_kept(root, update, tmp_path):
    saved = WEEK_1[TWO].replace("\n", "  \r\n").encode("utf-16")
    update(write_files(root, {TWO: saved, "a/README.md": "1\r\n"}), handed_out(tmp_path, WEEK_2, 2))
    assert held(root) == WEEK_2
    assert (root / ".workbook/backups/a/02_two.1.cu").read_bytes() == saved


def test_a_stub_from_before_the_students_own_copy_is_untouched(root, update, tmp_path):
    write_files(root, {TWO: "// week 0\n"})
    earlier = editions.encode_earlier_stubs([editions.stub_fingerprint("// week 0\n")]).decode()
    week_2 = WEEK_2 | {"a/exercises/.course/02_two.earlier": earlier}
    update(root, handed_out(tmp_path, week_2, 2))
    assert held(root) == week_2


def test_an_edited_program_gets_no_file_of_the_new_stub(root, update, tmp_path):
    (root / PROGRAM / "main.cu").rename(root / PROGRAM / "mine.cu")
    update(root, handed_out(tmp_path, WEEK_2, 2))
    assert sorted(path.name for path in (root / PROGRAM).iterdir()) == ["mine.cu", "old.cu"]


def test_only_what_a_handed_out_chapter_lacks_is_withdrawn(root, update, tmp_path):
    write_files(root, WORK)
    update(root, handed_out(tmp_path, {"b/verify.py": "2\n"}, 2))
    assert held(root) == WEEK_1 | WORK | {"b/verify.py": "2\n"}
    said = update(root, handed_out(tmp_path, {"a/verify.py": "3\n"}, 3))
    assert {name for name in held(root) if name.startswith("a/")} == {"a/verify.py", *WORK}
    assert f"withdrawn 1.1 {ONE}: your work is kept" in said


def test_an_older_handout_only_adds(root, update, tmp_path):
    update(root, handed_out(tmp_path, WEEK_2, 2))
    older = handed_out(tmp_path, WEEK_1 | {"c/verify.py": "1\n"}, 1)
    assert "older than yours" in update(root, older)
    assert held(root) == WEEK_2 | {"c/verify.py": "1\n"}
    update(root, older, "--older")
    assert held(root).items() > WEEK_1.items()


def test_the_checker_is_updated_whole_or_not_at_all(root, update, tmp_path):
    work = WORK | {"check/tool.py": "mine\n"}
    week_2 = handed_out(tmp_path, WEEK_2, 2)
    assert "check/tool.py" in update(write_files(root, work), week_2, status=1)
    assert held(root) == WEEK_1 | work
    update(root, week_2, "--set-aside")
    assert held(root) == WEEK_2 | {name: WORK[name] for name in (ONE, "a/own.cu")}
    assert (root / ".workbook/backups/check/tool.1.py").read_text() == "mine\n"


def test_exercises_that_are_linked_to_another_place_stay_linked(root, update, tmp_path):
    (root / TWO).rename(tmp_path / "on the drive.cu")
    (root / TWO).symlink_to(tmp_path / "on the drive.cu")
    update(root, handed_out(tmp_path, WEEK_2, 2))
    assert (root / TWO).is_symlink() and held(root) == WEEK_2


def test_while_linked_exercises_are_away_nothing_takes_their_place(root, update, tmp_path):
    folder, drive = (root / TWO).parent, tmp_path / "drive"
    folder.rename(tmp_path / "away")
    folder.symlink_to(drive)
    said = update(root, handed_out(tmp_path, WEEK_2, 2), status=1)
    assert "nothing was updated" in said and "which is missing" in said and not drive.exists()


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"<html>Please log in</html>", "download it again"),
        (zipped(with_manifest(WEEK_2, 2))[:-200], "download it again"),
        (zips.zipped({ONE: b"answer"}, zips.ANSWERS), "no handout"),
        (zipped({editions.MANIFEST: "[]"}), "is damaged"),
        (zipped({editions.MANIFEST: '{"version": 2}'}), "later release"),
        (zipped({editions.MANIFEST: with_manifest(WEEK_2, 2)[editions.MANIFEST]}), "lacks a/"),
        (zipped(with_manifest({"../beside.txt": "x"}, 2)), "no place for"),
        (zipped(with_manifest({".git/config": "x"}, 2)), "no place for"),
    ],
    ids=itertools.count(),
)
def test_what_is_no_sound_handout_changes_nothing(root, update, tmp_path, content, complaint):
    (tmp_path / "bad.zip").write_bytes(content)
    assert complaint in update(root, tmp_path / "bad.zip", status=1)
    assert held(root) == WEEK_1


def test_a_worked_in_folder_is_no_handout(root):
    with pytest.raises(WorkbookError, match="has been edited"):
        handout.edition(root, write_files(root, WORK))


def test_a_folder_from_init_follows_the_installed_package(tmp_path, update, monkeypatch):
    root = write_files(tmp_path / "init", with_manifest(WEEK_1, editions.UNDATED) | WORK)
    monkeypatch.setenv("WORKBOOK_INSTALLED", str(write_files(tmp_path / "package", WEEK_2)))
    update(root)
    assert held(root) == WEEK_2 | WORK


def git(folder, *arguments):
    identity = ("-c", "user.name=Test", "-c", "user.email=test@localhost")
    return subprocess.check_output(["git", *identity, *arguments], cwd=folder, text=True)


def commit(folder, files):
    git(folder, "rm", "-rq", "--ignore-unmatch", ".")
    write_files(folder, files | {".gitignore": ".workbook\n"})
    (folder / "workbook").chmod(0o755)
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "A week")


@pytest.fixture
def clone(tmp_path):
    """A clone of week 1, whose upstream is at week 2."""
    require("git")
    git(tmp_path, "init", "-q", "course")
    commit(tmp_path / "course", WEEK_1)
    git(tmp_path, "clone", "-q", "course", "my clone")
    commit(tmp_path / "course", WEEK_2)
    return write_files(tmp_path / "my clone", WORK)


def assert_is_at_week_2(clone, work=WORK):
    assert held(clone) == WEEK_2 | work | {".gitignore": ".workbook\n"}
    git(
        clone,
        "merge-base",
        "--is-ancestor",
        git(clone.parent / "course", "rev-parse", "@").strip(),
        "@",
    )
    changed = {line[3:] for line in git(clone, "status", "--porcelain").splitlines()}
    assert changed <= set(work)


@pytest.mark.parametrize("habit", ["saves", "stages", "commits", "forks"])
def test_a_clone_follows_its_upstream_where_git_pull_would_stop(clone, update, habit):
    if habit != "saves":
        git(clone, "add", "-A")
    if habit in ("commits", "forks"):
        git(clone, "commit", "-qm", "My work")
    if habit == "forks":
        git(clone, "remote", "rename", "origin", "upstream")
        git(clone, "branch", "--unset-upstream")
    assert f"changed   1.1 {ONE}: your work is kept" in update(clone)
    assert_is_at_week_2(clone)
    assert habit == "saves" or git(clone, "show", f":{ONE}") == WORK[ONE]
    assert update(clone) == "Already up to date.\n"


def test_what_a_student_deleted_from_a_clone_stays_deleted(clone, update):
    (clone / "a/README.md").unlink()
    update(clone)
    assert " D a/README.md" in git(clone, "status", "--porcelain")


def test_without_an_upstream_it_says_what_to_do(root, clone, update):
    assert "name the handout" in update(root, status=1)
    git(clone, "remote", "set-url", "origin", str(clone / "nowhere"))
    assert "nothing was changed" in update(clone, status=1)
    git(clone, "remote", "remove", "origin")
    assert "git remote add upstream" in update(clone, status=1)


# Runs ./workbook, and kills it just before the Nth thing that it does to a file or starts.
KILLED_AT = """
import os, sys
sys.path.insert(0, sys.argv.pop(1))
import charset_normalizer, check.commands.update
left = int(sys.argv.pop(1))
def count(event, arguments):
    global left
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if writes or event in ("os.rename", "os.remove", "os.rmdir", "os.chmod", "subprocess.Popen"):
        left -= 1
        if left == 0:
            os.kill(os.getpid(), 9)
sys.addaudithook(count)
sys.exit(check.commands.main(sys.argv[1:]))
"""


def killed_at(moment, tool, *arguments):
    command = [sys.executable, "-c", KILLED_AT, tool, str(moment), "update", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["handout", "upstream"])
def test_killed_at_any_moment_and_run_again_it_loses_nothing(root, clone, update, tmp_path, source):
    start = write_files(root, WORK) if source == "handout" else clone
    given = [handed_out(tmp_path, WEEK_2, 2)] if source == "handout" else []
    for moment in itertools.count(1):
        copy = tmp_path / f"killed at {moment}"
        subprocess.run(["cp", "-a", start, copy], check=True)
        first = killed_at(moment, ROOT, *given, "--into", copy)
        if first.returncode != -signal.SIGKILL:
            break
        assert held(copy).items() > WORK.items()
        late = {TWO: "written between the two runs\n"}
        said = first.stdout + update(write_files(copy, late), *given)
        assert "The task changed so" in said
        if source == "handout":
            assert held(copy) == WEEK_2 | WORK | late
        else:
            assert_is_at_week_2(copy, WORK | late)
    assert first.returncode == 0 and moment > 40


@pytest.mark.slow
@pytest.mark.needs("ch12_kernels", "solutions")
def test_a_student_of_the_first_release_is_brought_up_to_this_one(tmp_path, workbook):
    """Their copy has no update command, and is killed with half of check/ replaced."""
    require("git")
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy of the workbook has no history to take release 1.0 from")
    (release := tmp_path / "release").mkdir()
    subprocess.run(["tar", "-x"], cwd=release, input=archive.stdout, check=True)
    for source, name in ((release, "1.zip"), (copy_of(tmp_path), "2.zip")):
        assert workbook("handout", tmp_path / name, root=source).returncode == 0
    old, new = (unpacked(tmp_path / f"{n}.zip", tmp_path / n) / "cuda-workbook" for n in "12")
    write_files(old, {FIRST: SOLARIZE})
    assert "passed" in shell(old, "./workbook check 1.1")
    first_stub = (old / SECOND).read_text()

    # Each file is first written to the journal, so the update is half done soon after this.
    moment = 2 * len(held(new).items() - held(old).items())
    assert killed_at(moment, new, tmp_path / "2.zip", "--into", old).returncode == -signal.SIGKILL
    said = shell(old, "./workbook check 1.1")
    assert "finishing an update" in said and "passed" in said
    assert held(old) == held(new) | {FIRST: SOLARIZE}
    assert shell(old, "./workbook update ../../2.zip").strip() == "Already up to date."
    assert "h[0]=255" in shell(old, "make kernel_min && ./kernel_min")

    write_files(old, {SECOND: first_stub})
    assert shell(old, "./workbook check 1.2", status=1).startswith("todo")
