import numpy as np
import pygame
import pytest

from game.maze import COMPASS
from game.view import (
    BoardStyle,
    Particles,
    draw_hero,
    draw_labels,
    draw_marks,
    draw_minotaur,
    draw_minotaur_preview,
    draw_sprite,
)
from tests.view.boards import QUEST, STYLE, create_camera, find_changed_tiles, to_pixel_array

CAMERA = create_camera(QUEST.symbols, 40)


def render_overlay(draw, *args, **options):
    target = pygame.Surface(CAMERA.viewport.size)
    draw(target, CAMERA, *args, **options)
    return to_pixel_array(target)


def find_drawn_tiles(rendered):
    return find_changed_tiles(np.zeros_like(rendered), rendered, CAMERA)


@pytest.mark.parametrize("kind", ["cross", "dot", "outline"])
def test_marks_land_on_their_tiles(kind):
    assert find_drawn_tiles(
        render_overlay(draw_marks, kind, {(1, 2), (4, 9), (900, 900)}, "red")
    ) == {(1, 2), (4, 9)}
    assert not render_overlay(draw_marks, kind, [], "red").any()


@pytest.mark.parametrize("direction", COMPASS)
def test_an_arrow_points_its_way(direction):
    rendered = render_overlay(draw_marks, "arrow", [(-50, 0), (2, 5)], "white", [0, direction])
    offset = np.argwhere(rendered.any(axis=2)).mean(axis=0) - CAMERA.to_screen((2, 5))[::-1]
    assert tuple(np.round(offset / 15)) == direction.offset


def test_a_mark_has_the_colour_asked_for():
    assert tuple(render_overlay(draw_marks, "dot", [(1, 2)], "#123456")[60, 100]) == (
        0x12,
        0x34,
        0x56,
    )


def test_labels_and_flags_land_on_their_tiles():
    assert find_drawn_tiles(
        render_overlay(draw_labels, [(1, 1), (3, 4)], [7, 123456], "white")
    ) == {(1, 1), (3, 4)}
    assert find_drawn_tiles(render_overlay(draw_sprite, STYLE, "flag", [(2, 2)])) == {(2, 2)}


def test_each_pose_of_the_hero_is_its_own():
    poses = [
        {},
        {"facing": (0, 1)},
        {"facing": (0, -1)},
        {"rolled": 0.5},
        {"bump": 0.5},
        {"ghost": True},
    ]
    assert len(
        {render_overlay(draw_hero, STYLE, 0, (2, 5), **pose).tobytes() for pose in poses}
    ) == len(poses)


@pytest.mark.parametrize("draw", [draw_hero, draw_minotaur])
@pytest.mark.parametrize("reduced", [False, True])
def test_figures_fidget_unless_motion_is_reduced(draw, reduced):
    style = BoardStyle(reduced_motion=reduced)
    frames = {render_overlay(draw, style, time, (2, 5)).tobytes() for time in (0, 0.45, 3.75)}
    assert len(frames) == (1 if reduced else 3)


def test_particles_fly_and_die():
    particles = Particles()
    particles.emit_burst((2, 5), "red")
    particles.emit_confetti((2, 5), STYLE)
    particles.update(0.2)
    assert len(find_drawn_tiles(render_overlay(particles.draw, STYLE))) > 3
    assert not render_overlay(particles.draw, BoardStyle(reduced_motion=True)).any()
    particles.update(3)
    assert not particles.active


def test_the_preview_shows_his_way_and_whether_it_ends_badly():
    steps = [(3, 2), (3, 3), (2, 3)]
    safe, caught = (
        render_overlay(draw_minotaur_preview, STYLE, steps, flag) for flag in (False, True)
    )
    assert {(3, 3), (2, 3)} <= find_drawn_tiles(safe) <= set(steps)
    assert not np.array_equal(safe, caught)
    assert not render_overlay(draw_minotaur_preview, STYLE, [(3, 2)] * 3, False).any()
