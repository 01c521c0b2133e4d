"""`python -m tests.screenshots` retakes the README's pictures, by playing the game."""

import os
import tempfile
from collections import deque
from pathlib import Path

import pygame
from PIL import Image

from game.formats import load
from game.gameplay.arcade.saved import ArcadeTally, SavedArcade
from game.runtime.resources import LEVELS
from game.scenes.routes import Arcade, Edit, Menu, Play, Solve
from game.search import find_shortest_path
from tests.driver import Driver
from tests.gameplay.arcade.players import EXPERT, Player
from tests.gameplay.play_helpers import KEYS

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SIZE = (1000, 620)
FRAME_SECONDS = 0.06
TRAILER = {  # each level, and the seconds between its moves
    "*-doormat.toml": 0.24,
    "*-tug-of-war.toml": 0.24,
    "*-snow-fence.toml": 0.48,
}


def load_level(pattern):
    (path,) = LEVELS.glob(f"**/{pattern}")
    return load(path), path


def record_frames(game, seconds):
    frames = []
    for _ in range(round(seconds / FRAME_SECONDS)):
        game.wait(FRAME_SECONDS, FRAME_SECONDS / 3)
        surface = game.app.window.surface
        frames.append(Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB")))
    return frames


def save_animation(name, clips):
    """Save `clips` as a GIF. One palette per clip lets it store only frame differences."""
    frames = []
    for clip in clips:
        sample = Image.new("RGB", (SIZE[0], 2 * SIZE[1]))
        sample.paste(clip[0])
        sample.paste(clip[-1], (0, SIZE[1]))
        palette = sample.quantize(255, Image.Quantize.FASTOCTREE)
        frames += [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in clip]
    duration = round(FRAME_SECONDS * 1000)
    frames[0].save(
        IMAGES / name, save_all=True, append_images=frames[1:], duration=duration, loop=0
    )


def record_playthrough(pattern, move_interval):
    maze, path = load_level(pattern)
    game = Driver(Play(maze, path), SIZE)
    game.wait(1)
    frames = record_frames(game, 0.6)
    for direction in find_shortest_path(maze).directions.tolist():
        game.press(KEYS[direction])
        frames += record_frames(game, move_interval)
    game.close()
    return frames


def save_arcade_screenshot():
    """Save the frame shortly before a scripted player first ties up a hunter."""
    game = Driver(Arcade(saved=SavedArcade(ArcadeTally(seed=7, number=3))), SIZE)
    arcade = game.screen.arcade
    player, frames = Player(EXPERT, arcade, 7), deque(maxlen=14)
    while not arcade.tally.tied_count:
        player.update(1 / 30)
        game.wait(1 / 30, 1 / 30)
        frames.append(game.app.window.surface.copy())
    pygame.image.save(frames[0], IMAGES / "arcade.png")
    game.close()


def main():
    save_animation(
        "play.gif",
        [record_playthrough(pattern, move_interval) for pattern, move_interval in TRAILER.items()],
    )
    game = Driver(Solve(load_level("textbook/01-*")[0]), SIZE)
    save_animation("search.gif", [record_frames(game, 13)])
    game.close()
    save_arcade_screenshot()
    game = Driver(Edit(*load_level("*-procession.toml")))
    game.wait_until_idle()
    game.press("tab")
    game.wait(1)
    game.wait_until_idle()
    game.save_screenshot(IMAGES / "edit.png")
    game.close()
    game = Driver(Menu())
    game.click("Levels")
    game.wait(2)
    game.save_screenshot(IMAGES / "map.png")
    game.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(
            CLEW_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", LANGUAGE="en"
        )
        main()
