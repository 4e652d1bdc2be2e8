"""Lets commands that run at the same time share files."""

import fcntl
import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(path: Path, waiting: str = "") -> Iterator[int]:
    """Waits for the lock that the file `path` stands for. It ends with its process.

    `waiting` is printed if another process holds the lock. A child process that is passed the
    descriptor holds the lock too.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if waiting:
                print(waiting, flush=True)
            fcntl.flock(file, fcntl.LOCK_EX)
        yield file.fileno()


def write_whole(path: Path, content: bytes) -> None:
    """Replaces a file so that a reader, or an interruption, finds the old content or the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def unused_path(path: Path, joint: str = ".") -> Path:
    """`name.1.cu`, or `name.2.cu` if that is taken, and so on. `joint` comes before the number."""
    names = (path.with_name(f"{path.stem}{joint}{n}{path.suffix}") for n in itertools.count(1))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path, called: str) -> str:
    """Renames an edited file that is about to be replaced, and returns what to tell its owner."""
    kept = path.replace(unused_path(path, ".edited-"))
    return f"{called} had been edited; that version is now {kept.name}"
