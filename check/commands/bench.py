"""Check and time each version of the benchmarks, or without a GPU show their counts.

On a GPU, each version is checked, warmed up and timed, beside a plain copy and NVIDIA's library.
The results are written as JSON, with a chart of the ladders and a roofline.
"""

import argparse
import difflib
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from check import WorkbookError
from check.bench import charts, measuring, page, profiling, results, tables
from check.bench.results import Results, Table
from check.course.catalog import Course
from check.declare.benchmark import Benchmark
from check.locking import write_whole
from check.machine import backend, build
from check.terminal import aligned, say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="NAME", help="a benchmark (default: all)")
    parser.add_argument("--list", action="store_true", help="name the benchmarks, and run none")
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
    parser.add_argument(
        "--size", help="another size, such as 4096x4096, for a GPU with less memory"
    )
    parser.add_argument("--profile", action="store_true", help="add Nsight Compute's metrics")
    parser.add_argument("--load", type=Path, metavar="FILE", help="show saved results; run nothing")
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--out", type=Path, metavar="DIR", help="for the JSON and charts (default: in build/)"
    )
    where.add_argument(
        "--page",
        type=Path,
        metavar="PAGE.md",
        help="rewrite that page's results, and put the JSON and charts in PAGE/",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.list:
        print("\n".join(each.name for each in _selected(arguments.course, arguments.names)))
        return 0
    if arguments.load and (arguments.names or arguments.size or arguments.profile):
        raise WorkbookError("--load runs nothing, so it takes no NAME, --size or --profile")

    found = results.load(arguments.load) if arguments.load else _measure(arguments)
    if arguments.json:
        print(results.as_json(found), end="")
    else:
        if arguments.load:
            for table in found.ladders:
                _show(table)
        _show_summary(found)
    _write(found, arguments)
    return 0 if found.all_right else 1


def _selected(course: Course, names: Sequence[str]) -> list[Benchmark]:
    declared = [each for chapter in course.chapters() for each in chapter.benchmarks]
    known = {name: each for each in declared for name in (each.program, each.name)}
    for name in names:
        if name not in known:
            close = difflib.get_close_matches(name, known, n=1)
            listed = ", ".join(each.name for each in declared)
            advice = f"did you mean {close[0]}?" if close else f"there are {listed}"
            raise WorkbookError(f"there is no benchmark {name}; {advice}")
    return list(dict.fromkeys(known[name] for name in names)) or declared


def _measure(arguments: argparse.Namespace) -> Results:
    benchmarks = _selected(arguments.course, arguments.names)
    built = build.current(arguments.course.home)
    on_gpu = built.backend == "gpu"
    if not on_gpu and (arguments.profile or arguments.page):
        raise WorkbookError(f"--profile and --page need a GPU. {backend.choose()}")
    profiler = profiling.find_profiler(backend.choose().nvcc) if arguments.profile else None
    built.make([f"{each.program}_program" for each in benchmarks])

    measured: list[Table] = []
    for benchmark in benchmarks:
        program = built.folder / benchmark.program
        measure = measuring.timed if on_gpu else measuring.counted
        machine, found = measure(benchmark, program, arguments.size)
        if profiler and benchmark.kernels:
            found = profiling.profiled(profiler, program, benchmark, found)
        measured += found
        if not arguments.json:
            for table in found:
                _show(table)
        if on_gpu and not arguments.size:
            measured += measuring.timed_at_other_sizes(benchmark, program)

    words = ["./workbook", "bench", *arguments.names, *["--profile"] * arguments.profile]
    command = shlex.join(words + (["--size", arguments.size] if arguments.size else []))
    driver = _driver_version() if on_gpu else ""
    return Results(built.backend, command, driver=driver, tables=tuple(measured), **machine)


def _driver_version() -> str:
    if shutil.which("nvidia-smi") is None:
        return ""
    query = ["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"]
    answer = subprocess.run(query, capture_output=True, text=True)
    return answer.stdout.partition("\n")[0] if answer.returncode == 0 else ""


def _show(table: Table) -> None:
    say((tables.heading(table), "bold"))
    _show_cells(tables.times(table) if table.timed else tables.counts(table), "<")
    _show_cells(tables.profile(table), "<")
    for note in tables.notes(table):
        say(f"  {note}")
    say()


def _show_cells(cells: tables.Cells, first_alignments: str) -> None:
    if cells:
        for line in aligned(cells, first_alignments.ljust(len(cells[0]), ">")):
            say(f"  {line}")


def _show_summary(found: Results) -> None:
    if found.backend == "sim":
        say(f"Counts for every {tables.COUNTED_ITEMS:,} elements. Times need a GPU.")
        return
    if sizes := tables.by_size(found.tables):
        say(("the top of each ladder, by size", "bold"))
        _show_cells(sizes, "<<<>>>>><")
        say()
    if targets := tables.targets(found.tables):
        say(("targets", "bold"))
        _show_cells(targets, "<<<>><")
        say()
    say(f"{tables.machine(found)}; the median of {found.runs} runs")
    for table in found.ladders:
        if table.bytes <= found.l2_bytes:
            say(f"note: {tables.heading(table)} fits in the L2 cache, which flatters its times")
    if any(table.other_size and table.bytes <= found.l2_bytes for table in found.tables):
        say("note: the smaller sizes fit in the L2 cache, which flatters their times")


def _write(found: Results, arguments: argparse.Namespace) -> None:
    """Counts are quick to make again, and loaded results have their file, so neither is kept."""
    if not (arguments.out or arguments.page) and (found.backend == "sim" or arguments.load):
        return
    folder = arguments.out or build.current(arguments.course.home).folder / "bench"
    drawn = {"ladders.svg": charts.ladders(found), "roofline.svg": charts.roofline(found)}
    pictures = {name: text for name, text in drawn.items() if text and found.backend == "gpu"}
    files = {}
    if arguments.page:
        if found.backend == "sim":
            raise WorkbookError("--page needs results from a GPU")
        folder = arguments.page.with_suffix("")
        links = [f"{folder.name}/{name}" for name in pictures]
        files[arguments.page] = page.updated(arguments.page.read_text("utf-8"), found, links)
    files[folder / "results.json"] = results.as_json(found)
    files.update({folder / name: text for name, text in pictures.items()})
    for path, text in files.items():
        write_whole(path, text.encode())
        print(f"wrote {path}", file=sys.stderr)
