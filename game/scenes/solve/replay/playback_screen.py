"""The base class of the search and carving screens: playback, the camera and image export."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.gameplay.campaign import find_pack_world
from game.generators import Recipe
from game.maze import Blueprint, Maze
from game.runtime.i18n import N_, _, pgettext
from game.scenes.routes import Carve, Edit, Solve
from game.scenes.solve.replay.board_pointer import BoardPointer
from game.scenes.solve.replay.saving import FrameSource, save_animation, save_picture
from game.teaching.replay.playback import Playback
from game.ui import Area, Close, Command, KeyHint, ReplaceScene, Reply, Screen, Session, Ui
from game.ui.actions import Action, Common, Cursor
from game.ui.actions.solve import ReplayAction, SolveAction
from game.ui.dialogs.basic import ChoiceDialog
from game.ui.dialogs.generate import GeneratorDialog
from game.ui.dialogs.opening import open_file, open_text
from game.ui.input.controls import Device
from game.ui.widgets.key_bar import measure_hint

BAR_HEIGHT = 34  # points; the height of a row of controls
_SLIDER_NOTCHES = 50
# Hints that a narrow bar drops, in that order. F1 lists them all.
_OPTIONAL_HINTS = (
    ReplayAction.FASTER,
    Common.FOCUS,
    SolveAction.ASTAR,
    ReplayAction.PLAY,
    ReplayAction.NEW_MAZE,
)


class PlaybackScreen(Screen):
    has_board = True
    menu: tuple[Action, ...] = ()  # what "More" lists

    def __init__(self, session: Session, shape: tuple[int, ...], recipe: Recipe | None) -> None:
        super().__init__(session)
        self.recipe = recipe
        self.clock = Playback()
        self.pointing = BoardPointer(session, shape)
        self._drawn_step = 0

    @property
    def animating(self) -> bool:  # type: ignore[override]
        return self.clock.playing or self.clock.step != self._drawn_step

    @abstractmethod
    def get_frame_source_factory(self) -> Callable[[], FrameSource]:
        """Return a function for a job to call, which builds an independent copy of the display."""

    @abstractmethod
    def get_subject(self) -> str:
        """Return the name of what is displayed, for the title and for file names."""

    def on_drop(self, path: Path) -> Reply:
        return open_file(self.session, path, self.open_level)

    def paste(self) -> Reply:
        return open_text(self.session, self.session.read_clipboard(), self.open_level)

    def open_level(self, level: Maze | Blueprint, path: Path | None) -> Reply:
        """Search a dropped or pasted `level`, or edit it if it is an unfinished `Blueprint`."""
        return (
            ReplaceScene(Solve(level, world=find_pack_world(path)))
            if isinstance(level, Maze)
            else Edit(level, path)
        )

    def seek(self, step: int) -> None:
        self.clock.seek(step)

    def get_replay_commands(self) -> dict[Action, Command]:
        clock = self.clock
        commands: dict[Action, Command] = {
            ReplayAction.PLAY: clock.toggle,
            ReplayAction.FORWARD: lambda: self.seek(clock.step + 1),
            ReplayAction.BACKWARD: lambda: self.seek(clock.step - 1),
            ReplayAction.START: partial(self.seek, 0),
            ReplayAction.END: partial(self.seek, clock.last_step),
            ReplayAction.FASTER: partial(clock.change_speed, 1),
            ReplayAction.SLOWER: partial(clock.change_speed, -1),
            ReplayAction.SAVE_PICTURE: lambda: save_picture(
                self.session, self.get_subject(), self.get_frame_source_factory(), clock.step
            ),
            ReplayAction.SAVE_ANIMATION: lambda: save_animation(
                self.session, self.get_subject(), self.get_frame_source_factory(), clock.speed
            ),
            ReplayAction.CARVE: lambda: GeneratorDialog(
                self.session,
                lambda recipe, _maze: ReplaceScene(Carve(recipe)),
                self.recipe,
                verb=N_("Watch"),
            ),
            ReplayAction.MORE: partial(
                ChoiceDialog, self.session, N_("More"), self._get_menu_items
            ),
            Common.PASTE: self.paste,
            Common.BACK: Close,
        }
        first = self.pointing.get_commands()  # the cursor's bindings take precedence
        return first | {
            action: command for action, command in commands.items() if action not in first
        }

    def join_key_names(self, *actions: Action) -> str:
        """Return the names of the keys bound to `actions`, as one label."""
        return " ".join(filter(None, map(self.session.get_key_label, actions)))

    def _get_playback_hints(self) -> list[KeyHint]:
        if self.pointing.cursor:
            return [
                KeyHint(
                    Cursor.E,
                    _("Cursor"),
                    key_label=self.join_key_names(Cursor.W, Cursor.N, Cursor.S, Cursor.E),
                )
            ]
        steps = self.join_key_names(ReplayAction.BACKWARD, ReplayAction.FORWARD)
        play = _("Pause") if self.clock.playing else pgettext("replay", "Play")
        return [
            KeyHint(ReplayAction.PLAY, play),
            KeyHint(ReplayAction.FORWARD, _("Step"), key_label=steps),
            KeyHint(
                ReplayAction.FASTER,
                _("Speed"),
                key_label=self.join_key_names(ReplayAction.FASTER, ReplayAction.SLOWER),
            ),
        ]

    def draw_key_bar(self, ui: Ui, area: Area, hints: list[KeyHint]) -> None:
        """Draw `hints` and the common hints, dropping optional ones until they fit in one row."""
        ui.draw_cached(self._draw_keys, area, [*self._get_playback_hints(), *hints])

    def _draw_keys(self, ui: Ui, area: Area, hints: list[KeyHint]) -> None:
        hints = [*hints, *map(KeyHint, (ReplayAction.MORE, Common.HELP, Common.BACK))]
        # A gamepad reaches the buttons only through `Common.FOCUS`, so that hint is kept.
        needed = Common.FOCUS if self.session.controls.device is Device.GAMEPAD else None
        for optional in _OPTIONAL_HINTS:
            if (
                optional is not needed
                and sum(measure_hint(ui, hint) for hint in hints) > area.width
            ):
                hints = [hint for hint in hints if hint.action is not optional]
        ui.draw_key_bar(area, hints)

    def draw_heading(self, ui: Ui, area: Area, heading: str, detail: str) -> None:
        area.cut_left(ui.draw_text(area, heading, 20, bold=True), gap=12)
        if area.width >= ui.measure_text(detail, 14):
            ui.draw_text(area, detail, 14, ui.theme.muted)

    def draw_waiting(self, ui: Ui, area: Area, status: str, error_message: str) -> None:
        """Draw `status` with a progress bar or, if it is set, `error_message`."""
        ui.draw_panel(area)
        middle = area.centre(420, 90)
        ui.draw_paragraph(
            middle,
            error_message or status,
            17,
            ui.theme.bad if error_message else "",
            align="centre",
        )
        if not error_message:
            ui.draw_progress(middle, None)

    def draw_playback_bar(self, ui: Ui, area: Area, step_label: str) -> None:
        """Draw the playback buttons, the slider, `step_label` and the speed, cut off `area`."""
        area = area.cut_bottom(BAR_HEIGHT, gap=8).translate(0, 4)
        clock, self._drawn_step = self.clock, self.clock.step
        ui.draw_cached(
            self._draw_playback_buttons, area, state=(clock.playing, clock.speed, clock.last_step)
        )
        label_width = max(
            ui.measure_text(text, 14, bold=True)
            for text in (step_label, format_step_counter(clock.last_step, clock.last_step))
        )
        ui.draw_text(
            area.cut_right(label_width + 4, gap=4), step_label, 14, bold=True, align="right"
        )
        last = max(clock.last_step, 1)
        ui.draw_slider(
            area,
            _("Time"),
            clock.step / last,
            lambda fraction: clock.seek(round(fraction * last)),
            step=max(1 / _SLIDER_NOTCHES, 1 / last),
            key="time",
        )

    def _draw_playback_buttons(self, ui: Ui, area: Area) -> None:
        """Draw the playback buttons and the speed, cut off the left and right of `area`."""
        clock = self.clock
        for action, icon in (
            (ReplayAction.START, "to-start"),
            (ReplayAction.BACKWARD, "step-back"),
            (ReplayAction.PLAY, "pause" if clock.playing else "play"),
            (ReplayAction.FORWARD, "step-forward"),
            (ReplayAction.END, "to-end"),
        ):
            main = action is ReplayAction.PLAY
            button = area.cut_left(48 if main else BAR_HEIGHT, gap=3)
            ui.draw_button(button, "", action, icon=icon, primary=main, flat=not main, key=action)
        ui.draw_button(area.cut_right(BAR_HEIGHT), "", ReplayAction.FASTER, icon="plus", flat=True)
        speed = _("{steps} a second").format(steps=f"{clock.speed:,.0f}")
        widest = _("{steps} a second").format(steps=f"{clock.speeds[-1]:,.0f}")
        ui.draw_text(area.cut_right(ui.measure_text(widest, 14) + 6), speed, 14, align="centre")
        ui.draw_button(
            area.cut_right(BAR_HEIGHT, gap=12), "", ReplayAction.SLOWER, icon="minus", flat=True
        )

    def _get_menu_items(self) -> dict[str, Command | None]:
        commands = self.get_commands()
        return {format_action(self.session, action): commands.get(action) for action in self.menu}


def format_action(session: Session, action: Action) -> str:
    """Return the label of `action`, followed by its key if it has one."""
    key_label = session.get_key_label(action)
    return f"{action.label}  ({key_label})" if key_label else action.label


def format_step_counter(step: int, steps: int) -> str:
    return _("Step {step} of {steps}").format(step=f"{step:,}", steps=f"{steps:,}")
