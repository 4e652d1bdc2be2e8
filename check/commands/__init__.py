"""Finds and runs the ./workbook commands.

A command is a module of this package. It has a docstring, whose first line is its summary;
NEEDS, a literal tuple of the packages that it needs, if not the judge's; `configure(parser)`; and
`run(arguments)`, which returns the exit status. The docstring and NEEDS are read without
importing the module, so its own imports may fail until its packages are there. The Course
to work on is `arguments.course`, and every command takes --course for it.
"""

import argparse
import ast
import difflib
import importlib
import os
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

from check import WorkbookError
from check.course import catalog, links
from check.machine import environment, gpus, surroundings

DEFAULT = "progress"

# The order of --help. A command that is not named here goes in the last group.
_GROUPS = {
    "Taking the course": (
        "progress", "check", "watch", "hint", "solution", "reset", "run", "show", "bench",
        "project", "update", "submit", "doctor", "init",
    ),
    "Teaching it": ("handout", "grade", "gradescope", "new", "stubs"),
}  # fmt: skip
_LAST_GROUP = "Building and extending it"

_COURSE_HELP = f"--course DIR, or {catalog.VARIABLE}, adds the chapters of a private course."


@dataclass(frozen=True)
class Command:
    name: str
    description: str
    needs: tuple[str, ...]


def main(command_line: list[str]) -> int:
    # A terminal that lacks a character, or a file name that is not UTF-8, must not stop a command.
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace", line_buffering=True)  # type: ignore[union-attr]
    # Being terminated, or losing the terminal, cleans up as Ctrl-C does.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, signal.default_int_handler)
    gpus.take_ctest_allocation()
    try:
        surroundings.adapt()
        return _dispatch(_without_course(command_line))
    except WorkbookError as error:
        print(f"workbook: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 128 + signal.SIGINT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        link = links.broken(Path(error.filename)) if isinstance(error.filename, str) else None
        print(f"workbook: {link or f'{place}{error.strerror or error}'}", file=sys.stderr)
        return 1


def names() -> list[str]:
    return sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))


def _without_course(command_line: list[str]) -> list[str]:
    """Moves --course into the environment, where every process that the command starts finds it."""
    end = command_line.index("--") if "--" in command_line else len(command_line)
    parser = argparse.ArgumentParser("./workbook", add_help=False, allow_abbrev=False)
    parser.add_argument("--course", metavar="DIR", default=os.environ.get(catalog.VARIABLE, ""))
    given, rest = parser.parse_known_args(command_line[:end])
    os.environ.pop(catalog.VARIABLE, None)
    if given.course:
        os.environ[catalog.VARIABLE] = str(Path(given.course).expanduser().absolute())
    return rest + command_line[end:]


def _course() -> catalog.Course:
    folder = os.environ.get(catalog.VARIABLE)
    return catalog.with_private(Path(folder)) if folder else catalog.PUBLIC


def _dispatch(command_line: list[str]) -> int:
    name, *rest = command_line or [DEFAULT]
    if name in ("-h", "--help", "help"):
        if rest:
            return _dispatch([rest[0], "--help"])
        print(_overview())
        return 0
    if name == "--version":
        print("CUDA Workbook", environment.project()["version"])
        return 0
    if name not in names():
        close = difflib.get_close_matches(name, names(), n=1)
        advice = f"did you mean {close[0]}?" if close else "see ./workbook --help"
        print(f"workbook: there is no command {name}; {advice}", file=sys.stderr)
        return 2

    command = _describe(name)
    environment.provide(command.needs, command_line)
    module = importlib.import_module(f"{__name__}.{name}")
    parser = argparse.ArgumentParser(
        prog=f"./workbook {name}",
        description=command.description,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    module.configure(parser)
    parser.epilog = "\n".join(filter(None, (parser.epilog, _COURSE_HELP)))
    # A command that declares `passed_on` as a default gets what follows "--" there, untouched.
    if "--" in rest and parser.get_default("passed_on") is not None:
        split = rest.index("--")
        parser.set_defaults(passed_on=rest[split + 1 :])
        rest = rest[:split]
    arguments = parser.parse_args(rest)
    arguments.course = catalog.PUBLIC if name == "new" else _course()  # it may not exist yet
    return int(module.run(arguments))


def _describe(name: str) -> Command:
    tree = ast.parse(Path(__file__).with_name(f"{name}.py").read_bytes())
    needs: tuple[str, ...] = environment.FOR_JUDGING
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "NEEDS":
            needs = ast.literal_eval(statement.value)
    return Command(name, ast.get_docstring(tree) or name, needs)


def _overview() -> str:
    grouped = {name for group in _GROUPS.values() for name in group}
    groups = {**_GROUPS, _LAST_GROUP: tuple(name for name in names() if name not in grouped)}
    lines = ["usage: ./workbook [COMMAND] [--course DIR] [--help]"]
    for title, members in groups.items():
        present = [_describe(name) for name in members if name in names()]
        lines += ["", f"{title}:"] if present else []
        lines += [f"  {each.name:12}{each.description.splitlines()[0]}" for each in present]
    return "\n".join([*lines, "", _COURSE_HELP])
