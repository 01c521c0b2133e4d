"""A NumPy array with amortised appends. Assign `size` to truncate it."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T", bound=np.generic)


class GrowableArray(Generic[T]):
    def __init__(self, dtype: type[T], values: Sequence[int] = ()) -> None:
        self.size = len(values)
        self._buffer: NDArray[T] = np.array(values, dtype)

    @property
    def values(self) -> NDArray[T]:
        return self._buffer[: self.size]

    def resize(self, size: int) -> NDArray[T]:
        """Set `size` and return `values`. New elements have unspecified values."""
        if size > len(self._buffer):
            self._buffer = np.pad(self.values, (0, 2 * size - self.size))
        self.size = size
        return self.values

    def extend(self, values: NDArray[T]) -> None:
        start = self.size
        self.resize(start + len(values))[start:] = values
