"""The title screen."""

from collections.abc import Callable
from datetime import date
from functools import partial

from game.editing.recovery import list_orphaned_drafts
from game.gameplay.arcade.saved import ArcadeSaves
from game.gameplay.campaign import list_textbook_levels
from game.gameplay.rewards import choose_level_to_play, count_campaign_stars
from game.generators import Recipe
from game.maze import Maze
from game.runtime import clock
from game.runtime.i18n import N_, _, ngettext
from game.scenes.menu.arcade import ArcadeDialog
from game.scenes.menu.daily import DailyDialog
from game.scenes.menu.demo import DEMO_RATE, Demo
from game.scenes.menu.level_map import LevelMap
from game.scenes.menu.matrix import MatrixPage
from game.scenes.menu.page import MenuPage
from game.scenes.menu.random_maze import RandomMazeDialog
from game.scenes.menu.saved_runs import SavedRunsDialog, get_run_title
from game.scenes.menu.tools import ToolCard, ToolsDialog, draw_card_content
from game.scenes.routes import Arcade, Carve, Daily, Edit, Play, Resume, Solve
from game.ui import Area, Command, KeyHint, Quit, Reply, Session, Ui
from game.ui.actions import Action, Common, Navigate
from game.ui.dialogs.basic import ChoiceDialog
from game.ui.dialogs.browser import OpenDialog
from game.ui.dialogs.generate import GeneratorDialog
from game.ui.dialogs.homework import HomeworkDialog
from game.ui.dialogs.opening import create_recovery_dialog

_COLUMN_WIDTH = 420  # points


class TitleScreen(MenuPage):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._demo = Demo()
        self._drafts = list_orphaned_drafts()
        self._arcade_run = ArcadeSaves(session.progress, session.show_warning).latest_run
        self._calendar_day: date | None = None  # reopens the calendar after that day's maze
        self._recipe: Recipe | None = None  # initial values for the next random maze
        self._read_progress()

    def get_commands(self) -> dict[Action, Command]:
        commands = super().get_commands()
        del commands[Common.BACK]
        return commands

    def on_resume(self) -> None:
        self.session.progress.reload()
        self._read_progress()

    def _read_progress(self) -> None:
        self._star_count = count_campaign_stars(self.session.progress)
        self._arcade_run = ArcadeSaves(self.session.progress, self.session.show_warning).latest_run
        self._next_level = choose_level_to_play(self.session.progress, self.session.last_level)

    def update(self, seconds: float) -> Reply:
        self.idle_rate = MenuPage.idle_rate if self.session.settings.reduced_motion else DEMO_RATE
        if day := self._calendar_day:
            self._calendar_day = None
            return DailyDialog(self.session, self._play_day, day)
        if not self._drafts:
            return None
        draft = self._drafts.pop(0)
        return create_recovery_dialog(self.session, draft, lambda: Edit(recovered=draft))

    def draw(self, ui: Ui, area: Area) -> None:
        margin = min(max((area.width - 800) / 12, 0) + 24, 64)
        page = area.inset(margin, 12).centre(1400, 900)
        ui.draw_cached(self._draw_key_bar, page)
        column = page.cut_left(_COLUMN_WIDTH, gap=margin).centre(_COLUMN_WIDTH, 452)
        self._demo.draw(ui, page.inset(0, 24))
        ui.draw_cached(self._draw_logo, column.cut_top(124, gap=20))
        progress, today = self.session.progress, clock.get_today()
        starts = self._next_level, list(progress.saved_runs.runs), self._arcade_run
        ui.draw_cached(self._draw_start_buttons, column.cut_top(84, gap=12), state=starts)
        daily = progress.count_daily_streak(today), progress.get_daily_record(today).stars.finish
        ui.draw_cached(self._draw_buttons, column, self._star_count, *daily)

    def _draw_key_bar(self, ui: Ui, page: Area) -> None:
        paste = KeyHint(Common.PASTE, _("Paste a maze or share code"))
        ui.draw_key_bar(page, [Navigate.ACCEPT, paste, Common.HELP, Common.FULL_SCREEN])

    def _draw_buttons(
        self, ui: Ui, column: Area, star_count: int, streak: int, solved_today: bool
    ) -> None:
        session = self.session
        tools, settings, quit = column.cut_bottom(40, gap=22).split_columns(3, gap=8)
        open_generator = partial(self._open_generator, N_("Play"), self._play_generated)
        stars = ngettext("{count} star", "{count} stars", star_count).format(count=star_count)
        days = _("Streak: {count}").format(count=streak)
        cards: list[tuple[str, str, str, Command]] = [
            (
                "star",
                _("Levels"),
                stars if star_count else _("Nine worlds"),
                partial(LevelMap, session),
            ),
            ("trophy", _("Arcade run"), _("Lasso the hunters"), partial(ArcadeDialog, session)),
            (
                "check" if solved_today else "calendar",
                _("Daily maze"),
                days if streak else _("One for everyone"),
                partial(DailyDialog, session, self._play_day),
            ),
            (
                "dice",
                _("Random maze"),
                _("Easy to hard"),
                partial(RandomMazeDialog, session, self._play_generated, open_generator),
            ),
        ]
        for cell, (icon, label, description, command) in zip(
            column.split_grid(2, 2, gap=8), cards, strict=True
        ):
            ui.draw_card(cell, label, command, key=icon)
            draw_card_content(ui, cell, icon, label, description)
        ui.draw_button(tools, _("Tools"), self._open_tools, icon="pencil", flat=True)
        ui.draw_button(
            settings, _("Settings"), ui.commands[Common.SETTINGS], icon="settings", flat=True
        )
        ui.draw_button(quit, _("Quit"), Quit, icon="power", flat=True)

    def _draw_logo(self, ui: Ui, area: Area) -> None:
        ui.draw_sprite(area.cut_left(116, gap=16), "logo", 116)
        ui.draw_text(area.cut_top(88), "Clew", 84, bold=True)
        ui.draw_text(area.inset(left=4), _("Follow the thread."), 19, ui.theme.muted)

    def _draw_start_buttons(self, ui: Ui, area: Area) -> None:
        level, runs = self._next_level, self.session.progress.saved_runs.runs
        choices: list[tuple[str, str, Command]] = [
            (_("Play"), _(level.maze.title), partial(Play, level.maze, level.path))
        ]
        arcade = self._arcade_run
        if arcade and runs and runs[0].steps and runs[0].saved_at > arcade.saved_at:
            arcade = None
        if arcade:
            detail = _("Arcade, maze {number}").format(number=arcade.tally.number)
            choices.insert(0, (_("Continue"), detail, partial(Arcade, saved=arcade)))
        elif runs:
            choices.insert(0, (_("Continue"), get_run_title(runs[0]), Resume))
        cells = [area.cut_left(area.width * 0.62, gap=8), area] if choices[1:] else [area]
        more = cells[0].cut_right(40, gap=4) if len(runs) > (not arcade) else None
        for index, (label, detail, command) in enumerate(choices):
            first = index == 0
            ui.draw_button(
                cells[index], "", command, primary=first, key=("start", index)
            ).label = label
            colour = ui.theme.on_accent if first else ui.theme.text
            content = cells[index].inset(16, 16, right=-8)
            if first:
                ui.draw_icon(content.cut_left(24, gap=12), "play", 26, colour)
            ui.draw_text(content.cut_top(30), label, 23, colour, bold=True)
            ui.draw_text(content, detail, 14, colour)
        if more:
            open_saved_runs, tip = partial(SavedRunsDialog, self.session), _("Half-played mazes")
            ui.draw_button(
                more, "", open_saved_runs, icon="chevron-down", tip=tip, key="more"
            ).label = tip

    def _open_tools(self) -> Reply:
        session = self.session
        tools = [
            ToolCard(
                N_("Editor"), N_("Draw a level, and have it checked as you go"), "pencil", Edit
            ),
            ToolCard(
                N_("Watch a search"),
                N_("DFS, BFS and A*, step by step, and homework sheets"),
                "search",
                self._open_watch_menu,
            ),
            ToolCard(
                N_("Type a matrix"),
                N_("Turn rows of 0 and 1 into a maze"),
                "grid",
                partial(MatrixPage, session),
            ),
            ToolCard(
                N_("Open a file"),
                N_("A level, a pack, a table or a picture of a maze"),
                "open",
                partial(OpenDialog, session, self.on_drop),
            ),
        ]
        return ToolsDialog(session, tools)

    def _play_day(self, day: date) -> Reply:
        self._calendar_day = day
        return Daily(day)

    def _open_watch_menu(self) -> Reply:
        return ChoiceDialog(self.session, N_("Watch a search"), self._create_watch_commands)

    def _create_watch_commands(self) -> dict[str, Command]:
        choices: dict[str, Command] = {
            _(level.maze.title): partial(Solve, level.maze) for level in list_textbook_levels()
        }
        choices[_("A random maze…")] = partial(
            self._open_generator, N_("Watch"), lambda recipe, maze: Solve(maze, recipe)
        )
        choices[_("Your own matrix…")] = partial(MatrixPage, self.session)
        choices[_("A maze being carved…")] = partial(
            self._open_generator, N_("Watch"), lambda recipe, _maze: Carve(recipe)
        )
        choices[_("Homework sheets…")] = partial(HomeworkDialog, self.session)
        return choices

    def _open_generator(self, verb: str, handler: Callable[[Recipe, Maze], Reply]) -> Reply:
        def store_recipe(recipe: Recipe, maze: Maze) -> Reply:
            self._recipe = recipe
            return handler(recipe, maze)

        recipe = self._recipe.replace_seed() if self._recipe else None
        return GeneratorDialog(self.session, store_recipe, recipe, verb=verb)

    def _play_generated(self, recipe: Recipe, maze: Maze) -> Reply:
        return Play(maze, recipe=recipe)
