"""The order of the shipped levels, and finding one's way among them."""

import shutil
import zlib
from dataclasses import replace

from game import art
from game.formats import pack
from game.gameplay.campaign import (
    find_level,
    get_next_level,
    list_campaign_levels,
    list_shipped_packs,
    list_textbook_levels,
    load_classic,
    load_worlds,
)
from game.gameplay.saves.identity import compute_maze_key
from game.runtime.resources import LEVELS

SHIPPED = [level for shipped in list_shipped_packs() for level in shipped.levels]


def test_each_world_has_its_own_art():
    assert sorted(world.id for world in load_worlds()) == sorted(art.WORLDS)
    assert all(level.world == world.id for world in load_worlds() for level in world.levels)


def test_the_thread_comes_early_and_often():
    main = [level.maze for level in list_campaign_levels() if not level.optional]
    assert any(maze.taut for maze in main[:4])
    assert any(maze.taut and maze.start.minotaur for maze in main[:15])
    assert sum(bool(maze.taut or maze.start.minotaur) for maze in main[:20]) >= 12
    assert sum(maze.taut for maze in main) >= 0.4 * len(main)
    assert sum(bool(maze.taut and maze.start.minotaur) for maze in main) >= 16


def test_the_levels_of_version_2_keep_their_star_keys_and_none_is_locked():
    levels = list_campaign_levels() + load_classic().levels
    released = [level for level in levels if "format = 3" not in level.path.read_text("utf-8")]
    keys = sorted(compute_maze_key(level.maze) for level in released)
    assert (len(keys), zlib.crc32(" ".join(keys).encode())) == (100, 0x804AA79C)
    assert not any(level.optional for level in released)


def test_every_shipped_file_is_listed_under_its_own_number():
    assert [level.path for level in SHIPPED] == sorted(LEVELS.rglob("[0-9]*.toml"))
    assert all(level.path.name.startswith(f"{level.number:02}-") for level in SHIPPED)


def test_titles_and_grids_are_unique():
    assert len({level.maze.title for level in SHIPPED}) == len(SHIPPED)
    assert len({str(level.maze) for level in SHIPPED}) == len(SHIPPED)


def test_next_level_leads_from_first_steps_through_every_world():
    played = [load_worlds()[0].levels[0]]
    while following := get_next_level(played[-1]):
        played.append(following)
    assert played[0].maze.title == "First steps"
    assert played == [level for level in list_campaign_levels() if not level.optional]


def test_the_textbook_levels_are_a_series_of_their_own():
    assert [*map(get_next_level, list_textbook_levels())] == [*list_textbook_levels()[1:], None]


def test_a_level_is_found_however_its_path_is_spelt(monkeypatch):
    for level in SHIPPED:
        monkeypatch.chdir(level.path.parent)
        assert find_level(level.path) is level
        assert find_level(f"../{level.path.parent.name}/{level.path.name}") is level


def test_a_copy_is_not_a_shipped_level(tmp_path):
    assert find_level(shutil.copy(SHIPPED[0].path, tmp_path)) is None
    assert find_level(tmp_path / "missing.toml") is None


def test_a_maze_is_read_once_and_only_when_asked_for(monkeypatch):
    opened, read = [], pack.read
    monkeypatch.setattr(pack, "read", lambda text, name: opened.append(name) or read(text))
    level = replace(SHIPPED[0])
    assert get_next_level(level) is SHIPPED[1]
    assert not opened
    assert level.maze is level.maze
    assert opened == [level.path.name]
