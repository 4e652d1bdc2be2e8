"""Answers that are alike, found with the real copydetect."""

import re

import pytest

from check.course.catalog import PUBLIC
from check.grading import publishing
from check.student.selection import select_one
from check.tests.classes import gradebook, write_files
from check.tests.played import PlayedClass

pytestmark = pytest.mark.needs("ch12_indexing", "solutions")

NAME = "05_box_blur.cu"
GATHERING = """
    const int px = threadIdx.x + blockDim.x * blockIdx.x;
    const int py = threadIdx.y + blockDim.y * blockIdx.y;
    if (px < width && py < height) {
        double total = 0; int used = 0;  // </pre><script>
        for (int dy = -radius; dy <= radius; ++dy)
            for (int dx = -radius; dx <= radius; ++dx) {
                if (px + dx < 0 || px + dx >= width || py + dy < 0 || py + dy >= height) continue;
                total += in[(py + dy) * width + px + dx]; ++used;
            }
        out[py * width + px] = (float)(total / used);
    }
"""
STRIDING = """
    for (long at = blockIdx.x * 128L + threadIdx.x; at < 1L * width * height;
         at += gridDim.x * 128L) {
        int a = at % width - radius, b = at / width - radius, side = 2 * radius + 1;
        float mean = 0.f, seen = 0.f;
        for (int k = 0; k != side * side; k++) {
            unsigned u = a + k % side, v = b + k / side;
            if (u < (unsigned)width and v < (unsigned)height)
                mean += (in[u + width * v] - mean) / ++seen;
        }
        out[at] = mean;
    }
"""


def disguised(text):
    """With other names, comments and spacing, and some code that does nothing."""
    renamed = re.sub(r"\b(px|py|dx|dy|total|used|sum|count|row|left|top)\b", r"my_\1", text)
    spaced = re.sub(r"//.*", "// mine", renamed).replace("    ", "\t").replace(" + ", "+")
    return f"{spaced}\nstatic int spare(int a) {{ return a * a + 17; }}\n"


@pytest.fixture
def answers():
    pytest.importorskip("copydetect")
    task = select_one(PUBLIC, "3.5")
    own, other = (
        re.sub(r" *// TODO.*", body, task.stub(), count=1) for body in (GATHERING, STRIDING)
    )
    texts = {"ada": own, "bo": disguised(own), "cy": other, "<i>di": disguised(task.solution())}
    texts |= {"stub": task.stub(), "stub 2": task.stub(), "x": f"{task.stub()}int x;"}
    return {f"{name}/{NAME}": text for name, text in (texts | {"y": texts["x"]}).items()}


def test_a_disguised_copy_is_listed_but_not_the_stub_or_another_way_to_do_it(answers, tmp_path):
    played = PlayedClass(tmp_path)
    played.grade("week", answers, '[points]\n"3.5" = 1')
    found = publishing.write_comparison(played.store, [])
    groups = [(list(each.students), each.is_like_solution) for each in found.likenesses]
    assert groups == [(["<i>di"], True), (["ada", "bo"], False)]
    assert found.too_short == {"3.5 box_blur": 2}
    page = (played.out / "similar.html").read_text()
    assert "<mark>" in page and "<script>" not in page and "<i>" not in page


@pytest.mark.slow
def test_the_flag_stays_with_the_class_and_changes_no_mark(answers, workbook, tmp_path):
    files = {path: answers[path] for path in (f"ada/{NAME}", f"bo/{NAME}")}
    write_files(tmp_path, {"hw.toml": '[points]\n"3.5" = 1'})
    out, options = tmp_path / "out", ("--scheme", tmp_path / "hw.toml", "--sandbox", "none")
    workbook("grade", write_files(tmp_path / "week", files), "--out", out, *options)
    before = gradebook(out)
    for again in (("--similar",), ()):
        run = workbook("grade", "--out", out, "--merge", *again)
        assert "3.5 box_blur: ada, bo (" in run.stdout and gradebook(out) == before
