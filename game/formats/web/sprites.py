"""The drawings of a page, as SVG text that still names its colours, so that any theme applies."""

from functools import cache
from typing import Any

import numpy as np

from game import art
from game.art import figures
from game.maze import MOVE_RULES, Maze, tiles
from game.maze.tiles import TILES, Trait

_FRAME_COUNT = 8  # of an item's animation
_POSE_FRAME_COUNTS = {"stand": 1, "walk": 4, "strain": 4, "catch": 1}
_TIED_FRAME_COUNT = 6


def export_board(maze: Maze, world: str) -> dict[str, Any]:
    """Return the `BoardData` of `maze` in the scenery of `world`."""
    symbols = maze.symbols
    strict = maze.moves == "8-strict"
    edges = np.zeros(symbols.shape, np.uint32)
    for bit, side in enumerate((edges[:, -1], edges[-1], edges[:, 0], edges[0])):
        side |= 1 << bit
    joins = art.compute_ground_masks(symbols).astype(np.uint32)
    # A tile's drawing depends on these three bytes and on its variant.
    keys = symbols | joins << 8 | (symbols == tiles.WALL) * edges << 16
    variants = art.compute_variants(slice(0, maze.rows), slice(0, maze.cols))
    unique_keys, ground = np.unique(keys | variants.astype(np.uint32) << 24, return_inverse=True)
    fields = [key.to_bytes(4, "little") for key in unique_keys.tolist()]
    return {
        "rows": maze.rows,
        "cols": maze.cols,
        "ground": ground.ravel().tolist(),
        "groundTypes": [
            {
                "symbol": chr(symbol),
                "drawing": art.draw_ground(
                    symbol, world, joins, variant, edges=edges, strict=strict
                ),
            }
            for symbol, joins, edges, variant in fields
        ],
        "backdrop": art.draw_backdrop(world),
        "pen": [
            [art.draw_pen_tile(sides, penned) for sides in range(16)]
            for penned in (False, True)
            if maze.pen
        ],
        "items": {
            chr(symbol): _export_item(maze, symbol)
            for symbol in (tiles.EXIT, *maze.tile_types)
            if art.is_item(symbol) and not TILES[symbol].traits & Trait.MOBILE
        },
    }


@cache
def export_figures() -> dict[str, list[str]]:
    """Return the frames of each drawing that is independent of the level, by name."""
    parts = {
        "sprites/actors": ("ball", "strands", "shine", "eyes", "pupils", "blink", "wince"),
        "sprites/tiles": ("peg", "crate"),
        "sprites/marks": ("wait",),
    }
    drawings = {
        name: [art.get_part(sheet, name, "floor")] for sheet in parts for name in parts[sheet]
    }
    drawings |= {f"hero-{mood}": [figures.draw_hero(face=mood)] for mood in figures.MOODS}
    drawings |= {
        f"glow-{colour}": [art.get_part("sprites/tiles", "glow", colour)]
        for colour in ("yarn", "danger", "exit")
    }
    for pose, count in _POSE_FRAME_COUNTS.items():
        for down, across in (direction.offset for direction in MOVE_RULES["4"]):
            drawings[f"minotaur-{pose} {down},{across}"] = [
                figures.draw_hunter("minotaur", pose, (down, across), frame / count)
                for frame in range(count)
            ]
    for pose in ("tying", "tied"):
        phases = np.linspace(0, 1, _TIED_FRAME_COUNT + 1)[1:].tolist()
        drawings[f"minotaur-{pose}"] = [figures.draw_hunter(pose=pose, phase=at) for at in phases]
    return drawings | {"logo": [art.draw_still("logo")]}


def export_pieces() -> dict[str, str]:
    """Return a drawing of each tile that stands on the floor, by symbol, for thumbnails."""
    pieces = {chr(symbol): art.draw_item(symbol) for symbol in tiles.ALL if art.is_item(symbol)}
    return pieces | {chr(tiles.ENTRY): figures.draw_hero()}


def export_legend(maze: Maze) -> list[dict[str, str]]:
    """Return the drawing and the untranslated rule of each tile family in `maze`."""
    symbols = {TILES[symbol].family: symbol for symbol in (tiles.EXIT, *maze.tile_types)}
    return [
        {
            "drawing": art.draw_item(symbol) or art.draw_ground(symbol, art.WORLDS[0], 0, 0),
            "text": TILES[symbol].rule,
        }
        for symbol in symbols.values()
    ]


def _export_item(maze: Maze, symbol: int) -> dict[str, Any]:
    """Return the `Item` of `symbol` in `maze`."""
    phases = np.linspace(0, 1, _FRAME_COUNT + 1).tolist()
    frames = [art.draw_item(symbol, phase) for phase in phases]
    item: dict[str, Any] = {"transition": [], "loop": []}
    if TILES[symbol].traits & Trait.BARRIER or symbol in (tiles.LEVER, tiles.PLATE):
        item["transition"] = frames
    else:
        item["loop"] = frames[:-1]
    if symbol == tiles.EXIT:
        item["glow"] = "glow-exit"
        item["transition"] = [art.draw_shut_exit(phase) for phase in phases if maze.pen]
    if symbol == tiles.BARS:
        count = int(np.count_nonzero(maze.terrain == tiles.PLATE))
        item["lamps"] = [art.draw_lamps(pressed, count) for pressed in range(count + 1)]
    return item
