"""Write a Netpbm file as an enlarged PNG, since few viewers open PGM."""

import argparse
import io
from pathlib import Path

from PIL import Image, PngImagePlugin

from check import WorkbookError
from check.declare import netpbm
from check.locking import write_whole

NEEDS = ("numpy", "pillow")

_SOFTWARE = "workbook show"
_PNG = b"\x89PNG"
_COMFORTABLE_SIDE = 1024
_MAX_ENLARGED_PIXELS = 2**28


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a PGM or PPM file")
    parser.add_argument("-o", "--out", type=Path, help="the PNG to write (default: beside FILE)")
    parser.add_argument(
        "--scale", type=int, help="the side of one pixel (default: what fills 1024 pixels)"
    )


def run(arguments: argparse.Namespace) -> int:
    picture = Image.fromarray(netpbm.read(arguments.file))
    scale = arguments.scale
    if scale is None:
        scale = max(1, _COMFORTABLE_SIDE // max(picture.size))
    width, height = picture.width * scale, picture.height * scale
    if scale < 1 or (scale > 1 and width * height > _MAX_ENLARGED_PIXELS):
        raise WorkbookError("--scale must be at least 1, and give at most 2^28 pixels")

    out = arguments.out or _free_name(arguments.file)
    if out.exists() and out.samefile(arguments.file):
        raise WorkbookError(f"{out} is the file to show; choose another name with --out")
    if out.is_file() and not _PNG.startswith(out.read_bytes()[: len(_PNG)]):
        raise WorkbookError(f"{out} exists and is not a PNG; choose another name with --out")
    content = io.BytesIO()
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Software", _SOFTWARE)
    picture.resize((width, height), Image.Resampling.NEAREST).save(content, "PNG", pnginfo=notes)
    write_whole(out, content.getvalue())
    print(f"wrote {out} ({width}x{height}, each pixel {scale}x{scale})")
    return 0


def _free_name(file: Path) -> Path:
    """FILE.png, unless that would replace a picture that this command did not write."""
    out = file.with_suffix(".png")
    while out.exists() and not _is_ours(out):
        out = out.with_suffix(".shown.png")
    return out


def _is_ours(path: Path) -> bool:
    try:
        with Image.open(path) as picture:
            return picture.info.get("Software") == _SOFTWARE
    except (OSError, Image.DecompressionBombError):
        return False
