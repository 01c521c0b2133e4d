"""What every campaign level promises its player."""

import numpy as np
import pytest

from game.analysis.gems import find_gem_route
from game.analysis.graph import StateGraph
from game.analysis.reachability import explore_states
from game.gameplay.campaign import list_campaign_levels, load_classic, load_worlds
from game.maze import MOVE_RULES, Maze, tiles
from game.maze.blueprint import get_details
from game.search import solve

MECHANICS = {
    "doors": tiles.DOORS,
    "portals": tiles.PORTALS,
    "one-ways": bytes(tiles.ONE_WAYS),
    "ice": bytes([tiles.ICE]),
    "gates": bytes([tiles.SHUT_GATE, tiles.OPEN_GATE]),
    "bars": bytes([tiles.BARS]),
    "crates": bytes([tiles.CRATE]),
    "scissors": bytes([tiles.SCISSORS]),
}
LEVELS = list_campaign_levels() + load_classic().levels


def parametrize_mazes(levels):
    return pytest.mark.parametrize(
        "maze", [pytest.param(level.maze, id=level.path.stem) for level in levels]
    )


def get_mechanics(maze):
    """The name of everything in a maze that goes beyond plain corridors."""
    names = {name for name, symbols in MECHANICS.items() if set(symbols) & set(maze.tile_types)}
    others = {"exits": len(maze.exits) > 1, "fog": maze.fog, maze.moves: maze.moves != "4"}
    others |= {"minotaur": maze.start.minotaur, "taut": maze.taut, "pen": maze.pen}
    return names | {name for name, present in others.items() if present}


def find_levels_with(*names):
    return [level for level in LEVELS if get_mechanics(level.maze) & set(names)]


def compute_par(maze):
    return solve(maze).steps


def replace_tiles(maze, symbols, tile):
    grid = np.where(np.isin(maze.terrain, list(symbols)), np.uint8(tile), maze.terrain)
    return Maze(grid, maze.entry, maze.exits, **get_details(maze))


@parametrize_mazes(LEVELS)
def test_one_run_collects_every_gem_and_finishes(maze):
    gems = set(tiles.find_tiles(maze.terrain, tiles.GEM))
    assert gems
    state, walked = maze.start, []
    for direction in find_gem_route(StateGraph(maze, explore_states(maze))).directions:
        state = maze.step(state, direction)
        walked.append(state.position)
    assert gems <= set(walked)
    assert walked[-1] in maze.exits
    assert not set(walked[:-1]) & set(maze.exits)


def test_the_first_level_gives_a_newcomer_all_three_stars_in_one_run():
    maze = list_campaign_levels()[0].maze
    assert set(tiles.find_tiles(maze.terrain, tiles.GEM)) <= set(
        map(tuple, solve(maze).path.tolist())
    )


@parametrize_mazes(LEVELS[1:])
def test_the_shortest_way_leaves_a_gem_behind(maze):
    result = solve(maze)
    assert result.found
    assert set(tiles.find_tiles(maze.terrain, tiles.GEM)) - set(map(tuple, result.path.tolist()))


@pytest.mark.parametrize("tile", [tiles.FLOOR, tiles.WALL], ids=["floor", "wall"])
@pytest.mark.parametrize(
    ("maze", "symbols"),
    [
        pytest.param(level.maze, symbols, id=f"{level.path.stem}-{name}")
        for name, symbols in MECHANICS.items()
        for level in find_levels_with(name)
    ],
)
def test_each_kind_of_tile_changes_par(maze, symbols, tile):
    assert compute_par(replace_tiles(maze, symbols, tile)) != compute_par(maze)


@parametrize_mazes(find_levels_with("doors"))
def test_keys_change_par_and_match_the_doors(maze):
    assert compute_par(replace_tiles(maze, tiles.KEYS, tiles.FLOOR)) != compute_par(maze)
    keys = bytes(tile for tile in maze.tile_types if tile in tiles.KEYS)
    assert keys.upper() == bytes(tile for tile in maze.tile_types if tile in tiles.DOORS)


@parametrize_mazes(find_levels_with("8", "8-strict"))
def test_each_move_rule_gives_another_par(maze):
    for moves in MOVE_RULES.keys() - {maze.moves}:
        assert compute_par(maze.copy_with(moves=moves)) != compute_par(maze)


@parametrize_mazes(find_levels_with("exits"))
def test_every_exit_can_be_reached_and_only_one_makes_par(maze):
    pars = [compute_par(maze.copy_with(exits=[position])) for position in maze.exits]
    assert None not in pars
    assert pars.count(compute_par(maze)) == 1


@parametrize_mazes(
    level
    for level in dict.fromkeys(
        [world.levels[0] for world in load_worlds()] + find_levels_with("fog")
    )
    if not get_mechanics(level.maze) & {"minotaur", "taut", "crates"}  # those teach traps
)
def test_first_levels_and_dark_levels_have_no_traps(maze):
    assert explore_states(maze).trap_count == 0


def test_a_mechanic_comes_with_a_tip_when_it_first_appears():
    known = set()
    for level in LEVELS:
        if new := get_mechanics(level.maze) - known:
            assert level.maze.tip, f"{level.path.name} brings in {new}"
        if not level.optional:  # which a player may have left out
            known |= new
    assert known == {*MECHANICS, "exits", "fog", "8", "8-strict", "minotaur", "taut", "pen"}


def test_tips_are_one_short_line():
    for level in LEVELS:
        assert len(level.maze.tip) < 70
        assert "\n" not in level.maze.tip


def test_only_the_depths_are_dark():
    assert find_levels_with("fog") == [level for level in LEVELS if level.world == "depths"]


def test_each_file_begins_with_its_own_idea():
    first_lines = {level.path.read_text("utf-8").splitlines()[0] for level in LEVELS}
    assert len(first_lines) == len(LEVELS)
    assert all(line.startswith("# ") for line in first_lines)
