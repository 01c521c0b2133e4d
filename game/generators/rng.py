"""Seeded random numbers that are the same on every platform and in every release.

The generator is Chris Doty-Humphrey's sfc32. Its four 32-bit words lie in 64-bit integers, where
nothing overflows, so Python's arithmetic and the machine's agree.
"""

import hashlib
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.maze.masks import Mask
from game.runtime.jit import Buffer, kernel

Rng: TypeAlias = NDArray[np.int64]

_WORD_MASK = 2**32 - 1


def create_rng(seed: int) -> Rng:
    """Return the generator state for `seed`.

    Hashing admits any integer and decorrelates adjacent seeds.
    """
    digest = hashlib.sha256(hex(seed).encode()).digest()
    return np.frombuffer(digest, "<u4", count=4).astype(np.int64)


def draw_below(rng: Buffer, limit: int) -> int:
    """Return a random integer in [0, `limit`), where `limit` < 2³¹. For use in kernels."""
    a, b, c, counter = rng[0], rng[1], rng[2], rng[3]
    word = (a + b + counter) & _WORD_MASK
    rng[0] = b ^ b >> 9
    rng[1] = (c + (c << 3)) & _WORD_MASK
    rng[2] = ((c << 21 | c >> 11) + word) & _WORD_MASK
    rng[3] = (counter + 1) & _WORD_MASK
    return int(word * limit >> 32)


def draw_index(rng: Rng, limit: int) -> int:
    """Return a random integer in [0, `limit`). For use outside kernels."""
    return draw_below(rng.data, int(limit))


def draw_mask(rng: Rng, shape: tuple[int, ...], probability: float) -> Mask:
    """Return an array of `shape` whose elements are true with `probability`."""
    hits = np.empty(shape, np.bool_)
    _fill_mask(hits.size, rng, round(probability * 2**30), hits.reshape(-1))
    return hits


def shuffle_copy(rng: Rng, items: NDArray[Any]) -> NDArray[np.int32]:
    result = items.astype(np.int32)
    _shuffle(2 * len(result), rng, result)
    return result


@kernel
def _fill_mask(rng: Buffer, threshold: int, hits: Buffer) -> None:
    for index in range(len(hits)):
        hits[index] = draw_below(rng, 2**30) < threshold


@kernel
def _shuffle(rng: Buffer, items: Buffer) -> None:
    for index in range(1, len(items)):
        other = draw_below(rng, index + 1)
        items[index], items[other] = items[other], items[index]
