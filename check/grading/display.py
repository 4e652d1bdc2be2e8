"""What ./workbook grade prints."""

import re
import sys
import time
from collections.abc import Iterable, Sequence

from check import terminal
from check.grading import outputs, publishing
from check.grading.similarity import Comparison
from check.grading.store import Store
from check.grading.summary import Summary
from check.machine import environment
from check.student.display import near

_LISTED = 20
_SECONDS_BETWEEN_LOG_LINES = 10


def announce(store: Store) -> None:
    survey = store.survey()
    route = "the simulator and the GPU" if survey.has_gpu else "the simulator"
    print(f"Judging on {route}. Sandbox: {survey.sandbox}.")
    print(f"Seed: {store.plan().scheme.seed} (keep it from students; it gives these grades again)")
    if not environment.has("pillow"):
        print(
            f"The feedback will have no pictures until: {environment.install_command('pictures')}"
        )
    _section(
        "This machine cannot run these, so they are in no one's maximum", publishing.left_out(store)
    )


def show_notes(notes: Sequence[str]) -> None:
    _section("To look at", notes)


def follow(finishing: Iterable[object], total: int) -> None:
    """One line that changes on a terminal, and a line now and then in a log."""
    is_live = sys.stdout.isatty()
    start = last_shown = time.monotonic()
    for done, _ in enumerate(finishing, 1):
        now = time.monotonic()
        if is_live or done == total or now - last_shown > _SECONDS_BETWEEN_LOG_LINES:
            minutes, seconds = divmod(round((now - start) / done * (total - done)), 60)
            line = f"Judged {done} of {total}" + f", {minutes}:{seconds:02} left" * (done < total)
            print(f"\r{line:40}" if is_live else line, end="" if is_live else "\n", flush=True)
            last_shown = now
    if is_live and total:
        print()


def show_summary(store: Store, summary: Summary) -> None:
    print(f"\n{summary.headline()}")
    rows = [(str(each.students), each.diagnosis, each.where) for each in summary.mistakes(5)]
    _section("Commonest mistakes, by students", terminal.aligned(rows, "><<") if rows else [])
    for title, lines in summary.lists().items():
        _section(title, lines)
    names = [outputs.GRADES, outputs.JUNIT, outputs.SUMMARY, f"{outputs.FEEDBACK}/"]
    names += [outputs.GRADEBOOK, outputs.FEEDBACK_ZIP] * bool(summary.roster)
    print(f"\nWrote {', '.join(names)} in {near(store.out)}")


def show_comparison(store: Store, comparison: Comparison) -> None:
    frequent = [f"{first} and {second}: {count}" for first, second, count in comparison.frequent()]
    _section("Alike in this many exercises", frequent, outputs.SIMILAR)
    alike = list(map(str, comparison.likenesses)) or ["none"]
    _section("Answers that are alike, which is no proof of copying", alike, outputs.SIMILAR)
    print(f"\nWrote {outputs.SIMILAR} in {near(store.out)}")


def _section(title: str, lines: Sequence[str], page: str = outputs.SUMMARY) -> None:
    if lines:
        terminal.say((f"\n{title}:", "bold"))
    for line in lines[:_LISTED]:  # a name must not steer the terminal
        print("  " + re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", line))
    if len(lines) > _LISTED:
        print(f"  ... and {len(lines) - _LISTED} more, in {page}")
