"""Reading Netpbm files in Python, and ./workbook show."""

import numpy as np
import pytest

from check import WorkbookError
from check.declare import netpbm


@pytest.mark.parametrize(
    ("content", "pixels"),
    [
        (b"P5\n2 1\n255\n\n ", [[10, 32]]),
        (b"P5\r\n2 1\r\n255\r\n\n\x01", [[10, 1]]),
        (b"P5\r2 1\r255\r\n\x01", [[10, 1]]),
        (b"P5 # 9 9\n2#x\n1 255#y\n\x01\x02", [[1, 2]]),
        (b"P5 2 1 65535 \xff\xff\x80\x00", [[255, 128]]),
        (b"P2 3 1 15\n0 # none\n8 15", [[0, 136, 255]]),
        (b"P3 1 1 255 1 2 3", [[[1, 2, 3]]]),
        (b"P6 1 1 255 abc", [[[97, 98, 99]]]),
    ],
)
def test_reads(tmp_path, content, pixels):
    (tmp_path / "in").write_bytes(content)
    assert netpbm.read(tmp_path / "in").tolist() == pixels


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG", "not a PGM or PPM"),
        (b"P5 2 2 255 abc", "truncated"),
        (b"P5 99999 99999 255 a", "limits"),
        (b"P5 1 1 0 a", "maximum value"),
        (b"P2 1 1 9 10", "above"),
        (b"P2 1 1 9 -1", "not a number"),
    ],
)
def test_refuses(tmp_path, content, cause):
    (tmp_path / "in.pgm").write_bytes(content)
    with pytest.raises(WorkbookError, match=rf"in\.pgm: .*{cause}"):
        netpbm.read(tmp_path / "in.pgm")


def test_show_enlarges_and_replaces_only_its_own_pictures(workbook, tmp_path):
    image = pytest.importorskip("PIL.Image")
    (tmp_path / "a.pgm").write_bytes(b"P5 2 1 255 \x00\xff")
    (tmp_path / "a.png").write_bytes(b"the student's own")
    for _ in range(2):
        assert "wrote a.shown.png" in workbook("show", "a.pgm", cwd=tmp_path).stdout
    assert "is not a PNG" in workbook("show", "a.pgm", "-o", "a.png", cwd=tmp_path).stderr
    assert workbook("show", "a.pgm", "-o", "a.shown.png", cwd=tmp_path).returncode == 0
    assert (tmp_path / "a.png").read_bytes() == b"the student's own"
    with image.open(tmp_path / "a.shown.png") as shown:
        assert np.array_equal(shown, np.kron([[0, 255]], np.ones((512, 512))))
