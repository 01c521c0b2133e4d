"""Plates, bars, crates, scissors and the pen follow the state that a board shows."""

import numpy as np
import pytest

from game import art
from game.maze import Direction, Maze
from game.view import (
    BoardStyle,
    BoardView,
    Fog,
    PathLayer,
    render_lantern_thumbnail,
    render_maze,
    render_thumbnail,
)
from tests.view.boards import create_camera, find_changed_tiles, render_frame, to_pixel_array

STILL = BoardStyle(reduced_motion=True)
PUSH = Maze.from_text("S$~~_.\n####|#\n####.#\n####.#\n####.#\n####E#")
PEN = Maze.from_text("M._#\n##.#\nS..E", taut=True, pen=2)
CROWDED = Maze.from_text("S_" + "|" * 13 + "E")  # too many items for a patch to animate


def get_state_after(maze, moves):
    state = maze.start
    for move in moves:
        state = maze.step(state, Direction[move])
    return state


def create_view(maze, moves=""):
    view = BoardView(maze.symbols)
    view.show_state(maze.create_board(), get_state_after(maze, moves))
    return view


@pytest.mark.parametrize("scale", [4, 10, 40])
@pytest.mark.parametrize(
    ("maze", "expected"),
    [(PUSH, {(0, 1), (0, 4), (1, 4)}), (CROWDED, {(0, col) for col in range(1, 15)})],
    ids=["crate", "crowded"],
)
def test_pressing_the_plate_changes_only_its_pieces_and_is_reversible(maze, expected, scale):
    view, camera = create_view(maze), create_camera(maze.symbols, scale)
    start = render_frame(view, camera, STILL)
    view.show_state(maze.create_board(), get_state_after(maze, "E"))
    assert find_changed_tiles(start, render_frame(view, camera, STILL), camera) == expected
    view.show_state(maze.create_board(), maze.start)
    assert np.array_equal(render_frame(view, camera, STILL), start)


def test_a_crate_slides_over_the_ice_before_the_bars_rise():
    view, camera = create_view(PUSH), create_camera(PUSH.symbols, 40)
    start = render_frame(view, camera)
    view.show_state(PUSH.create_board(), get_state_after(PUSH, "E"))
    _first, sliding, stopped = (
        find_changed_tiles(start, render_frame(view, camera, time=time), camera)
        for time in (0, 0.1, 2)
    )
    assert (0, 2) in sliding - stopped
    assert {(0, 4), (1, 4)} <= stopped - sliding


@pytest.mark.parametrize("theme", art.THEMES)
def test_a_pressed_plate_shows_around_a_crate(theme):
    pressed, bare = Maze.from_text("S$_E"), Maze.from_text("S$.E")
    camera, style = create_camera(bare.symbols, 40), BoardStyle(theme, reduced_motion=True)
    first, second = (
        render_frame(create_view(maze, "E"), camera, style).mean(axis=2) for maze in (pressed, bare)
    )
    assert np.count_nonzero(abs(first - second) > 80) > 60


def test_penning_ties_the_minotaur_and_then_opens_the_exit():
    maze = Maze.from_text("M#..\n.#..\n.$SE", pen=2)
    view, camera = create_view(maze), create_camera(maze.symbols, 40)
    render_frame(view, camera)
    assert (view.pieces.pen_text, view.choose_minotaur_pose("stand")[0]) == ("3/2", "stand")
    view.show_state(maze.create_board(), get_state_after(maze, "W"))
    poses, doorways = [], []
    for time in (0.1, 0.3, 2):
        doorways.append(render_frame(view, camera, time=time)[90:105, 130:150].tobytes())
        poses.append(view.choose_minotaur_pose("stand")[0])
    assert (view.pieces.pen_text, poses) == ("2/2", ["tying", "tying", "tied"])
    assert doorways[0] == doorways[1] != doorways[2]


def test_pictures_show_a_shut_exit():
    free = Maze.from_text(str(PEN), taut=True)
    camera = create_camera(PEN.symbols, 30)
    for render in (
        lambda maze: render_maze(maze, 30),
        lambda maze: render_thumbnail(maze.symbols, (120, 90), STILL, maze),
    ):
        assert (2, 3) in find_changed_tiles(
            *(to_pixel_array(render(m)) for m in (PEN, free)), camera
        )


@pytest.mark.parametrize(("stop", "expected"), [(2, {0, 1, 2}), (3, set()), (5, {3, 4, 5})])
def test_a_taut_thread_starts_where_scissors_cut_it(stop, expected):
    maze = Maze.from_text("S..x...E", taut=True)
    thread = PathLayer([(0, col) for col in range(8)], "taut", maze.terrain)
    thread.show(stop=stop)
    camera = create_camera(maze.symbols, 40)
    frames = (render_frame(maze.symbols, camera, layers=layers) for layers in ([], [thread]))
    assert {col for _row, col in find_changed_tiles(*frames, camera)} == expected


def test_fog_hides_crates_and_the_pen():
    maze = Maze.from_text("S.$.M\n....E", pen=1)
    fog = Fog(np.zeros(maze.terrain.shape, bool), 1)
    view = BoardView(maze.symbols, with_minotaur=False)
    view.show_state(maze.create_board(), maze.start)
    frame = render_frame(view, create_camera(maze.symbols, 40), fog=fog)
    assert (frame[:80, :200] == STILL.get_colour("fog")[:3]).all()


def test_a_lantern_thumbnail_depends_only_on_the_tiles_in_sight():
    first, far, near = (
        to_pixel_array(render_lantern_thumbnail(Maze.from_text(text).symbols, (160, 90), STILL, 2))
        for text in ("S..*..E", "S.....E", "S*....E")
    )
    assert np.array_equal(first, far)
    assert not np.array_equal(first, near)


@pytest.mark.parametrize(("moves", "is_blocked"), [("8", False), ("8-strict", True)])
def test_only_walls_that_block_a_diagonal_touch_at_their_corners(moves, is_blocked):
    image = render_maze(Maze.from_text("S....\n..#..\n.#...\n....E", moves=moves), 50)
    expected = STILL.get_colour("wall" if is_blocked else "floor")
    assert np.allclose(image.get_at((97, 106)), expected, atol=3)


def test_bars_at_rest_are_raised_exactly_while_the_level_has_no_plate():
    maze = Maze.from_text("S..|.E")
    symbols = maze.symbols.copy()
    view, camera = BoardView(symbols), create_camera(symbols, 20)
    for col, symbol, expected in (
        (1, ".", True),
        (1, "_", False),
        (2, "_", False),
        (1, ".", False),
        (2, ".", True),
    ):
        symbols[maze.entry[0], maze.entry[1] + col] = ord(symbol)
        view.invalidate(cols=slice(maze.entry[1] + col, maze.entry[1] + col + 1))
        view.show_details(maze)
        assert view.pieces.derived.bars_raised is expected
    in_play = render_frame(create_view(maze), camera, STILL)
    assert np.array_equal(render_frame(view, camera, STILL), in_play)


def test_thumbnails_show_bars_lowered_only_if_a_plate_exists_anywhere():
    levels = (Maze.from_text(f"S|........{tile}.E").symbols for tile in "._")
    raised, lowered = (
        to_pixel_array(render_lantern_thumbnail(symbols, (200, 200), STILL, 2))
        for symbols in levels
    )
    assert not np.array_equal(raised, lowered)
