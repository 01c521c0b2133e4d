"""Every family in the table of tiles, a new one too, against the code that takes shortcuts.

The measure is a plain walk over `maze.move`, so a tile needs no line here to be tested.
"""

import random

import pytest

from game.analysis.proof import prove
from game.maze import Maze, tiles
from game.maze.tiles import TILES, Effect
from game.search import search

UNTESTED_FAMILIES = {"floor", "wall", "entry", "exit", "minotaur"}
COMPANIONS = {"bars": "_"}  # tiles without which a family has no effect
FAMILIES = sorted({tile.family for tile in TILES.values()} - UNTESTED_FAMILIES)


def generate_mazes(family):
    symbols = tiles.get_family_symbols(family).decode()
    for seed in range(20):
        rng = random.Random(seed)
        special = [symbols[0]] * 2 if family == "portal" else rng.choices(symbols, k=3)
        cells = [*"SE", *special, *COMPANIONS.get(family, ""), *"#" * 5, *"." * 12][:21]
        rng.shuffle(cells)
        yield Maze.from_text("\n".join("".join(cells[at : at + 7]) for at in (0, 7, 14)))


def collect_moves(maze):
    """Each state that can be reached, with the moves that can be tried from it."""
    moves, frontier = {}, [maze.start]
    while frontier:
        if (state := frontier.pop()) not in moves:
            directions = () if state.position in maze.exits else maze.actions
            moves[state] = [maze.move(state, direction) for direction in directions]
            frontier += [move.after for move in moves[state]]
    return moves


def classify_effect(maze, move):
    (row, col), (down, across) = move.before.position, move.direction.offset
    ahead = row + down, col + across
    if not move.made:
        inside = 0 <= ahead[0] < maze.rows and 0 <= ahead[1] < maze.cols
        return Effect.TWO_WAY if inside and maze.terrain[ahead] != tiles.WALL else Effect.NONE
    if move.after.position != ahead:
        return Effect.CARRY
    if maze.move(move.after, move.direction.opposite).after.position != (row, col):
        return Effect.ONE_WAY
    return Effect.NONE if move.after[1:] == move.before[1:] else Effect.TWO_WAY


@pytest.mark.parametrize("family", FAMILIES)
def test_a_tile_does_no_more_than_its_effect_says(family):
    (claimed,) = {TILES[code].effect for code in tiles.get_family_symbols(family)}
    seen = max(
        classify_effect(maze, move)
        for maze in generate_mazes(family)
        for moves in collect_moves(maze).values()
        for move in moves
    )
    assert seen <= claimed
    assert bool(seen) == bool(claimed), "the move rule takes it for floor: see `_CODES` in board.py"
    assert (claimed is Effect.JUMP) == (family == "portal")


@pytest.mark.parametrize("family", FAMILIES)
def test_the_proof_and_a_star_are_right_with_a_tile(family):
    for maze in generate_mazes(family):
        moves = collect_moves(maze)
        winning = {state for state in moves if state.position in maze.exits}
        while more := {
            state
            for state in moves.keys() - winning
            if any(move.after in winning for move in moves[state])
        }:
            winning |= more
        proof = prove(maze)
        assert (proof.par, proof.traps) == (search(maze, "bfs").steps, len(moves) - len(winning))
        assert search(maze, "astar").length == search(maze, "dijkstra").length
