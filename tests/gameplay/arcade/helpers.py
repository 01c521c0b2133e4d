"""Helpers for the arcade's tests."""

from game.gameplay.arcade.arcade_run import ArcadeRun
from game.gameplay.arcade.saved import ArcadeTally, SavedArcade


def create_run(seed=1, **fields):
    return ArcadeRun(SavedArcade(ArcadeTally(seed, **fields)))


def open_exit(chase):
    """Remove the hunters and lower the quota, so that the next bead opens the exit."""
    chase.hunters, chase.quota = [], 1


def roll_to_exit(game):
    """Clear the current maze with the mouse, and return during the final freeze."""
    chase = game.screen.arcade.chase
    open_exit(chase)
    for _ in range(80):
        if chase.is_cleared:
            return
        if not chase.hero.target:
            game.click(game.screen.effects.view.camera.to_screen(chase.arena.exit))
        game.step(0.25)
    raise AssertionError("the hero did not reach the exit within 20 seconds")
