"""A level keeps its scenery from scene to scene."""

from game.gameplay.campaign import list_campaign_levels
from game.scenes.routes import Play
from game.view import BoardView


def test_a_level_is_watched_and_edited_in_the_scenery_of_its_world(launch, monkeypatch):
    worlds, draw = set(), BoardView.draw

    def record_draw(board, target, camera, style, *args, **options):
        worlds.add(style.world)
        draw(board, target, camera, style, *args, **options)

    monkeypatch.setattr(BoardView, "draw", record_draw)
    level = next(level for level in list_campaign_levels() if level.world == "clockwork")
    game, screens = launch(Play(level.maze, level.path)), set()
    for key in ("tab", "escape", "f2"):
        game.press(key)
        screens.add(type(game.screen))
    assert len(screens) == 3
    assert worlds == {"clockwork"}
