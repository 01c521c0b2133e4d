"""A played maze's display name, world and navigation targets."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

from game import art
from game.analysis.goals import requires_planning
from game.formats.pack import PackLevel
from game.gameplay import campaign, rewards
from game.gameplay.daily import get_daily_plan
from game.gameplay.saves.identity import compute_maze_key
from game.gameplay.saves.progress import Award
from game.gameplay.saves.saved_runs import Origin
from game.gameplay.similar import create_similar_recipe
from game.generators.recipe import is_seed_title
from game.maze import Maze, tiles
from game.runtime.errors import MazeError
from game.runtime.i18n import N_, _, ngettext
from game.runtime.text import to_single_line
from game.scenes.routes import Ending, Play, create_level_route
from game.ui import Command, ReplaceScene, Reply, Session
from game.ui.dialogs.basic import ProgressDialog
from game.ui.dialogs.opening import open_file


@dataclass(frozen=True)
class LevelContext:
    maze: Maze
    origin: Origin
    trial: bool = False
    from_python: bool = False

    @cached_property
    def level(self) -> PackLevel | None:
        """The pack level at `origin.path`, unless its content differs from `maze`."""
        level = campaign.find_level(self.origin.path) if self.origin.path else None
        with suppress(MazeError):
            return (
                level
                if level and compute_maze_key(level.maze) == compute_maze_key(self.maze)
                else None
            )
        return None

    @property
    def next_pack_level(self) -> PackLevel | None:
        return campaign.get_next_level(self.level) if self.level and not self.trial else None

    @cached_property
    def world(self) -> str:
        if self.origin.day:
            return get_daily_plan(self.origin.day).world
        return campaign.resolve_world(self.maze, self.origin.path)

    @property
    def name(self) -> str:
        if self._has_seed_title:
            return _("Random maze")
        return self._translate_if_shipped(self.maze.title, 60) or _("Untitled maze")

    @property
    def is_campaign_puzzle(self) -> bool:
        is_campaign = self.level is not None and self.level.pack in campaign.load_worlds()
        return is_campaign and not self.trial and requires_planning(self.maze)

    @property
    def is_finale(self) -> bool:
        return (
            not self.trial
            and self.level is not None
            and self.level == campaign.list_main_levels()[-1]
        )

    @property
    def tip(self) -> str:
        """The level's tip or, for a generated puzzle without one, a summary of its rules."""
        if not self.maze.tip and (self.origin.day or self.origin.recipe):
            return _build_rule_tip(self.maze)
        return self._translate_if_shipped(self.maze.tip, 200)

    @property
    def subtitle(self) -> str:
        """The text under the name. It mentions a taut thread, which is invisible at the start."""
        return f"{self._source} · {_('Taut thread')}" if self.maze.taut else self._source

    @cached_property
    def _has_seed_title(self) -> bool:
        return is_seed_title(self.maze.title)

    @property
    def _source(self) -> str:
        if self.trial:
            return _("Trial run")
        if self.origin.day:
            return self.origin.day.isoformat()
        if self.level and self.level.pack != campaign.load_textbook():
            world = self._translate_if_shipped(self.level.pack.title, 40)
            template = (
                _("{world} · Bonus") if self.level.optional else _("{world} · Level {number}")
            )
            return template.format(world=world, number=self.level.number)
        size = f"{self.maze.rows}×{self.maze.cols}"
        if self._has_seed_title:
            return f"{size} · {to_single_line(self.maze.title, 60)}"
        author = to_single_line(self.maze.author, 40)
        return _("{size} · by {author}").format(size=size, author=author) if author else size

    def enter(self, session: Session) -> None:
        """Set `session.last_level`. This may read a pack, so call it in a job."""
        self.world  # noqa: B018 (cached from now on)
        if self.level and not self.trial:
            session.last_level = self.level

    def describe_unlocked_rewards(self, session: Session, award: Award) -> list[str]:
        """Return one message for each reward that the new stars of `award` unlocked."""
        stars = sum(award.best.stars) - sum(award.before.stars)
        if not stars or self.level is None or self.trial:
            return []
        level_count, yarns = rewards.find_unlocked_rewards(stars, self.level, session.progress)
        template = _("New yarn: {name}! Choose it under Levels.")
        bonus = [_("A bonus level has opened on the level map!")] if level_count else []
        return bonus + [template.format(name=_(art.YARNS[yarn])) for yarn in yarns]

    def format_solved_title(self, steps: int) -> str:
        title = ngettext(
            "{title} - Solved in {steps} move", "{title} - Solved in {steps} moves", steps
        )
        return title.format(title=self.name, steps=steps)

    def get_continue_button(self, session: Session) -> tuple[str, Command] | None:
        """Return the label and command of the button to the next level or the ending."""
        if self.level and not self.trial and campaign.is_last_main_level(self.level):
            label = (
                _("Finish the world")
                if self.level.pack in campaign.load_worlds()
                else _("Finish the pack")
            )
            return label, partial(ReplaceScene, Ending(self.level.pack))
        return (
            (_("Next level"), partial(self.open_next_level, session))
            if self.next_pack_level
            else None
        )

    def open_next_level(self, session: Session) -> Reply:
        if (level := self.next_pack_level) is None:
            return None
        with suppress(MazeError):
            return ReplaceScene(Play(level.maze, level.path))
        # An unfinished pack may contain an incomplete or damaged level.
        return open_file(
            session, level.path, lambda *opened: ReplaceScene(create_level_route(*opened))
        )

    def open_new_maze(self, session: Session, par: int | None) -> Reply:
        """Generate and play a maze from the reseeded recipe, or else one like this, with `par`."""

        def create_route() -> Play:
            recipe = (self.origin.recipe or create_similar_recipe(self.maze, par)).replace_seed()
            maze = recipe.generate()
            return Play(replace(maze, world=maze.world or self.world), recipe=recipe)

        return ProgressDialog(session, N_("Making a maze"), create_route, ReplaceScene)

    def _translate_if_shipped(self, text: str, limit: int) -> str:
        """Return `text` as one line of at most `limit` characters, translated only if it is
        shipped.
        """
        is_shipped = self.origin.day or (self.level and campaign.is_shipped(self.level.pack))
        return to_single_line(_(text) if is_shipped else text, limit)


def _build_rule_tip(maze: Maze) -> str:
    """Return the rule of each puzzle tile in `maze`, and of a taut thread."""
    codes = (code for code in tiles.select_symbols(tiles.Trait.PUZZLE) if code in maze.tile_types)
    rules = [tiles.TILES[code].rule for code in codes] + [tiles.TAUT_RULE] * maze.taut
    rules = [tiles.PEN_RULE] if maze.pen else rules  # all of them would not fit
    return " ".join(_(rule).format(count=maze.pen) for rule in dict.fromkeys(rules))
