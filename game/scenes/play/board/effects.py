"""The sounds and particles of each walker event."""

import math

from game.gameplay.run.walker import Arrived, Bumped, Departed, Halted, MinotaurReplied, Rewound
from game.maze import Direction, FloatPosition, Maze, Move, Outcome, Position, tiles
from game.ui import Session
from game.view import Particles
from game.view.pieces import Pieces

_BUMP_SECONDS = 0.2
_MIN_STEP_SOUND_INTERVAL = 0.07  # seconds
_MAX_GATE_BURSTS = 12  # per gate type
_MAX_CUT_BURSTS = 20  # tiles
_FACING_RESET_SECONDS = 1.5  # idle time after which the hero faces forwards


class Effects:
    def __init__(self, session: Session, maze: Maze, world: str) -> None:
        self.particles = Particles()
        self.facing: Position = (0, 0)
        self.rolled = 0.0
        self.bump = 0.0
        self._session, self._maze, self._world = session, maze, world
        self._point: FloatPosition = maze.entry
        self._since_step = math.inf
        self._gates = [
            position
            for gate in tiles.get_family_symbols("gate")
            if gate in maze.tile_types
            for position in tiles.find_tiles(maze.terrain, gate, _MAX_GATE_BURSTS)
        ]

    def update(self, seconds: float, hero: FloatPosition) -> None:
        self.particles.update(seconds)
        self.rolled += min(math.dist(hero, self._point), 1)
        self._point = hero
        self._since_step += seconds
        if self.bump:
            self.bump += seconds / _BUMP_SECONDS
            self.bump *= self.bump < 1
        elif self._since_step > _FACING_RESET_SECONDS:
            self.facing = (0, 0)

    def emit_particles(
        self, position: FloatPosition, colour: str, count: int = 14, power: float = 1
    ) -> None:
        self.particles.emit_burst(
            position, self._session.get_style(self._world).get_colour(colour), count, power
        )

    def handle_event(self, event: object) -> None:
        match event:
            case Departed(move):
                self._handle_departure(move)
            case Arrived(move, gem):
                self._handle_arrival(move, gem)
            case Bumped(move):
                self.facing, self.bump, self._since_step = move.direction.offset, 0.01, 0
                self._session.play_sound("twang" if move.outcome is Outcome.HIT_THREAD else "bump")
            case Rewound():
                self._session.play_sound("undo")
            case Halted(move):
                self.facing, self._since_step = move.direction.offset, 0
                self._session.play_sound("error", 0.5)
            case MinotaurReplied(move) if move.caught:
                self.emit_particles(move.after.position, "danger", 24, 1.3)

    def handle_pieces(self, before: Pieces, after: Pieces) -> None:
        """React to the board showing `after` in place of `before`, by a move or an undo."""
        if before.state is None or after.state is None:
            return
        old, new = before.derived, after.derived
        for plate in new.pressed_plates - old.pressed_plates:
            self.emit_particles(plate, "plate", 8, 0.7)
        if new.pressed_plates != old.pressed_plates:
            is_released = new.pressed_plates < old.pressed_plates
            self._session.play_sound("plate-up" if is_released else "plate-down")
        if new.bars_raised != old.bars_raised and tiles.BARS in self._maze.tile_types:
            self._session.play_sound("bars-up" if new.bars_raised else "bars-down")
        if new.penned != old.penned:
            self._session.play_sound("penned" if new.penned else "unpenned")
            if new.penned and after.state.minotaur:
                for colour in ("thread", "exit"):  # fast, so that they do not hide him
                    self.emit_particles(after.state.minotaur, colour, 14, 3.2)

    def _handle_departure(self, move: Move) -> None:
        self.facing, self.bump = move.direction.offset, 0
        tile = int(self._maze.terrain[move.stop])
        if move.direction is Direction.WAIT:
            self._session.play_sound("wait")
        elif move.push:
            self._session.play_sound("push")
            if math.dist(*move.push) > 1:
                self._session.play_sound("slide")
        elif move.cost > 1:
            self._session.play_sound("mud")
        elif tile in tiles.DOORS:
            self._session.play_sound("door")
            self.emit_particles(move.stop, f"key-{chr(tile).lower()}", 8, 0.6)
        elif self._since_step >= _MIN_STEP_SOUND_INTERVAL:
            self._session.play_sound("slide" if move.distance > 1.5 else "step")
            self._since_step = 0

    def _handle_arrival(self, move: Move, has_gem: bool) -> None:
        position = move.after.position
        if move.jumps:
            self._session.play_sound("portal")
            for end in (move.stop, position):
                self.emit_particles(end, "mark", 10, 0.7)
        if has_gem:
            self._session.play_sound("gem")
            self.emit_particles(position, "gem")
        if move.new_key:
            self._session.play_sound("key")
            self.emit_particles(position, f"key-{move.new_key}", 18)
        if move.cut_tiles:
            self._session.play_sound("snip")
            self.emit_particles(position, "scissors", 10)
            for tile in move.cut_tiles[:: len(move.cut_tiles) // _MAX_CUT_BURSTS + 1]:
                self.emit_particles(tile, "thread", 3, 0.4)
        if move.flips:
            self._session.play_sound("lever")
            self._session.play_sound("gate", 0.7)
            for gate in self._gates:
                self.emit_particles(gate, "mark", 6, 0.5)
        if position in self._maze.exits:
            self._session.play_sound("win")
            self.particles.emit_confetti(position, self._session.get_style(self._world))
