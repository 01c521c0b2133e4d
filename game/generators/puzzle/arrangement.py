"""The representation of a candidate puzzle: symmetric walls, and the positions of its pieces."""

from typing import NamedTuple

import numpy as np

from game.generators.puzzle.mechanics import MAX_CRATE_DOORWAYS, choose_pieces
from game.generators.rng import Rng, draw_index
from game.maze import Position, tiles
from game.maze.board import IntArray
from game.maze.tiles import Grid

ROUNDED_CORNERS = ([1, 1, -2, -2], [1, -2, 1, -2])  # of an open room, as an index into its grid
_EXIT = 1  # its index among the pieces
_DOORWAY_PIECES = tiles.select_symbols(tiles.Trait.BARRIER) + bytes(tiles.ONE_WAYS)


class Arrangement(NamedTuple):
    walls: frozenset[Position]
    positions: tuple[Position, ...]  # one for each of `Arranger.pieces`


class Arranger:
    """Creates and mutates the arrangements for one size and set of mechanics.

    Ice, or a minotaur alone, gets an open room in which any tile may be a wall. The rest get
    corridors between fixed posts: a gate needs a doorway, and a taut thread on open floor has too
    many states.
    """

    def __init__(
        self, rng: Rng, rows: int, cols: int, mechanics: frozenset[str], difficulty: int
    ) -> None:
        self._rng, self._rows, self._cols = rng, rows, cols
        self._has_ice = "ice" in mechanics
        self.ground = np.full((rows, cols), tiles.WALL, np.uint8)
        self.ground[1:-1, 1:-1] = tiles.ICE if self._has_ice else tiles.FLOOR
        corridors = not self._has_ice and mechanics != {"minotaur"}
        if corridors:
            self.ground[np.ix_(_list_post_lines(rows), _list_post_lines(cols))] = tiles.WALL
        else:
            self.ground[ROUNDED_CORNERS] = tiles.WALL
        free = [(row, col) for row, col in np.argwhere(self.ground != tiles.WALL).tolist()]
        self._free_positions = self._doorways = self._piece_positions = free
        if corridors:
            self._doorways = [
                (row, col)
                for row, col in free
                if row in _list_post_lines(rows) or col in _list_post_lines(cols)
            ]
            self._piece_positions = [
                position for position in free if position not in self._doorways
            ]
        self.pieces = choose_pieces(mechanics, difficulty, len(self._doorways))
        self._wall_percent = 8 if self._has_ice else 22
        if corridors and "crates" in mechanics and len(self._doorways) > MAX_CRATE_DOORWAYS:
            self._wall_percent = 36
        self._symmetry = draw_index(rng, 3)

    def create_random(self) -> Arrangement:
        walls: set[Position] = set()
        while len(walls) * 100 < len(self._doorways) * self._wall_percent:
            walls |= self._add_mirror_image(self._pick(self._doorways))
        positions: list[Position] = []
        for piece in self.pieces:
            positions.append(self._choose_free_position(piece, positions))
        return Arrangement(frozenset(walls), tuple(positions))

    def mutate(self, arrangement: Arrangement) -> Arrangement:
        """Return `arrangement` with a piece moved, or a pair of walls added, removed or moved."""
        walls, positions = arrangement.walls, list(arrangement.positions)
        kind = draw_index(self._rng, 8)
        if kind < 4:
            index = draw_index(self._rng, len(positions))
            positions[index] = self._choose_free_position(self.pieces[index], positions)
        else:
            if kind < 7:
                walls ^= self._add_mirror_image(self._pick(self._doorways))
            if kind > 5 and arrangement.walls:
                walls -= self._add_mirror_image(self._pick(sorted(arrangement.walls)))
        return Arrangement(walls, tuple(positions))

    def move_exit_farthest(self, arrangement: Arrangement, distances: IntArray) -> Arrangement:
        """Return `arrangement` with the exit on the free tile that is highest in `distances`."""
        positions = list(arrangement.positions)
        free = [position for position in self._piece_positions if position not in positions]
        positions[_EXIT] = max(
            [positions[_EXIT], *free], key=lambda position: int(distances[position])
        )
        return Arrangement(arrangement.walls, tuple(positions))

    def render_symbols(self, arrangement: Arrangement) -> Grid:
        grid = self.ground.copy()
        for wall in arrangement.walls:
            grid[wall] = tiles.WALL
        for piece, position in zip(self.pieces, arrangement.positions, strict=True):
            grid[position] = piece
        return grid

    def _choose_free_position(self, piece: int, taken: list[Position]) -> Position:
        positions = self._doorways if piece in _DOORWAY_PIECES else self._piece_positions
        if piece in (tiles.PLATE, tiles.CRATE, tiles.SCISSORS):
            positions = self._free_positions
        return self._pick([position for position in positions if position not in taken])

    def _add_mirror_image(self, position: Position) -> frozenset[Position]:
        """Return `position` and its mirror image. Symmetry makes random walls look designed."""
        row, col = position
        below, across = self._rows - 1 - row, self._cols - 1 - col
        return frozenset([position, [(row, across), (below, col), (below, across)][self._symmetry]])

    def _pick(self, positions: list[Position]) -> Position:
        return positions[draw_index(self._rng, len(positions))]


def _list_post_lines(side: int) -> list[int]:
    """Return the rows or columns that hold posts: every second one, counted from the nearer edge.

    On an even side the two middle lines are thus alike, which keeps the board symmetric.
    """
    return [line for line in range(1, side - 1) if min(line, side - 1 - line) % 2 == 0]
