"""Grade a class: write grades.csv, JUnit XML, a summary and a page for each student.

Grading adds up. New submissions join the class that --out holds, and whatever is not given again
stays as it was. No file is judged twice. The exit status is 0 unless a fault of the machine has
left something ungraded.
"""

import argparse
import codecs
import re
import subprocess
import sys
import time
from pathlib import Path

from check import ROOT, WorkbookError
from check.grading import display, gradescope, outputs, publishing, sandbox, slurm, survey, workers
from check.grading.collecting import Additions, collect
from check.grading.lms.reading import Wanted, read_roster
from check.grading.marks import graded_tasks, sheets
from check.grading.recognition import exercises_named
from check.grading.scheme import read_scheme
from check.grading.store import Store
from check.judge import Settings
from check.locking import locked
from check.machine import build, environment
from check.student.display import near


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "submissions",
        nargs="?",
        type=Path,
        metavar="SUBMISSIONS",
        help="a folder or zip that holds a folder or zip for each student, or a bulk download "
        "from Canvas or Moodle (default: the files that DIR took last time)",
    )
    add("--out", type=Path, required=True, metavar="DIR", help="where to write the results")
    add(
        "--scheme",
        type=Path,
        metavar="FILE.toml",
        help="the exercises, their points and the seed (default: the scheme that DIR has, or else "
        "all exercises at one point each)",
    )
    add("--seed", type=_whole, help="decides the random cases, in place of the scheme's seed")
    add("--jobs", "-j", type=_positive, metavar="N", help="files at a time (default: every core)")
    add(
        "--sandbox",
        choices=sandbox.KINDS,
        default=sandbox.KINDS[0],
        help="user is weaker, for root in a container; none gives submitted code your own rights",
    )
    add("--single", action="store_true", help="SUBMISSIONS is one student's folder or zip")
    add("--results", type=Path, metavar="FILE", help="with --single: write Gradescope's JSON too")
    add("--memory", type=_positive, metavar="MB", help="lower the limit on an answer's memory")
    add("--minutes", type=_minutes, metavar="N", help="stop judging after so long")
    add(
        "--roster",
        type=Path,
        metavar="FILE.csv",
        help="Canvas's gradebook or Moodle's grading worksheet, to be written back filled in",
    )
    add("--column", metavar="NAME", help="the assignment in that roster that takes the grades")
    add(
        "--encoding",
        type=_encoding,
        metavar="NAME",
        help="of names in a zip, and of a roster, that do not state theirs, such as cp949",
    )
    add("--similar", action="store_true", help="list the answers that are alike")
    add("--confirm", action="store_true", help="let the hand marks stand for files that changed")
    add("--remove", action="append", default=[], metavar="STUDENT", help="drop one from the class")
    add("--start-over", action="store_true", help="forget the class in DIR, but keep a copy of it")

    step = parser.add_argument_group("on several machines").add_mutually_exclusive_group()
    step.add_argument("--slurm", type=_positive, metavar="N", help="submit an array of N jobs")
    step.add_argument("--prepare", action="store_true", help="do all that comes before judging")
    step.add_argument("--shard", type=_shard, metavar="I/N", help="judge one of N equal parts")
    step.add_argument("--merge", action="store_true", help="write the results of the shards")
    step.add_argument("--compare", action="store_true", help="do nothing but what --similar adds")
    parser.epilog = "Arguments after -- go to sbatch."
    parser.set_defaults(passed_on=[])


def run(arguments: argparse.Namespace) -> int:
    deadline = arguments.minutes and time.monotonic() + 60 * arguments.minutes
    store = Store(arguments.out, arguments.course)
    _check(arguments, store)
    if arguments.shard:
        return _judge(store, survey.join(store), arguments.jobs, deadline, *arguments.shard)
    if arguments.compare:
        environment.provide((*environment.FOR_JUDGING, "copydetect"), sys.argv[1:])
        notes: list[str] = []
        display.show_comparison(store, publishing.write_comparison(store, notes))
        display.show_notes(notes)
        return 0
    given, notes = additions(arguments, store)

    publishing.claim(store)
    with locked(store.folder / "lock", f"Waiting for another run in {near(store.out)}."):
        store = Store(arguments.out, arguments.course)  # that run may have changed it
        if given.starts_over and store.has_plan:
            print(f"The earlier class is kept in {near(publishing.keep_a_copy(store))}")
        names, added = collect(store, given)
        notes += added
        if arguments.slurm or arguments.prepare:
            display.show_notes(notes)
        if arguments.slurm:
            return _submit(store, arguments)
        if not arguments.merge:
            memory = arguments.memory and arguments.memory << 20
            settings = survey.prepare(store, arguments.sandbox, memory)
            display.announce(store)
            if not graded_tasks(store):
                raise WorkbookError("this machine can run none of the exercises")
            if arguments.prepare:
                return 0
            _judge(store, settings, arguments.jobs, deadline)
        summary = publishing.write_reports(store, notes, given.roster)
        display.show_summary(store, summary)
        publishing.note_as_shown(store, summary)
        if arguments.results:
            (sheet,) = (each for each in sheets(store) if each.student in names)
            store.replace(arguments.results, gradescope.results(sheet))
    # In a process of its own, since setting copydetect up may change Python, and so the verdicts.
    compare = [sys.executable, str(ROOT / "workbook"), "grade", f"--out={store.out}", "--compare"]
    if store.plan().compares and subprocess.call(compare):
        print("The answers were not compared. The grades are complete without that.")
    return int(bool(summary.faults))


def _check(arguments: argparse.Namespace, store: Store) -> None:
    source = arguments.submissions
    if source is None:
        store.plan() if arguments.scheme else store.tasks()
        if arguments.single or arguments.start_over:
            raise WorkbookError("--single and --start-over need the SUBMISSIONS named")
    elif arguments.shard or arguments.merge or arguments.compare:
        raise WorkbookError("--shard, --merge and --compare take no SUBMISSIONS: they were read")
    elif not source.exists():
        raise WorkbookError(f"{source}: there is no such folder or zip")
    elif source.resolve() == store.out:
        raise WorkbookError("--out must not be the folder of submissions itself")
    elif not (arguments.single or store.folder.is_dir()) and _is_a_students(store, source):
        raise WorkbookError(f"{arguments.out} is a student's folder: choose another --out")
    elif store.has_plan and not (arguments.scheme or arguments.start_over):
        store.tasks()
    settings = (arguments.scheme, arguments.roster, arguments.seed)
    if (arguments.shard or arguments.compare) and settings != (None, None, None):
        raise WorkbookError("--shard and --compare take no --scheme, --seed or --roster")
    if arguments.column and not arguments.roster:
        raise WorkbookError("--column names a column of the roster, so it needs --roster")
    if arguments.results and not arguments.single:
        raise WorkbookError("--results describes one student, so it needs --single")
    if arguments.results and (arguments.slurm or arguments.prepare):
        raise WorkbookError("--results cannot be written before the files are judged")
    if arguments.results and not _is_for_results(arguments.results, store):
        raise WorkbookError(f"--results would replace {arguments.results}: choose another name")
    if arguments.slurm and (arguments.memory or arguments.minutes):
        raise WorkbookError("with --slurm, set limits after --, as in: -- --mem=4G --time=30")
    if arguments.slurm:
        slurm.require()
    elif arguments.passed_on:
        raise WorkbookError("arguments after -- go to sbatch, so they need --slurm")


def _is_a_students(store: Store, source: Path) -> bool:
    """The output may lie among the students' folders, and is then passed over."""
    paths = store.out.rglob("*") if store.out.parent == source.resolve() else ()
    return any(p.suffix == ".zip" or exercises_named(store.course, p.name)[0] for p in paths)


def _is_for_results(path: Path, store: Store) -> bool:
    """Earlier JSON may be replaced, and goes to the class's history."""
    if path.resolve() in (store.out / name for name in outputs.NAMES):
        return False
    return not path.exists() or path.read_bytes().lstrip()[:1] in (b"", b"{")


def additions(arguments: argparse.Namespace, store: Store) -> tuple[Additions, list[str]]:
    """Reads the scheme and the roster, so that a mistake in one stops the run before it starts."""
    scheme = read_scheme(store.course, arguments.scheme) if arguments.scheme else None
    plan = store.plan() if store.has_plan and not arguments.start_over else None
    roster = None
    notes: list[str] = []
    if arguments.roster:
        current = scheme or (plan.scheme if plan else read_scheme(store.course, None))
        maximum = sum(current.points.values()) + sum(current.items.values())
        earlier = plan.roster.heading if plan and plan.roster else None
        encoding = arguments.encoding or (plan.encoding if plan else None)
        wanted = Wanted(maximum, arguments.column, earlier)
        roster, notes = read_roster(arguments.roster, wanted, encoding)
    given = Additions(
        source=arguments.submissions,
        single=arguments.single,
        scheme=scheme,
        scheme_file=arguments.scheme,
        seed=arguments.seed,
        roster=roster,
        roster_file=arguments.roster,
        encoding=arguments.encoding,
        compares=arguments.similar,
        confirms=arguments.confirm,
        removed=arguments.remove,
        starts_over=arguments.start_over,
    )
    return given, notes


def _judge(
    store: Store,
    settings: Settings,
    jobs: int | None,
    deadline: float | None,
    part: int = 1,
    of: int = 1,
) -> int:
    verdicts, share = store.verdicts(), workers.distinct_jobs(store)[part - 1 :: of]
    waiting = [job for job in share if verdicts.get(job).status == "error"]
    print(
        f"\nDistinct files: {len(share)}, of which {len(share) - len(waiting)} were judged before."
    )
    finishing = workers.judge_all(store, waiting, settings, jobs or build.cores(), deadline)
    display.follow(finishing, len(waiting))
    return int(any(verdicts.get(job).status == "error" for job in waiting))


def _submit(store: Store, arguments: argparse.Namespace) -> int:
    jobs = slurm.submit(store, arguments.slurm, arguments.sandbox, arguments.passed_on)
    print(f"Submitted jobs {jobs.prepare} (prepare), {jobs.array} (judge), {jobs.merge} (merge).")
    print(f"Their logs go in {near(store.out / slurm.LOGS)}. The merge writes {outputs.GRADES}.")
    return 0


def _whole(text: str) -> int:
    if not re.fullmatch("[0-9]+", text):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number")
    return int(text)


def _positive(text: str) -> int:
    if _whole(text) == 0:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def _minutes(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or float(text) == 0:
        raise argparse.ArgumentTypeError(f"{text} is not a number of minutes")
    return float(text)


def _encoding(text: str) -> str:
    try:
        if b"a/1".decode(text) == "a/1":
            return codecs.lookup(text).name
    except (LookupError, ValueError):
        pass
    raise argparse.ArgumentTypeError(f"{text} is not an encoding such as cp949, cp866 or gb18030")


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch("([0-9]+)/([0-9]+)", text)
    if not (match and 1 <= int(match[1]) <= int(match[2])):
        raise argparse.ArgumentTypeError(f"{text} is not of the form 2/8, counting from 1")
    return int(match[1]), int(match[2])
