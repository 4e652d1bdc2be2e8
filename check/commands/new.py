"""Start a private course: a folder of your own, with one working chapter to copy from.

Give it to any command as --course DIR, or name it in WORKBOOK_COURSE. docs/own-course.md has the
steps from here to a graded exercise.
"""

import argparse
import contextlib
import shlex
from pathlib import Path

from check import ROOT, WorkbookError
from check.course import catalog, stubs
from check.locking import write_whole

_STARTER = ROOT / "check" / "course" / "starter"
_FILES = {
    "solutions/example/01_darken.cu": "01_darken.cu",
    "solutions/example/02_mask.cu": "02_mask.program",
    "example.toml": "scheme.txt",
    "example/README.md": "lesson.txt",
    "example/verify.py": "declaration.py",
}
_IGNORED = b"/common\n/.workbook/\nbuild/\n__pycache__/\n"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def run(arguments: argparse.Namespace) -> int:
    root = arguments.folder.resolve()
    files = {root / name: (_STARTER / source).read_bytes() for name, source in _FILES.items()}
    if root.exists() and not (root.is_dir() and _holds_only(root, files)):
        raise WorkbookError(f"{arguments.folder} exists and is not empty: choose another name")
    for path, content in files.items():
        write_whole(path, content)
    if not (root / ".gitignore").exists():
        write_whole(root / ".gitignore", _IGNORED)
    with contextlib.suppress(OSError):  # only editors and builds by hand need it
        (root / "common").symlink_to(ROOT / "common")
    for task in catalog.with_private(root).tasks():
        if task.root == root:
            stubs.regenerate(task)

    print(f"Wrote a course with chapter 101, in {arguments.folder / 'example'}. To try it:")
    print(f"  export {catalog.VARIABLE}={shlex.quote(str(root))}")
    print("  ./workbook check --solutions 101")
    if root.is_relative_to(arguments.course.home):
        print("note: it lies inside the workbook, so take care not to publish it with that")
    return 0


def _holds_only(root: Path, files: dict[Path, bytes]) -> bool:
    """True of an empty repository, and of a folder in which this command was interrupted."""
    entries = {path.name for path in root.glob("[!.]*") if not path.is_symlink()}
    is_ours = entries <= {path.relative_to(root).parts[0] for path in files}
    return is_ours and all(not p.exists() or p.read_bytes() == new for p, new in files.items())
