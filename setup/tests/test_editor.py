"""What an editor shows: clangd with no toolkit and no build, and the tasks of VS Code."""

import json
import re
import shutil
import subprocess

import pytest

from check import ROOT
from check.tests.copies import SOLARIZE, UNGUARDED, FirstChapter

pytestmark = pytest.mark.divisible

FOLDERS = sorted(
    str(folder.relative_to(ROOT))
    for chapter in (path.parent for path in ROOT.glob("*/verify.py"))
    for folder in (chapter / "exercises/.course", ROOT / "solutions" / chapter.name)
    if any(folder.glob("*.cu"))
)
EXERCISE = ROOT / "chapter" / "exercises" / "open.cu"


class Clangd:
    """The editor's side of the Language Server Protocol."""

    def __init__(self, process):
        self.process = process
        self.ask("initialize", rootUri=ROOT.as_uri(), capabilities={})
        self.tell("initialized")

    def tell(self, method, envelope=(), **parameters):
        message = {"jsonrpc": "2.0", "method": method, "params": parameters, **dict(envelope)}
        body = json.dumps(message).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def messages(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            yield json.loads(self.process.stdout.read(int(header.split()[1])))

    def ask(self, method, **parameters):
        self.tell(method, {"id": method}, **parameters)
        return next(each for each in self.messages() if each.get("id") == method)["result"]

    def open(self, path, text):
        """The lines that the editor would underline, each with its message."""
        document = {"uri": path.as_uri(), "languageId": "cuda-cpp", "version": 1, "text": text}
        self.tell("textDocument/didOpen", textDocument=document)
        news = (each.get("params", {}) for each in self.messages())
        found = next(each for each in news if each.get("version") == 1)["diagnostics"]
        return [(each["range"]["start"]["line"] + 1, each["message"]) for each in found]

    def completions(self, path, line, column):
        place = {"line": line - 1, "character": column}
        document = {"uri": path.as_uri()}
        offered = self.ask("textDocument/completion", textDocument=document, position=place)
        return {item["filterText"] for item in offered["items"]}


@pytest.fixture
def clangd():
    if not shutil.which("clangd"):
        pytest.skip("needs clangd")
    command = ["clangd", "--background-index=false", "--log=error", "--sync"]
    command.append("--pch-storage=memory")  # or, when killed, it would leave gigabytes behind
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        yield Clangd(process)
        process.kill()


@pytest.mark.slow
@pytest.mark.parametrize("folder", FOLDERS)
def test_no_stub_or_solution_is_underlined(clangd, folder):
    """A stub is opened where the student has it."""
    underlined = {
        path.name: clangd.open(ROOT / folder.removesuffix(".course") / path.name, path.read_text())
        for path in (ROOT / folder).glob("*.cu")
    }
    if folder == "texture/exercises/.course":  # its task is to replace what CUDA has removed
        assert "'texture'" in underlined.pop("08_references.cu")[0][1]
    assert {name: lines for name, lines in underlined.items() if lines} == {}


def test_a_real_error_is_underlined_and_nothing_else(clangd):
    [(line, message)] = clangd.open(EXERCISE, SOLARIZE.replace("threadIdx.x", "threadIdx.w"))
    assert line == 3
    assert "'w'" in message


def test_shared_memory_in_a_device_function_is_not_underlined(clangd):
    assert not clangd.open(EXERCISE, "__device__ int f() { __shared__ int a[4]; return a[0]; }")


def test_cudas_names_are_completed(clangd):
    typed = {
        "threadI": "threadIdx",
        "blockDim.": "y",
        "__syncth": "__syncthreads",
        "atomicA": "atomicAdd",
        "__shar": "__shared__",
        "cudaMall": "cudaMalloc",
    }
    lines = [f"__global__ void kernel{i}() {{ {start}; }}" for i, start in enumerate(typed)]
    clangd.open(EXERCISE, "\n".join(lines))
    for number, (line, name) in enumerate(zip(lines, typed.values(), strict=True), 1):
        assert name in clangd.completions(EXERCISE, number, line.index(";"))


def problems(course, label, file):
    """Runs a task as VS Code does, and gives what it would list as problems."""
    tasks = json.loads((ROOT / ".vscode" / "tasks.json").read_text())["tasks"]
    [task] = [each for each in tasks if each["label"].startswith(label)]
    values = {"${file}": str(file), "${relativeFile}": str(file.relative_to(course.root))}
    script, *arguments = (values.get(word, word) for word in task["args"])
    assert script == "workbook"
    run = course.run(*arguments, env=course.environment | task["options"]["env"])
    return [
        (course.root / found[pattern["file"]], "line" in pattern and int(found[pattern["line"]]))
        for line in (run.stdout + run.stderr).splitlines()
        for pattern in (matcher["pattern"] for matcher in task["problemMatcher"])
        if (found := re.match(pattern["regexp"], line))
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "lines"),
    [
        (SOLARIZE, []),
        (UNGUARDED, [5]),
        (SOLARIZE.replace("level ?", "levl ?"), [5]),
        (SOLARIZE.replace("255 -", "254 -"), [False]),
    ],
    ids=["right", "reported", "does not compile", "wrong, at no line"],
)
def test_the_task_judges_the_open_file_and_lists_the_line(tmp_path, answer, lines):
    course = FirstChapter(tmp_path)
    course.exercise().write_text(answer)
    found = problems(course, "Judge", course.exercise())
    assert found == [(course.exercise(), line) for line in lines]


def test_the_task_runs_the_open_program_and_lists_the_line(tmp_path):
    course = FirstChapter(tmp_path)
    program = course.root / "my program.cu"
    shutil.copy(ROOT / "docs" / "samples" / "missing_barrier.cu", program)
    assert problems(course, "Run", program) == [(program, 6)]
