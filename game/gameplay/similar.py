"""Chooses the generator parameters of a new maze that is like a given one."""

from bisect import bisect_left
from contextlib import suppress

from game.analysis.graph import AnalysisLimitError, StateGraph
from game.analysis.luck import compute_luck
from game.analysis.reachability import explore_states
from game.generators import ALGORITHMS, Recipe
from game.maze import Maze, TooManyStatesError, tiles

_MIN_SIDE = 11  # tiles, of a maze that is not a puzzle
_PUZZLE_SHAPE = 9, 11
# The highest par of each difficulty from 1 to 4, on foot and on ice. They lie between the pars
# that the puzzle generator aims at.
_MAX_PARS, _MAX_ICE_PARS = (13, 17, 22, 28), (6, 8, 10, 13)
_MIN_LUCKS = 0.16, 0.055, 0.015, 0.004  # the lowest luck of each difficulty from 1 to 4
_MAX_STATES = 2**13
_MAX_QUEST_PARS = 30, 60, 100, 160
_MAX_PUZZLE_MECHANICS = 2  # besides their prerequisites; the generator seldom combines more
# By tile family, in order of precedence.
_MECHANICS = {
    "minotaur": "minotaur",
    "crate": "crates",
    "scissors": "scissors",
    "lever": "levers",
    "ice": "ice",
    "plate": "plates",
    "gem": "gems",
    "key": "keys",
    "portal": "portals",
    "one-way": "one-ways",
}


def create_similar_recipe(maze: Maze, par: int | None) -> Recipe:
    """Return a randomly seeded recipe with the main mechanics and the difficulty of `maze`.

    `par` is None if it is unknown. It explores a puzzle's states, so call it in a job.
    """
    families = {tiles.TILES[code].family for code in maze.tile_types}
    found = [mechanic for family, mechanic in _MECHANICS.items() if family in families]
    rows, cols = (max(side, _MIN_SIDE) for side in maze.terrain.shape)
    is_ice_only = {*found} - {"gems"} == {"ice"} and maze.moves == "4"
    if (maze.is_puzzle or is_ice_only) and max(rows, cols) <= 2 * ALGORITHMS["puzzle"].max_side:
        known = ALGORITHMS["puzzle"].mechanics
        mechanics = [name for name in ["pen"] * bool(maze.pen) + found if name in known]
        mechanics = mechanics[: _MAX_PUZZLE_MECHANICS - maze.taut] + ["taut"] * maze.taut
        by_par = _classify_par(par, _MAX_ICE_PARS if "ice" in mechanics else _MAX_PARS)
        options = {"mechanics": mechanics, "difficulty": (by_par + _classify_luck(maze)) // 2}
        return Recipe(*_PUZZLE_SHAPE, "puzzle", options=options)
    mechanics = [name for name in found if name in ALGORITHMS["quest"].mechanics]
    if not mechanics or max(rows, cols) > ALGORITHMS["quest"].max_side:
        return Recipe(rows, cols, moves=maze.moves)
    options = {"mechanics": mechanics, "difficulty": _classify_par(par, _MAX_QUEST_PARS)}
    return Recipe(rows, cols, "quest", moves=maze.moves, options=options)


def _classify_par(par: int | None, max_pars: tuple[int, ...]) -> int:
    return 1 + (len(max_pars) if par is None else bisect_left(max_pars, par))


def _classify_luck(maze: Maze) -> int:
    """Return the difficulty that suits the luck of `maze`: the highest if it is too large."""
    luck = 0.0
    with suppress(TooManyStatesError, AnalysisLimitError):
        luck = compute_luck(StateGraph(maze, explore_states(maze, max_states=_MAX_STATES)))
    return 1 + sum(luck < min_luck for min_luck in _MIN_LUCKS)
