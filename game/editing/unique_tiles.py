"""Tiles with a limited count: one entry, at most one minotaur, and portals in pairs."""

from collections import Counter

import numpy as np

from game.editing.draft import Draft
from game.maze import Position, tiles
from game.maze.tiles import Grid
from game.runtime.errors import MazeError
from game.runtime.i18n import _

SINGLETONS = (tiles.ENTRY, tiles.MINOTAUR)


def is_unique(tile: int) -> bool:
    return tile in SINGLETONS or tile in tiles.PORTALS


def move_singleton(draft: Draft, position: Position, tile: int) -> None:
    """Move the singleton `tile` to `position`.

    Raise `MazeError` for a minotaur with diagonal moves.
    """
    if tile == tiles.MINOTAUR and draft.details.moves != "4":
        raise MazeError(_("The minotaur needs 4 directions. Change that in the level's details."))
    if draft.box.contains(position):
        indices = np.flatnonzero(draft.symbols == tile)
        others = np.column_stack(np.divmod(indices, draft.symbols.shape[1]))
        draft.write_tiles(others[(others != position).any(axis=1)], tiles.FLOOR)
        draft.write_tiles(np.array([position]), tile)


def add_portal(draft: Draft, position: Position) -> None:
    """Add the twin of an unpaired portal at `position`, or start a new pair.

    Raise `MazeError` if all pairs are in use.
    """
    if draft.box.contains(position) and int(draft.symbols[position]) not in tiles.PORTALS:
        portal = _choose_portal(_count_portals(draft.symbols), added_count=1)
        if portal == tiles.FLOOR:
            raise MazeError(_("All nine pairs of portals are in use. Erase one first."))
        draft.write_tiles(np.array([position]), portal)


def resolve_conflicts(block: Grid, board: Grid) -> Grid:
    """Return a copy of `block` that can be added to `board`, with conflicting portals renumbered.

    A duplicate singleton becomes floor, as does a portal for which no number is free.
    """
    block = block.copy()
    for singleton in SINGLETONS:
        if (found := np.flatnonzero(block == singleton)).size:
            kept = 0 if (board == singleton).any() else 1
            block.flat[found[kept:]] = tiles.FLOOR
    if not (block_counts := _count_portals(block)):
        return block
    counts = _count_portals(board)
    conflicting = [
        portal for portal in sorted(block_counts) if counts[portal] + block_counts[portal] > 2
    ]
    counts.update(
        {portal: block_counts[portal] for portal in block_counts if portal not in conflicting}
    )
    for portal, mask in [(portal, block == portal) for portal in conflicting]:
        block[mask] = renumbered = _choose_portal(counts, block_counts[portal])
        counts[renumbered] += block_counts[portal]
    return block


def _count_portals(symbols: Grid) -> Counter[int]:
    portals = symbols[(symbols >= min(tiles.PORTALS)) & (symbols <= max(tiles.PORTALS))]
    return Counter({tile: int(count) for tile, count in enumerate(np.bincount(portals)) if count})


def _choose_portal(counts: Counter[int], added_count: int) -> int:
    """Return a portal with capacity for `added_count` more tiles, preferring an unpaired one; floor
    if none has.
    """
    available = [portal for portal in tiles.PORTALS if counts[portal] + added_count <= 2]
    return max(available, key=counts.__getitem__, default=tiles.FLOOR)
