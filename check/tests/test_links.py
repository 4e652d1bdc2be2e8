"""Work that is kept elsewhere through a symbolic link, which may at times lead nowhere."""

import zipfile

import pytest

from check.machine import health
from check.tests.classes import FIRST, SECOND, write_files
from check.tests.copies import CHAPTER, SOLARIZE, FirstChapter


@pytest.fixture
def course(tmp_path):
    course = FirstChapter(tmp_path)
    write_files(course.root, {FIRST: SOLARIZE, SECOND: "// begun\n", ".workbook/note": ""})
    (tmp_path / "synced").mkdir()
    return course


def linked(course, name):
    """Moves it to the synced folder, and returns its place there."""
    link = course.root / name
    link.symlink_to(link.rename(course.root.parent / "synced" / link.name))
    return link.readlink()


@pytest.mark.parametrize("name", [FIRST, f"{CHAPTER}/exercises", ".workbook"])
def test_a_link_that_leads_nowhere_is_named_and_left_alone(course, tmp_path, name):
    target = linked(course, name)
    target.parent.rename(tmp_path / "away")
    commands = [("check", "1.1"), ("reset", "1.1"), ("submit", "a.zip")]

    for command in commands:
        run = course.run(*command)
        assert run.returncode == 1 and f"{target}, which is missing" in run.stdout + run.stderr

    assert (course.root / name).is_symlink() and not target.parent.exists()


def test_a_linked_answer_is_run_packed_and_reset(course, tmp_path):
    target = linked(course, FIRST)
    assert course.run("run", FIRST).returncode == 0

    course.run("submit", "a.zip", "1.2")
    packed = linked(course, "a.zip")
    course.run("submit", "a.zip", "1.1")
    with zipfile.ZipFile(packed) as archive:
        assert archive.namelist() == [FIRST]

    assert "no longer a link" in course.run("reset", "1.1").stdout
    assert target.read_text() == SOLARIZE


def test_the_doctor_names_a_linked_chapter(course, monkeypatch):
    monkeypatch.setattr(health, "ROOT", course.root)
    assert not list(health._drive())
    linked(course, CHAPTER)
    assert [CHAPTER in each.detail for each in health._drive()] == [True]
