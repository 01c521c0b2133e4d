import tracemalloc

import numpy as np
import pygame
import pytest

from game.maze import Maze, tiles
from game.view import (
    BoardStyle,
    BoardView,
    Camera,
    TintLayer,
    create_gradient,
    render_maze,
    render_thumbnail,
    sprites,
)
from game.view.patches import Patch
from tests.view.boards import (
    QUEST,
    STYLE,
    create_camera,
    create_random_grid,
    find_changed_tiles,
    render_frame,
    to_pixel_array,
)


@pytest.mark.parametrize("scale", [1, 3, 5, 8, 20])
def test_walls_and_floor_are_where_the_grid_says(scale):
    symbols = create_random_grid(30, 45)
    camera = create_camera(symbols, scale)
    rendered = render_frame(symbols, camera)
    rect = camera.board_rect
    middles = rendered[rect.y + scale // 2 :: scale, rect.x + scale // 2 :: scale][:30, :45]
    assert np.array_equal(middles.sum(axis=2) > 220, symbols == tiles.WALL)


def test_walls_are_faint_only_where_they_are_a_sample():
    symbols = np.full((900, 900), tiles.WALL, np.uint8)
    exact, sampled = (
        render_frame(symbols, Camera(symbols.shape, (0, 0, side, side)))[200, 200]
        for side in (900, 400)
    )
    assert tuple(exact) == STYLE.get_colour("wall")[:3]
    assert sum(STYLE.get_colour("floor")[:3]) < sampled.sum() < exact.sum()


def test_a_thick_block_has_no_holes():
    symbols = np.full((4, 4), tiles.WALL, np.uint8)
    inside = render_frame(symbols, create_camera(symbols, 12))[8:40, 8:40]
    assert (inside == STYLE.get_colour("wall")[:3]).all()


def test_a_walled_board_floats_on_the_backdrop():
    rendered = render_frame(QUEST.symbols, create_camera(QUEST.symbols, 40))
    for row, col in [(0, 0), (100, 1), (100, 438), (0, 200)]:
        assert tuple(rendered[row, col]) == STYLE.get_colour("backdrop")[:3]


@pytest.mark.parametrize("scale", [2, 5, 24])
def test_an_edit_shows_as_a_fresh_board_would(scale):
    symbols = create_random_grid(24, 110)
    board, camera = BoardView(symbols), create_camera(symbols, scale)
    render_frame(board, camera)
    for row, col, symbol in [(7, 7, "#"), (8, 8, "."), (7, 95, "E"), (7, 95, "#"), (23, 0, "S")]:
        symbols[row, col] = ord(symbol)
        board.invalidate(slice(row, row + 1), slice(col, col + 1))
        assert np.array_equal(render_frame(board, camera), render_frame(symbols, camera))


def test_patches_join_without_seams(monkeypatch):
    symbols = create_random_grid(20, 20, symbols=b"###..~>")
    camera = create_camera(symbols, 24)
    in_patches = render_frame(symbols, camera)
    whole = [Patch(0, 0, 20, 20, camera.level)]
    monkeypatch.setattr("game.view.board.find_patches", lambda *_: whole)
    assert np.array_equal(render_frame(symbols, camera), in_patches)


@pytest.mark.parametrize("scale", [5, 32])
def test_a_collected_gem_goes_and_comes_back(scale):
    board, camera = BoardView(QUEST.symbols), create_camera(QUEST.symbols, scale)
    before = render_frame(board, camera)
    board.hide({(3, 2)})
    assert find_changed_tiles(before, render_frame(board, camera), camera) == {(3, 2)}
    board.hide(set())
    assert np.array_equal(render_frame(board, camera), before)


def test_a_door_takes_a_moment_to_open():
    maze = Maze.from_text("SA.B.abE")
    board, camera = BoardView(maze.symbols), create_camera(maze.symbols[:, :4], 40)
    shut = render_frame(board, camera, time=0)
    board.show_state(maze.create_board(), maze.start._replace(keys="a"))
    ajar, wide, later = (render_frame(board, camera, time=time) for time in (0.1, 1, 2))
    assert (
        find_changed_tiles(shut, ajar, camera) == find_changed_tiles(ajar, wide, camera) == {(0, 1)}
    )
    assert np.array_equal(wide, later)


@pytest.mark.parametrize("reduced", [False, True])
def test_items_move_unless_motion_is_reduced(reduced):
    camera, style = create_camera(QUEST.symbols, 32), BoardStyle(reduced_motion=reduced)
    first, second = (render_frame(QUEST.symbols, camera, style, time=time) for time in (0, 0.4))
    assert np.array_equal(first, second) == reduced


def test_the_theme_can_change_between_frames():
    board, camera = BoardView(QUEST.symbols), create_camera(QUEST.symbols, 20)
    render_frame(board, camera)
    light = BoardStyle("light", "garden")
    assert np.array_equal(
        render_frame(board, camera, light), render_frame(QUEST.symbols, camera, light)
    )


def test_nothing_is_drawn_outside_the_viewport():
    camera = Camera(QUEST.symbols.shape, (40, 40, 100, 100))
    camera.zoom_to(60)
    target = pygame.Surface((200, 200))
    BoardView(QUEST.symbols).draw(target, camera, STYLE)
    target.fill("black", camera.viewport)
    assert not to_pixel_array(target).any()


def test_a_frame_of_the_largest_maze_does_not_copy_it():
    symbols = np.full((8192, 8192), tiles.FLOOR, np.uint8)
    tracemalloc.start()
    render_frame(symbols, Camera(symbols.shape, (0, 0, 400, 400)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < symbols.size / 10


def test_a_tint_layer_tints_its_tiles_and_follows_its_version():
    shades = np.zeros(QUEST.symbols.shape, np.uint8)
    tint = TintLayer(
        lambda rows, cols: shades[rows, cols], create_gradient(["red", "blue"], 3, 120)
    )
    board, camera = BoardView(QUEST.symbols), create_camera(QUEST.symbols, 30)
    plain = render_frame(board, camera, layers=[tint])
    shades[2, 1] = shades[3, 8] = tint.version = 2
    assert find_changed_tiles(plain, render_frame(board, camera, layers=[tint]), camera) == {
        (2, 1),
        (3, 8),
    }


@pytest.mark.parametrize("scale", [0, 1, 2, 30])
def test_a_tint_layer_samples_at_most_one_screen(scale):
    symbols, request_sizes = np.full((3000, 3000), tiles.FLOOR, np.uint8), []

    def shades(rows, cols):
        request_sizes.append(symbols[rows, cols].size)
        return symbols[rows, cols] > 0

    board, camera = BoardView(symbols), Camera(symbols.shape, (0, 0, 600, 600))
    camera.zoom_to(scale)
    tint = TintLayer(shades, ["black", "red"])
    for _ in range(2):
        assert (render_frame(board, camera, layers=[tint])[100:500, 100:500] == (255, 0, 0)).all()
    assert sum(request_sizes) < 600 * 600 / 2


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (11, 15), (150, 90), (2000, 3000)])
def test_a_thumbnail_has_the_size_asked_for(shape):
    small = render_thumbnail(np.full(shape, tiles.WALL, np.uint8), (161, 120), STYLE)
    assert small.size == (161, 120)
    assert small.get_bounding_rect().width > 120 or small.get_bounding_rect().height > 90


def test_a_picture_is_whole_however_tall():
    tall = render_maze(QUEST, 220, [(1, 1), (2, 1), (3, 1)])
    assert tall.size == (11 * 220, 5 * 220)
    assert tall.get_at((220 + 110 - 22, 2 * 220 + 10))[:3] == STYLE.get_colour("bfs")[:3]
    assert tall.get_at((110, 1060))[:3] == STYLE.get_colour("side")[:3]


def test_icons_take_their_colour():
    assert sprites.render_icon("play", 24, "#123456").get_at((11, 12)) == pygame.Color("#123456")


def test_the_backdrop_stays_visible_outside_the_outer_walls():
    symbols = np.full((3, 3), ord("#"), np.uint8)
    camera, target = create_camera(symbols, 40), pygame.Surface((121, 121), 0, 32)
    target.fill("magenta")
    BoardView(symbols).draw(target, camera, BoardStyle(surround="sky"))
    x, y = camera.board_rect.midleft
    assert target.get_at((x + 2, y)) == pygame.Color("magenta")
    assert target.get_at((x + 8, y)) != pygame.Color("magenta")
