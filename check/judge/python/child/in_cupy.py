"""Watches CuPy's transfers and the launches of a RawKernel."""

from collections.abc import Callable
from typing import Any

import cupy
import numpy as np

from .watch import SMALL, Watcher

_get, _set, _array = cupy.ndarray.get, cupy.ndarray.set, cupy.array


class CupyWatcher(Watcher):
    array_name = "CuPy array"
    composes = True

    def upload(self, array: np.ndarray) -> Any:
        return _array(array)

    def download(self, array: Any) -> np.ndarray:
        return np.asarray(_get(array))

    def is_array(self, value: object) -> bool:
        return isinstance(value, cupy.ndarray)

    def note_upload(self, data: object) -> None:
        if isinstance(data, np.ndarray | list) and np.size(data) > SMALL:
            self.trace.uploads += 1
            self.trace.supply(np.array(data))


def start(simulated: bool) -> Watcher:
    cupy.arange(2).get()  # compiles and runs a kernel
    watcher = CupyWatcher()

    def uploading(function: Callable[..., Any]) -> Callable[..., Any]:
        def upload(*arguments: Any, **keywords: Any) -> Any:
            watcher.note_upload([*arguments, *keywords.values()][0])
            return function(*arguments, **keywords)

        return upload

    def set_from_host(array: Any, arr: Any, stream: Any = None) -> None:
        watcher.note_upload(arr)
        _set(array, arr, stream)

    def get(array: Any, *arguments: Any, **keywords: Any) -> Any:
        if array.size > SMALL:
            watcher.trace.downloads += 1
            watcher.trace.fetched.append(_get(array))
        return _get(array, *arguments, **keywords)

    class RawKernel(cupy.RawKernel):
        def __call__(self, grid: Any, block: Any, args: Any, **keywords: Any) -> None:
            watcher.trace.passed_double |= any(isinstance(value, float) for value in args)
            with watcher.launch(grid, block, args):
                super().__call__(grid, block, args, **keywords)

    for name in ("array", "asarray", "asanyarray"):
        setattr(cupy, name, uploading(getattr(cupy, name)))
    cupy.ndarray.get, cupy.ndarray.set, cupy.RawKernel = get, set_from_host, RawKernel
    return watcher
