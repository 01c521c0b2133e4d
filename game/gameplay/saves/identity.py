"""The content digest of a maze, by which its records are keyed."""

import hashlib
from weakref import WeakKeyDictionary

from game.maze import Maze
from game.maze.blueprint import Details

_keys: WeakKeyDictionary[Maze, str] = WeakKeyDictionary()


def compute_maze_key(maze: Maze) -> str:
    """Return a digest of the tiles, ends, rules and fog of `maze`.

    Records are keyed by it, so they survive a rename but not an edit. It is stored in save files,
    so its value for an existing maze must never change.
    """
    if maze not in _keys:
        ends = ";".join(f"{row},{col}" for row, col in (maze.entry, *sorted(maze.exits)))
        digest = hashlib.sha256(f"{maze.rows}x{maze.cols} {maze.moves} {maze.fog} {ends}".encode())
        digest.update(maze.terrain.data)
        # omitted by default, so that format 1 mazes keep their keys
        if maze.taut or maze.mud != Details.mud:
            digest.update(f" {maze.taut} {maze.mud}".encode())
        if maze.pen:
            digest.update(f" pen {maze.pen}".encode())
        _keys[maze] = digest.hexdigest()[:32]
    return _keys[maze]
