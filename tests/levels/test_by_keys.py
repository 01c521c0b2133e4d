"""Every level of the campaign is finished at par in the real play scene, by key events."""

import pytest

from game.gameplay.campaign import load_worlds
from game.scenes.routes import Play
from game.search import search
from tests.gameplay.play_helpers import SMALL_WINDOW, walk_to_exit


def finish_at_par(game, maze):
    assert game.title == f"{maze.title} - Play - Clew"
    walk_to_exit(game)
    game.wait_until_idle()
    assert game.title == f"{maze.title} - Solved in {search(maze).steps} moves - Clew"
    stars = game.session.progress.get_stars(maze)
    assert (stars.finish, stars.par) == (True, True)


@pytest.mark.parametrize("world", load_worlds(), ids=lambda world: world.id)
def test_return_leads_through_a_world_to_its_ending(launch, world):
    first = world.main_levels[0]
    game = launch(Play(first.maze, first.path), SMALL_WINDOW)
    for level in world.main_levels:
        finish_at_par(game, level.maze)
        game.press("return", "return")
    assert "Play" not in game.title


@pytest.mark.parametrize(
    "level",
    [level for world in load_worlds() for level in world.optional_levels],
    ids=lambda level: level.path.stem,
)
def test_an_optional_level(launch, level):
    finish_at_par(launch(Play(level.maze, level.path), SMALL_WINDOW), level.maze)
