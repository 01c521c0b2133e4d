"""A run's moves as one line of text, such as `Moves: RRDWL clew3-…`, for copying and pasting."""

import re

import numpy as np

from game.formats.native import share
from game.gameplay.run.move_sequence import MoveSequence
from game.maze import Direction, Maze
from game.runtime.errors import MazeError
from game.runtime.i18n import _

_SYMBOLS = "R↘D↙L↖U↗W"  # indexed by `Direction`
_ARROWS_TO_SYMBOLS = str.maketrans("→↓←↑", "RDLU", " ,;\t\r\n")
# Chat programs add these: a byte order mark, an emoji selector, other spaces and commas.
_PASTE_ARTEFACTS = str.maketrans("\xa0\u3000\uff0c", "  ,", "\ufeff\ufe0f\u200b")
_MOVES = r"[RDLUW↘↙↖↗→↓←↑][RDLUW↘↙↖↗→↓←↑,; \t{}]*"
# Without the label, the moves must be one line: several could be the rows of a maze.
_LABELLED = re.compile(r"\bMoves:\s*(" + _MOVES.format(r"\r\n") + r")(?=clew\d|$)", re.IGNORECASE)
_BARE = re.compile("(" + _MOVES.format("") + ")", re.IGNORECASE)


def format_moves(route: MoveSequence) -> str:
    """Return the moves of `route`, followed by the share code of its maze."""
    symbols = "".join(_SYMBOLS[direction] for direction in route.directions.tolist())
    return f"Moves: {symbols} {share.encode(route.maze)}"


def has_moves(text: str) -> bool:
    return _match_moves(text) is not None


def parse_moves(text: str, default_maze: Maze | None) -> MoveSequence:
    """Return the moves in `text`, on the maze of its share code or else on `default_maze`.

    Raise `MazeError` if there is no maze, or if a move is illegal.
    """
    match = _match_moves(text)
    assert match is not None
    code = match.string[match.end() :]
    maze = Maze.from_blueprint(share.decode_blueprint(code)) if code else default_maze
    if maze is None:
        raise MazeError(_("These are moves without a maze. Open their level, then paste them."))
    symbols = match[1].upper().translate(_ARROWS_TO_SYMBOLS)
    directions = np.array([Direction(_SYMBOLS.index(symbol)) for symbol in symbols], np.uint8)
    route = MoveSequence.simulate(maze, maze.start, directions)
    if route.steps < len(directions):
        message = _("Move {number} ({symbol}) cannot be made in this maze.")
        raise MazeError(message.format(number=route.steps + 1, symbol=symbols[route.steps]))
    return route


def _match_moves(text: str) -> re.Match[str] | None:
    text = text.translate(_PASTE_ARTEFACTS).strip()
    return _LABELLED.search(text) or _BARE.fullmatch(text)
