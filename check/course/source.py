"""Reads a source file however an editor saved it, and splits it into tokens."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from check import WorkbookError
from check.course import links
from check.text import decoded

MAX_SOURCE_BYTES = 1 << 20

# GBK comes before Windows-1252: its second byte can be a backslash, which would join the next line
# to a comment.
_ENCODINGS = ("utf_8", "gb18030", "cp1252", "latin_1")
_WIDE_ENCODINGS = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
_COMMENTS = {"cuda": r"//[^\n]*|/\*.*?\*/", "python": r"\#[^\n]*"}
_TOKEN = r"""
    "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*'
  | \.?\d(?:[eE][+-]\d|\w|\.(?!\.))* | \w+
  | <<<|>>>|\.\.\.|<<=|>>=|<<|>>|\+\+|--|&&|\|\||->|::|[-+*/%&|^<>=!]=|\S
"""


class UnreadableSource(WorkbookError):
    """The file cannot be a student's source. The message says why."""


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int


def read_source(path: Path) -> str:
    """The file's text, with plain line ends and no byte order mark."""
    try:
        if path.exists() and not path.is_file():
            raise UnreadableSource(f"{path.name} is not an ordinary file")
        with path.open("rb") as file:
            data = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        cause = links.broken(path) or error.strerror
        raise UnreadableSource(f"cannot read {path.name}: {cause}") from error
    return decode_source(data, path.name)


def decode_source(data: bytes, name: str) -> str:
    """The same for a file's content."""
    if len(data) > MAX_SOURCE_BYTES:
        raise UnreadableSource(f"{name} is larger than the limit of 1 MB")
    text = decoded(data.removeprefix(codecs.BOM_UTF8), _ENCODINGS, _WIDE_ENCODINGS)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if "\0" in text:
        raise UnreadableSource(f"{name} is not a text file")
    return text


def tokenize(text: str, language: str = "cuda") -> list[Token]:
    """The tokens of `text`, without its comments."""
    pattern = re.compile(f"(?P<comment>{_COMMENTS[language]})|{_TOKEN}", re.DOTALL | re.VERBOSE)
    matches = pattern.finditer(text)
    return [Token(each[0], each.start(), each.end()) for each in matches if not each["comment"]]
