"""The status line of a level: the tip, the hint, or why the last move failed."""

from collections.abc import Iterable

from game.gameplay.attempt import Attempt
from game.gameplay.run.junctions import get_adjacent_position
from game.gameplay.run.walker import Bumped, Departed
from game.maze import Direction, Maze, Move, Outcome, tiles
from game.runtime.i18n import N_, _, ngettext
from game.scenes.play import hud
from game.scenes.play.board.play_board import PlayBoard
from game.scenes.play.level_context import LevelContext
from game.search import ENGINES
from game.ui import Area, KeyHint, Ui
from game.ui.actions.play import PlayAction

DFS_TIP = N_("Depth-first search takes the first way it finds, however long.")
_CAUGHT = N_("Caught! That move is taken back.")
# By the family of the tile that blocked a move.
_BUMP_TEXTS = {
    "exit": N_("The exit stays shut until the minotaur is penned, away from you."),
    "bars": N_("The bars stay down until every plate is pressed."),
    "gate": N_("This gate is shut. A lever opens it."),
    "door": N_("This door needs the key of its shape."),
}


class LevelStatus:
    def __init__(self, attempt: Attempt, context: LevelContext, board: PlayBoard) -> None:
        self._attempt, self._context, self._board = attempt, context, board
        self._run, self._assistance = attempt.run, attempt.assistance
        self._failure = "", -1  # an untranslated message, and the run's `changes` at that time

    def handle_events(self, events: Iterable[object]) -> None:
        for event in events:
            if isinstance(event, Bumped):
                self._failure = _describe_bump(self._run.maze, event.move), self._run.changes
            elif isinstance(event, Departed) and event.move.caught:
                self._failure = _CAUGHT, self._run.changes

    def clear_failure(self) -> None:
        self._failure = "", -1

    def draw(self, ui: Ui, strip: Area, previewing: bool) -> None:
        """Draw the message with the highest priority in `strip`."""
        failure, changes = self._failure
        if previewing:
            advice = _("Press a direction to see how he would reply, without moving.")
            if PlayAction.LOOK_AHEAD not in ui.session.controls.held:
                advice = _("Press a direction to see his reply. Press {key} to walk again.")
            key = ui.session.get_key_label(PlayAction.LOOK_AHEAD)
            ui.draw_fitted_text(strip, advice.format(key=key), 15)
        elif self._attempt.analysis.unsolvable:
            ui.draw_text(strip, _("This maze has no way out."), 15, ui.theme.bad, bold=True)
        elif self._attempt.lost:
            self._draw_lost(ui, strip)
        elif failure and changes == self._run.changes:
            ui.draw_fitted_text(strip, _(failure), 15, ui.theme.bad, bold=True)
        else:
            self._draw_help(ui, strip)

    def _draw_help(self, ui: Ui, strip: Area) -> None:
        """Draw the legends of drawn paths, followed by the hint's advice or the level's tip."""
        assistance, tip = self._assistance, self._context.tip
        drawn, hints = assistance.drawn_finders, assistance.hints
        for finder in drawn:
            steps = finder.steps_left
            text = ngettext("{engine}: {steps} move", "{engine}: {steps} moves", steps)
            text = text.format(engine=ENGINES[finder.engine].label, steps=steps)
            ui.draw_cached(hud.draw_legend, strip, finder.engine, text, self._board.style)
        if assistance.suggested_move is Direction.WAIT:
            key = ui.session.get_key_label(PlayAction.WAIT)
            _draw_advice(ui, strip, "hourglass", _("Wait a turn: press {key}.").format(key=key))
        elif hints.goal and not drawn:
            _draw_advice(ui, strip, "flag", _(hints.goal.text))
        if hints.active and not (hints.is_complete or drawn):
            key = ui.session.get_key_label(PlayAction.HINT)
            more = _("Press {key} again to see more.").format(key=key)
            if ui.measure_text(more, 14) > strip.width:
                more = _("{key}: more").format(key=key)
            if ui.measure_text(more, 14) <= strip.width:
                strip.cut_left(ui.draw_text(strip, more, 14), gap=18)
        helped = _("Helped: no record, no par star.")
        if assistance.searching:
            ui.draw_text(strip, _("Searching…"), 15, ui.theme.muted)
        elif drawn == [assistance.depth_first] and ui.measure_text(_(DFS_TIP), 15) <= strip.width:
            ui.draw_text(strip, _(DFS_TIP), 15, ui.theme.muted)
        elif self._run.helped:
            if not hints.goal or ui.measure_text(helped, 14) <= strip.width:
                ui.draw_fitted_text(strip, helped, 14, ui.theme.muted)
        elif ui.measure_text(tip, 15) <= strip.width:
            ui.draw_text(strip, tip, 15, ui.theme.accent)
        else:
            ui.draw_paragraph(strip.inset(0, -3), tip, 13, ui.theme.accent)

    def _draw_lost(self, ui: Ui, strip: Area) -> None:
        ui.draw_icon(strip.cut_left(20, gap=8), "warning", colour=ui.theme.bad)
        text_width = ui.draw_text(strip, _("You can no longer win."), 15, ui.theme.bad, bold=True)
        strip.cut_left(text_width, gap=12)
        ui.draw_key_bar(strip.inset(0, -1), [KeyHint(PlayAction.RESCUE, active=True)])


def _draw_advice(ui: Ui, strip: Area, icon: str, text: str) -> None:
    ui.draw_icon(strip.cut_left(20, gap=6), icon, 18, ui.theme.accent)
    text_area = strip.cut_left(min(ui.measure_text(text, 15, bold=True) + 1, strip.width), gap=18)
    ui.draw_fitted_text(text_area, text, 15, ui.theme.accent, bold=True)


def _describe_bump(maze: Maze, bump: Move) -> str:
    """Return the untranslated reason for `bump`, or "" if it needs none, as for a wall."""
    if bump.outcome is Outcome.HIT_CRATE:
        return N_("The crate cannot move that way.")
    tile = get_adjacent_position(bump.before.position, bump.direction)
    if bump.outcome is not Outcome.HIT_TILE or not maze.contains(tile):
        return ""
    code = tiles.EXIT if tile in maze.exits else int(maze.terrain[tile])
    return _BUMP_TEXTS.get(tiles.TILES[code].family, "")
