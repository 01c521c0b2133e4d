"""The play screen's layout and camera."""

import pytest

from game import Maze, art, formats
from game.formats.native import share
from game.gameplay.campaign import list_campaign_levels
from game.scenes.routes import Play
from game.ui.widgets.canvas import WidgetCanvas
from tests.gameplay.play_helpers import SMALL_WINDOW, get_pixel, get_position, open_maze


@pytest.mark.parametrize("moves", ["4", "8"])
def test_the_keys_under_the_board_take_one_row_in_the_default_window(launch, moves):
    game = open_maze(launch, "S.E", moves=moves)
    game.resize((1280, 720))
    board = game.screen.view.camera.viewport
    tops = {
        hotspot.rect.top for hotspot in game.screen.focus.hotspots if hotspot.rect.top > board.top
    }
    assert len(tops) == 1


def test_the_first_level_shows_little_and_more_keys_come_when_they_matter(launch):
    level = list_campaign_levels()[0]
    game = launch(Play(level.maze, level.path))
    always = {"Walk", "Hint", "Shortest", "DFS", "Auto-solve", "Help", "Pause", "Mute"}
    assert set(game.labels) == always
    game.press("right")
    assert set(game.labels) - always == {"Undo"}
    game.press("b", "b")
    assert set(game.labels) - always == {"Undo", "Restart", "Watch"}
    game.press("f1")
    assert {"Drop or lift a flag", "Run to the next junction"} < set(game.labels)


def test_in_fog_the_hero_starts_near_the_middle_and_a_drawn_path_is_all_in_view(launch):
    level = next(level for level in list_campaign_levels() if level.maze.title == "Black ice")
    game = launch(Play(level.maze, level.path))
    camera = game.screen.view.camera
    middle = camera.viewport.scale_by(0.3)
    game.press("h")  # one move is in sight, so the view stays
    game.wait(1, frame=0.25)
    assert middle.collidepoint(get_pixel(game, get_position(game)))
    game.press("b")
    game.wait(3, frame=0.25)
    assert camera.viewport.inflate(2, 2).contains(camera.board_rect)


def test_what_was_assumed_on_reading_a_maze_is_on_screen(launch, tmp_path, monkeypatch):
    (tmp_path / "bare.txt").write_text("0 0 1\n1 0 0\n1 1 0\n")
    maze = formats.load(tmp_path / "bare.txt")
    shown, paragraph = [], WidgetCanvas.draw_paragraph

    def spy(canvas, area, text, *args, **kwargs):
        shown.append(text)
        return paragraph(canvas, area, text, *args, **kwargs)

    monkeypatch.setattr(WidgetCanvas, "draw_paragraph", spy)
    launch(Play(maze), SMALL_WINDOW)
    assert maze.notes
    assert all(note in " ".join(shown) for note in maze.notes)


def test_a_levels_world_gives_its_scenery_and_music_and_the_hero_wears_the_chosen_yarn(launch):
    game = open_maze(launch, "S.E")
    yarn = list(art.YARNS)[-1]
    game.session.update_settings(yarn=yarn)
    game.paste(share.encode(Maze.from_text("S..E", world="glacier")))
    style = game.screen.view.style
    assert (style.world, game.screen.music, style.yarn) == ("glacier", "glacier", yarn)
