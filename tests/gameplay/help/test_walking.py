"""Dashes to a junction, and click-to-walk."""

import pytest

from game.gameplay.campaign import list_shipped_packs
from game.gameplay.help.click_walk import plan_click_walk
from game.gameplay.run.junctions import generate_dash_moves
from game.gameplay.run.run import Run
from game.maze import Direction, Maze
from tests.search.levels import generate_grid_text


def format_dash(text, direction="E", **details):
    maze = Maze.from_text(text, **details)
    return " ".join(
        value.name
        for value in generate_dash_moves(
            maze.create_board(), maze, maze.start, Direction[direction]
        )
    )


def format_click_walk(text, target, before="", **details):
    run = Run(Maze.from_text(text, **details))
    for name in before:
        run.move(Direction[name])
    walk = plan_click_walk(run.route, target, run.visibility and run.visibility.seen)
    return walk and "".join(Direction(value).name for value in walk.directions)


@pytest.mark.parametrize("moves", ["4", "8", "8-strict"])
def test_a_dash_rounds_bends_and_stops_at_a_junction(moves):
    assert format_dash("S..##\n##.##\n##.##\nE....", moves=moves) == "E E S S S"


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("S..*..E", "E E E"),
        ("S..>..E", "E E"),
        ("S..~..E", "E E"),
        ("S..1#1E", "E E"),
        ("S..A..E", "E E"),
        ("S..$..E", "E E"),
        ("S..x..E", "E E"),
        ("S._...E", "E E"),
        ("S.E....", "E E"),
        (".....#E\n.S...#.\n.....#.", "E E E"),
        ("S..#E\n.#.##\n...##", "E E S S W W N N"),
    ],
)
def test_where_else_a_dash_stops(text, moves):
    assert format_dash(text) == moves


def test_a_click_keeps_to_tiles_that_were_seen():
    text = "S#.E\n.#.#\n.#.#\n.#.#\n...#"
    assert format_click_walk(text, (0, 2)) == "SSSSEENNNN"
    assert format_click_walk(text, (0, 2), fog=2) is None
    assert format_click_walk(text, (0, 2), before="SSSS", fog=2) == "EENNNN"
    assert format_click_walk(text, (4, 0), fog=2) is None


def test_a_click_goes_round_an_exit_unless_it_is_the_target():
    assert format_click_walk("SE.\n...", (0, 2)) == "SEEN"
    assert format_click_walk("SE.\n...", (0, 1)) == "E"


def test_a_click_enters_portals_and_open_doors_but_no_locked_door():
    assert format_click_walk("S.1#1.E", (0, 2)) == "EE"
    assert format_click_walk("S.1#1.E", (0, 5)) is None
    assert format_click_walk("S.A#aE", (0, 2)) is None
    assert format_click_walk("Sa.A.E", (0, 4), before="EE") == "EE"


def test_a_click_never_counts_on_the_fog_to_stop_a_slide():
    assert format_click_walk("S~~~~~~E\n##.#####", (1, 2), fog=2) is None


@pytest.mark.parametrize("tile", "a~>!x")
def test_a_click_enters_a_tile_with_an_effect_only_as_its_target(tile):
    assert format_click_walk(f"S.{tile}..#E", (0, 4)) is None
    assert format_click_walk(f"S.{tile}..#E", (0, 2)) == "EE"
    assert format_click_walk(f"S.{tile}..#E\n#...###", (0, 4)) == "ESEENE"


def test_a_click_crosses_gems_mud_open_gates_and_collected_keys():
    assert format_click_walk("aS*,-.#E", (0, 5)) == "EEEE"
    assert format_click_walk(".Sa.#E", (0, 0), before="EE") == "WWW"


def test_a_click_on_ice_is_one_slide():
    text = "S~~~#\n~~~~#\n~~~E#"
    assert [format_click_walk(text, (0, col)) for col in (1, 2, 3)] == ["E"] * 3
    assert format_click_walk(text, (2, 3)) is None
    assert format_click_walk(text, (2, 3), before="E") == "S"


@pytest.mark.parametrize(("tile", "taut"), [(".", True), ("_", False), ("$", False), ("M", False)])
def test_a_click_in_a_puzzle_chooses_no_turn(tile, taut):
    text = f"S...#{tile}\n###.##\n###E##"
    assert format_click_walk(text, (0, 3), taut=taut) == "EEE"
    assert format_click_walk(text, (2, 3), taut=taut) is None


def test_a_straight_walk_pushes_a_crate_and_ends_at_a_portal_or_the_first_obstacle():
    assert format_click_walk("S.$..#E", (0, 3)) == "EEE"
    assert format_click_walk("S.1..#1_E", (0, 4)) == "EE"
    assert format_click_walk("S.|..#_E", (0, 4)) == "EE"


def test_no_click_on_a_shipped_levels_exit_solves_a_puzzle_or_uses_a_tile_with_an_effect():
    rejected = set()
    for level in (level for pack in list_shipped_packs() for level in pack.levels):
        run = Run(level.maze)
        if walk := plan_click_walk(run.route, level.maze.exits[0], None):
            run.advance(walk.directions)
            moves = map(run.route.get_move, range(run.steps))
            crossed = {chr(level.maze.terrain[tile]) for move in moves for tile in move.crossed}
            assert not (run.won and level.maze.is_puzzle), level.name
            assert len({*walk.directions.tolist()}) == 1 or crossed <= set(".*,-M"), level.name
        else:
            rejected.add(level.maze.title)
    assert {"Thin ice", "The summit"} <= rejected


def test_every_walk_on_random_levels_ends_on_its_target_or_slides_over_it():
    walk_count = 0
    for seed in range(40):
        maze = Maze.from_text(generate_grid_text(seed, largest=6), fog=seed % 4)
        for target in [(row, col) for row in range(maze.rows) for col in range(maze.cols)]:
            run = Run(maze)
            walk = plan_click_walk(run.route, target, run.visibility and run.visibility.seen)
            if walk and len(walk.directions):
                run.advance(walk.directions)
                assert target in run.route.get_move(run.steps - 1).crossed
                assert run.route.get_state(-2).keys == maze.start.keys
                walk_count += 1
    assert walk_count > 200
