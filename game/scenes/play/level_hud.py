"""The HUD of a level: counters, status messages and key hints.

Initially only movement and the four kinds of help are shown. Each other key hint appears when
it first becomes relevant, and then stays. F1 and F6 list all of them.
"""

from game.gameplay.attempt import Attempt
from game.gameplay.campaign import load_worlds
from game.runtime.i18n import _
from game.scenes.play import hud
from game.scenes.play.board.play_board import PlayBoard
from game.scenes.play.hud import HudCounter
from game.scenes.play.level_context import LevelContext
from game.scenes.play.level_status import DFS_TIP, LevelStatus
from game.ui import Area, KeyHint, Ui
from game.ui.actions import Action
from game.ui.actions.play import PlayAction

_WIDE_LAYOUT_WIDTH = 1200  # points; from this width, the closing hints go above the board
_MIN_PAR_FOR_DASH = 25  # moves


class LevelHud:
    def __init__(self, attempt: Attempt, context: LevelContext, board: PlayBoard) -> None:
        self._attempt, self._context, self._board = attempt, context, board
        self._run, self._assistance = attempt.run, attempt.assistance
        # an ordered set, so that hints keep their positions
        self._introduced: dict[Action, None] = {}
        self.status = LevelStatus(attempt, context, board)

    def draw(self, ui: Ui, area: Area, *, previewing: bool) -> None:
        """Draw the HUD, cutting it from `area`; the remainder is for the board.

        `previewing` is whether direction keys preview the minotaur's reply instead of moving.
        """
        self._draw_header(ui, area.cut_top(hud.HEADER, gap=4))
        strip = area.cut_top(hud.STRIP, gap=4)
        hud.draw_tools(ui, strip, zoom=self._board.needs_zoom)
        back = _("Leave") if self._context.from_python else _("Pause")
        back = _("Back to the editor") if self._context.trial else back
        keys, closing_hints = (
            self._list_key_hints(ui, previewing),
            hud.create_closing_hints(ui.session, back),
        )
        if area.width >= _WIDE_LAYOUT_WIDTH:
            ui.draw_cached(hud.draw_keys_in_strip, strip, closing_hints)
        ui.draw_key_bar(area, keys if area.width >= _WIDE_LAYOUT_WIDTH else keys + closing_hints)
        self.status.draw(ui, strip, previewing)

    def _list_key_hints(self, ui: Ui, previewing: bool) -> list[KeyHint]:
        assistance, optional_hints = self._assistance, self._list_optional_hints()
        self._introduced |= dict.fromkeys(
            key.action for key, is_relevant in optional_hints if is_relevant
        )
        by_action = {key.action: key for key, _is_relevant in optional_hints}
        minotaur_hints = [
            KeyHint(PlayAction.WAIT, _("Wait")),
            KeyHint(PlayAction.LOOK_AHEAD, _("Look ahead"), previewing),
        ]
        # A gamepad reaches unbound actions through the key bar.
        reachable = [
            action for action in by_action if ui.focus.on_widgets and action in ui.commands
        ]
        return [
            *hud.create_walking_hints(ui.session, self._run.maze),
            *(minotaur_hints if self._run.state.minotaur else ()),
            KeyHint(PlayAction.HINT, active=assistance.hints.active),
            KeyHint(PlayAction.SHORTEST, _("Shortest"), assistance.shortest.shown),
            KeyHint(PlayAction.DEPTH_FIRST, "DFS", assistance.depth_first.shown, tip=_(DFS_TIP)),
            KeyHint(PlayAction.AUTO_SOLVE, active=assistance.solving),
            *(by_action[action] for action in self._introduced | dict.fromkeys(reachable)),
        ]

    def _list_optional_hints(self) -> list[tuple[KeyHint, bool]]:
        """Return each optional key hint, paired with whether it is currently relevant."""
        attempt, run, context = self._attempt, self._run, self._context
        par = attempt.analysis.par
        over_par = par is not None and run.steps > par
        can_lose = (attempt.analysis.knows_traps or run.maze.is_puzzle) and run.steps > 0
        ghost = KeyHint(PlayAction.GHOST, _("Ghost"), attempt.ghost is not None)
        has_minotaur = run.state.minotaur is not None
        return [
            (
                KeyHint(PlayAction.DASH, _("Run")),
                (par or 0) >= _MIN_PAR_FOR_DASH and not has_minotaur,
            ),
            (KeyHint(PlayAction.FLAG, _("Flag")), bool(run.maze.fog) or self._board.needs_zoom),
            (ghost, attempt.record.seconds is not None and not run.won),
            (KeyHint(PlayAction.EDIT, _("Edit")), not (context.level or context.origin.day)),
            (KeyHint(PlayAction.UNDO), run.steps > 0),
            (KeyHint(PlayAction.REDO), run.next_redo is not None),
            (KeyHint(PlayAction.RESTART), over_par or can_lose or run.helped),
            (KeyHint(PlayAction.WATCH, _("Watch")), bool(self._assistance.drawn_finders)),
        ]

    def _draw_header(self, ui: Ui, header: Area) -> None:
        run, context = self._run, self._context
        hud.draw_counters(ui, header, self._list_counters() + hud.create_gem_counters(ui, run))
        hud.draw_counters(ui, header, hud.create_piece_counters(ui, self._board.pieces))
        hud.draw_key_ring(ui, header, run, self._board.style)
        record = self._attempt.record
        stars = () if context.trial else record.stars
        ui.draw_cached(hud.draw_name, header, context.name, context.subtitle, stars, record.medal)

    def _list_counters(self) -> list[HudCounter]:
        """Return the counters. Par is hidden on the first level until it is finished, and the time
        on pack levels until a time record exists.
        """
        run, analysis, record = self._run, self._attempt.analysis, self._attempt.record
        level = self._context.level
        counters = [HudCounter(_("Moves"), str(run.steps))]
        if level != load_worlds()[0].levels[0] or record.stars.finish:
            unknown = "?" if analysis.too_large else "–" if analysis.ready else "…"
            counters.append(
                HudCounter(_("Par"), unknown if analysis.par is None else str(analysis.par))
            )
        if level is None or record.seconds is not None:
            counters.append(HudCounter(_("Time"), hud.format_time(run.seconds)))
        return counters
