"""Reads the problems that simcc writes to $SIMCC_DIAGNOSTICS, and finds the one to show."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from check.judge import call
from check.judge.attempt import Attempt
from check.judge.diagnoses import ADVICE, Diagnosis, diagnose

#: Causes that lie with the machine or with the way that simcc was called.
MACHINE_CAUSES = ("compiler-killed", "cannot-write", "command")

_BY_KIND = {"removed": "removed-api", "unsupported": "unsupported"}
_BRACKETS = ("unclosed-bracket", "stray-bracket")


@dataclass(frozen=True)
class Problem:
    kind: str
    cause: str
    name: str | None
    message: str
    help: str | None
    #: The file and line where it lies, then those of the templates' uses that led there.
    places: tuple[tuple[str | None, int | None], ...]


def read_errors(path: Path) -> tuple[Problem, ...] | None:
    """None if simcc did not get as far as writing them."""
    try:
        problems = json.loads(path.read_bytes().decode(errors="replace"))["problems"]
        return tuple(
            Problem(
                *(each[field] for field in ("kind", "cause", "name", "message", "help")),
                places=tuple((at["file"], at["line"]) for at in (each, *each["uses"])),
            )  # type: ignore[misc]
            for each in problems
            if each["severity"] == "error"
        )
    except (OSError, ValueError, KeyError, TypeError):
        return None


def root_cause(attempt: Attempt, errors: Sequence[Problem], detail: str) -> Diagnosis:
    """A missing feature or bracket explains the errors around it. If not, the first one does."""
    own = [error for error in errors if attempt.own_place(error.places)[1]]
    refused = [error for error in errors if error.kind == "removed"]
    lacking = [error for error in errors if error.kind == "unsupported"]
    brackets = [error for error in own if error.cause in _BRACKETS]
    first = (refused or lacking or brackets or own or errors)[0]
    file, line = attempt.own_place(first.places)
    if line is None and Path(first.places[0][0] or "").name == call.FILE_NAME:
        message = f"the checker cannot call `{attempt.exercise.signature}`"
        return diagnose("signature", message, first.message)

    name = _BY_KIND.get(first.kind, "compile-error")
    advice = first.help or ADVICE[name]
    if (first.cause, first.name) == ("undeclared", "CHECK"):
        up = "../" * (file or attempt.task.relative).count("/")
        advice = f'put #include "{up}common/check.h" at the top of the file'
    return Diagnosis(name, first.message, advice, "" if first in brackets else detail, line, file)
