import itertools
import wave
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest

from game import art
from game.art import figures
from game.art.interface import THEMES
from game.maze import Direction, tiles
from game.runtime.resources import ASSETS
from game.view import BoardStyle, draw_backdrop, draw_path_sample, sprites
from game.view.strokes import PATH_STYLES
from tests.view.boards import create_random_grid, to_pixel_array

BOARD_STYLES = [BoardStyle(theme, world) for theme in art.THEMES for world in art.WORLDS]


def compute_luminance(rgb):
    fraction = np.asarray(rgb)[..., :3] / 255
    linear = np.where(fraction <= 0.04045, fraction / 12.92, ((fraction + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


def compute_contrast(board_style, *names):
    darker, lighter = sorted(
        compute_luminance(tuple(board_style.get_colour(name))) for name in names
    )
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("board_style", BOARD_STYLES, ids=str)
def test_walls_paths_and_numbers_stand_out(board_style):
    assert compute_contrast(board_style, "wall", "floor") >= (
        7 if board_style.theme == "contrast" else 2.5
    )
    assert compute_contrast(board_style, "ink", "floor") >= 4.5
    for yarn, (name, style) in itertools.product(art.YARNS, PATH_STYLES.items()):
        for ground in ("floor", "fog"):
            assert (
                compute_contrast(replace(board_style, yarn=yarn), style.colour or name, ground) >= 3
            )


@pytest.fixture
def grey_style(monkeypatch):
    """A style in which all tiles and paths have one colour, so that only shapes differ."""
    names = {*map(art.get_colour_name, tiles.ALL), *PATH_STYLES} - {"floor"}
    palette = {**BoardStyle().palette, **dict.fromkeys(names, "#999999")}
    monkeypatch.setattr(art, "get_palette", lambda *_: palette)
    return BoardStyle(theme="grey")


def assert_all_differ(images):
    for first, second in itertools.combinations(map(to_pixel_array, images), 2):
        assert (np.abs(first.astype(int) - second).max(axis=2) > 50).sum() >= 8


def test_tiles_differ_by_shape_alone(grey_style):
    assert_all_differ([sprites.render_tile(symbol, 40, grey_style) for symbol in tiles.ALL])


def test_hunters_differ_by_outline_alone():
    for pose in figures.POSES:
        shapes = [
            sprites.render_sprite(f"{kind}-{pose}", 24, BoardStyle()) for kind in figures.HUNTERS
        ]
        for first, second in itertools.combinations(map(pygame.mask.from_surface, shapes), 2):
            shared = first.overlap_area(second, (0, 0))
            assert first.count() + second.count() - 2 * shared >= 40


def test_moods_poses_and_yarns_can_be_told_apart():
    names = ["hero", *(f"hero-{mood}" for mood in figures.MOODS), "key-a", "key-a-missing"]
    names += ["gem", "exit", "entry", "lever", "shut-gate", "open-gate", "fleece", "medal"]
    names += [f"minotaur-{pose}" for pose in figures.POSES if pose != "walk"]
    assert_all_differ([sprites.render_sprite(name, 40, BoardStyle()) for name in names])
    assert_all_differ(
        [sprites.render_sprite("hero", 40, BoardStyle(yarn=yarn)) for yarn in art.YARNS]
    )


def test_a_new_tile_needs_only_its_row_and_its_sprite(monkeypatch):
    monkeypatch.setitem(
        tiles.TILES, ord("?"), tiles.Tile("?", "Medal", "medal", "", "medal", tiles.Effect.NONE)
    )
    assert_all_differ([sprites.render_tile(symbol, 40, BoardStyle()) for symbol in "?."])
    assert art.get_colour_name(ord("?")) == "ink"


def test_an_unknown_world_or_yarn_gives_the_default():
    assert BoardStyle.create_with_defaults("light", "loom", yarn="sky") == BoardStyle(
        "light", "loom", yarn="sky"
    )
    assert BoardStyle.create_with_defaults("light", "", yarn="from a later release") == BoardStyle(
        "light"
    )


def test_paths_differ_by_pattern_alone(grey_style):
    samples = [pygame.Surface((120, 20)) for _ in PATH_STYLES]
    for style, sample in zip(PATH_STYLES, samples, strict=True):
        draw_path_sample(sample, sample.get_rect(), style, grey_style)
    assert_all_differ(samples)


@pytest.mark.parametrize("world", art.WORLDS)
def test_every_tile_is_plain_svg_in_every_world(world):
    cases = itertools.product(tiles.ALL, art.THEMES, (0, 0b10001, 255), range(art.VARIANT_COUNT))
    for symbol, theme, joins, variant in cases:
        drawing = art.draw_tile(symbol, theme, world, joins, variant)
        assert "var(" not in drawing
        assert len(ElementTree.fromstring(f"<svg>{drawing}</svg>"))


def test_walls_join_sideways_and_at_corners_that_are_filled():
    walls = create_random_grid(12, 15) != tiles.WALL
    found = art.compute_join_masks(walls)

    def is_wall(position, direction):
        row, col = np.add(position, Direction(direction % 8).offset)
        return 0 <= row < 12 and 0 <= col < 15 and walls[row, col]

    for position, direction in itertools.product(np.ndindex(walls.shape), range(8)):
        needed = (direction - 1, direction, direction + 1) if direction % 2 else (direction,)
        assert found[position] >> direction & 1 == all(is_wall(position, each) for each in needed)


@pytest.mark.parametrize("file", sorted((ASSETS / "icons").glob("*.svg")), ids=lambda f: f.stem)
def test_an_icon_has_ink_and_fits_its_box(file):
    alpha = pygame.surfarray.array_alpha(sprites.render_icon(file.stem, 96, "white"))
    assert alpha.max() == 255
    assert not alpha[[0, -1]].any()
    assert not alpha[:, [0, -1]].any()


def test_sounds_are_short_quiet_and_end_without_a_click():
    files = list((ASSETS / "sounds").glob("*.wav"))
    assert files
    for file in files:
        with wave.open(str(file)) as sound:
            samples = np.frombuffer(sound.readframes(sound.getnframes()), "<i2") / 32768
            assert len(samples) < 1.5 * sound.getframerate()
        assert 0.05 < np.abs(samples).max() < 0.4
        assert np.abs(samples[[0, -1]]).max() < 0.002


@pytest.mark.parametrize("name", art.THEMES)
def test_the_backdrop_is_the_window_background(name):
    assert BoardStyle(name).palette["backdrop"] == THEMES[name].background


@pytest.mark.parametrize("board_style", BOARD_STYLES, ids=str)
def test_scenery_is_fainter_than_walls_and_keeps_the_hud_legible(board_style):
    window, theme = pygame.Surface((800, 600)), THEMES[board_style.theme]
    draw_backdrop(window, board_style)
    scenery = compute_luminance(to_pixel_array(window)[::4, ::4]) + 0.05
    assert 1.03 < scenery.max() / scenery.min() < 1.6
    hud = np.concatenate([scenery[:24], scenery[-18:]])
    for colour in (theme.text, theme.muted, theme.accent, theme.bad):
        ratios = hud / (compute_luminance(tuple(pygame.Color(colour))) + 0.05)
        assert np.maximum(ratios, 1 / ratios).min() >= 4.5


@pytest.mark.parametrize("board_style", BOARD_STYLES, ids=str)
def test_ice_shows_in_greyscale(board_style):
    ice, floor = (
        pygame.surfarray.array_red(
            pygame.transform.grayscale(sprites.render_tile(symbol, 32, board_style))
        )
        for symbol in "~."
    )
    assert np.count_nonzero(abs(ice.astype(int) - floor) > 48) > 40
