"""Playing an arcade run, and watching a replay. A run is autosaved while it is played."""

from collections.abc import Sequence
from functools import partial

import pygame

from game.gameplay.arcade import schedule
from game.gameplay.arcade.arcade_run import ArcadeReplay, ArcadeRun
from game.gameplay.arcade.chase import ArcadeEvent, Chase, EventKind
from game.gameplay.arcade.saved import ArcadeSaves, SavedArcade
from game.maze import Position
from game.runtime.autosave import AutosaveTimer
from game.runtime.i18n import N_, _
from game.scenes.play import hud
from game.scenes.play.arcade.arcade_hud import draw_banner, draw_hud
from game.scenes.play.arcade.arcade_result import ArcadeResult, create_restart_reply
from game.scenes.play.arcade.chase_effects import ChaseEffects
from game.scenes.play.arcade.dialogs import GuideDialog, PerkDialog
from game.scenes.play.importing import ImportingScreen
from game.scenes.play.pause import PauseDialog
from game.scenes.routes import Edit, Play
from game.ui import Area, Command, KeyHint, Leave, PointerEvent, Reply, Screen, Session, Ui
from game.ui.actions import Action, Common, Walk
from game.ui.actions.play import PlayAction
from game.view import draw_backdrop

_AUTOSAVE_SECONDS = 2.0
_FINAL_EVENTS = EventKind.CAUGHT, EventKind.CLEARED


class _ChaseScreen(Screen):
    """Displays the current chase of a run or a replay."""

    has_board = True
    chase: Chase
    _banner_points = 0

    @property
    def music(self) -> str:
        return "chase"

    def show_chase(self, chase: Chase) -> None:
        self.chase, self.effects = chase, ChaseEffects(self.session, chase)

    def show_events(self, seconds: float, events: list[ArcadeEvent], chase: Chase) -> None:
        """Advance the effects by `seconds`, start those of `events`, and switch to `chase`."""
        self.effects.update(seconds, events)
        for event in events:
            if event.kind in _FINAL_EVENTS:
                self._banner_points = event.points
        if chase is not self.chase:
            self.show_chase(chase)

    def draw_chase(
        self, ui: Ui, area: Area, subtitle: str, hints: Sequence[KeyHint], is_waiting: bool
    ) -> None:
        draw_backdrop(ui.surface, self.session.get_style(self.chase.plan.world))
        area = area.inset(16, 0, top=10, bottom=4)
        draw_hud(ui, area, self.chase, subtitle)
        ui.draw_key_bar(area, hints)
        if ui.on_top:
            self.effects.draw(ui, area, is_waiting)
            draw_banner(ui, area, self.chase, self.effects.view.camera, self._banner_points)
        else:  # the maze is hidden, so that a pause gives no advantage
            ui.draw_panel(area, radius=16)


class ArcadeScreen(_ChaseScreen, ImportingScreen):
    def __init__(self, session: Session, arcade: ArcadeRun) -> None:
        super().__init__(session)
        self.arcade = arcade
        self._saves = ArcadeSaves(session.progress, session.show_warning)
        self._autosave_timer = AutosaveTimer()
        self._autosave_timer.expire()
        self._is_ended = False
        self._rank: int | None = None  # the index in the score table, once the run has ended
        self._pause_on_return = False
        self._pointer_tile: Position | None = None
        self.show_chase(arcade.chase)

    @property
    def title(self) -> str:
        return _("Arcade, maze {number} - Play").format(number=self.chase.number)

    def get_commands(self) -> dict[Action, Command]:
        walks = (walk for walk in Walk if walk.direction in self.chase.arena.maze.directions)
        return {
            **super().get_commands(),
            **{walk: partial(self.arcade.apply_input, walk.direction) for walk in walks},
            PlayAction.RESTART: self._restart,
            Common.BACK: self.pause,
        }

    def update(self, seconds: float) -> Reply:
        arcade = self.arcade
        if self._pause_on_return:
            self._pause_on_return = False
            return self.pause()
        if arcade.offer:
            return PerkDialog(self.session, arcade, self.pause)
        self._repeat_held_direction()
        events = arcade.update(seconds)
        self.show_events(seconds, events, arcade.chase)
        if any(event.kind in _FINAL_EVENTS for event in events):
            self._report_checkpoint()
            self._autosave_timer.expire()
        self._update_autosave(seconds)
        return self._open_result() if arcade.chase.is_finished else None

    def draw(self, ui: Ui, area: Area) -> None:
        tally, is_waiting = self.arcade.tally, self.arcade.is_waiting
        mode = _("Relaxed arcade") if tally.relaxed else _("Arcade")
        steer = hud.create_walking_hints(self.session, self.chase.arena.maze)[0]
        hints = [
            steer._replace(label=_("Roll") if is_waiting else _("Steer"), active=is_waiting),
            KeyHint(PlayAction.RESTART),
            *hud.create_closing_hints(self.session, _("Pause")),
        ]
        self.draw_chase(ui, area, _("Daily run") if tally.day else mode, hints, is_waiting)

    def pause(self) -> Reply:
        if not self.arcade.tally.lives:
            return self._open_result()
        choices: dict[str, Command] = {
            N_("Hunters and perks"): self._open_guide,
            N_("End the run"): self._open_result,
            N_("New run"): self._restart,
        }
        return PauseDialog(self, choices, N_("Save and leave"))

    def on_pointer(self, pointer: PointerEvent) -> Reply:
        """Steer towards the clicked tile, and follow the pointer during a drag."""
        if pointer.button == pygame.BUTTON_LEFT and pointer.kind != "up":
            tile = self.effects.view.camera.get_tile_at(pointer.position, clamp=True)
            if tile and (pointer.kind == "down" or tile != self._pointer_tile):
                self._pointer_tile = tile
                self.arcade.apply_input(tile)
        return None

    def open_route(self, route: Play | Edit) -> Reply:
        """Open `route` on top of the run, which is paused when that closes."""
        self._pause_on_return = True
        return route

    def on_focus_lost(self) -> Reply:
        return self.pause() if self.arcade.is_started else None

    def on_cover(self) -> None:
        self.arcade.is_paused = True
        self.save_unsaved_work()

    def on_resume(self) -> None:
        super().on_resume()
        self._autosave_timer.expire()  # a perk may have been chosen

    def on_close(self) -> None:
        self.save_unsaved_work()

    def save_unsaved_work(self) -> None:
        if not self.arcade.tally.lives:
            self._end_run()
        elif self.arcade.is_started and not self._is_ended:
            self._saves.save(self.arcade.create_snapshot())

    def _repeat_held_direction(self) -> None:
        """Keep the turn of a held key buffered. Only a new press turns the hero back."""
        hero = self.arcade.chase.hero
        held = [walk.direction for walk in self.session.controls.held if isinstance(walk, Walk)]
        if held and hero.is_moving and not hero.turns and (held[-1] - hero.heading) % 4:
            self.arcade.apply_input(held[-1])

    def _report_checkpoint(self) -> None:
        tally = self.arcade.tally
        unlocked = self._saves.list_checkpoints(relaxed=tally.relaxed)
        if tally.number in schedule.CHECKPOINTS and tally.number not in unlocked:
            text = _("Checkpoint! A new run can now start at maze {number}.")
            self.session.show_toast(text.format(number=tally.number))

    def _open_guide(self) -> Reply:
        self._pause_on_return = True
        return GuideDialog(self.session, self.arcade.tally.perks)

    def _update_autosave(self, seconds: float) -> None:
        if not self.arcade.tally.lives:
            self._end_run()
        elif (
            self._saves.poll()
            and self.arcade.is_started
            and self._autosave_timer.tick(
                0 if self.arcade.is_waiting else seconds, _AUTOSAVE_SECONDS
            )
        ):
            self._autosave_timer.reset()
            self._saves.start_saving(self.arcade.create_snapshot())

    def _end_run(self) -> None:
        if not self._is_ended:
            self._is_ended, self._rank = True, self._saves.end(self.arcade.create_snapshot())

    def _open_result(self) -> Reply:
        self._end_run()
        tally = self.arcade.tally
        best = self._saves.load_daily_best(tally.day) if tally.day else None
        return ArcadeResult(self.session, tally, self._rank, best)

    def _restart(self) -> Reply:
        self._end_run()
        return create_restart_reply(self.arcade.tally)


class ArcadeReplayScreen(_ChaseScreen):
    def __init__(self, session: Session, saved: SavedArcade) -> None:
        super().__init__(session)
        self.replay = ArcadeReplay(saved)
        self.show_chase(self.replay.chase)

    @property
    def title(self) -> str:
        return _("Replay")

    def get_commands(self) -> dict[Action, Command]:
        return {PlayAction.NEXT: self.replay.skip_maze, Common.BACK: Leave}

    def update(self, seconds: float) -> Reply:
        self.show_events(seconds, self.replay.update(seconds), self.replay.chase)
        return Leave() if self.replay.is_finished else None

    def draw(self, ui: Ui, area: Area) -> None:
        hints = [
            KeyHint(PlayAction.NEXT, _("Next maze")),
            *hud.create_closing_hints(self.session, _("Back")),
        ]
        self.draw_chase(ui, area, _("Replay"), hints, is_waiting=False)
