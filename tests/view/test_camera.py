import pygame
from hypothesis import given
from hypothesis import strategies as st

from game.view import Camera

SIDES = st.integers(1, 8192)
VIEWPORT = pygame.Rect(30, 50, 901, 603)


@given(SIDES, SIDES)
def test_a_fitted_board_is_wholly_in_view(rows, cols):
    camera = Camera((rows, cols), VIEWPORT)
    assert VIEWPORT.contains(camera.board_rect)
    assert camera.get_visible_slices() == (slice(0, rows), slice(0, cols))


@given(st.integers(1, 160), st.integers(0, 998), st.integers(0, 1998))
def test_a_tile_is_found_where_it_is_drawn(scale, row, col):
    camera = Camera((999, 1999), VIEWPORT)
    camera.zoom_to(scale)
    camera.centre_on((row, col))
    assert camera.get_tile_at(camera.to_screen((row, col))) == (row, col)
    assert camera.get_tile_at(camera.get_tile_rect((row, col)).topleft) == (row, col)


def test_there_is_no_tile_beside_the_board_unless_clamped():
    camera = Camera((5, 5), VIEWPORT)
    assert camera.get_tile_at((31, 51)) is None
    assert camera.get_tile_at((31, 51), clamp=True) == (0, 0)


def test_zooming_keeps_the_tile_under_the_pointer():
    camera = Camera((201, 301), VIEWPORT)
    pointer = camera.to_screen((80, 170))
    for _ in range(10):
        camera.zoom(1, pointer)
        assert camera.get_tile_at(pointer) == (80, 170)


def test_every_notch_changes_the_zoom_and_enough_of_them_return_to_the_fit():
    camera = Camera((4001, 4001), VIEWPORT)
    scales = [camera.scale]
    for _ in range(18):
        camera.zoom(1)
        scales.append(camera.scale)
    assert scales == sorted(set(scales))
    for _ in range(40):
        camera.zoom(-1)
    assert camera.fitted
    assert camera.scale == scales[0]


def test_the_board_cannot_be_panned_out_of_sight():
    camera = Camera((101, 101), VIEWPORT)
    camera.zoom_to(40)
    camera.pan(1e6, -1e6)
    assert camera.board_rect.collidepoint(VIEWPORT.center)


def test_following_glides_but_never_loses_the_hero():
    camera = Camera((1001, 1001), VIEWPORT)
    camera.zoom_to(30)
    camera.track((900, 100), 1 / 60)
    assert VIEWPORT.collidepoint(camera.to_screen((900, 100)))
    assert not camera.get_tile_rect((900, 100)).collidepoint(VIEWPORT.center)
    camera.track((900, 100), 5)
    assert camera.get_tile_rect((900, 100)).collidepoint(VIEWPORT.center)
