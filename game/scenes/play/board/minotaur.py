"""Draws a level's minotaur: its poses, and the preview of its reply to a move."""

from game.gameplay.run.animation import compute_heading, is_minotaur_blocked
from game.gameplay.run.walker import MinotaurReplied, MinotaurStepped, Rewound, Walker
from game.maze import Direction, Move
from game.ui import Session, Ui
from game.view import BoardStyle, BoardView, Camera, draw_hero, draw_minotaur, draw_minotaur_preview

_STRAIN_SECONDS = 0.9


class MinotaurFigure:
    def __init__(self, session: Session, walker: Walker, board: BoardView) -> None:
        self._session, self._walker, self._board = session, walker, board
        self._strain_left = 0.0  # seconds
        self._was_blocked = False

    def update(self, seconds: float) -> None:
        self._strain_left = max(self._strain_left - seconds, 0)

    def handle_event(self, event: object) -> None:
        hero = self._walker.point
        match event:
            case Rewound():
                self._strain_left = 0
            case MinotaurStepped(to):
                self._strain_left, self._was_blocked = 0, False
                self._session.play_positional_sound("hooves", to, hero)
            case MinotaurReplied(move) if move.caught:
                self._session.play_sound("caught")
            case MinotaurReplied(move) if (
                is_minotaur_blocked(move) and not move.derived_after.penned
            ):
                if not self._was_blocked:  # play it once per blocked period
                    self._session.play_positional_sound("strain", move.minotaur_steps[-1], hero)
                self._strain_left, self._was_blocked = _STRAIN_SECONDS, True

    def draw(self, ui: Ui, camera: Camera, style: BoardStyle, preview: Move | None) -> None:
        """Draw the minotaur and, if `preview` is given, its reply to that move."""
        walker, state = self._walker, self._walker.run.state
        point, animation = walker.minotaur_point, walker.minotaur_animation
        if point is None or state.minotaur is None:
            return
        pose, facing = "stand", compute_heading(state.minotaur, state.position)
        if animation and animation.is_catch:
            # offset above the hero
            pose, facing, point = "catch", (1, 0), (point[0] - 0.3, point[1])
        elif animation:
            pose, facing = "walk", compute_heading(animation.start, animation.end)
        elif (
            preview
            and preview.after.minotaur == state.minotaur
            and preview.after.position not in walker.run.maze.exits
        ):
            pose, facing = "strain", compute_heading(state.minotaur, preview.after.position)
        elif self._strain_left and point == state.minotaur and not preview:
            pose = "strain"
        pose, phase = self._board.choose_minotaur_pose(pose)
        draw_minotaur(ui.surface, camera, style, ui.clock, point, facing, pose, phase=phase)
        if preview:
            if preview.direction is not Direction.WAIT:
                draw_hero(ui.surface, camera, style, ui.clock, preview.after.position, ghost=True)
            steps = [state.minotaur, *preview.minotaur_steps]
            outcome = preview.caught, preview.derived_after.penned
            draw_minotaur_preview(ui.surface, camera, style, steps, *outcome)
