"""What is common to the frameworks: moving arrays, and keeping a trace of one call."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np

#: An array this small is a parameter, such as a filter's weights or a total to print.
SMALL = 16


class Refusal(Exception):
    """The call cannot be judged further. The arguments are a diagnosis and a message."""


@dataclass
class Trace:
    launches: int = 0
    #: The (block, thread) pairs that stored a result. Only a simulator can tell.
    workers: set[tuple[Any, Any]] = field(default_factory=set)
    #: Arrays that reached the device's work from outside it, and those that kernels wrote.
    supplied: list[np.ndarray] = field(default_factory=list)
    written: list[np.ndarray] = field(default_factory=list)
    #: What the host took from the device, and so did not work out if it gives it back.
    fetched: list[np.ndarray] = field(default_factory=list)
    uploads: int = 0
    downloads: int = 0
    passed_double: bool = False

    def supply(self, array: np.ndarray) -> None:
        if not any(_same_values(array, earlier) for earlier in self.written + self.fetched):
            self.supplied.append(array)

    def computed(self, result: np.ndarray, inputs: Sequence[np.ndarray]) -> bool:
        """Whether kernels wrote this result, and were given nothing that the host worked out."""
        worked_out = [
            array
            for array in self.supplied
            if array.size > SMALL
            and len(np.unique(array)) > 1
            and not any(_same_values(array, other) for other in inputs)
        ]
        return not worked_out and any(_same_values(result, array) for array in self.written)


def _same_values(a: np.ndarray, b: np.ndarray) -> bool:
    """Ignores shape, order and type, all of which an honest copy may change."""
    return np.array_equal(np.sort(a, axis=None), np.sort(b, axis=None), equal_nan=True)


class Watcher(ABC):
    """The real framework, with its launches and transfers noted on their way through."""

    #: What the framework calls a device array.
    array_name: str
    #: Whether a kernel may take what a library computed on the device.
    composes = False

    def __init__(self) -> None:
        self.trace = Trace()

    @abstractmethod
    def upload(self, array: np.ndarray) -> Any: ...

    @abstractmethod
    def download(self, array: Any) -> np.ndarray: ...

    @abstractmethod
    def is_array(self, value: object) -> bool: ...

    @contextmanager
    def launch(
        self, grid: Sequence[int], block: Sequence[int], arguments: Sequence[Any]
    ) -> Iterator[None]:
        """Wraps a launch, and sorts its arrays into those that it changed and the others."""
        self.trace.launches += 1
        # Numba's simulator would run these launches, which a GPU refuses.
        if 0 in grid:
            raise Refusal("bad-launch", f"the grid {tuple(grid)} has no blocks")
        if np.prod(block) > 1024:
            raise Refusal("block-too-large", f"a block has {np.prod(block):,} threads")
        arrays = [argument for argument in arguments if self.is_array(argument)]
        before = [self.download(array) for array in arrays]
        yield
        pairs = list(zip(before, map(self.download, arrays), strict=True))
        for old, new in pairs:
            if old.tobytes() == new.tobytes() and not self.composes:
                self.trace.supply(old)
        self.trace.written += [new for old, new in pairs if old.tobytes() != new.tobytes()]
