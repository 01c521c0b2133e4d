"""The level map, the endings, and the rewards that stars unlock."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from game import art
from game.gameplay import campaign, rewards
from game.gameplay.saves.progress import Record, Stars
from game.runtime.i18n import _
from game.scenes.routes import Ending, OpenPack, Play
from game.search import search
from tests.formats.pdf_reading import extract_page_texts
from tests.gameplay.play_helpers import (
    KEYS,
    SMALL_WINDOW,
    press_and_wait,
    wait_for_result,
    walk_to_exit,
)

STORED = Path(__file__).parents[2] / "stored"
PERFECT = Record(Stars(True, True, True))


def record_runs(game, levels, record=PERFECT):
    for level in levels:
        game.session.progress.add_run(level.maze, record, None)


def finish_level(game):
    walk_to_exit(game)
    wait_for_result(game)


def leave_level(game):
    game.press("escape")
    game.click("Leave")


def test_a_world_ends_in_a_celebration_and_the_map_returns_to_the_world_reached(launch):
    first, second = campaign.load_worlds()[:2]
    game = launch(size=SMALL_WINDOW)
    for label in ("Levels", first.title, first.main_levels[-1].maze.title):
        game.click(label)
    finish_level(game)
    game.press("return")
    assert game.title == f"{first.title} - Clew"
    game.press("return")
    assert game.title == f"{second.levels[0].maze.title} - Play - Clew"
    leave_level(game)
    assert game.screen.pack == second
    game.press("escape")
    assert game.screen.focus.current.label == second.title


def test_the_last_world_ends_in_the_finale_which_offers_what_was_skipped(launch):
    game = launch(Ending(campaign.load_worlds()[-1]), SMALL_WINDOW)
    assert game.title == "The minotaur is penned! - Clew"
    game.click("Play an unsolved level")
    assert game.title == "First steps - Play - Clew"


def test_the_finale_counts_only_levels_that_the_player_solved(launch):
    game, levels = launch(size=SMALL_WINDOW), campaign.list_main_levels()
    record_runs(game, levels[:4] + levels[5:])
    record_runs(game, levels[4:5], Record(passed=True))
    game.app.stack.apply(Ending(levels[-1].pack))
    game.step()
    game.press("return")
    assert game.screen.context.level == levels[4]
    finish_level(game)
    game.app.stack.apply(Ending(levels[-1].pack))
    game.step()
    assert game.title == "Out of the labyrinth! - Clew"


def test_only_the_players_own_win_leads_to_the_finale(launch):
    level = campaign.list_main_levels()[-1]
    game = launch(Play(level.maze, level.path), SMALL_WINDOW)
    game.press("space", "space")
    game.wait(1, frame=0.25)
    assert (game.screen.run.steps, game.screen.run.helped) == (0, False)
    finish_level(game)
    assert "Finish the world" in game.labels
    game.press("r", "space")
    game.wait(12, frame=0.5)
    assert wait_for_result(game).run.auto_solved
    assert "Finish the world" not in game.labels


def test_progress_from_before_the_classic_pack_keeps_its_stars_yarns_and_levels(launch, home):
    shutil.copytree(STORED / "progress-100-levels", home, dirs_exist_ok=True)
    game = launch(size=SMALL_WINDOW)
    progress = game.session.progress
    assert rewards.count_campaign_stars(progress) == 300 >= max(rewards.YARN_STARS.values())
    levels = (level for pack in campaign.list_shipped_packs() for level in pack.levels)
    played = [level for level in levels if progress.has_passed(level.maze)]
    assert [rewards.compute_required_stars(level) for level in played] == [0] * 100
    for label in ("Levels", "Classic mazes", "Signature"):
        game.click(label)
    assert all(game.screen.attempt.record.stars)


def test_a_gamepad_reaches_every_world(launch):
    game = launch(size=SMALL_WINDOW)
    game.click("Levels")
    focus, reached, pending = game.screen.focus, set(), [campaign.load_worlds()[0]]
    while pending:
        start = pending.pop()
        for step in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            focus.move_to(start)
            focus.move_in_direction(*step)
            if focus.key not in reached:
                reached.add(focus.key)
                pending.append(focus.key)
    assert reached >= {*campaign.list_shipped_packs(), "own", "yarn", "add"}
    focus.move_to(campaign.load_worlds()[0])
    game.press_buttons("right", "a")
    assert game.screen.pack == campaign.load_worlds()[1]


def test_stars_open_a_yarn_and_the_choice_is_kept(launch):
    game = launch(size=SMALL_WINDOW)
    for label in ("Levels", "Yarn", "Crimson"):
        game.click(label)
    assert game.session.get_style().yarn == "gold"
    record_runs(game, campaign.list_main_levels()[:2])
    assert rewards.find_unlocked_rewards(
        3, campaign.list_main_levels()[1], game.session.progress
    ) == (
        0,
        ["crimson"],
    )
    for label in ("Done", "Yarn", "Crimson", "Sky"):
        game.click(label)
    assert launch(size=SMALL_WINDOW).session.get_style().yarn == "crimson"


def test_every_yarn_and_bonus_level_can_be_earned():
    assert list(rewards.YARN_STARS) == list(art.YARNS)
    for world in campaign.load_worlds():
        needed = [rewards.compute_required_stars(level) for level in world.optional_levels]
        assert needed == sorted(needed)
        assert max(needed, default=0) < rewards.STARS_PER_LEVEL * len(world.main_levels)


def test_a_level_that_auto_solve_finished_lets_the_player_go_on(launch):
    game = launch(size=SMALL_WINDOW)
    record_runs(game, campaign.list_main_levels()[:1], Record(passed=True))
    assert rewards.choose_level_to_play(game.session.progress) == campaign.list_main_levels()[1]
    assert rewards.count_campaign_stars(game.session.progress) == 0


@pytest.mark.parametrize("entry_point", ["Continue", "map"])
def test_a_run_survives_its_level_being_moved_by_an_update(launch, entry_point):
    level = next(world for world in campaign.load_worlds() if world.id == "glacier").levels[1]
    old_path = Path("site-packages/game/levels/campaign/0-old/02-old.toml").absolute()
    game = launch(Play(level.maze, old_path), SMALL_WINDOW)
    press_and_wait(game, KEYS[search(level.maze).directions[0]])
    game.close()
    game = launch(size=SMALL_WINDOW)
    for label in (
        [entry_point]
        if entry_point == "Continue"
        else ["Levels", level.pack.title, level.maze.title]
    ):
        game.click(label)
    assert (game.screen.run.steps, game.screen.context.level) == (1, level)


def test_a_copy_of_a_campaign_level_keeps_its_scenery(launch, tmp_path):
    level = next(world for world in campaign.load_worlds() if world.id == "garden").levels[0]
    game = launch(size=SMALL_WINDOW)
    game.drop(shutil.copy(level.path, tmp_path))
    assert game.screen.context.world == "garden"


def test_stars_follow_a_levels_rules_but_not_its_look(launch):
    game, level = launch(size=SMALL_WINDOW), campaign.list_main_levels()[0]
    record_runs(game, [level])
    changes = [{"world": "glacier", "title": "Other"}, {"taut": True}, {"mud": 9}]
    kept = [game.session.progress.has_passed(replace(level.maze, **change)) for change in changes]
    assert kept == [True, False, False]


def test_a_world_is_printed_with_its_titles_in_the_players_language(launch):
    game = launch(OpenPack(campaign.load_worlds()[0].source))
    game.session.update_settings(language="zh_CN")
    game.wait_until_idle()
    game.click(_("More"))
    game.click(_("Print as a book…"))
    pages = extract_page_texts(
        game.screen.create_document(game.screen.snapshot).write(page_index=1)
    )
    assert _("First steps") != "First steps"
    assert _("First steps") in pages[0]


def test_after_a_bonus_level_play_goes_on_from_its_world(launch):
    worlds = campaign.load_worlds()
    bonus = worlds[2].optional_levels[0]
    assert rewards.choose_level_to_play(launch().session.progress, bonus) == worlds[2].levels[0]
