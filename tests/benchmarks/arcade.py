"""The arcade: restarting, resuming a run, and the frames of its busiest maze."""

import time
from functools import partial

from game.gameplay.arcade.arcade_run import ArcadeRun
from game.gameplay.arcade.perks import Perk
from game.gameplay.arcade.saved import ArcadeTally, SavedArcade
from game.scenes.routes import Arcade
from tests.benchmarks.harness import Row, measure_best_time
from tests.benchmarks.screens import create_p99_row, use_temporary_home
from tests.benchmarks.window import open_window, time_frame
from tests.driver import FRAME_SECONDS
from tests.gameplay.arcade.players import EXPERT, Player

BUSIEST_MAZE = 13
MAX_RESTART_SECONDS = 1


def run(seed):
    tally = ArcadeTally(seed, number=BUSIEST_MAZE, perks=list(Perk))
    with use_temporary_home(), open_window(Arcade(saved=SavedArcade(tally))) as game:
        arcade = game.screen.arcade
        player, frames = Player(EXPERT, arcade, seed), []
        while arcade.tally.lives and not arcade.chase.is_cleared:
            player.update(FRAME_SECONDS)
            frames.append(time_frame(game))
            if not arcade.chase.is_cleared:
                saved = arcade.create_snapshot()
        yield create_p99_row("the arcade, with six hunters and every perk", frames)
        seconds = measure_best_time(partial(game.press, "r"), 2, time.perf_counter)[0]
        yield Row("restart an arcade run", "one key", seconds, max_cost=MAX_RESTART_SECONDS)
    seconds = measure_best_time(partial(ArcadeRun, saved), repeats=2)[0]
    yield Row("resume an arcade run", "the end of a maze", seconds, max_cost=MAX_RESTART_SECONDS)
