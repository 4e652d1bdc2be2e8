"""Write the course into a new folder, with every exercise still to do.

The folder is a whole workbook, as a clone is: `make` and `./workbook` work in it.
"""

import argparse
import shlex
import tempfile
from pathlib import Path

from check import WorkbookError
from check.course import editions
from check.maintain import pristine

NEEDS = ()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise WorkbookError(f"{folder} exists and is not an empty folder: choose another name")
    files = pristine.files()
    files[editions.MANIFEST] = editions.manifest_of(files, editions.UNDATED).encode()
    # An interruption leaves no half of a course. A folder that exists may be a shell's, and stays.
    home = folder if folder.exists() else folder.absolute().parent
    home.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".workbook-", dir=home) as name:
        draft = Path(name, "course")
        _write(files, draft)
        if folder.exists():
            for entry in list(draft.iterdir()):
                entry.rename(folder / entry.name)
        else:
            draft.rename(folder)
    print(
        f"Wrote the course. To see where to start:\n  cd {shlex.quote(str(folder))} && ./workbook"
    )
    return 0


def _write(files: dict[str, bytes], root: Path) -> None:
    for name, content in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o777 if content.startswith(b"#!") else 0o666)
        path.write_bytes(content)
