"""Changing the query and exporting results, through real events."""

import pygame
import pytest
from PIL import Image

from game.generators import Recipe
from game.maze import Maze
from game.scenes.routes import Carve, Play, Solve
from game.search import search
from game.teaching.step_table import format_step_table
from tests.scenes.solve.helpers import get_comparison, get_path, get_score, get_tile_centre


def test_clicks_place_the_ends_and_the_answer_follows_at_once(open_solve_scene):
    driver = open_solve_scene()
    driver.press("end")
    driver.click(get_tile_centre(driver, (1, 4), board=1))
    driver.click(get_tile_centre(driver, (3, 1)), button=pygame.BUTTON_RIGHT)
    assert get_path(driver, "bfs") == [(3, 1), (3, 2), (3, 3), (3, 4), (2, 4), (1, 4)]
    assert "BFS path" in driver.labels


def test_the_boxes_show_the_ends(open_solve_scene):
    driver = open_solve_scene()

    def capture_box(label):
        driver.step()
        picture = driver.app.window.surface.subsurface(driver.find_widget(label).rect)
        return pygame.image.tobytes(picture, "RGB")

    driver.press("end")
    entry, old_exit = capture_box("Entry position"), capture_box("Exit position")
    driver.click(get_tile_centre(driver, (1, 4)))
    assert capture_box("Entry position") == entry
    assert capture_box("Exit position") != old_exit
    assert driver.find_widget("Exit position").text_field.lines == ["1, 4"]


def test_a_wall_is_refused_with_the_reason(open_solve_scene):
    driver = open_solve_scene()
    driver.click("Exit")
    driver.click(get_tile_centre(driver, (0, 0)))
    assert driver.toasts == ["The exit (0, 0) is on a wall. Choose an open tile."]
    assert driver.screen.model.query.exits == ((8, 8),)


def test_a_dragged_end_skips_walls_and_is_one_question(open_solve_scene):
    driver = open_solve_scene()
    driver.drag(
        *(
            get_tile_centre(driver, position)
            for position in [(1, 1), (1, 2), (1, 3), (1, 4), (1, 5)]
        )
    )
    assert [query.entry for query in driver.screen.model.history.scores] == [(1, 1), (1, 5)]
    assert driver.toasts == []


def test_dragging_one_exit_keeps_the_others(open_solve_scene):
    driver = open_solve_scene(Maze.from_text("E.S..E"))
    driver.drag(get_tile_centre(driver, (0, 5)), get_tile_centre(driver, (0, 3)))
    assert get_comparison(driver).maze.exits == ((0, 0), (0, 3))


def test_ends_can_be_typed(open_solve_scene):
    driver = open_solve_scene()
    driver.press("t")
    driver.type("8 2\n(8, 4)\n")
    assert get_path(driver, "dfs") == [(8, 2), (8, 3), (8, 4)]
    driver.press("t")
    driver.type("40,4\n")
    assert "off the grid" in driver.toasts[-1]
    assert get_comparison(driver).maze.entry == (8, 2)


def test_an_end_can_be_typed_on_the_screen(open_solve_scene):
    driver = open_solve_scene()
    for label in ("On-screen keyboard", "8", ",", "2", "Done"):
        driver.click(label)
    assert get_comparison(driver).maze.entry == (8, 2)


def test_the_cursor_toggles_walls_and_the_level_in_play_is_untouched(launch):
    maze = Maze.from_text("S.E")
    driver = launch(Play(maze))
    driver.press("tab", "w", "return")
    assert "Move that first" in driver.toasts[-1]
    driver.press("right", "return")
    assert get_score(driver, "bfs").steps is None
    assert "BFS path" not in driver.labels
    driver.press("tab")
    driver.click("Discard")
    assert str(driver.screen.run.maze).strip() == "S.E"


def test_the_rule_and_the_order_change_the_path(open_solve_scene):
    driver = open_solve_scene(Maze.from_text("S.\n.E"))
    driver.press("o")
    driver.type("RDLU\n")
    assert get_path(driver, "dfs") == [(0, 0), (0, 1), (1, 1)]
    driver.press("m")
    assert get_path(driver, "bfs") == [(0, 0), (1, 1)]


def test_an_earlier_question_can_be_asked_again(open_solve_scene):
    driver = open_solve_scene()
    driver.click("Exit")
    driver.click(get_tile_centre(driver, (1, 4)))
    driver.press("h")
    driver.click("(1, 1) to (8, 8)")
    assert get_path(driver, "dfs")[-1] == (8, 8)
    assert "Questions: 2" in driver.labels


def test_every_shortest_path_can_be_stepped_through_and_copied(open_solve_scene):
    driver = open_solve_scene(Maze.from_text("S..\n...\n..E"))
    driver.press("end")
    assert "6 shortest paths" in driver.labels
    copied = set()
    for number in range(1, 7):
        driver.press("p", "ctrl+c")
        assert f"Shortest path {number} of 6" in driver.labels
        copied.add(pygame.scrap.get_text())
    assert [len(text.split()) for text in copied] == [5] * 6
    driver.press("p", "ctrl+c")
    assert pygame.scrap.get_text().startswith("DFS: (0,0) (1,0)")


def test_a_huge_number_of_paths_is_exact(open_solve_scene):
    driver = open_solve_scene(Maze.from_matrix([[0] * 41] * 41))
    driver.press("end")
    driver.click("about 1.08 × 10^23 shortest paths")
    driver.click("Copy the number")
    assert pygame.scrap.get_text() == "107507208733336176461620"  # 80 choose 40


def test_the_tables_are_copied(open_solve_scene, textbook):
    driver = open_solve_scene()
    driver.press("2", "ctrl+shift+c")
    assert pygame.scrap.get_text().splitlines() == [
        "DFS",
        *format_step_table(search(textbook, "dfs")),
    ]
    driver.press("ctrl+r")
    assert pygame.scrap.get_text().splitlines()[1] == "DFS\t14\t14\t17\t15"


def test_one_key_makes_another_maze(open_solve_scene, textbook):
    driver = open_solve_scene()
    driver.press("3", "n")
    first = str(get_comparison(driver).maze)
    driver.press("n")
    assert len({str(textbook), first, str(get_comparison(driver).maze)}) == 3
    assert len(get_comparison(driver).searches) == 3
    assert driver.screen.clock.playing


def test_a_pasted_maze_takes_the_place_of_this_one(open_solve_scene):
    driver = open_solve_scene()
    driver.paste("format = 1\ngrid = 'S..E'")
    assert get_score(driver, "bfs").steps == 3


@pytest.mark.parametrize("route", [Solve(Maze.from_text("SE")), Carve(Recipe(5, 5, seed=1))])
def test_a_dropped_file_is_searched(launch, tmp_path, route):
    (tmp_path / "homework.txt").write_text("0 0 1\n1 0 0")
    driver = launch(route)
    driver.drop(tmp_path / "homework.txt")
    driver.click("Open")
    assert get_path(driver, "bfs") == [(0, 0), (0, 1), (1, 1), (1, 2)]


def test_a_picture_and_an_animation_are_saved(open_solve_scene, tmp_path):
    driver = open_solve_scene(Maze.from_text("S.E"))
    for keys, name in (("ctrl+s", "step.png"), ("ctrl+g", "search.gif")):
        driver.press(keys, "ctrl+a")
        driver.type(f"{tmp_path / name}\n")
    with Image.open(tmp_path / "step.png") as picture:
        assert picture.size == (1920, 1080)
    with Image.open(tmp_path / "search.gif") as animation:
        assert animation.n_frames == driver.screen.clock.last_step + 1


def test_a_carving_is_saved_without_moving_the_one_on_screen(launch, tmp_path):
    driver = launch(Carve(Recipe(5, 5, seed=1)))
    driver.press("home", "ctrl+g", "ctrl+a")
    driver.type(f"{tmp_path / 'carving.gif'}\n")
    with Image.open(tmp_path / "carving.gif") as animation:
        assert animation.n_frames == driver.screen.clock.last_step + 1
    assert driver.screen.panel.applied_steps == 0


def test_a_dragged_query_is_in_the_history_as_soon_as_the_drag_ends(open_solve_scene):
    driver = open_solve_scene()
    model = driver.screen.model
    model.set_dragging(True)
    model.set_query(model.query.move_end((1, 1), (1, 2)))
    driver.wait(0.1)
    assert [query.entry for query in model.history.scores] == [(1, 1)]
    model.set_dragging(False)
    assert [query.entry for query in model.history.scores] == [(1, 1), (1, 2)]


def test_a_quiz_continues_on_another_maze_and_then_restores_the_engines(open_solve_scene):
    driver = open_solve_scene()
    driver.press("q", "down", "return", "n")
    assert "Quiz: 0 of 0" in driver.labels
    assert list(get_comparison(driver).searches) == ["dfs"]
    driver.press("q")
    assert list(get_comparison(driver).searches) == ["dfs", "bfs"]
