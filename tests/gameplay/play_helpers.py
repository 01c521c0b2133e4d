"""Helpers for the play scene's tests."""

from game.maze import COMPASS, Direction, Maze
from game.scenes.routes import Play
from game.search import search

KEYS = dict(zip(COMPASS, ["right", "c", "down", "z", "left", "q", "up", "e"], strict=True))
KEYS[Direction.WAIT] = "e"
SMALL_WINDOW = (800, 600)


def open_maze(launch, text, **details):
    return launch(Play(Maze.from_text(text, title="Test", **details)), SMALL_WINDOW)


def get_position(game):
    return game.screen.run.state.position


def press_and_wait(game, *keys):
    """Press each key in order, and wait for its move to finish."""
    for key in keys:
        game.press(key)
        game.step(0.25)


def press_in_one_frame(game, directions):
    """Press the keys of several moves within one frame, and wait until the hero is idle."""
    for direction in directions:
        game.press_key(KEYS[direction])
        game.release_key(KEYS[direction])
    walker = game.screen.walker
    game.step()
    while not walker.idle:
        game.step(0.25)


def walk_to_exit(game):
    run = game.screen.run
    press_in_one_frame(game, search(run.maze, "bfs", run.state).directions.tolist())


def wait_for_result(game):
    game.wait_until_idle()
    game.wait(0.75, frame=0.25)
    game.wait_until_idle()
    return game.screen


def get_pixel(game, tile):
    return game.screen.view.camera.to_screen(tile)
