"""The public API for writing mazes. `game.formats.export` implements it."""

from game.formats.export import ExistsError, MechanicsLostError, render, save
from game.formats.writers import NoSolutionError

__all__ = ["ExistsError", "MechanicsLostError", "NoSolutionError", "render", "save"]
