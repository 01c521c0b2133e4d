"""The shipped levels; installed as `game.levels`."""
