"""A level's card in the menu: thumbnail, title, stars and medal."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import pygame

from game import formats
from game.formats.pack import Pack, PackLevel
from game.gameplay import campaign
from game.gameplay.saves.progress import Progress, Record
from game.maze import Maze
from game.maze.blueprint import Details, get_details
from game.maze.tiles import Grid
from game.runtime.errors import MazeError
from game.runtime.i18n import _
from game.runtime.jobs import checkpoint
from game.runtime.text import to_single_line
from game.ui import Area, Ui
from game.view import BoardStyle, render_lantern_thumbnail, render_thumbnail
from game.view.cache import surface_cache
from game.view.sprites import fade_surface

_MAX_THUMBNAIL_TILES = 400  # per side


@dataclass(frozen=True, eq=False)
class LevelCard:
    path: Path
    title: str  # untranslated
    symbols: Grid | None = None  # None if the file cannot be read
    record: Record | None = None  # None if the level cannot be played yet
    world: str = ""
    details: Details = Details()  # noqa: RUF009 (it is frozen)
    optional: bool = False

    @classmethod
    def from_pack_level(cls, level: PackLevel, progress: Progress) -> "LevelCard":
        checkpoint()
        try:
            maze = level.maze
        except MazeError:
            return cls(level.path, level.name)
        symbols, record = _sample_tiles(maze.symbols), progress.get_record(maze)
        title = to_single_line(maze.title)
        details = Details(**get_details(maze))
        return cls(level.path, title, symbols, record, level.world, details, level.optional)

    @classmethod
    def from_file(cls, path: Path, progress: Progress, world: str = "") -> "LevelCard":
        """Load the user's level at `path`. It may be unfinished, and fog does not hide it."""
        checkpoint()
        try:
            level = formats.load_blueprint(path)
        except MazeError:
            return cls(path, path.name)
        title = to_single_line(level.title or path.stem)
        details = replace(Details(**get_details(level)), fog=0)
        card = cls(path, title, _sample_tiles(level.symbols), None, level.world or world, details)
        with suppress(MazeError):
            return replace(card, record=progress.get_record(Maze.from_blueprint(level)))
        return card


def get_pack_title(pack: Pack) -> str:
    return _(pack.title) if campaign.is_shipped(pack) else pack.title


def draw_level_card(
    ui: Ui, area: Area, card: LevelCard, name: str, *, stars_needed: int = 0, margin: int = 0
) -> None:
    """Draw `card` with the caption `name`, locked if `stars_needed` is nonzero.

    `margin` is the width in points that is reserved for buttons on the left.
    """
    content = area.inset(8, bottom=-4)
    caption = content.cut_bottom(28, gap=2)
    badges = caption if content.width > 240 else content.cut_top(16, gap=4)
    content.cut_left(margin)
    if card.symbols is None:
        ui.draw_icon(content, "warning", 36, ui.theme.bad)
    else:
        finished = card.record and (card.record.passed or card.record.stars.finish)
        is_hidden = bool(stars_needed or (card.details.fog and not finished))
        image = _render_thumbnail(
            card, content.rect.size, ui.session.get_style(card.world), is_hidden
        )
        ui.draw_image(content, fade_surface(image, 0.35) if stars_needed else image)
    if stars_needed:
        draw_lock(ui, content, stars_needed, 20)
    elif card.record:
        for earned in reversed(card.record.stars):
            ui.draw_star(badges.cut_right(17), earned, 16)
        if card.record.medal:
            ui.draw_sprite(badges.cut_right(22), "medal", 22)
    elif card.symbols is not None:
        badges.cut_right(ui.draw_text(badges, _("unfinished"), 12, ui.theme.muted, align="right"))
    colour = ui.theme.accent if card.optional else ""
    ui.draw_fitted_text(caption.inset(right=4), name, 14, colour, bold=True)


def draw_star_count(
    ui: Ui, area: Area, stars: int, maximum: int, size: int, *, centred: bool = False
) -> None:
    """Draw "★ `stars` / `maximum`", cut off the left of `area` unless `centred`."""
    count = f"{stars} / {maximum}"
    width = size + 5 + ui.measure_text(count, size)
    row = area.centre(width + 1, area.height) if centred else area.cut_left(width + 1, gap=16)
    ui.draw_star(row.cut_left(size, gap=5), True, size)
    ui.draw_text(row, count, size, ui.theme.muted)


def draw_lock(ui: Ui, area: Area, stars: int, size: int) -> None:
    """Draw a padlock and the required `stars`, centred in `area`, at the font size `size`."""
    row = area.centre(2.8 * size + ui.measure_text(str(stars), size, bold=True), 1.5 * size)
    ui.draw_icon(row.cut_left(1.3 * size, gap=0.3 * size), "lock", 1.3 * size)
    ui.draw_star(row.cut_left(size, gap=0.15 * size), True, size)
    ui.draw_text(row, str(stars), size, bold=True)


def _sample_tiles(symbols: Grid) -> Grid:
    """Downsample `symbols`. The stride is odd, so that both walls and corridors are sampled."""
    stride = max(symbols.shape) // _MAX_THUMBNAIL_TILES | 1
    return symbols[::stride, ::stride].copy()


@surface_cache
def _render_thumbnail(
    card: LevelCard, size: tuple[int, int], style: BoardStyle, is_hidden: bool
) -> pygame.Surface:
    assert card.symbols is not None
    if is_hidden and card.details.fog:
        return render_lantern_thumbnail(card.symbols, size, style, card.details.fog)
    image = render_thumbnail(card.symbols, size, style, card.details)
    if not is_hidden:
        return image
    # Blurred, as a sharp thumbnail would reveal a locked level. Copied, because pygame may reject a
    # subsurface as the blur source, depending on its memory address.
    board = image.subsurface(image.get_bounding_rect()).copy()
    tile = max(board.width // card.symbols.shape[1], 1)
    return pygame.transform.box_blur(pygame.transform.box_blur(board, tile), tile)
