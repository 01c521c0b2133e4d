"""Random keys on the campaign's puzzles. After each, the run must agree with the reference."""

import os
import random

import pytest

from game.gameplay.campaign import list_campaign_levels
from game.maze import Direction
from game.scenes.routes import Play, Resume
from tests import reference
from tests.gameplay.play_helpers import KEYS, SMALL_WINDOW

PUZZLES = [level for level in list_campaign_levels() if level.maze.is_puzzle]
# A sample keeps the suite fast. Set the variable to walk them all.
SAMPLE = PUZZLES if os.environ.get("CLEW_EVERY_PUZZLE") else PUZZLES[3::12]


class Model:
    """The expected run: each move with the state after it, and the moves to redo."""

    def __init__(self, maze):
        self.level = reference.Level(str(maze), taut=maze.taut, mud=maze.mud, pen=maze.pen)
        self.states, self.directions, self.undone = [self.level.start], [], []

    def is_winning_move(self, direction):
        after = self.level.move(self.states[-1], direction)
        return after is not None and self.level.is_exit(after)

    def press(self, direction):
        if after := self.level.move(self.states[-1], direction):
            self.undone = self.undone[:-1] if self.undone[-1:] == [direction] else []
            self.states.append(after)
            self.directions.append(direction)
        elif (steps := self._find_wind_in_step(direction)) is not None:
            while len(self.directions) > steps:
                self.undo()

    def undo(self):
        if self.directions:
            self.states.pop()
            self.undone.append(self.directions.pop())

    def _find_wind_in_step(self, direction):
        rolls = [step for step, made in enumerate(self.directions) if made != "WAIT"]
        if not (self.level.taut and rolls) or direction == "WAIT":
            return None
        before, state = self.states[rolls[-1]], self.states[-1]
        (row, col), (down, across) = state.position, reference.COMPASS[direction]
        stretch = [
            before.position,
            *self.level.list_entered_tiles(before, self.directions[rolls[-1]]),
        ]
        ahead = (row + down, col + across)
        # A gate that has shut, or an arrow, is in the way before the thread on it is.
        free = self.level.can_enter(state.position, state._replace(thread=frozenset()), direction)
        return rolls[-1] if free and ahead in stretch else None


def press(game, key):
    game.press(key)
    while not game.screen.walker.idle:
        game.step(1)


@pytest.mark.parametrize("level", SAMPLE, ids=lambda level: level.path.stem)
def test_moves_undo_redo_help_and_continue_agree_with_the_reference(launch, level):
    game, model = launch(Play(level.maze, level.path), SMALL_WINDOW), Model(level.maze)
    rng = random.Random(level.name)
    for turn in range(40):
        if turn == 25 and game.screen.run.started:
            game.quit()
            game.session.progress.saved_runs.flush()
            game, model.undone = launch(Resume(), SMALL_WINDOW), []
        key = rng.choice([*model.level.order * 3, "u", "u", "ctrl+y", "ctrl+y", "b"])
        if key == "u":
            model.undo()
        elif key == "ctrl+y" and model.undone:
            model.press(model.undone[-1])
        elif key in model.level.order:
            if model.is_winning_move(key):
                continue
            model.press(key)
            key = KEYS[Direction[key]]
        press(game, key)
        run, state, path = game.screen.run, model.states[-1], game.screen.assistance.shortest
        assert (run.steps, run.state[:4]) == (len(model.directions), state[:4])
        assert set(run.board.get_thread_tiles(run.state)) == state.thread
        assert set(run.gems) == set(model.level.find_tiles("*")) & {
            it.position for it in model.states
        }
        if key == "b" or game.screen.attempt.lost:
            min_steps = reference.compute_par(model.level, state)
            assert (path.steps_left if path.shown else None) == min_steps
            assert game.screen.attempt.lost == (min_steps is None)
        if path.shown:
            press(game, "b")
