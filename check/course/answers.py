"""Known answers to an exercise, each written as a few substitutions in its solution."""

import re
from dataclasses import dataclass

from check.course.master import MasterError
from check.course.source import tokenize

VERSION_LINE = "version 1"

_HEADING = re.compile(r"(?:wrong ([a-z0-9-]+)|(right|equivalent)): (.+)")
_ANYTHING = "..."


@dataclass(frozen=True)
class Edit:
    old: str
    #: None for a `~` line, which points at code without changing it.
    new: str | None


@dataclass(frozen=True)
class Answer:
    #: "wrong", "right" or "equivalent".
    kind: str
    #: The diagnosis that a wrong answer must get.
    diagnosis: str | None
    description: str
    edits: tuple[Edit, ...]
    #: Its file and line, for messages.
    place: str

    def apply(self, solution: str, language: str) -> str:
        for edit in self.edits:
            if edit.new is None:
                continue
            start, end = self.locate(edit, solution, language)
            indent = " " * (start - solution.rfind("\n", 0, start) - 1)
            new = edit.new.replace("\n", "\n" + indent)
            solution = solution[:start] + new + solution[end:]
        return solution

    def locate(self, edit: Edit, text: str, language: str) -> tuple[int, int]:
        """Where the edit's old code is. Spacing and comments do not matter; `...` skips code."""
        tokens = tokenize(text, language)
        words = [token.text for token in tokens]
        pattern = [token.text for token in tokenize(edit.old, language)]
        ends = ((start, _match(words, start, pattern)) for start in range(len(words)))
        found = [(start, end) for start, end in ends if end > start]
        if len(found) != 1:
            raise MasterError(
                f"{self.place}: `{edit.old}` must occur once in the solution, "
                f"and occurs {len(found)} times"
            )
        start, end = found[0]
        return tokens[start].start, tokens[end - 1].end


def _match(words: list[str], at: int, pattern: list[str]) -> int:
    """The end of the shortest match that starts at `at`, or 0. `...` keeps braces balanced."""
    for index, wanted in enumerate(pattern):
        if wanted == _ANYTHING:
            depth = 0
            for resume in range(at, len(words)):
                if depth == 0 and (end := _match(words, resume, pattern[index + 1 :])):
                    return end
                depth += (words[resume] == "{") - (words[resume] == "}")
                if depth < 0:
                    break
            return 0
        if at == len(words) or words[at] != wanted:
            return 0
        at += 1
    return at


def parse_answers(text: str, name: str) -> tuple[Answer, ...]:
    lines = text.splitlines()
    if lines[:1] != [VERSION_LINE]:
        raise MasterError(f"{name}:1: the first line must be `{VERSION_LINE}`")
    entries: list[tuple[str, re.Match[str], list[str]]] = []
    for number, line in enumerate(lines[1:], start=2):
        if heading := _HEADING.fullmatch(line):
            entries.append((f"{name}:{number}", heading, []))
        elif entries and line[:2].rstrip() in ("-", "+", "~"):
            entries[-1][2].append(line)
        elif line.strip() and not line.startswith("#"):
            raise MasterError(f"{name}:{number}: expected a heading, or a line of -, + or ~")
    return tuple(
        Answer(heading[2] or "wrong", heading[1], heading[3], _edits(body, place), place)
        for place, heading, body in entries
    )


def _edits(body: list[str], place: str) -> tuple[Edit, ...]:
    """Each run of `-` lines with the `+` lines after it is one edit, and so is each `~` line."""
    signs = "".join(line[0] for line in body)
    if not re.fullmatch(r"(-+\+*|~)+", signs):
        raise MasterError(f"{place}: an answer needs `-` lines, each run with its `+` lines after")
    edits = []
    for run in re.finditer(r"-+\+*|~", signs):
        lines = body[run.start() : run.end()]
        old = "\n".join(line[2:] for line in lines if line[0] != "+")
        new = "\n".join(line[2:] for line in lines if line[0] == "+")
        edits.append(Edit(old, None if run[0] == "~" else new))
    return tuple(edits)
