"""A frame that exceeds its time budget shows a placeholder, which later frames replace."""

from itertools import count

import numpy as np
import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.generators import generate
from game.maze import tiles
from game.scenes.routes import Edit
from game.view import BoardView, Camera, Fog, PathLayer, TintLayer
from tests.view.boards import STYLE, create_random_grid, render_frame

SYMBOLS = create_random_grid(1500, 1700)


@pytest.fixture(autouse=True)
def expired_clock(monkeypatch):
    """Advance the clock by one second at each call, so that every deadline expires."""
    clock = count().__next__
    monkeypatch.setattr("game.view.board.perf_counter", clock)
    monkeypatch.setattr("game.view.sprites.perf_counter", clock)


def create_rendered_board(scale, symbols=SYMBOLS, **options):
    board, camera = BoardView(symbols), Camera(symbols.shape, (0, 0, 500, 400))
    camera.zoom_to(scale)
    render_frame(board, camera, **options)
    return board, camera


def render_partial_frames(board, camera, frames=1, **options):
    return [render_frame(board, camera, blocking=False, **options) for _ in range(frames)]


@pytest.mark.parametrize("notches", [3, -3])
def test_a_zoom_is_previewed_and_then_sharpens(notches):
    board, camera = create_rendered_board(16)
    camera.zoom(notches)
    frames, sharp = render_partial_frames(board, camera, 90), render_frame(SYMBOLS, camera)
    assert not np.array_equal(frames[0], sharp)
    assert np.abs(frames[0].astype(int) - sharp)[150:250, 200:300].mean() < 15
    assert np.array_equal(frames[-1], sharp)


def test_after_a_jump_the_placeholder_has_the_walls_at_their_positions():
    board, camera = create_rendered_board(20)
    camera.centre_on((100, 1234))
    (rendered,) = render_partial_frames(board, camera)
    assert not np.array_equal(rendered, render_frame(SYMBOLS, camera))
    for tile in ((row, col) for row in range(92, 109) for col in range(1224, 1245)):
        x, y = camera.get_tile_rect(tile).center
        assert (rendered[y, x].sum() > 220) == (SYMBOLS[tile] == tiles.WALL)


MOVES = st.one_of(
    st.tuples(st.just("zoom"), st.integers(-9, 9)),
    st.tuples(st.just("pan"), st.integers(-900, 900), st.integers(-900, 900)),
    st.tuples(st.just("pan"), st.integers(-9, 9), st.integers(-9, 9)),
)


@given(st.sampled_from([0, 1, 3, 9, 60]), st.lists(MOVES, max_size=6))
def test_no_move_of_the_camera_leaves_a_hole_or_lifts_the_fog(scale, moves):
    fog = Fog(np.zeros(SYMBOLS.shape, bool), 3)
    board, camera = create_rendered_board(scale, fog=fog)
    for name, *amounts in moves:
        getattr(camera, name)(*amounts)
        (rendered,) = render_partial_frames(board, camera, fog=fog)
        rect = camera.board_rect.clip(camera.viewport)
        inside = rendered[rect.top : rect.bottom, rect.left : rect.right]
        assert (inside == STYLE.get_colour("fog")[:3]).all()


def test_every_patch_is_repainted_while_a_layer_keeps_changing():
    tint = TintLayer(
        lambda rows, cols: np.full_like(SYMBOLS[rows, cols], tint.version), [0, "red"] * 20
    )
    tint.version = 0
    board, camera = create_rendered_board(20, layers=[tint])
    for tint.version in range(1, 40, 2):
        (rendered,) = render_partial_frames(board, camera, layers=[tint])
    assert (rendered == (255, 0, 0)).all()


@pytest.mark.parametrize("scale", [0.5, 1, 4, 20])
def test_a_changed_path_never_shows_a_gap(scale):
    board, camera = create_rendered_board(scale)
    path = PathLayer([(750, 400), (750, 1300)], "bfs")
    for start, layers in ((0, [path]), (0.5, [path]), (0, [])):
        path.show(start)
        (frame,) = render_partial_frames(board, camera, layers=layers)
        assert np.array_equal(frame, render_frame(SYMBOLS, camera, layers=layers))


def test_the_loop_is_not_idle_until_every_patch_is_painted(launch):
    game = launch(Edit(generate(61, 101, seed=1)))
    game.session.update_settings(reduced_motion=True)
    camera = game.screen.editor.camera
    game.scroll_wheel(camera.viewport.center, 3)
    assert any(game.step(0.05) or game.app.is_idle for _ in range(500))
    idle_frame = pygame.image.tobytes(game.app.window.surface.subsurface(camera.viewport), "RGB")
    game.press("left", "right")
    game.move_mouse(camera.viewport.center)
    game.step()
    active_frame = pygame.image.tobytes(game.app.window.surface.subsurface(camera.viewport), "RGB")
    assert idle_frame == active_frame


def test_fog_is_repainted_while_a_path_changes_in_every_frame():
    fog, path = Fog(np.zeros(SYMBOLS.shape, bool), 3), PathLayer([(750, 840), (750, 860)], "bfs")
    board, camera = create_rendered_board(20, fog=fog, layers=[path])
    fog.seen[:] = True
    fog.refresh()
    for frame_index in range(90):
        path.show(frame_index % 2 / 2)
        (frame,) = render_partial_frames(board, camera, fog=fog, layers=[path])
    assert np.array_equal(frame, render_frame(SYMBOLS, camera, fog=fog, layers=[path]))
