from dataclasses import replace

import numpy as np
import pygame
import pytest

from game.gameplay.run.run import Run
from game.generators import generate
from game.search import search
from game.view import BoardView, Camera, Fog, Minimap
from tests.view.boards import STYLE, create_camera, create_random_grid, render_frame, to_pixel_array

SHAPE = (21, 31)


def create_disc_mask(centre, radius):
    rows, cols = np.indices(SHAPE)
    return np.hypot(rows - centre[0], cols - centre[1]) <= radius


def create_fog(seen, hero, radius=4):
    fog = Fog(seen, radius)
    fog.move(hero)
    return fog


@pytest.mark.parametrize("scale", [2, 8, 24])
def test_nothing_unseen_shows_through(scale):
    symbols = create_random_grid(*SHAPE, symbols=b"###....*aB1~")
    seen = create_disc_mask((10, 8), 4)
    elsewhere = np.where(
        create_disc_mask((10, 8), 5.5), symbols, create_random_grid(*SHAPE, 1, b"#.E*")
    )
    camera = create_camera(symbols, scale)
    first, second = (
        render_frame(s, camera, fog=create_fog(seen, (10, 8))) for s in (symbols, elsewhere)
    )
    assert np.array_equal(first, second)


def test_what_is_remembered_is_dimmer_than_what_is_in_sight():
    symbols = np.full(SHAPE, ord("#"), np.uint8)
    camera = create_camera(symbols, 12)
    rendered = render_frame(
        symbols,
        camera,
        fog=create_fog(create_disc_mask((10, 5), 4) | create_disc_mask((10, 15), 4), (10, 5)),
    )
    lit, remembered, unseen = (rendered[126, col * 12 + 6] for col in (5, 15, 25))
    assert lit[0] > STYLE.get_colour("wall").r, "the lantern adds a warm tint"
    assert tuple(unseen) == STYLE.get_colour("fog")[:3]
    assert sum(STYLE.get_colour("wall")[:3]) > remembered.sum() > unseen.sum()


@pytest.mark.parametrize("radius", [3, 14])
def test_walking_and_undoing_show_as_fresh_fog_would(radius):
    symbols, seen = create_random_grid(*SHAPE), np.zeros(SHAPE, bool)
    board, camera, fog = BoardView(symbols), create_camera(symbols, 24), Fog(seen, radius)
    for hero, forget in [((4, 4), False), ((4, 5), False), ((15, 25), False), ((15, 25), True)]:
        seen[:] = create_disc_mask(hero, radius) | (seen & (not forget))
        fog.move(hero)
        if forget:
            fog.refresh()
        fresh = render_frame(symbols, camera, fog=create_fog(seen, hero, radius))
        assert np.array_equal(render_frame(board, camera, fog=fog), fresh)


def test_the_minimap_shows_the_minotaur_on_his_tile():
    symbols, rect = (
        create_random_grid(*SHAPE, symbols=b"#.E"),
        pygame.Rect(0, 0, 31 * 4 + 12, 21 * 4 + 12),
    )
    minimap, without, with_him = Minimap(symbols), *(pygame.Surface(rect.size) for _ in range(2))
    minimap.draw(without, rect, Camera(SHAPE), STYLE)
    minimap.draw(with_him, rect, Camera(SHAPE), STYLE, minotaur=(10, 20))
    y, x = np.argwhere((to_pixel_array(without) != to_pixel_array(with_him)).any(axis=2)).mean(
        axis=0
    )
    assert minimap.get_tile_at((round(x), round(y))) == (10, 20)


def test_the_minimap_keeps_the_fog_and_finds_tiles():
    symbols, rect = (
        create_random_grid(*SHAPE, symbols=b"#.E"),
        pygame.Rect(0, 0, 31 * 4 + 12, 21 * 4 + 12),
    )
    minimap, target = Minimap(symbols), pygame.Surface(rect.size)
    minimap.draw(
        target, rect, Camera(SHAPE), STYLE, (3, 3), create_fog(create_disc_mask((3, 3), 3), (3, 3))
    )
    assert (to_pixel_array(target)[50:85, 50:125] == STYLE.get_colour("fog")[:3]).all()
    assert minimap.get_tile_at((6 + 4 * 20 + 1, 6 + 4 * 10 + 1)) == (10, 20)


@pytest.mark.parametrize("scale", [3, 48])
def test_refreshing_only_the_changed_rows_equals_a_full_repaint(scale):
    run = Run(replace(generate(21, 11, seed=2), fog=2))
    symbols, directions = run.maze.symbols, search(run.maze).directions.astype(np.uint8)
    board, camera = BoardView(symbols), create_camera(symbols, scale)
    fog = Fog(run.visibility.seen, 2)
    for step_counts in ([0], [1], [9, 14], [20, 3], [len(directions)], [0]):
        for step_count in step_counts:
            run.rewind(min(step_count, run.steps))
            run.advance(directions[run.steps : step_count])
        fog.refresh(run.visibility.take_changed_rows())
        new_fog = Fog(fog.seen, 2)
        for each in (fog, new_fog):
            each.move(run.state.position)
        expected = render_frame(symbols, camera, fog=new_fog)
        assert np.array_equal(render_frame(board, camera, fog=fog), expected)
