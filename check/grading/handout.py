"""Chooses the files of the student's copy, and writes them to a zip."""

import os
import shlex
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from check import ROOT, WorkbookError
from check.course import catalog, editions, stubs, work, zips
from check.course.catalog import Course
from check.course.hidden import without_hidden
from check.course.source import read_source
from check.course.task import Task
from check.declare import Chapter
from check.locking import set_aside, write_whole

TEMPLATES = Path(__file__).with_name("templates")

# Files are chosen by name and kind, not by leaving some out: an instructor's own copy also holds
# submissions, grades and a scheme with the seed.
_FILES = (
    *("README.md", "LICENSE", "CMakeLists.txt", "CMakePresets.json", "Makefile", "workbook"),
    *("pyproject.toml", "conftest.py", ".gitignore", ".gitattributes"),
    *(".clang-format", ".clang-tidy", ".clangd"),
)
_PARTS = (
    *("check", "cmake", "common", "data", "docs", "setup", "simulator"),
    *(".devcontainer", ".vscode"),
)
_CHAPTER_SUFFIXES = (".c", ".cpp", ".cu", ".cuh", ".h", ".py", ".md", ".txt", ".npy", ".json")
_NOT_SOURCE_SUFFIXES = (".zip", ".toml", ".answers", ".o", ".out", ".pyc", ".orig", ".bak")
_NOT_SOURCE_FOLDERS = ("build", "__pycache__", "CMakeFiles", "exercises", "solutions")


def chapters_named(course: Course, words: Sequence[str]) -> list[Chapter]:
    """By number or by folder. No words means all."""
    chapters = course.chapters()
    by_word = {word: each for each in chapters for word in (str(each.number), each.name)}
    wanted = [part.rstrip("/") for word in words for part in word.split(",") if part]
    if unknown := [word for word in wanted if word not in by_word]:
        known = ", ".join(f"{each.number} {each.name}" for each in chapters)
        raise WorkbookError(f"there is no chapter {unknown[0]}; the chapters are {known}")
    numbers = {by_word[word].number for word in wanted}
    return [each for each in chapters if each.number in numbers or not wanted]


def student_files(chapters: Sequence[Chapter], keep_hidden: bool = False) -> dict[str, bytes]:
    """By path from the root. Each exercise is its stub, whatever has been done to it here."""
    files = {name: path.read_bytes() for name, path in _tool_paths().items()}
    for chapter in chapters:
        files |= _chapter_files(chapter, keep_hidden)
    return files


def refuse_stale_stubs(course: Course, chapters: Sequence[Chapter]) -> None:
    tasks = (task for chapter in chapters for task in _tasks(chapter) if task.master.exists())
    if stale := list(filter(stubs.is_stale, tasks)):
        root = stale[0].root
        named = shlex.quote(str(root) if root in course.private else "")
        raise WorkbookError(
            f"the stub or the hints of {', '.join(task.exercise.id for task in stale)} are older "
            "than the master, so nothing was written: run ./workbook stubs"
            + (f" --course {named}" if course.private else "")
        )


def hidden_passages(chapter: Chapter) -> int:
    paths = _declarations(chapter).values()
    return sum(without_hidden(read_source(path), str(path))[1] for path in paths)


def try_as_a_student(chapter: Chapter) -> None:
    """Refuses a chapter that leans on a hidden passage, or on a file that is not handed out."""
    with tempfile.TemporaryDirectory(prefix="workbook-") as name:
        root = Path(name).resolve()
        for relative, content in _chapter_files(chapter, keep_hidden=False).items():
            write_whole(root / relative, content)
        try:
            with catalog.imports_forgotten(chapter.name):
                catalog.try_out(shown := catalog.load(root / chapter.name))
        except WorkbookError as error:
            raise WorkbookError(
                f"as students would get it, with no hidden passages and with data only from its "
                f"data/ folder, {chapter.name} does not work:\n{str(error).replace(f'{root}/', '')}"
            ) from None
    if gone := {each.id for each in chapter.exercises} - {each.id for each in shown.exercises}:
        raise WorkbookError(
            f"a hidden passage holds the exercise {min(gone)}, whose stub would still be handed "
            "out: to keep it back, give it a chapter that --chapters leaves out"
        )


def manifest(course: Course, files: Mapping[str, bytes]) -> bytes:
    """Dated by the course's newest file, so that the same course makes the same zip."""
    places = [_tool_paths(), *map(_chapter_paths, course.chapters())]
    newest = max(path.stat().st_mtime for paths in places for path in paths.values())
    return editions.manifest_of(files, int(min(newest, time.time()))).encode()


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    """A handout and an autograder are told apart by where their launchers lie."""
    launcher = next(name for name in files if name.partition("/")[2] == "workbook")
    content = zips.zipped(files, zips.COURSE)
    if zips.require_replaceable(path, zips.COURSE, holding=launcher):
        print(set_aside(path, str(path)))
    write_whole(path, content)


def _tool_paths() -> dict[str, Path]:
    paths = [ROOT / name for name in _FILES if (ROOT / name).is_file()]
    paths += (path for part in _PARTS for path in _sources(ROOT / part))
    return {path.relative_to(ROOT).as_posix(): path for path in paths}


def _chapter_paths(chapter: Chapter) -> dict[str, Path]:
    paths = [path for path in _sources(chapter.folder) if _belongs_in(chapter, path)]
    for task in _tasks(chapter):
        generated = (task.pristine, task.hints_path, work.earlier_path(task.pristine))
        paths += filter(Path.is_file, generated)
    return {path.relative_to(chapter.folder.parent).as_posix(): path for path in paths}


def _chapter_files(chapter: Chapter, keep_hidden: bool) -> dict[str, bytes]:
    files = {name: path.read_bytes() for name, path in _chapter_paths(chapter).items()}
    for name, path in () if keep_hidden else _declarations(chapter).items():
        shown, passages = without_hidden(read_source(path), str(path))
        files[name] = shown.encode() if passages else files[name]
    for task in _tasks(chapter):
        for path, content in work.as_files(task.pristine, task.stub()).items():
            files[path.relative_to(task.root).as_posix()] = content
    return files


def _declarations(chapter: Chapter) -> dict[str, Path]:
    """The files that may hold hidden passages."""
    paths = _chapter_paths(chapter).items()
    return {
        name: path for name, path in paths if path.suffix == ".py" and not work.is_pristine(name)
    }


def _tasks(chapter: Chapter) -> list[Task]:
    return [Task(exercise, chapter.folder) for exercise in chapter.exercises]


def _sources(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        if Path(parent) != folder and any(Path(parent).glob("*/verify.py")):
            folders.clear()  # a private course that was made in here
            continue
        folders[:] = [
            name for name in folders if name[0] != "." and name not in _NOT_SOURCE_FOLDERS
        ]
        for path in (Path(parent, name) for name in names):
            is_scrap = path.name.startswith((".", "#")) or path.name.endswith("~")
            if not (is_scrap or path.is_symlink() or path.suffix in _NOT_SOURCE_SUFFIXES):
                yield path


def _belongs_in(chapter: Chapter, path: Path) -> bool:
    """Leaves out the programs that were built there, and the pictures that they wrote."""
    is_material = path.parent.name == "figures" or chapter.folder / "data" in path.parents
    return is_material or path.suffix in _CHAPTER_SUFFIXES or path.name == "Makefile"
