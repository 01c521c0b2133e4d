"""Undo, unsaved walls, pasted answers, variants and a student's solver, through real events."""

import os

import pygame
import pytest

import game
from game.editing import library
from game.formats import read
from game.maze import Maze, limits
from game.runtime import i18n
from game.scenes.routes import Solve
from game.scenes.solve.controls.banners import create_banner
from game.teaching.solvers.solver import Solver
from tests.scenes.solve.helpers import get_comparison, get_path, get_tile_centre

ROOM = Maze.from_text("S....\n.....\n.....\n....E", title="Room")


def get_banner_text(driver):
    return create_banner(driver.screen.model).text


def draw_wall(driver):
    driver.press("w")
    driver.drag(get_tile_centre(driver, (1, 0)), get_tile_centre(driver, (1, 3)))


def test_a_stray_click_during_a_search_changes_nothing(open_solve_scene):
    driver = open_solve_scene(ROOM)
    driver.press("e", "escape", "right")
    for button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
        driver.click(get_tile_centre(driver, (1, 2)), button=button)
    assert (str(get_comparison(driver).maze), driver.screen.clock.step) == (str(ROOM), 1)


def test_undo_brings_back_the_exit_and_the_step(open_solve_scene):
    driver = open_solve_scene(ROOM)
    driver.press("right", "right", "e")
    driver.click(get_tile_centre(driver, (1, 2)))
    driver.press("ctrl+z")
    assert (get_comparison(driver).maze.exits, driver.screen.clock.step) == (ROOM.exits, 2)
    driver.press("ctrl+y")
    assert get_comparison(driver).maze.exits == ((1, 2),)


def test_a_drag_draws_walls_as_one_change_and_the_arrows_then_step(open_solve_scene):
    driver = open_solve_scene(ROOM)
    draw_wall(driver)
    assert str(get_comparison(driver).maze).split()[1] == "####."
    driver.press("left")
    assert driver.screen.clock.step == driver.screen.clock.last_step - 1
    driver.press("ctrl+z")
    assert str(get_comparison(driver).maze) == str(ROOM)


@pytest.mark.parametrize("key", ["n", "shift+n", "g", "escape", "tab", "quit", "paste"])
def test_no_way_out_loses_walls_without_asking(open_solve_scene, key):
    driver = open_solve_scene(ROOM)
    draw_wall(driver)
    exit_actions = {"quit": driver.quit, "paste": lambda: driver.paste("format = 1\ngrid = 'S..E'")}
    exit_actions.get(key, lambda: driver.press(key))()
    driver.click("Cancel")
    assert len(get_comparison(driver).query.toggled) == 4


def test_walls_are_saved_as_a_level_on_the_way_to_another_maze(open_solve_scene):
    driver = open_solve_scene(ROOM)
    draw_wall(driver)
    edited = str(get_comparison(driver).maze)
    driver.press("n", "return", "return")
    assert [str(game.load(level)) for level in library.list_levels()] == [edited]
    assert not get_comparison(driver).query.toggled


def test_walls_are_rescued_when_there_is_no_time_to_ask(open_solve_scene):
    driver = open_solve_scene(ROOM)
    draw_wall(driver)
    assert driver.app.save_unsaved_work() == []
    assert [game.load(level).title for level in library.list_levels()] == ["Room (edited)"]


def test_a_note_about_an_end_goes_when_that_end_moves(open_solve_scene):
    maze = read("0 0 1\n1 0 0").maze
    driver = open_solve_scene(maze)
    driver.drag(get_tile_centre(driver, (0, 0)), get_tile_centre(driver, (0, 1)))
    notes = " ".join(get_comparison(driver).query.filter_notes(maze))
    assert ("(0, 0)" in notes, "(1, 2)" in notes) == (False, True)


def test_another_maze_keeps_the_order_of_directions(open_solve_scene):
    driver = open_solve_scene(ROOM)
    driver.press("o")
    driver.type("ULDR\n")
    driver.press("n")
    assert [direction.name for direction in get_comparison(driver).query.order] == list("NWSE")


def test_the_order_is_offered_in_chinese_and_reads_back(open_solve_scene):
    driver = open_solve_scene(ROOM)
    i18n.set_language("zh_CN")
    driver.press("m", "o")
    assert driver.screen.field.text == "东,东南,南,西南,西,西北,北,东北"
    driver.press("return")
    assert get_path(driver, "bfs")[1] == (0, 1)


def test_a_quiz_starts_at_the_start_and_its_score_is_copied(launch):
    driver = launch(Solve(ROOM))
    driver.wait(1, frame=0.25)
    driver.press("q", "down", "return", "return", "ctrl+c")
    assert pygame.scrap.get_text() == "Room, DFS ↓→↑←: 1 of 2 right at the first try (7 steps)"


def test_the_cursor_follows_a_step_that_is_given_away(launch):
    driver = launch(Solve(ROOM))
    driver.press("q", "space")
    assert driver.screen.pointing.cursor == (ROOM.entry[0] + 1, ROOM.entry[1])


def test_variants_are_chosen_from_a_list_and_three_searches_show_at_most(open_solve_scene):
    driver = open_solve_scene()
    driver.press("v")
    for label in ("Breadth-first, testing late", "Greedy best-first", "Done"):
        driver.click(label)
    assert list(get_comparison(driver).searches) == ["bfs", "bfs-late", "greedy"]


def test_all_paths_are_stepped_through(open_solve_scene):
    driver = open_solve_scene()
    driver.press("a", "shift+p", "shift+p")
    assert "Path 84 of 84: 24 steps" in driver.labels


def test_a_pasted_path_lies_over_the_maze_until_it_is_removed(open_solve_scene):
    driver = open_solve_scene()
    driver.paste("(1,1) (2,1) (3,1) (3,2) (4,2) (5,2)")
    assert get_banner_text(driver) == "Marked as a path. Step 4: (4,2) is a wall."
    assert driver.screen.model.outcome.pasted_path.mistake == (4, 2)
    with_answer = driver.screen.model.outcome.panels.viewports[0].height
    driver.press("escape")
    assert (
        driver.screen.model.outcome.panels.viewports[0].height < with_answer
    )  # the results are back
    assert create_banner(driver.screen.model) is None


def test_a_dropped_order_goes_to_the_step_where_it_parts_from_the_search(
    open_solve_scene, tmp_path
):
    (tmp_path / "ada.txt").write_text("(1,1) (2,1) (1,2) (2,2) (3,1)")
    driver = open_solve_scene()
    driver.drop(tmp_path / "ada.txt")
    assert get_banner_text(driver).startswith("Marked as the order of BFS. After (1,2) comes (3,1)")
    timeline = get_comparison(driver).searches["bfs"].timeline
    assert timeline.describe_step(driver.screen.clock.step).sentence.startswith("Add (3,1)")


def test_a_dropped_program_is_not_run(open_solve_scene, tmp_path):
    ran = tmp_path / "ran"
    (tmp_path / "mine.py").write_text(f"open({str(ran)!r}, 'w').close()\ndef solve(maze): pass")
    open_solve_scene().drop(tmp_path / "mine.py")
    assert not ran.exists()


def test_a_solver_is_replayed_and_runs_again_when_it_is_saved(launch, tmp_path):
    file = tmp_path / "mine.py"
    file.write_text("def solve(maze):\n    maze.neighbours((0, 0))\n    return 1 / 0\n")
    driver = launch(Solve(Maze.from_text("S.E"), engines=("bfs",), solver=Solver.from_source(file)))
    assert "Line 3: ZeroDivisionError: division by zero  ·  return 1 / 0" in get_banner_text(driver)
    driver.press("x", "left")
    assert "mine.py (0, 0)" in driver.labels
    file.write_text("def solve(maze):\n    return [(0, 0), (0, 1), (0, 2)]\n")
    os.utime(file, (1, 1))
    driver.screen.model.poll_solver_file(0.5)
    assert create_banner(driver.screen.model).text == "Running mine.py…"
    driver.wait(0.5, frame=0.25)
    driver.press("end")
    assert get_banner_text(driver).endswith("A shortest path, of 2 steps.")
    assert "mine.py path" in driver.labels


@pytest.mark.parametrize("engine", ["dfs", "bfs", "astar"])
def test_every_step_of_a_level_with_every_rule_is_drawn(launch, engine):
    maze = Maze.from_text("S!a,~~.\n.#=#A#.\n......E\n#######\nM......", taut=True)
    driver = launch(Solve(maze, engines=(engine,)))
    for step in range(0, driver.screen.clock.last_step + 1, 3):
        driver.screen.seek(step)
        driver.step()
    driver.press("end")
    assert get_path(driver, engine)[-1] == (2, 6)


def test_too_many_states_is_said_and_another_engine_may_get_through(launch, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLE_BYTES", 1000)
    driver = launch(Solve(Maze.from_text("S....." + "\n......" * 4 + "\n.....E", taut=True)))
    assert "too many states" in driver.screen.model.error_message
    driver.press("2")
    assert get_path(driver, "dfs")[-1] == (5, 5)
