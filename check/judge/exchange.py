"""The files that pass between the judge and driver.cu. Only inputs travel toward the driver."""

import enum
import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from check.declare.arrays import RETURNED, Buffer, InPlace, Input, Scratch, Texture
from check.declare.cases import Case
from check.declare.exercise import Arrays, Exercise
from check.declare.signature import Parameter
from check.declare.tolerance import Array

VERSION = 2

_FIELDS = (
    *("place", "is_filled", "is_read_before", "is_read_after"),
    *("row_bytes", "rows", "spare_bytes", "owner"),
    *("width", "height", "depth", "channels", "bits", "format"),
    *("filter", "address", "normalized_coordinates", "read_mode"),
)
_DESCRIPTION = struct.Struct(f"=64s{len(_FIELDS)}Q")
_LAUNCHED = struct.Struct("=2Q")
_PITCH_STEP = 512
#: What the driver fills fresh memory with, where the simulator does not.
_POISON = b"\xcd"

Place = enum.IntEnum(
    "Place", "SCALAR PITCH DEVICE PITCHED HOST PINNED MAPPED ARRAY TEXTURE LINEAR_TEXTURE", start=0
)


@dataclass(frozen=True)
class _Argument:
    name: str
    fields: dict[str, int]
    #: Its content, or if it arrives unwritten, an array of its shape and type.
    data: Array = field(default_factory=lambda: np.zeros(0, np.uint8))


@dataclass(frozen=True)
class Call:
    """What one call of the student's function did to its arrays."""

    case: Case
    before: Arrays
    after: Arrays
    #: The blocks of its smallest and largest launch. Known only on a GPU.
    blocks: tuple[int, int]


class Exchange:
    def __init__(self, exercise: Exercise, cases: Sequence[Case]) -> None:
        self._cases = [(case, _arguments(exercise, case)) for case in cases]
        self._count = len(exercise.parameters)

    def write(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with path.open("xb") as file:
            file.write(struct.pack("=3Q", VERSION, len(self._cases), self._count))
            for argument in (each for _, arguments in self._cases for each in arguments):
                fields = (argument.fields.get(name, 0) for name in _FIELDS)
                file.write(_DESCRIPTION.pack(argument.name.encode()[:63], *fields))
                if argument.fields.get("is_filled"):
                    file.write(np.ascontiguousarray(argument.data).data)

    def decode(self, results: bytes) -> tuple[tuple[Call, ...], Case | None]:
        """As many calls as the driver got through, and the case of one that did not return."""
        finished: list[Call] = []
        at = 0
        for case, arguments in self._cases:
            early = [each for each in arguments if each.fields.get("is_read_before")]
            late = [each for each in arguments if each.fields.get("is_read_after")]
            called = at + 1 + sum(each.data.nbytes for each in early)
            returned = called + _LAUNCHED.size
            end = returned + sum(each.data.nbytes for each in late)
            if len(results) < end:
                return tuple(finished), case if len(results) >= called else None
            before = {each.name: _as_given(each) for each in late} | _unpack(early, results, at + 1)
            after = _unpack(late, results, returned)
            finished.append(Call(case, before, after, _LAUNCHED.unpack_from(results, called)))
            at = end
        return tuple(finished), None


def _as_given(argument: _Argument) -> Array:
    data = argument.data
    if argument.fields["is_filled"]:
        return data
    return np.broadcast_to(np.frombuffer(_POISON * data.itemsize, data.dtype), data.shape)


def _unpack(arguments: Sequence[_Argument], results: bytes, at: int) -> Arrays:
    arrays = {}
    for each in arguments:
        values = np.frombuffer(results, each.data.dtype, each.data.size, at)
        arrays[each.name] = values.reshape(each.data.shape)
        at += each.data.nbytes
    return arrays


def _arguments(exercise: Exercise, case: Case) -> list[_Argument]:
    names = [parameter.name for parameter in exercise.parameters]
    owners = {array.pitch: names.index(array.name) for array in exercise.arrays if array.pitch}
    arguments = []
    for parameter in exercise.parameters:
        array = exercise.array(parameter.name)
        if isinstance(array, Texture):
            arguments.append(_texture(array, parameter, exercise.given(array, case)))
        elif array:
            spare = list(owners).index(array.pitch) * _PITCH_STEP if array.pitch else 0
            arguments.append(_buffer(exercise, array, case, spare))
        elif parameter.name in owners:
            fields = {"place": Place.PITCH, "owner": owners[parameter.name]}
            arguments.append(_Argument(parameter.name, fields))
        elif parameter.name in case.values:
            value = np.asarray(case.values[parameter.name]).astype(parameter.dtype)
            fields = {"place": Place.SCALAR, "is_filled": 1, "row_bytes": value.nbytes, "rows": 1}
            arguments.append(_Argument(parameter.name, fields, value))
        else:
            raise ValueError(f"{exercise.id}: the cases have no value for {parameter.name!r}")
    return arguments


def _buffer(exercise: Exercise, array: Buffer, case: Case, spare: int) -> _Argument:
    if isinstance(array, Input | InPlace | Scratch):
        data = exercise.given(array, case)
    else:
        data = np.zeros(exercise.expected(case)[array.name].shape, exercise.dtype(array.name))
    rows = len(data) if array.pitch else 1
    is_filled = isinstance(array, Input | InPlace) or getattr(array, "cleared", False)
    is_read = array in exercise.results or (isinstance(array, Input) and not case.is_large)
    fields = {
        "place": Place.HOST if array.name == RETURNED else Place[array.memory.upper()],
        "is_filled": is_filled,
        "is_read_before": is_read and not (is_filled or case.is_large),
        "is_read_after": is_read,
        "row_bytes": data.nbytes // rows,
        "rows": rows,
        "spare_bytes": spare,
    }
    return _Argument(array.name, fields, data)


def _texture(texture: Texture, parameter: Parameter, data: Array) -> _Argument:
    extent = (data.shape[:-1] if texture.channels > 1 else data.shape)[::-1]
    place = Place.LINEAR_TEXTURE if texture.storage == "linear" else Place.TEXTURE
    # The indices are the values of CUDA's enumerations.
    fields = {
        "place": Place.ARRAY if "cudaArray" in parameter.type else place,
        "is_filled": 1,
        "row_bytes": math.prod(extent) * texture.channels * data.itemsize,
        "rows": 1,
        **dict(zip(("width", "height", "depth"), extent, strict=False)),
        "channels": texture.channels,
        "bits": data.itemsize * 8,
        "format": "iuf".index(data.dtype.kind),
        "filter": ("point", "linear").index(texture.filter),
        "address": ("wrap", "clamp", "mirror", "border").index(texture.address),
        "normalized_coordinates": texture.normalized_coordinates,
        "read_mode": texture.normalized_reads,
    }
    return _Argument(texture.name, fields, data)
