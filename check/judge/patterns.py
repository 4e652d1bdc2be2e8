"""Names the pattern in a wrong result. Each test gives a message if its pattern is there."""

import dataclasses
import itertools
import math
from collections.abc import Callable

import numpy as np

from check.declare.arrays import Accumulator, Texture
from check.declare.exercise import Exercise
from check.declare.tolerance import Array
from check.judge.diagnoses import Diagnosis, diagnose
from check.judge.difference import Difference

Pattern = Callable[[Exercise, Difference], str | None]


def name_pattern(exercise: Exercise, difference: Difference) -> Diagnosis:
    for name in _AT_ANY_SIZE if difference.case.is_large else _PATTERNS:
        if message := _PATTERNS[name](exercise, difference):
            return diagnose(name, message, difference.summary())
    message = f"`{difference.name}` differs from NumPy's result"
    return diagnose("wrong-values", message, difference.summary())


def _nothing_written(exercise: Exercise, d: Difference) -> str | None:
    return f"nothing was written to `{d.name}`" if d.untouched.all() else None


def _unwritten(exercise: Exercise, d: Difference) -> str | None:
    if isinstance(exercise.array(d.name), Accumulator) or (d.wrong & ~d.untouched).any():
        return None
    launch = f" by {launch_text(d.grid, d.block)}" if d.grid and d.block else ""
    return f"part of `{d.name}` was never written{launch}; the rest is right"


def launch_text(grid: tuple[int, int, int], block: tuple[int, int, int]) -> str:
    return f"<<<{_sides(grid)}, {_sides(block)}>>>"


def _sides(shape: tuple[int, int, int]) -> str:
    """As the simulator's reports write a grid or a block."""
    x, y, z = shape
    return f"({x},{y},{z})" if z > 1 else f"({x},{y})" if y > 1 else str(x)


def _first_block_only(exercise: Exercise, d: Difference) -> str | None:
    if not (d.block and _unwritten(exercise, d)):
        return None
    rows, columns = np.nonzero(~d.plane(d.untouched).all(axis=2))
    width, height = d.block[0], d.block[1] * d.block[2]
    last = rows.max() * d.plane(d.wrong).shape[1] + columns.max()
    in_first = last < width if height == 1 else columns.max() < width and rows.max() < height
    return "only the first block's part was written" if in_first and len(rows) > 1 else None


def _not_a_number(exercise: Exercise, d: Difference) -> str | None:
    return f"`{d.name}` holds NaN" if np.isnan(d.actual).any() else None


def _uninitialized_local(exercise: Exercise, d: Difference) -> str | None:
    """The simulator starts local variables with a pattern that makes an enormous float."""
    if d.actual.dtype.kind != "f":
        return None
    values = d.actual[d.wrong].astype(float)
    is_enormous = (np.isfinite(values) & (values < -1e30)).all()
    return f"the wrong values of `{d.name}` are enormous" if is_enormous else None


def _rearranged(exercise: Exercise, d: Difference, change: Callable[[Array], Array]) -> bool:
    """Whether the result is the reference after `change`, which takes rows, columns, channels."""
    changed = change(d.plane(exercise.expected(d.case)[d.name]))
    return bool(exercise.tolerance_for(d.case).accepts(d.actual.ravel(), changed.ravel()).all())


def _channels_swapped(exercise: Exercise, d: Difference) -> str | None:
    def swap(pixels: Array) -> Array:
        return pixels[..., [2, 1, 0, 3][: pixels.shape[-1]]]

    if d.plane(d.actual).shape[2] >= 3 and _rearranged(exercise, d, swap):
        return "the first and third channels of the result are exchanged"
    image = np.asarray(d.case.values.get("image", 0))
    if image.ndim == len(d.case.sizes) + 1 and image.shape[-1] in (3, 4):
        case = dataclasses.replace(d.case, values={**d.case.values, "image": swap(image)})
        if exercise.tolerance_for(d.case).accepts(d.actual, exercise.expected(case)[d.name]).all():
            return "the result is right for an input with its first and third channels exchanged"
    return None


def _transposed(exercise: Exercise, d: Difference) -> str | None:
    found = _rearranged(exercise, d, lambda plane: plane.swapaxes(0, 1))
    return "the result is right, but with rows and columns exchanged" if found else None


def _flipped(exercise: Exercise, d: Difference) -> str | None:
    for words, change in (
        ("upside down", np.flipud),
        ("mirrored left to right", np.fliplr),
        ("turned by 180°", lambda plane: plane[::-1, ::-1]),
    ):
        if _rearranged(exercise, d, change):
            return f"the result is right, but {words}"
    return None


def _shifted(exercise: Exercise, d: Difference) -> str | None:
    reference, actual = d.plane(exercise.expected(d.case)[d.name]), d.plane(d.actual)
    inside = (slice(2, -2) if len(actual) > 1 else slice(None), slice(2, -2))
    if d.plane(d.wrong)[inside].sum() < 16:
        return None
    for down, right in itertools.product((0, -1, 1, -2, 2), repeat=2):
        moved = np.roll(reference, (down, right), (0, 1))
        if exercise.tolerance_for(d.case).accepts(actual[inside], moved[inside]).all():
            return f"the result is right, but moved by {right} in x and {down} in y"
    return None


def _off_by_one(exercise: Exercise, d: Difference) -> str | None:
    if d.actual.dtype.kind not in "iu" or isinstance(exercise.array(d.name), Accumulator):
        return None
    errors = np.subtract(d.actual[d.wrong], d.expected[d.wrong], dtype=np.float64)
    if not ((errors == 1) | (errors == -1)).all():
        return None
    way = " too low" if (errors < 0).all() else " too high" if (errors > 0).all() else " off"
    return f"every wrong value is one level{way}"


def _overflow(exercise: Exercise, d: Difference) -> str | None:
    if d.actual.dtype.kind not in "iu" or d.wrong.sum() < 8:
        return None
    limits = np.iinfo(d.actual.dtype)
    clamped = np.isin(d.expected, (limits.min, limits.max))
    # In a result of only two levels, every value is at a limit and that proves nothing.
    scattered = len(np.unique(d.actual[d.wrong])) > 2 and not clamped.all()
    if scattered and clamped[d.wrong].all():
        return f"values that should stop at {limits.min} or {limits.max} wrap around instead"
    return None


def _wrong_only_near(d: Difference, period: tuple[int, int]) -> bool:
    """Whether the wrong pixels are many, and all close to the border or to a tile's edge."""
    wrong = d.plane(d.wrong).any(axis=2)
    distances = []
    for at, size, step in zip(np.nonzero(wrong), wrong.shape, period, strict=True):
        distances += [at % step, step - 1 - at % step, size - 1 - at]
    reach = np.min(distances, axis=0).max() + 1
    return bool(4 * reach <= min(*period, *wrong.shape) and 2 * wrong.sum() >= min(wrong.shape))


def _border(exercise: Exercise, d: Difference) -> str | None:
    height, width, _ = d.plane(d.wrong).shape
    return "only the border is wrong" if _wrong_only_near(d, (height, width)) else None


def _tile_seams(exercise: Exercise, d: Difference) -> str | None:
    if d.block and _wrong_only_near(d, (d.block[1], d.block[0])):
        return f"the result is wrong only along the edges of the {d.block[0]}×{d.block[1]} blocks"
    return None


def _half_texel(exercise: Exercise, d: Difference) -> str | None:
    """Moving a picture by a fraction of a pixel changes it in proportion to its slope."""
    plane, errors = d.plane(d.expected).astype(float), d.plane(d.actual.astype(float) - d.expected)
    textured = any(isinstance(array, Texture) for array in exercise.arrays)
    if not textured or min(plane.shape[:2]) < 8 or not np.isfinite(errors).all():
        return None
    neighbors = list(itertools.product((-1, 0, 1), repeat=2))
    slopes = [(np.roll(plane, shift, (0, 1)) - plane)[1:-1, 1:-1].ravel() for shift in neighbors]
    errors = errors[1:-1, 1:-1].ravel()
    weights = np.linalg.lstsq(np.transpose(slopes), errors, rcond=None)[0]
    unexplained = np.square(errors - weights @ slopes).sum()
    moved = math.hypot(*(weights @ neighbors))
    if moved > 0.1 and unexplained < 0.3 * np.square(errors).sum():
        return "the result is the right picture, sampled a fraction of a texel to one side"
    return None


_PATTERNS: dict[str, Pattern] = {
    "nothing-written": _nothing_written,
    "first-block-only": _first_block_only,
    "unwritten": _unwritten,
    "not-a-number": _not_a_number,
    "uninitialized-local": _uninitialized_local,
    "channels-swapped": _channels_swapped,
    "transposed": _transposed,
    "flipped": _flipped,
    "off-by-one": _off_by_one,
    "shifted": _shifted,
    "border": _border,
    "overflow": _overflow,
    "tile-seams": _tile_seams,
    "half-texel": _half_texel,
}
#: The others would have shown on a small case, and take long to look for on a large one.
_AT_ANY_SIZE = ("nothing-written", "unwritten", "off-by-one")
