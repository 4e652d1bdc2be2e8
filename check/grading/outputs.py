"""The results in --out, which an instructor may edit or add to between runs.

.grading/written.txt has a digest of the name and content of every file that grading has put there.
Only such a file is replaced or removed. A digest is noted before its file appears, so that an
interruption cannot make a file look edited.
"""

import hashlib
import io
import shutil
from pathlib import Path
from typing import BinaryIO

from check.grading import pages
from check.grading.store import Store
from check.locking import set_aside, write_whole

GRADES, JUNIT, FEEDBACK, SUMMARY = "grades.csv", "junit.xml", "feedback", "summary.html"
GRADEBOOK, FEEDBACK_ZIP, SIMILAR = "gradebook.csv", "feedback.zip", "similar.html"
NAMES = (GRADES, JUNIT, FEEDBACK, SUMMARY, GRADEBOOK, FEEDBACK_ZIP, SIMILAR)


class Outputs:
    """Files are named by their paths from --out. What was set aside is appended to `notes`."""

    def __init__(self, store: Store, notes: list[str]) -> None:
        self._store, self._notes = store, notes
        self._ledger = store.folder / "written.txt"
        if not self._ledger.exists():
            write_whole(self._ledger, "\n".join(["version 1", *self._adopted()]).encode())
        self._written = set(self._ledger.read_text(encoding="latin_1").split())

    def pages(self) -> list[str]:
        paths = (self._store.out / FEEDBACK).glob("*.html")
        return [f"{FEEDBACK}/{path.name}" for path in paths if path.is_file()]

    def write(self, name: str, content: bytes) -> None:
        self._expect(name, io.BytesIO(content))
        write_whole(self._store.out / name, content)

    def move_in(self, name: str, draft: Path) -> None:
        with draft.open("rb") as content:
            self._expect(name, content)
        draft.replace(self._store.out / name)

    def remove(self, name: str) -> None:
        """Anyone else's file stays where it is."""
        if self._is_ours(name):
            (self._store.out / name).unlink()

    def set_aside_if_edited(self, name: str) -> None:
        path = self._store.out / name
        if path.exists() and not self._is_ours(name):
            self._notes.append(set_aside(path, name))

    def _expect(self, name: str, content: BinaryIO) -> None:
        if (digest := _digest(name, content)) not in self._written:
            with self._ledger.open("a") as ledger:
                ledger.write(f"\n{digest}")
            self._written.add(digest)
        self.set_aside_if_edited(name)

    def _is_ours(self, name: str) -> bool:
        path = self._store.out / name
        return path.is_file() and _digest_of_file(name, path) in self._written

    def _adopted(self) -> list[str]:
        """Release 1.0 remembered only its tables. Its other results count as unedited, once
        history/ has a copy of them."""
        out, folder = self._store.out, self._store.folder
        candidates = [n for n in (SUMMARY, SIMILAR, *self.pages()) if (out / n).is_file()]
        names = [name for name in candidates if pages.is_one((out / name).read_bytes())]
        names += [name for name in (JUNIT, FEEDBACK_ZIP) if (out / name).is_file()]
        copies = folder / "history" / "results"
        for name in names:
            (copies / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(out / name, copies / name)
        if names:
            self._notes.append(f"the earlier results are kept in {copies.relative_to(out)}")
        tables = {name: folder / name for name in (GRADES, GRADEBOOK) if (folder / name).exists()}
        files = tables | {name: out / name for name in names}
        return [_digest_of_file(name, path) for name, path in files.items()]


def _digest_of_file(name: str, path: Path) -> str:
    with path.open("rb") as content:
        return _digest(name, content)


def _digest(name: str, content: BinaryIO) -> str:
    digest = hashlib.sha256(ascii(name).encode())
    while piece := content.read(1 << 20):
        digest.update(piece)
    return digest.hexdigest()[:32]
