"""A pristine copy has the stubs, wherever the answers are kept, and leaves the answers alone."""

import pytest

from check.maintain import pristine

STUBS = {
    "exercises/.course/01_one.cu": b"// stub\n",
    "exercises/.course/02_two.program": b"// FILE: main.cu\n// main\n",
}
ANSWERS = {
    "exercises/01_one.cu": b"// mine\n",
    "exercises/02_two/main.cu": b"// mine too\n",
    "exercises/02_two/added.cuh": b"// and this\n",
}
HANDED_OUT = STUBS | {
    "exercises/01_one.cu": b"// stub\n",
    "exercises/02_two/main.cu": b"// main\n",
}


def in_chapter(files):
    return {f"chapter/{name}": content for name, content in files.items()}


@pytest.mark.parametrize(
    "linked",
    [None, "exercises", "exercises/01_one.cu", "exercises/02_two", "exercises/02_two/main.cu"],
)
def test_only_the_copy_is_reset(tmp_path, monkeypatch, linked):
    root = tmp_path / "workbook"
    for name, content in in_chapter(STUBS | ANSWERS).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    if linked:
        link = root / "chapter" / linked
        link.symlink_to(link.rename(tmp_path / link.name))
    monkeypatch.setattr(pristine, "ROOT", root)

    copy = pristine.copy(tmp_path / "copy")

    copied = (path for path in copy.rglob("*") if not path.is_dir())
    assert {str(p.relative_to(copy)): p.read_bytes() for p in copied} == in_chapter(HANDED_OUT)
    assert pristine.files(root) == in_chapter(HANDED_OUT)
    assert {name: (root / "chapter" / name).read_bytes() for name in ANSWERS} == ANSWERS
