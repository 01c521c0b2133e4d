"""A rectangular grid of characters, stored as an array of code points."""

from collections import Counter
from collections.abc import Iterable
from copy import copy
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from game.maze import Position
from game.maze.masks import Mask
from game.runtime.text import to_single_line

MARK_LETTERS = "SsEeGgFfAaBbPp"  # commonly mark an end
FLOOR_SYMBOLS = " ._·░□◻⬜"

_CHUNK_SIZE = 2**20  # `np.bincount` widens each value to eight bytes


class SymbolGrid:
    """`codes` holds the code points, and `counts` the frequency of each symbol, highest first.

    `names` maps each placeholder symbol to the multi-character token that it represents.
    """

    def __init__(self, codes: NDArray[Any], names: dict[str, str] | None = None) -> None:
        self.codes, self.names = codes, names or {}
        counts: Counter[str] = Counter()
        flat = codes.ravel()
        for start in range(0, flat.size, _CHUNK_SIZE):
            histogram = np.bincount(flat[start : start + _CHUNK_SIZE])
            counts.update({chr(code): int(histogram[code]) for code in np.flatnonzero(histogram)})
        self.counts = dict(counts.most_common())

    @classmethod
    def from_rows(cls, rows: list[str], names: dict[str, str] | None = None) -> Self:
        """Create a grid from `rows`, padding short ones with spaces."""
        width = max(map(len, rows))
        text = "".join(row.ljust(width) for row in rows)
        encoding, dtype = ("ascii", "u1") if text.isascii() else ("utf-32-le", "<u4")
        codes = np.frombuffer(text.encode(encoding, "replace"), dtype)
        return cls(codes.reshape(len(rows), width), names)

    def filter_present(self, symbols: Iterable[str]) -> str:
        """Return those of `symbols` that occur, most frequent first."""
        return "".join(filter(set(symbols).__contains__, self.counts))

    def list_others(self, symbols: str) -> str:
        """Return the symbols that occur and are not in `symbols`, most frequent first."""
        return "".join(symbol for symbol in self.counts if symbol not in symbols)

    def count(self, symbols: str) -> int:
        return sum(self.counts[symbol] for symbol in self.filter_present(symbols))

    def build_mask(self, symbols: Iterable[str]) -> Mask:
        """Return the mask of the tiles that hold any of `symbols`."""
        present = self.filter_present(symbols)
        if len(present) > 8:
            return np.isin(self.codes, list(map(ord, present)))
        mask = np.zeros(self.codes.shape, np.bool_)
        for symbol in present:
            mask |= self.codes == ord(symbol)
        return mask

    def find_positions(self, symbols: str, limit: int | None = None) -> list[Position]:
        """Return up to `limit` positions of `symbols`, in row-major order."""
        indices = np.flatnonzero(self.build_mask(symbols))[:limit].tolist()
        return [divmod(index, self.codes.shape[1]) for index in indices]

    def find_first(self, symbols: str) -> Position:
        return divmod(int(self.build_mask(symbols).argmax()), int(self.codes.shape[1]))

    def reshape(self, width: int) -> Self:
        grid = copy(self)  # avoids recounting
        grid.codes = self.codes.reshape(-1, width)
        return grid

    def is_number(self, symbol: str) -> bool:
        return self.names.get(symbol, symbol).lstrip("-").isdigit()

    def format_symbols(self, symbols: str) -> str:
        """Return up to twelve of `symbols`, quoted for a message."""
        names = (self.names.get(symbol, symbol) for symbol in symbols[:12])
        return ", ".join(to_single_line(repr(name), 20) for name in names)
