"""The exception for errors that the user can correct."""


class MazeError(ValueError):
    """Invalid input. The message gives the location, the cause and the fix."""
